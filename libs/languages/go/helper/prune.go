package main

import (
	"go/ast"
	"go/token"
	"slices"
)

// receiverName gives the T of a receiver such as *T or T[K], and of an embedded field such as p.T.
func receiverName(expression ast.Expr) *ast.Ident {
	switch inner := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return inner
	case *ast.SelectorExpr:
		return inner.Sel
	case *ast.StarExpr:
		return receiverName(inner.X)
	case *ast.IndexExpr:
		return receiverName(inner.X)
	case *ast.IndexListExpr:
		return receiverName(inner.X)
	}
	return nil
}

// ownerOf gives the name of a method's type, and nothing for a function.
func ownerOf(function *ast.FuncDecl) string {
	if function.Recv.NumFields() > 0 {
		if name := receiverName(function.Recv.List[0].Type); name != nil {
			return name.Name
		}
	}
	return ""
}

// namesIn gives the names that a declaration of the top level binds. A method binds none.
func namesIn(declaration ast.Decl) (names []*ast.Ident) {
	switch declaration := declaration.(type) {
	case *ast.FuncDecl:
		if declaration.Recv == nil {
			names = append(names, declaration.Name)
		}
	case *ast.GenDecl:
		for _, spec := range declaration.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}

// toSignatures drops what no importer can see: bodies, and the values of variables that have a type.
// It gives each variable and type a declaration of its own.
func toSignatures(declarations []ast.Decl) (split []ast.Decl) {
	for _, declaration := range declarations {
		group, isGroup := declaration.(*ast.GenDecl)
		if function, isFunction := declaration.(*ast.FuncDecl); isFunction {
			function.Body = nil
		}
		if !isGroup || group.Tok == token.CONST {
			split = append(split, declaration)
			continue
		}
		for _, spec := range group.Specs {
			if value, isValue := spec.(*ast.ValueSpec); isValue && value.Type != nil {
				value.Values = nil
			}
			split = append(split, &ast.GenDecl{TokPos: spec.Pos(), Tok: group.Tok, Specs: []ast.Spec{spec}})
		}
	}
	return split
}

// pruneToExports leaves the exported declarations of a standard package, and all that those name.
// Most imports go with the rest, so importing fmt checks a few packages and not the whole runtime.
func pruneToExports(trees []*ast.File) {
	byName := map[string][]ast.Decl{}
	for _, tree := range trees {
		tree.Decls = toSignatures(tree.Decls)
		for _, declaration := range tree.Decls {
			for _, name := range namesIn(declaration) {
				byName[name.Name] = append(byName[name.Name], declaration)
			}
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil {
				byName[ownerOf(method)] = append(byName[ownerOf(method)], method)
			}
		}
	}
	isNamed, isKept := map[string]bool{"_": true}, map[ast.Decl]bool{}
	var keep func(name string)
	var visit func(node ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			keep(node.Name)
		case *ast.Field:
			ast.Inspect(node.Type, visit)
			return false
		case *ast.SelectorExpr:
			ast.Inspect(node.X, visit)
			return false
		case *ast.BlockStmt:
			return false
		}
		return true
	}
	keep = func(name string) {
		if isNamed[name] {
			return
		}
		isNamed[name] = true
		for _, declaration := range byName[name] {
			if !isKept[declaration] {
				isKept[declaration] = true
				ast.Inspect(declaration, visit)
			}
		}
	}
	for name := range byName {
		if token.IsExported(name) {
			keep(name)
		}
	}
	isNeeded := func(spec *ast.ImportSpec) bool {
		if spec.Name != nil {
			return spec.Name.Name == "." || spec.Name.Name != "_" && isNamed[spec.Name.Name]
		}
		return slices.ContainsFunc(likelyNames(importPath(spec)), func(name string) bool { return isNamed[name] })
	}
	for _, tree := range trees {
		tree.Decls = slices.DeleteFunc(tree.Decls, func(declaration ast.Decl) bool {
			if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
				return !isNeeded(group.Specs[0].(*ast.ImportSpec))
			}
			return !isKept[declaration]
		})
	}
}
