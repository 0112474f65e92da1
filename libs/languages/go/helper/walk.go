package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A walker goes through a file's names, and knows what is around them.
type walker struct {
	*reporter
	// container is the function or type around a name. owner starts the names of what is defined here.
	container, owner string
	isLocal          bool
	// isUnchecked is set in a scope that the checker has passed over, after an error.
	isUnchecked bool
}

func dotted(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}

func (r *reporter) parent() ast.Node { return r.above(0) }

func (r *reporter) above(steps int) ast.Node {
	if steps >= len(r.parents) {
		return nil
	}
	return r.parents[len(r.parents)-1-steps]
}

func (w walker) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case nil:
		w.spreadDoubt(w.parent())
		w.parents = w.parents[:len(w.parents)-1]
		return nil
	case *ast.ImportSpec, *ast.CommentGroup, *ast.BasicLit:
		return nil
	case *ast.Ident:
		if node.Name != "_" {
			w.read(node)
		}
		return nil
	case *ast.FuncDecl:
		w.define(node.Name, dotted(ownerOf(node), node.Name.Name), kindOfFunction(node))
		w.owner = dotted(ownerOf(node), node.Name.Name)
		w.container, w.isLocal = w.owner, true
	case *ast.TypeSpec:
		w.owner = dotted(w.owner, node.Name.Name)
		w.define(node.Name, w.owner, kindOfType(node))
		w.container = w.owner
	case *ast.ValueSpec:
		w = w.enterValues(node)
	case *ast.Field:
		w = w.enterField(node)
	case *ast.FuncType:
		w.isLocal = true
	case *ast.FuncLit:
		w.isLocal = true
		w.isUnchecked = w.isUnchecked || w.info.Scopes[node.Type] == nil
	case *ast.BlockStmt:
		switch w.parent().(type) {
		case *ast.FuncDecl, *ast.FuncLit, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		default:
			w.isUnchecked = w.isUnchecked || w.info.Scopes[node] == nil
		}
	case *ast.CaseClause, *ast.CommClause:
		w.isUnchecked = w.isUnchecked || w.info.Scopes[node] == nil
	}
	w.parents = append(w.parents, node)
	return w
}

func kindOfFunction(function *ast.FuncDecl) string {
	if function.Recv != nil {
		return "method"
	}
	return "function"
}

func kindOfType(spec *ast.TypeSpec) string {
	if _, isStruct := ast.Unparen(spec.Type).(*ast.StructType); isStruct {
		return "class"
	}
	return "type"
}

func (w walker) enterValues(spec *ast.ValueSpec) walker {
	for _, name := range spec.Names {
		w.define(name, dotted(w.owner, name.Name), "variable")
	}
	if !w.isLocal {
		w.owner = spec.Names[0].Name
		if isFunctionValue(spec) {
			w.container = w.owner
		}
	}
	return w
}

// isFunctionValue tells a variable that is one function literal, and so counts as a function.
func isFunctionValue(spec *ast.ValueSpec) bool {
	if len(spec.Names) != 1 || len(spec.Values) != 1 || spec.Names[0].Name == "_" {
		return false
	}
	_, isLiteral := spec.Values[0].(*ast.FuncLit)
	return isLiteral
}

func (w walker) enterField(field *ast.Field) walker {
	names, kind := field.Names, "parameter"
	switch holder := w.above(1).(type) {
	case *ast.StructType:
		kind = "field"
		if embedded := receiverName(field.Type); len(names) == 0 && embedded != nil {
			w.define(embedded, dotted(w.owner, embedded.Name), kind)
		}
	case *ast.InterfaceType:
		kind = "method"
	case *ast.TypeSpec:
		kind, w.isLocal = "type", true
	case *ast.FuncType:
		if holder.TypeParams == w.parent() {
			kind = "type"
		}
	}
	for _, name := range names {
		w.define(name, dotted(w.owner, name.Name), kind)
	}
	if len(names) > 0 && (kind == "field" || kind == "method") {
		w.owner = dotted(w.owner, names[0].Name)
	}
	return w
}

func (w walker) define(name *ast.Ident, whole, kind string) {
	if !w.WantsNames || name.Name == "_" {
		return
	}
	line, column := w.file.place(name.Pos())
	row := []any{line, column, name.Name, whole, kind, w.isLocal}
	if hidden := w.hiddenBy(w.info.Defs[name]); len(hidden) > 0 {
		row = append(row, hidden)
	}
	w.facts.Definitions = append(w.facts.Definitions, row)
}

// hiddenBy gives the methods of embedded fields that a method stands in front of.
func (r *reporter) hiddenBy(object types.Object) (targets [][]any) {
	method, ok := object.(*types.Func)
	if !ok {
		return nil
	}
	signature, _ := method.Type().(*types.Signature)
	if signature == nil || signature.Recv() == nil {
		return nil
	}
	fields, _ := pointee(signature.Recv().Type()).Underlying().(*types.Struct)
	for at := 0; fields != nil && at < fields.NumFields(); at++ {
		if !fields.Field(at).Embedded() {
			continue
		}
		found, _, _ := types.LookupFieldOrMethod(fields.Field(at).Type(), true, r.pkg, method.Name())
		if base, ok := found.(*types.Func); ok && base.Pos() != method.Pos() && r.sourceAt(base.Pos()) != nil {
			targets = append(targets, r.sourceAt(base.Pos()).target(base.Pos()))
		}
	}
	return targets
}

// isDeclared tells a name that Visit has defined, with the declaration around it.
func (r *reporter) isDeclared(name *ast.Ident) bool {
	switch parent := r.parent().(type) {
	case *ast.FuncDecl:
		return true
	case *ast.TypeSpec:
		return parent.Name == name
	case *ast.ValueSpec:
		return name.Pos() <= parent.Names[len(parent.Names)-1].Pos()
	case *ast.Field:
		return parent.Type != name
	}
	return false
}

// kindOfLocal gives the kind of what a statement or a receiver defines with this name, if anything.
func (r *reporter) kindOfLocal(name *ast.Ident) string {
	object, isDefined := r.info.Defs[name]
	switch parent := r.parent().(type) {
	case *ast.LabeledStmt:
		return "variable"
	case *ast.AssignStmt:
		if parent.Tok == token.DEFINE && name.Pos() < parent.TokPos && r.info.Uses[name] == nil {
			return "variable"
		}
	case *ast.RangeStmt:
		if parent.Tok == token.DEFINE && name.Pos() < parent.TokPos {
			return "variable"
		}
	}
	if _, isType := object.(*types.TypeName); isDefined && isType {
		return "type"
	}
	return ""
}
