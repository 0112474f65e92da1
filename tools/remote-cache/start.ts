#!/usr/bin/env node
// Starts nginx on loopback as a remote cache for Nx, until it is interrupted.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { Command, CommanderError } from 'commander';
import { execa } from 'execa';
import { PACKAGE_ROOT } from '../../libs/files/index.js';
import { InputError, messageOf } from '../../libs/model/index.js';
import { findCommands } from '../../libs/process/index.js';

function readToken(name: string): string {
  const token = process.env[name] ?? '';
  if (/^[\w.~+/=-]{8,}$/.test(token)) return token.replace(/[.+]/g, '[$&]');
  throw new InputError(
    `Set ${name} to a token of 8 or more letters, digits and . _ ~ + / = -. To make one, run: openssl rand -hex 32`,
  );
}

function quotablePath(path: string): string {
  if (!/["$\\\p{Cc}]/u.test(path)) return path;
  throw new InputError(`nginx cannot use the folder ${path}. Choose one with no " $ or \\ in it.`);
}

async function serve({ port, dir }: { port: string; dir: string }): Promise<number> {
  const WRITE_TOKEN = readToken('ORACLE_CACHE_WRITE_TOKEN');
  const READ_TOKEN = readToken('ORACLE_CACHE_READ_TOKEN');
  if (WRITE_TOKEN === READ_TOKEN) throw new InputError('The two tokens must differ.');
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
    throw new InputError(`--port must be a number from 1 to 65535, but it is "${port}".`);
  }
  const [nginx] = findCommands('nginx', { PATH: `${process.env.PATH}${delimiter}/usr/sbin` });
  if (!nginx)
    throw new InputError('nginx was not found. On Debian, run: apt-get install nginx-light');

  const STORE = quotablePath(resolve(dir));
  mkdirSync(STORE, { recursive: true });
  // The filled-in config holds the tokens, so it lives in a folder that only this user can read.
  const STATE = quotablePath(mkdtempSync(join(tmpdir(), 'oracle-remote-cache-')));
  try {
    // Started by root, nginx would store entries as "nobody", who cannot write to the folder.
    const USER = process.getuid?.() === 0 ? `user ${userInfo().username};` : '';
    const values: Record<string, string> = {
      WRITE_TOKEN,
      READ_TOKEN,
      STORE,
      STATE,
      USER,
      PORT: port,
    };
    const template = readFileSync(join(PACKAGE_ROOT, 'tools/remote-cache/nginx.conf'), 'utf8');
    const config = join(STATE, 'nginx.conf');
    writeFileSync(
      config,
      template.replace(/@([A-Z_]+)@/g, (all, name: string) => values[name] ?? all),
    );

    const server = execa(nginx, ['-e', 'stderr', '-p', STATE, '-c', config], {
      stdio: 'inherit',
      reject: false,
    });
    for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => server.kill());
    console.log(`Starting on http://127.0.0.1:${port}, with the entries in ${STORE}`);
    return (await server).exitCode === 0 ? 0 : 2;
  } finally {
    rmSync(STATE, { recursive: true, force: true });
  }
}

try {
  const program = new Command('fixture-oracle-remote-cache')
    .description(
      'Serves a remote cache for Nx with nginx. The tokens come from ORACLE_CACHE_WRITE_TOKEN and ORACLE_CACHE_READ_TOKEN.',
    )
    .option('--port <port>', 'the port on 127.0.0.1', '4420')
    .option('--dir <folder>', 'where the entries are kept', '.oracle/.remote-cache')
    .exitOverride();
  process.exitCode = await serve(program.parse().opts());
} catch (error) {
  const isUsage = error instanceof CommanderError;
  if (!isUsage) console.error(`error: ${messageOf(error)}`);
  process.exitCode = isUsage && error.exitCode === 0 ? 0 : 2;
}
