// It is not in the index, so that only a command that reads TOML loads the parser.
import { parse, TomlError } from 'smol-toml';
import { InputError } from '../model/index.js';

export function parseToml(text: string, label: string): unknown {
  try {
    return parse(text);
  } catch (cause) {
    if (!(cause instanceof TomlError)) throw cause;
    throw new InputError(
      `${label}:${cause.line}:${cause.column}: ${cause.message.split('\n')[0]}`,
      { cause },
    );
  }
}
