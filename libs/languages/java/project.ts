// What a build's manifests say about one of its modules.

/** A module that another one sees, by its folder. */
export interface Dependency {
  folder: string;
  /** Only tests see it. */
  isForTests: boolean;
  /** Its tests are seen too. */
  withTests: boolean;
}

export interface Project {
  /** Empty for the top, and otherwise it ends in `/`, as all folders here do. */
  folder: string;
  mainRoots: string[];
  testRoots: string[];
  /** Where the build writes. What is there is no source. */
  output?: string;
  encoding?: string;
  dependencies: Dependency[];
  /** Its manifest is a program, which may add dependencies that cannot be read off it. */
  isOpen: boolean;
}

/** A module with the folders that both Maven and Gradle take when nothing else is said. */
export const conventional = (folder: string): Project => ({
  folder,
  mainRoots: [`${folder}src/main/java/`],
  testRoots: [`${folder}src/test/java/`],
  dependencies: [],
  isOpen: true,
});
