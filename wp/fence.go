package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A recursive function may return another that calls it. That call is known to be smaller only for arguments
// in the returned function's domain. So a fence stands around it, and gives junk for any others.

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

// widestResult is the type of a call's value, at the type arguments that its symbol has.
func (m *machine) widestResult(c *callee, args []argument) *ty {
	t := c.ty
	if !c.def.TypeSensitive {
		t = m.calleeOf(c.def, m.blankOf(tupleKind, nil, c.typeArgs).args, c.env).ty
	}
	for _, arg := range args[:c.arity] {
		t, _ = m.result(t, arg.value)
	}
	if len(args) == c.arity {
		return t
	}
	return m.walkInputs(t.base, args[c.arity:], func(arg argument, _ *ty) argument { return arg }).outcome
}

// fence surrounds each function in a value of type t, which the body of a group has returned.
func (m *machine) fence(v value, t *ty, group *core.Def) value {
	if _, isTerm := v.(*sym); isTerm || !t.delicate || t.isBlank() {
		return v
	}
	if several, ok := v.(*union); ok {
		return m.cases(several.alts, func(v value) value { return m.fence(v, t, group) })
	}
	if t = t.shape(); t.isBlank() {
		return v
	}
	if !t.isData() {
		return m.fenceFunction(v, t, group)
	}
	fenced := &con{ty: tagOf(v)}
	if built, ok := v.(*con); ok {
		fenced.ctor = built.ctor
	}
	m.eachField(t, fenced.ctor, func(i int, field *ty) value {
		fenced.fields = append(fenced.fields, m.fence(m.rawField(v, fenced.ctor, i), field, group))
		return fenced.fields[i]
	})
	return fenced
}

func (m *machine) fenceFunction(fn value, t *ty, group *core.Def) value {
	// No formula says where the contract of a computation lets it run.
	unknowable := t.kind == computationKind && t.comp.HasContract()
	if t.kind == computationKind {
		t = t.base
	}
	return m.nativeOf(nil, func(args []argument, g *goal) value {
		index, selects := args[0].value.(projection)
		var result *ty
		within := m.Bool(!unknowable || !m.offDomain)
		if selects {
			result = t.args[index]
		} else {
			result, within = m.resultWithin(t, args[0].value, within)
		}
		return m.apply(m.branch(within, func() value {
			outer := m.unfoldings
			m.unfoldings = &openUnfolding{group: group, lambdas: m.lambdas, outer: outer, late: true}
			v := m.settle(m.apply(fn, context{args: slices.Clip(args)}))
			m.unfoldings = outer
			return m.fence(v, result, group)
		}, func() value { return m.valueOf(m.junk(m.sortOf(result)), result) }), context{goal: g})
	})
}

// resultWithin is the type of what a function of type t gives for x, and the condition under which it may be given x.
func (m *machine) resultWithin(t *ty, x value, within *smt.Term) (*ty, *smt.Term) {
	result, e := m.result(t, x)
	if !m.offDomain {
		return result, within
	}
	typed, exact := m.valueHasType(x, t.args[0])
	return result, m.both(m.And(within, typed, m.Bool(exact)), func() *smt.Term {
		if t.arrow.Result.Effect != nil {
			return m.True()
		}
		return m.precondition(&contract{comp: t.arrow.Result, env: e})
	})
}
