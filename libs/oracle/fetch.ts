import { loadFixture, type FixtureLocation } from '../fixture/index.js';
import { fetchSource, type Caller } from '../runner/index.js';

/** The `oracle-fetch` target. It gives what happened, and a line that says so. */
export async function fetchFixture(
  location: FixtureLocation,
  { environment }: Caller,
  force?: boolean,
): Promise<{ status: 'fetched' | 'present' | 'not-pinned'; line: string }> {
  const fixture = loadFixture(location);
  const { source } = fixture.config;
  if (!source) return { status: 'not-pinned', line: 'has no pinned source' };
  const status = await fetchSource(fixture, source, { environment, force });
  return {
    status,
    line: status === 'fetched' ? `fetched ${source.commit}` : `has ${source.commit} already`,
  };
}
