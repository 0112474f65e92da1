import { InputError, REVIEWED_LINE, type ReviewedLine } from '../../model/index.js';

export const EXPECTED_REFERENCES = 'expected.references.txt';

/** The references in the text. Blank lines and comments are passed over. */
export function parseReviewed(text: string, label: string): ReviewedLine[] {
  return text.split(/\r\n?|\n/).flatMap((written, index) => {
    const line = written.trim();
    if (line === '' || line.startsWith('#')) return [];
    if (REVIEWED_LINE.test(line.replace(/\s+/g, ' '))) return [line];
    throw new InputError(
      `${label}:${index + 1}: expected a reference, such as "main.py#run: call open -> box.py#Box.open". Mend the line, or delete the file and run update.`,
    );
  });
}
