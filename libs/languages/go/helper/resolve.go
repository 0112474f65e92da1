package main

import (
	"fmt"
	"go/build"
	"path"
	"slices"
	"strings"
)

// A destination is what an import path leads to.
type destination struct {
	// unit is set for a package of the fixture, vendored or not.
	unit       *unit
	isStandard bool
	// problem is set if it is neither, and yet looks local. It ends a sentence, and gives the remedy.
	problem string
	// suspects are the folders that it may then mean.
	suspects []string
}

func (d destination) isLocal() bool { return d.unit != nil && !d.unit.folder.IsVendored }

type importKey struct {
	from *folder
	path string
}

// within gives the rest of an import path after a prefix, as the name of a folder.
func within(importPath, prefix string) (string, bool) {
	if prefix == "" {
		return importPath + "/", true
	}
	return strings.CutPrefix(importPath+"/", prefix+"/")
}

func (p *program) pathOf(f *folder) string {
	owner := p.Modules[f.Module]
	if at := strings.LastIndex("/"+f.Name, "/vendor/"); f.IsVendored && at >= 0 {
		return path.Clean(f.Name[at:])
	}
	if owner.IsImplied && owner.Path == "" {
		return path.Join("_", f.Name)
	}
	return path.Join(owner.Path, f.Name[len(owner.Folder):])
}

func (p *program) resolve(from *folder, importPath string) destination {
	key := importKey{from, importPath}
	found, isKnown := p.destinations[key]
	if !isKnown {
		found = p.search(from, importPath)
		p.destinations[key] = found
	}
	return found
}

func (p *program) search(from *folder, importPath string) destination {
	owner := p.Modules[from.Module]
	if build.IsLocalImport(importPath) {
		return p.searchRelative(from, importPath)
	}
	vendored := p.vendored(from, importPath)
	var found []*folder
	for _, one := range owner.Roots {
		rest, isWithin := within(importPath, one.Path)
		candidate := p.folders[one.Folder+rest]
		isThere := isWithin && candidate != nil && candidate.Module == one.Module
		if isThere && !(one.IsReplacement && vendored != nil) && !slices.Contains(found, candidate) {
			found = append(found, candidate)
		}
	}
	// Only the module of the standard library itself has no path.
	isOwnLibrary := !owner.IsImplied && (owner.Path == "" || owner.Path == "cmd") && len(found) > 0
	isStandard := importPath == "unsafe" || !isOwnLibrary && p.library.has(importPath)
	switch {
	case isStandard && (len(found) == 0 || owner.IsImplied || importPath == "unsafe"):
		return destination{isStandard: true}
	case isStandard || len(found) > 1:
		return destination{problem: "is ambiguous, since two modules have it. Rename one.", suspects: namesOf(found)}
	case len(found) == 1:
		return p.enter(found[0])
	case vendored != nil:
		return destination{unit: p.enter(vendored).unit}
	}
	return p.explainAbsence(owner, importPath)
}

func (p *program) searchRelative(from *folder, importPath string) destination {
	name := strings.TrimPrefix(path.Join(from.Name, importPath)+"/", "./")
	found := p.folders[name]
	switch {
	case found == nil:
		return destination{problem: noSuchFolder, suspects: []string{name}}
	case !p.Modules[from.Module].IsImplied:
		return destination{problem: "is relative, which a module does not allow. Write its whole path.", suspects: []string{name}}
	}
	return p.enter(found)
}

// vendored looks where the module says. Without a go.mod, each folder above can have a vendor folder.
func (p *program) vendored(from *folder, importPath string) *folder {
	owner := p.Modules[from.Module]
	if !owner.IsImplied {
		if owner.Vendor == "" {
			return nil
		}
		return p.folders[owner.Vendor+importPath+"/"]
	}
	for end := len(from.Name); end >= 0; end-- {
		if end == 0 || from.Name[end-1] == '/' {
			if found := p.folders[from.Name[:end]+"vendor/"+importPath+"/"]; found != nil {
				return found
			}
		}
	}
	return nil
}

func (p *program) enter(f *folder) destination {
	p.load(f)
	units, suspects := f.importable(), []string{f.Name}
	switch len(units) {
	case 0:
		return destination{problem: `has no file that is built. Set "goos", "goarch" or "tags" in oracle.config.json.`, suspects: suspects}
	case 1:
		return destination{unit: units[0]}
	}
	return destination{problem: "leads to a folder with several packages. Give each a folder of its own.", suspects: suspects}
}

const noSuchFolder = `leads to no folder with Go files. Generate or add the package, or list its path in "allowUnread".`

// explainAbsence tells a dependency that is not there from an import that looks local.
func (p *program) explainAbsence(owner *module, importPath string) destination {
	for _, other := range p.Modules {
		rest, isWithin := within(importPath, other.Path)
		if found := p.folders[other.Folder+rest]; isWithin && other.Path != "" && found != nil && p.Modules[found.Module] == other {
			problem := fmt.Sprintf(`is taken for a published copy of the module in %sgo.mod. To use the fixture's, add a go.work or a "replace".`, other.Folder)
			return destination{problem: problem, suspects: []string{found.Name}}
		}
	}
	longest, absence := -1, destination{}
	for _, required := range owner.Required {
		if _, isWithin := within(importPath, required); isWithin {
			longest = max(longest, len(required))
		}
	}
	for _, one := range owner.Roots {
		if rest, isWithin := within(importPath, one.Path); isWithin && one.Path != "" && len(one.Path) >= longest {
			longest, absence = len(one.Path), destination{problem: noSuchFolder, suspects: []string{one.Folder + rest}}
		}
	}
	if absence.problem != "" || !owner.IsImplied || owner.Path != "" {
		return absence
	}
	for _, one := range p.Folders {
		name := strings.TrimSuffix(one.Name, "/")
		isTop := name == "" && p.holdsPackageNamed(one, likelyNames(importPath))
		if !one.IsVendored && (isTop || strings.HasSuffix("/"+importPath, "/"+path.Base(name))) {
			absence.problem = `may be a folder of the fixture, but no go.mod says so. Add one, or set "modulePath" in oracle.config.json.`
			absence.suspects = append(absence.suspects, one.Name)
		}
	}
	return absence
}

func (p *program) holdsPackageNamed(f *folder, names []string) bool {
	p.load(f)
	return slices.ContainsFunc(f.units, func(one *unit) bool { return slices.Contains(names, one.name) })
}

func namesOf(folders []*folder) (names []string) {
	for _, one := range folders {
		names = append(names, one.Name)
	}
	return names
}
