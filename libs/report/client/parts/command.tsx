import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { shellWord } from '../../../model/text.js';
import { useFixture } from '../screen.js';

interface CopyProps {
  label: string;
  text: string;
  shortcut?: string;
}

export function CopyButton({ label, text, shortcut }: CopyProps): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      prompt('Copy this:', text);
    }
  };
  return (
    <span class="copy">
      <button data-key={shortcut} aria-keyshortcuts={shortcut} onClick={() => void copy()}>
        {label}
      </button>
      <span role="status">{copied === text && 'Copied'}</span>
    </span>
  );
}

/** It runs as it is where the report was made. Another checkout needs it without the folder. */
export function Command({
  command,
  shortcut,
}: {
  command: string;
  shortcut?: string;
}): JSX.Element {
  const { workspace, options } = useFixture().fixture;
  const here = ['npx', command, options].filter(Boolean).join(' ');
  const whole = `cd ${shellWord(workspace)} && ${here}`;
  return (
    <div class="runnable">
      <pre class="command">{whole}</pre>
      <CopyButton label="Copy the command" text={whole} shortcut={shortcut} />
      <CopyButton label="Copy without cd" text={here} />
    </div>
  );
}

export const ShrinkCommand = ({ command }: { command?: string }): JSX.Element | null =>
  command === undefined ? null : (
    <>
      <h4>To shrink it to a small fixture</h4>
      <Command command={command} shortcut="c" />
    </>
  );
