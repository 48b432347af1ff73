package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// check raises the obligations for v to have the type t.
func (m *machine) check(v value, t *ty, o *origin) {
	if known := tagOf(v); known != nil && t.kind != refinedKind {
		m.checkKeys(known, t, o)
	}
	// A recursive call has its signature only where it is shown to be smaller.
	if f, ok := v.(*typed); !t.open || hasTag(v, t) && (!ok || !m.inProgress(f.callee)) {
		return
	}
	switch t.kind {
	case refinedKind:
		m.check(v, t.base, o)
		m.checkRefinement(m.trust(v, t.base), t, o)
	case arrowKind, computationKind:
		m.checkFunction(v, t, o, nil)
	default:
		m.checkData(v, t, o)
	}
}

// checkKeys keeps the type of keys and set elements from widening, at any depth. That it does not narrow is a fact about the value.
func (m *machine) checkKeys(known, t *ty, o *origin) {
	if known, t = known.shape(), t.shape(); known == t || known.isBlank() || t.delicate || known.blank != t.blank {
		return
	}
	for i, arg := range t.args {
		if t.decl != nil && !t.decl.Covariant[i] {
			m.subtype(arg, known.args[i], o)
		} else {
			m.checkKeys(known.args[i], arg, o)
		}
	}
}

func (m *machine) checkRefinement(v value, t *ty, o *origin) {
	reason := Obligation{Code: diag.Refinement, Span: o.at, result: o.result, written: t.written}
	if t.predicate != nil {
		m.assert(m.refinement(t, v), reason)
		return
	}
	m.prove(t.refinement.Prop, t.env.bind(&t.refinement.Var.Binder, v), nil, newGoal(reason, true))
}

// subtype raises the obligations for every value of one type to have another.
func (m *machine) subtype(sub, super *ty, o *origin) {
	if super.open && !same(sub, super) {
		m.askTooMuch()
		m.side(func() { m.check(m.fresh(sub, "x"), super, o) })
	}
}

func (m *machine) checkData(v value, t *ty, o *origin) {
	switch v := v.(type) {
	case *union:
		m.cases(v.alts, func(v value) value {
			m.check(v, t, o)
			return done{}
		})
	case *sym:
		if t.isData() && !t.isRecursive() {
			m.checkCases(v, t.constructors(), t, o)
		} else {
			m.checkWhole(v, t, o)
		}
	default:
		var ctor *core.Constructor
		if built, ok := v.(*con); ok {
			ctor = built.ctor
		}
		m.eachField(t, ctor, func(i int, field *ty) value {
			part := m.rawField(v, ctor, i)
			m.check(part, field, o)
			return part
		})
	}
}

func (m *machine) checkCases(v *sym, ctors []*core.Constructor, t *ty, o *origin) value {
	first := func() value {
		m.checkData(m.open(v, ctors[0]), t, o)
		return done{}
	}
	if len(ctors) == 1 {
		return first()
	}
	return m.branch(m.is(v, ctors[0]), first, func() value { return m.checkCases(v, ctors[1:], t, o) })
}

// checkWhole checks a value that cannot be taken apart: a collection, or a recursive or abstract type.
func (m *machine) checkWhole(v *sym, t *ty, o *origin) {
	known := v.ty.shape()
	if t.delicate {
		if known.isBlank() {
			panic(diag.New(diag.Unsupported, o.at, "dm4f has lost track of which arguments the functions in this value accept"))
		}
		for i, arg := range t.args {
			if m.subtype(known.args[i], arg, o); !t.decl.Covariant[i] {
				m.subtype(arg, known.args[i], o)
			}
		}
		return
	}
	claim, _ := m.hasType(v.term, t)
	if t.isData() && !known.isBlank() {
		// By induction, either some value of a known argument misses the wanted one, or the claim holds.
		included := m.True()
		for i, arg := range t.args {
			x := m.constant("x", m.sortOf(arg))
			has, _ := m.hasType(x, known.args[i])
			wanted, _ := m.hasType(x, arg)
			included = m.And(included, m.Implies(has, wanted))
		}
		m.assume(m.Implies(included, claim))
	}
	reason := Obligation{Code: diag.Refinement, Span: o.at, result: o.result, within: true}
	if i := slices.IndexFunc(t.args, func(arg *ty) bool { return arg.open }); i >= 0 && t.args[i].refinement != nil {
		reason.written, reason.Clause = t.args[i].written, t.args[i].refinement.Prop.At()
	}
	m.assert(claim, reason)
}

