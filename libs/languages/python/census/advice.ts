export const STATE_KINDS = ['cwd', 'sys.path', 'os.environ', 'sys.modules', 'sys.argv'] as const;

type StateKind = (typeof STATE_KINDS)[number];

interface Circumstances {
  kind: StateKind;
  place: 'module' | 'function' | 'wide-fixture';
  /** It puts a folder on the search path that is a root already. */
  addsRoot: boolean;
  /** A `finally` in the same function writes the same state. */
  isRestored: boolean;
}

const MONKEYPATCH: Record<StateKind, string> = {
  cwd: 'monkeypatch.chdir',
  'os.environ': 'monkeypatch.setenv or monkeypatch.delenv',
  'sys.argv': 'monkeypatch.setattr(sys, "argv", …)',
  'sys.modules': 'monkeypatch.setitem or monkeypatch.delitem',
  'sys.path': 'monkeypatch.syspath_prepend',
};

const CONTEXT_MANAGERS: Partial<typeof MONKEYPATCH> = {
  cwd: 'contextlib.chdir',
  'os.environ': 'mock.patch.dict(os.environ)',
  'sys.argv': 'mock.patch.object(sys, "argv", …)',
};

export function fixFor({ kind, place, addsRoot, isRestored }: Circumstances): string {
  if (addsRoot) return 'Delete it: the insert is redundant, as that folder is a package root.';
  if (place === 'wide-fixture')
    return 'Use pytest.MonkeyPatch.context(), as this outlives one test.';
  if (isRestored && CONTEXT_MANAGERS[kind])
    return `Replace the save and restore with ${CONTEXT_MANAGERS[kind]}.`;
  if (place === 'function') return `Use ${MONKEYPATCH[kind]}.`;
  return kind === 'sys.path'
    ? 'Use a proper package import, and leave the search path alone.'
    : `Move it into an autouse fixture, with ${MONKEYPATCH[kind]}.`;
}
