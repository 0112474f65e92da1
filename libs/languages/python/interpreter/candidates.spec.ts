import { describe, expect, test } from '@jest/globals';
import { findCandidates, type Search } from './candidates.js';
import { managerFolders } from './versions.js';

function onWindows(files: string[], search: Partial<Search>) {
  const host = { isWindows: true, canRun: (file: string) => files.includes(file) };
  const base = { hints: {}, environment: {}, cwd: 'C:\\work', askTool: async () => undefined };
  return findCandidates({ ...base, host, ...search }).then(({ programs }) => programs);
}

describe('on Windows', () => {
  test('a virtual environment has Scripts, and a conda one has the program at its top', async () => {
    const files = ['C:\\work\\.venv\\Scripts\\python.exe', 'D:\\conda\\python.exe'];
    expect(await onWindows(files, { hints: { virtualEnvironment: 'C:\\work\\.venv' } })).toEqual([
      [files[0]],
    ]);
    expect(await onWindows(files, { environment: { Conda_Prefix: 'D:\\conda' } })).toEqual([
      [files[1]],
    ]);
  });

  test('a command may be a .cmd shim, in a quoted folder of Path', async () => {
    const shim = 'C:\\Program Files\\shims\\mine.cmd';
    const environment = { Path: '.;C:\\none;"C:\\Program Files\\shims"', PATHEXT: '.EXE;.CMD' };
    expect(await onWindows([shim, 'mine.exe'], { python: 'mine', environment })).toEqual([[shim]]);
  });

  test('a path may have a drive letter, forward slashes and no extension', async () => {
    const files = ['D:\\py\\python.exe', 'C:\\work\\env\\Scripts\\python.exe'];
    expect(await onWindows(files, { python: 'D:/py/python' })).toEqual([[files[0]]]);
    expect(await onWindows(files, { python: '.\\env' })).toEqual([[files[1]]]);
  });

  test('mise is in the local data folder, and uv in the roaming one', () => {
    const environment = { USERPROFILE: 'U', APPDATA: 'Roaming', LocalAppData: 'Local' };
    expect(managerFolders(environment, { isWindows: true, canRun: () => false })).toEqual(
      expect.arrayContaining(['Local/mise/installs/python', 'Roaming/uv/python']),
    );
  });

  test("the launcher follows the Store's stub, and takes a version", async () => {
    const files = ['C:\\WindowsApps\\python3.exe', 'C:\\Windows\\py.exe'];
    const environment = { PATH: 'C:\\WindowsApps;C:\\Windows', USERPROFILE: 'C:\\nobody' };
    expect(await onWindows(files, { environment })).toEqual([[files[0]], [files[1], '-3']]);
    expect((await onWindows(files, { environment, python: '3.12.1' })).at(-1)).toEqual([
      files[1],
      '-3.12',
    ]);
  });
});
