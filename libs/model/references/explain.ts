// One name, for `references --at`.
import { InputError } from '../errors.js';
import {
  describePosition,
  isResolved,
  REASONS,
  type Definition,
  type FileNames,
  type Position,
  type Resolved,
  type Use,
} from './names.js';

export interface NameExplanation {
  data: object;
  lines: string[];
}

const BASES: Record<Resolved['basis'], string> = {
  compiler: '',
  'rust-analyzer': ', as rust-analyzer says',
  observed: ', as a run showed',
  manual: ', as an override says',
};

const describeDefinition = (one: Definition): string =>
  `the ${one.kind} ${one.name}, at ${describePosition(one)}`;

const toRecord = ({ id, name, kind, file, line, column }: Definition): object => ({
  id,
  name,
  kind,
  file,
  line,
  column,
});

function explainUse(file: string, { answer, ...use }: Use): NameExplanation {
  const place = { file, ...use };
  const head = `${describePosition(place)}: ${use.name} (${use.role})`;
  if ('reason' in answer)
    return {
      data: { answer: 'unknown', ...place, reason: answer.reason },
      lines: [`${head} is unknown: ${REASONS[answer.reason]}`],
    };
  if (!isResolved(answer))
    return {
      data: { answer: 'external', ...place },
      lines: [`${head} is external: it is bound outside the fixture`],
    };
  const { via, basis, isVirtual: virtual } = answer;
  const definitions = answer.targets.map(toRecord);
  const targets = answer.targets.map(({ id }) => id);
  return {
    data: { answer: 'resolved', ...place, targets, via, basis, virtual, definitions },
    lines: [
      `${head} is resolved${BASES[answer.basis]}`,
      ...answer.via.map((step) => `  through ${step.name}, at ${describePosition(step)}`),
      ...answer.targets.map((one, index) => `  ${index ? 'or' : 'to'} ${describeDefinition(one)}`),
      ...(answer.isVirtual ? ['  or an override in a subclass'] : []),
    ],
  };
}

/** The position may be anywhere in the name. */
export function explainName({ uses, definitions }: FileNames, at: Position): NameExplanation {
  const onLine = [
    ...uses.map((use) => ({ ...use, explain: () => explainUse(at.file, use) })),
    ...definitions.map((one) => ({
      ...one,
      name: one.spelling,
      explain: () => ({
        data: { answer: 'definition', ...toRecord(one) },
        lines: [`${describePosition(one)}: ${one.spelling} defines the ${one.kind} ${one.id}`],
      }),
    })),
  ].filter(({ line, name }) => line === at.line && name !== '');
  const found = onLine.find(
    ({ column, name }) => column <= at.column && at.column < column + [...name].length,
  );
  if (found) return found.explain();
  const others = onLine
    .sort((left, right) => left.column - right.column)
    .slice(0, 10)
    .map(({ name, column }) => `${name} at column ${column}`);
  throw new InputError(
    `There is no name at ${describePosition(at)}. That line has ${others.join(', ') || 'none'}.`,
  );
}
