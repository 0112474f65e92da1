package main

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

// An outline is what the shrinker cuts a file by.
type outline struct {
	Definitions  []definition `json:"definitions"`
	Statements   []statement  `json:"statements"`
	Shape        string       `json:"shape"`
	HasMisplaced bool         `json:"hasMisplaced"`
}

type definition struct {
	Name    string `json:"name"`
	Kind    string `json:"kind"`
	Line    int    `json:"line"`
	EndLine int    `json:"endLine"`
}

type statement struct {
	Start   int           `json:"start"`
	End     int           `json:"end"`
	Blocks  [][]statement `json:"blocks"`
	StandIn string        `json:"standIn,omitempty"`
}

// standIn ends a function whatever its results are, and names nothing that must be imported.
const standIn = "panic(0)"

// outlineOf gives a file that does not parse no statements. It can be one that is not built.
func outlineOf(file *source) outline {
	var err error
	if file.text, err = os.ReadFile(file.Path); err != nil {
		refuse("A source cannot be read: %v", err)
	}
	file.parse(parser.ParseComments)
	defer file.release()
	found := outline{Definitions: []definition{}, Statements: []statement{}}
	shape := sha256.New()
	if file.problem != nil {
		shape.Write(file.text)
	} else {
		found.Definitions = file.definitions()
		found.Statements = listOf(file, file.tree.Decls, false)
		ast.Inspect(file.tree, func(node ast.Node) bool {
			if _, isComment := node.(*ast.CommentGroup); isComment {
				return false
			}
			fmt.Fprintf(shape, "%T ", node)
			return true
		})
	}
	found.Shape = fmt.Sprintf("%x", shape.Sum(nil))
	return found
}

func (s *source) definitions() []definition {
	found := []definition{}
	add := func(name, kind string, node ast.Node) {
		found = append(found, definition{name, kind, s.line(node.Pos()), s.line(node.End())})
	}
	for _, declaration := range s.tree.Decls {
		owner := ""
		ast.Inspect(declaration, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				owner = dotted(ownerOf(node), node.Name.Name)
				add(owner, "function", node)
			case *ast.TypeSpec:
				add(dotted(owner, node.Name.Name), "class", node)
			case *ast.ValueSpec:
				for _, name := range node.Names {
					if owner == "" && isFunctionValue(node) {
						add(name.Name, "function", node)
					} else if owner == "" && name.Name != "_" {
						add(name.Name, "variable", node)
					}
				}
				return owner != ""
			}
			return true
		})
	}
	return found
}

// listOf gives the statements of a block. With mustEnd, its last one is what ends a function.
func listOf[Node ast.Node](file *source, nodes []Node, mustEnd bool) []statement {
	list := []statement{}
	for at, node := range nodes {
		if _, isEmpty := ast.Node(node).(*ast.EmptyStmt); isEmpty {
			continue
		}
		isEnding := mustEnd && at == len(nodes)-1
		one := statement{Start: file.offset(startOf(node)), End: file.endOf(node), Blocks: blocksIn(file, node, isEnding)}
		switch ast.Node(node).(type) {
		case *ast.ReturnStmt:
			one.StandIn = standIn
		case *ast.CaseClause, *ast.CommClause:
		default:
			if isEnding {
				one.StandIn = standIn
			}
		}
		list = append(list, one)
	}
	return list
}

// startOf takes in the comment above a declaration, which may be a directive.
func startOf(node ast.Node) token.Pos {
	var doc *ast.CommentGroup
	switch node := node.(type) {
	case *ast.DeclStmt:
		return startOf(node.Decl)
	case *ast.FuncDecl:
		doc = node.Doc
	case *ast.GenDecl:
		doc = node.Doc
	case *ast.ValueSpec:
		doc = node.Doc
	case *ast.ImportSpec:
		doc = node.Doc
	}
	if doc != nil {
		return doc.Pos()
	}
	return node.Pos()
}

// endOf makes up for the carriage returns that the parser drops from a raw string at a node's end.
func (s *source) endOf(node ast.Node) int {
	end := s.offset(node.End())
	ast.Inspect(node, func(inner ast.Node) bool {
		if literal, ok := inner.(*ast.BasicLit); ok && literal.End() == node.End() && literal.Value[0] == '`' {
			for end = s.offset(literal.Pos()) + 2; s.text[end-1] != '`'; {
				end++
			}
		}
		return inner != nil && inner.End() == node.End()
	})
	return end
}

func blocksIn(file *source, outer ast.Node, isEnding bool) [][]statement {
	blocks := [][]statement{}
	add := func(list []statement) {
		if len(list) > 0 {
			blocks = append(blocks, list)
		}
	}
	hasResults := map[*ast.BlockStmt]bool{}
	_, isLoop := outer.(*ast.ForStmt)
	ast.Inspect(outer, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			hasResults[node.Body] = node.Type.Results != nil
		case *ast.FuncLit:
			hasResults[node.Body] = node.Type.Results != nil
		case *ast.BlockStmt:
			mustEnd, isBody := hasResults[node]
			add(listOf(file, node.List, mustEnd || !isBody && isEnding && !isLoop))
			return false
		case *ast.CaseClause:
			add(listOf(file, node.Body, isEnding))
			return false
		case *ast.CommClause:
			add(listOf(file, node.Body, isEnding))
			return false
		case *ast.GenDecl:
			if node.Lparen.IsValid() {
				add(listOf(file, node.Specs, false))
				return false
			}
		case *ast.StructType:
			add(listOf(file, node.Fields.List, false))
			return false
		case *ast.InterfaceType:
			add(listOf(file, node.Methods.List, false))
			return false
		}
		return true
	})
	return blocks
}