// A trial is one run of a function on unknown arguments.
type trial struct {
	fn     value
	origin *origin
	// args are those that fn is still to be given, and taken counts all so far.
	args  []argument
	taken int
	// definition is set if the function is a definition's own body.
	definition *definition
}

// checkFunction runs a function on unknown arguments of t's domain, and checks what comes back.
func (m *machine) checkFunction(fn value, t *ty, o *origin, d *definition) {
	m.side(func() {
		m.onAnyInput = m.onAnyInput || isMonitored(fn)
		m.try(trial{fn: fn, origin: o, definition: d}, t)
	})
}

func (m *machine) try(tr trial, t *ty) {
	for t.kind == arrowKind {
		if t.arrow.WP {
			m.checkWP(tr, t)
			return
		}
		name := tr.definition.paramName(tr.taken, t.arrow.Param)
		x := m.fresh(t.args[0], name)
		tr.definition.record(name, x, t.args[0])
		tr.args = append(slices.Clip(tr.args), argument{value: x, origin: tr.origin, checkedAs: t.checkedParam()})
		result, e := m.result(t, x)
		if comp := t.arrow.Result; comp.Effect == nil && (comp.HasContract() || result.kind != arrowKind && result.kind != computationKind) {
			m.finish(tr, &contract{comp: comp, env: e, outcome: result})
			return
		}
		// What comes before an inner function runs now, and must not learn from the arguments after it.
		if tr.taken++; t.arrow.Result.Effect == nil && (tr.definition == nil || tr.taken >= tr.definition.arity) {
			tr.definition.enter(m, tr.args)
			tr.fn, tr.args = m.settle(m.apply(tr.fn, context{args: tr.args})), nil
		}
		t = result
	}
	if t.kind != computationKind {
		m.finish(tr, &contract{comp: core.Tot(nil), outcome: t})
		return
	}
	m.eachRun(t, tr.definition, func(c *contract, args []argument) {
		run := tr
		run.args = joinArgs(tr.args, args)
		m.finish(run, c)
	}, tr.origin)
}

// eachRun calls work on unknown inputs for a computation, once for each part if it is a pair.
func (m *machine) eachRun(t *ty, d *definition, work func(c *contract, args []argument), o *origin) {
	var walk func(repr *ty, c contract, args []argument)
	walk = func(repr *ty, c contract, args []argument) {
		for repr.kind == arrowKind {
			name, domain := inputName(t.comp, repr.arrow.Param, len(args)), repr.args[0]
			x := m.fresh(domain, name)
			d.record(name, x, domain)
			run, spec := x, x
			if domain.lazy {
				run, spec = m.unknownContinuation(x, domain, repr, t.comp, m.anywhere(o))
			}
			args, c.inputs = append(slices.Clip(args), argument{value: run, origin: o}), append(slices.Clip(c.inputs), argument{value: spec})
			monadic := repr.arrow.Result.Kind == core.Monadic
			if repr, _ = m.result(repr, x); monadic {
				c.outcome = repr
				work(&c, args)
				return
			}
		}
		if repr.kind != tupleKind {
			panic("a repr that is not a computation type")
		}
		for i, part := range repr.args {
			selected, chosen := argument{value: projection(i)}, c
			chosen.inputs = append(slices.Clip(c.inputs), selected)
			m.side(func() {
				defer d.fork(m)()
				walk(part, chosen, append(slices.Clip(args), selected))
			})
		}
	}
	walk(t.base, contract{comp: t.comp, env: t.env}, nil)
}

