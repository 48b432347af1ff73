// Package report holds the result of a run, and writes it for people and for tools.
//
// A Report is plain data. The five formats differ in their framing only: a locator
// turns spans into paths and positions for all of them, explain turns a diagnostic
// into the paragraphs that follow its message, and summary words the last line.
// The text format adds the source lines, folded to fit the screen. A very long one is
// clipped to a window around each mark, so that a diagnostic costs the same in a large
// file or a long line as in a small one.
//
// Paths, messages and values come from the user's files. Each format escapes them
// in its own way, and none lets them reach a terminal as control characters.
package report

import (
	"cmp"
	"slices"
	"time"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A Status is what became of a definition.
type Status string

// The statuses. Passed comes from random testing, and is not a proof.
const (
	Verified Status = "verified"
	Failed   Status = "failed"
	Unknown  Status = "unknown"
	Assumed  Status = "assumed"
	Passed   Status = "passed"
)

// ok lists the good statuses, so that one which was never set is not a success.
func (s Status) ok() bool { return s == Verified || s == Assumed || s == Passed }

// A Definition is one checked declaration.
type Definition struct {
	Name   string
	Span   source.Span
	Status Status
	Cached bool
	Took   time.Duration
}

// An Axiom is something taken on trust: an `assume val`, an `assume type`, or an allowed `admit` or `assume`.
// In a report on one definition, so is any other that it rests on and that is not proved.
type Axiom struct {
	Name string
	Span source.Span
}

// An Untested definition is one that random testing could not try. It is not among a report's Definitions.
type Untested struct {
	Name   string
	Span   source.Span
	Reason string
}

// Testing describes a run of random testing.
type Testing struct {
	Seed uint64
	// Runs is the number of runs that passed, over all definitions.
	Runs int
}

// A Report is the result of one run.
type Report struct {
	Files       []*source.File
	Definitions []Definition
	Diagnostics []*diag.Diagnostic
	Axioms      []Axiom
	Untested    []Untested
	// Testing is set when the contracts were tried on random inputs rather than proved.
	Testing *Testing
	// Phases say where the time went. Only WriteTimings shows them.
	Phases []Phase
}

// OK reports whether there is no error, and no failed or unknown definition. A test must also have tested something.
func (r *Report) OK() bool {
	return !r.TestedNothing() && !slices.ContainsFunc(r.Diagnostics, isError) &&
		!slices.ContainsFunc(r.Definitions, func(d Definition) bool { return !d.Status.ok() })
}

// TestedNothing reports whether this is a test that has neither a result nor an error to show.
func (r *Report) TestedNothing() bool {
	return r.Testing != nil && len(r.Definitions) == 0 && !slices.ContainsFunc(r.Diagnostics, isError)
}

func isError(d *diag.Diagnostic) bool { return !d.Code.IsWarning() }

// Sort orders every list by file, then by position. Entries at the same place keep their order.
func (r *Report) Sort() {
	slices.SortStableFunc(r.Files, func(a, b *source.File) int { return cmp.Compare(a.Path, b.Path) })
	sortBySpan(r.Definitions, func(d Definition) source.Span { return d.Span })
	sortBySpan(r.Diagnostics, func(d *diag.Diagnostic) source.Span { return d.Span })
	sortBySpan(r.Axioms, func(a Axiom) source.Span { return a.Span })
	sortBySpan(r.Untested, func(u Untested) source.Span { return u.Span })
}

func sortBySpan[T any](items []T, spanOf func(T) source.Span) {
	slices.SortStableFunc(items, func(x, y T) int {
		a, b := spanOf(x), spanOf(y)
		return cmp.Or(cmp.Compare(rawPath(a), rawPath(b)), cmp.Compare(a.Start, b.Start))
	})
}

func rawPath(s source.Span) string {
	if s.IsZero() {
		return ""
	}
	return s.File.Path
}
