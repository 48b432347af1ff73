package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A recursive WP that takes other WPs is unfolded only at calls on the path, since no formula says that
// an argument is a WP. A call under a quantifier is tied to those by being read as a pre/post pair,
// which the function was verified to be.

// asPair is that reading of a folded call, or nil if the call is not of such a function.
func (m *machine) asPair(c *callee, args []argument) value {
	if c.def.Group == nil || !c.ty.endsInWP() || m.inPattern || !m.hasBody(c.def) {
		return nil
	}
	t, last := c.ty, len(args)-1
	takesWP := slices.ContainsFunc(c.def.Captured, func(v *core.Var) bool { return m.evalType(v.Type, c.env).holdsWP() })
	for _, arg := range args[:last] {
		takesWP = takesWP || t.args[0].holdsWP()
		t, _ = m.result(t, arg.value)
	}
	if !takesWP || t.kind != arrowKind || !t.arrow.WP {
		return nil
	}
	app := m.applicationTerm(c, joinArgs(args[:last], quietly(m.anything())), m.bools)
	fn := m.functions[app.Symbol]
	key := symbolKey{def: c.def, name: ".wp", at: m.blankOf(tupleKind, nil, c.typeArgs)}
	symbol := m.symbol(key, t, slices.Concat(m.surroundingTypes(c), fn.params[:last])...)
	m.pairs[symbol] = c.def
	whole := &sym{term: m.App(symbol, app.Args[:len(app.Args)-1]...), ty: t.blank}
	return m.applyWP(&typed{ty: t, inner: whole}, args[last].value, nil, nil)
}

// holdsWP reports whether t is the type of an effect's WPs, which may be a pair.
func (t *ty) holdsWP() bool {
	if t = t.shape(); t.kind == tupleKind {
		return slices.ContainsFunc(t.args, (*ty).holdsWP)
	}
	return t.arrow != nil && (t.arrow.WP || t.args[1].holdsWP())
}

// unknownWPs gives those arguments of a recursive WP that are unknown WPs, and nil in place of the others.
// The term of one is a lambda that spells out its pair, which is not how the rest of a proof reads it.
func unknownWPs(c *callee, args []argument) (unknown []value) {
	for i, arg := range args {
		if c.def.Group != nil && c.ty.holdsWP() && isUnknownWP(arg.value) {
			unknown = append(append(unknown, make([]value, i-len(unknown))...), arg.value)
		}
	}
	return unknown
}

func isUnknownWP(v value) bool {
	switch v := v.(type) {
	case *sym:
		return v.term.Op == smt.OpConst && v.ty.holdsWP()
	case *typed:
		return len(v.got) == 0 && isUnknownWP(v.inner)
	case *con:
		return v.ctor == nil && len(v.fields) > 0 && !slices.ContainsFunc(v.fields, func(part value) bool { return !isUnknownWP(part) })
	default:
		return false
	}
}

// agreeAsWPs says that two WPs of type t have the same pair at all inputs that are data. That their terms
// are equal does not tell a solver so.
func (m *machine) agreeAsWPs(a, b value, t *ty) *smt.Term {
	forAll := func(domain *ty, holds func(x value) *smt.Term) *smt.Term {
		if domain.delicate {
			return m.True()
		}
		vars, body := m.underBinder(m.BoolSort(), func() *smt.Term {
			x := m.unknown(domain, "x")
			return m.whenever(m.inhabits(x, domain, m.entry.span), func() *smt.Term { return holds(m.trustAnew(x, domain)) })
		})
		return m.Forall(vars, nil, body)
	}
	switch t = t.shape(); {
	case !t.holdsWP():
		return m.True()
	case t.kind == tupleKind:
		parts := make([]*smt.Term, len(t.args))
		for i, part := range t.args {
			parts[i] = m.agreeAsWPs(m.project(a, nil, i), m.project(b, nil, i), part)
		}
		return m.And(parts...)
	case t.arrow.Result.HasContract():
		return m.True()
	case t.arrow.WP:
		at := func(p value) *smt.Term {
			return m.silently(m.BoolSort(), func() *smt.Term { return m.Eq(formula(m.call(a, p)), formula(m.call(b, p))) })
		}
		outcome := t.args[0].args[0]
		return m.And(at(m.anything()), forAll(outcome, func(r value) *smt.Term { return at(m.anythingBut(r, outcome)) }))
	}
	return forAll(t.args[0], func(x value) *smt.Term {
		result, _ := m.result(t, x)
		return m.agreeAsWPs(m.call(a, x), m.call(b, x), result)
	})
}