// inputName is what a contract calls one of the effect's inputs.
func inputName(comp *core.Comp, param *core.Var, index int) string {
	for _, spec := range []core.Term{comp.Ensures, comp.WP, comp.Requires} {
		for where, ok := spec.(*core.Where); ok; where, ok = spec.(*core.Where) {
			spec = where.Body
		}
		if lambda, ok := spec.(*core.Lambda); ok && index < len(lambda.Params) && lambda.Params[index].Name != "_" {
			return lambda.Params[index].Name
		}
	}
	if param.Name != "_" {
		return param.Name
	}
	return "input"
}

// finish runs a trial that has all its arguments, and checks the outcome.
func (m *machine) finish(tr trial, c *contract) {
	pre := m.precondition(c)
	tr.definition.suspect(m, c, pre)
	m.assume(pre)
	blamed, reason, d := tr.origin, Obligation{Code: diag.Postcondition, Span: tr.origin.at}, tr.definition
	whole := d != nil && d.arity > 0 && !d.entered && len(tr.args) == d.arity
	if d != nil {
		d.enter(m, tr.args)
		last := core.Last(d.def.Body).At()
		blamed, reason.Subject = &origin{at: last, call: last}, d.def.Name
	}
	if !whole || !c.outcome.open && !c.comp.HidesBody() {
		m.fulfil(c, m.settle(m.apply(tr.fn, context{args: tr.args})), blamed, reason)
		return
	}
	// Each result of a pure body is checked where it stands: that names the branch, and keeps its constructors known.
	m.apply(tr.fn, context{args: tr.args, leaf: func(result value, leaf core.Term) value {
		reason := reason
		if leaf.At() != blamed.at && c.comp.Kind != core.Lemma {
			reason.result = leaf.At()
		}
		m.side(func() { m.fulfil(c, result, &origin{at: blamed.at, call: blamed.call, result: reason.result}, reason) })
		return done{}
	}})
}

// fulfil raises the obligations for an outcome to meet its type and its contract.
func (m *machine) fulfil(c *contract, outcome value, o *origin, reason Obligation) value {
	if m.check(outcome, c.outcome, o); !c.comp.HidesBody() {
		return outcome
	}
	outcome = m.trust(outcome, c.outcome)
	if c.comp.Ensures != nil {
		m.prove(c.comp.Ensures, c.env, joinArgs(c.inputs, quietly(outcome)), newGoal(reason, true))
		return outcome
	}
	reason.Clause = c.comp.WP.At()
	m.cases(m.alternatives(outcome), func(outcome value) value {
		m.assert(m.allows(c, outcome), reason)
		return done{}
	})
	return outcome
}

// checkWP raises the obligation for a function to be a pre/post pair, unless its shape shows that.
func (m *machine) checkWP(tr trial, t *ty) {
	at := func(p value, g *goal) value {
		return m.apply(tr.fn, context{args: append(slices.Clip(tr.args), argument{value: p, origin: tr.origin}), goal: g})
	}
	holds := func(p value) *smt.Term { return formula(m.settle(at(p, nil))) }
	p, outcome := m.fresh(t.args[0], "p"), t.args[0].args[0]
	tr.definition.enter(m, append(slices.Clip(tr.args), argument{value: p}))
	if _, derived := m.settle(m.apply(tr.fn, context{args: tr.args})).(*transformer); derived {
		return
	}
	claimed := holds(p)
	if m.isStructural(at, outcome) {
		return
	}
	silently := func(p value) value { return scalar{m.silently(m.BoolSort(), func() *smt.Term { return holds(p) })} }
	pair := m.byProbing(silently, outcome, p, nil)
	m.assert(m.Eq(claimed, formula(pair)), Obligation{Code: diag.WP, Span: tr.origin.at})
}
