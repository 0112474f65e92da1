// A fixture's references: the compiler's, with the frozen calls and the overrides joined to them.
import { displayPath } from '../files/index.js';
import { refuseIdleSetting, type Derivation } from '../language/index.js';
import {
  InputError,
  overrideReferences,
  sortDiagnostics,
  type Graph,
  type LanguageNames,
  type ReferenceOverrides,
} from '../model/index.js';
import { OVERRIDES } from './formats/index.js';
import type { Subject } from './subject.js';

const lacking = ({ language }: Subject): string =>
  `the language ${language.name} gives edges alone, and no references.`;

/** Whether the config asks for them. The defaults may do so for languages that have none. */
export function wantsReferences(subject: Subject): boolean {
  if (!subject.config.references) return false;
  if (!subject.language.hasReferences)
    refuseIdleSetting(subject, 'references', () => lacking(subject));
  return subject.language.hasReferences ?? false;
}

export function refuseWithoutReferences(subject: Subject): void {
  if (!subject.language.hasReferences)
    throw new InputError(`${displayPath(subject.root)}: ${lacking(subject)}`);
}

export function mergeReferences(
  { references }: Derivation,
  { language, diagnostics }: Graph,
  overrides: ReferenceOverrides,
): { references?: LanguageNames; warnings: string[] } {
  if (!references) return { warnings: [] };
  const problems = overrideReferences(references, overrides);
  return {
    references: {
      language,
      files: references.files,
      diagnostics: sortDiagnostics([...diagnostics, ...references.diagnostics]),
    },
    warnings: problems.map(
      (problem) =>
        `${OVERRIDES.fileName}: ${problem.replace(/[^.?]$/, '$&.')} Correct the entry or remove it.`,
    ),
  };
}
