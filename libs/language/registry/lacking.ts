// Well-known languages that the first release had no oracle for, as most still have none. Their
// files are counted, so that none is passed over.

export interface LackingLanguage {
  title: string;
  extensions: string[];
}

const TABLE: Record<string, string> = {
  C: '.c .h',
  'C++': '.cpp .cc .cxx .hpp .hh .hxx',
  'C#': '.cs',
  Clojure: '.clj .cljs .cljc',
  Crystal: '.cr',
  Dart: '.dart',
  Elixir: '.ex .exs',
  Elm: '.elm',
  Erlang: '.erl .hrl',
  'F#': '.fs .fsx',
  Fortran: '.f90 .f95 .f',
  Go: '.go',
  Groovy: '.groovy',
  Haskell: '.hs',
  Java: '.java',
  Julia: '.jl',
  Kotlin: '.kt',
  Lua: '.lua',
  Nim: '.nim',
  'Objective-C': '.m .mm',
  OCaml: '.ml .mli',
  Perl: '.pl .pm',
  PHP: '.php',
  R: '.R .r',
  Ruby: '.rb',
  Rust: '.rs',
  Scala: '.scala',
  Solidity: '.sol',
  Swift: '.swift',
  'Visual Basic': '.vb',
  Zig: '.zig',
};

export const LACKING: readonly LackingLanguage[] = Object.entries(TABLE).map(([title, list]) => ({
  title,
  extensions: list.split(' '),
}));

/** What to do about sources in a language that has no oracle. */
export const LACKING_REMEDY =
  'To score tools against an expected.json that you write, set "language": "manual". To derive the edges, add a language package.';

/** The language that a user means by a name such as `csharp`, `C#` or `cs`. */
export function lackingNamed(name: string): LackingLanguage | undefined {
  const spelled = (text: string): string =>
    text.toLowerCase().replace('#', 'sharp').replace('golang', 'go').replace(/[ -]/g, '');
  return LACKING.find(
    ({ title, extensions }) => spelled(title) === spelled(name) || extensions.includes(`.${name}`),
  );
}
