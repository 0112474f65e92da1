import type { ToolchainPlaces } from '../../language/bridge/index.js';

const CHANNEL = /^\s*(?:channel\s*=\s*["'])?(\d+\.\d+[\d.]*)/m;

/** Where users choose a Rust. A channel such as `stable` asks for no version. */
export const PLACES: ToolchainPlaces = {
  setting: 'rustc',
  versionFiles: {
    'rust-toolchain': CHANNEL,
    'rust-toolchain.toml': CHANNEL,
    '.tool-versions': /^\s*rust[ \t]+(\S+)/m,
  },
};

export const MANIFEST = 'Cargo.toml';
