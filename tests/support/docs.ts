import { read, REPOSITORY } from './folders.js';

/** The code blocks of a page in one language, so that what the docs show is what is tested. */
export function codeBlocks(page: string, language: string): string[] {
  const blocks = read(REPOSITORY, page).matchAll(
    new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'),
  );
  return [...blocks].map((match) => match[1]);
}
