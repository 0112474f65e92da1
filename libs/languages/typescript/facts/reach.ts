// What a file declares for files that do not import it.
import type ts from 'typescript';
import { loadCompiler } from '../compiler.js';
import { declaredName, type Module } from '../modules.js';
import { isConstEnum, namesDeclared } from './exports.js';
import type { Reach, RequestOf } from './facts.js';

const is = loadCompiler();

const statementsIn = ({ body }: ts.ModuleDeclaration): readonly ts.Statement[] =>
  body && is.isModuleBlock(body) ? body.statements : [];

function namesGiven(statement: ts.Statement): string[] {
  const modifiers = is.getCombinedModifierFlags(statement as ts.DeclarationStatement);
  return [
    ...namesDeclared(statement),
    ...(modifiers & is.ModifierFlags.Default ? ['default'] : []),
  ];
}

const isType = (statement: ts.Statement): boolean =>
  is.isInterfaceDeclaration(statement) || is.isTypeAliasDeclaration(statement);

export function readReach({ source, nodes }: Module, requestOf: RequestOf): Reach {
  const modules = nodes.filter(is.isModuleDeclaration);
  const reach: Reach = { ambient: [], augments: [], constants: [] };
  for (const node of modules) {
    const specifier = declaredName(node);
    const inner = statementsIn(node);
    if (specifier)
      reach.augments.push({
        from: requestOf(specifier),
        names: inner.flatMap(namesGiven),
        hasOnlyTypes: inner.every(isType),
      });
    else if (is.isStringLiteral(node.name)) reach.ambient.push(node.name.text);
  }
  for (const node of [...source.statements, ...modules.flatMap(statementsIn)].filter(isConstEnum)) {
    reach.constants.push(...namesGiven(node));
    for (let one = node.parent; one !== source; one = one.parent)
      if (is.isModuleDeclaration(one)) reach.constants.push(one.name.text);
  }
  return reach;
}
