import { join } from 'node:path';
import { decodeText, displayPath, isFile, readBytes } from '../files/index.js';
import { SCENARIO_TIMEOUT_SECONDS } from '../language/index.js';
import { InputError, messageOf, ownIn, pathWord } from '../model/index.js';
import type { Oracle, Subject } from '../oracle/index.js';
import {
  ChildError,
  captureChild,
  describeCapture,
  fillIn,
  placeholdersIn,
  quoteOutput,
  toCommand,
  type Scratch,
} from '../process/index.js';
import { replayCalls } from './calls/replay.js';
import { callScenarios } from './calls/scenarios.js';
import { capture, type EvidencePack } from './capture.js';
import { drive, inScratchCopy, toPack, type Stage } from './driver.js';
import { readFrozenFile, type FrozenScenario } from './formats/index.js';
import { declaredScenarios, readScenarios } from './scenarios.js';
import { firstDifference } from './stability.js';
import { orphanedScenarios } from './thaw.js';

export interface Replay {
  scenario: string;
  /** It is of the scenario's calls, and not of its path. */
  kind?: 'calls';
  passed: boolean;
  failure?: string;
  /** What running the ancestor again showed, after a failure. */
  verdict?: 'moved' | 'regression' | 'undetermined';
  advice?: string;
}

/** A run of the ancestor: its pack if its claims held, else why they did not. */
type Rerun = { pack: EvidencePack } | { failure: string };

async function rerunCommand(
  stage: Stage,
  scratch: Scratch,
  frozen: FrozenScenario,
  template: readonly string[],
): Promise<Rerun> {
  const { oracle, subject, scenario } = stage;
  const { workspaceRoot, caller } = subject;
  const outFile = join(scratch.top, 'pack.json');
  const { values } = await oracle.toolValues(subject, placeholdersIn(template));
  const words = fillIn(template, {
    ...values,
    outFile: [outFile],
    fixtureRoot: [scratch.root],
    workspaceRoot: [workspaceRoot],
  });
  const result = await captureChild(
    toCommand(words, scratch.root, scratch.root, caller.environment),
    {
      timeoutSeconds: scenario.timeout ?? SCENARIO_TIMEOUT_SECONDS,
    },
  );
  if (result.timedOut)
    throw new ChildError('it did not end in time. Raise the scenario\'s "timeout".');
  if (result.exitCode !== 0)
    return { failure: `it ${describeCapture(result)}.${quoteOutput(result.stderr)}` };
  // What a callable keeps in its process cannot be looked at from another, so there the exit code tells.
  const { failure } = scenario.call ? {} : await drive(stage, scratch, 'judge', frozen);
  if (failure) return { failure };
  return {
    pack: JSON.parse(
      decodeText(isFile(outFile) ? readBytes(outFile) : result.stdout, 'its pack'),
    ) as EvidencePack,
  };
}

function rerunAncestor(stage: Stage, frozen: FrozenScenario): Promise<Rerun> {
  return inScratchCopy(stage.subject, async (scratch) => {
    if (frozen.kind === 'packs')
      return rerunCommand(stage, scratch, frozen, stage.scenario.ancestor!);
    const report = await drive(stage, scratch, 'judge', frozen);
    return report.failure ? { failure: report.failure } : { pack: toPack(report, '') };
  });
}

async function diagnose(
  stage: Stage,
  frozen: FrozenScenario,
): Promise<Pick<Replay, 'verdict' | 'advice'>> {
  const { subject, scenario } = stage;
  const undetermined = (why: string): Pick<Replay, 'verdict' | 'advice'> => ({
    verdict: 'undetermined',
    advice: `The cause is undetermined: ${why}`,
  });
  if (frozen.kind === 'packs' && !scenario.ancestor)
    return undetermined('the scenario has no "ancestor" to run.');
  try {
    const rerun = await rerunAncestor(stage, frozen);
    const difference =
      'pack' in rerun &&
      firstDifference(
        [frozen.trajectories, capture(rerun.pack)],
        ['the frozen path', 'the new run'],
      );
    if (difference) {
      const command = `fixture-oracle thaw ${pathWord(displayPath(subject.root))} --scenario ${scenario.name}`;
      return {
        verdict: 'moved',
        advice: `The ancestor's claims hold on another path (${difference}).\nRun "${command}", then freeze it again.`,
      };
    }
    const why =
      'failure' in rerun
        ? `the ancestor fails too: ${rerun.failure}`
        : 'the ancestor finds no other path.';
    return { verdict: 'regression', advice: `This is a regression: ${why}` };
  } catch (error) {
    return undetermined(`the ancestor could not be run: ${messageOf(error)}`);
  }
}

async function replayPath(stage: Stage, path: FrozenScenario | undefined): Promise<Replay> {
  const { name, entry, pytest } = stage.scenario;
  if (path?.kind === 'imports' && !entry)
    throw new InputError(`${name} was frozen from an "entry", and has none now.`);
  const failure = path
    ? (await inScratchCopy(stage.subject, (scratch) => drive(stage, scratch, 'replay', path)))
        .failure
    : `It has no frozen ${pytest ? 'calls' : 'path'}. Run crystallize.`;
  return {
    scenario: name,
    passed: !failure,
    failure,
    ...(failure && path ? await diagnose(stage, path) : {}),
  };
}

/** Performs what is frozen and calls the claims. It never searches, and writes nothing. */
export async function replayFixture(
  oracle: Oracle,
  subject: Subject,
  only?: string,
): Promise<Replay[]> {
  const frozen = readFrozenFile(subject);
  const isChosen = ({ name }: { name: string }): boolean => name === (only ?? name);
  const withCalls = callScenarios(subject).filter(
    (one) => isChosen(one) && Object.hasOwn(frozen.calls, one.name),
  );
  const declared =
    withCalls.length > 0
      ? declaredScenarios(subject).filter(isChosen)
      : readScenarios(subject, only);
  const [orphan] = only === undefined ? orphanedScenarios(subject) : [];
  if (orphan)
    throw new InputError(
      `${orphan} is frozen, but is no longer a scenario. Restore it, or thaw it.`,
    );
  const replays: Replay[] = [];
  for (const scenario of declared) {
    const path = ownIn(frozen.scenarios, scenario.name);
    if (path || !withCalls.some(({ name }) => name === scenario.name))
      replays.push(await replayPath({ oracle, subject, scenario }, path));
  }
  for (const scenario of withCalls) {
    const fault = await replayCalls({ oracle, subject, scenario }, frozen.calls[scenario.name]!);
    replays.push({ scenario: scenario.name, kind: 'calls', passed: !fault, ...fault });
  }
  return replays;
}

export function describeReplay({ scenario, kind, passed, failure, advice }: Replay): string[] {
  const details = [failure, advice]
    .flatMap((text) => text?.split('\n') ?? [])
    .map((line) => `  ${line}`);
  const [success, fault] =
    kind === 'calls'
      ? ['the frozen calls hold', 'the replay of its calls failed']
      : ['the frozen path and the claims hold', 'the replay failed'];
  return [`${scenario}: ${passed ? success : fault}`, ...details];
}
