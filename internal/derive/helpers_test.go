package derive_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"dm4f/core"
	"dm4f/internal/derive"
	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/load"
)

// lib holds the effects that the tests of all packages share.
const lib = "../../testdata/lib"

// write puts a module into a folder, and gives its path.
func write(t testing.TB, dir, name, text string) string {
	path := filepath.Join(dir, name+".dm")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// typeCheck loads a module that has no syntax or type error.
func typeCheck(t testing.TB, path string) *load.Module {
	m, err := (&load.Loader{Include: []string{lib}}).Load(path)
	require.NoError(t, err)
	require.Empty(t, describe(m.Problems), m.File.Text)
	return m
}

// errorsIn verifies a file, and gives the errors that stand in it.
func errorsIn(t testing.TB, path string, include ...string) []*diag.Diagnostic {
	result, err := driver.Check(t.Context(), driver.Options{Paths: []string{path}, Include: append(include, lib), NoCache: true})
	require.NoError(t, err)
	var found []*diag.Diagnostic
	for _, problem := range result.Diagnostics {
		if !problem.Code.IsWarning() && filepath.Base(problem.Span.File.Path) == filepath.Base(path) {
			found = append(found, problem)
		}
	}
	return found
}

func describe(problems []*diag.Diagnostic) string {
	var text strings.Builder
	for _, problem := range problems {
		at := problem.Span.From()
		fmt.Fprintf(&text, "\n%s, line %d: %v\n    %s", problem.Definition, at.Line, problem, problem.Span.File.Line(at.Line))
	}
	return text.String()
}

// roundTrip derives the calculus of a module, and requires that it elaborates every field and verifies.
func roundTrip(t *testing.T, m *load.Module, effect string, steps bool) string {
	text, err := derive.Module(m.Module, effect, steps)
	require.NoError(t, err)
	for _, declared := range m.Effects {
		for _, field := range append([]*core.Def{declared.Return, declared.Bind}, declared.Actions...) {
			if effect == "" || effect == declared.Name {
				require.Contains(t, text, "let "+strings.ToLower(declared.Name)+"_"+field.Name+"_elab")
			}
		}
	}
	path := write(t, t.TempDir(), m.Name+"Derived", text)
	require.Empty(t, describe(errorsIn(t, path, filepath.Dir(m.File.Path))))
	return text
}

// sources lists the modules in this package's test data, the standard library and the examples.
func sources(t *testing.T) (paths []string) {
	for _, root := range []string{"testdata", lib, "../stdlib", "../../examples"} {
		_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".dm" {
				paths = append(paths, path)
			}
			return err
		})
	}
	require.NotEmpty(t, paths)
	return paths
}

// loadSource loads a module from sources, which may have errors on purpose.
func loadSource(t *testing.T, path string) *load.Module {
	loader := &load.Loader{Include: []string{lib}}
	m, err := loader.Load(path)
	if filepath.Dir(path) == "../stdlib" {
		m, err = loader.Standard(strings.TrimSuffix(filepath.Base(path), ".dm"))
	}
	require.NoError(t, err)
	return m
}
