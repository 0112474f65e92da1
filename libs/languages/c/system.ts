// The system headers that a fixture can see: the compiler's, the C library's and the C++ library's.
// Those of other packages are hidden, since they differ between machines and no hash holds them.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { digestValue, PACKAGE_ROOT, readFolder } from '../../files/index.js';
import type { Toolchain } from '../../language/bridge/index.js';
import { InputError } from '../../model/index.js';
import { describeEnding, quoteOutput, runChild } from '../../process/index.js';
import { HELPER_FOLDER } from './places.js';

const HEADERS = `a.out aio aliases alloca ar argp argz assert byteswap complex cpio ctype dirent
  dlfcn elf endian envz err errno error execinfo fcntl features features-time64 fenv float fmtmsg
  fnmatch fpu_control fstab fts ftw gconv getopt glob gnu-versions grp gshadow iconv ieee754 ifaddrs
  inttypes iso646 langinfo lastlog libgen libintl limits link locale malloc math mcheck memory mntent
  monetary mqueue netdb nl_types nss obstack paths poll printf pthread pty pwd re_comp regex resolv
  sched search semaphore setjmp sgtty shadow signal spawn stab stdalign stdarg stdbit stdbool
  stdc-predef stddef stdint stdio stdio_ext stdlib stdnoreturn string strings syscall sysexits syslog
  tar termio termios tgmath threads time ttyent uchar ucontext ulimit unistd utime utmp utmpx values
  wait wchar wctype wordexp`;
const FOLDERS = 'arpa asm asm-generic bits gnu linux net netinet netpacket protocols scsi sys';

const OF_THE_SYSTEM = new Set([
  ...HEADERS.split(/\s+/).map((name) => `${name}.h`),
  ...FOLDERS.split(' '),
]);

const OF_CLANG = /[/\\]clang[/\\][\d.]+[/\\]include$/;
const OF_CPP = /[/\\]c\+\+([/\\]|$)/;
const OF_A_KIT = /\.sdk\/|Windows Kits|MSVC|mingw/;

export interface SystemFolder {
  path: string;
  isCpp: boolean;
  /** If packages install into it, the entries that are shown. */
  entries?: { name: string; isFolder: boolean }[];
}

export interface System {
  /** Such as `glibc 2.36, Linux 6.1`. It enters the hash. */
  name: string;
  folders: SystemFolder[];
}

function toFolder(path: string): SystemFolder {
  if ([OF_CLANG, OF_CPP, OF_A_KIT].some((pattern) => pattern.test(path)))
    return { path, isCpp: OF_CPP.test(path) };
  const entries = readFolder(path)
    .filter(({ name }) => OF_THE_SYSTEM.has(name))
    .map(({ name }) => ({ name, isFolder: !name.endsWith('.h') }));
  return { path, isCpp: false, entries };
}

function describeLibraries(macros: string): string {
  const valueOf = (...names: string[]): string =>
    names
      .flatMap((name) => RegExp(`^#define ${name} (\\w+)`, 'm').exec(macros)?.[1] ?? [])
      .join('.');
  const versions = {
    glibc: valueOf('__GLIBC__', '__GLIBC_MINOR__'),
    Linux: valueOf('LINUX_VERSION_MAJOR', 'LINUX_VERSION_PATCHLEVEL'),
    'libstdc++': valueOf('_GLIBCXX_RELEASE', '__GLIBCXX__'),
    'libc++': valueOf('_LIBCPP_VERSION'),
    // A C library that tells no version is known by its macros.
    'the C library': valueOf('__GLIBC__') ? '' : digestValue(macros).slice(0, 12),
  };
  return Object.entries(versions)
    .flatMap(([name, version]) => (version ? `${name} ${version}` : []))
    .join(', ');
}

export async function findSystem(
  { program }: Toolchain,
  { target, isCpp }: { target: string; isCpp: boolean },
  timeoutSeconds: number,
): Promise<System> {
  const probe = join(PACKAGE_ROOT, HELPER_FOLDER, 'probe.h');
  const args = [`--target=${target}`, '-E', '-dM', '-v', '-x', isCpp ? 'c++' : 'c', probe];
  const ending = await runChild({ ...program, args }, { timeoutSeconds });
  const listed = /^#include <\.\.\.> search starts here:$([^]*?)^End of/m.exec(ending.stderr)?.[1];
  if (listed === undefined)
    throw new InputError(
      `Clang ${describeEnding(ending)} for the "target" ${target}.${quoteOutput(ending.stderr.match(/.*error: .*/g)?.join('\n') ?? '')}`,
    );
  const paths = listed
    .split('\n')
    .map((line) => line.trim())
    .filter((path) => path && !path.endsWith(')') && !path.startsWith('/usr/local/include'))
    .map((path) => realpathSync(path));
  // A machine can have another processor's C library, which does not compile for this one.
  const usable = ending.exitCode === 0 ? paths : paths.filter((path) => OF_CLANG.test(path));
  return {
    name: usable.every((path) => OF_CLANG.test(path))
      ? 'no system headers'
      : describeLibraries(ending.stdout.toString()),
    folders: usable.map(toFolder),
  };
}
