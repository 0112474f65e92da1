// Public projects at fixed commits, fetched on first use.
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { isFolder, PACKAGE_ROOT, writeSafely } from '../../libs/files/index.js';
import { CLI } from './peers.js';

const COMMITS = {
  'spf13/cobra': 'adbc8813901bba65827259daa8e22ff94ec1f30e',
  'gin-gonic/gin': 'dcaa4296d111981ffb31ac3eba90bb63e1eb5ab9',
  'apache/commons-lang': 'd15939ef46f0bd4144994df8be95cf5a7f91eb52',
  'apache/commons-text': '5a23e10056646febd4d43527a8c5b930ea540c78',
  'libuv/libuv': '6179e7af87413396d5853a1c3722c8b5749336c8',
  'fmtlib/fmt': '60ccad511fd680cb91d8b60a315759f71c67bef9',
  'JamesNK/Newtonsoft.Json': '09bb545d72969ad7fb4ea07db0d5c34f4fc07877',
  'rust-lang/log': '037d7a58f6ad184abb3afc4db81d37c43a5696ec',
  'rack/rack': '8bf4eb078498edc9105fb04add80d89c5340e60b',
  'DaveGamble/cJSON': 'a29814f285cc531c00223743ad3c55cd38c0dc56',
  'google/leveldb': '78a352f47ed6c1e9d750545e9b242289185b87e1',
  'serilog/serilog': '60935b4d7abad71cf6157b45a10f5c3c65ead527',
  'rust-lang/regex': '2b527599eb9eea0dcc288c704584f242f26a5c61',
  'rubygems/rubygems': '69ec4a3a5f1cafa633c569671ed9ef502bbdaf61',
};

export type ProjectName = keyof typeof COMMITS;

export async function fetchProject(name: ProjectName): Promise<string> {
  const folder = join(PACKAGE_ROOT, 'build/real-projects', name);
  if (isFolder(folder)) return folder;
  const cwd = `${folder}.draft`;
  mkdirSync(cwd, { recursive: true });
  const git = (...args: string[]): Promise<unknown> => execa('git', args, { cwd });
  await git('init', '-q');
  await git('fetch', '-q', '--depth=1', `https://github.com/${name}`, COMMITS[name]);
  await git('checkout', '-q', 'FETCH_HEAD');
  rmSync(join(cwd, '.git'), { recursive: true });
  renameSync(cwd, folder);
  return folder;
}

/** A fixture of a copy of these sources. It gives the folder. */
export function copyAsFixture(from: string, to: string, config: object): string {
  cpSync(from, to, { recursive: true });
  writeSafely(join(to, 'oracle.config.json'), JSON.stringify(config));
  return to;
}

/** What the command prints as JSON. It may exit 1, as a score below its gate does. */
export async function printedBy<Value>(cwd: string, ...args: string[]): Promise<Value> {
  const options = { cwd, reject: false, maxBuffer: 2 ** 29 };
  const { stdout, stderr, exitCode } = await execa(CLI[0]!, [...CLI.slice(1), ...args], options);
  if (exitCode !== 0 && exitCode !== 1) throw new Error(stderr);
  return JSON.parse(stdout) as Value;
}
