import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { benchAccuracy } from './accuracy.js';
import { benchReferenceAccuracy } from './accuracy-references.js';
import { benchC, benchCpp } from './c.js';
import { benchCalls } from './calls.js';
import { benchCensus } from './census.js';
import { benchCSharp } from './csharp.js';
import { benchRuby } from './ruby.js';
import { benchRust } from './rust.js';
import { benchGo } from './go.js';
import { benchLimits } from './growth/limits.js';
import { benchGrowth } from './growth/suite.js';
import { benchJava } from './java.js';
import type { Settings } from './measure.js';
import { benchNx } from './nx.js';
import { benchNxLanguages } from './nx-languages.js';
import { benchPython } from './python.js';
import { benchPythonReferences } from './references-python.js';
import { benchTypeScriptReferences } from './references-typescript.js';
import { benchReport } from './report.js';
import { benchScoring } from './scoring.js';
import { benchShrink } from './shrink.js';
import { benchTypeScript } from './typescript.js';

const SUITES: Record<string, (settings: Settings) => Promise<void>> = {
  python: benchPython,
  typescript: benchTypeScript,
  'references-typescript': benchTypeScriptReferences,
  go: benchGo,
  java: benchJava,
  c: benchC,
  cpp: benchCpp,
  csharp: benchCSharp,
  rust: benchRust,
  ruby: benchRuby,
  nx: benchNx,
  'nx-languages': benchNxLanguages,
  shrink: benchShrink,
  census: benchCensus,
  growth: benchGrowth,
  limits: benchLimits,
  'references-python': benchPythonReferences,
  calls: benchCalls,
  report: benchReport,
  scoring: benchScoring,
  accuracy: benchAccuracy,
  'accuracy-references': benchReferenceAccuracy,
};

const program = new Command('npm run bench --')
  .addArgument(new Argument('[suites...]', 'by default, all').choices(Object.keys(SUITES)))
  .option('--tree <folder>', 'a tree to measure, in place of the usual projects', (path) =>
    realpathSync(path),
  )
  .option('--python <path>', 'the interpreter for the oracle and the floor')
  .option('--runs <number>', 'how many times each is timed', Number, 5)
  .parse();

console.log(`${availableParallelism()} cores, ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of program.args.length > 0 ? program.args : Object.keys(SUITES)) {
  console.log(`\n${name}`);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'oracle-bench-')));
  try {
    await SUITES[name]!({ ...program.opts<Omit<Settings, 'scratch'>>(), scratch });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
