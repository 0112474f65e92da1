// A tool's answer for a whole fixture: from a run on a scratch copy, or from a stored file.
import { isWithin, relativePath } from '../files/index.js';
import { visibleFiles, type Oracle, type Subject } from '../oracle/index.js';
import { Scratch } from '../process/index.js';
import { readInferred, type ToolAnswer } from './read-output.js';
import type { Asking } from './references/answers.js';
import { runTool } from './run-tool.js';
import { canRun, type Tool } from './tools.js';

/** Config files outside the sources that the compiler reads, so that a tool can read them too. */
export async function outsideConfigs(subject: Subject): Promise<Map<string, string>> {
  const { configs = [] } = await subject.language.inputs(subject);
  const listed = new Set(subject.wholeListing.files.map((file) => subject.listing.locate(file)));
  return new Map([...configs].filter(([path]) => !listed.has(path)));
}

export async function answerOf(
  tool: Tool,
  { oracle, subject, asking }: { oracle: Oracle; subject: Subject; asking?: Asking },
  notes?: string[],
): Promise<ToolAnswer> {
  if (!canRun(tool)) return readInferred(tool, subject, asking);
  const configs = [...(await outsideConfigs(subject))];
  const isInside = ([path]: [string, string]): boolean => isWithin(subject.sourceRoot, path);
  const scratch = new Scratch(subject.sourceRoot, new Map(configs.filter((one) => !isInside(one))));
  try {
    const hidden = configs
      .filter(isInside)
      .map(([path]): [string, string] => [relativePath(subject.sourceRoot, path), path]);
    scratch.sync(new Map([...visibleFiles(subject), ...hidden]));
    return await runTool(tool, {
      oracle,
      subject,
      scratch,
      asking,
      onCommand: (line) => notes?.push(`${tool.name} ran as: ${line}`),
    });
  } finally {
    if (notes) scratch.keep();
    else scratch.remove();
  }
}
