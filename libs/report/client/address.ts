// The page's one state. It is kept after the `#`, so a link, a reload and Back all restore it.

const KEYS = [
  ...['fixture', 'tool', 'view', 'q', 'folder', 'group'],
  // What is chosen: a file, an arrow, an edge, and a name in the file.
  ...['file', 'from', 'to', 'source', 'target', 'at', 'name'],
  ...['page', 'theme'],
] as const;

/** `tool` and `group` are empty for none, and absent for the default. */
export type Address = Partial<Record<(typeof KEYS)[number], string>>;

export const NO_EDGE: Address = { source: undefined, target: undefined };
export const NO_NAME: Address = { at: undefined, name: undefined };
export const NO_CHOICE: Address = {
  ...{ file: undefined, from: undefined, to: undefined },
  ...NO_EDGE,
  ...NO_NAME,
};
/** What belongs to one view, and is dropped on leaving it. */
export const NEW_VIEW: Address = {
  ...NO_CHOICE,
  ...{ folder: undefined, group: undefined, page: undefined },
};

export function hrefOf(address: Address): string {
  const given = KEYS.flatMap((key) => (address[key] === undefined ? [] : [[key, address[key]]]));
  return `#${new URLSearchParams(given).toString().replaceAll('%2F', '/').replaceAll('%3A', ':')}`;
}

export interface Parsed {
  address: Address;
  /** The parts that mean nothing. */
  unknown: string[];
}

/** `#3/tool`, as the first release wrote its links, names a fixture by its position. */
export function parseAddress(hash: string, paths: readonly string[]): Parsed {
  const [, position, tool] = /^#(\d+)(?:\/(.+))?$/.exec(hash) ?? [];
  if (position !== undefined) {
    const fixture = paths[Number(position)] ?? `#${position}`;
    return {
      address: { fixture, tool: tool && new URLSearchParams(`t=${tool}`).get('t')! },
      unknown: [],
    };
  }
  const given = new URLSearchParams(hash.slice(1));
  return {
    address: Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? undefined])),
    unknown: [...given.keys()].filter((key) => !(KEYS as readonly string[]).includes(key)),
  };
}

export const isSameChoice = (left: Address, right: Address): boolean =>
  hrefOf(choiceIn(left)) === hrefOf(choiceIn(right));

const choiceIn = (address: Address): Address =>
  Object.fromEntries(Object.keys(NO_CHOICE).map((key) => [key, address[key as keyof Address]]));
