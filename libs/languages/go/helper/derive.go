package main

import (
	"bytes"
	"fmt"
	"go/build"
	"go/token"
	"slices"
)

// A program is a fixture, while one request is answered.
type program struct {
	*request
	send    func(any)
	library *library
	context build.Context
	folders map[string]*folder
	sources map[*token.File]*source
	plain   *world

	destinations map[importKey]destination
	imported     map[*unit][]*unit
	reached      map[*unit]map[*unit]bool
	qualifiers   map[*source]map[string]bool
}

// derive sends the facts of each node.
func derive(asked *request, send func(any)) {
	p := &program{
		request:      asked,
		send:         send,
		library:      libraryFor(asked.Platform),
		folders:      map[string]*folder{},
		sources:      map[*token.File]*source{},
		plain:        newWorld(nil),
		destinations: map[importKey]destination{},
		imported:     map[*unit][]*unit{},
		reached:      map[*unit]map[*unit]bool{},
		qualifiers:   map[*source]map[string]bool{},
	}
	p.context = p.library.context
	p.context.CgoEnabled = asked.Platform.Cgo
	for _, one := range p.Folders {
		p.folders[one.Name] = one
	}
	defer func() {
		for _, file := range p.sources {
			file.release()
		}
	}()
	p.chooseNodes()
	for _, one := range p.Folders {
		if !slices.ContainsFunc(one.Files, func(file *source) bool { return file.isNode }) {
			continue
		}
		for _, each := range one.units {
			p.checkWithTests(each)
		}
		for _, file := range one.Files {
			if file.isNode && file.problem != nil {
				line := 1 + bytes.Count(bytes.TrimSuffix(file.text[:file.problem.offset], trailingBreak(file)), []byte("\n"))
				send(facts{File: file.Name, Problems: [][]any{{line, file.problem.message}}})
			} else if file.isNode && !file.isBuilt {
				send(p.reportUnbuilt(file))
			}
		}
	}
}

// trailingBreak keeps an error at the end of a file on its last line.
func trailingBreak(file *source) []byte {
	if file.problem.offset == len(file.text) {
		return []byte("\n")
	}
	return nil
}

func (p *program) load(f *folder) {
	if f.isLoaded {
		return
	}
	f.isLoaded = true
	loadAll(f.Files, p.context)
	for _, file := range f.Files {
		file.folder = f
		if file.tokens != nil {
			p.sources[file.tokens] = file
		}
	}
	f.group(p.pathOf(f))
	p.send(struct{}{})
}

// chooseNodes takes the selected files that ./... matches, and then the packages that those import.
func (p *program) chooseNodes() {
	var queue []*source
	add := func(files []*source) {
		for _, file := range files {
			if file.IsSelected && !file.isNode {
				file.isNode = true
				queue = append(queue, file)
			}
		}
	}
	for _, one := range p.Folders {
		if !one.IsPassedOver && !one.IsVendored {
			add(one.Files)
			if len(queue) > 0 && slices.Contains(one.Files, queue[len(queue)-1]) {
				p.load(one)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if !queue[0].isBuilt {
			continue
		}
		for _, imported := range p.importedBy(queue[0]) {
			if imported.folder.IsPassedOver && !imported.folder.IsVendored {
				add(imported.files)
			}
		}
	}
}

// foldersInReach gives the folders in which a name of the file could be defined.
func (p *program) foldersInReach(file *source) []string {
	isReached := map[string]bool{}
	reach := func(units []*unit) {
		for _, start := range units {
			for one := range p.reachedFrom(start) {
				isReached[one.folder.Name] = !one.folder.IsVendored
			}
		}
	}
	isReached[file.folder.Name] = true
	reach(p.importedBy(file))
	for _, one := range file.folder.units {
		if one.name == file.tree.Name.Name {
			reach([]*unit{one})
		}
	}
	for _, spec := range file.tree.Imports {
		for _, name := range p.resolve(file.folder, importPath(spec)).suspects {
			isReached[name] = true
		}
	}
	var names []string
	for name, isLocal := range isReached {
		if isLocal {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (p *program) reportUnbuilt(file *source) facts {
	message := fmt.Sprintf(
		`The file is not built for %s/%s, so it is not read. Set "goos", "goarch" or "tags" in oracle.config.json, or add it to "exclude" or "allowUnread".`,
		p.Platform.Goos, p.Platform.Goarch,
	)
	spot := note{Kind: "build-constraint", Line: 1, Message: message, Folders: p.foldersInReach(file)}
	return facts{File: file.Name, BlindSpots: []note{spot}}
}
