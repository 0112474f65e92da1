import { locateFolder } from '../../../libs/fixture/index.js';
import { GRAPH_FORMATS, InputError, type GraphFormat } from '../../../libs/graph/index.js';
import { findLanguage, openSubject, thisCaller } from '../../../libs/oracle/index.js';
import { useOracle } from '../each-fixture.js';
import type { CommonOptions } from '../options.js';
import { printText, printWarning } from '../terminal.js';

interface GraphOptions extends CommonOptions {
  format: GraphFormat;
  lang?: string;
}

export async function graph(dir: string, options: GraphOptions): Promise<void> {
  const { format, lang, json } = options;
  if (json && format !== 'json' && format !== 'map') {
    throw new InputError(`--json asks for JSON, and --format ${format} is not. Drop one of them.`);
  }
  const language = lang === undefined ? undefined : findLanguage(lang, '--lang').name;
  const subject = openSubject(locateFolder(dir), thisCaller(), { language });
  await useOracle(options, async (oracle) => {
    const { graph, warnings } = await oracle.generate(subject);
    for (const warning of warnings) printWarning(warning);
    printText(GRAPH_FORMATS[format](graph));
  });
}
