// The edges and the references of one file, from what rust-analyzer says of its words.
import type { HelperAnswer, NamedFacts } from '../../language/bridge/index.js';
import { remember, uniqueBy, type Reason, type Role } from '../../model/index.js';
import type { Analysis } from './analysis.js';
import type { Definitions } from './definitions.js';
import { includedFile } from './included.js';
import type { Source } from './syntax.js';
import type { Name } from './words.js';

export type Cause = 'missing' | 'dead' | 'macro';

const TYPES = /^(struct|enum|union|interface|typeAlias|typeParameter|lifetime)$/;

const before = ({ text }: Source, { start }: Name): string =>
  text.raw.slice(Math.max(0, start - 40), start);
const after = ({ text }: Source, { end }: Name): string => text.raw.slice(end, end + 40);

function roleOf(source: Source, word: Name): Role {
  const next = after(source, word);
  if (
    word.setting === 'import' ||
    (word.type === 'namespace' && word.modifiers.includes('declaration'))
  )
    return 'import';
  if (word.type === 'interface' && /^(<.*>)?\s+for\b/.test(next)) return 'inherit';
  if (word.type === 'macro' || (/^\s*(::\s*<.*>\s*)?\(/.test(next) && word.type !== 'interface'))
    return 'call';
  if (TYPES.test(word.type ?? '')) return 'type';
  const isAssigned =
    /^\s*([-+*/%&|^]|<<|>>)?=(?![=>])/.test(next) && !/\*\s*$/.test(before(source, word));
  return isAssigned || word.path.startsWith('NAME_REF RECORD_EXPR_FIELD') ? 'write' : 'read';
}

function reasonFor(source: Source, word: Name): Reason {
  if (word.isOff || word.setting === 'rules') return 'conditional';
  if (word.setting === 'import') return 'unresolved';
  if (word.setting === 'tokens' && word.type !== 'unresolvedReference') return 'dynamic';
  return /((?<!\.)\.|::)\s*$/.test(before(source, word)) ? 'receiver' : 'unbound';
}

/** `crate` and `super` count where they hold what is named, and not where they only start a longer path. */
function holdsName(source: Source, word: Name, next: Name | undefined): boolean {
  return /^\s*::\s*\*/.test(after(source, word)) || !/^(namespace|keyword)$/.test(next?.type ?? '');
}

export function factsOf(
  { source, names }: Analysis,
  definitions: Definitions,
  listed: ReadonlySet<string>,
): Required<Omit<NamedFacts<Cause>, 'problems' | 'errors' | 'diagnostics'>> {
  const { name: file, text } = source;
  const own = definitions.in(source);
  const facts: ReturnType<typeof factsOf> = {
    ...{ file, mentions: [], blindSpots: [], definitions: [], answers: [], uses: [] },
    ...{ free: [], members: [], unseen: [] },
  };
  for (const { word, name, kind, isLocal } of own.values()) {
    const bases = definitions.targetsAt(
      word.bases.filter((one) => one.source !== source || one.offset !== word.start),
    );
    facts.definitions.push([...text.placeAt(word.start), word.text, name, kind, isLocal, bases]);
    if (!isLocal) facts[kind === 'method' || kind === 'field' ? 'members' : 'free'].push(word.text);
  }
  const indexes = new Map<string, number>();
  const mention = (target: string, word: Name, provenance: string): void => {
    if (target !== file)
      facts.mentions.push([target, text.lineAt(word.start), word.container, provenance]);
  };

  for (const [at, word] of names.entries()) {
    const line = text.lineAt(word.start);
    if (word.type === 'string') {
      const [, isData] = /\binclude(_str|_bytes)?\s*!\s*[([{]\s*$/.exec(before(source, word)) ?? [
        null,
        null,
      ];
      const target =
        isData === null ? undefined : includedFile(file, word.text.replace(/^r?#*"|"#*$/g, ''));
      if (target && listed.has(target) && !word.isOff && word.setting !== 'rules')
        mention(target, word, 'module-import');
      continue;
    }
    const role = roleOf(source, word);
    const places = word.places.filter((one) => one.source !== source || one.offset !== word.start);
    if (word.type !== 'keyword' || holdsName(source, word, names[at + 1]))
      for (const place of places)
        if (place.source)
          mention(place.source.name, word, role === 'import' ? 'module-import' : 'reference');
    const isVariable = word.setting === 'rules' && /\$(\w+:)?$/.test(before(source, word));
    if (
      word.type === 'keyword' ||
      isVariable ||
      (own.has(word.start) && !word.path.startsWith('NAME IDENT_PAT'))
    )
      continue;
    if (own.has(word.start) && places.length === 0) continue;

    const targets = definitions.targetsAt(places);
    const isExternal =
      word.type === 'builtinType' ||
      word.modifiers.includes('defaultLibrary') ||
      places.some((one) => !one.source);
    const answer: HelperAnswer =
      targets.length > 0
        ? { targets }
        : isExternal && !word.isOff
          ? 'external'
          : places.length > 0
            ? 'dynamic'
            : reasonFor(source, word);
    const index = remember(indexes, JSON.stringify(answer), () => facts.answers.push(answer) - 1);
    facts.uses.push([...text.placeAt(word.start), word.text, word.container, role, index]);

    const isPlain =
      /^(variable|parameter|label|lifetime|typeParameter)$/.test(word.type ?? '') ||
      word.modifiers.includes('declaration') ||
      (word.isOff && word.setting === 'attribute');
    if (typeof answer !== 'string' || answer === 'external' || places.length > 0 || isPlain)
      continue;
    const cause = word.isOff
      ? 'dead'
      : answer === 'conditional' || answer === 'dynamic'
        ? 'macro'
        : 'missing';
    facts.unseen.push([
      word.text,
      line,
      cause,
      word.setting !== 'rules' && /(\.|::)\s*$/.test(before(source, word)),
    ]);
  }
  return {
    ...facts,
    mentions: uniqueBy(facts.mentions, String),
    unseen: uniqueBy(facts.unseen, ([name, , cause, isMember]) => `${name} ${cause} ${isMember}`),
  };
}
