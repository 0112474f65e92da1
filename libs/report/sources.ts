// Each file's text and names, with what the oracle and each tool say of them.
import {
  groupBy,
  isResolved,
  REASONS,
  remember,
  type Definition,
  type FileNames,
  type Use,
} from '../model/index.js';
import {
  describeAnswer,
  isDerived,
  LETTERS,
  shrinkCommand,
  type AnsweredPlace,
  type FileRecord,
  type NameFinding,
  type ReferenceScore,
  type Shrinkable,
  type Truth,
} from '../score/index.js';
import type { AnswerData, Meaning, PlaceData, SourceData, SourceEntry } from './client/data.js';
import { pack } from './pack.js';

/** One tool's score on references. */
export interface Scored {
  tool: string;
  references: ReferenceScore;
  /** Absent if the verdicts on the names that are no findings are not known. */
  records?: readonly FileRecord[];
  shrinkable?: Shrinkable;
}

const BASES = { compiler: '', observed: 'A run showed it.', manual: 'An override says so.' };

const labelOf = ({ kind, name, spelling }: Definition): string =>
  spelling === '' ? 'the module' : `the ${kind} ${name}`;

function toPlace(definition: Definition): PlaceData {
  const { file, line, column, spelling } = definition;
  return { file, line, column, name: spelling, label: labelOf(definition) };
}

function toMeaning(answer: Use['answer']): Meaning {
  if ('reason' in answer) return { targets: [], note: `Unknown: ${REASONS[answer.reason]}.` };
  if (!isResolved(answer))
    return { targets: [], note: 'It is defined outside the fixture: a built-in, or a package.' };
  const notes = [
    BASES[answer.basis],
    answer.isVirtual && 'An override in a subclass is right too.',
  ];
  return {
    targets: answer.targets.map(toPlace),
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

type Verdicts = SourceData['verdicts'][number];

function verdictsOf(truth: Truth, scored: Scored): (names: FileNames) => Verdicts {
  const { tool, references, records, shrinkable } = scored;
  const { wrong, missed, phantoms, groups } = references;
  const findings = groupBy([...wrong, ...missed, ...phantoms], ({ file }) => file);
  const recorded = new Map(records?.map((one) => [one.file, one]));
  const find = placeFinder(truth);
  const keyOf = ({ line, column }: Use | NameFinding): string => `${line}:${column}`;

  return ({ file, uses }) => {
    const record = recorded.get(file);
    const letters = [...(record?.letters ?? LETTERS.unasked.repeat(uses.length))];
    const answers: Record<number, AnswerData> = {};
    for (const [index, places, as] of record?.answers ?? []) {
      const { name } = uses[index]!;
      answers[index] = { got: places.map((one) => find(describeAnswer(truth, one, name))), as };
    }
    const own = new Map(findings.get(file)?.map((one) => [keyOf(one), one]));
    for (const [index, use] of own.size > 0 ? uses.entries() : []) {
      const finding = own.get(keyOf(use));
      if (!finding) continue;
      const { got, group, known } = finding;
      const shrink = shrinkable && isDerived(use.answer) && shrinkCommand(shrinkable, finding);
      letters[index] = LETTERS[groups[group]!.kind];
      answers[index] = { got: got.map(find), group, known, shrink: shrink || undefined };
    }
    return { tool, letters: letters.join(''), answers };
  };
}

export function sourcesOf(truth: Truth, scored: readonly Scored[]): SourceEntry[] {
  const tools = scored.map((one) => verdictsOf(truth, one));
  return [...truth.names.values()].map((names) => {
    const { file, uses, definitions } = names;
    const answers = new Map<Use['answer'], number>();
    const rows = uses.map(({ line, column, name, role, answer }): SourceData['uses'][number] => [
      line,
      column,
      name,
      role,
      remember(answers, answer, () => answers.size),
    ]);
    const data: SourceData = {
      text: truth.texts.textOf(file),
      uses: rows,
      meanings: [...answers.keys()].map(toMeaning),
      definitions: definitions
        .filter(({ spelling }) => spelling)
        .map((one) => [one.line, one.column, one.spelling, labelOf(one)]),
      verdicts: tools.map((verdictsIn) => verdictsIn(names)),
    };
    return { file, names: uses.length, packed: pack(data) };
  });
}
