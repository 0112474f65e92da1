import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { execa } from 'execa';
import type * as types from 'typescript';
import { makeFolder, REPOSITORY } from '../../../tests/support/folders.js';
import { loadCompiler } from './compiler.js';
import {
  ANY_OUTPUT_PATH,
  docCommentsOf,
  folderOfPaths,
  forgetImports,
  hasModuleSyntax,
  isAmbientNode,
  isAssignmentTarget,
  isExpressionNode,
  isTypeOnlyAlias,
  jsxRuntimeOf,
  listImports,
  listingMatcher,
  markingOnly,
  membersFilledBy,
  moduleDetector,
  namespaceFlags,
  scriptGlobals,
  scriptLocal,
  SCRIPTS_ONLY,
  shownOptions,
  withAliasesTo,
} from './undeclared.js';

const ts = loadCompiler();
const root = makeFolder({
  'common/base.json': { compilerOptions: { paths: { alias: ['./x.ts'] }, module: 'node16' } },
  'app/tsconfig.json': {
    extends: '../common/base.json',
    compilerOptions: { rootDirs: ['src', 'made'], jsx: 'react-jsx' },
  },
  'app/src/a.ts': '',
  'app/src/a.spec.ts': '',
  'app/src/deep/b.tsx': '',
  'app/src/notes.md': '',
  'app/other.ts': '',
});
const config = join(root, 'app/tsconfig.json');
const parsed = ts.getParsedCommandLineOfConfigFile(config, undefined, ts.sys as never)!;

function entriesOnDisk(folder: string) {
  const entries = readdirSync(folder, { withFileTypes: true });
  const names = (isFile: boolean) =>
    entries.filter((one) => one.isFile() === isFile).map(({ name }) => name);
  return { files: names(true), directories: names(false) };
}

test('a listing is matched as the disk is', () => {
  const query = [join(root, 'app'), ['.ts', '.tsx'], ['**/*.spec.ts'], ['src']] as const;
  const matched = listingMatcher(root, entriesOnDisk)(...query);
  expect(matched).toHaveLength(2);
  expect(matched).toEqual(ts.sys.readDirectory(...query));
});

test('the options are those that tsc shows', async () => {
  const tsc = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
  const { stdout } = await execa(process.execPath, [tsc, '--showConfig', '-p', config]);
  const shown = shownOptions(parsed, config, join(root, 'app'));
  expect(shown).toMatchObject({ module: 'node16', rootDirs: ['./src', './made'] });
  expect(shown).toEqual(JSON.parse(stdout).compilerOptions);
});

test('inherited paths start from the folder of the config that gave them', () => {
  expect(folderOfPaths(parsed)).toBe(join(root, 'common'));
});

test("a node's JSDoc is that among its children", () => {
  const source = ts.createSourceFile(
    'a.js',
    '/** one */ /** two */ let a;',
    ts.ScriptTarget.Latest,
  );
  const [node] = source.statements;
  const starts = (nodes: readonly { pos: number }[]) => nodes.map(({ pos }) => pos);
  expect(docCommentsOf(node)).toHaveLength(2);
  expect(starts(docCommentsOf(node)!)).toEqual(starts(node.getChildren(source).filter(ts.isJSDoc)));
});

