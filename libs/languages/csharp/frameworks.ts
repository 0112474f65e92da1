// What the SDK makes of the name of a target framework, such as net8.0.
import { compareVersions } from '../../language/bridge/index.js';

export interface Framework {
  family: '.NETFramework' | '.NETStandard' | '.NETCoreApp';
  version: string;
  /** As in net8.0-windows. */
  platform?: string;
}

const OLD_RELEASES = {
  '.NETFramework': '2.0 3.0 3.5 4.0 4.5 4.5.1 4.5.2 4.6 4.6.1 4.6.2 4.7 4.7.1 4.7.2 4.8 4.8.1',
  '.NETStandard': '1.0 1.1 1.2 1.3 1.4 1.5 1.6 2.0 2.1',
  '.NETCoreApp': '1.0 1.1 2.0 2.1 2.2 3.0 3.1',
};

export function readFramework(name: string): Framework | undefined {
  const [, kind, version, platform] =
    /^net(standard|coreapp|)(\d{1,3}(?:\.\d)?)(?:-([a-z]+)|$)/.exec(name.toLowerCase()) ?? [];
  if (!version) return undefined;
  if (!version.includes('.')) return { family: '.NETFramework', version: [...version].join('.') };
  return { family: kind === 'standard' ? '.NETStandard' : '.NETCoreApp', version, platform };
}

/** The one whose library is nearest to the SDK's own. */
export function newestOf(names: readonly string[]): string | undefined {
  const rank = (name: string): string => {
    const { family = '', version = '0', platform } = readFramework(name) ?? {};
    return `${Object.keys(OLD_RELEASES).indexOf(family) + 1}.${version}.${platform ? 0 : 1}`;
  };
  return names.toSorted((left, right) => compareVersions(rank(right), rank(left)))[0];
}

/** Whether code for `own` can use a library for `other`. */
export function isCompatible(own: Framework, other: Framework): boolean {
  if (own.family === other.family) return compareVersions(own.version, other.version) >= 0;
  const isCore = own.family === '.NETCoreApp';
  const since = other.version === '2.1' ? (isCore ? '3.0' : '99') : isCore ? '2.0' : '4.6.1';
  return other.family === '.NETStandard' && compareVersions(own.version, since) >= 0;
}

/** The symbols for `#if`, such as NET8_0 and NET6_0_OR_GREATER. */
export function symbolsOf({ family, version, platform }: Framework): string[] {
  const isNew = (release: string): boolean => family === '.NETCoreApp' && parseInt(release) >= 5;
  const stem = family.slice(1).toUpperCase();
  const symbolOf = (release: string): string =>
    family === '.NETFramework'
      ? `NET${release.replaceAll('.', '')}`
      : `${isNew(release) ? 'NET' : stem}${release.replace('.', '_')}`;
  const later = Array.from({ length: parseInt(version) + 1 }, (_, major) => `${major}.0`);
  const releases = [...OLD_RELEASES[family].split(' '), ...later.filter(isNew)].filter(
    (release) => compareVersions(release, version) <= 0,
  );
  return [
    ...[stem, symbolOf(version), ...(isNew(version) ? ['NET'] : [])],
    ...(platform ? [platform.toUpperCase()] : []),
    ...releases.map((release) => `${symbolOf(release)}_OR_GREATER`),
  ];
}

/** Since .NET 5, each release has brought one version of C#. */
export const languageOf = ({ family, version }: Framework): string | undefined =>
  family === '.NETCoreApp' && parseInt(version) >= 5 ? `${parseInt(version) + 4}.0` : undefined;
