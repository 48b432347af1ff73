package dm4f

import (
	"io"

	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

// The parts of a result.
type (
	// A Report lists the Files that were read, their Definitions and Diagnostics, and the Axioms that the proofs rest on.
	// Its method OK reports whether everything is proved, and String gives it as `dm4f check` prints it.
	Report = report.Report
	// A Definition has a Name, a Span and a Status.
	Definition = report.Definition
	// An Outcome is the Status and Diagnostics of the declaration with a Name at a Span. A recursive group is one declaration.
	Outcome = driver.Outcome
	// A Status is what became of a definition.
	Status = report.Status
	// An Axiom has a Name and a Span.
	Axiom = report.Axiom
	// A Diagnostic has a Code, a Span, a Message, the name of the Definition at fault, Related labels, Notes and Hints.
	// That of an obligation also has a Verdict, "refuted" or "unknown", and may have a Counterexample.
	Diagnostic = diag.Diagnostic
	// A Code is one of those that `dm4f explain` lists, such as "postcondition". Its method Severity gives "error" or "warning".
	Code = diag.Code
	// A Counterexample has Inputs. If it is Confirmed by a run, it has that run's Path, and the Values that broke the clause.
	Counterexample = diag.Counterexample
	// A Binding is a Name and its Value, as source text.
	Binding = diag.Binding
	// A Label is a Span and a Message.
	Label = diag.Label
	// A Span is the bytes from Start to End of a File, which has a Path and a Text.
	// Its methods From and Until give a Line and a Column. One whose method IsZero is true is nowhere, and has neither.
	Span = source.Span
)

// What can become of a definition.
const (
	Verified Status = report.Verified
	Failed   Status = report.Failed
	Unknown  Status = report.Unknown
	Assumed  Status = report.Assumed
)

// A Format is a way to write a report.
type Format = report.Format

// The formats of `dm4f check --format`.
const (
	Text   Format = report.Text
	JSON   Format = report.JSON
	SARIF  Format = report.SARIF
	JUnit  Format = report.JUnit
	GitHub Format = report.GitHub
)

// Write writes a report without colour, and with paths relative to the working folder.
func Write(w io.Writer, r *Report, format Format) error {
	return report.Write(w, r, format, report.Plain())
}
