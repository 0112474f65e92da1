// A fixture's references: the compiler's, with the frozen calls and the overrides joined to them.
import { displayPath } from '../files/index.js';
import { refuseIdleSetting, type Derivation } from '../language/index.js';
import {
  describePlace,
  groupBy,
  InputError,
  overrideReferences,
  sortDiagnostics,
  type Diagnostic,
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

/** One for each cause, since no gate sees the names that are not read. */
function unreadWarnings(diagnostics: readonly Diagnostic[]): string[] {
  return [...groupBy(diagnostics, ({ message }) => message).values()].map(([first, ...others]) => {
    const more = others.length > 0 ? ` (and ${others.length} more like it)` : '';
    return `${describePlace(first!.file, first!)}: ${first!.message}${more}`;
  });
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
    warnings: [
      ...unreadWarnings(references.diagnostics),
      ...problems.map(
        (problem) =>
          `${OVERRIDES.fileName}: ${problem.replace(/[^.?]$/, '$&.')} Correct the entry or remove it.`,
      ),
    ],
  };
}
