package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A library is the standard library for one platform. Its packages are checked from their source
// when they are first imported, and kept for later requests.
type library struct {
	context  build.Context
	sizes    types.Sizes
	folders  map[string]string
	packages map[string]*types.Package
}

var libraries = map[string]*library{}

// toolTags asks another process, since go/build works them out once, from the environment.
func toolTags(goos, goarch string) []string {
	if goos == build.Default.GOOS && goarch == build.Default.GOARCH {
		return build.Default.ToolTags
	}
	self, _ := os.Executable()
	command := exec.Command(self, "tags")
	command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch)
	output, err := command.Output()
	if err != nil {
		refuse("The build tags of %s/%s cannot be found: %v", goos, goarch, err)
	}
	return strings.Fields(string(output))
}

func libraryFor(wanted platform) *library {
	key := fmt.Sprint(wanted.Goroot, wanted.Goos, wanted.Goarch, wanted.Tags)
	if known := libraries[key]; known != nil {
		return known
	}
	made := &library{
		context: build.Context{
			GOROOT:      wanted.Goroot,
			GOOS:        wanted.Goos,
			GOARCH:      wanted.Goarch,
			Compiler:    "gc",
			BuildTags:   wanted.Tags,
			ToolTags:    toolTags(wanted.Goos, wanted.Goarch),
			ReleaseTags: build.Default.ReleaseTags,
		},
		sizes:    types.SizesFor("gc", wanted.Goarch),
		folders:  map[string]string{},
		packages: map[string]*types.Package{"unsafe": types.Unsafe},
	}
	if len(made.filesOf("errors")) == 0 {
		refuse("%s lacks the source of the standard library. Install Go with it.", wanted.Goroot)
	}
	libraries[key] = made
	return made
}

// locate compares names itself, so that their case counts on every system.
func (l *library) locate(path string) string {
	found, isKnown := l.folders[path]
	if isKnown {
		return found
	}
	found = filepath.Join(l.context.GOROOT, "src")
	for _, name := range strings.Split(path, "/") {
		entries, _ := os.ReadDir(found)
		if !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == name }) {
			found = ""
			break
		}
		found = filepath.Join(found, name)
	}
	l.folders[path] = found
	return found
}

func (l *library) filesOf(path string) (sources []*source) {
	place := l.locate(path)
	entries, _ := os.ReadDir(place)
	for _, entry := range entries {
		one := &source{Name: path + "/" + entry.Name(), Path: filepath.Join(place, entry.Name())}
		if strings.HasSuffix(one.Name, ".go") && !one.isTest() && !entry.IsDir() {
			sources = append(sources, one)
		}
	}
	return sources
}

func (l *library) has(path string) bool {
	return l.packages[path] != nil || !hasHost(path) && len(l.filesOf(path)) > 0
}

// hasHost tells a path that no standard package can have.
func hasHost(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return strings.Contains(first, ".")
}

func (l *library) Import(path string) (*types.Package, error) {
	if hasHost(path) {
		path = "vendor/" + path
	}
	if known := l.packages[path]; known != nil {
		return known, nil
	}
	sources := l.filesOf(path)
	loadAll(sources, l.context)
	var trees []*ast.File
	for _, one := range sources {
		if one.isBuilt {
			trees = append(trees, one.tree)
		}
	}
	if len(trees) == 0 {
		return nil, fmt.Errorf("build constraints exclude all its files")
	}
	config := types.Config{Importer: l, Sizes: l.sizes, IgnoreFuncBodies: true, Error: func(error) {}}
	pruneToExports(trees)
	l.packages[path], _ = config.Check(path, fileSet, trees, nil)
	return l.packages[path], nil
}
