import { structuredPatch } from 'diff';
import { digestBytes, isSameValue } from '../files/index.js';
import type { GoldenRecord } from './formats/index.js';

type Content = GoldenRecord['stdout'];

function toText(content: Content): string {
  if (Array.isArray(content)) return content.join('\n').replaceAll('\r', '\\r');
  const bytes = Buffer.from(content.base64, 'base64');
  return `${bytes.length} bytes with the SHA-256 digest ${digestBytes(bytes)}\n`;
}

function differ(what: string, before: Content | undefined, after: Content | undefined): string[] {
  if (isSameValue(before, after)) return [];
  const title =
    before && after ? `${what} differs` : `${what} is ${after ? 'newly' : 'no longer'} written`;
  const { hunks } = structuredPatch('', '', toText(before ?? []), toText(after ?? []), '', '', {
    context: 2,
  });
  return [
    `${title}:`,
    ...hunks.flatMap(({ lines }) => lines.map((line) => `${line[0]} ${line.slice(1)}`)),
  ];
}

export function fileDifferences(before: GoldenRecord, after: GoldenRecord): string[] {
  const [old, fresh] = [before, after].map(({ files }) => new Map(Object.entries(files)));
  return [
    ...[...new Set([...old!.keys(), ...fresh!.keys()])].flatMap((file) =>
      differ(file, old!.get(file), fresh!.get(file)),
    ),
    ...before.absent
      .filter((file) => !after.absent.includes(file))
      .map((file) => `${file} was absent, and is there`),
    ...after.absent
      .filter((file) => !before.absent.includes(file))
      .map((file) => `${file} was there, and is absent`),
  ];
}

export function recordDifferences(before: GoldenRecord, after: GoldenRecord): string[] {
  return [
    ...(before.exitCode === after.exitCode
      ? []
      : [`the exit code was ${before.exitCode}, and is ${after.exitCode}`]),
    ...differ('stdout', before.stdout, after.stdout),
    ...differ('stderr', before.stderr, after.stderr),
    ...fileDifferences(before, after),
  ];
}
