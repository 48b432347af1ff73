package wp

import (
	"slices"

	"dm4f/core"
)

// A recursive call inside a function is proved smaller only for arguments in that function's domain, which a
// term does not have. But most such calls are smaller by their very form, wherever they are made.

// endsAnywhere reports whether each call that a definition makes of itself has one argument that is plainly smaller.
func (m *machine) endsAnywhere(def *core.Def) bool {
	ends, known := m.founded[def]
	if !known {
		for i := 0; i < len(def.Params) && len(def.Group) == 1 && !ends; i++ {
			ends = descendsAt(def, i)
		}
		remember(&m.founded, def, ends)
	}
	return ends
}

func descendsAt(def *core.Def, index int) bool {
	param, parts, unproved := def.Params[index], map[*core.Var]bool{}, 0
	isLocal := func(t core.Term, test func(*core.Var) bool) bool {
		local, ok := t.(*core.Local)
		return ok && test(local.Var)
	}
	smaller := func(arg core.Term) bool {
		if less, ok := arg.(*core.Prim); ok && less.Op == core.Sub {
			step, constant := less.Args[1].(*core.Literal)
			return constant && step.Int.Sign() > 0 && isBoundedBelow(param.Type) && isLocal(less.Args[0], func(v *core.Var) bool { return v == param })
		}
		return isLocal(arg, func(v *core.Var) bool { return parts[v] })
	}
	var visit func(t core.Term, checked bool)
	visit = func(t core.Term, checked bool) {
		switch t := t.(type) {
		case *core.Match:
			for i, arm := range t.Arms {
				// Outside a domain, the last case is taken even if it does not fit.
				if checked || i < len(t.Arms)-1 {
					markParts(t.Scrutinee, arm.Pattern, func(v *core.Var) bool { return v == param || parts[v] }, parts)
				}
			}
		case *core.App:
			if global, ok := t.Fn.(*core.Global); ok && global.Def == def && index < len(t.Args) && smaller(t.Args[index]) {
				unproved--
			}
		case *core.Lambda, *core.Quantifier, *core.WPOf, *core.Reify:
			checked = false
		default:
		}
		core.Children(t, func(child core.Term) { visit(child, checked) })
	}
	visit(def.Body, true)
	core.Inspector{Term: func(t core.Term) {
		if global, ok := t.(*core.Global); ok && global.Def == def {
			unproved++
		}
	}}.VisitTerm(def.Body)
	return unproved == 0
}

// markParts adds to parts the variables that a pattern binds strictly within one for which isWhole holds.
func markParts(scrutinee core.Term, p core.Pattern, isWhole func(*core.Var) bool, parts map[*core.Var]bool) {
	split, ok := p.(*core.ConPattern)
	if !ok {
		return
	}
	switch t := scrutinee.(type) {
	case *core.Construct:
		for i := 0; t.Con == nil && i < len(t.Args); i++ {
			markParts(t.Args[i], split.Args[i], isWhole, parts)
		}
	case *core.Local:
		for _, v := range core.PatternVars(p) {
			parts[v] = parts[v] || isWhole(t.Var)
		}
	default:
	}
}

// isBoundedBelow reports whether a written type is like `nat`.
func isBoundedBelow(t core.Type) bool {
	_, guessed := t.(*core.Meta)
	refined, ok := core.Resolve(t).(*core.Refined)
	if !ok || guessed {
		return false
	}
	if bound, ok := refined.Prop.(*core.Prim); ok && slices.Contains([]core.Op{core.Greater, core.GreaterEq}, bound.Op) {
		local, isLocal := bound.Args[0].(*core.Local)
		if _, constant := bound.Args[1].(*core.Literal); constant && isLocal && local.Var == refined.Var {
			return true
		}
	}
	return isBoundedBelow(refined.Var.Type)
}

// recursesLate reports whether a definition may call its own group after it has returned.
func recursesLate(def *core.Def) (found bool) {
	var visit func(t core.Term, late bool)
	visit = func(t core.Term, late bool) {
		switch t := t.(type) {
		case *core.Global:
			found = found || leadsTo(t.Def, def.Group[0], map[*core.Def]bool{})
		case *core.App:
			if global, ok := t.Fn.(*core.Global); ok && !late && len(t.Args) >= len(global.Def.Params) {
				for _, arg := range t.Args {
					visit(arg, false)
				}
				return
			}
		case *core.LetRec:
			for _, local := range t.Defs {
				visit(local.Body, late)
			}
		case *core.Lambda, *core.WPOf, *core.Reify:
			late = true
		default:
		}
		core.Children(t, func(child core.Term) { visit(child, late) })
	}
	visit(def.Body, false)
	return found
}
