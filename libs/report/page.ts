import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../files/index.js';
import type { FixtureData } from './client/data.js';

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
<header><a href="#">Fixture oracle: overview</a><button id="theme">Light or dark</button></header>
<main><noscript>This report needs JavaScript.</noscript></main>
<svg id="tips" width="0" height="0" aria-hidden="true"><marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0 8 4 0 8z"/></marker></svg>
<script id="data" type="application/json">${JSON.stringify(fixtures).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`;
}
