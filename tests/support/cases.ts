import { join } from 'node:path';
import * as kit from '../../libs/language/conformance/index.js';
import { cliJson } from './commands.js';
import { linkCompilers, makeFolder, read, REPOSITORY, writeFiles } from './folders.js';

type Case = kit.Case;

/** A built-in language's cases. One that needs a newer Python says so in a note. */
export function readCases(language: string) {
  const folder = language === 'cpp' ? 'c/cpp-cases' : `${language}/cases`;
  return kit.readCases(join(REPOSITORY, 'libs/languages', folder)).map((one) => ({
    ...one,
    oldestMinor: Number(/^Needs Python 3\.(\d+)\./m.exec(one.notes.join('\n'))?.[1] ?? 9),
  }));
}

/** Generates all cases in one run, as fixtures of one workspace. */
export async function runCases(cases: Case[], args: string[] = []) {
  const root = makeFolder({ 'nx.json': {} });
  linkCompilers(root);
  for (const { name, files } of cases)
    writeFiles(join(root, name), { 'oracle.config.json': {}, ...files });
  const { results } = await cliJson(root, ['generate', '--strict', '--no-cache', ...args]);
  const errorOf = (name: string): string | undefined =>
    results.find(({ fixture }: { fixture: string }) => fixture === name).error;
  const textOf = (name: string) => read(root, '.oracle', name, 'oracle/graph.json');

  function answerOf({ name, answer }: Case) {
    const error = errorOf(name);
    if (error && !answer.unparsed) return { error };
    if (error)
      return {
        unparsed: [...error.matchAll(/^ {2}[^/]+\/(.+?):(?:cell \d+:)?\d+: /gm)].map(
          (match) => match[1],
        ),
      };
    const { edges, sites, diagnostics } = kit.toAnswer(JSON.parse(textOf(name)));
    return { edges, sites: answer.sites && sites, diagnostics: answer.diagnostics && diagnostics };
  }
  return { answerOf, errorOf, textOf };
}
