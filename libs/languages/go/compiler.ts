import { HelpedCompiler } from '../../language/bridge/index.js';
import type { Derivation, Outline, ToolValues } from '../../language/index.js';
import type { FactName } from '../../model/index.js';
import { requestFor, toDerivation, type GoFacts } from './derive.js';
import { readLayout } from './layout.js';
import type { GoSettings, GoSources } from './settings.js';
import { toolValuesFor } from './tool-values.js';
import { GO, HELPER, helperIn } from './toolchain.js';

export class GoCompiler extends HelpedCompiler<GoSettings> {
  constructor() {
    super(GO, HELPER);
  }

  async derive(sources: GoSources, kinds: readonly FactName[]): Promise<Derivation> {
    const question = {
      sources,
      toolchain: await this.toolchain(sources),
      layout: readLayout(sources),
      wantsNames: kinds.includes('references'),
    };
    const said = await this.ask<GoFacts>(sources, requestFor(question), 'while checking a package');
    return toDerivation(question, said);
  }

  async outline(sources: GoSources, file: string): Promise<Outline> {
    const request = JSON.stringify({ outline: { name: file, path: this.locate(sources, file) } });
    return (await this.ask<Outline>(sources, request, `while reading ${file}`))[0]!;
  }

  async toolValues(sources: GoSources, names: ReadonlySet<string>): Promise<ToolValues> {
    if (![...names].some((name) => /^c?go/.test(name))) return { values: {} };
    const toolchain = await this.toolchain(sources);
    const { values, files } = toolValuesFor(sources, toolchain, names);
    const helper = names.has('goHelper') ? [helperIn(await this.helperFolder(toolchain))] : [];
    return { values: { ...values, goHelper: helper }, files };
  }
}
