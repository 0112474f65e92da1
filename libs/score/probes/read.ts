// Reads `oracle.toml`. A probe may speak of edges, of references, or of both.
import { join } from 'node:path';
import {
  displayPath,
  namingPasteFaults,
  positionAt,
  readTextFile,
  withoutLoneCr,
} from '../../files/index.js';
import { parseToml } from '../../files/toml-text.js';
import { InputError, validate } from '../../model/index.js';
import { PROBES, type Probe } from '../formats/index.js';
import type { Truth } from '../references/truth.js';
import { isScoredOn, type Tool } from '../tools.js';
import { ProbeBinder, type ProbeContext } from './edges.js';
import { bindToNames, type NameProbe, type Unbound } from './names.js';

export interface BoundProbe extends Probe {
  /** For a message: its line in the file, and its name. */
  title: string;
  /** The files of its definitions, if edges can speak of it. */
  targets?: string[];
  names?: NameProbe;
  /** Why references cannot. */
  unbound?: Unbound;
}

export interface Probes {
  label: string;
  all: BoundProbe[];
}

const cannotFail = (label: string): InputError =>
  new InputError(
    `${label}: a tool that links everything would pass these probes. Add one with forbid_resolved = true whose name and kind match exactly one definition.`,
  );

const guardsNames = ({ forbid_resolved, names }: BoundProbe): boolean =>
  !!forbid_resolved && !!names?.isOne;

/** `truth` is given if some tool is asked about names. A file that could not fail is an error. */
export async function readProbes(
  context: ProbeContext,
  truth?: () => Promise<Truth>,
): Promise<Probes> {
  const { subject } = context;
  const path = join(subject.root, PROBES.fileName);
  const text = readTextFile(path);
  const label = displayPath(path);
  if (text === undefined) return { label, all: [] };
  const starts = [...text.matchAll(/^[ \t]*\[\[\s*probe\s*\]\]/gm)].map(
    ({ index }) => positionAt(text, index).line,
  );
  const placeOf = (index: unknown): string =>
    starts[index as number] ? `${label}:${starts[index as number]}` : label;
  const value = namingPasteFaults(withoutLoneCr(text), label, (one) => parseToml(one, label));
  const { probe: probes } = validate(PROBES.schema, value, (keys) => placeOf(keys[1]));

  const binder = new ProbeBinder(context);
  const bind = async (probe: Probe): Promise<Omit<BoundProbe, 'title'> | string> => {
    const rot = await binder.findRot(probe);
    if (rot) return rot;
    const edges = await binder.bind(probe);
    const names = truth && (await bindToNames(probe, { subject, binder, truth: await truth() }));
    const targets = typeof edges === 'string' ? undefined : edges;
    if (names && 'sites' in names) return { ...probe, targets, names };
    return targets ? { ...probe, targets, unbound: names } : (names?.problem ?? (edges as string));
  };
  const all: BoundProbe[] = [];
  const problems: string[] = [];
  for (const [index, probe] of probes.entries()) {
    const title = `${placeOf(index)}: probe "${probe.name}"`;
    const bound = await bind(probe);
    if (typeof bound === 'string') problems.push(`${title}: ${bound}`);
    else all.push({ ...bound, title });
  }
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  if (all.some((one) => guardsNames(one) || (one.forbid_resolved && one.targets?.length === 1)))
    return { label, all };
  throw cannotFail(label);
}

/** The probes that a tool is asked, each as a question about names or else about edges. */
export function probesFor(
  tool: Tool,
  { label, all }: Probes,
): { probes: BoundProbe[]; warnings: string[] } {
  if (!isScoredOn(tool, 'references')) {
    const probes = all
      .filter(({ targets }) => targets)
      .map((one) => ({ ...one, names: undefined }));
    return { probes, warnings: [] };
  }
  const describe = ({ title, unbound }: BoundProbe): string => `${title}: ${unbound!.problem}`;
  const wrong = all.filter(({ unbound }) => unbound && !unbound.isMute);
  if (wrong.length > 0) throw new InputError(wrong.map(describe).join('\n'));
  if (isScoredOn(tool, 'edges')) return { probes: all, warnings: [] };
  if (all.length > 0 && !all.some(guardsNames)) throw cannotFail(label);
  return {
    probes: all.filter(({ names }) => names),
    warnings: all
      .filter(({ unbound }) => unbound)
      .map((one) => `${describe(one)} It is not asked of ${tool.name}.`),
  };
}
