package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/load"
)

// A program is some modules, type-checked and not proved.
type program struct {
	// given are the modules that the user named.
	given []*load.Module
	// problems are the static errors in them and in all that they import.
	problems []*diag.Diagnostic
}

func loadProgram(paths []string, include includes) (*program, error) {
	files, err := driver.Files(paths, nil)
	if err != nil {
		return nil, err
	}
	p := &program{}
	loader := &load.Loader{Include: include, Loaded: func(m *load.Module) { p.problems = append(p.problems, m.Problems...) }}
	for _, file := range files {
		m, err := loader.Load(file)
		if err != nil {
			return nil, cannot("read", file, err)
		}
		if !slices.Contains(p.given, m) {
			p.given = append(p.given, m)
		}
	}
	return p, nil
}

// loadFile loads one module, and gives the static errors in it and in all that it imports.
func loadFile(path string, include includes) (*load.Module, []*diag.Diagnostic, error) {
	if err := requireFile(path); err != nil {
		return nil, nil, err
	}
	p, err := loadProgram([]string{path}, include)
	if err != nil {
		return nil, nil, err
	}
	return p.given[0], p.problems, nil
}

func requireFile(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, and this command takes one file", path)
	}
	return nil
}

// isBroken reports whether the last declaration of that name has a static error.
func isBroken(m *load.Module, name string) bool {
	name = strings.TrimPrefix(name, m.Name+".")
	for _, decl := range slices.Backward(m.Decls) {
		if decl.Name == name || slices.ContainsFunc(decl.Defs, func(def *core.Def) bool { return def.Name == name }) {
			return decl.Broken
		}
	}
	return false
}

// blame picks the problems that make some declarations unusable. A file may hold others, on purpose.
// If the declarations have none of their own, they rest on one that has, and any problem may be the cause.
func blame(problems []*diag.Diagnostic, names ...string) []*diag.Diagnostic {
	var own []*diag.Diagnostic
	for _, d := range problems {
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix("."+name, "."+d.Definition) }) {
			own = append(own, d)
		}
	}
	if own == nil {
		return problems
	}
	return own
}

// cannot words an error of the file system, without the name of the system call.
func cannot(verb, path string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
