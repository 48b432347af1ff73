// Package diag is the one record in which every phase reports a problem.
package diag

import (
	"fmt"

	"dm4f/internal/source"
)

// A Code names a kind of problem. Codes are stable: scripts match on them.
type Code string

// Problems found without proving anything.
const (
	Syntax      Code = "syntax"
	Name        Code = "name"
	Type        Code = "type"
	Effect      Code = "effect"
	Positivity  Code = "positivity"
	Admit       Code = "admit"
	Unsupported Code = "unsupported"
	Limit       Code = "limit"
	Internal    Code = "internal"
)

// Obligations that were not proved.
const (
	Assertion     Code = "assertion"
	Precondition  Code = "precondition"
	Postcondition Code = "postcondition"
	Refinement    Code = "refinement"
	Division      Code = "division"
	Match         Code = "match"
	Termination   Code = "termination"
	MonadLaw      Code = "monad-law"
	LiftLaw       Code = "lift-law"
	WP            Code = "wp"
)

// Vacuous is the warning for a precondition that nothing satisfies.
const Vacuous Code = "vacuous"

// IsWarning reports whether problems of this kind leave the exit status alone.
func (c Code) IsWarning() bool { return c == Vacuous }

// A Verdict says how an obligation failed. Other diagnostics have none.
type Verdict string

// The ways in which an obligation fails.
const (
	Refuted Verdict = "refuted"
	Unknown Verdict = "unknown"
)

// A Diagnostic is one problem, at one place.
type Diagnostic struct {
	Code    Code
	Span    source.Span
	Message string
	// Definition is the name of the declaration at fault, if it has one.
	Definition string
	// Related holds further places, such as the clause that broke.
	Related []Label
	// Notes explain the problem, a sentence or a line each.
	Notes []string
	// Hints say what to try next.
	Hints          []string
	Verdict        Verdict
	Counterexample *Counterexample
}

// A Label is a place with a few words about it.
type Label struct {
	Span    source.Span
	Message string
}

// A Counterexample gives inputs on which an obligation fails, in the user's names and syntax.
type Counterexample struct {
	Inputs []Binding
	// Confirmed is true when running the program on the inputs breaks that obligation.
	Confirmed bool
	// Path lists the branches taken and the actions run on the way to the failure.
	Path []Label
	// Values are those that the broken clause was given.
	Values []Binding
}

// A Binding is a name and its value, as source text.
type Binding struct{ Name, Value string }

// New makes a diagnostic with a formatted message.
func New(code Code, at source.Span, format string, args ...any) *Diagnostic {
	return &Diagnostic{Code: code, Span: at, Message: fmt.Sprintf(format, args...)}
}

// Note adds an explanation.
func (d *Diagnostic) Note(format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
	return d
}

// Hint adds a suggestion.
func (d *Diagnostic) Hint(format string, args ...any) *Diagnostic {
	d.Hints = append(d.Hints, fmt.Sprintf(format, args...))
	return d
}

// Also adds a related place, unless it is nowhere.
func (d *Diagnostic) Also(at source.Span, message string) *Diagnostic {
	if !at.IsZero() {
		d.Related = append(d.Related, Label{Span: at, Message: message})
	}
	return d
}

// Error makes a diagnostic usable as an error.
func (d *Diagnostic) Error() string { return string(d.Code) + ": " + d.Message }

// Catch runs work, and returns the diagnostic that it gave up with, if any.
// The recursive phases give up on a declaration by panicking with a *Diagnostic.
func Catch(work func()) (problem *Diagnostic) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ours bool
			if problem, ours = thrown.(*Diagnostic); !ours {
				panic(thrown)
			}
		}
	}()
	work()
	return nil
}
