// What tsserver and scip-typescript say that names mean.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fromBinary } from '@bufbuild/protobuf';
import { IndexSchema, SymbolRole } from '@c4312/scip/scip_pb.js';
import { execa } from 'execa';
import { describePosition, remember, type Position } from '../../libs/model/index.js';

/** The start of a definition. Its file starts with `..` if it is outside the project. */
export type Found = Position;

/** A witness's definitions for each name that it is asked about. */
export type Witness = (root: string, names: readonly Position[]) => Promise<Found[][]>;

/** Both witnesses count UTF-16 units, and the oracle counts code points. */
function columnsIn(root: string): Record<'toUnits' | 'toPoints', (at: Position) => Position> {
  const texts = new Map<string, string[]>();
  const lineAt = ({ file, line }: Position): string => {
    const read = (): string[] => readFileSync(join(root, file), 'utf8').split(/\r\n?|\n/);
    return remember(texts, file, read)[line - 1] ?? '';
  };
  return {
    toUnits: (at) => ({
      ...at,
      column: [...lineAt(at)].slice(0, at.column - 1).join('').length + 1,
    }),
    toPoints: (at) => ({ ...at, column: [...lineAt(at).slice(0, at.column - 1)].length + 1 }),
  };
}

interface Response {
  body?: { file: string; start: { line: number; offset: number }; unverified?: boolean }[];
}

export const tsserver =
  (program: string): Witness =>
  async (root, names) => {
    const { toUnits, toPoints } = columnsIn(root);
    const requests: object[] = [];
    let open: string | undefined;
    for (const [seq, at] of names.entries()) {
      const file = join(root, at.file);
      if (file !== open) requests.push({ seq: -1, command: 'open', arguments: { file } });
      open = file;
      const place = { file, line: at.line, offset: toUnits(at).column };
      requests.push({ seq, command: 'definition', arguments: place });
    }
    const server = execa(
      process.execPath,
      [program, '--disableAutomaticTypingAcquisition', '--suppressDiagnosticEvents'],
      {
        buffer: false,
        stderr: 'inherit',
      },
    );
    server.stdin.write(requests.map((one) => `${JSON.stringify(one)}\n`).join(''));
    const answers: Response[] = [];
    for await (const line of server) {
      if (line.includes('"command":"definition"')) answers.push(JSON.parse(line) as Response);
      // It exits as soon as its input ends, with answers unsent.
      if (answers.length === names.length) server.stdin.end();
    }
    // For an import that does not resolve, it names the file that would be there.
    return answers.map(({ body = [] }) =>
      body
        .filter(({ unverified }) => !unverified)
        .map(({ file, start }) =>
          toPoints({ file: relative(root, file), line: start.line, column: start.offset }),
        ),
    );
  };

export const scipCommand = (bin: string, root: string): string[] => [
  join(bin, 'scip-typescript'),
  ...['index', '--no-progress-bar', '--cwd', root, '--output', `${root}.scip`],
];

const OUTSIDE: Found = { file: '..', line: 1, column: 1 };

export const scipTypeScript =
  (bin: string): Witness =>
  async (root, names) => {
    const [program, ...args] = scipCommand(bin, root);
    await execa(program!, args);
    const { toPoints } = columnsIn(root);
    const defined = new Map<string, Found[]>();
    const used = new Map<string, string[]>();
    const { documents } = fromBinary(IndexSchema, readFileSync(`${root}.scip`));
    for (const { relativePath: file, occurrences } of documents) {
      for (const { range, symbol, symbolRoles } of occurrences) {
        const at = toPoints({ file, line: range[0]! + 1, column: range[1]! + 1 });
        const key = symbol.startsWith('local ') ? `${file} ${symbol}` : symbol;
        if (symbolRoles & SymbolRole.Definition) remember(defined, key, () => []).push(at);
        else remember(used, describePosition(at), () => []).push(key);
      }
    }
    // A symbol of the project's own that is defined nowhere in the index leads nowhere.
    const ownPackage = [...defined.keys()]
      .find((key) => key.startsWith('scip-'))!
      .split(' ', 4)
      .join(' ');
    const placesOf = (key: string): Found[] =>
      defined.get(key) ?? (key.startsWith('scip-') && !key.startsWith(ownPackage) ? [OUTSIDE] : []);
    // The range of a string starts at its quote.
    const keysAt = (at: Position): string[] | undefined => used.get(describePosition(at));
    return names.map((at) =>
      (keysAt(at) ?? keysAt({ ...at, column: at.column - 1 }) ?? []).flatMap(placesOf),
    );
  };
