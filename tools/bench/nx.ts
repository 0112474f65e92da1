import { join } from 'node:path';
import { printFigure, printSeconds, race, run, type Settings } from './measure.js';
import { PYTHON_SAMPLE, Workspace } from './nx-workspace.js';
import { realPython } from './peers.js';

export async function benchNx(settings: Settings): Promise<void> {
  const python = await realPython(settings);
  for (const fixtures of [200, 1000]) {
    const root = join(settings.scratch, `workspace-${fixtures}`);
    const workspace = new Workspace(root, python).withFixtures(fixtures, PYTHON_SAMPLE);
    await run(workspace.cold('oracle'));
    workspace.expectEdges();
    workspace.installFloor();
    const times = await race(
      {
        'nx:noop, cold': workspace.cold('noop'),
        'nx:noop, cached': workspace.cached('noop'),
        'floor, cold': workspace.cold('floor'),
        'floor, cached': workspace.cached('floor'),
        'oracle, cold': workspace.cold('oracle'),
        'oracle, cached': workspace.cached('oracle'),
      },
      settings.runs,
    );
    console.log(`  ${fixtures} fixtures`);
    printSeconds(times);
    printFigure('cold / nx:noop', times['oracle, cold'] / times['nx:noop, cold'], 1.5);
    printFigure('cached / nx:noop', times['oracle, cached'] / times['nx:noop, cached'], 1.3);
    for (const kind of ['cold', 'cached'] as const)
      printFigure(`${kind} / floor`, times[`oracle, ${kind}`] / times[`floor, ${kind}`]);
  }
}
