import type { Control } from '../../language/index.js';
import { readLayout } from './edges/layout.js';
import type { PythonSources } from './settings.js';

export function controlsFor(sources: PythonSources, folder: string, mark: string): Control[] {
  const used = `control_used${mark}`;
  const control = (place: string, statement: string): Control => ({
    importer: { file: `${place}control_user${mark}.py`, text: statement },
    imported: { file: `${place}${used}.py`, text: 'VALUE = 1' },
  });
  const { roots } = readLayout(sources);
  const root = roots.find((one) => folder.startsWith(one));
  const module = `${folder.slice(root?.length).replaceAll('/', '.')}${used}`;
  return [
    ...roots.map((one) => control(one, `import ${used}`)),
    control(folder, `import ${module}`),
    control(folder, `from ${module} import VALUE`),
    control(folder, `from . import ${used}`),
    control(folder, `from .${used} import VALUE`),
  ];
}
