// A first attempt at an indexer: it links a file to any other that its text seems to name.
// It is here to be scored. It takes comments and logger names for imports, and misses much.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const SOURCE = /\.(py|tsx?|jsx?)$/;
const files = readdirSync('.', { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => SOURCE.test(file));
const byStem = new Map(files.map((file) => [file.replace(SOURCE, ''), file]));

function stemsNamedBy(file) {
  const text = readFileSync(file, 'utf8');
  const folder = posix.dirname(file);
  const quoted = [...text.matchAll(/['"](\.[^'"]*)['"]/g)].map(([, path]) =>
    posix.join(folder, path.replace(SOURCE, '')),
  );
  const pattern = process.argv.includes('--strings')
    ? /(?:import |from |")\.?([\w.]+)/g
    : /(?:import|from) \.?([\w.]+)/g;
  const dotted = [...text.matchAll(pattern)].map(([, name]) => name.replaceAll('.', '/'));
  return [...quoted, ...dotted.flatMap((path) => [path, `src/${path}`, posix.join(folder, path)])];
}

const targetsOf = (file) =>
  stemsNamedBy(file).flatMap(
    (stem) =>
      byStem.get(stem) ?? byStem.get(`${stem}/__init__`) ?? byStem.get(`${stem}/index`) ?? [],
  );

console.log(JSON.stringify(Object.fromEntries(files.map((file) => [file, targetsOf(file)]))));
