// No child and no scratch folder outlives this process, however it ends. A signal handler could not
// promise that: it waits for the running code, and SIGKILL has none. So a small shell does it.
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { shellWord } from '../model/index.js';

/** A child that leads a process group, or a folder. */
export type Leftover = { pid: number } | { folder: string };

// It is told of each change, and acts when its input closes. The children's own children may have
// left the group, so they are looked up first.
const SCRIPT = `
while IFS= read -r line; do state=$line; done
eval "$state"
if [ -n "$groups" ]; then
  family=$(ps -A -o pid=,ppid= | awk -v roots="$groups" '
    { above[$1] = $2 }
    END {
      for (n = split(roots, list); n; n--) found[list[n]]
      do { more = 0; for (p in above) if (!(p in found) && above[p] in found) { found[p]; more = 1 } } while (more)
      for (p in found) print p
    }')
  for group in $groups; do kill -9 "-$group"; done
  kill -9 $family
fi
[ $# -eq 0 ] || rm -rf -- "$@" || { sleep 1; rm -rf -- "$@"; }
`;

const watched = new Map<Leftover, () => void>();
let reaper: Socket | undefined;

function startReaper(): Socket {
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'fixture-oracle-reaper'], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ['pipe', 'ignore', 'ignore'],
    // In our group, Ctrl-C would end it too.
    detached: true,
  });
  // Without it, an orderly exit and the next run still clear up.
  for (const emitter of [shell, shell.stdin]) emitter.on('error', () => {});
  shell.unref();
  return (shell.stdin as Socket).unref();
}

function tellReaper(): void {
  // Windows ends a process's children with it.
  if (process.platform === 'win32') return;
  const all = [...watched.keys()];
  const groups = all.flatMap((one) => ('pid' in one ? one.pid : []));
  const folders = all.flatMap((one) => ('folder' in one ? shellWord(one.folder) : []));
  const state = `groups='${groups.join(' ')}'; set -- ${folders.join(' ')}`;
  (reaper ??= startReaper()).write(`${state}\n`);
}

function clearAll(): void {
  // A program may still write to its folder, so it goes first.
  const isChild = ([leftover]: [Leftover, unknown]): number => Number('pid' in leftover);
  for (const [, clear] of [...watched].sort((left, right) => isChild(right) - isChild(left)))
    clear();
  watched.clear();
  tellReaper();
}

/** `clear` runs if this process exits in order. The result stops the watch. */
export function clearAtEnd(leftover: Leftover, clear: () => void): () => void {
  if (!process.listeners('exit').includes(clearAll)) process.on('exit', clearAll);
  watched.set(leftover, clear);
  tellReaper();
  return () => void (watched.delete(leftover) && tellReaper());
}
