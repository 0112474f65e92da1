// C# against the calls in the compiled assembly, and its speed against csc. MSBuild itself tells
// what to compile, so the witness also checks our reading of the project file.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { PACKAGE_ROOT, writeSafely } from '../../libs/files/index.js';
import { closure, groupBy, type References } from '../../libs/model/index.js';
import { timeAgainstCompiler } from './helped.js';
import type { Settings } from './measure.js';
import { copyAsFixture, fetchProject, printedBy, type ProjectName } from './real-projects.js';
import { printAgreement, printUnknown } from './witness.js';

const PROJECTS: [ProjectName, project: string, framework: string][] = [
  ['serilog/serilog', 'src/Serilog/Serilog.csproj', 'net10.0'],
  ['JamesNK/Newtonsoft.Json', 'Src/Newtonsoft.Json/Newtonsoft.Json.csproj', 'net8.0'],
];

const env = {
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_NOLOGO: '1',
};

interface Evaluated {
  Properties: Record<'DefineConstants' | 'LangVersion' | 'RoslynTargetsPath', string>;
  Items: Record<'Compile' | 'Using', { Identity: string; FullPath: string }[]>;
}

/** The command of csc, less its output and its sources, and those sources. */
async function askMsBuild(
  folder: string,
  project: string,
  framework: string,
): Promise<{ csc: string[]; roslyn: string; files: string[] }> {
  const asked = [
    '-getProperty:DefineConstants,LangVersion,RoslynTargetsPath',
    '-getItem:Compile,Using',
  ];
  const args = [
    join(folder, project),
    `-p:TargetFramework=${framework}`,
    '-t:AddImplicitDefineConstants',
  ];
  const { stdout } = await execa('dotnet', ['msbuild', '-nodeReuse:false', ...args, ...asked], {
    env,
  });
  const { Properties, Items } = JSON.parse(stdout) as Evaluated;
  const roslyn = join(Properties.RoslynTargetsPath, 'bincore');
  const packs = join(roslyn, '../../../../packs/Microsoft.NETCore.App.Ref');
  const libraries = readdirSync(packs, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\/ref\/.*\.dll$/.test(file),
  );
  writeSafely(
    `${folder}.cs`,
    Items.Using.map(({ Identity }) => `global using ${Identity};`).join('\n'),
  );
  writeSafely(`${folder}.rsp`, libraries.map((file) => `-r:"${join(packs, file)}"`).join('\n'));
  const options = [
    `-define:${Properties.DefineConstants}`,
    `-langversion:${Properties.LangVersion}`,
  ];
  return {
    csc: ['dotnet', 'exec', join(roslyn, 'csc.dll'), '-nologo', '-warn:0', `@${folder}.rsp`],
    roslyn,
    files: [...options, `${folder}.cs`, ...Items.Compile.map(({ FullPath }) => FullPath)],
  };
}

/** Each item is a file, and a method that it uses. One that has code is told from its overloads. */
function compare(folder: string, printed: string, { definitions, references }: References): void {
  const isConstructor = (name: string): boolean => /(^|\.)(\w+)\.\2$/.test(name);
  const methods = definitions.filter(({ kind, name }) => kind === 'method' && !isConstructor(name));
  const byId = new Map(methods.map((one) => [one.id, one]));
  const byName = groupBy(methods, ({ name }) => name);
  const calls = printed.split('\n').map((line) => {
    const [source, name, target, start] = line.split('\t') as [string, string, string, string];
    const found = byName
      .get(name)
      ?.findLast((one) => join(folder, one.file) === target && one.line <= Number(start));
    return { file: relative(folder, source), id: found?.id, name };
  });
  const codeless = new Set(calls.flatMap(({ id, name }) => (id ? [] : name)));
  const keyOf = (file: string, name: string, id?: string): string =>
    `${file} ${codeless.has(name) ? name : id}`;
  const oracle = new Set<string>();
  const causes = new Map<string, string>();
  for (const { file, targets, role } of references) {
    for (const { id, name, overrides } of targets.flatMap((one) => byId.get(one) ?? [])) {
      const key = keyOf(file, name, id);
      oracle.add(key);
      if (role !== 'call') causes.set(key, 'it is named and not called, as in nameof');
      if (!overrides && !/\.(ToString|Equals|GetHashCode)$/.test(name)) continue;
      for (const base of closure([id], (one) => byId.get(one)?.overrides ?? []))
        causes.set(
          keyOf(file, byId.get(base)!.name, base),
          'a call of an override is compiled as one of its base',
        );
    }
  }
  const witness = new Set(calls.map(({ file, name, id }) => keyOf(file, name, id)));
  const isImplied = (key: string): boolean =>
    /\.(Invoke|Add|GetEnumerator|MoveNext)(~\d+)?$/.test(key);
  printAgreement(
    'a file and a method',
    { oracle, witness },
    (key, side) =>
      causes.get(key) ??
      (side === 'witness' && isImplied(key) ? 'the call is implied, and has no name' : undefined),
  );
}

export async function benchCSharp(settings: Settings): Promise<void> {
  for (const [index, [name, project, framework]] of PROJECTS.entries()) {
    const config = { language: 'csharp', include: [dirname(project)], allowUnread: true };
    const folder = copyAsFixture(
      await fetchProject(name),
      join(settings.scratch, basename(name)),
      config,
    );
    const { csc, roslyn, files } = await askMsBuild(folder, project, framework);
    const compile = [...csc.slice(1), '-t:library', '-unsafe', `-out:${folder}.dll`, ...files];
    await execa('dotnet', [...compile, '-debug:portable'], { env });
    const witness = join(settings.scratch, 'Calls.dll');
    await execa(
      'dotnet',
      [...csc.slice(1), `-out:${witness}`, join(PACKAGE_ROOT, 'tools/bench/witnesses/Calls.cs')],
      { env },
    );
    const runtime = ['--runtimeconfig', join(roslyn, 'csc.runtimeconfig.json')];
    const { stdout } = await execa('dotnet', ['exec', ...runtime, witness, `${folder}.dll`], {
      env,
    });
    const references = await printedBy<References>(folder, 'references', '.');
    console.log(`  ${basename(name)}`);
    compare(folder, stdout, references);
    printUnknown(references);
    if (index < PROJECTS.length - 1) continue;
    await timeAgainstCompiler(settings, {
      folder,
      title: basename(name),
      files: [...new Set(references.definitions.map(({ file }) => file))],
      floor: {
        name: 'csc',
        command: ['env', 'DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1', 'dotnet', ...compile],
        cwd: folder,
      },
    });
  }
}
