// Finds a rustc, the rust-analyzer that goes with it, and the sources of its library.
import { join } from 'node:path';
import { isFile, isFolder } from '../../files/index.js';
import {
  compareVersions,
  failedWith,
  type Identified,
  type Toolchain,
  type ToolchainKind,
} from '../../language/bridge/index.js';
import { AbsentError, InputError } from '../../model/index.js';
import {
  findCommands,
  quoteOutput,
  readVariable,
  runChild,
  withoutVariables,
} from '../../process/index.js';
import { PLACES } from './places.js';

/** The first release whose rust-analyzer gives a syntax tree as JSON. */
const OLDEST = '1.86';

async function ask(program: Toolchain['program'], timeoutSeconds: number): Promise<Identified> {
  const run = (...args: string[]): ReturnType<typeof runChild> =>
    runChild({ ...program, args }, { timeoutSeconds });
  const [told, sysroot] = await Promise.all([run('--version'), run('--print', 'sysroot')]);
  if (told.exitCode !== 0) return failedWith(told);
  const [, version, channel, commit] =
    /^rustc (\d+\.\d+\.\d+)(\S*)(?: \((\w+))?/.exec(told.stdout.toString()) ?? [];
  if (!version) return { problem: 'does not tell its version as rustc does' };
  const name = `rustc ${version}${channel && `${channel} ${commit}`}`;
  return { name, version, home: sysroot.stdout.toString().trim() };
}

export const RUST: ToolchainKind = {
  ...PLACES,
  title: 'Rust toolchain',
  program: 'rustc',
  variable: 'FIXTURE_ORACLE_RUSTC',
  installations: ['~/.rustup/toolchains/*', '~/.asdf/installs/rust/*'],
  oldest: OLDEST,
  remedy: `Install Rust ${OLDEST} or later`,
  environment: (inherited) => ({
    ...withoutVariables(inherited, /^(RUSTC|RUSTFLAGS|RUST_|RA_|CARGO(?!_HOME)|OUT_DIR$)/i),
    // rustup would download the toolchain that a version file names.
    RUSTUP_AUTO_INSTALL: '0',
  }),
  ask,
};

/** All that reads a fixture for one target. */
export interface Tools {
  /** It enters the hash. */
  name: string;
  rustc: Toolchain['program'];
  analyzer: Toolchain['program'];
  target: string;
  /** The options that the target sets, such as `unix`. */
  cfg: string[];
  /** The folder with the sources of `std`, if they are installed. */
  library?: string;
}

const programIn = (home: string, name: string): string =>
  join(home, 'bin', process.platform === 'win32' ? `${name}.exe` : name);

async function findAnalyzer(
  { program, home }: Toolchain,
  timeoutSeconds: number,
): Promise<{ file: string; version: string }> {
  const { environment } = program;
  const chosen = readVariable(environment, 'FIXTURE_ORACLE_RUST_ANALYZER');
  const files = chosen
    ? [isFile(chosen) ? chosen : (findCommands(chosen, environment)[0] ?? chosen)]
    : [programIn(home, 'rust-analyzer'), ...findCommands('rust-analyzer', environment)];
  for (const file of files.filter(isFile)) {
    const { stdout } = await runChild(
      { ...program, file, args: ['--version'] },
      { timeoutSeconds },
    );
    const [, version] = /^rust-analyzer (\S+)/.exec(stdout.toString()) ?? [];
    // Its own releases are numbered 0.3 and on, and those that come with Rust as Rust is.
    const least = version?.startsWith('0.') ? '0.3.2264' : OLDEST;
    if (version && compareVersions(version.replace(/-.*/, ''), least) >= 0)
      return { file, version };
  }
  throw new AbsentError(
    'no usable rust-analyzer',
    `None of ${OLDEST} or later was found. Run "rustup component add rust-analyzer rust-src", or name one in FIXTURE_ORACLE_RUST_ANALYZER.`,
  );
}

export async function findTools(
  toolchain: Toolchain,
  target: string,
  timeoutSeconds: number,
): Promise<Tools> {
  const { program, home } = toolchain;
  // A proxy chooses by the folder that it runs in, and this is going to be another.
  const own = programIn(home, 'rustc');
  const rustc = { ...program, file: isFile(own) ? own : program.file };
  const args = ['--print', 'cfg', '--target', target];
  const [analyzer, printed] = await Promise.all([
    findAnalyzer(toolchain, timeoutSeconds),
    // The library tests some options that a stable compiler prints only with this variable.
    runChild(
      { ...rustc, args, environment: { ...rustc.environment, RUSTC_BOOTSTRAP: '1' } },
      { timeoutSeconds },
    ),
  ]);
  if (printed.exitCode !== 0)
    throw new InputError(
      `${toolchain.name} knows no "target" ${target}.${quoteOutput(printed.stderr)}`,
    );
  if (!isFolder(join(home, 'lib/rustlib', target, 'lib')))
    throw new AbsentError(
      `no Rust library for ${target}`,
      `Run "rustup target add ${target}", or set "target" in oracle.config.json.`,
    );
  const library = join(home, 'lib/rustlib/src/rust/library');
  const hasLibrary = isFile(join(library, 'core/src/lib.rs'));
  return {
    name: `${toolchain.name}, rust-analyzer ${analyzer.version}${hasLibrary ? '' : ', no rust-src'}`,
    rustc,
    analyzer: { ...program, file: analyzer.file },
    target,
    cfg: printed.stdout.toString().trim().split(/\r?\n/),
    library: hasLibrary ? library : undefined,
  };
}
