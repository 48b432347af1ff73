package wp

import (
	"dm4f/core"
	"dm4f/smt"
)

// hasType is the formula that says that a term has a type. If no formula says just that, exact is false.
func (m *machine) hasType(term *smt.Term, t *ty) (holds *smt.Term, exact bool) {
	if !t.constrained {
		return m.True(), true
	}
	d := &describer{machine: m, exact: true}
	holds = m.silently(m.BoolSort(), func() *smt.Term { return d.holds(term, t) })
	return holds, d.exact
}

// valueHasType is hasType for a value. That one is a WP goes without saying: it is read only through its pre/post pair.
func (m *machine) valueHasType(v value, t *ty) (holds *smt.Term, exact bool) {
	switch {
	case !t.constrained || t.isJustWP():
		return m.True(), true
	case t.kind == refinedKind && t.endsInWP():
		holds, exact = m.valueHasType(v, t.base)
		return m.And(holds, m.silently(m.BoolSort(), func() *smt.Term { return m.refinement(t, m.trust(v, t.base)) })), exact
	}
	return m.hasType(m.termOf(v, t), t)
}

// isJustWP reports whether t is the type of an effect's WPs, and asks nothing more.
func (t *ty) isJustWP() bool {
	return t.arrow != nil && !t.arrow.Result.HasContract() && (t.arrow.WP || t.args[1].isJustWP())
}

// A describer writes types as formulas.
type describer struct {
	*machine
	exact bool
}

func (d *describer) holds(term *smt.Term, t *ty) *smt.Term {
	if !t.constrained {
		return d.True()
	}
	d.spend()
	switch t.kind {
	case refinedKind:
		return d.both(d.holds(term, t.base), func() *smt.Term { return d.refinement(t, d.trust(d.valueOf(term, t), t.base)) })
	case arrowKind:
		d.exact = d.exact && !t.arrow.WP
		return d.forall(t.args[0], func(x *smt.Term) *smt.Term {
			return d.whenever(d.holds(x, t.args[0]), func() *smt.Term { return d.yields(d.Apply(term, x), t, x) })
		})
	case computationKind:
		// One that takes a continuation may be an escape, which has its type only where it runs.
		d.exact = d.exact && !t.comp.HasContract() && !core.TakesComputation(t.comp.Effect.Effect.Repr)
		return d.holds(term, t.base)
	default:
	}
	switch {
	case t.isRecursive() || !t.isData() && t.decl.Kind == core.Abstract:
		return d.named(term, t)
	case t.isData():
		return d.unfolded(term, t)
	case t.decl.Kind == core.MapType:
		return d.forall(t.args[0], func(key *smt.Term) *smt.Term { return d.holds(d.Select(term, key), t.args[1]) })
	case t.decl.Kind == core.SetType:
		return d.forall(t.args[0], func(x *smt.Term) *smt.Term { return d.Implies(d.Select(term, x), d.holds(x, t.args[0])) })
	}
	return d.forall(d.ints, func(i *smt.Term) *smt.Term {
		return d.Implies(d.And(d.Le(d.Int64(0), i), d.Lt(i, d.readLength(term, t))), d.holds(d.readIndex(term, i, t), t.args[0]))
	})
}

// yields says that y is a right result for a function of type t, at an argument in its domain.
func (d *describer) yields(y *smt.Term, t *ty, x *smt.Term) *smt.Term {
	result, e := d.result(t, d.trust(d.valueOf(x, t.args[0]), t.args[0]))
	if t.arrow.Result.Effect != nil {
		return d.holds(y, result)
	}
	c := &contract{comp: t.arrow.Result, env: e, outcome: result}
	return d.whenever(d.precondition(c), func() *smt.Term {
		return d.both(d.holds(y, result), func() *smt.Term { return d.allows(c, d.trust(d.valueOf(y, result), result)) })
	})
}

func (d *describer) forall(t *ty, body func(x *smt.Term) *smt.Term) *smt.Term {
	vars, holds := d.underBinder(d.BoolSort(), func() *smt.Term { return body(d.constant("x", d.sortOf(t))) })
	return d.Forall(vars, nil, holds)
}

// unfolded says that the fields of a datatype's value have their types.
func (d *describer) unfolded(term *smt.Term, t *ty) *smt.Term {
	all, whole := d.True(), &sym{term: term, ty: t.blank}
	for _, ctor := range t.constructors() {
		built, fields := d.is(whole, ctor), d.True()
		if built.IsFalse() {
			continue
		}
		d.eachField(t, ctor, func(i int, field *ty) value {
			part := d.Field(d.smtConstructor(t, ctor), i, term)
			fields = d.both(fields, func() *smt.Term { return d.holds(part, field) })
			return d.trust(d.valueOf(part, field), field)
		})
		all = d.And(all, d.Implies(built, fields))
	}
	return all
}

// An expansionKey is a predicate's application, and whether its arguments may be ill built.
type expansionKey struct {
	app       *smt.Term
	unchecked bool
}

// named is a predicate symbol for a recursive or abstract type, applied to those of its arguments and to term.
func (d *describer) named(term *smt.Term, t *ty) *smt.Term {
	args, types := d.predicates(t.args)
	if len(t.args) == 0 && !t.isData() {
		// Nothing refines such a type, so all that it says is that it has values.
		return d.App(d.symbol(symbolKey{name: "inhabited", at: t.blank}, d.bools))
	}
	symbol := d.symbol(symbolKey{name: "is_" + t.hint(), at: t.blank}, d.bools, append(types, t)...)
	app := d.App(symbol, append(args, term)...)
	if !t.isData() {
		return app
	}
	d.dataPredicates[symbol] = t.blank
	key := expansionKey{app, d.isUnchecked()}
	expansion := d.expansions[key]
	switch {
	case expansion != nil:
	case term.Op == smt.OpConstruct:
		expansion = d.unfolded(term, t)
	case term.Op == smt.OpIte:
		expansion = d.Ite(term.Args[0], d.named(term.Args[1], t), d.named(term.Args[2], t))
	default:
		return app
	}
	if d.exact {
		d.expansions[key] = expansion
	}
	return expansion
}

// predicates gives types as terms, with the types of those terms.
func (d *describer) predicates(types []*ty) (terms []*smt.Term, theirTypes []*ty) {
	for _, t := range types {
		vars, body := d.underBinder(d.BoolSort(), func() *smt.Term { return d.holds(d.constant("x", d.sortOf(t)), t) })
		terms, theirTypes = append(terms, d.Lambda(vars[0], body)), append(theirTypes, d.blankOf(arrowKind, nil, []*ty{t, d.bools}))
	}
	return terms, theirTypes
}

// typesFrom is the inverse of predicates.
func (m *machine) typesFrom(blanks []*ty, predicates []*smt.Term) []*ty {
	types := make([]*ty, len(blanks))
	for i, blank := range blanks {
		types[i] = m.satisfying(blank, predicates[i])
	}
	return types
}

// unfoldPredicate is the definition of a recursive type's predicate, at one application.
func (m *machine) unfoldPredicate(app *smt.Term, blank *ty) *smt.Term {
	d := &describer{machine: m, exact: true}
	t := m.compound(namedKind, blank.decl, m.typesFrom(blank.args, app.Args))
	definition := m.silently(m.BoolSort(), func() *smt.Term {
		m.unvouched = true
		return d.unfolded(app.Args[len(blank.args)], t)
	})
	if !d.exact {
		return m.True()
	}
	return m.Eq(app, definition)
}
