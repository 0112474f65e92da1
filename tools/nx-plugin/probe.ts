// The runtime input of every cached target. Nx runs it from the workspace root.
import { thisCaller } from '../../libs/oracle/index.js';
import { probeAnswer } from './probe-answer.js';
import { readGroup } from './probe-group.js';

const group = readGroup(process.cwd(), process.argv[2] ?? '');
if (!group) throw new Error('The fixtures of this probe are not stored. Run: nx reset');
const answer =
  process.argv[3] === 'tools' ? (await import('./probe-tools.js')).toolsAnswer : probeAnswer;
process.stdout.write(await answer(group, thisCaller()));
