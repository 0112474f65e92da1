package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// A reporter gathers the facts of one file that has been checked.
type reporter struct {
	*checking
	file  *source
	facts facts

	imports []*binding
	// byObject has each import by its name's object, and a dot import by its package too.
	byObject map[any]*binding
	// parents has the nodes around the one that is being read, the outermost first.
	parents []ast.Node
	// doubtful has the names and the variables whose types the checker may have got wrong.
	doubtful  map[any]bool
	answerAt  map[any]int
	mentioned map[mention]bool
}

type mention struct {
	target     string
	line       int
	container  string
	provenance string
}

func (c *checking) report(file *source) facts {
	r := &reporter{
		checking:  c,
		file:      file,
		facts:     facts{File: file.Name},
		byObject:  map[any]*binding{},
		doubtful:  map[any]bool{},
		answerAt:  map[any]int{},
		mentioned: map[mention]bool{},
	}
	if !file.isTest() {
		r.facts.Package = c.unit.path
	}
	r.readImports()
	for _, one := range file.tree.Decls {
		ast.Walk(walker{reporter: r}, one)
	}
	r.linkIdleImports()
	r.readEmbeds()
	r.noteClashes()
	if r.WantsErrors {
		r.readErrors()
	}
	return r.facts
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func (r *reporter) mention(target string, pos token.Pos, container, provenance string) {
	one := mention{target, r.file.line(pos), container, provenance}
	if target != r.file.Name && !r.mentioned[one] {
		r.mentioned[one] = true
		r.facts.Mentions = append(r.facts.Mentions, []any{target, one.line, orNull(container), provenance})
	}
}

// use records a name. Names with equal keys share the answer that is made for the first.
func (r *reporter) use(pos token.Pos, name, container, role string, key any, answer func() any) {
	if !r.WantsNames {
		return
	}
	at, isKnown := r.answerAt[key]
	if !isKnown {
		at = len(r.facts.Answers)
		r.answerAt[key] = at
		r.facts.Answers = append(r.facts.Answers, answer())
	}
	line, column := r.file.place(pos)
	r.facts.Uses = append(r.facts.Uses, []any{line, column, name, orNull(container), role, at})
}

// useWithoutTarget records a name that is external, or unknown for that reason.
func (r *reporter) useWithoutTarget(pos token.Pos, name, container, role, word string) {
	r.use(pos, name, container, role, word, func() any { return word })
}

// sourceAt gives nil for a position outside the fixture's own code.
func (p *program) sourceAt(pos token.Pos) *source {
	if file := p.sources[fileSet.File(pos)]; file != nil && !file.folder.IsVendored {
		return file
	}
	return nil
}

func (s *source) target(pos token.Pos) []any {
	line, column := s.place(pos)
	return []any{s.Name, line, column}
}

func (r *reporter) refuseAt(pos token.Pos, message string) {
	if r.WantsErrors {
		r.facts.Errors = append(r.facts.Errors, []any{r.file.offset(pos), message})
	}
}

var placeInMessage = regexp.MustCompile(`\S*\.go:\d+(:\d+)?`)

func (r *reporter) readErrors() {
	for _, one := range r.errors[r.file.tokens] {
		// A message that starts with a tab goes on from the one before it.
		first, _, _ := strings.Cut(one.Msg, "\n")
		if !strings.HasPrefix(first, "\t") && !strings.HasPrefix(first, "could not import") {
			r.refuseAt(one.Pos, placeInMessage.ReplaceAllString(first, "another place"))
		}
	}
	// The checker tells of an absent package in one file only, and a cut may change which.
	for _, one := range r.imports {
		if r.isAbsent(one) {
			r.refuseAt(one.spec.Path.Pos(), "could not import "+one.path)
		}
	}
	if r.unit.name == "main" && !r.file.isTest() && r.declared["main"] == nil {
		r.refuseAt(r.file.tree.Package, "the package main has no function main")
	}
}

// noteClashes tells of what makes the go command refuse a whole package.
func (r *reporter) noteClashes() {
	add := func(kind string, pos token.Pos, message string) {
		r.facts.Diagnostics = append(r.facts.Diagnostics, note{Kind: kind, Line: r.file.line(pos), Message: message})
	}
	if len(r.file.folder.units) > 1 {
		add("several-packages", r.file.tree.Package, "The folder has more than one package, which Go refuses. Each is read on its own.")
	}
	for _, one := range r.file.tree.Decls {
		for _, name := range namesIn(one) {
			if slices.ContainsFunc(r.declared[name.Name], func(other declaration) bool { return other.file != r.file }) {
				add("redeclared", name.Pos(), name.Name+" is declared in another file of the package too. In each, it means the file's own.")
			}
		}
	}
}

// rivalsOf gives the declarations that a name could mean, if there are several and none is this file's.
func (r *reporter) rivalsOf(object types.Object, home *source) []declaration {
	key := object.Name()
	if function, ok := object.(*types.Func); ok {
		if receiver := function.Type().(*types.Signature).Recv(); receiver != nil {
			if named, ok := types.Unalias(pointee(receiver.Type())).(*types.Named); ok {
				key = named.Obj().Name() + "." + key
			}
		}
	}
	tables := []declarations{r.declared}
	for _, one := range home.folder.units {
		tables = append(tables, one.declared)
	}
	for _, table := range tables {
		rivals := table[key]
		if len(rivals) > 1 && home != r.file && slices.ContainsFunc(rivals, func(one declaration) bool { return one.name.Pos() == object.Pos() }) {
			return rivals
		}
	}
	return nil
}
