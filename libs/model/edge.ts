/** One way in which a file of some language can depend on another. */
export interface Provenance {
  name: string;
  /** The relation that it gives an edge, such as `imports`. */
  relation: string;
  /** When the target is loaded: together with the source, later on, or never, as for a type. */
  when: 'load' | 'later' | 'never';
}

/** An edge as a tool reports it. It has a relation only where relations are compared. */
export interface Pair {
  source: string;
  target: string;
  relation?: string;
}

/** An edge as `expected.json` holds it. An override may give it any relation. */
export interface EdgeRecord {
  source: string;
  target: string;
  relation: string;
}

/** Where something stands in a file. */
export interface Place {
  /** In a notebook, the cell that `line` counts in. The first cell of any kind is 1. */
  cell?: number;
  line: number;
}

export interface Site<Name extends string = string> extends Place {
  /** The dotted name of the enclosing function or class, or `null` at the top level. */
  container: string | null;
  /** The name of one of the language's provenances. */
  provenance: Name;
  /** Seen in a run, and frozen. */
  observed?: true;
  /** The code around it catches a failure to import. */
  optional?: true;
}

export interface Edge<Name extends string = string> extends EdgeRecord {
  /** The strongest of its sites', or `manual` for an edge that only an override gives. */
  provenance: Name | 'manual';
  /** One of its sites was seen in a run. */
  observed?: true;
  /** All of its sites are optional. */
  optional?: true;
  sites: Site<Name>[];
}

export interface Diagnostic extends Place {
  kind: string;
  file: string;
  message: string;
}

/** A place where the oracle knows that it cannot see, so that edges may be lacking. */
export interface BlindSpot extends Diagnostic, Partial<Pick<Site, 'provenance' | 'optional'>> {
  /** What was not found, as it is written. */
  name?: string;
  /** Globs of the files that the lacking edges start at. Default: `file`. */
  sources?: string[];
  /** Globs of the files that they may lead to. It is empty if no file fits, and absent if any may. */
  targets?: string[];
}

export interface Graph<Name extends string = string> {
  version: 1;
  language: string;
  files: string[];
  edges: Edge<Name>[];
  diagnostics: Diagnostic[];
  /** Absent if there is none. */
  blindSpots?: BlindSpot[];
}

/** As `main.py:3`, or `plots.ipynb:cell 2:3`. */
export const describePlace = (file: string, { cell, line }: Place): string =>
  `${file}:${cell ? `cell ${cell}:` : ''}${line}`;

/** As `line 3`, or `cell 2, line 3`. */
export const describeLine = ({ cell, line }: Place): string =>
  `${cell ? `cell ${cell}, ` : ''}line ${line}`;

export const describeDiagnostic = (one: Diagnostic): string =>
  `${describePlace(one.file, one)}: ${one.kind}: ${one.message}`;

export const edgeKey = ({ source, target, relation = '' }: Pair): string =>
  `${source}\0${target}\0${relation}`;

/** An edge without its relation, for comparing the two files alone. */
export const endsOf = ({ source, target }: Pair): Pair => ({ source, target });

/** When the target of a site or an edge is loaded. Of a manual edge that is not known. */
export const whenOf = (
  provenances: readonly Provenance[],
  { provenance }: Pick<Site, 'provenance'>,
): Provenance['when'] | undefined => provenances.find(({ name }) => name === provenance)?.when;
