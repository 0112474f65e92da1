import { HelpedCompiler, toOutline, type FlatOutline } from '../../language/bridge/index.js';
import type { Derivation, Outline, ToolValues } from '../../language/index.js';
import type { FactName } from '../../model/index.js';
import { toDerivation, type CSharpFacts } from './derive.js';
import { readLayout } from './layout.js';
import { projectsFor } from './request.js';
import type { CSharpSettings, CSharpSources } from './settings.js';
import { DOTNET, HELPER } from './toolchain.js';

export class CSharpCompiler extends HelpedCompiler<CSharpSettings> {
  constructor() {
    super(DOTNET, HELPER);
  }

  async derive(sources: CSharpSources, kinds: readonly FactName[]): Promise<Derivation> {
    const toolchain = await this.toolchain(sources);
    const layout = readLayout(sources);
    const wantsNames = kinds.includes('references');
    const projects = projectsFor(sources, layout, toolchain);
    const request = JSON.stringify({ projects, wantsNames, wantsErrors: sources.isPartial });
    const said = await this.ask<CSharpFacts>(sources, request, 'while checking a source');
    return toDerivation(sources, said, { layout, compiler: toolchain.name, wantsNames });
  }

  async outline(sources: CSharpSources, file: string): Promise<Outline> {
    const { languageVersion, defines = [] } = readLayout(sources).owners.get(file) ?? {};
    const files = [{ name: file, path: this.locate(sources, file) }];
    const request = { wantsOutline: true, projects: [{ languageVersion, defines, files }] };
    const said = await this.ask<FlatOutline>(
      sources,
      JSON.stringify(request),
      `while reading ${file}`,
    );
    return toOutline(said[0]!);
  }

  async toolValues(sources: CSharpSources, names: ReadonlySet<string>): Promise<ToolValues> {
    const dotnet = names.has('dotnet') ? [(await this.toolchain(sources)).program.file] : [];
    return { values: { dotnet } };
  }
}
