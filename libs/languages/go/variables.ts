/** Go's variables, but for those that only say where it keeps its caches and temporary files. */
export const STEERING =
  /^(CGO_\w+|GO(111MODULE|386|AMD64|ARCH|ARM|ARM64|AUTH|BIN|CACHEPROG|DEBUG|ENV|EXPERIMENT|FIPS140|FLAGS|INSECURE|MIPS|MIPS64|NOPROXY|NOSUMDB|OS|PACKAGESDRIVER|PPC64|PRIVATE|PROXY|RISCV64|ROOT|SUMDB|TOOLCHAIN|VCS|WASM|WORK))$/i;

/** With these, the go command downloads nothing, and reads none of what `go env -w` has stored. */
export const OFFLINE = { GOENV: 'off', GOPROXY: 'off', GOSUMDB: 'off', GOTOOLCHAIN: 'local' };
