import * as z from 'zod';
import { guardFolder } from '../../libs/guard/index.js';
import {
  closedObject,
  InputError,
  OracleError,
  validate,
  WHOLE,
  type Position,
} from '../../libs/model/index.js';
import { clearingOnFailure, locateFolder, TARGETS, withOracle } from '../../libs/oracle/index.js';
import { thisCaller } from '../../libs/process/index.js';
import {
  detailLines,
  needsNames,
  refuseOtherLanguage,
  scoreFixture,
  type Score,
} from '../../libs/score/index.js';
import * as shrinker from '../../libs/shrink/index.js';
import {
  commonOptions,
  emitWarning,
  withDefinedVariables,
  withFixture,
  type FixtureOracleOptions,
} from './derive.js';
import type { FixtureReferencesOptions } from './references.js';
import type { GuardResult, ScoreResult, ShrinkResult, ToolUnderTest } from './scoring-types.js';
import { toTool } from './tool.js';

export type * from './scoring-types.js';

export interface ScoreOptions extends FixtureReferencesOptions {
  tool: ToolUnderTest;
  /** Records today's findings as known, in the fixture's `oracle.baseline.json`. */
  updateBaseline?: boolean;
}

function scoreInFull({ tool, updateBaseline, ...options }: ScoreOptions): Promise<Score> {
  return withFixture(withDefinedVariables(options), async (oracle, subject, warn) => {
    const given = await toTool(tool, subject.workspaceRoot);
    refuseOtherLanguage(given, subject);
    const { graph, references, warnings } = await oracle.generate(subject, {
      references: needsNames(given) && subject.language.hasReferences,
    });
    const scoring = await scoreFixture(oracle, subject, graph, {
      given,
      updateBaseline,
      references,
    });
    warn([...warnings, ...scoring.warnings]);
    if (!scoring.results[0]) throw new OracleError(scoring.unscored[0]!.message);
    return scoring.results[0];
  });
}

/** Scores one tool on one fixture. It throws if the tool gives no answer that can be read. */
export const score = (options: ScoreOptions): Promise<ScoreResult> => scoreInFull(options);

/** What `oracleMatchers` adds to `expect`. */
export interface OracleMatchers<Result = void> {
  toMatchOracle(
    fixtureRoot: string,
    options?: Omit<ScoreOptions, 'fixtureRoot' | 'tool'>,
  ): Promise<Result>;
}

/** For `expect.extend`. An error is thrown, so that `.not` cannot pass on it. */
export const oracleMatchers = {
  async toMatchOracle(
    tool: ToolUnderTest,
    fixtureRoot: string,
    options?: Omit<ScoreOptions, 'fixtureRoot' | 'tool'>,
  ): Promise<{ pass: boolean; message: () => string }> {
    const result = await scoreInFull({ ...options, fixtureRoot, tool });
    const head = `${result.tool} ${result.passed ? 'passes' : 'fails'} on ${result.fixture}.`;
    return { pass: result.passed, message: () => [head, ...detailLines(result, WHOLE)].join('\n') };
  },
};

/** Give one of `at`, `edge` and `crash`. */
export interface ShrinkOptions extends FixtureReferencesOptions {
  tool: ToolUnderTest;
  /** The folder of the new fixture. */
  out: string;
  /** A name that the tool gets wrong. A finding of `score` can be given as it is. */
  at?: Position;
  /** A phantom or a missed edge. */
  edge?: { source: string; target: string };
  /** Text from the tool's error. */
  crash?: string;
  /** Records the fault as known. */
  baseline?: boolean;
  maxRuns?: number;
  maxSeconds?: number;
}

const shrinkFields = z.object({
  out: z.string().min(1),
  at: z.object({ file: z.string(), line: z.int().min(1), column: z.int().min(1) }).optional(),
  edge: z.object({ source: z.string(), target: z.string() }).optional(),
  crash: z.string().min(1).optional(),
  baseline: z.boolean().optional(),
  maxRuns: z.int().min(1).optional(),
  maxSeconds: z.number().positive().optional(),
});

/** Reduces one fault of a tool to a new fixture. `fixtureRoot` is only read. */
export async function shrink({ tool, ...options }: ShrinkOptions): Promise<ShrinkResult> {
  const { at, edge, crash, ...settings } = validate(shrinkFields, options, () => 'options');
  const [wanted, other] = [at, edge, crash && ({ kind: 'crash', text: crash } as const)].filter(
    (one) => !!one,
  );
  if (!wanted || other) throw new InputError('options: give one of "at", "edge" and "crash".');
  const rest = Object.entries(options).filter(([key]) => !Object.hasOwn(shrinkFields.shape, key));
  return withFixture(
    withDefinedVariables(Object.fromEntries(rest)),
    async (oracle, subject, warn) => {
      const corpus = await shrinker.openCorpus(
        oracle,
        subject,
        await toTool(tool, subject.workspaceRoot),
      );
      const { warnings, out, ...shrunk } = await shrinker.shrink(oracle, corpus, wanted, settings);
      warn([...corpus.warnings, ...warnings]);
      return { ...shrunk, out: out! };
    },
  );
}

export interface GuardOptions extends Pick<FixtureOracleOptions, 'cache' | 'onWarning'> {
  /** The folder that holds `oracle.rules.json`. */
  fixtureRoot: string;
}

/** Checks a folder's rules. It throws if a blind spot could hide a violation. */
export async function guard(options: GuardOptions): Promise<GuardResult> {
  const checked = validate(closedObject(commonOptions), options, () => 'options');
  const { fixtureRoot, cache, onWarning = emitWarning } = checked;
  const location = locateFolder(fixtureRoot);
  const { violations, warnings } = await withOracle({ cache }, (oracle) =>
    clearingOnFailure(location, [TARGETS.guard], () =>
      guardFolder(oracle, location, { caller: thisCaller(), target: TARGETS.guard }),
    ),
  );
  for (const warning of warnings) onWarning(warning);
  return { passed: violations.length === 0, violations };
}
