// Toolchains at other paths, which claim any version and pass the work on to the real ones.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findCommands } from '../../libs/process/index.js';
import { makeFolder, read, writeScript } from './folders.js';

const real = (name: string) => realpathSync(findCommands(name, process.env)[0]);

export function otherGo(version?: string, home = makeFolder()) {
  const claim = `[ "$2" = GOVERSION ] && echo go${version} && exec '${real('go')}' env GOROOT`;
  writeScript(join(home, 'bin/go'), `${version ? claim : ''}\nexec '${real('go')}' "$@"`);
  return home;
}

export function otherJdk(version?: string, home = makeFolder()) {
  const own = dirname(dirname(real('javac')));
  for (const name of ['java', 'javac'])
    writeScript(join(home, 'bin', name), `exec '${join(own, 'bin', name)}' "$@"`);
  writeScript(join(home, 'release'), version ? `JAVA_VERSION="${version}"` : read(own, 'release'));
  return home;
}