describe('in a program', () => {
  const folder = makeFolder({
    'one.ts': 'function twice() {}',
    'two.ts': 'function twice() {}',
    'lib.ts': 'export class Box {}',
    'lib.js': '',
    'lib.d.mts': '',
    'lib.mjs': '',
    'typed.ts': "export type * from './lib';",
    'main.ts': "import { Box } from './lib'; import { Box as Typed } from './typed'; new Box();",
  });
  const at = (file: string) => join(folder, file);
  const open = (options: object = {}) =>
    ts.createProgram(['one.ts', 'two.ts', 'main.ts'].map(at), {
      noLib: true,
      noCheck: true,
      ...options,
    });

  test("a script's own name is told from another script's", () => {
    const program = open();
    program.getTypeChecker();
    const source = program.getSourceFile(at('two.ts'))!;
    expect(scriptLocal(source, 'twice')?.declarations).toEqual([source.statements[0]]);
  });

  test('an alias is type-only behind "export type *" alone', () => {
    const program = open();
    const checker = program.getTypeChecker();
    const aliases = checker.getSymbolsInScope(
      program.getSourceFile(at('main.ts'))!,
      ts.SymbolFlags.Alias,
    );
    expect(aliases.map((one) => [one.name, isTypeOnlyAlias(checker, one)])).toEqual([
      ['Box', false],
      ['Typed', true],
    ]);
  });

  test.each([true, false])(
    'an emit keeps an import only if it is shown the use (%s)',
    (isShown) => {
      const program = open();
      let text = '';
      markingOnly(
        program.getTypeChecker(),
        () => isShown,
        () => program.emit(program.getSourceFile(at('main.ts')), (_, written) => (text = written)),
      );
      expect(text.includes('./lib')).toBe(isShown);
    },
  );

  test('a file is emitted over a script of its name, if any output path will do', () => {
    const emits = (options: object) => {
      const program = ts.createProgram([at('lib.ts'), at('lib.js')], {
        noLib: true,
        allowJs: true,
        ...options,
      });
      return !program.emit(program.getSourceFile(at('lib.ts')), () => {}).emitSkipped;
    };
    expect([emits({}), emits(ANY_OUTPUT_PATH)]).toEqual([false, true]);
  });

  test('a name leads past its declaration file, if only scripts count', () => {
    const resolved = (options: object) =>
      ts.resolveModuleName('./lib.mjs', at('main.ts'), options, ts.sys).resolvedModule
        ?.resolvedFileName;
    expect([resolved({}), resolved(SCRIPTS_ONLY)]).toEqual([at('lib.d.mts'), at('lib.mjs')]);
  });
});

test('the options can make a module of a file, and give its JSX a runtime', () => {
  const options = { jsx: ts.JsxEmit.ReactJSXDev, jsxImportSource: 'ui' };
  const parse = (text: string) =>
    ts.createSourceFile('a.tsx', text, {
      languageVersion: ts.ScriptTarget.Latest,
      setExternalModuleIndicator: moduleDetector(options),
    });
  expect(['<p />', '1'].map(parse).map(ts.isExternalModule)).toEqual([true, false]);
  expect([options, {}].map((one) => jsxRuntimeOf(parse('<p />'), one))).toEqual([
    'ui/jsx-dev-runtime',
    undefined,
  ]);
});

describe('for references', () => {
  const files = {
    'script.ts': 'let a: { kind: 1; b: 1 } | { kind: 2; b: 2 } = { kind: 2, b: 2 }; [a] = [a];',
    'common.js': 'const c = 1; module.exports = c;',
    'view.tsx': 'export const d = <p />;',
  };
  const sources = Object.entries(files).map(([name, text]) =>
    ts.createSourceFile(`/${name}`, text, ts.ScriptTarget.Latest, true),
  );
  const [script, , view] = sources;
  const programWith = (options: object) =>
    ts.createProgram(
      sources.map(({ fileName }) => fileName),
      { noLib: true, allowJs: true, ...options },
      {
        ...ts.createCompilerHost({}),
        getSourceFile: (path) => sources.find(({ fileName }) => fileName === path),
      },
    );
  const checker = programWith({ jsx: ts.JsxEmit.ReactJSX }).getTypeChecker();

  test('only a script has globals', () => {
    expect(sources.flatMap(scriptGlobals).map(({ name }) => name)).toEqual(['a']);
  });

  test('a name in a pattern is assigned to, and one in a list is not', () => {
    const { expression } = script.statements[1] as types.ExpressionStatement;
    const { left, right } = expression as types.BinaryExpression;
    const lists = [left, right] as types.ArrayLiteralExpression[];
    expect(lists.map(({ elements }) => isAssignmentTarget(elements[0]))).toEqual([true, false]);
  });

  test('a discriminant chooses the member that a key fills in', () => {
    const [{ initializer }] = (script.statements[0] as types.VariableStatement).declarationList
      .declarations;
    const object = initializer as types.ObjectLiteralExpression;
    const members = membersFilledBy(
      object.properties[1],
      checker.getContextualType(object)!,
      checker,
    );
    expect(members.map(({ valueDeclaration }) => valueDeclaration!.getText())).toEqual(['b: 2']);
  });

  test('a second program can give a tree another JSX runtime', () => {
    const options = { jsx: ts.JsxEmit.ReactJSX, jsxImportSource: 'other' };
    const errors = () =>
      JSON.stringify(
        programWith(options)
          .getSemanticDiagnostics(view)
          .map((one) => one.messageText),
      );
    expect(errors).toThrow('Debug Failure');
    sources.forEach(forgetImports);
    expect(errors()).toContain('other/jsx-runtime');
  });
});

