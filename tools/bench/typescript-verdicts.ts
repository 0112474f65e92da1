// Sets the oracle's answers beside a witness's, and says what kind each difference is of.
import {
  describePosition,
  groupBy,
  type DefinitionRecord,
  type Position,
  type ReferenceRecord,
  type References,
  type Written,
} from '../../libs/model/index.js';
import type { Found, Witness } from './typescript-witnesses.js';

const DIFFERS = 'DIFFERS';

/** The oracle's own names for these are keywords, where a witness gives the whole declaration. */
const UNNAMED = /(^|\.)(constructor|default|exports?)$/;

const isOutside = ({ file }: Found): boolean => /^\.\.|(^|\/)node_modules\//.test(file);

/** A witness starts a quoted name at its quote, and a computed one at its bracket. */
const isAt = (found: Found, at: Position): boolean =>
  found.file === at.file && found.line === at.line && [0, 1].includes(at.column - found.column);

function isOn(found: Found, target: DefinitionRecord): boolean {
  if (found.file !== target.file) return false;
  if (target.id === target.file) return true;
  return UNNAMED.test(target.name) ? found.line === target.line : isAt(found, target);
}

function judgeResolved(
  name: ReferenceRecord,
  targets: readonly DefinitionRecord[],
  found: readonly Found[],
  isDefinition: (one: Found) => boolean,
): string {
  if (found.length === 0) return 'resolved, and it has no answer';
  if (found.some((one) => targets.some((target) => isOn(one, target)))) return 'resolved, the same';
  if (found.some((one) => [name, ...name.via].some((step) => isAt(one, step))))
    return 'resolved, and it stops at an import or at the name';
  // For a call of `a = () => {}`, tsserver gives the arrow function, and not its name.
  const isValueOf = (one: Found, { file, line, column }: Position): boolean =>
    one.file === file && one.line === line && one.column > column && !isDefinition(one);
  if (name.role === 'call' && found.some((one) => targets.some((at) => isValueOf(one, at))))
    return "resolved, and it gives the target's value";
  return DIFFERS;
}

/** Prints how many names are of each kind, and gives those that differ. */
export async function compareWith(
  witness: Witness,
  root: string,
  { definitions, references, external, unknown }: References,
): Promise<string[]> {
  const byId = new Map(definitions.map((one) => [one.id, one]));
  const defined = new Set(definitions.map(describePosition));
  const isDefinition = (one: Found): boolean => defined.has(describePosition(one));
  const externals = new Set(external.map(describePosition));
  const isImport = (one: Found): boolean =>
    externals.has(describePosition(one)) || !isDefinition(one);
  const judges = new Map<Written, (found: Found[]) => string>();
  for (const name of references) {
    const targets = name.targets.map((id) => byId.get(id)!);
    judges.set(name, (found) => judgeResolved(name, targets, found, isDefinition));
  }
  for (const name of external)
    judges.set(name, (found) => {
      if (found.length === 0) return 'external, and it has no answer';
      if (found.some(isOutside)) return 'external, the same';
      return found.some(isImport) ? 'external, and it stops at an import' : DIFFERS;
    });
  for (const name of unknown)
    judges.set(name, (found) => {
      if (found.length === 0) return 'unknown, and it has no answer';
      return `unknown, and it points ${found.some(isOutside) ? 'outside' : 'into'} the project`;
    });

  const names = [...groupBy(judges.keys(), ({ file }) => file).values()].flat();
  const answers = await witness(root, names);
  const verdicts = groupBy(names.keys(), (index) => judges.get(names[index]!)!(answers[index]!));
  for (const [verdict, { length }] of [...verdicts].sort(([left], [right]) =>
    left.localeCompare(right),
  ))
    console.log(`    ${verdict.padEnd(54)}${String(length).padStart(8)}`);
  return (verdicts.get(DIFFERS) ?? []).map((index) => {
    const name = names[index] as Written & Partial<ReferenceRecord>;
    const ours = name.targets?.map((id) => describePosition(byId.get(id)!)).join(' ') ?? 'external';
    return `${describePosition(name)} ${name.name}: ${ours}, against ${answers[index]!.map(describePosition).join(' ')}`;
  });
}
