import type { Control, Sources } from '../../language/index.js';

const EXPORTS = 'export const value = 1;';

// A tool that matches text may know only one of these.
const FORMS: ((name: string) => [importer: string, imported: string])[] = [
  (name) => [`import { value } from '${name}';\nexport const copy = value;`, EXPORTS],
  (name) => [`import { value } from "${name}";\nexport const copy = value;`, EXPORTS],
  (name) => [`import { value } from '${name}.js';\nexport const copy = value;`, EXPORTS],
  (name) => [`import { value } from "${name}.js";\nexport const copy = value;`, EXPORTS],
  (name) => [`import '${name}';`, EXPORTS],
  (name) => [`import "${name}";`, EXPORTS],
  (name) => [`require('${name}');`, 'exports.value = 1;'],
  (name) => [`require("${name}");`, 'exports.value = 1;'],
];

export function controlsFor({ listing }: Sources, folder: string, mark: string): Control[] {
  const extensions = listing.files.some((file) => /\.[cm]?tsx?$/.test(file))
    ? ['ts', 'js']
    : ['js', 'ts'];
  return extensions.flatMap((extension) =>
    FORMS.map((form) => form(`./control-used${mark}`)).map(([importer, imported]) => ({
      importer: { file: `${folder}control-user${mark}.${extension}`, text: importer },
      imported: { file: `${folder}control-used${mark}.${extension}`, text: imported },
    })),
  );
}
