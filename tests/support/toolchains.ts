// Toolchains at other paths, which claim any version and pass the work on to the real ones.
import { mkdirSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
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

/** A program that prints what the real one does, with `claim` applied to it by sed if `asked` is an argument. */
function claiming(name: string, asked: string, claim: string, stream = 1) {
  const path = join(makeFolder(), name);
  const run = `'${real(name)}' "$@"`;
  const changed = `{ ${run} ${stream === 2 ? '2>&1 >&3' : ''} | sed '${claim}' >&${stream}; } 3>&1; exit`;
  writeScript(path, `case " $* " in *" ${asked} "*) ${changed};; esac\nexec ${run}`);
  return path;
}

/** The variables that choose other copies of these toolchains. With `isNewer`, each claims a later patch. */
export function otherToolchains(isNewer = false) {
  const patch = (before: string) =>
    isNewer ? `s/^\\(${before}[0-9]*\\.[0-9]*\\)\\.[0-9]*/\\1.999/` : '';
  return {
    FIXTURE_ORACLE_CLANG: claiming('clang', '-print-resource-dir', patch('.*clang version '), 2),
    FIXTURE_ORACLE_RUST_ANALYZER: claiming('rust-analyzer', '--version', patch('rust-analyzer ')),
    FIXTURE_ORACLE_RUBY: claiming('ruby', '-e', patch('')),
    FIXTURE_ORACLE_DOTNET: otherDotnet(isNewer),
  };
}

/** An SDK goes by the name of its folder. */
function otherDotnet(isNewer: boolean) {
  const [own, home] = [dirname(real('dotnet')), makeFolder()];
  const [version] = readdirSync(join(own, 'sdk'));
  const claimed = isNewer ? version.replace(/\d+$/, '999') : version;
  mkdirSync(join(home, 'sdk'));
  symlinkSync(join(own, 'sdk', version), join(home, 'sdk', claimed));
  symlinkSync(join(own, 'packs'), join(home, 'packs'));
  const listing = `[ "$1" = --list-sdks ] && echo '${claimed} [${home}/sdk]' && exit`;
  writeScript(join(home, 'dotnet'), `${listing}\nexec '${real('dotnet')}' "$@"`);
  return join(home, 'dotnet');
}

export function rustcWithoutSources() {
  const home = makeFolder({ 'lib/rustlib/x86_64-unknown-linux-gnu/lib/empty': '' });
  return claiming('rustc', 'sysroot', `s#.*#${home}#`);
}
