package trial

import (
	"slices"

	"dm4f/core"
)

// obstacle says why a definition cannot be run at all. It is empty if it can.
func obstacle(decl *core.Decl, def *core.Def) string {
	switch {
	case decl.Broken:
		return "it does not type-check"
	case def.Body == nil:
		return "it is an axiom"
	}
	if _, comp := def.Signature(); comp.Effect != nil {
		if _, outcome := core.Inputs(comp.Value()); outcome == nil {
			return "its effect is a pair of computations, which has no one outcome"
		}
	}
	return ""
}

// takesInputs reports whether two runs of a definition can differ.
func takesInputs(def *core.Def) bool {
	for t := core.Shape(def.Type); ; {
		arrow, ok := t.(*core.Arrow)
		if !ok {
			return false
		}
		if core.Shape(arrow.Param.Type) != core.Unit {
			return true
		}
		t = core.Shape(arrow.Result.Value())
	}
}

// hasObligations reports whether a run of a definition can go wrong in the definition itself.
func hasObligations(def *core.Def) bool {
	if def.Type == nil {
		return false
	}
	_, comp := def.Signature()
	found := comp.HasContract() || core.AsksMore(comp.Value())
	core.Inspector{Term: func(t core.Term) { found = found || isObligation(t) }}.VisitTerm(def.Body)
	return found
}

func isObligation(t core.Term) bool {
	switch t := t.(type) {
	case *core.Assert, *core.Ensure:
		return true
	case *core.Check:
		return core.AsksMore(t.Type)
	case *core.Prim:
		return t.Op == core.Div || t.Op == core.Mod
	case *core.Project:
		return t.Con != nil && len(t.Con.Decl.Constructors) > 1
	case *core.Construct:
		return t.Con != nil && slices.Contains(t.Con.Checked, true)
	case *core.Global:
		params, comp := t.Def.Signature()
		return comp.Requires != nil || comp.WP != nil || slices.ContainsFunc(t.TypeArgs, core.AsksMore) ||
			slices.ContainsFunc(params, func(param *core.Var) bool { return core.AsksMore(param.Type) })
	case *core.Match:
		return !isPlainlyExhaustive(t.Arms)
	default:
		return false
	}
}

// isPlainlyExhaustive reports whether some arm takes everything, or one takes all of each constructor.
func isPlainlyExhaustive(arms []core.Arm) bool {
	covered := map[*core.Constructor]bool{}
	for _, arm := range arms {
		if arm.Guard != nil {
			continue
		}
		if takesAll(arm.Pattern) {
			return true
		}
		if p, ok := arm.Pattern.(*core.ConPattern); ok && p.Con != nil && allTakeAll(p.Args) {
			if covered[p.Con] = true; len(covered) == len(p.Con.Decl.Constructors) {
				return true
			}
		}
	}
	return false
}

func takesAll(p core.Pattern) bool {
	switch p := p.(type) {
	case *core.VarPattern:
		return true
	case *core.LiteralPattern:
		return p.Value.Type == core.Unit
	case *core.ConPattern:
		return (p.Con == nil || len(p.Con.Decl.Constructors) == 1) && allTakeAll(p.Args)
	default:
		return false
	}
}

func allTakeAll(patterns []core.Pattern) bool {
	return !slices.ContainsFunc(patterns, func(p core.Pattern) bool { return !takesAll(p) })
}
