// Each file's text and names, with what the oracle and each tool say of them.
import {
  groupBy,
  isDerived,
  isResolved,
  REASONS,
  remember,
  type Definition,
  type FileNames,
  type Use,
} from '../model/index.js';
import {
  describeAnswer,
  LETTERS,
  planShrink,
  type AnsweredPlace,
  type FileRecord,
  type NameFinding,
  type ReferenceScore,
  type Shrinkable,
  type Truth,
} from '../score/index.js';
import { toColumns } from './client/columns.js';
import type {
  AnswerData,
  DefinitionRow,
  PlaceData,
  SourceData,
  SourceEntry,
  UseRow,
  VerdictsData,
} from './client/data.js';
import { pack } from './pack.js';

/** One tool's score on references. */
export interface Scored {
  tool: string;
  references: ReferenceScore;
  /** Absent if the verdicts on the names that are no findings are not known. */
  records?: readonly FileRecord[];
  shrinkable?: Shrinkable;
}

const BASES = {
  compiler: '',
  'rust-analyzer': 'rust-analyzer says so.',
  observed: 'A run showed it.',
  manual: 'An override says so.',
};

const labelOf = ({ kind, name, spelling }: Definition): string =>
  spelling === '' ? 'the module' : `the ${kind} ${name}`;

function toPlace(definition: Definition): PlaceData {
  const { file, line, column, spelling } = definition;
  return { file, line, column, name: spelling, label: labelOf(definition) };
}

function toMeaning(
  answer: Use['answer'],
  own: ReadonlyMap<Definition, number>,
): SourceData['meanings'][number] {
  if ('reason' in answer) return { targets: [], note: `Unknown: ${REASONS[answer.reason]}.` };
  if (!isResolved(answer))
    return { targets: [], note: 'It is defined outside the fixture: a built-in, or a package.' };
  const notes = [
    BASES[answer.basis],
    answer.isVirtual && 'An override in a subclass is right too.',
  ];
  return {
    targets: answer.targets.map((one) => own.get(one) ?? toPlace(one)),
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

function placeFinder({ names }: Truth): (place: AnsweredPlace) => PlaceData {
  const byFile = new Map<string, Map<string, Definition>>();
  return ({ file, line, column, id, outside }) => {
    const byId = remember(byFile, file, () => {
      return new Map(names.get(file)?.definitions.map((one) => [one.id, one]));
    });
    const definition = id === undefined ? undefined : byId.get(id);
    const label = outside ? 'outside the fixture' : 'where nothing is defined';
    return definition ? toPlace(definition) : { file, line, column, label };
  };
}

/** Equal values are kept once. Gives the index of each. */
function toTable<Value>(values: readonly Value[]): { table: Value[]; indexes: number[] } {
  const table: Value[] = [];
  const known = new Map<string, number>();
  const indexes = values.map((one) =>
    remember(known, JSON.stringify(one), () => table.push(one) - 1),
  );
  return { table, indexes };
}

function verdictsOf(truth: Truth, scored: Scored): (names: FileNames) => VerdictsData {
  const { tool, references, records, shrinkable } = scored;
  const { wrong, missed, phantoms, groups } = references;
  const findings = groupBy([...wrong, ...missed, ...phantoms], ({ file }) => file);
  const recorded = new Map(records?.map((one) => [one.file, one]));
  const find = placeFinder(truth);
  const keyOf = ({ line, column }: Use | NameFinding): string => `${line}:${column}`;

  return ({ file, uses }) => {
    const record = recorded.get(file);
    const letters = [...(record?.letters ?? LETTERS.unasked.repeat(uses.length))];
    const answers = uses.map((): Partial<AnswerData> => ({}));
    for (const [index, places, as] of record?.answers ?? []) {
      const { name } = uses[index]!;
      answers[index] = { got: places.map((one) => find(describeAnswer(truth, one, name))), as };
    }
    const own = new Map(findings.get(file)?.map((one) => [keyOf(one), one]));
    for (const [index, use] of own.size > 0 ? uses.entries() : []) {
      const finding = own.get(keyOf(use));
      if (!finding) continue;
      const { got, group, known } = finding;
      letters[index] = LETTERS[groups[group]!.kind];
      answers[index] = { got: got.map(find), group, known, canShrink: isDerived(use.answer) };
    }
    const { table, indexes } = toTable(answers);
    const shrink = shrinkable && planShrink(shrinkable, [file]);
    return { tool, letters: letters.join(''), which: indexes, answers: table, shrink };
  };
}

export function sourcesOf(truth: Truth, scored: readonly Scored[]): SourceEntry[] {
  const tools = scored.map((one) => verdictsOf(truth, one));
  return [...truth.names.values()].map((names) => {
    const { file, uses, definitions } = names;
    const spelt = definitions.filter(({ spelling }) => spelling);
    const own = new Map(spelt.map((one, index) => [one, index]));
    const meanings = toTable(uses.map(({ answer }) => toMeaning(answer, own)));
    const data: SourceData = {
      text: truth.texts.textOf(file),
      meanings: meanings.table,
      uses: toColumns(
        uses.map((one, at): UseRow => [
          one.line,
          one.column,
          one.name,
          one.role,
          meanings.indexes[at]!,
        ]),
        1,
      ),
      definitions: toColumns(
        spelt.map((one): DefinitionRow => [one.line, one.column, one.spelling, labelOf(one)]),
        1,
      ),
      verdicts: tools.map((verdictsIn) => verdictsIn(names)),
    };
    return { file, names: uses.length, packed: pack(data) };
  });
}
