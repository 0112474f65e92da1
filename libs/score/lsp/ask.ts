// Asks a language server about each name, and makes sure that it was ready to answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../../model/index.js';
import type { Command } from '../../process/index.js';
import type { Answers, Asking, Question, Said } from '../references/answers.js';
import { Connection, type Limits } from './connection.js';
import { Session, type Workspace } from './session.js';

export interface ServerOptions extends Limits, Workspace {
  name: string;
  command: Command;
  /** How long after its start a server may be indexing and not say so. */
  settleSeconds: number;
}

/** ty stops for good if more than 32 messages wait in its queue. */
const IN_FLIGHT = 24;
const MOST_PASSES = 5;
const PAUSE_MS = 100;
/** A server that has answered nothing at all is given this many times as long to settle. */
const SILENT_FACTOR = 5;

type Asked = Question & Said & { file: string };

const isLacking = ({ isExpected, places }: Asked): boolean => !!isExpected && places.length === 0;

async function askEach(session: Session, names: readonly Asked[]): Promise<void> {
  const queue = names.values();
  const work = async (): Promise<void> => {
    for (const one of queue) one.places = await session.definitionsOf(one);
  };
  await Promise.all(Array.from({ length: Math.min(IN_FLIGHT, names.length) }, work));
}

/** One file at a time, since a server checks all that are open. */
async function askAll(session: Session, names: readonly Asked[]): Promise<void> {
  let isFirst = true;
  for (const [file, own] of groupBy(names, (one) => one.file)) {
    session.open(file);
    // A server that is still starting gets one request, and no flood.
    if (isFirst) {
      await askEach(session, own.slice(0, 1));
      await session.idle();
    }
    const { activity, isBusy } = session;
    await askEach(session, own);
    // Work that comes with the first file is likely to be indexing, and then any answer may change.
    const doubtful = isFirst ? own : own.filter(isLacking);
    if (doubtful.length > 0 && (isBusy || activity !== session.activity)) {
      await session.idle();
      await askEach(session, doubtful);
    }
    isFirst = false;
  }
}

/** Of the names that lacked an answer, some that get one now. The earliest are likeliest. */
async function findMore(
  session: Session,
  names: readonly Asked[],
  until: number,
): Promise<Asked[]> {
  const tried = names
    .filter(isLacking)
    .filter((_, at) => at < 8 || Number.isInteger(Math.log2(at)));
  while (tried.length > 0) {
    const isLast = performance.now() >= until;
    await askAll(session, tried);
    if (isLast || !tried.every(isLacking)) break;
    await sleep(PAUSE_MS);
  }
  return tried.filter((one) => !isLacking(one));
}

/** `wasLate` tells that the server had not been ready, and did not say so. */
export async function askServer(
  { questions }: Asking,
  options: ServerOptions,
): Promise<{ answers: Answers; wasLate: boolean }> {
  const names = [...questions].flatMap(([file, own]) =>
    own.map(({ line, column, name, isExpected }): Asked => ({
      file,
      line,
      column,
      name,
      isExpected,
      places: [],
    })),
  );
  const connection = new Connection(options.name, options.command, options);
  try {
    const session = new Session(connection, options);
    await session.start();
    const start = performance.now();
    let found: Asked[] = [];
    for (let pass = 1; pass <= MOST_PASSES; pass += 1) {
      await askAll(session, names);
      // What indexing finds stays found. Answers that come and go depend on the order of asking.
      const isFinal = options.settleSeconds === 0 || (pass > 1 && found.every(isLacking));
      const factor = names.some(({ places }) => places.length > 0) ? 1 : SILENT_FACTOR;
      const until = start + 1000 * options.settleSeconds * factor;
      found = isFinal ? [] : await findMore(session, names, until);
      if (found.length > 0) continue;
      session.closeFile();
      return { answers: groupBy(names, ({ file }) => file), wasLate: pass > 1 };
    }
    return connection.refuse(
      `was asked about each name ${MOST_PASSES} times, and its answers still changed. A server that is indexing should report its progress.`,
    );
  } finally {
    await connection.close();
  }
}
