// pom.xml, read as data.
import { parseXmlFile, type XmlNode } from '../../files/xml-file.js';
import { folderAt, folderOf, groupBy } from '../../model/index.js';
import { conventional, type Dependency, type Project } from './project.js';
import type { JavaSources } from './settings.js';

interface Pom {
  folder: string;
  xml: XmlNode;
}

const idOf = (xml: XmlNode): string =>
  `${xml.text('groupId') ?? xml.text('parent/groupId')}:${xml.text('artifactId')}`;

/** A pom and those of its parents that are in the fixture, the nearest first. */
function lineOf(pom: Pom, byId: ReadonlyMap<string, Pom[]>): Pom[] {
  const line = [pom];
  for (const { xml, folder } of line) {
    const [named] = xml.all('parent');
    const fitting = (named && byId.get(idOf(named))) ?? [];
    const path = (named?.text('relativePath') ?? '..').replace(/[^/\\]*\.xml$/, '');
    const parent = fitting.find((one) => one.folder === folderAt(folder, path)) ?? fitting[0];
    if (parent && !line.includes(parent)) line.push(parent);
  }
  return line;
}

/** A module's pom with what it inherits. Every profile counts, since any may be chosen. */
class Model {
  readonly folder: string;
  readonly #line: XmlNode[];

  constructor(pom: Pom, byId: ReadonlyMap<string, Pom[]>) {
    this.folder = pom.folder;
    this.#line = lineOf(pom, byId).map(({ xml }) => xml);
  }

  get id(): string {
    return this.fillIn(idOf(this.#line[0]!));
  }

  all(path: string): XmlNode[] {
    return this.#line.flatMap((xml) => [...xml.all(path), ...xml.all(`profiles/profile/${path}`)]);
  }

  value(path: string): string | undefined {
    const text = this.#line.flatMap((xml) => xml.text(path) ?? [])[0];
    return text && this.fillIn(text);
  }

  plugins(name: string): XmlNode[] {
    return ['build/plugins/plugin', 'build/pluginManagement/plugins/plugin']
      .flatMap((path) => this.all(path))
      .filter((plugin) => plugin.text('artifactId') === name);
  }

  /** A property that is not known stays as it is written. */
  fillIn(text: string, open: readonly string[] = []): string {
    return text.replace(/\$\{([^}]+)\}/g, (written, name: string) => {
      const value = open.includes(name) ? undefined : this.#property(name);
      return value === undefined ? written : this.fillIn(value, [...open, name]);
    });
  }

  #property(name: string): string | undefined {
    if (/^(project\.|pom\.)?basedir$/.test(name)) return '.';
    const own = /^(?:project|pom)\.(.+)/.exec(name)?.[1]!.replaceAll('.', '/');
    const paths = [`properties/${name}`, ...(own ? [own, `parent/${own}`] : [])];
    const found = paths.flatMap((path) => this.#line.flatMap((xml) => xml.text(path) ?? []))[0];
    return found ?? (own === 'build/directory' ? 'target' : undefined);
  }
}

function rootsOf(model: Model, key: string, usual: string, goal: string): string[] {
  const added = model
    .plugins('build-helper-maven-plugin')
    .flatMap((plugin) => plugin.all('executions/execution'))
    .filter((execution) => execution.all('goals/goal').some((one) => one.text() === goal))
    .flatMap((execution) => execution.all('configuration/sources/source'))
    .map((source) => model.fillIn(source.text() ?? ''));
  return [model.value(`build/${key}`) ?? usual, ...added].flatMap(
    (path) => folderAt(model.folder, path) ?? [],
  );
}

/** The plugin only fills in properties, so its templates declare what the build's copies do. */
const templatesOf = (model: Model): string[] =>
  model.plugins('templating-maven-plugin').length > 0
    ? [`${model.folder}src/main/java-templates/`]
    : [];

function dependenciesOf(model: Model, named: ReadonlyMap<string, Model[]>): Dependency[] {
  return model.all('dependencies/dependency').flatMap((one) =>
    (named.get(model.fillIn(idOf(one))) ?? []).map(({ folder }) => ({
      folder,
      isForTests: one.text('scope') === 'test',
      withTests: one.text('type') === 'test-jar' || one.text('classifier') === 'tests',
    })),
  );
}

function encodingOf(model: Model): string | undefined {
  const [own] = model
    .plugins('maven-compiler-plugin')
    .flatMap((plugin) => plugin.text('configuration/encoding') ?? []);
  const encoding = model.fillIn(own ?? '${project.build.sourceEncoding}');
  return encoding.includes('${') ? undefined : encoding;
}

export function readMavenProjects({ listing }: JavaSources, files: readonly string[]): Project[] {
  const poms = files.map((file) => {
    return { folder: folderOf(file), xml: parseXmlFile(listing.locate(file), 'project') };
  });
  const byId = groupBy(poms, ({ xml }) => idOf(xml));
  const models = poms.map((pom) => new Model(pom, byId));
  const named = groupBy(models, ({ id }) => id);
  return models.map((model) => ({
    ...conventional(model.folder),
    mainRoots: [
      ...rootsOf(model, 'sourceDirectory', 'src/main/java', 'add-source'),
      ...templatesOf(model),
    ],
    testRoots: rootsOf(model, 'testSourceDirectory', 'src/test/java', 'add-test-source'),
    output: folderAt(model.folder, model.value('build/directory') ?? 'target'),
    encoding: encodingOf(model),
    dependencies: dependenciesOf(model, named),
    isOpen: false,
  }));
}
