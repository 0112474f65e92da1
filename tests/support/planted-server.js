// A language server for a small part of Python. Its arguments name the ways in which it behaves.
import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { basename } from 'node:path';
import { setInterval, setTimeout } from 'node:timers';
import { fileURLToPath, pathToFileURL } from 'node:url';

const has = (flag) => process.argv.includes(flag);
const note = (text) => process.env.LOG && fs.appendFileSync(process.env.LOG, `${text}\n`);
const encoding = ['utf-8', 'utf-32'].find(has) ?? 'utf-16';
const width = (text) =>
  ({ 'utf-8': Buffer.byteLength(text), 'utf-16': text.length, 'utf-32': [...text].length })[
    encoding
  ];
const files = fs.readdirSync('.').filter((file) => file.endsWith('.py'));
const linesOf = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/);
const WORD = /[\p{L}_][\p{L}\d_]*/gu;

function definitionIn(file, name) {
  const pattern = new RegExp(`^(\\s*(?:def|class) |.*; |)${name}(?: =|\\(.*:|:)`);
  for (const [line, text] of linesOf(file).entries()) {
    const [, head] = pattern.exec(text) ?? [];
    if (head !== undefined) return { file, line, character: has('starts') ? 0 : width(head) };
  }
}

function resolve(file, { line, character }) {
  const text = linesOf(file)[line];
  const word = [...text.matchAll(WORD)].find(
    ({ index }) => width(text.slice(0, index)) === character,
  );
  if (!word) return undefined;
  const [name] = word;
  const [, owner] = /([\p{L}\d_]+)\.$/u.exec(text.slice(0, word.index)) ?? [];
  if (files.includes(`${name}.py`)) return { file: `${name}.py`, line: 0, character: 0 };
  if (has('blind') && owner) return undefined;
  const homes = has('by-name') ? files : [owner ? `${owner}.py` : file];
  return homes
    .filter((one) => files.includes(one))
    .map((one) => definitionIn(one, name))
    .find(Boolean);
}

function toAnswer({ file, ...start }) {
  const plain = pathToFileURL(file).href;
  const uri = has('escaped') ? plain.replace(/y$/, '%79') : plain;
  const range = { start, end: start };
  const top = { line: 0, character: 0 };
  if (has('links'))
    return [
      { targetUri: uri, targetRange: { start: top, end: start }, targetSelectionRange: range },
    ];
  return has('single') ? { uri, range } : [{ uri, range }];
}

function send(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  fs.writeSync(1, `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

const waiting = new Map();
const ask = (method, params) =>
  new Promise((done) => {
    waiting.set(method, done);
    send({ id: method, method, params });
  });

let isReady = !has('indexes') && !has('indexes-silently');
let settled;
const open = new Set();
const retried = new Set();
const progress = (kind) =>
  send({ method: '$/progress', params: { token: 1, value: { kind, title: 'Indexing' } } });

async function greet() {
  if (has('indexes')) progress('begin');
  setTimeout(() => {
    isReady = true;
    if (has('indexes')) progress('end');
  }, 600);
  if (!has('asks')) return;
  const answers = [
    await ask('workspace/configuration', { items: [{ section: 'mine.depth' }, { section: 'no' }] }),
    await ask('client/registerCapability', { registrations: [] }),
    await ask('window/workDoneProgress/create', { token: 2 }),
    await ask('mine/unheardOf', {}),
  ];
  note(JSON.stringify(answers.map(({ result, error }) => error?.code ?? result)));
}

async function define({ id, params: { textDocument, position } }) {
  await settled;
  note('definition');
  if (has('crashes')) {
    fs.writeSync(2, 'out of patience\n');
    process.exit(3);
  }
  if (has('hangs')) return fs.writeSync(2, 'thinking\n');
  if (has('noise')) return fs.writeSync(1, 'DEBUG: looking\r\n\r\n');
  if (has('malformed')) return send({ id, result: [{ path: 'a.py' }] });
  if (has('refuses')) return send({ id, error: { code: -32603, message: 'no index' } });
  const key = JSON.stringify([textDocument, position]);
  if (has('never-settles') || (has('modified') && !retried.has(key))) {
    retried.add(key);
    return send({ id, error: { code: -32801, message: 'content modified' } });
  }
  const found =
    isReady &&
    open.has(textDocument.uri) &&
    resolve(basename(fileURLToPath(textDocument.uri)), position);
  send({ id, result: found ? toAnswer(found) : null });
}

function handle(message) {
  const { id, method, params } = message;
  if (!method) return waiting.get(id)(message);
  if (method === 'textDocument/definition') return define(message);
  note(method);
  if (method === 'initialize')
    send({
      id,
      result: { capabilities: { positionEncoding: encoding, definitionProvider: true } },
    });
  if (method === 'initialized') settled = greet();
  if (method === 'textDocument/didOpen') note(`open ${open.add(params.textDocument.uri).size}`);
  if (method === 'textDocument/didClose') open.delete(params.textDocument.uri);
  if (method === 'shutdown') send({ id, result: null });
  if (method === 'exit' && !has('stays')) process.exit(0);
}

note(`pid ${process.pid}`);
if (has('forks')) note(`pid ${spawn('sleep', ['600'], { stdio: 'ignore' }).pid}`);
if (has('stays')) setInterval(() => {}, 1000);
let input = Buffer.alloc(0);
process.stdin.on('data', (chunk) => {
  input = Buffer.concat([input, chunk]);
  for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(input.toString('latin1')));) {
    const end = head[0].length + Number(head[1]);
    if (input.length < end) return;
    const body = input.subarray(head[0].length, end);
    input = input.subarray(end);
    handle(JSON.parse(body));
  }
});
