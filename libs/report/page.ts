import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../files/index.js';
import type { FixtureData } from './client/data.js';
import { fitSources } from './room.js';

const readBuilt = (name: string): string =>
  readFileSync(join(PACKAGE_ROOT, 'dist/report', name), 'utf8');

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
<script id="data" type="application/json">${JSON.stringify(fitSources(fixtures)).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`;
}
