import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../files/index.js';
import type { FixtureData } from './client/data.js';
import { fitSources } from './room.js';

const readBuilt = (name: string): string =>
  readFileSync(join(PACKAGE_ROOT, 'dist/report', name), 'utf8');

/** No text can end the script. A browser also reads it faster if it is all ASCII. */
const toScriptJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[<\x7f-\uffff]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** One file that needs no other. Its policy lets it run its own script, and load nothing. */
export function renderReport(fixtures: readonly FixtureData[]): string {
  const script = readBuilt('main.js');
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', script, 'base64')}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Fixture oracle</title>
<style>${readBuilt('style.css')}</style>
<div id="page"></div>
<noscript>This report needs JavaScript.</noscript>
<script id="data" type="application/json">${toScriptJson(fitSources(fixtures))}</script>
<script>${script}</script>
</html>
`;
}
