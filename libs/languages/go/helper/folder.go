package main

import (
	"go/ast"
	"slices"
	"strings"
)

// A folder holds Go files, which are normally one package and its tests.
type folder struct {
	Name   string
	Files  []*source
	Module int
	// IsPassedOver is set for one that ./... does not match, such as testdata. It can be imported.
	IsPassedOver bool
	IsVendored   bool

	isLoaded bool
	units    []*unit
}

// A unit is the built files of a folder that give one name to their package.
type unit struct {
	folder *folder
	name   string
	path   string
	files  []*source
	// tests are the test files in the package itself, and outerTests those in its _test package.
	tests, outerTests []*source
	declared          declarations
}

func (f *folder) unitNamed(name, path string) *unit {
	at := slices.IndexFunc(f.units, func(one *unit) bool { return one.name == name })
	if at < 0 {
		at = len(f.units)
		f.units = append(f.units, &unit{folder: f, name: name, path: path})
	}
	return f.units[at]
}

// group sorts the files into units, as go/build does. That stops at a second name, and this goes on.
func (f *folder) group(path string) {
	built := slices.DeleteFunc(slices.Clone(f.Files), func(one *source) bool {
		return !one.isBuilt || one.tree.Name.Name == ""
	})
	isPlain := map[string]bool{}
	for _, one := range built {
		if !one.isTest() {
			isPlain[one.tree.Name.Name] = true
			owner := f.unitNamed(one.tree.Name.Name, path)
			owner.files = append(owner.files, one)
		}
	}
	for _, one := range built {
		name := one.tree.Name.Name
		if tested, isOuter := strings.CutSuffix(name, "_test"); one.isTest() && isOuter && !isPlain[name] {
			owner := f.unitNamed(tested, path)
			owner.outerTests = append(owner.outerTests, one)
		} else if one.isTest() {
			owner := f.unitNamed(name, path)
			owner.tests = append(owner.tests, one)
		}
	}
	for _, one := range f.units {
		one.declared = declarationsOf(one.files)
	}
}

// importable gives the packages that an import of the folder could mean. A stray program is none.
func (f *folder) importable() []*unit {
	units := slices.DeleteFunc(slices.Clone(f.units), func(one *unit) bool { return len(one.files) == 0 })
	if len(units) < 2 {
		return units
	}
	return slices.DeleteFunc(units, func(one *unit) bool { return one.name == "main" })
}

type declaration struct {
	file *source
	name *ast.Ident
}

// declarations has the names of a package's top level, and its methods as T.m.
type declarations map[string][]declaration

func declarationsOf(files []*source) declarations {
	all := declarations{}
	for _, file := range files {
		for _, one := range file.tree.Decls {
			prefix, names := "", namesIn(one)
			if method, ok := one.(*ast.FuncDecl); ok && method.Recv != nil {
				prefix, names = ownerOf(method)+".", []*ast.Ident{method.Name}
			}
			for _, name := range names {
				if key := prefix + name.Name; name.Name != "_" && key != "init" {
					all[key] = append(all[key], declaration{file, name})
				}
			}
		}
	}
	return all
}
