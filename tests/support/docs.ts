import { list, read, REPOSITORY } from './folders.js';

/** The code blocks of a page in one language, so that what the docs show is what is tested. */
export function codeBlocks(page: string, language: string): string[] {
  const blocks = read(REPOSITORY, page).matchAll(
    new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'),
  );
  return [...blocks].map((match) => match[1]);
}

/** Each command of a page's `console` blocks, with the text under it. */
export function consoleSteps(page: string) {
  return codeBlocks(page, 'console')
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((step) => {
      const [command, ...lines] = step.split('\n');
      return { command, shown: lines.join('\n') };
    });
}

export const PAGES = list(REPOSITORY, 'docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
