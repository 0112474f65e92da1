package main

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A world has one checked package for each unit. The tests of a package get a world of their own,
// in which it has its test files, and in which all that imports it is checked again.
type world struct {
	packages map[*unit]*types.Package
	isOpen   map[*unit]bool
	tested   *unit
}

func newWorld(tested *unit) *world {
	return &world{map[*unit]*types.Package{}, map[*unit]bool{}, tested}
}

// A checking is one run of the type checker.
type checking struct {
	*program
	world    *world
	unit     *unit
	files    []*source
	declared declarations

	pkg    *types.Package
	info   *types.Info
	errors map[*token.File][]types.Error
	// cyclic has the paths of the imports that lead back to this package.
	cyclic map[string]bool
}

var (
	errAbsent = errors.New("the package is not there")
	errCycle  = errors.New("import cycle")
)

// Import gives a package together with an error, so that the checker knows its name and no more.
func (c *checking) Import(path string) (*types.Package, error) {
	found := c.resolve(c.unit.folder, path)
	if found.isStandard {
		return c.library.Import(path)
	}
	if found.unit == nil {
		return types.NewPackage(path, c.nameOfAbsent(path)), errAbsent
	}
	if imported := c.packageOf(found.unit, c.world); imported != nil {
		return imported, nil
	}
	c.cyclic[path] = true
	return types.NewPackage(path, found.unit.name), errCycle
}

// packageOf gives nil for a package that is being checked.
func (p *program) packageOf(u *unit, w *world) *types.Package {
	if w.tested != nil && !p.reachedFrom(u)[w.tested] {
		w = p.plain
	}
	if w.packages[u] == nil && !w.isOpen[u] {
		w.isOpen[u] = true
		var reported []*source
		if w == p.plain {
			reported = u.files
		}
		w.packages[u] = p.checkAndReport(w, u, u.path, u.files, reported)
	}
	return w.packages[u]
}

// reachedFrom gives a unit and all that it imports, directly or not.
func (p *program) reachedFrom(start *unit) map[*unit]bool {
	if known := p.reached[start]; known != nil {
		return known
	}
	reached := map[*unit]bool{start: true}
	for queue := []*unit{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range p.importsOf(queue[0]) {
			if !reached[next] {
				reached[next] = true
				queue = append(queue, next)
			}
		}
	}
	p.reached[start] = reached
	return reached
}

func (p *program) importsOf(u *unit) []*unit {
	units, isKnown := p.imported[u]
	if !isKnown {
		units = p.importedBy(u.files...)
		p.imported[u] = units
	}
	return units
}

func (p *program) importedBy(files ...*source) (units []*unit) {
	for _, file := range files {
		for _, spec := range file.tree.Imports {
			if found := p.resolve(file.folder, importPath(spec)).unit; found != nil && !slices.Contains(units, found) {
				units = append(units, found)
			}
		}
	}
	return units
}

// checkWithTests reports each node of a unit.
func (p *program) checkWithTests(u *unit) {
	if len(u.files) > 0 {
		p.packageOf(u, p.plain)
	}
	if !slices.ContainsFunc(slices.Concat(u.tests, u.outerTests), isReadable) {
		return
	}
	w := p.plain
	if len(u.tests) > 0 {
		w = newWorld(u)
		w.isOpen[u] = true
		w.packages[u] = p.checkAndReport(w, u, u.path, slices.Concat(u.files, u.tests), u.tests)
	}
	if len(u.outerTests) > 0 {
		p.checkAndReport(w, u, u.path+"_test", u.outerTests, u.outerTests)
	}
}

func isReadable(file *source) bool { return file.isNode && file.problem == nil }

// checkAndReport checks a package. Of two declarations of a name the checker takes the first, so in a
// folder of scripts, each file that would lose one of its own is checked again, ahead of the others.
func (p *program) checkAndReport(w *world, u *unit, path string, files, reported []*source) *types.Package {
	declared := declarationsOf(files)
	loses := map[*source]bool{}
	for _, namesakes := range declared {
		for _, one := range namesakes[1:] {
			loses[one.file] = loses[one.file] || one.file != namesakes[0].file
		}
	}
	run := func(files, reported []*source) *types.Package {
		c := &checking{program: p, world: w, unit: u, files: files, declared: declared}
		c.check(path, reported)
		for _, file := range reported {
			p.send(c.report(file))
		}
		return c.pkg
	}
	var together []*source
	for _, file := range reported {
		if isReadable(file) && loses[file] {
			at := slices.Index(files, file)
			run(slices.Concat(files[at:at+1], files[:at], files[at+1:]), files[at:at+1])
		} else if isReadable(file) {
			together = append(together, file)
		}
	}
	return run(files, together)
}

func withoutBodies(tree *ast.File) *ast.File {
	copied := *tree
	copied.Decls = slices.Clone(tree.Decls)
	for at, one := range copied.Decls {
		if function, ok := one.(*ast.FuncDecl); ok {
			signature := *function
			signature.Body = nil
			copied.Decls[at] = &signature
		}
	}
	return &copied
}

func (c *checking) check(path string, reported []*source) {
	c.errors, c.cyclic = map[*token.File][]types.Error{}, map[string]bool{}
	var trees []*ast.File
	for _, file := range c.files {
		if slices.Contains(reported, file) {
			trees = append(trees, file.tree)
		} else {
			trees = append(trees, withoutBodies(file.tree))
		}
	}
	config := types.Config{
		Importer:         c,
		Sizes:            c.library.sizes,
		FakeImportC:      true,
		IgnoreFuncBodies: len(reported) == 0,
		Error: func(err error) {
			if one, ok := err.(types.Error); ok {
				file := fileSet.File(one.Pos)
				c.errors[file] = append(c.errors[file], one)
			}
		},
	}
	if !c.unit.folder.IsVendored {
		config.GoVersion = c.Modules[c.unit.folder.Module].GoVersion
	}
	if len(reported) > 0 {
		c.info = &types.Info{
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Implicits:  map[ast.Node]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
			Scopes:     map[ast.Node]*types.Scope{},
		}
	}
	c.pkg, _ = config.Check(path, fileSet, trees, c.info)
	c.send(struct{}{})
}
