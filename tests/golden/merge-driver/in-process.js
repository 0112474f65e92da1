import { mergeOracleFiles } from '../../../dist/index.js';

export async function merge([base, ours, theirs, path]) {
  return (await mergeOracleFiles({ base, ours, theirs, path })).conflicts;
}
