package driver

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/report"
)

// add puts a finished task in the report.
func (r *run) add(t *task) {
	decl, status, named := t.decl, t.status(), t.definitions()
	for _, d := range t.result.Diagnostics {
		reported := *d // the checker's memory and Settled have the original
		if decl.Name != "" || d.Definition == "" {
			reported.Definition = named[0].Name
		}
		r.report.Diagnostics = append(r.report.Diagnostics, &reported)
	}
	r.addAxioms(t)
	isType := !slices.ContainsFunc(decl.Defs, func(def *core.Def) bool { return def.Role != core.Form })
	if isType && status == report.Verified && t.result.Obligations == 0 {
		return // there was nothing to prove
	}
	// The definitions of a recursive group rest on each other, so they stand or fall together.
	for _, definition := range named {
		definition.Status, definition.Cached, definition.Took = status, t.result.Cached, t.took
		r.report.Definitions = append(r.report.Definitions, definition)
	}
}

func (r *run) addAxioms(t *task) {
	decl, named := t.decl, t.definitions()
	if decl.Assumed {
		r.report.Axioms = append(r.report.Axioms, report.Axiom{Name: named[0].Name, Span: named[0].Span})
	}
	if r.options.AllowAdmit {
		for _, at := range decl.Admits {
			r.report.Axioms = append(r.report.Axioms, report.Axiom{Name: named[0].Name, Span: at})
		}
	}
}

// definitions lists the names that a declaration goes by in a report.
func (t *task) definitions() (named []report.Definition) {
	if t.decl.Name != "" {
		return []report.Definition{{Name: t.decl.Name, Span: t.decl.Span}}
	}
	for _, def := range t.decl.Defs {
		named = append(named, report.Definition{Name: def.Name, Span: def.Span})
	}
	return named
}

func (t *task) status() report.Status {
	problems := t.result.Diagnostics
	switch {
	case t.decl.Broken || slices.ContainsFunc(problems, func(d *diag.Diagnostic) bool { return isError(d) && d.Verdict != diag.Unknown }):
		return report.Failed
	case slices.ContainsFunc(problems, isError):
		return report.Unknown
	case t.decl.Assumed || len(t.decl.Admits) > 0:
		return report.Assumed
	}
	return report.Verified
}
