// The runtime input of every cached target. Nx runs it from the workspace root.
import { thisCaller } from '../../../libs/process/index.js';
import { watchedAnswer } from '../older-nx/fingerprint.js';
import { toolchainAnswer } from './answer.js';
import { readGroup } from './group.js';

const group = readGroup(process.cwd(), process.argv[2] ?? '');
if (!group) throw new Error('The fixtures of this fingerprint are not stored. Run: nx reset');
const word = process.argv[3];
const answer = word === 'tools' ? (await import('./tools.js')).toolsAnswer : toolchainAnswer;
const more =
  group.watched && word !== 'tools' ? watchedAnswer(process.cwd(), group.watched, word) : '';
// A timer that a language package left behind would keep Nx waiting.
process.stdout.write((await answer(group, thisCaller())) + more, () => process.exit());
