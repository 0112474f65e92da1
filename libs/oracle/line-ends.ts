import { readBytes } from '../files/index.js';
import { hasExtension, sourceEndings } from '../language/index.js';
import { findCommands, runChild } from '../process/index.js';
import type { Subject } from './subject.js';

/** The files that `.gitattributes` marks `-text`, whose bytes are the same in every checkout. */
async function keptAsBytes(subject: Subject, files: readonly string[]): Promise<Set<string>> {
  const { root, caller, limits } = subject;
  const [git] = findCommands('git', caller.environment);
  if (!git) return new Set();
  const args = ['check-attr', '-z', '--stdin', 'text'];
  const { stdout } = await runChild(
    { file: git, args, cwd: root, environment: caller.environment },
    { timeoutSeconds: limits.timeoutSeconds, input: files.join('\0') },
  );
  const fields = stdout.toString().split('\0');
  return new Set(fields.filter((_, index) => index % 3 === 0 && fields[index + 2] === 'unset'));
}

/** Hashed files with CRLF line ends, which miss the results of an LF checkout. */
export async function findCrlfFiles(subject: Subject): Promise<string[]> {
  const { wholeListing: listing } = subject;
  // A pinned checkout has the commit's own bytes everywhere.
  if (subject.config.source) return [];
  const endings = sourceEndings(subject);
  const files = listing.files
    .filter(
      (file) =>
        hasExtension(file, endings) || /^(oracle\.|expected\.(json|references\.txt)$)/.test(file),
    )
    .filter((file) => readBytes(listing.locate(file)).includes('\r\n'));
  if (files.length === 0) return [];
  const intended = await keptAsBytes(subject, files);
  return files.filter((file) => !intended.has(file));
}
