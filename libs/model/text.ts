export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? noun : plural}`;
}

/** A Markdown code block that no text inside it can end. */
export function codeBlock(lines: readonly string[], language = ''): string {
  const text = lines.join('\n');
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|#&~]/g, '\\$&').replace(/[\r\n]+/g, ' ');
}

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

const toOctal = (text: string): string =>
  [...new TextEncoder().encode(text)]
    .map((byte) => `\\${byte.toString(8).padStart(3, '0')}`)
    .join('');

/** One word of a command that the user can paste into a POSIX shell. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  if (!/\p{Cc}/u.test(text)) return quote(text);
  // A control character cannot be printed as it is, and not every shell has $'…'. The shell would
  // drop newlines from the end of what printf gives.
  const [, body = '', end = ''] = /^(.*?)(\n*)$/s.exec(text)!;
  return `"$(printf ${quote(body.replace(/^-|[\p{Cc}\\%]/gu, toOctal))})${end}"`;
}

/** As `shellWord`, for a path that must not look like an option. */
export const pathWord = (path: string): string => shellWord(path.replace(/^-/, './-'));

/** For XML and HTML. A character that XML cannot hold becomes U+FFFD. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function alignRows(rows: readonly (readonly string[])[]): string[] {
  const widths =
    rows[0]?.map((_, column) =>
      rows.reduce((most, row) => Math.max(most, row[column]!.length), 0),
    ) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);
