import { join } from 'node:path';
import { relativePath, type FixtureLocation } from '../files/index.js';
import { describeLine } from '../model/index.js';
import type { Violation } from './violation.js';

/** SARIF 2.1.0, with paths from the workspace root, as code scanning wants them. */
export function toSarif(
  folders: readonly { location: FixtureLocation; violations: readonly Violation[] }[],
): object {
  const results = folders.flatMap(({ location: { root, workspaceRoot }, violations }) =>
    violations.map(({ rule, file, cell, line, container, message, chain }) => {
      const uri = relativePath(workspaceRoot, join(root, file))
        .split('/')
        .map(encodeURIComponent)
        .join('/');
      // A line of a cell is no line of the notebook's file.
      const physicalLocation = {
        artifactLocation: { uri },
        region: { startLine: cell ? 1 : line },
      };
      const text = cell ? `${describeLine({ cell, line })}: ${message}` : message;
      return {
        ruleId: rule,
        level: 'error',
        message: { text: chain ? `${text}: ${chain.join(' → ')}` : text },
        locations: [
          {
            physicalLocation,
            ...(container && { logicalLocations: [{ fullyQualifiedName: container }] }),
          },
        ],
      };
    }),
  );
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].map((id) => ({ id }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'fixture-oracle', rules } }, results }],
  };
}
