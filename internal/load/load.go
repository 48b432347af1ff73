// Package load finds the files of modules, and parses and type-checks each one once.
package load

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/stdlib"
	"dm4f/parser"
	"dm4f/types"
)

// StandardDir is the folder that the paths of the standard library's files show. It is not on disk.
const StandardDir = "<stdlib>"

// A Module is a loaded file.
type Module struct {
	*types.Module
	Syntax *parser.File
	// Problems are its syntax and type errors.
	Problems []*diag.Diagnostic
	Standard bool
	// Identity is the file's path once links are followed.
	Identity string
	// Imported lists the modules that it names, in the order of the text.
	Imported []Import
}

// An Import is a module, and how another one names it.
type Import struct {
	Name   string
	At     source.Span
	Module *Module
}

// A Loader loads modules. It is for one goroutine.
type Loader struct {
	// Include lists the folders to search after the importing file's own.
	Include []string
	// Overlay gives the text of files by absolute path, in place of what is on disk.
	Overlay map[string]string
	// Index has each module record what its names mean.
	Index bool
	// Loaded, if set, is called on each module, after those that it imports.
	Loaded func(*Module)
	// Skim, if set, takes the place of parsing and type checking: it gives the names that a file imports.
	Skim func(*source.File) []string

	modules map[string]*Module
	// loading lists the files whose imports are being loaded, outermost first.
	loading []string
}

// Load loads a file and all that it imports. It fails only if the file itself cannot be read.
func (l *Loader) Load(path string) (*Module, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return l.load(absolute, false)
}

// Standard loads a module of the standard library.
func (l *Loader) Standard(name string) (*Module, error) {
	return l.load(StandardDir+"/"+name+".dm", true)
}

var errCycle = errors.New("import cycle")

func (l *Loader) load(path string, standard bool) (*Module, error) {
	identity := path
	if !standard {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			identity = real
		}
	}
	if m := l.modules[identity]; m != nil {
		return m, nil
	}
	if slices.Contains(l.loading, identity) {
		return nil, errCycle
	}
	text, err := l.read(path, standard)
	if err != nil {
		return nil, err
	}
	l.loading = append(l.loading, identity)
	m := l.check(source.NewFile(path, text), standard)
	m.Identity, l.loading = identity, l.loading[:len(l.loading)-1]
	if l.modules == nil {
		l.modules = map[string]*Module{}
	}
	if l.modules[identity] = m; l.Loaded != nil {
		l.Loaded(m)
	}
	return m, nil
}

func (l *Loader) read(path string, standard bool) (string, error) {
	if standard {
		text, err := stdlib.Files.ReadFile(filepath.Base(path))
		return string(text), err
	}
	if text, ok := l.Overlay[path]; ok {
		return text, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	// One byte past the limit is enough for the parser to refuse it.
	text, err := io.ReadAll(io.LimitReader(file, parser.MaxFileSize+1))
	return string(text), err
}

func (l *Loader) check(file *source.File, standard bool) *Module {
	m := &Module{Standard: standard}
	importModule := func(name string, at source.Span) (*types.Module, *diag.Diagnostic) {
		found, problem := l.find(name, at, filepath.Dir(file.Path), standard)
		if problem != nil {
			return nil, problem
		}
		m.Imported = append(m.Imported, Import{Name: name, At: at, Module: found})
		return found.Module, nil
	}
	if l.Skim != nil {
		m.Module, m.Syntax = &types.Module{Module: &core.Module{File: file}}, &parser.File{}
		for _, name := range l.Skim(file) {
			if _, problem := importModule(name, source.Span{File: file}); problem != nil {
				m.Problems = append(m.Problems, problem)
			}
		}
		return m
	}
	m.Syntax, m.Problems = parser.Parse(file)
	config := types.Config{
		Name: moduleName(file.Path), Standard: standard, Index: l.Index,
		Import: importModule,
	}
	if !standard || config.Name != types.Prelude {
		prelude, _ := l.Standard(types.Prelude)
		config.Prelude = prelude.Module
	}
	checked, problems := types.Check(m.Syntax, config)
	m.Module, m.Problems = checked, append(m.Problems, problems...)
	return m
}

func moduleName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".dm") }

// find looks for a module beside the file that names it, then in each included folder, then in the standard library.
func (l *Loader) find(name string, at source.Span, beside string, fromStandard bool) (*Module, *diag.Diagnostic) {
	m, err := (*Module)(nil), fs.ErrNotExist
	if !fromStandard {
		for _, folder := range slices.Concat([]string{beside}, l.Include) {
			if m, err = l.Load(filepath.Join(folder, name+".dm")); !errors.Is(err, fs.ErrNotExist) {
				break
			}
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		m, err = l.Standard(name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, diag.New(diag.Name, at, "there is no module `%s`", name).
			Note("dm4f looked for %s.dm beside this file, in each -I folder, and in the standard library.", name)
	case errors.Is(err, errCycle):
		return nil, diag.New(diag.Name, at, "modules may not import each other in a cycle: %s", l.cycle(name))
	case err != nil:
		return nil, diag.New(diag.Name, at, "the module `%s` cannot be read: %v", name, err)
	}
	for _, decl := range m.Syntax.Decls {
		if declared, ok := decl.(*parser.ModuleDecl); ok && declared.Name.Text != name {
			return nil, diag.New(diag.Name, at, "%s.dm declares the module `%s`, not `%s`", name, declared.Name.Text, name).
				Also(declared.Span, "declared here")
		}
	}
	return m, nil
}

func (l *Loader) cycle(name string) string {
	var names []string
	for _, path := range l.loading {
		if len(names) > 0 || moduleName(path) == name {
			names = append(names, moduleName(path))
		}
	}
	return strings.Join(append(names, name), " -> ")
}
