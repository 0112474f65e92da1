// A tool as a program gives it: by its name in the workspace, as a declaration, or as a function.
import { withLanguages } from '../../libs/language/registry/index.js';
import { InputError, validate } from '../../libs/model/index.js';
import { toolSchema } from '../../libs/score/formats/index.js';
import { findTool, readTools, resolveTool, type Tool } from '../../libs/score/index.js';
import type { ToolUnderTest } from './scoring-types.js';

const PLACE = 'options.tool';

export async function toTool(given: ToolUnderTest, workspaceRoot: string): Promise<Tool> {
  if (typeof given === 'string') return findTool(await readTools(workspaceRoot), given);
  if (!given) throw new InputError(`${PLACE}: give a function, a declaration or a tool's name.`);
  const { name = 'tool', run, ...rest } = typeof given === 'function' ? { run: given } : given;
  if (typeof name !== 'string' || !name) throw new InputError(`${PLACE}.name: must be a name.`);
  if (run !== undefined && typeof run !== 'function')
    throw new InputError(`${PLACE}.run: must be a function.`);
  return withLanguages(workspaceRoot, (registry) => {
    const declared = validate(toolSchema(registry), rest, () => PLACE);
    if ([run, declared.command, declared.preset].filter(Boolean).length !== 1)
      throw new InputError(`${PLACE}: give one of "run", "command" and "preset".`);
    return resolveTool(registry, name, run ? { ...declared, run } : declared, PLACE);
  });
}
