package main

import (
	"go/ast"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const embedDirective = "//go:embed"

// patternsIn splits the rest of a directive at spaces. A pattern may be quoted.
func patternsIn(text string) (patterns []string) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		written, err := strconv.QuotedPrefix(text)
		pattern, _ := strconv.Unquote(written)
		if err != nil || text[0] == '\'' {
			written = strings.FieldsFunc(text, unicode.IsSpace)[0]
			pattern = written
		}
		patterns, text = append(patterns, pattern), text[len(written):]
	}
	return patterns
}

// isEmbedded tells whether a pattern takes a file. In a folder, hidden files need "all:".
func isEmbedded(pattern, file string) bool {
	glob, takesAll := strings.CutPrefix(pattern, "all:")
	parts, depth := strings.Split(file, "/"), strings.Count(glob, "/")+1
	if len(parts) < depth {
		return false
	}
	matches, _ := path.Match(glob, strings.Join(parts[:depth], "/"))
	isHidden := func(name string) bool { return name[0] == '.' || name[0] == '_' }
	return matches && (takesAll || !slices.ContainsFunc(parts[depth:], isHidden))
}

// embeddable gives the files under a folder that are in the same module, from that folder.
func (p *program) embeddable(from *folder) (files []string) {
	names := slices.Clone(p.DataFiles)
	for _, one := range p.Folders {
		for _, file := range one.Files {
			names = append(names, file.Name)
		}
	}
	for _, name := range names {
		rest, isBelow := strings.CutPrefix(name, from.Name)
		isInInner := func(inner *module) bool {
			return !inner.IsImplied && len(inner.Folder) > len(from.Name) && strings.HasPrefix(name, inner.Folder)
		}
		if isBelow && !slices.ContainsFunc(p.Modules, isInInner) {
			files = append(files, rest)
		}
	}
	return files
}

func (r *reporter) readEmbeds() {
	var candidates []string
	for _, group := range r.file.tree.Comments {
		for _, comment := range group.List {
			rest, isDirective := strings.CutPrefix(comment.Text, embedDirective)
			if !isDirective || strings.TrimLeft(rest, " \t") == rest {
				continue
			}
			if !r.file.imports("embed") {
				r.refuseAt(comment.Pos(), `go:embed needs an import of "embed"`)
				continue
			}
			if candidates == nil {
				candidates = r.embeddable(r.file.folder)
			}
			for _, pattern := range patternsIn(rest) {
				r.embed(comment, pattern, candidates)
			}
		}
	}
}

func (r *reporter) embed(comment *ast.Comment, pattern string, candidates []string) {
	isFound := false
	for _, file := range candidates {
		if isEmbedded(pattern, file) {
			isFound = true
			r.mention(r.file.folder.Name+file, comment.Pos(), "", byImport)
		}
	}
	if !isFound {
		message := "go:embed finds no file for " + strconv.Quote(pattern) + "."
		r.refuseAt(comment.Pos(), message)
		r.facts.Diagnostics = append(r.facts.Diagnostics, note{Kind: "missing-embed", Line: r.file.line(comment.Pos()), Message: message})
	}
}
