/**
 * The source of a language package in which each word of a `.say` file names another file. `parts`
 * are added to its definition and `methods` to its compiler, and `spoil` runs on its answer.
 */
export const sayLanguage = ({ head = '', parts = '', methods = '', spoil = '' } = {}) => `
import * as fs from 'node:fs';
${head}
function derive(sources) {
  const files = sources.listing.files.filter((file) => file.endsWith('.say'));
  const edges = files.flatMap((source) =>
    fs.readFileSync(sources.listing.locate(source), 'utf8').split(/\\s+/)
      .map((word) => word + '.say')
      .filter((target) => files.includes(target))
      .map((target) => ({
        source, target, relation: 'names', provenance: 'word',
        sites: [{ line: 1, container: null, provenance: 'word' }],
      })),
  );
  ${spoil}
  return { files, edges };
}
export default {
  apiVersion: 1,
  name: 'say',
  files: { extensions: ['.say'] },
  provenances: [{ name: 'word', relation: 'names', when: 'load' }],
  open: () => ({ identify: () => 'Say 1', derive, ${methods} }),
  ${parts}
};
`;
