import type ts from 'typescript';
import {
  readSource,
  type Definition,
  type Outline,
  type Sources,
  type Statement,
} from '../../language/index.js';
import { InputError } from '../../model/index.js';
import { loadCompiler, readText } from './compiler.js';
import type { Problem } from './components/component.js';
import { readComponents } from './components/read.js';
import { isComponent } from './extensions.js';
import { lineAt, parseFile } from './parse.js';
import { nameOf } from './walk.js';

const is = loadCompiler();

const holdsDefinition = (node: ts.Node | undefined): boolean =>
  node !== undefined && (is.isFunctionLike(node) || is.isClassLike(node));

function kindOf(node: ts.Node): Definition['kind'] | undefined {
  if (is.isFunctionLike(node)) return is.isTypeNode(node) ? undefined : 'function';
  const isType =
    is.isInterfaceDeclaration(node) ||
    is.isTypeAliasDeclaration(node) ||
    is.isEnumDeclaration(node);
  if (isType || is.isClassLike(node)) return 'class';
  return is.isPropertyDeclaration(node) && !holdsDefinition(node.initializer)
    ? 'variable'
    : undefined;
}

/** The statements of a block, or the members of a class or an interface. */
function listIn(node: ts.Node): readonly ts.Node[] | undefined {
  if (is.isClassLike(node) || is.isInterfaceDeclaration(node)) return node.members;
  const body = bareBodyOf(node);
  if (body) return [body];
  return is.isCaseBlock(node) ? node.clauses : (node as Partial<ts.Block>).statements;
}

/** The statement that stands in a branch or a loop with no braces around it. */
function bareBodyOf(node: ts.Node): ts.Node | undefined {
  const body = is.isIfStatement(node)
    ? node.thenStatement
    : (node as Partial<ts.IterationStatement>).statement;
  return body && !is.isBlock(body) ? body : undefined;
}

function isMisplaced(node: ts.Node): boolean {
  if (is.isReturnStatement(node)) return !is.findAncestor(node, is.isFunctionLike);
  if (!is.isBreakOrContinueStatement(node)) return false;
  const takesIt = (one: ts.Node): boolean =>
    node.label
      ? is.isLabeledStatement(one) && one.label.text === node.label.text
      : is.isIterationStatement(one, false) ||
        (is.isBreakStatement(node) && is.isSwitchStatement(one));
  return !is.findAncestor(node, (one) => (is.isFunctionLike(one) ? 'quit' : takesIt(one)));
}

/** Turns offsets in the text into offsets in the bytes, if the bytes are plain UTF-8. */
function byteOffsets(text: string, bytes: Buffer): ((offset: number) => number) | undefined {
  const start = bytes.length - Buffer.byteLength(text);
  if ((start !== 0 && start !== 3) || !bytes.subarray(start).equals(Buffer.from(text)))
    return undefined;
  if (bytes.length - start === text.length) return (offset) => start + offset;
  return (offset) => start + Buffer.byteLength(text.slice(0, offset));
}

/** The names that a declaration gives, through any patterns. */
function variablesIn(
  node: ts.VariableDeclaration | ts.BindingElement,
): { name: string; node: ts.Node }[] {
  if (is.isIdentifier(node.name))
    return holdsDefinition(node.initializer) ? [] : [{ name: node.name.text, node }];
  return node.name.elements.flatMap((one) => (is.isBindingElement(one) ? variablesIn(one) : []));
}

export async function outlineOf(sources: Sources, file: string): Promise<Outline> {
  const component = isComponent(file)
    ? (await readComponents(sources, [file])).get(file)
    : undefined;
  const refusal = ({ line, message }: Problem): InputError =>
    new InputError(`${file}:${line}: ${message}`);
  if (component && 'message' in component) throw refusal(component);
  const text = component?.code ?? readText(sources, file);
  const parsed = parseFile(`/${file}${component?.suffix ?? ''}`, text);
  if (!('source' in parsed)) throw refusal(parsed);
  const { source } = parsed;
  // A component is cut by its lines, which takes its markup too.
  const toBytes = component ? undefined : byteOffsets(text, readSource(sources, file));
  const definitions: Definition[] = [];
  const kinds: number[] = [];
  let hasMisplaced = false;
  const define = (name: string, kind: Definition['kind'], node: ts.Node): void => {
    definitions.push({
      name,
      kind,
      line: lineAt(source, node.getStart(source)),
      endLine: lineAt(source, node.end),
    });
  };

  const top: Statement[][] = [];
  const stack = [{ node: source as ts.Node, prefix: '', blocks: top }];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const { node, blocks } = entry;
    kinds.push(node.kind);
    hasMisplaced ||= isMisplaced(node);
    const kind = kindOf(node);
    const name = kind && nameOf(node);
    if (kind && name) define(entry.prefix + name, kind, node);
    if (is.isVariableStatement(node) && node.parent === source) {
      for (const one of node.declarationList.declarations.flatMap(variablesIn))
        define(one.name, 'variable', one.node);
    }
    const prefix = name ? `${entry.prefix}${name}.` : entry.prefix;
    const listed = new Map(
      (toBytes && listIn(node))?.map((child): [ts.Node, Statement] => [
        child,
        { start: toBytes(child.getStart(source)), end: toBytes(child.end), blocks: [] },
      ]),
    );
    if (listed.size > 0) blocks.push([...listed.values()]);
    const otherwise = is.isIfStatement(node) ? node.elseStatement : undefined;
    if (otherwise && toBytes) {
      // The clause can go whole, with its keyword, and what is in it can take the place of the `if`.
      const body = {
        start: toBytes(otherwise.getStart(source)),
        end: toBytes(otherwise.end),
        blocks: [],
      };
      const inner = is.isBlock(otherwise) ? body.blocks : [[body]];
      blocks.push([
        { start: toBytes(otherwise.pos - 'else'.length), end: body.end, blocks: inner },
      ]);
      listed.set(otherwise, body);
    }
    is.forEachChild(node, (child) => {
      Object.assign(child, { parent: node });
      stack.push({ node: child, prefix, blocks: listed.get(child)?.blocks ?? blocks });
    });
  }
  return { definitions, statements: top[0] ?? [], shape: kinds.join(' '), hasMisplaced };
}
