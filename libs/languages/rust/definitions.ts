// Which of the words define something.
import type { Target } from '../../language/bridge/index.js';
import type { DefinitionKind } from '../../model/index.js';
import type { Analysis } from './analysis.js';
import type { Source } from './syntax.js';
import type { Name, Place } from './words.js';

export interface Defined {
  word: Name;
  name: string;
  kind: DefinitionKind;
  isLocal: boolean;
}

const KINDS: Partial<Record<string, DefinitionKind>> = {
  namespace: 'module',
  struct: 'class',
  enum: 'class',
  union: 'class',
  interface: 'class',
  function: 'function',
  macro: 'function',
  method: 'method',
  property: 'field',
  enumMember: 'field',
  parameter: 'parameter',
  constParameter: 'parameter',
  typeAlias: 'type',
  typeParameter: 'type',
  lifetime: 'type',
};

const LOCAL = /^(variable|parameter|constParameter|typeParameter|lifetime|label)$/;
const OWN_CONTAINER = /^NAME (FN|STRUCT|ENUM|UNION|TRAIT|VARIANT|MODULE|TYPE_ALIAS|MACRO_RULES) /;

/** `like` tells what it is: the word itself, or a use of it. */
function define(word: Name, { type = '', modifiers }: Name): Defined {
  const kind = KINDS[type] ?? 'variable';
  const isAssociated = modifiers.includes('associated');
  return {
    word,
    name: OWN_CONTAINER.test(word.path)
      ? word.container!
      : [word.container, word.text].filter(Boolean).join('.'),
    kind:
      isAssociated && kind === 'function'
        ? 'method'
        : isAssociated && kind === 'variable'
          ? 'field'
          : kind,
    isLocal: LOCAL.test(type) || word.isInBody,
  };
}

const isAt = ({ source, offset }: Place, own: Source, { start }: Name): boolean =>
  source === own && offset === start;

function defines(source: Source, word: Name): boolean {
  if (word.isOff || word.setting === 'import') return false;
  const isItself = word.places.some((place) => isAt(place, source, word));
  // In `let Point { x } = …`, the name is a field and a new variable.
  if (isItself) return true;
  return (
    word.modifiers.includes('declaration') && word.setting !== 'tokens' && word.type !== 'namespace'
  );
}

export class Definitions {
  readonly #all = new Map<Source, Map<number, Defined>>();

  constructor(analyses: readonly Analysis[]) {
    const rules = new Map<Source, Map<number, Name>>();
    for (const { source, names } of analyses) {
      const own = names.filter((word) => defines(source, word));
      const kindOf = (word: Name): Name =>
        word.path.startsWith('NAME IDENT_PAT') && word.type === 'property'
          ? { ...word, type: 'variable' }
          : word;
      this.#all.set(source, new Map(own.map((word) => [word.start, define(word, kindOf(word))])));
      rules.set(
        source,
        new Map(names.flatMap((word) => (word.setting === 'rules' ? [[word.start, word]] : []))),
      );
    }
    // A word in the rules of a macro is known to define something only if a use leads there.
    for (const use of analyses.flatMap(({ names }) => names)) {
      for (const { source, offset } of use.places) {
        const word = source && rules.get(source)?.get(offset!);
        if (word && !this.#all.get(source)!.has(offset!))
          this.#all.get(source)!.set(offset!, define(word, use));
      }
    }
  }

  in(source: Source): ReadonlyMap<number, Defined> {
    return this.#all.get(source)!;
  }

  /** The places in the fixture that are definitions, or are in a file that is not read. */
  targetsAt(places: readonly Place[]): Target[] {
    return places.flatMap(({ source, offset }): Target[] => {
      if (!source) return [];
      if (offset === undefined) return [[source.name, 0, 0]];
      return this.#all.get(source)?.has(offset) === false
        ? []
        : [[source.name, ...source.text.placeAt(offset)]];
    });
  }
}
