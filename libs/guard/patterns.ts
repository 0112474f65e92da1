// Refuses the patterns with which a rule could not fail, or would mean two things.
import { compileGlobs, didYouMean, InputError, remember, type Matcher } from '../model/index.js';
import { RULES_FILE, type ImportRule } from './formats/index.js';

const refusal = ({ name }: ImportRule, what: string): InputError =>
  new InputError(`${RULES_FILE}: ${name}: ${what}`);

export function refuseIdlePatterns(rule: ImportRule, files: readonly string[]): void {
  const { from = [], forbid = [], except = [], layers = [], noCycles } = rule;
  const among = Array.isArray(noCycles) ? noCycles : [];
  const idle = [...from, ...forbid, ...except, ...layers.flat(), ...among].find(
    (glob) => !files.some(compileGlobs([glob.replace(/^!/, '')])),
  );
  if (idle !== undefined) {
    const hint = /[*?]/.test(idle) ? '' : didYouMean(idle, files);
    throw refusal(rule, `"${idle}" matches no source file, so it guards nothing.${hint}`);
  }
  const glob = rule.ledger?.find((one) => one.includes('*') && !files.includes(one));
  if (glob) throw refusal(rule, `the ledger takes no glob such as "${glob}". Name each file.`);
  const isExcepted = compileGlobs(except);
  const targets = layers.length > 0 ? layers.slice(0, -1) : [forbid];
  const isOpen = (globs: string | string[]): boolean =>
    files.filter(compileGlobs([globs].flat())).some((file) => rule.ledger ?? !isExcepted(file));
  const isEmpty = (globs: string[]): boolean =>
    globs.length > 0 && !files.some(compileGlobs(globs));
  if (isEmpty(from) || isEmpty(among) || (!noCycles && !targets.some(isOpen)))
    throw refusal(rule, 'its patterns cancel out, so it could never fail.');
}

interface Layer {
  level: number;
  name: string;
  matches: Matcher;
  members: Set<string>;
}

function widestFirst({ layers = [] }: ImportRule, files: readonly string[]): Layer[] {
  return layers
    .map((globs, level) => {
      const matches = compileGlobs([globs].flat());
      return {
        level,
        name: JSON.stringify(globs),
        matches,
        members: new Set(files.filter(matches)),
      };
    })
    .sort((left, right) => right.members.size - left.members.size);
}

/** A file's layer, counted from the highest, or -1. A layer that lies inside another keeps its files. */
export function levelsOf(rule: ImportRule, files: readonly string[]): (file: string) => number {
  const layers = widestFirst(rule, files);
  const levels = new Map<string, number>();
  return (file) =>
    remember(levels, file, () => layers.findLast(({ matches }) => matches(file))?.level ?? -1);
}

export function refuseUnclearLayers(rule: ImportRule, files: readonly string[]): void {
  const layers = widestFirst(rule, files);
  for (const [index, { name, members }] of layers.entries()) {
    for (const wider of layers.slice(0, index)) {
      const shared = [...members].filter((file) => wider.members.has(file));
      if (shared.length > 0 && shared.length < members.size)
        throw refusal(
          rule,
          `${shared[0]} is in the layers ${wider.name} and ${name}. Take it out of one, with a glob that starts with "!".`,
        );
    }
  }
  const empty = layers
    .filter(({ members }, index) =>
      [...members].every((file) => layers.slice(index + 1).some((one) => one.members.has(file))),
    )
    .sort((left, right) => left.level - right.level)[0];
  if (empty)
    throw refusal(rule, `the layer ${empty.name} has no file of its own, so it guards nothing.`);
}
