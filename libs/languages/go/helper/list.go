package main

// This is the adapter of the preset go-list. It shares nothing with the oracle's own reading.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

type listedPackage struct {
	Dir, ImportPath, ForTest                     string
	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	Imports, TestImports, XTestImports           []string
	EmbedFiles, TestEmbedFiles, XTestEmbedFiles  []string
}

// moduleFolders gives each folder with a go.mod that the go command does not pass over.
func moduleFolders(top string) (folders []string, err error) {
	err = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if path != top && entry.IsDir() && (name == "testdata" || name == "vendor" || name[0] == '.' || name[0] == '_') {
			return filepath.SkipDir
		}
		if name == "go.mod" {
			folders = append(folders, filepath.Dir(path))
		}
		return nil
	})
	if len(folders) == 0 {
		folders = []string{top}
	}
	return folders, err
}

func listPackages(goCommand, folder string, flags []string) (packages []listedPackage, err error) {
	command := exec.Command(goCommand, slices.Concat([]string{"list", "-e", "-deps", "-test", "-json"}, flags, []string{"./..."})...)
	command.Dir, command.Stderr = folder, os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list failed in %s: %w", folder, err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		var one listedPackage
		err = decoder.Decode(&one)
		// With -test come the packages that tests import, and also copies that are made for tests.
		if one.ForTest == "" && !strings.HasSuffix(one.ImportPath, ".test") {
			packages = append(packages, one)
		}
	}
	return packages, err
}

// printListedEdges links each file of a package to each file of the packages that it imports.
func printListedEdges(goCommand string, flags []string) error {
	top, err := os.Getwd()
	if err != nil {
		return err
	}
	folders, err := moduleFolders(top)
	if err != nil {
		return err
	}
	inFixture := func(folder string, names ...[]string) (files []string) {
		for _, name := range slices.Concat(names...) {
			if file, err := filepath.Rel(top, filepath.Join(folder, name)); err == nil && filepath.IsLocal(file) {
				files = append(files, filepath.ToSlash(file))
			}
		}
		return files
	}
	edges := map[string][]string{}
	for _, folder := range folders {
		packages, err := listPackages(goCommand, folder, flags)
		if err != nil {
			return err
		}
		filesOf := map[string][]string{}
		for _, one := range packages {
			filesOf[one.ImportPath] = inFixture(one.Dir, one.GoFiles, one.CgoFiles)
		}
		for _, one := range packages {
			link := func(sources, imports, embedded []string) {
				targets := append([]string{}, inFixture(one.Dir, embedded)...)
				for _, path := range imports {
					path, _, _ = strings.Cut(path, " [")
					targets = append(targets, filesOf[path]...)
				}
				for _, source := range inFixture(one.Dir, sources) {
					all := append(slices.Clone(targets), edges[source]...)
					slices.Sort(all)
					edges[source] = slices.Compact(all)
				}
			}
			link(slices.Concat(one.GoFiles, one.CgoFiles), one.Imports, one.EmbedFiles)
			link(one.TestGoFiles, one.TestImports, one.TestEmbedFiles)
			link(one.XTestGoFiles, one.XTestImports, one.XTestEmbedFiles)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(edges)
}
