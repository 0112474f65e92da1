// Rust against rustc, which Cargo tells the crates: its dependency files for the modules, and its
// warnings for the names. Its speed is set against that of `rust-analyzer scip`.
import { cpSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { execa } from 'execa';
import { isFile, readTextFile, writeSafely } from '../../libs/files/index.js';
import { closure, groupBy, type References } from '../../libs/model/index.js';
import { filesUnder, timeAgainstCompiler } from './helped.js';
import type { Settings } from './measure.js';
import { copyAsFixture, fetchProject, printedBy, type ProjectName } from './real-projects.js';
import { printAgreement, printUnknown } from './witness.js';

/** `checked` has the libraries that compile with no crate from outside. */
const PROJECTS: [ProjectName, features: string[], checked: string[]][] = [
  ['rust-lang/log', ['std', 'kv'], ['src/lib.rs']],
  ['rust-lang/regex', [], ['regex-syntax/src/lib.rs', 'regex-lite/src/lib.rs']],
];

interface Metadata {
  packages: {
    features: Record<string, string[]>;
    targets: { src_path: string; edition: string }[];
  }[];
}

/** By its root, the arguments of rustc for each crate of the workspace. */
async function askCargo(folder: string, asked: string[]): Promise<Map<string, string[]>> {
  const args = ['metadata', '--no-deps', '--offline', '--format-version=1'];
  const { packages } = JSON.parse((await execa('cargo', args, { cwd: folder })).stdout) as Metadata;
  return new Map(
    packages.flatMap(({ features, targets }) => {
      const on = [...closure(['default', ...asked], (one) => features[one] ?? [])];
      const options = on.filter((one) => one in features).map((one) => `--cfg=feature="${one}"`);
      return targets.map(({ src_path: path, edition }) => {
        const root = relative(folder, path);
        return [root, [root, '--crate-name=any', `--edition=${edition}`, '--test', ...options]];
      });
    }),
  );
}

const linesOf = (folder: string, file: string): string[] =>
  readTextFile(join(folder, file))!.split('\n');

async function compareModules(
  folder: string,
  crates: ReadonlyMap<string, string[]>,
  { references }: References,
): Promise<void> {
  const declared = groupBy(
    references.filter(
      ({ file, line, column, role }) =>
        role === 'import' && linesOf(folder, file)[line - 1]!.endsWith('mod ', column - 1),
    ),
    ({ file }) => file,
  );
  const [oracle, witness] = [new Set<string>(), new Set<string>()];
  for (const [at, [root, args]] of [...crates].entries()) {
    const own = closure([root], (file) => declared.get(file)?.flatMap((one) => one.targets) ?? []);
    for (const file of own) oracle.add(`${root} ${file}`);
    const output = `${folder}-${at}.d`;
    await execa('rustc', [...args, `--emit=dep-info=${output}`], { cwd: folder, reject: false });
    for (const [, file] of (isFile(output) ? readTextFile(output)! : '').matchAll(/^(.*\.rs):$/gm))
      witness.add(`${root} ${relative(folder, resolve(folder, file!))}`);
  }
  printAgreement('a crate and a file', { oracle, witness }, (key, side) => {
    const [root, file] = key.split(' ') as [string, string];
    if (!witness.has(`${root} ${root}`)) return 'rustc gives up on the crate, for lack of another';
    const isOff = linesOf(folder, file).some((line) => line.startsWith('#![cfg('));
    return side === 'witness' && isOff ? 'its own #![cfg] turns it off' : undefined;
  });
}

/** In a copy, each function is marked as deprecated, so that rustc says where it is named. */
async function compareNames(
  folder: string,
  crates: string[][],
  { definitions, references, unknown }: References,
): Promise<void> {
  const copy = `${folder}-marked`;
  cpSync(folder, copy, { recursive: true });
  const isChecked = (file: string): boolean =>
    crates.some(([root]) => file.startsWith(root!.replace(/lib\.rs$/, '')));
  const marked = new Set<string>();
  for (const [file, own] of groupBy(definitions, (one) => one.file)) {
    const lines = linesOf(folder, file);
    for (const { id, line, column } of isChecked(file) ? own : []) {
      const indent = /^ */.exec(lines[line - 1]!)![0];
      const holder = lines
        .slice(0, line)
        .findLast((one) =>
          RegExp(`^${indent.slice(4)}(unsafe )?(impl|pub|trait|mod|fn)`).test(one),
        );
      // A mark has no effect in the `impl` of a trait, and an item cannot have two.
      const isSpared =
        (indent && /^\s*(unsafe )?impl\b.* for\b/.test(holder ?? '')) ||
        /#\[deprecated/.test(lines.slice(Math.max(0, line - 6), line - 1).join());
      if (isSpared || !/^\s*[\w() ]*fn $/.test(lines[line - 1]!.slice(0, column - 1))) continue;
      lines[line - 1] = `#[deprecated(note = "<${id}>")] ${lines[line - 1]}`;
      marked.add(id);
    }
    writeSafely(join(copy, file), lines.join('\n'));
  }
  const witness = new Set<string>();
  const options = ['--force-warn=deprecated', '--cap-lints=allow', '--error-format=short'];
  for (const args of crates) {
    const emitted = `--emit=metadata=${copy}.rmeta`;
    const { stderr } = await execa('rustc', [...args, ...options, emitted], { cwd: copy });
    for (const [, place, id] of stderr.matchAll(/^(\S+:\d+):\d+: warning: .*: <(.*)>$/gm))
      witness.add(`${place} ${id}`);
  }
  const overrides = new Map(definitions.map((one) => [one.id, one.overrides ?? []]));
  const oracle = new Set(
    references
      .filter(({ file }) => isChecked(file))
      .flatMap(({ file, line, targets }) =>
        targets
          .flatMap((id) => [id, ...overrides.get(id)!])
          .flatMap((id) => (marked.has(id) ? `${file}:${line} ${id}` : [])),
      ),
  );
  const unsure = new Set(unknown.map(({ file, line, name }) => `${file}:${line} ${name}`));
  const made = new Set(
    definitions.flatMap(({ id, kind, overrides }) =>
      kind === 'method' && !overrides && !marked.has(id) ? id : [],
    ),
  );
  const bound = new Set(
    references.flatMap(({ file, line, name, targets }) =>
      targets.some((id) => made.has(id)) ? `${file}:${line} ${name}` : [],
    ),
  );
  printAgreement('a line and a function', { oracle, witness }, (key, side) => {
    const [, place, file, line, name] = /^((.*):(\d+)) .*?(\w+)(~\d+)?$/.exec(key)!;
    if (side === 'witness') {
      if (unsure.has(`${place} ${name}`)) return 'the oracle says unknown';
      if (bound.has(`${place} ${name}`))
        return 'the oracle gives the method of an impl that a macro makes';
      const here = definitions.some(
        (one) => `${one.file}:${one.line} ${one.name}`.replace(/ .*\./, ' ') === `${place} ${name}`,
      );
      if (here) return 'it is defined there, and the test harness or a macro adds a call';
      const inner = references.some(
        (one) =>
          `${one.file}:${one.line}` === place &&
          one.targets.some((id) => `${place} ${id}`.startsWith(`${key}.`)),
      );
      return inner ? 'an item inside the function has taken over its mark' : undefined;
    }
    const own = definitions.findLast(
      (one) => one.file === file && one.line <= Number(line) && marked.has(one.id),
    );
    return key.endsWith(` ${own?.id}`) ? 'rustc does not warn of a recursive call' : undefined;
  });
}

export async function benchRust(settings: Settings): Promise<void> {
  for (const [index, [name, features, checked]] of PROJECTS.entries()) {
    const folder = copyAsFixture(await fetchProject(name), join(settings.scratch, basename(name)), {
      language: 'rust',
      features,
      allowUnread: true,
    });
    const crates = await askCargo(folder, features);
    const references = await printedBy<References>(folder, 'references', '.');
    console.log(`  ${basename(name)}`);
    await compareModules(folder, crates, references);
    await compareNames(
      folder,
      checked.map((root) => crates.get(root)!),
      references,
    );
    printUnknown(references);
    if (index < PROJECTS.length - 1) continue;
    const copy = `${folder}-indexed`;
    cpSync(folder, copy, { recursive: true });
    await timeAgainstCompiler(settings, {
      folder,
      title: basename(name),
      files: filesUnder(folder, /\.rs$/),
      floor: {
        name: 'rust-analyzer scip',
        command: ['env', 'CARGO_NET_OFFLINE=true', 'rust-analyzer', 'scip', '.'],
        cwd: copy,
      },
      buildsHelper: false,
    });
  }
}
