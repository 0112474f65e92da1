// Go against gopls, and its speed against the go command's own type check.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { readBytes, writeSafely } from '../../libs/files/index.js';
import { describePosition } from '../../libs/model/index.js';
import type { Score } from '../../libs/score/index.js';
import { filesUnder, timeAgainstCompiler } from './helped.js';
import type { Settings } from './measure.js';
import { copyAsFixture, fetchProject, printedBy } from './real-projects.js';

const WITNESSED = ['container', 'encoding/json', 'regexp', 'slices', 'text'];
const TIMED = ['encoding', 'go', 'net/http', 'text'];

async function witness(root: string, name: string): Promise<void> {
  const { results } = await printedBy<{ results: Score[] }>(root, 'score', name, '--json');
  const { right, via, wrong, missed, phantoms } = results[0]!.references!;
  console.log(`  ${name}: ${right} the same, ${via} at an import`);
  for (const [kind, findings] of Object.entries({ wrong, missed, phantoms }))
    for (const one of findings) console.log(`    ${kind}: ${one.name} at ${describePosition(one)}`);
}

export async function benchGo(settings: Settings): Promise<void> {
  const { scratch: root } = settings;
  const { stdout: goroot } = await execa('go', ['env', 'GOROOT']);
  writeSafely(join(root, 'nx.json'), '{}');
  const tools = { gopls: { preset: 'gopls', timeout: 1800 } };
  writeSafely(join(root, 'oracle.tools.json'), JSON.stringify({ tools }));
  copyAsFixture(await fetchProject('spf13/cobra'), join(root, 'cobra'), {});
  copyAsFixture(await fetchProject('gin-gonic/gin'), join(root, 'gin'), {});
  // In a module of another name, since gopls takes the standard paths for those of its own Go.
  for (const name of WITNESSED)
    cpSync(join(goroot, 'src', name), join(root, 'standard', name), { recursive: true });
  writeSafely(
    join(root, 'standard/go.mod'),
    readBytes(join(goroot, 'src/go.mod'))
      .toString()
      .replace(/^module std/, 'module example.com/std'),
  );
  writeSafely(join(root, 'standard/oracle.config.json'), '{}');
  for (const name of ['cobra', 'gin', 'standard']) await witness(root, name);
  const config = { include: TIMED.map((name) => `${name}/**`), exclude: ['**/testdata/**'] };
  const folder = copyAsFixture(join(goroot, 'src'), join(root, 'timed'), config);
  const patterns = TIMED.map((name) => `./${name}/...`);
  await timeAgainstCompiler(settings, {
    folder,
    title: 'the standard library',
    files: filesUnder(folder, /(?<!testdata.*)\.go$/).filter((file) =>
      TIMED.some((name) => file.startsWith(`${name}/`)),
    ),
    floor: {
      name: 'go vet',
      command: ['go', 'vet', '-assign', ...patterns],
      cwd: join(goroot, 'src'),
    },
    caches: ['GOCACHE'],
  });
}
