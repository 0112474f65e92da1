// In a compiled language one cut breaks other statements: an import loses its use, or a call its
// function. Those go too, so that the tool only ever sees code that compiles as the corpus does.
import type { CompileError, Statement } from '../language/index.js';
import { groupBy, type Cut } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import type { Candidate } from './candidate.js';
import { cutsInBlock, editable } from './edit.js';
import type { Text } from './passes/cut.js';

const byWording = (errors: readonly CompileError[]): Map<string, CompileError[]> =>
  groupBy(errors, ({ file, message }) => `${file}\0${message}`);

/** If a file has a message more often than it had, there is no telling which are the old ones. */
export function addedErrors(
  before: readonly CompileError[],
  after: readonly CompileError[],
): CompileError[] {
  const known = byWording(before);
  return [...byWording(after)].flatMap(([wording, errors]) =>
    errors.length > (known.get(wording)?.length ?? 0) ? errors : [],
  );
}

const holds = ({ start, end }: Statement, offset: number): boolean =>
  start <= offset && offset < end;

/** Takes out the innermost statement around each offset. `fillers` is for this block and the inner. */
function cutsAround(
  text: Text,
  block: readonly Statement[],
  offsets: readonly number[],
  [filler, innerFiller]: [string, string],
): Cut[] {
  const gone: Statement[] = [];
  const others = block.flatMap((statement): Cut[] => {
    const { start, end, blocks, standIn = '' } = statement;
    const own = offsets.filter((offset) => holds(statement, offset));
    if (own.length === 0) return [];
    if (own.every((offset) => blocks.flat().some((inner) => holds(inner, offset))))
      return blocks.flatMap((inner) => cutsAround(text, inner, own, [innerFiller, innerFiller]));
    const replacement = Buffer.from(standIn).toString('latin1');
    if (replacement !== '' && replacement !== text.bytes.slice(start, end))
      return [{ start, end, replacement }];
    gone.push(statement);
    return [];
  });
  return [...others, ...cutsInBlock(text, block, gone, filler)];
}

/**
 * The candidate, which `subject` holds, without the statements that have these errors. That may
 * break more. There is none if the fault needs one of them, or if an error is in no statement.
 */
export async function mend(
  oracle: Oracle,
  subject: Subject,
  broken: Candidate,
  errors: readonly CompileError[],
): Promise<Candidate | undefined> {
  const filler = subject.language.shrinking?.emptyBlock ?? '';
  let candidate: Candidate | undefined = broken;
  for (const [file, own] of groupBy(errors, (error) => error.file)) {
    const { statements } = await oracle.outline(subject, file);
    const offsets = own.map(({ offset }) => offset);
    if (!offsets.every((offset) => statements.some((one) => holds(one, offset)))) return undefined;
    const { text, withCuts } = editable(candidate, file);
    candidate = withCuts(cutsAround(text, statements, offsets, ['', filler]));
    if (!candidate) return undefined;
  }
  return candidate;
}
