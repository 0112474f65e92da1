// Edits a YAML document so that each comment stays with what it is about.
import { isMap, isNode, isSeq, visit, type Document, type Node } from 'yaml';

/** An alias would lose its anchor with the row that has it, or change with that row's count. */
export function resolveAliases(document: Document): void {
  visit(document, {
    Alias(_, alias) {
      const { comment, commentBefore } = alias;
      const copy = alias.resolve(document)!.clone() as Node;
      return Object.assign(copy, { anchor: undefined, comment, commentBefore });
    },
  });
}

const joinComments = (...comments: (string | null | undefined)[]): string | undefined =>
  comments.filter(Boolean).join('\n') || undefined;

/** An item that goes takes the comments above it and in it, and no others. */
export function keepItems(list: unknown, isKept: (index: number) => boolean): void {
  if (!isSeq(list)) return;
  const items = list.items.filter(isNode);
  // The parser gives the first item's comment to the list, and an indented one to the item before.
  let above = list.commentBefore;
  list.commentBefore = undefined;
  for (const item of items) {
    item.commentBefore = joinComments(above, item.commentBefore);
    above = undefined;
    if (isMap(item) && !item.flow) [above, item.comment] = [item.comment, undefined];
  }
  list.comment = joinComments(above, list.comment);
  list.items = items.filter((_, index) => isKept(index));
}
