import { execa, type Options } from 'execa';

export interface Contender {
  command: string[];
  options?: Options;
  /** Runs before each timing, and is not timed. */
  prepare?: () => void;
}

export interface Settings {
  runs: number;
  /** An empty folder, removed afterwards. */
  scratch: string;
  tree?: string;
  python?: string;
}

export async function run({
  command: [file, ...args],
  options,
  prepare,
}: Contender): Promise<number> {
  prepare?.();
  const start = performance.now();
  await execa(file!, args, { stdin: 'ignore', stdout: 'ignore', ...options });
  return (performance.now() - start) / 1000;
}

/** The median seconds of each. They take turns, so that a busy spell slows them all alike. */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
  runs: number,
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender>(contenders);
  const times = entries.map((): number[] => []);
  for (let round = 0; round < runs; round += 1) {
    for (const [index, [, contender]] of entries.entries())
      times[index]!.push(await run(contender));
  }
  const medians = entries.map(([name], index) => {
    const sorted = times[index]!.sort((left, right) => left - right);
    return [name, (sorted[(runs - 1) >> 1]! + sorted[runs >> 1]!) / 2];
  });
  return Object.fromEntries(medians) as Record<Name, number>;
}

export function printSeconds(times: Record<string, number>): void {
  for (const [name, seconds] of Object.entries(times)) {
    console.log(`  ${name.padEnd(44)}${seconds.toFixed(2).padStart(8)} s`);
  }
}

/** A missed target makes the benchmark exit 1. */
export function printFigure(name: string, value: number, most?: number): void {
  const isMissed = most !== undefined && value > most;
  const verdict = most === undefined ? '' : `   target ${most}: ${isMissed ? 'MISSED' : 'met'}`;
  console.log(`  ${name.padEnd(44)}${value.toFixed(2).padStart(8)}${verdict}`);
  if (isMissed) process.exitCode = 1;
}
