import { join, resolve } from 'node:path';
import {
  digestBytes,
  displayPath,
  isFile,
  isFolder,
  readBytes,
  readFolder,
} from '../files/index.js';
import { InputError } from '../model/index.js';
import type { ToolPackage } from './formats/index.js';
import type { Tool } from './tools.js';

/** The files that could be a package: the one that is named, else those called after it. */
export function packageFiles(
  tool: Tool,
  { name, file }: ToolPackage,
  workspaceRoot: string,
): string[] {
  const registry = resolve(workspaceRoot, tool.registry ?? '.');
  const named = (): string[] =>
    (isFolder(registry) ? readFolder(registry) : [])
      .map((entry) => entry.name)
      .filter((one) => one.startsWith(name) && /^([-.@_]|$)/.test(one.slice(name.length)));
  return (file ? [file] : named().sort()).map((one) => join(registry, one)).filter(isFile);
}

/** The path of a package whose digest is right. Nothing is ever downloaded. */
export function verifyPackage(tool: Tool, one: ToolPackage, workspaceRoot: string): string {
  const files = packageFiles(tool, one, workspaceRoot).map((path) => ({
    path,
    digest: digestBytes(readBytes(path)),
  }));
  const right = files.find(({ digest }) => digest === one.sha256);
  if (right) return right.path;
  const found = files
    .map(({ path, digest }) => `${displayPath(path)} has ${digest}`)
    .join(', and ');
  throw new InputError(
    `The package ${one.name} of ${tool.name} must have the SHA-256 digest ${one.sha256}, but ${found || `${tool.registry} has no file for it`}. Put the right file there, or correct oracle.tools.json.`,
  );
}
