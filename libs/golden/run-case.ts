import { isUtf8 } from 'node:buffer';
import { cpSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readBytes, relativePath, statIfPresent } from '../files/index.js';
import { compareText, groupBy } from '../model/index.js';
import {
  captureChild,
  ChildError,
  describeCapture,
  quoteOutput,
  Scratch,
  toCommand,
  withScratch,
} from '../process/index.js';
import { GOLDEN_CASE, GOLDEN_RECORD, type GoldenCase, type GoldenRecord } from './formats/index.js';
import type { Suite } from './suite.js';

const DEFAULT_TIMEOUT_SECONDS = 60;

// These would lead a program out of its own home, or differ between a shell and a task runner.
const LEFT_OUT = /^(XDG_\w+_HOME|FORCE_COLOR|NX_\w+|OLDPWD)$/;

function readTree(root: string): Map<string, Buffer> {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() || entry.isSymbolicLink(),
  );
  const files = entries.map((entry): [string, Buffer] => {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && entry.name.includes('\uFFFD') && !statIfPresent(path))
      throw new ChildError(
        `The name of ${relativePath(root, path)} is not UTF-8, so it cannot be recorded.`,
      );
    return [
      relativePath(root, path).normalize('NFC'),
      entry.isFile() ? readBytes(path) : Buffer.from(`link to ${readlinkSync(path)}`),
    ];
  });
  return new Map(files.sort(([left], [right]) => compareText(left, right)));
}

function steadier(
  { root, workspaceRoot, settings }: Suite,
  scratch: Scratch,
): (text: string) => string {
  const own: [string, string][] = [
    [root, '<SUITE>'],
    [workspaceRoot, '<WORKSPACE>'],
  ];
  const places = [
    [scratch.root, '<TMP>'],
    [scratch.top, '<TMP>'],
    ...own.filter(([path]) => path.length > 4),
  ] as const;
  return (text) => {
    const placed = places.reduce((sum, [path, name]) => sum.replaceAll(path, name), text);
    return settings.replacements.reduce(
      (sum, one) => sum.replace(new RegExp(one.pattern, 'gm'), one.with),
      placed,
    );
  };
}

/** A replacement can give several files one name. They are numbered by their content. */
function keepApart(files: readonly [string, GoldenRecord['stdout']][]): GoldenRecord['files'] {
  return Object.fromEntries(
    [...groupBy(files, ([name]) => name)].flatMap(([name, group]) =>
      group
        .map(([, content]) => content)
        .sort((left, right) => compareText(JSON.stringify(left), JSON.stringify(right)))
        .map((content, index) => [
          group.length > 1 ? `${name} <${index + 1}>` : name.replace(/^__proto__$/, './$&'),
          content,
        ]),
    ),
  );
}

/** Runs one leg of a case in a copy of its folder, with a home folder of its own. */
export function runLeg(
  suite: Suite,
  name: string,
  given: GoldenCase,
  words: readonly string[],
): Promise<GoldenRecord> {
  const { root, settings, caller } = suite;
  return withScratch(new Scratch('case'), async (scratch) => {
    const folder = join(root, name);
    const own = [GOLDEN_CASE, GOLDEN_RECORD].map(({ fileName }) => join(folder, fileName));
    cpSync(folder, scratch.root, {
      recursive: true,
      dereference: true,
      filter: (path) => !own.includes(path),
    });
    const before = readTree(scratch.root);
    const [home, temporary] = [join(scratch.top, 'home'), join(scratch.top, 'tmp')];
    for (const path of [home, temporary]) mkdirSync(path);
    const inherited = Object.fromEntries(
      Object.entries(caller.environment).filter(([key]) => !LEFT_OUT.test(key)),
    );
    const places = {
      HOME: home,
      USERPROFILE: home,
      TMPDIR: temporary,
      TEMP: temporary,
      TMP: temporary,
      PWD: scratch.root,
    };
    const command = toCommand(words, root, scratch.root, {
      ...inherited,
      ...places,
      ...settings.env,
      ...given.env,
    });

    const timeoutSeconds = settings.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    const result = await captureChild(command, {
      timeoutSeconds,
      input: given.stdin,
      keepsStderr: true,
    });
    if (result.exitCode === undefined) {
      const fault = result.timedOut
        ? `did not end in ${timeoutSeconds} s`
        : describeCapture(result);
      throw new ChildError(`It ${fault}.${quoteOutput(result.stderr)}`);
    }
    const steady = steadier(suite, scratch);
    const toContent = (bytes: Buffer): GoldenRecord['stdout'] =>
      isUtf8(bytes) && !bytes.includes(0)
        ? steady(bytes.toString()).split('\n')
        : { base64: bytes.toString('base64') };
    const after = readTree(scratch.root);
    const written = [...after].filter(([file, bytes]) => !before.get(file)?.equals(bytes));
    const absent = [...new Set([...before.keys(), ...given.absent])].filter(
      (file) => !after.has(file) && !statIfPresent(join(scratch.root, file)),
    );
    return {
      version: 1,
      exitCode: result.exitCode,
      stdout: toContent(result.stdout),
      stderr: toContent(result.wholeStderr),
      files: keepApart(written.map(([file, bytes]) => [steady(file), toContent(bytes)])),
      absent: absent.sort(compareText),
    };
  });
}
