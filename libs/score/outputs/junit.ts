import { escapeXml, WHOLE } from '../../model/index.js';
import type { Scoreboard } from '../totals.js';
import { detailLines, fixtureLabel } from './parts.js';

function testCase(
  fixture: string,
  tool: string,
  inner?: { tag: string; message: string; text: string },
): string {
  const start = `    <testcase classname="${escapeXml(tool)}" name="${escapeXml(fixture)}"`;
  if (!inner) return `${start}/>`;
  const { tag, message, text } = inner;
  return `${start}>\n      <${tag} message="${escapeXml(message)}">${escapeXml(text)}</${tag}>\n    </testcase>`;
}

export function formatJunit({ results, unscored }: Scoreboard): string {
  const skipped = unscored.filter(({ status }) => status === 'skipped').length;
  const failures = results.filter(({ passed }) => !passed).length;
  const counts = `tests="${results.length + unscored.length}" failures="${failures}" errors="${unscored.length - skipped}" skipped="${skipped}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `  <testsuite name="oracle-score" ${counts}>`,
    ...results.map((one) =>
      testCase(
        fixtureLabel(one),
        one.tool,
        one.passed
          ? undefined
          : {
              tag: 'failure',
              message: one.failures.join('; '),
              text: detailLines(one, WHOLE).join('\n'),
            },
      ),
    ),
    ...unscored.map(({ fixture, tool = 'oracle', status, message }) =>
      testCase(fixture, tool, {
        tag: status === 'skipped' ? 'skipped' : 'error',
        message: message.split('\n')[0]!,
        text: message,
      }),
    ),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
