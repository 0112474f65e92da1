// Finds an SDK of .NET, and builds and starts the helper with its compiler. MSBuild plays no part.
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFolder, PACKAGE_ROOT, readFolder } from '../../files/index.js';
import {
  compareVersions,
  failedWith,
  isOfVersion,
  type HelperKind,
  type Identified,
  type Identity,
  type Toolchain,
  type ToolchainKind,
} from '../../language/bridge/index.js';
import { runChild, withoutVariables } from '../../process/index.js';
import { HELPER_FOLDER, PLACES } from './places.js';

const numbersIn = (name: string): string => name.replace(/-.*/, '');
const newestFirst = (left: string, right: string): number =>
  compareVersions(numbersIn(right), numbersIn(left));

/** The folder with the assemblies that describe a framework of the SDK's own release. */
export function libraryOf(
  { home, version }: Omit<Identity, 'name'>,
  framework: 'NETCore' | 'AspNetCore',
): string | undefined {
  const packs = join(home, '../../packs', `Microsoft.${framework}.App.Ref`);
  const release = /^\d+\.\d+/.exec(version)![0];
  const names = isFolder(packs) ? readFolder(packs).map(({ name }) => name) : [];
  const [pack] = names.filter((name) => name.startsWith(`${release}.`)).sort(newestFirst);
  return pack && join(packs, pack, 'ref', `net${release}`);
}

async function ask(
  program: Toolchain['program'],
  timeoutSeconds: number,
  wanted?: string,
): Promise<Identified> {
  const ending = await runChild({ ...program, args: ['--list-sdks'] }, { timeoutSeconds });
  if (ending.exitCode !== 0) return failedWith(ending);
  const all = [...ending.stdout.toString().matchAll(/^(\d+\.\d+\S*) \[(.+)\]/gm)]
    .map(([, full, folder]) => ({ version: numbersIn(full!), home: join(folder!, full!) }))
    .sort((left, right) => newestFirst(left.version, right.version));
  const sdk = all.find((one) => wanted && isOfVersion(one, wanted)) ?? all[0];
  if (!sdk) return { problem: 'has no SDK' };
  const [core, web] = [libraryOf(sdk, 'NETCore'), libraryOf(sdk, 'AspNetCore')];
  if (!core) return { problem: 'lacks the pack Microsoft.NETCore.App.Ref' };
  const packOf = (library: string): string => basename(dirname(dirname(library)));
  const packs = `framework ${packOf(core)}, ${web ? `ASP.NET ${packOf(web)}` : 'no ASP.NET'}`;
  return { ...sdk, name: `.NET SDK ${basename(sdk.home)} (${packs})` };
}

export const DOTNET: ToolchainKind = {
  ...PLACES,
  title: '.NET SDK',
  program: 'dotnet',
  programFolder: '.',
  variable: 'FIXTURE_ORACLE_DOTNET',
  homeVariable: 'DOTNET_ROOT',
  installations: [
    '~/.asdf/installs/dotnet/*',
    '~/.asdf/installs/dotnet-core/*',
    '~/.local/share/mise/installs/dotnet/*',
  ],
  oldest: '8',
  remedy: 'Install the .NET SDK, version 8 or later',
  environment: (inherited) => ({
    ...withoutVariables(inherited, /^(DOTNET_|COMPlus_|CORECLR_|LIB$)/i),
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    DOTNET_EnableDiagnostics: '0',
    // A run is short, so profiling it for the optimizer would cost more than it gains.
    DOTNET_TieredPGO: '0',
  }),
  ask,
};

const roslynIn = (home: string): string => join(home, 'Roslyn', 'bincore');

const filesIn = (folder: string, ending: string): string[] =>
  readFolder(folder).flatMap(({ name }) => (name.endsWith(ending) ? join(folder, name) : []));

export const HELPER: HelperKind = {
  name: 'csharp',
  sources: { folders: [HELPER_FOLDER], extension: '.cs' },
  build: (toolchain, folder) => {
    const roslyn = roslynIn(toolchain.home);
    const libraries = [
      ...filesIn(libraryOf(toolchain, 'NETCore')!, '.dll'),
      ...['', '.CSharp'].map((part) => join(roslyn, `Microsoft.CodeAnalysis${part}.dll`)),
    ];
    // They are too many for a command line on Windows.
    const options = [
      ...['-nologo', '-optimize', '-nullable:enable', '-out:helper.dll'],
      ...libraries.map((path) => `-reference:"${path}"`),
      ...filesIn(join(PACKAGE_ROOT, HELPER_FOLDER), '.cs').map((path) => `"${path}"`),
    ];
    writeFileSync(join(folder, 'options.rsp'), options.join('\n'));
    const args = ['exec', join(roslyn, 'csc.dll'), '-noconfig', '@options.rsp'];
    return [{ ...toolchain.program, args, cwd: folder }];
  },
  start: ({ program, home }, folder) => {
    const runtime = ['--runtimeconfig', join(roslynIn(home), 'csc.runtimeconfig.json')];
    const args = ['exec', ...runtime, join(folder, 'helper.dll'), roslynIn(home)];
    return { ...program, args, cwd: folder };
  },
};
