import type { Control, Sources } from '../runner/index.js';
import { readLayout } from './edges/layout.js';

export function controlsFor(sources: Sources, folder: string): Control[] {
  const control = (place: string, statement: string): Control => ({
    importer: { file: `${place}control_user.py`, text: statement },
    imported: { file: `${place}control_used.py`, text: 'VALUE = 1' },
  });
  const { roots } = readLayout(sources);
  const root = roots.find((one) => folder.startsWith(one));
  const module = `${folder.slice(root?.length).replaceAll('/', '.')}control_used`;
  return [
    ...roots.map((one) => control(one, 'import control_used')),
    control(folder, `import ${module}`),
    control(folder, `from ${module} import VALUE`),
    control(folder, 'from . import control_used'),
  ];
}
