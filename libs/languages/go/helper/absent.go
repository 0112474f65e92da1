package main

import (
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	majorVersion = regexp.MustCompile(`^v\d+$`)
	separators   = regexp.MustCompile(`[-.]`)
)

// likelyNames gives what a package with this path is called by custom, the likeliest first.
func likelyNames(importPath string) []string {
	last := path.Base(importPath)
	names := []string{last}
	if majorVersion.MatchString(last) {
		last = path.Base(path.Dir(importPath))
	}
	words := slices.DeleteFunc(separators.Split(last, -1), func(word string) bool {
		return word == "go" || majorVersion.MatchString(word)
	})
	return append(append(names, last, strings.Join(words, "")), words...)
}

// nameOfAbsent chooses the qualifier of a package that is not there. It takes no name that means
// anything else, so a bad choice can only leave a name unknown.
func (c *checking) nameOfAbsent(absent string) string {
	isTaken, isQualifier := map[string]bool{}, map[string]bool{}
	for _, file := range c.files {
		if !file.imports(absent) {
			continue
		}
		for _, spec := range file.tree.Imports {
			other := importPath(spec)
			if spec.Name != nil {
				isTaken[spec.Name.Name] = isTaken[spec.Name.Name] || other != absent
			}
			if other != absent {
				c.takeNames(spec, isTaken)
			}
		}
		for name := range c.qualifiersOf(file) {
			isQualifier[name] = true
		}
	}
	for _, name := range likelyNames(absent) {
		if isQualifier[name] && !isTaken[name] && c.declared[name] == nil {
			return name
		}
	}
	return "the package " + absent
}

// takeNames marks what an import binds, where that is known.
func (c *checking) takeNames(spec *ast.ImportSpec, isTaken map[string]bool) {
	other := importPath(spec)
	found := c.resolve(c.unit.folder, other)
	switch {
	case spec.Name != nil && spec.Name.Name == "." && found.unit != nil:
		for name := range found.unit.declared {
			isTaken[name] = isTaken[name] || ast.IsExported(name)
		}
	case spec.Name != nil:
	case found.unit != nil:
		isTaken[found.unit.name] = true
	case found.isStandard && majorVersion.MatchString(path.Base(other)):
		isTaken[path.Base(path.Dir(other))] = true
	case found.isStandard:
		isTaken[path.Base(other)] = true
	}
}

// qualifiersOf gives each name that stands before a dot and an exported name.
func (p *program) qualifiersOf(file *source) map[string]bool {
	if known := p.qualifiers[file]; known != nil {
		return known
	}
	names := map[string]bool{}
	ast.Inspect(file.tree, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.IsExported() {
			if name, ok := selector.X.(*ast.Ident); ok {
				names[name.Name] = true
			}
		}
		return true
	})
	p.qualifiers[file] = names
	return names
}

func pointee(of types.Type) types.Type {
	if pointer, ok := of.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return of
}

// embedsAbsent tells whether a type that is not known is embedded in at most that many steps.
func embedsAbsent(of types.Type, steps int) bool {
	level, seen := []types.Type{of}, map[types.Type]bool{}
	for ; steps > 0 && len(level) > 0; steps-- {
		var next []types.Type
		for _, one := range level {
			fields, _ := pointee(one).Underlying().(*types.Struct)
			for at := 0; fields != nil && at < fields.NumFields(); at++ {
				inner := pointee(fields.Field(at).Type())
				if !fields.Field(at).Embedded() || seen[inner] {
					continue
				}
				if inner.Underlying() == types.Typ[types.Invalid] {
					return true
				}
				seen[inner] = true
				next = append(next, inner)
			}
		}
		level = next
	}
	return false
}
