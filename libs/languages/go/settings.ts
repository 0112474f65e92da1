import * as z from 'zod';
import type { Sources } from '../../language/index.js';

const SYSTEMS =
  'aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows';
const PROCESSORS =
  '386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm';

export const settings = z.object({
  goos: z
    .enum(SYSTEMS.split(' '))
    .optional()
    .describe('Go: the system that the files are built for. Default: linux, on any machine.'),
  goarch: z
    .enum(PROCESSORS.split(' '))
    .optional()
    .describe('Go: the processor that the files are built for. Default: amd64, on any machine.'),
  tags: z
    .array(z.string().regex(/^[\p{L}\p{Nd}_.]+$/u, 'must be one build tag, such as "integration".'))
    .optional()
    .describe('Go: the build tags that are set. With "cgo", files that import "C" are read.'),
  modulePath: z
    .string()
    .regex(/^[^\s\\/]+(\/[^\s\\/]+)*$/, 'must be an import path, such as "example.com/shop".')
    .optional()
    .describe("Go: the import path of the fixture's folder, if that has no go.mod."),
  go: z
    .string()
    .min(1)
    .optional()
    .describe('Go: a path, a command or a version such as "1.24". It never falls back.'),
});

export type GoSettings = z.output<typeof settings>;
export type GoSources = Sources<GoSettings>;

/** All that decides which files are built. */
export interface Platform {
  goos: string;
  goarch: string;
  tags: string[];
  cgo: boolean;
}

export const DEFAULT_PLATFORM = { goos: 'linux', goarch: 'amd64' };

export function platformOf({ goos, goarch, tags = [] }: GoSettings): Platform {
  return {
    goos: goos ?? DEFAULT_PLATFORM.goos,
    goarch: goarch ?? DEFAULT_PLATFORM.goarch,
    tags: tags.filter((tag) => tag !== 'cgo'),
    cgo: tags.includes('cgo'),
  };
}
