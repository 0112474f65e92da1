// A naive tool for recipes, here to be scored. It takes "use" in prose for a statement too.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const cookbooks = process.argv.slice(2);

/** @type {(name: string) => string | undefined} */
const find = (name) =>
  cookbooks
    .flatMap((folder) =>
      [`${name}.recipe`, `${name}/main.recipe`].map((file) => posix.join(folder, file)),
    )
    .find((file) => existsSync(file));

/** @type {(file: string) => string[]} */
const targetsOf = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/\b(?:use|see) ([\w/-]+)/g)].flatMap(
    ([, name = '']) => find(name) ?? [],
  );

const files = readdirSync('.', { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.recipe'),
);
console.log(JSON.stringify(Object.fromEntries(files.map((file) => [file, targetsOf(file)]))));
