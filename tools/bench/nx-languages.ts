// Many small fixtures under Nx in each language, against as many in Python.
import { join } from 'node:path';
import { printFigure, printSeconds, race, type Settings } from './measure.js';
import { PYTHON_SAMPLE, Workspace, type Sample } from './nx-workspace.js';
import { realPython } from './peers.js';

const FIXTURES = 200;

/** Each uses its standard library, as real fixtures do. */
const SAMPLES: Record<string, Sample> = {
  go: (index) => ({
    'go.mod': `module example.com/f${index}\n\ngo 1.22\n`,
    'main.go': `package main\n\nimport "example.com/f${index}/app"\n\nfunc main() { app.Show() }\n`,
    'app/number.go': `package app\n\nconst Number = ${index}\n`,
    'app/model.go': `package app\n\nimport "fmt"\n\nfunc Show() { fmt.Println(Number, ${index}) }\n`,
  }),
  java: (index) => ({
    'Main.java': `import app.Model;\n\nclass Main {\n  int number = Model.show() + ${index};\n}\n`,
    'app/Numbers.java': `package app;\n\nclass Numbers {\n  static int NUMBER = ${index};\n}\n`,
    'app/Model.java': `package app;\n\npublic class Model {\n  public static int show() {\n    System.out.println(${index});\n    return Numbers.NUMBER;\n  }\n}\n`,
  }),
};

export async function benchNxLanguages(settings: Settings): Promise<void> {
  const python = await realPython(settings);
  const make = (name: string, sample: Sample): Workspace =>
    new Workspace(join(settings.scratch, name), python).withFixtures(FIXTURES, sample);
  const baseline = make('python', PYTHON_SAMPLE);
  for (const [name, sample] of Object.entries(SAMPLES)) {
    const workspace = make(name, sample);
    const times = await race(
      {
        python: baseline.cold('oracle'),
        'cold, building the helper': workspace.cold('oracle'),
        'cold, with the helper built': workspace.cold('oracle', { keepsHelpers: true }),
      },
      settings.runs,
    );
    workspace.expectEdges();
    console.log(`  ${FIXTURES} fixtures in ${name}`);
    printSeconds(times);
    for (const run of ['cold, building the helper', 'cold, with the helper built'] as const)
      printFigure(`${run} / python`, times[run] / times.python, 2);
  }
}
