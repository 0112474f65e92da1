// The branches that a type checker may leave out, since it decides their conditions by itself.

const OF_SYSTEM = /\b(sys\.version_info|sys\.platform|os\.name)\b/;
const CHECKING = /\bTYPE_CHECKING\b/;
const NOT_CHECKING = /\bnot\s+(\w+\.)?TYPE_CHECKING\b/;

const indentOf = (text: string): number => text.search(/\S/);

/** It goes by indentation, from a line up through the heads of the blocks around it. */
export function isUnchecked(lines: readonly string[], line: number): boolean {
  let depth = indentOf(lines[line - 1] ?? '');
  let isLaterBranch = false;
  for (let at = line - 2; at >= 0 && (depth > 0 || isLaterBranch); at -= 1) {
    const text = lines[at]!;
    const indent = indentOf(text);
    if (indent < 0 || indent > depth || /^\s*[#)\]]/.test(text)) continue;
    if (indent < depth) isLaterBranch = false;
    else if (!isLaterBranch) continue;
    const [, word] = /^\s*(if|elif|else)\b/.exec(text) ?? [];
    const isDecided = isLaterBranch
      ? CHECKING.test(text) && !NOT_CHECKING.test(text)
      : NOT_CHECKING.test(text);
    if (word && (isDecided || OF_SYSTEM.test(text))) return true;
    [depth, isLaterBranch] = [indent, word === 'elif' || word === 'else'];
  }
  return false;
}
