// Package dm4f verifies .dm programs, from files or from memory, so that a Go project can prove
// its own from `go test`. The command line and the language server get their verdicts from the same [Checker].
//
// A solver must be installed: by default, z3 on PATH.
package dm4f

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

// Options say what to check, and how. The zero value of each is its default.
type Options struct {
	// Paths are files, or folders to search for .dm files. If there are none, all of Sources are checked.
	Paths []string
	// Sources gives the text of files by path, in place of what is on disk. The files need not exist.
	Sources map[string]string
	// Include lists folders in which to look for modules, after the importing file's own.
	Include []string
	// Only names the one definition to prove: `name` or `Module.name`.
	Only string
	// Solver is "z3", "cvc5", or the path of either.
	Solver string
	// Timeout is how long the solver may take over one query. The default is 10 seconds.
	Timeout time.Duration
	// Jobs is how many proofs run at once. The default is one for each processor.
	Jobs int
	// CacheDir holds proofs between runs. The default is under the user's cache folder.
	CacheDir string
	// NoCache neither reads nor writes the cache, and uses no result of an earlier check.
	NoCache bool
	// AllowAdmit takes `admit ()` and `assume` as axioms, not as errors.
	AllowAdmit bool
	// NoSimplify leaves every obligation to the solver.
	NoSimplify bool
	// Progress is called as definitions are proved, from any goroutine. The total grows while modules load.
	Progress func(done, total int, current string)
	// Settled is called as each declaration gets its verdict, by one goroutine at a time.
	// Syntax and type errors are only in the report.
	Settled func(Outcome)
	// EditedAt gives the byte offset of the latest edit of files, by path. It changes only the order of work:
	// importers are proved before their imports, and each file from its edit onwards.
	EditedAt map[string]int
}

// Check verifies files and all that they import. A program that is rejected is no error: see [Report].
// The error is for a file that cannot be read, a solver that cannot be started, an Only that names
// nothing, or the end of ctx. No solver is left running.
func Check(ctx context.Context, options Options) (*Report, error) {
	var c Checker
	defer c.Close()
	return c.Check(ctx, options)
}

// A Checker checks again and again while files change. It keeps its solver processes, and the result of each
// declaration that a change does not touch. The zero value is ready, and it is safe for concurrent use.
type Checker struct{ driver driver.Checker }

// Close stops the solver processes and closes the cache.
func (c *Checker) Close() { c.driver.Close() }

// Check is like the function [Check], but leaves the solver running. It may be called again after ctx ends.
// Later reports may share parts of this one's diagnostics, so do not change them.
func (c *Checker) Check(ctx context.Context, options Options) (r *Report, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			r, err = &report.Report{Diagnostics: []*diag.Diagnostic{diag.Crash(source.Span{}, cause)}}, nil
		}
	}()
	overlay, err := byAbsolutePath(options.Sources)
	if err != nil {
		return nil, err
	}
	editedAt, err := byAbsolutePath(options.EditedAt)
	if err != nil {
		return nil, err
	}
	paths := options.Paths
	if len(paths) == 0 {
		paths = slices.Collect(maps.Keys(overlay))
	}
	return c.driver.Check(ctx, driver.Options{
		Paths: paths, Overlay: overlay, Include: options.Include, Only: options.Only,
		Solver: options.Solver, Timeout: options.Timeout, Jobs: options.Jobs,
		CacheDir: options.CacheDir, NoCache: options.NoCache,
		AllowAdmit: options.AllowAdmit, NoSimplify: options.NoSimplify,
		Progress: options.Progress, Settled: options.Settled, EditedAt: editedAt,
	})
}

func byAbsolutePath[V any](byPath map[string]V) (map[string]V, error) {
	result := make(map[string]V, len(byPath))
	for path, value := range byPath {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		result[absolute] = value
	}
	return result, nil
}