test("a file's list of imports is what it was given, beside those of its statements", () => {
  const text = "import './a'; require('./b'); require('./c');";
  const source = ts.createSourceFile('/m.js', text, ts.ScriptTarget.Latest, true);
  const options = { allowJs: true, noLib: true, types: [] };
  let asked: string[] = [];
  const host: types.CompilerHost = {
    ...ts.createCompilerHost(options),
    getSourceFile: () => source,
    resolveModuleNameLiterals: (names) => {
      asked = names.map((name) => name.text);
      return names.map(() => ({ resolvedModule: undefined }));
    },
  };
  const call = (source.statements[2] as types.ExpressionStatement).expression;
  listImports(source, options, host, [(call as types.CallExpression).arguments[0] as never]);
  ts.createProgram(['/m.js'], options, host);
  expect([asked, source.text]).toEqual([['./a', './c'], text]);
});

test('an alias can be given its target for a while', () => {
  const folder = makeFolder({ 'a.ts': 'const b = 1, c = 2; export { b, c };' });
  const program = ts.createProgram([join(folder, 'a.ts')], { noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const [b, c] = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFiles()[0])!,
  );
  const ends = () => [checker.getAliasedSymbol(b).name, checker.getImmediateAliasedSymbol(b)!.name];
  expect(withAliasesTo(checker.getAliasedSymbol(c), [b], ends)).toEqual(['c', 'c']);
  expect(ends()).toEqual(['b', 'b']);
});

test('a namespace has the flags that the binder gives it', () => {
  const text = 'namespace A { let a } namespace B { type b = 1 } namespace C { const enum c {} }';
  const path = join(makeFolder({ 'a.ts': text }), 'a.ts');
  const program = ts.createProgram([path], { noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const nodes = program.getSourceFile(path)!.statements.filter(ts.isModuleDeclaration);
  const bound = nodes.slice(0, 2).map(({ name }) => checker.getSymbolAtLocation(name)!.flags);
  expect(nodes.map(namespaceFlags)).toEqual([...bound, undefined]);
});

test('syntax tells a module, an ambient node and an expression', () => {
  const parse = (text: string) => ts.createSourceFile('a.ts', text, ts.ScriptTarget.Latest, true);
  expect(['export {}', 'let a'].map(parse).map(hasModuleSyntax)).toEqual([true, false]);
  const nodes = parse('declare let a: b; let c = d;')
    .statements.filter(ts.isVariableStatement)
    .map(({ declarationList: { declarations } }) => declarations[0])
    .map(({ type, initializer }) => (type as types.TypeReferenceNode)?.typeName ?? initializer);
  expect(nodes.map(isAmbientNode)).toEqual([true, false]);
  expect(nodes.map(isExpressionNode)).toEqual([false, true]);
});
