// Finds a Ruby, and starts the helper with it. No gem is in sight, so Prism is Ruby's own.
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../files/index.js';
import {
  failedWith,
  type HelperKind,
  type Identified,
  type Toolchain,
  type ToolchainKind,
} from '../../language/bridge/index.js';
import { runChild, withoutVariables } from '../../process/index.js';
import { HELPER_FOLDER, PLACES } from './places.js';

const QUESTION = 'require "rbconfig"; puts RUBY_ENGINE, RUBY_VERSION, RbConfig::CONFIG["prefix"]';

async function ask(program: Toolchain['program'], timeoutSeconds: number): Promise<Identified> {
  const args = ['--disable-gems', '-e', QUESTION];
  const ending = await runChild({ ...program, args }, { timeoutSeconds });
  if (ending.exitCode !== 0) return failedWith(ending);
  const [engine, version = '', home = ''] = ending.stdout.toString().split(/\r?\n/);
  if (engine !== 'ruby') return { problem: 'is not the standard Ruby' };
  return { name: `Ruby ${version}`, version, home };
}

export const RUBY: ToolchainKind = {
  ...PLACES,
  title: 'Ruby',
  program: 'ruby',
  variable: 'FIXTURE_ORACLE_RUBY',
  homeVariable: 'RUBY_ROOT',
  installations: [
    '~/.rbenv/versions/*',
    '~/.rubies/*',
    '~/.rvm/rubies/*',
    '~/.asdf/installs/ruby/*',
    '~/.local/share/mise/installs/ruby/*',
  ],
  oldest: '3.4',
  remedy: 'Install Ruby 3.4 or later',
  environment: (inherited) => ({
    ...withoutVariables(inherited, /^(RUBYOPT|RUBYLIB|RUBYGEMS_|RUBY_|GEM_|BUNDLER?_)/i),
    // It is ignored by a Ruby that was built without that compiler.
    RUBY_YJIT_ENABLE: '1',
    // With a heap that starts larger, a quarter of the time is saved.
    ...Object.fromEntries([0, 1, 2].map((at) => [`RUBY_GC_HEAP_${at}_INIT_SLOTS`, '100000'])),
    RUBY_THREAD_VM_STACK_SIZE: String(16 * 2 ** 20),
  }),
  ask,
};

export const HELPER: HelperKind = {
  name: 'ruby',
  sources: { folders: [HELPER_FOLDER], extension: '.rb' },
  build: () => [],
  start: ({ program }) => ({
    ...program,
    args: ['--disable-gems', '-W0', '-Eutf-8', join(PACKAGE_ROOT, HELPER_FOLDER, 'main.rb')],
  }),
};
