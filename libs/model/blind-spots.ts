import { groupBy, uniqueBy } from './collections.js';
import { describePlace, type BlindSpot, type Diagnostic, type Pair } from './edge.js';
import { compileGlobs, type Matcher } from './globs.js';
import { normalizePath } from './paths.js';
import { count } from './text.js';

/** A whole file that the language does not read. */
export const UNREAD_SOURCE = 'unread-source';
/** A whole file in another language, which can lead only to others of its own. */
export const OTHER_LANGUAGE = 'other-language';
/** A symbolic link where sources could be. Its message starts with its name. */
export const LINK = 'symbolic-link';

const MOST_REMEDIES = 6;

export const isWholeFile = ({ kind }: BlindSpot): boolean =>
  [UNREAD_SOURCE, OTHER_LANGUAGE, LINK].includes(kind);

export function toDiagnostic({ kind, file, cell, line, message }: Diagnostic): Diagnostic {
  return { kind, file, ...(cell && { cell }), line, message };
}

/** The files whose edges a blind spot may hide. */
export const sourcesOf = ({ file, sources }: BlindSpot): Matcher =>
  sources ? compileGlobs(sources) : (one) => one === file;

/** Finds a blind spot in which an edge could be true, though the graph lacks it. */
export function spotHiding(spots: readonly BlindSpot[]): (edge: Pair) => BlindSpot | undefined {
  const byFile = groupBy(spots, ({ file, sources }) => (sources ? undefined : file));
  return ({ source, target }) =>
    [...(byFile.get(source) ?? []), ...(byFile.get(undefined) ?? [])].find(
      (spot) => sourcesOf(spot)(source) && (!spot.targets || compileGlobs(spot.targets)(target)),
    );
}

/** `allowUnread` accepts a blind spot by its file, or by the name that was not found. */
export function acceptedBy(
  allowed: boolean | readonly string[] = [],
): (spot: BlindSpot) => boolean {
  if (typeof allowed === 'boolean') return () => allowed;
  const matches = compileGlobs(allowed);
  return ({ file, name }) =>
    matches(file) || (name !== undefined && allowed.includes(normalizePath(name)));
}

function describeSpot(spot: BlindSpot): string {
  const { file, message } = spot;
  if (!isWholeFile(spot)) return `${describePlace(file, spot)}: ${message}`;
  return spot.kind === LINK ? message : `${file}: ${message}`;
}

/** A message says what is unseen in its first sentence, and the remedy in the rest. */
function remedyOf(spot: BlindSpot): string {
  if (spot.kind === LINK) return LINK;
  return isWholeFile(spot) ? spot.message : spot.message.replace(/^.*?\.(\s|$)/s, '');
}

/** A line for each remedy. Whole files and configs go first, since they cause many of the others. */
export function blindSpotLines(spots: readonly BlindSpot[]): string[] {
  const isCause = (spot: BlindSpot): number => Number(isWholeFile(spot) || 'sources' in spot);
  const groups = [...groupBy(spots, remedyOf).values()].sort(
    (left, right) => isCause(right[0]!) - isCause(left[0]!) || right.length - left.length,
  );
  const lines = groups.slice(0, MOST_REMEDIES).map(([first, ...others]) => {
    const more = others.length > 0 ? ` (and ${others.length} more like it)` : '';
    return `  ${describeSpot(first!)}${more}`;
  });
  const rest = groups.slice(MOST_REMEDIES).flat().length;
  return rest > 0
    ? [...lines, `  …and ${rest} more. "graph" lists all under "blindSpots".`]
    : lines;
}

/** What every command says of a graph's blind spots. */
export function blindSpotWarnings(
  spots: readonly BlindSpot[] = [],
  allowUnread?: boolean | readonly string[],
): string[] {
  // Each link has a warning of its own, as programs that read the warnings expect.
  const links = spots.filter(({ kind }) => kind === LINK).map(({ message }) => message);
  const sorted = groupBy(
    spots.filter(({ kind }) => kind !== LINK),
    acceptedBy(allowUnread),
  );
  const [open = [], accepted = []] = [sorted.get(false), sorted.get(true)];
  const files = uniqueBy(accepted, ({ file }) => file);
  const where = `${files[0]?.file}${files.length > 1 ? ` and ${count(files.length - 1, 'other file')}` : ''}`;
  return [
    ...links,
    open.length > 0 &&
      [
        `The graph may lack edges, since it has ${count(open.length, 'blind spot')}:`,
        ...blindSpotLines(open),
      ].join('\n'),
    accepted.length > 0 &&
      `"allowUnread" accepts ${count(accepted.length, 'blind spot')}, in ${where}.`,
  ].filter((warning) => warning !== false);
}
