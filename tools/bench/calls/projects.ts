import type { Scenario } from '../../../libs/crystallize/formats/index.js';
import { SNIPPETS } from './pycg.js';
import { EXITS_WELL } from './watch-all.js';

export interface Project {
  name: string;
  /** A folder that tells a checkout of it from the others. */
  mark: string;
  /** Without this, it is copied from the interpreter's packages, which hold its tests. */
  clone?: { url: string; ref: string };
  scenario?: Scenario;
  /** The folder that holds its package. Default: the top. */
  path?: string;
}

// Each of these parts takes under a minute.
const DJANGO_TESTS = `basic queries lookup aggregation expressions model_fields many_to_many forms_tests
  template_tests.syntax_tests template_tests.filter_tests generic_views urlpatterns_reverse model_forms`;

const NETWORKX_TESTS = `classes utils readwrite algorithms/shortest_paths algorithms/traversal
  algorithms/flow/tests/test_maxflow.py algorithms/components algorithms/operators algorithms/bipartite`;

const SYMPY_TESTS = `logic/tests/test_inference.py core/tests/test_numbers.py core/tests/test_basic.py
  core/tests/test_symbol.py sets/tests/test_contains.py polys/tests/test_rings.py`;

const under = (folder: string, paths: string): string[] =>
  paths.split(/\s+/).map((path) => `${folder}/${path}`);

export const PROJECTS: Project[] = [
  {
    name: 'PyCG',
    mark: SNIPPETS,
    clone: {
      url: 'https://github.com/vitsalis/PyCG',
      ref: '8d5dc40837803beef1d8d379fbf2cdad6cd94641',
    },
  },
  {
    name: 'flask',
    mark: 'src/flask',
    clone: { url: 'https://github.com/pallets/flask', ref: '3.1.3' },
    // That test fails with the newest Werkzeug, also when it runs alone.
    scenario: { pytest: ['-k', 'not test_bad_environ_raises_bad_request'] },
    path: 'src',
  },
  { name: 'networkx', mark: 'networkx', scenario: { pytest: under('networkx', NETWORKX_TESTS) } },
  {
    name: 'sympy',
    mark: 'sympy',
    scenario: {
      pytest: ['-m', 'not slow and not tooslow', ...under('sympy', SYMPY_TESTS)],
    },
  },
  {
    name: 'django',
    mark: 'django',
    clone: { url: 'https://github.com/django/django', ref: '4.2.28' },
    scenario: {
      entry: 'tests/runtests.py',
      args: ['--parallel=1', ...DJANGO_TESTS.split(/\s+/)],
      claims: EXITS_WELL.file,
      timeout: 600,
    },
  },
];
