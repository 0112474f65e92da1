// What a tool needs to see a fixture as the oracle does.
import { delimiter, join } from 'node:path';
import type { Toolchain } from '../../language/bridge/index.js';
import type { ToolValues } from '../../language/index.js';
import { readVariable } from '../../process/index.js';
import type { Manifest } from './manifests.js';
import { readModules, type Module } from './modules.js';
import { platformOf, type GoSources } from './settings.js';

const quote = (word: string): string =>
  /^[\w./@+~=>-]+$/.test(word) ? word : JSON.stringify(word);

/** A manifest without the modules that would have to be downloaded, or that are outside the fixture. */
function withoutAbsent({ directives }: Manifest, absent: readonly string[]): string {
  return directives
    .filter(({ verb }) => ['module', 'go', 'require', 'replace', 'use', 'ignore'].includes(verb))
    .filter(({ verb, words }) => !/^re/.test(verb) || !absent.includes(words[0]!))
    .map(({ verb, words }) => {
      const written = words.map((word) => quote(word.replaceAll('\\', '/')));
      return `${verb} ${written.join(' ')}\n`;
    })
    .join('');
}

function offlineFiles({ listing }: GoSources, module: Module, { version }: Toolchain): string[][] {
  const { manifest, workspace, required, vendor, path } = module;
  if (!manifest) return [['go.mod', `module ${quote(path || 'fixture')}\ngo ${version}\n`]];
  // The go command holds vendored modules to the manifests as they are.
  if (listing.files.includes(`${vendor}modules.txt`)) return [];
  return [manifest, ...(workspace ? [workspace] : [])].map((one) => [
    one.file,
    withoutAbsent(one, required),
  ]);
}

export function toolValuesFor(
  sources: GoSources,
  toolchain: Toolchain,
  names: ReadonlySet<string>,
): ToolValues {
  const { goos, goarch, tags, cgo } = platformOf(sources.config);
  const inherited = readVariable(sources.caller.environment, 'PATH')?.split(delimiter) ?? [];
  const values = {
    go: [toolchain.program.file],
    goSearchPath: [join(toolchain.home, 'bin'), ...inherited],
    goos: [goos],
    goarch: [goarch],
    goFlags: [`-tags=${tags.join(',')}`],
    cgo: [cgo ? '1' : '0'],
  };
  if (!names.has('goFlags')) return { values };
  const files = readModules(sources).flatMap((one) => offlineFiles(sources, one, toolchain));
  return { values, files: Object.fromEntries(files) as Record<string, string> };
}
