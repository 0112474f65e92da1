// Joins what the helper read of each file into the fixture's references.
import {
  indexNames,
  ROLES,
  type Answer,
  type Diagnostic,
  type FileNames,
  type NameIndex,
  type Use,
} from '../../../model/index.js';
import { isNotebook } from '../edges/layout.js';
import type { Program } from '../edges/link.js';
import { Answers } from './answers.js';
import { assignedByDecorators } from './decorators.js';
import { Imports } from './imports.js';
import { Linker } from './linker.js';
import { Patches } from './meaning.js';
import { Overrides } from './overrides.js';
import { SITE_FIELDS, type NamesScan } from './tables.js';
import { Unit, type Bound } from './unit.js';

const WRITE = ROLES.indexOf('write');

function whyUnread(file: string, { unscoped }: NamesScan): Diagnostic {
  const message = isNotebook(file)
    ? 'The names in a notebook are not read, since its cells can run in any order.'
    : `Its names are not read, since Python cannot compile it: ${unscoped?.message}`;
  return { kind: 'names-unread', file, line: unscoped?.line ?? 1, message };
}

function findPatches(units: readonly Unit[], linker: Linker): Patches {
  const patches = new Patches();
  for (const unit of units) {
    for (const [term, key] of unit.tables.patches) {
      // A computed name on a receiver is how fields are copied, and says nothing of the methods.
      for (const owner of linker.valuesOf(unit, term) ?? [])
        if (!('type' in owner) || owner.isExact || key !== null) patches.add(owner, key);
    }
  }
  for (const type of units.flatMap(({ classes }) => classes)) {
    for (const key of assignedByDecorators(linker, type))
      patches.add({ is: 'class', type, isExact: true }, key);
  }
  return patches;
}

/** The assignments to a receiver's member that set a property, and so are uses of it. */
function propertyWrites({ classes }: Unit, { members }: Linker): Set<Bound> {
  return new Set(
    classes.flatMap((type) =>
      [...type.fields].flatMap(([key, all]) => (members.fieldsOf(type, key).length ? [] : all)),
    ),
  );
}

function usesIn(unit: Unit, answerOf: (term: number, isWrite: boolean) => Answer): Use[] {
  const { sites, terms, containers } = unit.tables;
  const known = new Array<Answer | undefined>(terms.length);
  const uses: Use[] = [];
  for (let at = 0; at < sites.length; at += SITE_FIELDS) {
    const [role, term] = [sites[at + 3]!, sites[at + 4]!];
    uses.push({
      line: sites[at]!,
      column: sites[at + 1]!,
      name: terms[term]![1]!,
      container: containers[sites[at + 2]!] || null,
      role: ROLES[role]!,
      answer: role === WRITE ? answerOf(term, true) : (known[term] ??= answerOf(term, false)),
    });
  }
  return uses;
}

export function linkNames(program: Program<NamesScan>): NameIndex {
  const units: Unit[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const [file, scan] of program.scans) {
    if (scan.names) units.push(new Unit(file, program.modules.viewFrom(file), scan.names));
    else diagnostics.push(whyUnread(file, scan));
  }
  const imports = new Imports(program, new Map(units.map((unit) => [unit.file, unit])));
  // It finds what may be replaced or overridden, where to miss one would give a wrong answer.
  const unpatched = new Linker(imports);
  const linker = new Linker(imports, findPatches(units, unpatched));
  const overrides = new Overrides(
    units.flatMap(({ classes }) => classes),
    unpatched,
  );
  overrides.mark();

  const writes = new Map(units.map((unit) => [unit, propertyWrites(unit, linker)]));
  const definitions = new Map(
    units.map((unit) => {
      const own = unit.bound.filter((one) => one && !writes.get(unit)!.has(one));
      return [unit.file, [unit.definition, ...own.map((one) => one!.definition)]];
    }),
  );
  const answers = new Answers(definitions, overrides);
  const files = units.map((unit): FileNames => {
    const uses = usesIn(unit, (term, isWrite) => {
      const meaning = linker.meaningOf(unit, term);
      const isReplaced = isWrite && meaning.reason === 'dynamic';
      const original = isReplaced ? unpatched.meaningOf(unit, term) : meaning;
      return answers.of(original.reason ? meaning : original);
    });
    for (const { row } of writes.get(unit)!) {
      const [, name, line, column, , , details] = row;
      const { class: number, key, site } = details as { class: number; key: string; site: number };
      const owner = { is: 'instance', type: unit.classes[number]!, isExact: false } as const;
      const answer = answers.of(linker.members.of(owner, key));
      uses.push({
        line,
        column,
        name,
        container: unit.tables.containers[site]!,
        role: 'write',
        answer,
      });
    }
    return { file: unit.file, definitions: definitions.get(unit.file)!, uses };
  });
  return indexNames(files, diagnostics);
}
