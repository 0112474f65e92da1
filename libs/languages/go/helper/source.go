package main

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// The standard library outlives a request, so all files share one set of positions.
var fileSet = token.NewFileSet()

var byteOrderMark = []byte("\xef\xbb\xbf")

// A source is one .go file.
type source struct {
	Name       string
	Path       string
	IsSelected bool

	folder  *folder
	text    []byte
	tokens  *token.File
	tree    *ast.File
	problem *problem
	// isBuilt is false if a build constraint leaves it out.
	isBuilt bool
	isNode  bool
	// last spares counting from the start of a long line for each name on it.
	last struct{ offset, line, column int }
}

// A problem is a file's first syntax error.
type problem struct {
	offset  int
	message string
}

func (s *source) isTest() bool { return strings.HasSuffix(s.Name, "_test.go") }

func (s *source) offset(pos token.Pos) int {
	return min(max(int(pos)-s.tokens.Base(), 0), len(s.text))
}

// line takes no notice of //line directives.
func (s *source) line(pos token.Pos) int { return s.tokens.PositionFor(pos, false).Line }

// place counts a column in code points, without a byte order mark.
func (s *source) place(pos token.Pos) (line, column int) {
	at := s.tokens.PositionFor(pos, false)
	from, column := at.Offset-at.Column+1, 1
	if s.last.line == at.Line && s.last.offset <= at.Offset {
		from, column = s.last.offset, s.last.column
	} else if from == 0 && at.Offset > 0 && bytes.HasPrefix(s.text, byteOrderMark) {
		from = len(byteOrderMark)
	}
	column += utf8.RuneCount(s.text[from:at.Offset])
	s.last.offset, s.last.line, s.last.column = at.Offset, at.Line, column
	return at.Line, column
}

func (s *source) parse(mode parser.Mode) {
	tree, err := parser.ParseFile(fileSet, s.Name, s.text, mode|parser.SkipObjectResolution|parser.AllErrors)
	s.tree, s.tokens = tree, fileSet.File(tree.FileStart)
	var list scanner.ErrorList
	if !errors.As(err, &list) {
		return
	}
	first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
	s.problem = &problem{min(first.Pos.Offset, len(s.text)), first.Msg}
	// What the parser makes of the text after an error is a guess.
	isAfter := func(node ast.Node) bool {
		return node.End() <= node.Pos() || s.offset(node.End()) > s.problem.offset
	}
	tree.Decls = slices.DeleteFunc(tree.Decls, func(one ast.Decl) bool { return isAfter(one) })
	tree.Imports = slices.DeleteFunc(tree.Imports, func(one *ast.ImportSpec) bool { return isAfter(one) })
}

// load parses all of a file that is built, and only the imports of any other.
func (s *source) load(context build.Context) (err error) {
	if s.text, err = os.ReadFile(s.Path); err != nil {
		return err
	}
	context.OpenFile = func(string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(s.text)), nil
	}
	matches, constraintError := context.MatchFile("", path.Base(s.Name))
	if !matches && constraintError == nil {
		s.parse(parser.ImportsOnly | parser.ParseComments)
		s.problem = nil
		return nil
	}
	var mode parser.Mode
	if bytes.Contains(s.text, []byte(embedDirective)) {
		mode = parser.ParseComments
	}
	s.parse(mode)
	if s.problem == nil && constraintError != nil {
		s.problem = &problem{max(bytes.Index(s.text, []byte("//go:build")), 0), constraintError.Error()}
	}
	s.isBuilt = s.tree.Name.Name != "documentation" && (context.CgoEnabled || !s.imports("C"))
	return nil
}

func (s *source) imports(wanted string) bool {
	return slices.ContainsFunc(s.tree.Imports, func(spec *ast.ImportSpec) bool {
		return importPath(spec) == wanted
	})
}

func (s *source) release() {
	if s.tokens != nil {
		fileSet.RemoveFile(s.tokens)
	}
}

func importPath(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value)
	return text
}

func loadAll(sources []*source, context build.Context) {
	failures := make([]error, len(sources))
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for at, one := range sources {
		turns <- struct{}{}
		group.Add(1)
		go func() {
			defer group.Done()
			failures[at] = one.load(context)
			<-turns
		}()
	}
	group.Wait()
	if err := errors.Join(failures...); err != nil {
		refuse("A source cannot be read: %v", err)
	}
}
