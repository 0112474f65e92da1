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

export interface Site<Name extends string = string> {
  line: number;
  /** The dotted name of the enclosing function or class, or `null` at the top level. */
  container: string | null;
  /** The name of one of the language's provenances. */
  provenance: Name;
  /** Seen in a run, and frozen. */
  observed?: true;
}

export interface Edge<Name extends string = string> extends EdgeRecord {
  /** The strongest of its sites', or `manual` for an edge that only an override gives. */
  provenance: Name | 'manual';
  /** One of its sites was seen in a run. */
  observed?: true;
  sites: Site<Name>[];
}

export interface Diagnostic {
  kind: string;
  file: string;
  line: number;
  message: string;
}

export interface Graph<Name extends string = string> {
  version: 1;
  language: string;
  files: string[];
  edges: Edge<Name>[];
  diagnostics: Diagnostic[];
}

export const edgeKey = ({ source, target, relation = '' }: Pair): string =>
  `${source}\0${target}\0${relation}`;

/** An edge without its relation, for comparing the two files alone. */
export const endsOf = ({ source, target }: Pair): Pair => ({ source, target });

/** When the target of a site or an edge is loaded. Of a manual edge that is not known. */
export const whenOf = (
  provenances: readonly Provenance[],
  { provenance }: Pick<Site, 'provenance'>,
): Provenance['when'] | undefined => provenances.find(({ name }) => name === provenance)?.when;
