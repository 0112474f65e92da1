// What a tool says of names, in the oracle's units: from 1, with columns in code points.
import { leavesFolder, type FileNames } from '../../model/index.js';
import type { SourceTexts } from './texts.js';

/** Where a tool points. Outside the fixture, `file` is an absolute path or a URI. */
export interface Place {
  file: string;
  line: number;
  column?: number;
}

export interface Said {
  line: number;
  column: number;
  /** The first column after it, if the tool gives a range. */
  end?: number;
  /** The tool takes it for a definition. */
  isDefinition?: boolean;
  places: readonly Place[];
}

/** By the file that holds the names. */
export type Answers = Map<string, Said[]>;

export interface Question {
  line: number;
  column: number;
  name: string;
  /** The oracle knows of a definition, so no answer may mean that a server is not ready. */
  isExpected?: boolean;
}

/** What a tool is asked. One that indexes all files is free to answer more. */
export interface Asking {
  questions: ReadonlyMap<string, readonly Question[]>;
  names: ReadonlyMap<string, FileNames>;
  texts: SourceTexts;
}

export const isOutside = ({ file }: Place): boolean =>
  leavesFolder(file) || /^[a-z][a-z\d+.-]+:/i.test(file);
