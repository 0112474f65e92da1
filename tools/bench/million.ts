import { join } from 'node:path';
import { writeSafely } from '../../libs/files/index.js';

const [MODULES, LINES, ON_A_LINE] = [2000, 100, 5];

/**
 * Writes the fixture `million`, with that many references, and gives a tool for it. One of its
 * answers in a hundred is wrong, and one is lacking.
 */
export function writeMillion(root: string): object {
  const names = Array.from({ length: ON_A_LINE }, (_, at) => `v${at}`);
  const answers: string[] = [];
  for (let index = 0; index < MODULES; index += 1) {
    const file = `p${index % 20}/m${index}.py`;
    const head = names.map((name) => `${name} = 0\n`).join('');
    writeSafely(join(root, 'million', file), head + `${names.join(', ')}\n`.repeat(LINES));
    for (let at = 0; at < LINES * ON_A_LINE; at += 1) {
      const [line, which] = [ON_A_LINE + 1 + Math.floor(at / ON_A_LINE), at % ON_A_LINE];
      const target = { file, line: which + (at % 100 === 0 ? 2 : 1), column: 1 };
      if (at % 100 !== 1)
        answers.push(JSON.stringify({ file, line, column: 1 + 4 * which, target }));
    }
  }
  writeSafely(join(root, 'million/oracle.config.json'), '{}');
  writeSafely(join(root, 'answers.json'), `[${answers.join(',\n')}]`);
  return { command: ['cp', join(root, 'answers.json'), '{outFile}'], format: 'references' };
}
