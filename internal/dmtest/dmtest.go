// Package dmtest runs tests that are written in the source language. A file states its own results:
//
//	// expect: CODE[|CODE] [confirmed|unconfirmed] ["text"]   an error between here and the next blank line
//	// expect warning: CODE                                   the same, for a warning
//	// run: EXPR gives VALUE                                  what `dm4f run` prints, spaces aside
//
// Any other diagnostic fails the test. The quoted text must occur in the error as it is printed.
package dmtest

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/interp"
	"dm4f/internal/load"
	"dm4f/internal/report"
	"dm4f/internal/source"
	"dm4f/internal/value"
	"dm4f/parser"
)

// Root is the project's folder.
func Root(t testing.TB) string {
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		require.NotEqual(t, dir, filepath.Dir(dir), "no go.mod above the test")
		dir = filepath.Dir(dir)
	}
}

// Options checks one file without the cache. If text is not empty, it stands in for the file, which need not exist.
// The variable DM4F_SOLVER picks another solver.
func Options(t testing.TB, path, text string) driver.Options {
	absolute, err := filepath.Abs(path)
	require.NoError(t, err)
	options := driver.Options{Paths: []string{absolute}, NoCache: true, Solver: os.Getenv("DM4F_SOLVER")}
	if text != "" {
		options.Overlay = map[string]string{absolute: text}
	}
	return options
}

// Check is the report for a program.
func Check(t testing.TB, options driver.Options) *report.Report {
	r, err := driver.Check(t.Context(), options)
	require.NoError(t, err)
	return r
}

// Show is a diagnostic as it is printed, with no line wrapped.
func Show(t testing.TB, d *diag.Diagnostic) string {
	var text bytes.Buffer
	require.NoError(t, report.WriteDiagnostic(&text, d, report.Options{Width: 1000}))
	return text.String()
}

// Expect checks the first file of options against its markers.
func Expect(t *testing.T, options driver.Options) {
	t.Helper()
	r, path := Check(t, options), options.Paths[0]
	file := r.Files[slices.IndexFunc(r.Files, func(f *source.File) bool { return f.Path == path })]
	lines, stray, rejected := strings.Split(file.Text, "\n"), slices.Clone(r.Diagnostics), false
	marker := regexp.MustCompile(`^// expect( warning)?: ([a-z|-]+)(?: (confirmed|unconfirmed))?(?: "(.*)")?$`)
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if expr, want, ok := strings.Cut(strings.TrimPrefix(line, "// run: "), " gives "); ok && strings.HasPrefix(line, "// run: ") {
			assert.Equal(t, strings.Join(strings.Fields(want), ""), strings.Join(strings.Fields(Run(t, options, expr)), ""), expr)
		}
		if !strings.HasPrefix(line, "// expect") {
			continue
		}
		parts := marker.FindStringSubmatch(line)
		require.NotNil(t, parts, "malformed marker: %s", line)
		want := expectation{file: file, first: i + 1, last: i + 1, codes: strings.Split(parts[2], "|"), replay: parts[3], text: parts[4]}
		for want.last < len(lines) && strings.TrimSpace(lines[want.last]) != "" {
			want.last++
		}
		assert.True(t, slices.ContainsFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return want.isMetBy(t, d) }),
			"%s:%d: no diagnostic meets %q; got:\n%s", path, i+1, line, want.found(t, r))
		stray, rejected = slices.DeleteFunc(stray, want.excuses), rejected || parts[1] == ""
	}
	for _, d := range stray {
		assert.Fail(t, "unexpected diagnostic", Show(t, d))
	}
	assert.Equal(t, !rejected, r.OK(), "the verdict on %s", path)
}

type expectation struct {
	file         *source.File
	first, last  int
	codes        []string
	replay, text string
}

func (e expectation) covers(d *diag.Diagnostic) bool {
	return d.Span.File == e.file && e.first <= d.Span.From().Line && d.Span.From().Line <= e.last
}

func (e expectation) isMetBy(t testing.TB, d *diag.Diagnostic) bool {
	confirmed := d.Counterexample != nil && d.Counterexample.Confirmed
	return e.covers(d) && slices.Contains(e.codes, string(d.Code)) && strings.Contains(Show(t, d), e.text) &&
		(e.replay == "" || d.Counterexample != nil && confirmed == (e.replay == "confirmed"))
}

// excuses reports whether d may stand beside the expected error. One that suggests a slip in the test may not.
func (e expectation) excuses(d *diag.Diagnostic) bool {
	accidents := []diag.Code{diag.Syntax, diag.Name, diag.Type, diag.Internal, diag.Unsupported, diag.Limit}
	return e.covers(d) && (slices.Contains(e.codes, string(d.Code)) || !slices.Contains(accidents, d.Code))
}

func (e expectation) found(t testing.TB, r *report.Report) (text string) {
	for _, d := range r.Diagnostics {
		if e.covers(d) {
			text += Show(t, d)
		}
	}
	return text
}

// Run evaluates an expression at the end of the first file of options.
func Run(t testing.TB, options driver.Options, expr string) string {
	m, err := (&load.Loader{Include: options.Include, Overlay: options.Overlay}).Load(options.Paths[0])
	require.NoError(t, err)
	parsed, problem := parser.ParseExpr(source.NewFile("expression", expr))
	require.Nil(t, problem)
	term, problem := m.Term(parsed)
	require.Nil(t, problem)
	v, problem := interp.Run(term, interp.Options{Shared: true})
	require.Nil(t, problem)
	return value.Show(v)
}
