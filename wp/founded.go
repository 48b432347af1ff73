package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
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
	isWhole := func(t core.Term) bool { return isLocal(t, func(v *core.Var) bool { return v == param || parts[v] }) }
	smaller := func(arg core.Term, bounded bool) bool {
		if less, ok := arg.(*core.Prim); ok && less.Op == core.Sub {
			step, constant := less.Args[1].(*core.Literal)
			return bounded && constant && step.Int.Sign() > 0 && isLocal(less.Args[0], func(v *core.Var) bool { return v == param })
		}
		return isLocal(arg, func(v *core.Var) bool { return parts[v] })
	}
	var visit func(t core.Term, checked, bounded bool)
	visit = func(t core.Term, checked, bounded bool) {
		switch t := t.(type) {
		case *core.Match:
			for i, arm := range t.Arms {
				// Outside a domain, the last case is taken even if it does not fit.
				if checked || i < len(t.Arms)-1 {
					markParts(t.Scrutinee, arm.Pattern, isWhole, parts)
				}
			}
		case *core.If:
			visit(t.Cond, checked, bounded)
			visit(t.Then, checked, bounded || compares(t.Cond, param, core.Greater, core.GreaterEq))
			visit(t.Else, checked, bounded || compares(t.Cond, param, core.Less, core.LessEq))
			return
		case *core.Let:
			parts[t.Var] = smaller(t.Value, bounded)
		case *core.App:
			if global, ok := t.Fn.(*core.Global); ok && global.Def == def && index < len(t.Args) && smaller(t.Args[index], bounded) {
				unproved--
			}
		case *core.Quantifier:
			checked = false
		default:
		}
		core.Children(t, func(child core.Term) { visit(child, checked && !isPutOff(child, t), bounded) })
	}
	visit(def.Body, true, isBoundedBelow(param.Type))
	core.Inspector{Term: func(t core.Term) {
		if global, ok := t.(*core.Global); ok && global.Def == def {
			unproved++
		}
	}}.VisitTerm(def.Body)
	return unproved == 0
}

// markParts adds to parts the variables that a pattern binds strictly within a term for which isWhole holds.
func markParts(scrutinee core.Term, p core.Pattern, isWhole func(core.Term) bool, parts map[*core.Var]bool) {
	tuple, isTuple := scrutinee.(*core.Construct)
	if split, ok := p.(*core.ConPattern); ok && isTuple && tuple.Con == nil {
		for i, arg := range split.Args {
			markParts(tuple.Args[i], arg, isWhole, parts)
		}
	} else if takesApart(p) && isWhole(scrutinee) {
		for _, v := range core.PatternVars(p) {
			parts[v] = true
		}
	}
}

// takesApart reports whether no variable of a pattern stands for the whole value.
func takesApart(p core.Pattern) bool {
	if or, ok := p.(*core.OrPattern); ok {
		return !slices.ContainsFunc(or.Alternatives, func(p core.Pattern) bool { return !takesApart(p) })
	}
	_, whole := p.(*core.VarPattern)
	return !whole
}

// isBoundedBelow reports whether a written type is like `nat`.
func isBoundedBelow(t core.Type) bool {
	_, guessed := t.(*core.Meta)
	refined, ok := core.Resolve(t).(*core.Refined)
	if !ok || guessed {
		return false
	}
	return compares(refined.Prop, refined.Var, core.Greater, core.GreaterEq) || isBoundedBelow(refined.Var.Type)
}

// compares reports whether t compares v, on the left, with a constant by one of some operators.
func compares(t core.Term, v *core.Var, ops ...core.Op) bool {
	comparison, ok := t.(*core.Prim)
	if !ok || !slices.Contains(ops, comparison.Op) {
		return false
	}
	local, isLocal := comparison.Args[0].(*core.Local)
	_, constant := comparison.Args[1].(*core.Literal)
	return constant && isLocal && local.Var == v
}

// isPutOff reports whether a child of a term stands in a function, or in what a continuation may make one.
func isPutOff(child, parent core.Term) bool {
	switch t := parent.(type) {
	case *core.Lambda, *core.WPOf, *core.Reify:
		return true
	case *core.Bind:
		return child == t.Rest && t.Effect != nil && core.TakesComputation(t.Effect.Effect.Repr)
	default:
		return false
	}
}

// recursesLate reports whether a definition may call its own group after it has returned.
func recursesLate(def *core.Def) (found bool) {
	early := map[*core.Global]bool{}
	var visit func(t core.Term)
	visit = func(t core.Term) {
		switch t := t.(type) {
		case *core.App:
			if global, ok := t.Fn.(*core.Global); ok && len(t.Args) >= len(global.Def.Params) {
				early[global] = true
			}
		case *core.LetRec:
			for _, local := range t.Defs {
				visit(local.Body)
			}
		default:
		}
		core.Children(t, func(child core.Term) {
			if !isPutOff(child, t) {
				visit(child)
			}
		})
	}
	visit(def.Body)
	// Any other mention counts, one in a type too.
	core.Inspector{Term: func(t core.Term) {
		if global, ok := t.(*core.Global); ok && !early[global] {
			found = found || leadsTo(global.Def, def.Group[0], map[*core.Def]bool{})
		}
	}}.VisitDef(def)
	return found
}

// computesLate reports whether to compute a call whose value may hold a function that recurses by no such rule.
// That is right so long as the function is only called. If it becomes a term, the evaluation starts again.
func (m *machine) computesLate(def *core.Def) bool {
	if !m.mayRestart || m.silent || slices.Contains(m.options.folded, def.Group[0]) {
		return false
	}
	if !slices.Contains(m.computedLate, def.Group[0]) {
		m.computedLate = append(m.computedLate, def.Group[0])
	}
	return true
}

// watchLate stops a call of def from within a term, if that term may have been made from such a function.
func (m *machine) watchLate(def *core.Def) {
	for _, group := range m.computedLate {
		if m.lambdas == 0 || !leadsTo(def, group, map[*core.Def]bool{}) || m.reentersAsTerm(def) {
			continue
		}
		m.restartWithout = group
		panic(diag.New(diag.Unsupported, m.entry.span, "a function that `%s` returns calls it again, and is needed here as a value", group.Name))
	}
}
