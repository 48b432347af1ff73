package types_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/load"
	"dm4f/wp"
)

// FuzzCheck takes any text through the type checker, and what passes through wp to its queries.
// Neither may panic or report a fault of its own, and each error must have a place.
func FuzzCheck(f *testing.F) {
	const longest = 8 << 10
	testdata := filepath.Join("..", "testdata")
	seeds, err := driver.Files([]string{testdata}, nil)
	require.NoError(f, err)
	for _, path := range seeds {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(text[:min(len(text), longest)]))
	}
	path := filepath.Join(f.TempDir(), "Fuzz.dm")
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > longest {
			return
		}
		loader := load.Loader{Include: []string{filepath.Join(testdata, "lib")}, Overlay: map[string]string{path: text}}
		m, err := loader.Load(path)
		require.NoError(t, err)
		problems := m.Problems
		for _, decl := range m.Decls {
			if decl.Broken {
				continue
			}
			if problem := diag.Catch(func() { makeQuery(t, decl) }); problem != nil {
				problems = append(problems, problem)
			}
		}
		for _, problem := range problems {
			require.NotEqual(t, diag.Internal, problem.Code, problem.Message)
			require.False(t, problem.Span.IsZero(), "no place for: %s", problem.Message)
		}
	})
}

// makeQuery stops wp long before its own limits, which would leave time for few inputs.
func makeQuery(t *testing.T, decl *core.Decl) {
	const patience = 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	p := wp.Obligations(decl, wp.Options{Simplify: true, Verified: func(*core.Def) bool { return true }, Stop: ctx.Done()})
	if open := p.Open(); len(open) > 0 {
		p.Query(open, wp.Level{Depth: 2, Background: true}).Script()
	}
}
