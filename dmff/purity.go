package dmff

import (
	"slices"

	"dm4f/core"
)

// requireNoComputation refuses a term that DM takes as it is, such as a quantifier, if it names a computation.
func (r *rechecker) requireNoComputation(t core.Term) {
	if i := slices.IndexFunc(core.FreeVars(t), r.isComputation); i >= 0 {
		refuse(t.At(), "an `M` term stands inside a pure one: `"+core.FreeVars(t)[i].Name+"` is a computation",
			"run it with `let` first, and use its result here")
	}
}

// requirePureSpecs does the same for each specification in a definition. A proof would learn from a run that never happens.
func (r *rechecker) requirePureSpecs(def *core.Def) {
	clauses := func(comp *core.Comp) {
		for _, clause := range []core.Term{comp.Requires, comp.Ensures, comp.WP} {
			if clause != nil {
				r.requireNoComputation(clause)
			}
		}
	}
	entered := map[core.Type]bool{}
	var visit core.Inspector
	visit = core.Inspector{Type: func(t core.Type) {
		switch t := t.(type) {
		case *core.Alias:
			if len(t.Args)+len(t.Values) == 0 && !entered[t.Expansion] {
				entered[t.Expansion] = true
				visit.VisitType(t.Expansion)
			}
		case *core.Refined:
			r.requireNoComputation(t.Prop)
		case *core.Arrow:
			if core.IsComputation(t.Param.Type) {
				r.classes[t.Param] = classify(t.Param.Type, t.Param.Span)
			}
			clauses(t.Result)
		case *core.Repr:
			clauses(t.Comp)
		default:
		}
	}, Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Assert:
			r.requireNoComputation(t)
		case *core.Ensure:
			clauses(t.Comp)
		default:
		}
	}}
	visit.VisitDef(def)
}
