package main

// Names of files and folders start at the fixture. A folder's name is empty, or ends in a slash.

type request struct {
	Outline *source

	Platform    platform
	Modules     []*module
	Folders     []*folder
	DataFiles   []string
	WantsNames  bool
	WantsErrors bool
}

// A platform is all that decides which files are built.
type platform struct {
	Goroot string
	Goos   string
	Goarch string
	Tags   []string
	Cgo    bool
}

// A module is a go.mod, or stands for the folders that are under none.
type module struct {
	Folder string
	Path   string
	// IsImplied is set if it has no go.mod.
	IsImplied bool
	// GoVersion is the version of the language, such as go1.22. If empty, it is the toolchain's.
	GoVersion string
	// Roots are the places in the fixture where its imports are looked for.
	Roots []root
	// Required has the paths of the modules that it gets from elsewhere.
	Required []string
	// Vendor is the folder of its vendored packages, if it uses one.
	Vendor string
}

// A root gives the import path of a folder. It leads only to folders of the module at that index.
type root struct {
	Path   string
	Folder string
	Module int
	// IsReplacement is set if a vendored copy is used in its place.
	IsReplacement bool
}

// facts is what is said of one file. The bridge's FileFacts describes the rows.
type facts struct {
	File        string  `json:"file"`
	Problems    [][]any `json:"problems,omitempty"`
	Mentions    [][]any `json:"mentions,omitempty"`
	Diagnostics []note  `json:"diagnostics,omitempty"`
	BlindSpots  []note  `json:"blindSpots,omitempty"`
	Errors      [][]any `json:"errors,omitempty"`
	Definitions [][]any `json:"definitions,omitempty"`
	Answers     []any   `json:"answers,omitempty"`
	Uses        [][]any `json:"uses,omitempty"`
	// Package is the import path, for a file that importers see.
	Package string `json:"package,omitempty"`
}

// A note is a diagnostic or a blind spot.
type note struct {
	Kind    string `json:"kind"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Name    string `json:"name,omitempty"`
	// Folders has those that a lacking edge may lead to.
	Folders []string `json:"folders,omitempty"`
}

type resolved struct {
	Targets [][]any `json:"targets"`
	Via     [][]any `json:"via,omitempty"`
}

const (
	byImport    = "module-import"
	byReference = "reference"
)
