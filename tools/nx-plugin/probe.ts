// The runtime input of every cached target. Nx runs it from the workspace root.
import { randomUUID } from 'node:crypto';
import { thisCaller } from '../../libs/oracle/index.js';
import { probeAnswer } from './probe-answer.js';
import { readGroup } from './probe-group.js';

async function answer(): Promise<string> {
  const group = readGroup(process.cwd(), process.argv[2] ?? '');
  if (!group) throw new Error('The group is not stored.');
  return probeAnswer(group, thisCaller());
}

// Nx ignores the exit code, so a failure must print something that no stored result has.
void answer()
  .catch(() => `unknown ${randomUUID()}`)
  .then((text) => process.stdout.write(text));
