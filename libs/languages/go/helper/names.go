package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// read answers for one name, and gives the edge that follows from the answer.
func (w walker) read(name *ast.Ident) {
	if w.isDeclared(name) {
		return
	}
	if kind := w.kindOfLocal(name); kind != "" {
		w.define(name, dotted(w.owner, name.Name), kind)
		return
	}
	object := w.objectOf(name)
	role := w.roleOf(name, object)
	through := w.importBefore(name)
	settle := func(word string) { w.useWithoutTarget(name.Pos(), name.Name, w.container, role, word) }
	point := func(home *source, pos token.Pos) {
		provenance := byReference
		if through != nil {
			through.isUsed, provenance = true, byImport
		}
		w.mention(home.Name, name.Pos(), w.container, provenance)
		w.use(name.Pos(), name.Name, w.container, role, pos, func() any {
			return resolved{Targets: [][]any{home.target(pos)}}
		})
	}

	if one := w.byObject[object]; one != nil {
		w.use(name.Pos(), name.Name, w.container, role, one, func() any { return w.answerForPackage(one, true) })
	} else if object == nil && through != nil {
		if found, word := w.absentMember(through, name.Name); len(found) == 1 {
			point(found[0].file, found[0].name.Pos())
		} else {
			settle(word)
		}
	} else if object == nil {
		settle(w.reasonFor(name))
	} else if word := w.doubtAbout(name, object); word != "" {
		settle(word)
	} else if home := w.sourceAt(object.Pos()); home == nil {
		settle("external")
	} else {
		if through == nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
			through = w.byObject[object.Pkg()]
		}
		point(home, object.Pos())
	}
}

// selectorOf gives the x.name of which this is the name, if there is one.
func (r *reporter) selectorOf(name *ast.Ident) *ast.SelectorExpr {
	if selector, ok := r.parent().(*ast.SelectorExpr); ok && selector.Sel == name {
		return selector
	}
	return nil
}

func (r *reporter) isKey(name *ast.Ident) bool {
	pair, ok := r.parent().(*ast.KeyValueExpr)
	return ok && pair.Key == name
}

func (r *reporter) importBefore(name *ast.Ident) *binding {
	if selector := r.selectorOf(name); selector != nil {
		if qualifier, ok := selector.X.(*ast.Ident); ok {
			return r.byObject[r.info.Uses[qualifier]]
		}
	}
	return nil
}

// objectOf gives what the checker has recorded. It records nothing for parts of an expression that
// has an error, such as the T of absent.List[T], and then its scopes still tell.
func (w walker) objectOf(name *ast.Ident) types.Object {
	if object := w.info.Uses[name]; object != nil || w.isKey(name) {
		return object
	}
	if w.selectorOf(name) != nil {
		if through := w.importBefore(name); through != nil && name.IsExported() {
			qualifier := w.info.Uses[w.selectorOf(name).X.(*ast.Ident)].(*types.PkgName)
			return qualifier.Imported().Scope().Lookup(name.Name)
		}
		return nil
	}
	if _, isLabel := w.parent().(*ast.BranchStmt); isLabel || w.isUnchecked {
		return nil
	}
	scope := w.info.Scopes[w.file.tree]
	for _, node := range w.parents {
		switch function := node.(type) {
		case *ast.FuncDecl:
			node = function.Type
			if w.info.Scopes[node] == nil {
				return nil
			}
		case *ast.FuncLit:
			node = function.Type
		}
		if inner := w.info.Scopes[node]; inner != nil {
			scope = inner
		}
	}
	_, object := scope.LookupParent(name.Name, name.Pos())
	w.info.Uses[name] = object
	return object
}

func (w walker) reasonFor(name *ast.Ident) string {
	if w.selectorOf(name) != nil || w.isKey(name) {
		return "receiver"
	} else if w.isUnchecked {
		return "unresolved"
	}
	return w.reasonForUnbound(name)
}

// doubtAbout gives a reason not to trust what the checker has found, if there is one.
func (w walker) doubtAbout(name *ast.Ident, object types.Object) string {
	word := ""
	selector := w.selectorOf(name)
	if selection := w.info.Selections[selector]; selection != nil {
		if w.isDoubtful(selector.X) {
			word = "receiver"
		} else if embedsAbsent(selection.Recv(), len(selection.Index())-2) {
			// A member of the absent type would be nearer than the one that was found.
			word = "base"
		}
	}
	if literal, ok := w.above(1).(*ast.CompositeLit); ok && w.isKey(name) && literal.Type != nil && w.isDoubtful(literal.Type) {
		word = "receiver"
	}
	home := w.sourceAt(object.Pos())
	if word == "" && home != nil && w.rivalsOf(object, home) != nil {
		word = "conditional"
	}
	if word == "" {
		return ""
	}
	w.doubtful[name] = true
	if home != nil {
		w.facts.BlindSpots = append(w.facts.BlindSpots, note{
			Kind:    "ambiguous-name",
			Line:    w.file.line(name.Pos()),
			Name:    name.Name,
			Folders: []string{home.folder.Name},
			Message: name.Name + " may mean one of several things. Declare each name once, and vendor the packages whose types are embedded.",
		})
	}
	return word
}

func (r *reporter) isDoubtful(expression ast.Node) (found bool) {
	if len(r.doubtful) == 0 {
		return false
	}
	ast.Inspect(expression, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			found = found || r.doubtful[name] || r.doubtful[r.info.Uses[name]]
		}
		return !found
	})
	return found
}

// spreadDoubt passes doubt on to the variables whose types come from a node that has just been read.
func (r *reporter) spreadDoubt(node ast.Node) {
	var names []*ast.Ident
	switch node := node.(type) {
	case *ast.ValueSpec:
		names = node.Names
	case *ast.Field:
		names = node.Names
	case *ast.AssignStmt:
		for _, left := range node.Lhs {
			if name, ok := left.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		if object := r.info.Defs[name]; object != nil && r.isDoubtful(node) {
			r.doubtful[object] = true
		}
	}
}

func (r *reporter) roleOf(name *ast.Ident, object types.Object) string {
	_, isType := object.(*types.TypeName)
	_, isFunction := object.(*types.Func)
	if field, ok := object.(*types.Var); ok && field.IsField() && r.isKey(name) {
		return "write"
	}
	plain := "read"
	if isType {
		plain = "type"
	}
	var inner ast.Node = name
	for steps := 0; ; steps++ {
		isWhole := false
		switch outer := r.above(steps).(type) {
		case *ast.ParenExpr:
			isWhole = true
		case *ast.SelectorExpr:
			isWhole = outer.Sel == inner
		case *ast.StarExpr:
			isWhole = isType
		case *ast.IndexExpr:
			isWhole = outer.X == inner && (isType || isFunction)
		case *ast.IndexListExpr:
			isWhole = outer.X == inner
		case *ast.CallExpr:
			if outer.Fun == inner && !isType {
				return "call"
			}
		case *ast.Field:
			switch r.above(steps + 2).(type) {
			case *ast.StructType, *ast.InterfaceType:
				if len(outer.Names) == 0 {
					return "inherit"
				}
			}
		case *ast.IncDecStmt:
			return "write"
		case *ast.AssignStmt:
			if inner.Pos() < outer.TokPos {
				return "write"
			}
		case *ast.RangeStmt:
			if inner.Pos() < outer.TokPos {
				return "write"
			}
		}
		if !isWhole {
			return plain
		}
		inner = r.above(steps)
	}
}
