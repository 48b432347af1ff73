package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"dm4f/internal/diag"
)

type jsonReport struct {
	OK          bool             `json:"ok"`
	Definitions []jsonDefinition `json:"definitions"`
	Diagnostics []jsonDiagnostic `json:"diagnostics"`
	Axioms      []jsonNamed      `json:"axioms"`
	Testing     *jsonTesting     `json:"testing,omitempty"`
}

type jsonDefinition struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Name   string `json:"name"`
	Status Status `json:"status"`
	Cached bool   `json:"cached"`
}

type jsonDiagnostic struct {
	place
	Severity       string              `json:"severity"`
	Code           diag.Code           `json:"code"`
	Definition     string              `json:"definition"`
	Message        string              `json:"message"`
	Verdict        diag.Verdict        `json:"verdict,omitempty"`
	Counterexample *jsonCounterexample `json:"counterexample,omitempty"`
	Related        []jsonLabel         `json:"related"`
	Notes          []string            `json:"notes"`
	Hints          []string            `json:"hints"`
}

type jsonCounterexample struct {
	Inputs    jsonBindings `json:"inputs"`
	Confirmed bool         `json:"confirmed"`
	Path      []jsonLabel  `json:"path"`
	Values    jsonBindings `json:"values"`
}

type jsonLabel struct {
	place
	Message string `json:"message"`
}

type jsonNamed struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Name   string `json:"name"`
	Reason string `json:"reason,omitempty"`
}

type jsonTesting struct {
	// Seed is a string, as many readers round a number of 64 bits.
	Seed     uint64      `json:"seed,string"`
	Runs     int         `json:"runs"`
	Untested []jsonNamed `json:"untested"`
}

func (p *printer) json(r *Report) error {
	whole := jsonReport{
		OK: r.OK(),
		Definitions: convert(r.Definitions, func(d Definition) jsonDefinition {
			at := p.place(d.Span)
			return jsonDefinition{at.File, at.Line, d.Name, d.Status, d.Cached}
		}),
		Diagnostics: convert(r.Diagnostics, p.jsonDiagnostic),
		Axioms:      convert(r.Axioms, p.jsonAxiom),
	}
	if r.Testing != nil {
		whole.Testing = &jsonTesting{r.Testing.Seed, r.Testing.Runs, convert(r.Untested, func(u Untested) jsonNamed {
			at := p.place(u.Span)
			return jsonNamed{at.File, at.Line, u.Name, u.Reason}
		})}
	}
	return newEncoder(p.out).Encode(whole)
}

func (p *printer) jsonAxiom(a Axiom) jsonNamed {
	at := p.place(a.Span)
	return jsonNamed{File: at.File, Line: at.Line, Name: a.Name}
}

func (p *printer) jsonDiagnostic(d *diag.Diagnostic) jsonDiagnostic {
	label := func(l diag.Label) jsonLabel { return jsonLabel{p.place(l.Span), l.Message} }
	converted := jsonDiagnostic{
		place:      p.place(d.Span),
		Severity:   d.Code.Severity(),
		Code:       d.Code,
		Definition: d.Definition,
		Message:    d.Message,
		Verdict:    d.Verdict,
		Related:    convert(d.Related, label),
		Notes:      append([]string{}, d.Notes...),
		Hints:      append([]string{}, d.Hints...),
	}
	if c := d.Counterexample; c != nil {
		converted.Counterexample = &jsonCounterexample{c.Inputs, c.Confirmed, convert(c.Path, label), c.Values}
	}
	return converted
}

// jsonBindings is an object whose keys keep their order.
type jsonBindings []diag.Binding

// MarshalJSON numbers a name that repeats, since a reader would keep only one of two equal keys.
func (bindings jsonBindings) MarshalJSON() ([]byte, error) {
	object := bytes.NewBufferString("{")
	encoder := newEncoder(object)
	names := distinctNames{}
	for i, b := range bindings {
		if i > 0 {
			object.WriteByte(',')
		}
		if err := encoder.Encode(names.claim(b.Name)); err != nil {
			return nil, err
		}
		object.WriteByte(':')
		if err := encoder.Encode(b.Value); err != nil {
			return nil, err
		}
	}
	return append(object.Bytes(), '}'), nil
}

// distinctNames turns x, x, x into x, x (2), x (3).
type distinctNames map[string]int

func (seen distinctNames) claim(name string) string {
	seen[name]++
	if seen[name] == 1 {
		return name
	}
	return fmt.Sprintf("%s (%d)", name, seen[name])
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder
}
