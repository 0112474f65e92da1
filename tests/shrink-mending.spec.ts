import { describe, expect, test } from '@jest/globals';
import { addedErrors } from '../libs/shrink/mend.js';
import { cli, cliJson } from './support/commands.js';
import { read, under, type Files } from './support/folders.js';
import { shrinkCorpus, withTool } from './support/tools.js';

// `use b` imports b.pad, and must be followed by `call b`. `call x` and `give x` need a `use x` or
// a `let x`. A file must end in a `give`, whose stand-in is `give up`.
const CHECK = `
function check(text, exists) {
  const lines = [...text.matchAll(/^(\\w+) (\\w+)$/gm)].map(({ 0: all, 1: verb, 2: name, index }) => ({ verb, name, start: index, end: index + all.length }));
  const has = (name, ...verbs) => lines.some((one) => one.name === name && verbs.includes(one.verb));
  const errors = lines.flatMap(({ verb, name, start: offset }) => {
    if (verb === 'use' && !exists(name + '.pad')) return { offset, message: 'no file ' + name };
    if (['use', 'let'].includes(verb)) return has(name, 'call', 'give') ? [] : { offset, message: 'unused ' + name };
    return name === 'up' || has(name, 'use', 'let') ? [] : { offset, message: 'unknown ' + name };
  });
  if (lines.at(-1)?.verb !== 'give') errors.push({ offset: text.length, message: 'no give' });
  return { lines, errors };
}`;

const LANGUAGE = `
import * as fs from 'node:fs';
${CHECK}
const checked = ({ listing }, file) =>
  check(fs.readFileSync(listing.locate(file), 'utf8'), (other) => listing.files.includes(other));
function derive(sources) {
  const files = sources.listing.files.filter((file) => file.endsWith('.pad'));
  const sites = [{ line: 1, container: null, provenance: 'use' }];
  return {
    files,
    edges: files.flatMap((source) => checked(sources, source).lines
      .filter(({ verb, name }) => verb === 'use' && files.includes(name + '.pad'))
      .map(({ name }) => ({ source, target: name + '.pad', relation: 'uses', provenance: 'use', sites }))),
    compileErrors: files.flatMap((file) => checked(sources, file).errors.map((one) => ({ file, ...one }))),
  };
}
const outline = (sources, file) => ({
  definitions: [], shape: '', hasMisplaced: false,
  statements: checked(sources, file).lines.map(({ verb, start, end }) => ({ start, end, blocks: [], standIn: verb === 'give' ? 'give up' : undefined })),
});
export default {
  apiVersion: 1,
  name: 'pad',
  files: { extensions: ['.pad'] },
  provenances: [{ name: 'use', relation: 'uses', when: 'load' }],
  open: () => ({ identify: () => 'Pad 1', derive, outline }),
};`;

/** It links nothing, and writes down each compile error that it is shown. */
const WITNESS = `${CHECK}
for (const file of fs.readdirSync('.').filter((one) => one.endsWith('.pad')))
  for (const { message } of check(text(file), fs.existsSync).errors)
    fs.appendFileSync(__dirname + '/shown.txt', file + ': ' + message + '\\n');`;

async function shrinkMiss(files: Files) {
  const root = withTool(
    {
      'pad.mjs': LANGUAGE,
      'shown.txt': '',
      'oracle.defaults.json': { languagePackages: ['./pad.mjs'] },
      ...under('corpus', { 'oracle.config.json': { language: 'pad' }, ...files }),
    },
    WITNESS,
  );
  const args = shrinkCorpus('new', '--source', 'a.pad', '--target', 'b.pad');
  const result = await cliJson(root, args);
  const shown = new Set(read(root, 'shown.txt').split('\n').filter(Boolean));
  return { root, result, shown: [...shown] };
}

describe('a cut that breaks other statements', () => {
  test('takes them along, and the tool sees no compile error', async () => {
    const { root, result, shown } = await shrinkMiss({
      'a.pad': 'use b\nuse c\nlet x\ncall c\ncall b\ngive x\n',
      'b.pad': 'use c\ngive c\n',
      'c.pad': 'use d\ngive d\n',
      'd.pad': 'give up\n',
    });
    expect(result).toMatchObject({ files: ['a.pad', 'b.pad'], minimal: true });
    expect(read(root, 'new/a.pad')).toBe('use b\ncall b\ngive up\n');
    expect(read(root, 'new/b.pad')).toBe('give up\n');
    expect(shown).toEqual([]);
  });

  test('may keep an error that the corpus came with', async () => {
    const { root, shown } = await shrinkMiss({
      'a.pad': 'let x\nuse b\ncall x\ngive up\n',
      'b.pad': 'give up\n',
    });
    expect(read(root, 'new/a.pad')).toBe('use b\ngive up\n');
    expect(shown).toEqual(['a.pad: unused b']);
  });

  test('a message that a file has more often than before is new', () => {
    const at = (file: string, offset: number) => ({ file, offset, message: 'unknown x' });
    expect(addedErrors([at('a', 9)], [at('a', 2)])).toEqual([]);
    expect(addedErrors([at('a', 9)], [at('b', 9)])).toEqual([at('b', 9)]);
    expect(addedErrors([at('a', 9)], [at('a', 2), at('a', 5)])).toHaveLength(2);
  });
});

test('a compile error in a file that is no node is refused', async () => {
  const root = withTool({
    'pad.mjs': LANGUAGE.replace('({ file, ...one })', "({ file: 'z.pad', ...one })"),
    'oracle.defaults.json': { languagePackages: ['./pad.mjs'] },
    'corpus/a.pad': 'call x\n',
  });
  const { exitCode, stderr } = await cli(root, ['graph', 'corpus']);
  expect(stderr).toContain('"compileErrors" has z.pad, which is not in "files"');
  expect(exitCode).not.toBe(0);
});
