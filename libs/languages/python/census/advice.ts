export const STATE_KINDS = ['cwd', 'sys.path', 'os.environ', 'sys.modules', 'sys.argv'] as const;

type StateKind = (typeof STATE_KINDS)[number];

interface Circumstances {
  kind: StateKind;
  place: 'module' | 'function' | 'wide-fixture';
  /** It puts a folder on the search path that is a root already. */
  addsRoot: boolean;
  /** A `finally` in the same function writes the same state. */
  isRestored: boolean;
  /** The file is a test, or serves tests, so pytest and mocks are at hand. */
  isTest: boolean;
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

const PROPER_IMPORT = 'Use a proper package import, and leave the search path alone.';

const IN_A_PROGRAM: Record<StateKind, string> = {
  cwd: 'Use absolute paths, or give the child process its own cwd.',
  'os.environ': 'Pass the value as an argument, or give the child process its own env.',
  'sys.argv': 'Pass the arguments to the parser, as in parse_args(argv).',
  'sys.modules': 'Import the module by its own name, or keep it in a variable.',
  'sys.path': PROPER_IMPORT,
};

const TEST_PATH = /(^|\/)(tests?\/|(test_[^/]*|[^/]*_tests?|tests?|conftest)\.pyi?$)/;

/** By the names that pytest, unittest and Django look for. */
export const isTestPath = (path: string): boolean => TEST_PATH.test(path);

export function fixFor({ kind, place, addsRoot, isRestored, isTest }: Circumstances): string {
  if (addsRoot) return 'Delete it: the insert is redundant, as that folder is a package root.';
  if (!isTest)
    return isRestored && kind === 'cwd'
      ? 'Replace the save and restore with contextlib.chdir.'
      : IN_A_PROGRAM[kind];
  if (place === 'wide-fixture')
    return 'Use pytest.MonkeyPatch.context(), as this outlives one test.';
  if (isRestored && CONTEXT_MANAGERS[kind])
    return `Replace the save and restore with ${CONTEXT_MANAGERS[kind]}.`;
  if (place === 'function') return `Use ${MONKEYPATCH[kind]}.`;
  return kind === 'sys.path'
    ? PROPER_IMPORT
    : `Move it into an autouse fixture, with ${MONKEYPATCH[kind]}.`;
}

/** A new allowlist has the released bytes, in which a plain function is given a test's advice. */
export function storedFixFor(circumstances: Circumstances): string | undefined {
  const { isTest, place, isRestored } = circumstances;
  const isPlain = !isTest && place === 'function' && !isRestored;
  return isPlain ? fixFor({ ...circumstances, isTest: true }) : undefined;
}
