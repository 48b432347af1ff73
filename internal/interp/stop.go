package interp

import (
	"fmt"
	"slices"
	"strings"

	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// A stop ends an evaluation early. It travels as a panic, up to the nearest try.
type stop struct {
	cause   cause
	code    diag.Code
	at      source.Span
	message string
	// clause is the part of a specification that was false, and values are what it was given.
	clause source.Span
	values []named
	// falsehoods are the clause and all its culprits.
	falsehoods []source.Span
	// misfit is true if a function did not fit the type at which it was passed. Any contract's code may describe that.
	misfit bool
	// search is the one whose current case is empty.
	search *search
}

type cause uint8

const (
	failed    cause = iota // an obligation is false
	undecided              // the result depends on something that cannot be computed
	exhausted              // a limit was reached
	excluded               // the inputs are not among those that the program speaks of
	emptyCase              // a search is in a case that holds no value
)

type named struct {
	name  string
	value value.Value
}

func failure(code diag.Code, at source.Span, message string, values ...named) *stop {
	return &stop{cause: failed, code: code, at: at, message: message, values: values}
}

func cannotTell(at source.Span, message string) *stop {
	return &stop{cause: undecided, code: diag.Unsupported, at: at, message: message}
}

func pastLimit(format string, args ...any) *stop {
	return &stop{cause: exhausted, code: diag.Limit, message: fmt.Sprintf(format, args...)}
}

// is reports whether the stop is the failure of the given obligation.
func (s *stop) is(code diag.Code, at source.Span) bool {
	if s == nil || s.cause != failed || s.at != at {
		return false
	}
	return s.code == code || s.misfit && slices.Contains([]diag.Code{diag.Precondition, diag.Postcondition, diag.Refinement}, code)
}

// diagnostic describes the stop. One that has no place of its own stands at whole.
func (s *stop) diagnostic(whole source.Span) *diag.Diagnostic {
	d := s.headline(whole)
	for _, binding := range s.bindings() {
		d.Note("%s = %s", binding.Name, binding.Value)
	}
	return d
}

func (s *stop) headline(whole source.Span) *diag.Diagnostic {
	d := diag.New(s.code, s.at, "%s", s.message).Also(s.clause, "this is false")
	if s.at.IsZero() {
		d.Span = whole
	}
	if s.cause == failed {
		d.Verdict = diag.Refuted
	}
	return d
}

// bindings shows the values that say something: not functions, units, or constants under their own text.
func (s *stop) bindings() []diag.Binding {
	var bindings []diag.Binding
	for _, v := range s.values {
		if kind := v.value.Kind(); kind == value.Hidden || kind == value.UnitKind || v.name == "_" {
			continue
		}
		binding := diag.Binding{Name: v.name, Value: brief(v.value)}
		if binding.Name != binding.Value && !slices.Contains(bindings, binding) {
			bindings = append(bindings, binding)
		}
	}
	return bindings
}

// brief shows a value, unless it is too large to read.
func brief(v value.Value) string {
	const readable = 500
	if value.Size(v, readable) > readable {
		return "<a large value>"
	}
	return value.Show(v)
}

// quote is the text at a place, if it is short, and otherwise the stand-in.
func quote(at source.Span, standIn string) string {
	const short = 48
	if at.IsZero() || at.End-at.Start > short {
		return standIn
	}
	return strings.Join(strings.Fields(at.Text()), " ")
}
