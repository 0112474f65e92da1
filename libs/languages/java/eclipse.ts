// A project for Eclipse's language server, which would otherwise run Maven or Gradle to get one.
import { compareText, escapeXml } from '../../model/index.js';
import type { Header } from './headers.js';

/** The folders that the files' packages start in. The top is `.`. */
export const rootsOf = (headers: readonly Header[]): string[] =>
  [
    ...new Set(
      headers.flatMap(({ root, module }) => (module === null ? root.slice(1, -1) || '.' : [])),
    ),
  ].sort(compareText);

const quote = (text: string): string => `"${escapeXml(text)}"`;

function sourceEntry(root: string, roots: readonly string[]): string {
  const start = root === '.' ? '' : `${root}/`;
  const inner = roots.filter((one) => one !== root && one.startsWith(start));
  const excluded = ['**/module-info.java', ...inner.map((one) => `${one.slice(start.length)}/`)];
  return `<classpathentry kind="src" path=${quote(start.slice(0, -1))} excluding=${quote(excluded.join('|'))}/>`;
}

export function eclipseFiles(
  roots: readonly string[],
  jars: readonly string[],
  encoding = 'UTF-8',
): Record<string, string> {
  const entries = [
    ...roots.map((root) => sourceEntry(root, roots)),
    '<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>',
    ...jars.map((jar) => `<classpathentry kind="lib" path=${quote(jar)}/>`),
    '<classpathentry kind="output" path=".classes"/>',
  ];
  const natures = '<natures><nature>org.eclipse.jdt.core.javanature</nature></natures>';
  return {
    '.project': `<projectDescription><name>fixture</name>${natures}</projectDescription>\n`,
    '.classpath': `<classpath>\n${entries.join('\n')}\n</classpath>\n`,
    '.settings/org.eclipse.core.resources.prefs': `eclipse.preferences.version=1\nencoding/<project>=${encoding}\n`,
  };
}
