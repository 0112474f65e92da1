// Sorts the names of one file into definitions and uses. A few are both, as `a` in `const { a } = b`.
import type ts from 'typescript';
import { isResolved, type Answer, type Reason, type Role, type Use } from '../../../model/index.js';
import { loadCompiler } from '../compiler.js';
import { isJavaScript } from '../extensions.js';
import { isAssignmentTarget } from '../undeclared.js';
import { unwrap } from '../walk.js';
import type { Answers, Name } from './answers.js';
import { declarationOf, isAccess, isAssignment, memberIn } from './declarations.js';
import type { Definitions } from './definitions.js';
import type { Fixture } from './fixture.js';
import { isDeclared, namesIn } from './names.js';
import { roleOf } from './roles.js';
import { isRequireCall, isSpecifier, specifierOf } from './specifiers.js';
import { declaresAlias, resolvedTo } from './symbols.js';
import type { Trees } from './trees.js';

const is = loadCompiler();

export interface Reading {
  fixture: Fixture;
  trees: Trees;
  definitions: Definitions;
}

const isKnown = (answer: Answer | undefined): answer is Answer =>
  answer !== undefined && !('reason' in answer);

/** Lists a file's definitions, and gives its uses. With only a reason for all, syntax alone sorts them. */
export function readNames(
  source: ts.SourceFile,
  { fixture, trees, definitions }: Reading,
  given: Answers | { reason: Reason },
): Use[] {
  const [answers, unknown] = 'reason' in given ? [undefined, given] : [given, undefined];
  const uses: Use[] = [];
  const isScript = isJavaScript(source.fileName);
  const { imports } = fixture.scans.get(trees.fileOf(source)!)!;
  const imported = new Set(imports.map(({ specifier }) => specifier));

  function use(node: ts.Node, role: Role, answer: Answer | undefined): void {
    if (!answer) return;
    const { line, column, name } = definitions.written(node, source)!;
    const container = definitions.scopes.containerOf(node);
    uses.push({ line, column, name, container, role, answer });
  }
  const define = (node: ts.Node): void => void definitions.at(node, source);

  function readSpecifier(name: ts.StringLiteralLike): void {
    // A function of the fixture's own may be called `require`.
    if (isRequireCall(name.parent) && !imported.has(name.text)) return;
    const { read, loaded } = trees.targetsOf(name, source);
    const files = [read, loaded].flatMap((file) => definitions.moduleOf(file) ?? []);
    const declared = answers?.ofDeclaredModule(name);
    const others = declared && isResolved(declared) && !is.isModuleDeclaration(name.parent);
    const targets = [...files, ...(others ? declared.targets : [])];
    const without = (): Answer => trees.answerWithout(name) ?? { reason: 'excluded' };
    use(name, 'import', targets.length > 0 ? resolvedTo(targets) : without());
  }

  function readKey(name: Name, key: ts.ObjectLiteralElement, known: Answers): void {
    const isPattern = isAssignmentTarget(key.parent);
    if (is.isShorthandPropertyAssignment(key))
      return use(name, isPattern ? 'write' : 'read', known.ofShorthand(key, isPattern));
    if (isPattern) return use(name, 'read', known.ofAssignedPart(name));
    const answer = known.ofKey(key);
    if (is.isJsxAttribute(key)) return use(name, 'write', answer ?? { reason: 'callee' });
    const isCode = is.isFunctionLike(is.isPropertyAssignment(key) ? unwrap(key.initializer) : key);
    if (isCode || !answer) define(name);
    use(name, 'write', answer);
  }

  function readDeclared(name: Name, known: Answers): void {
    const declaration = declarationOf(name);
    const { parent } = declaration;
    if (is.isObjectLiteralExpression(parent) || is.isJsxAttributes(parent))
      return readKey(name, declaration as ts.ObjectLiteralElement, known);
    // `export default a` defines nothing.
    if (is.isExportAssignment(declaration) && isEntityName(declaration.expression)) return;
    const isBinding = is.isBindingElement(declaration);
    const mayRequire = isScript && (isBinding || is.isVariableDeclaration(declaration));
    const required = mayRequire && specifierOf(declaration) && known.ofAlias(name);
    if (required) return use(name, 'import', required);
    const definition = definitions.at(name, source)!;
    if (is.isClassLike(parent) && is.isClassElement(declaration) && name.text !== undefined) {
      const bases = known.overriddenBy(declaration, name).filter((one) => one !== definition);
      if (bases.length > 0) definition.overrides = bases;
    } else if (isBinding && is.isObjectBindingPattern(parent)) {
      const isShorthand = !declaration.propertyName && !declaration.dotDotDotToken;
      const member = isShorthand ? known.ofPart(name, parent) : undefined;
      if (isKnown(member)) use(name, 'read', member);
    }
  }

  function readAssigned(name: Name, known: Answers): void {
    const exported = isScript ? known.ofAlias(name) : undefined;
    if (exported) use(name, 'import', name.text === 'exports' ? undefined : exported);
    else if (known.isDeclaring(name)) define(name);
    else use(name, 'write', known.ofUse(name));
  }

  function readName(name: Name, known: Answers): void {
    const { parent } = name;
    if (declaresAlias(parent)) {
      const alias = (parent as ts.NamedDeclaration).name!;
      const isValue = is.isImportEqualsDeclaration(parent) && alias !== name;
      return use(name, 'import', isValue ? known.ofUse(name) : known.ofAlias(alias));
    }
    if (isDeclared(name)) return readDeclared(name, known);
    if (is.isBindingElement(parent) && parent.propertyName === name) {
      const required = isScript && specifierOf(parent) && known.ofAlias(parent.name);
      return use(name, required ? 'import' : 'read', required || known.ofPart(name, parent.parent));
    }
    if (isAccess(parent) && memberIn(parent) === name) {
      const { parent: whole } = parent;
      if (isAssignment(whole) && whole.left === parent) return readAssigned(name, known);
    }
    const tag = declarationOf(name);
    const isNew = is.isJSDocParameterTag(tag) && !is.isJSDoc(tag.parent);
    if (isNew) define(name);
    else use(name, roleOf(name), known.ofUse(name));
  }

  for (const name of namesIn(source)) {
    if (is.isStringLiteralLike(name) && isSpecifier(name)) readSpecifier(name);
    else if (answers) readName(name as Name, answers);
    else if (declaresAlias(name.parent)) use(name, 'import', unknown);
    else if (isDeclared(name) && !is.isShorthandPropertyAssignment(name.parent)) define(name);
    else use(name, roleOf(name), unknown);
  }
  return uses;
}

function isEntityName(node: ts.Node): boolean {
  return is.isPropertyAccessExpression(node)
    ? isEntityName(node.expression)
    : is.isIdentifier(node);
}
