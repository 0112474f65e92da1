// The licences of other people's code that the package holds.
import { Buffer } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';

/** These ask for no more than a notice. */
const SHIPPABLE = ['0BSD', 'Apache-2.0', 'BSD-2-Clause', 'BSD-3-Clause', 'ISC', 'MIT'];

/** A package that comes with no licence file, and an installed one that has the same text. */
const BORROWED = {
  // Its own copyright lines, and Google's BSD text, are at the top of its files.
  '@bufbuild/protobuf ((Apache-2.0 AND BSD-3-Clause))': '@c4312/scip',
  // Both are by the Yarn Contributors.
  '@yarnpkg/parsers (BSD-2-Clause)': 'yarn',
};

const LICENCE_FILE = /^(licen[cs]e|copying)(?!.*\.[cm]?[jt]s$)/i;
const NOTICE_FILE = /^(notice|third[-_]?party)(?!.*\.[cm]?[jt]s$)/i;
const PACKAGE_PATH = /^(.*node_modules\/)((?:@[^/]+\/)?[^/]+)\//;
const LEADING_COMMENTS = /^(?:#!.*|\s|["']use strict["'];?|\/\/.*|\/\*[^]*?\*\/)*/;

const readText = (path) => readFileSync(path, 'utf8').replace(/\r\n?/g, '\n').trim();

function textsIn(folder, pattern) {
  const paths = readdirSync(folder)
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(folder, name));
  return paths
    .flatMap((path) => (statSync(path).isDirectory() ? textsIn(path, /./) : readText(path)))
    .filter(Boolean);
}

function findPackage(name, from) {
  const folder = createRequire(resolve(from, 'package.json'))
    .resolve.paths(`${name}/package.json`)
    .map((modules) => join(modules, name))
    .find((one) => existsSync(join(one, 'package.json')));
  if (folder) return realpathSync(folder);
  throw new Error(`${from} holds code of ${name}. Install that package, for its licence text.`);
}

/** The packages that were bundled into a file before we got it, by its source map and its comments. */
function packagesInside(file, text) {
  const [, url = ''] = /^\/\/# sourceMappingURL=(.+)$/m.exec(text) ?? [];
  const [, inline] = /^data:.*;base64,(.*)/.exec(url) ?? [];
  const mapFile = url && !inline ? join(dirname(file), url) : `${file}.map`;
  const map = inline
    ? Buffer.from(inline, 'base64').toString()
    : existsSync(mapFile)
      ? readText(mapFile)
      : '{}';
  const comments = text.match(/^\s*\/\/(#region)? \S*node_modules\/\S+$/gm) ?? [];
  return [...(JSON.parse(map).sources ?? []), ...comments].flatMap(
    (source) => PACKAGE_PATH.exec(source)?.[2] ?? [],
  );
}

/** The copyright notices at the top of a file. */
function headersOf(text) {
  const comments = LEADING_COMMENTS.exec(text)[0].match(/\/\*[^]*?\*\/|(?:\/\/.*\n?)+/g) ?? [];
  return comments
    .filter((comment) => /copyright/i.test(comment))
    .map((comment) => comment.replace(/\*\/$|^[ \t]*(\/\/|\/\*+!?|\*(?!\/)) ?/gm, '').trim());
}

/** Each package's folder, with the headers of its files. */
function packagesOf(files) {
  const packages = new Map();
  const add = (folder, headers = []) =>
    packages.set(folder, [...(packages.get(folder) ?? []), ...headers]);
  for (const file of files.toSorted()) {
    const [, modules, name] = PACKAGE_PATH.exec(file.replaceAll('\\', '/')) ?? [];
    if (!name) continue;
    const [folder, text] = [realpathSync(modules + name), readText(file)];
    add(folder, headersOf(text));
    for (const inner of packagesInside(file, text)) add(findPackage(inner, folder));
  }
  return packages;
}

function isShippable(license) {
  const names = typeof license === 'string' ? license.match(/[^\s()]+/g) : null;
  if (!names) return false;
  const parts = names.filter((name) => name !== 'AND' && name !== 'OR');
  const isListed = (name) => SHIPPABLE.includes(name);
  return names.includes('AND') ? parts.every(isListed) : parts.some(isListed);
}

function noticeOf(folder, headers) {
  const { name, version, license } = JSON.parse(readText(join(folder, 'package.json')));
  if (!isShippable(license))
    throw new Error(
      `${name} is bundled, but its licence is ${JSON.stringify(license)}. Expected one of ${SHIPPABLE.join(', ')}.`,
    );
  const own = textsIn(folder, LICENCE_FILE);
  const lender = own.length === 0 && BORROWED[`${name} (${license})`];
  const licences = lender ? textsIn(findPackage(lender, '.'), LICENCE_FILE) : own;
  if (licences.length === 0)
    throw new Error(`${name} is bundled, but ${folder} has no licence text to ship with it.`);
  const texts = new Set([...licences, ...textsIn(folder, NOTICE_FILE), ...headers]);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The notices for whatever of `files` is from a package. It throws if one cannot be shipped. */
export function noticesFor(files) {
  const notices = [...packagesOf(files)].map(([folder, headers]) => noticeOf(folder, headers));
  return `${[...new Set(notices)].sort().join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}

/** For a script in a page. No text can end the comment or the script. */
export const asComment = (text) => `/*!\n${text.replace(/\*(?=\/)|<(?=[!/]|script)/gi, '$& ')}*/\n`;
