package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A binding is an import of the file.
type binding struct {
	destination
	spec   *ast.ImportSpec
	path   string
	isUsed bool
}

func (b *binding) isDot() bool { return b.spec.Name != nil && b.spec.Name.Name == "." }

func (b *binding) alias() *ast.Ident {
	if b.spec.Name == nil || b.isDot() || b.spec.Name.Name == "_" {
		return nil
	}
	return b.spec.Name
}

// written gives the path as the file spells it, without its quotes.
func (b *binding) written() (token.Pos, string) {
	literal := b.spec.Path
	return literal.Pos() + 1, literal.Value[1 : len(literal.Value)-1]
}

func (r *reporter) readImports() {
	for _, spec := range r.file.tree.Imports {
		one := &binding{spec: spec, path: importPath(spec)}
		if one.path != "C" {
			one.destination = r.resolve(r.file.folder, one.path)
		}
		r.imports = append(r.imports, one)
		object := r.info.Implicits[spec]
		if spec.Name != nil {
			object = r.info.Defs[spec.Name]
		}
		if name, ok := object.(*types.PkgName); ok {
			r.byObject[name] = one
			if one.isDot() {
				r.byObject[name.Imported()] = one
			}
		}
		answer := func() any { return r.answerForPackage(one, false) }
		if alias := one.alias(); alias != nil {
			r.use(alias.Pos(), alias.Name, "", "import", spec, answer)
		}
		if pos, text := one.written(); text != "" {
			r.use(pos, text, "", "import", spec, answer)
		}
		r.noteImport(one)
	}
}

func (r *reporter) answerForPackage(one *binding, isQualifier bool) any {
	if one.problem != "" {
		return "unresolved"
	} else if !one.isLocal() {
		return "external"
	}
	var answer resolved
	files := one.unit.files
	if slices.Contains(one.unit.outerTests, r.file) {
		files = slices.Concat(files, one.unit.tests)
	}
	for _, file := range files {
		answer.Targets = append(answer.Targets, []any{file.Name, 0, 0})
	}
	step := func(pos token.Pos, name string) {
		line, column := r.file.place(pos)
		answer.Via = append(answer.Via, []any{line, column, name})
	}
	if isQualifier {
		if alias := one.alias(); alias != nil {
			step(alias.Pos(), alias.Name)
		}
		step(one.written())
	}
	return answer
}

func (r *reporter) noteImport(one *binding) {
	found := note{Line: r.file.line(one.spec.Path.Pos())}
	switch {
	case one.path == "C":
		found.Kind, found.Message = "cgo", "cgo is not run, so the names from C are unknown."
	case one.problem != "":
		found.Kind, found.Message = "unresolved-import", fmt.Sprintf("%q %s", one.path, one.problem)
		found.Folders = one.suspects
	case r.cyclic[one.path]:
		found.Kind, found.Folders = "import-cycle", r.foldersInReach(r.file)
		found.Message = fmt.Sprintf("%q leads back to this package, so the members of its types are not seen. Break the cycle, which Go refuses.", one.path)
	case one.unit == nil && !one.isStandard:
		found.Kind = "missing-dependency"
		found.Message = fmt.Sprintf("%q is not in the fixture, so the members of its types are unknown.", one.path)
	default:
		return
	}
	if len(found.Folders) == 0 {
		r.facts.Diagnostics = append(r.facts.Diagnostics, found)
	} else {
		found.Name = one.path
		r.facts.BlindSpots = append(r.facts.BlindSpots, found)
	}
}

// linkIdleImports gives an import from which nothing is named an edge to each file that it runs.
func (r *reporter) linkIdleImports() {
	for _, one := range r.imports {
		if one.isLocal() && !one.isUsed {
			for _, file := range one.unit.files {
				r.mention(file.Name, one.spec.Path.Pos(), "", byImport)
			}
		}
	}
}

// absentMember answers for a qualified name that the checker has not found.
func (r *reporter) absentMember(one *binding, name string) (found []declaration, word string) {
	switch {
	case one.path == "C" || one.problem != "":
		return nil, "unresolved"
	case !one.isLocal():
		return nil, "external"
	case r.cyclic[one.path] && token.IsExported(name):
		return one.unit.declared[name], "cycle"
	}
	for _, file := range one.unit.folder.Files {
		if file.problem != nil && strings.Contains(string(file.text), name) {
			return nil, "excluded"
		}
	}
	return nil, "member"
}

// isAbsent tells an import of which the checker has seen nothing.
func (r *reporter) isAbsent(one *binding) bool {
	return one.unit == nil && !one.isStandard || r.cyclic[one.path]
}

// reasonForUnbound blames an absent package if one could have brought the name.
func (r *reporter) reasonForUnbound(name *ast.Ident) string {
	selector, _ := r.parent().(*ast.SelectorExpr)
	for _, one := range r.imports {
		if r.isAbsent(one) && (one.isDot() && name.IsExported() || one.spec.Name == nil && selector != nil) {
			return "unresolved"
		}
	}
	return "unbound"
}
