// The runtime input of every cached target. Nx runs it from the workspace root.
import { thisCaller } from '../../../libs/process/index.js';
import { toolchainAnswer } from './answer.js';
import { readGroup } from './group.js';

const group = readGroup(process.cwd(), process.argv[2] ?? '');
if (!group) throw new Error('The fixtures of this fingerprint are not stored. Run: nx reset');
const answer =
  process.argv[3] === 'tools' ? (await import('./tools.js')).toolsAnswer : toolchainAnswer;
// A timer that a language package left behind would keep Nx waiting.
process.stdout.write(await answer(group, thisCaller()), () => process.exit());
