package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// match runs each arm at most once, on the alternatives of the scrutinee that reach it.
func (m *machine) match(t *core.Match, arms []core.Arm, scrutinee value, e *env, k context) value {
	for {
		arm := arms[0]
		cond := m.matches(arm.Pattern, scrutinee)
		if arm.Guard != nil {
			cond = formula(m.branch(cond,
				func() value { return m.eval(arm.Guard, m.bindPattern(arm.Pattern, scrutinee, e)) },
				func() value { return scalar{m.False()} }))
		}
		if len(arms) == 1 {
			m.require(cond, e, Obligation{Code: diag.Match, Span: t.Span})
			if !cond.IsTrue() {
				scrutinee = m.mayNotFit(scrutinee, cond, t.Scrutinee, e)
			}
		}
		switch {
		case len(arms) == 1 || cond.IsTrue():
			return m.run(arm.Body, m.bindPattern(arm.Pattern, scrutinee, e), k)
		case cond.IsFalse():
			arms = arms[1:]
			continue
		}
		return m.matchBranch(t, arms, cond, scrutinee, e, k)
	}
}

// mayNotFit is a value that is about to be taken apart, which it allows only where fits holds.
// Off the domain it becomes a term, whose fields exist whatever its constructor.
func (m *machine) mayNotFit(v value, fits *smt.Term, source core.Term, e *env) value {
	if !m.offDomain {
		if fits.IsFalse() {
			m.deadEnd()
		}
		return v
	}
	if _, isTerm := v.(*sym); isTerm {
		return v
	}
	t := m.evalType(core.TypeOf(source), e.in(guessed))
	if v = m.valueOf(m.termOf(v, t), t); t.delicate {
		return m.trust(v, t)
	}
	return v
}

func (m *machine) matchBranch(t *core.Match, arms []core.Arm, cond *smt.Term, scrutinee value, e *env, k context) value {
	arm := arms[0]
	var last *diag.Label
	if len(arms) == 2 {
		last = m.label(e, arms[1].Span, "this case is taken")
	}
	return m.labelledBranch(cond,
		func() value { return m.run(arm.Body, m.bindPattern(arm.Pattern, scrutinee, e), k) },
		func() value {
			if u, ok := scrutinee.(*union); ok && arm.Guard == nil {
				scrutinee = oneOf(m.filter(u.alts, arm.Pattern, (*smt.Term).IsTrue))
			}
			return m.match(t, arms[1:], scrutinee, e, k)
		}, m.label(e, arm.Span, "this case is taken"), last)
}

// filter drops the alternatives for which the condition that they match p passes a test.
func (m *machine) filter(alts []alt, p core.Pattern, drop func(*smt.Term) bool) []alt {
	return slices.DeleteFunc(slices.Clone(alts), func(a alt) bool { return drop(m.matches(p, a.value)) })
}

// matches is the condition under which v matches p.
func (m *machine) matches(p core.Pattern, v value) *smt.Term {
	if _, always := p.(*core.VarPattern); always {
		return m.True()
	}
	if u, ok := v.(*union); ok {
		return m.anyAlternative(u, func(v value) *smt.Term { return m.matches(p, v) })
	}
	switch p := p.(type) {
	case *core.LiteralPattern:
		return m.Eq(formula(v), formula(m.literal(p.Value)))
	case *core.OrPattern:
		cond := m.False()
		for _, alternative := range p.Alternatives {
			cond = m.Or(cond, m.matches(alternative, v))
		}
		return cond
	case *core.ConPattern:
		cond := m.is(v, p.Con)
		for i := 0; i < len(p.Args) && !cond.IsFalse(); i++ {
			if _, always := p.Args[i].(*core.VarPattern); !always {
				cond = m.And(cond, m.matches(p.Args[i], m.rawField(v, p.Con, i)))
			}
		}
		return cond
	default:
		return m.True()
	}
}

// anyAlternative is the condition under which the alternative that holds passes a test.
func (m *machine) anyAlternative(u *union, test func(value) *smt.Term) *smt.Term {
	cond, always := m.False(), true
	for _, alt := range u.alts {
		passes := test(alt.value)
		cond, always = m.Or(cond, m.And(alt.guard, passes)), always && passes.IsTrue()
	}
	if always {
		return m.True()
	}
	return cond
}

// is is the condition under which ctor built v.
func (m *machine) is(v value, ctor *core.Constructor) *smt.Term {
	if ctor == nil {
		return m.True()
	}
	switch v := v.(type) {
	case *con:
		return m.Bool(v.ctor == ctor)
	case *union:
		return m.anyAlternative(v, func(v value) *smt.Term { return m.is(v, ctor) })
	default:
		s, _ := v.(*sym)
		return m.Is(m.smtConstructor(s.ty, ctor), s.term)
	}
}

// rawField is a field of v, if ctor built it. Nothing is assumed of its type.
func (m *machine) rawField(v value, ctor *core.Constructor, index int) value {
	switch v := v.(type) {
	case *con:
		return v.fields[index]
	case *sym:
		return m.valueOf(m.Field(m.smtConstructor(v.ty, ctor), index, v.term), m.blankFields(v.ty, ctor)[index])
	default:
		// A pair of computations may be suspended as a whole.
		return m.apply(v, context{args: quietly(projection(index))})
	}
}

// open takes apart a value that ctor is known to have built. Its fields have the types that its tag promises.
func (m *machine) open(v *sym, ctor *core.Constructor) *con {
	opened := &con{ctor: ctor, ty: v.ty, term: v.term, fields: make([]value, len(m.blankFields(v.ty, ctor)))}
	m.eachField(v.ty.shape(), ctor, func(i int, t *ty) value {
		opened.fields[i] = m.trust(m.rawField(v, ctor, i), t)
		return opened.fields[i]
	})
	return opened
}

// product takes apart a value that is a constructor, or a sym of a type with only one.
func (m *machine) product(v value) *con {
	if s, ok := v.(*sym); ok {
		// This may be outside the branch that s came from, where its tag means nothing.
		silent := m.silent
		m.silent = true
		defer func() { m.silent = silent }()
		return m.open(s, s.ty.blank.constructors()[0])
	}
	c, _ := v.(*con)
	return c
}

// project reads a field of a value that ctor is known to have built.
func (m *machine) project(v value, ctor *core.Constructor, index int) value {
	switch v := v.(type) {
	case *sym:
		return m.open(v, ctor).fields[index]
	case *union:
		alts := slices.DeleteFunc(slices.Clone(v.alts), func(a alt) bool { return m.is(a.value, ctor).IsFalse() })
		return m.cases(alts, func(v value) value { return m.project(v, ctor, index) })
	default:
		return m.rawField(v, ctor, index)
	}
}

// bindPattern binds the variables of a pattern that v is known to match.
func (m *machine) bindPattern(p core.Pattern, v value, e *env) *env {
	switch p := p.(type) {
	case *core.VarPattern:
		if p.Var != nil {
			return e.bind(&p.Var.Binder, v)
		}
	case *core.LiteralPattern:
	case *core.OrPattern:
		var first func(alternatives []core.Pattern) value
		first = func(alternatives []core.Pattern) value {
			take := func() value { return bindings(p, m.bindPattern(alternatives[0], v, e)) }
			if len(alternatives) == 1 {
				if m.matches(alternatives[0], v).IsFalse() && (!m.offDomain || hasKnownShape(v)) {
					m.deadEnd()
				}
				return take()
			}
			return m.branch(m.matches(alternatives[0], v), take, func() value { return first(alternatives[1:]) })
		}
		return m.rebind(p, first(p.Alternatives), e)
	case *core.ConPattern:
		if u, ok := v.(*union); ok {
			alts := m.filter(u.alts, p, (*smt.Term).IsFalse)
			if len(alts) != 1 {
				return m.rebind(p, m.cases(alts, func(v value) value { return bindings(p, m.bindPattern(p, v, e)) }), e)
			}
			v = alts[0].value
		}
		if s, ok := v.(*sym); ok {
			v = m.open(s, p.Con)
		}
		for i, arg := range p.Args {
			e = m.bindPattern(arg, m.rawField(v, p.Con, i), e)
		}
	}
	return e
}

func hasKnownShape(v value) bool {
	_, several := v.(*union)
	return several || isCon(v)
}

// bindings is a tuple of what a pattern has bound in e, so that those of several branches can be joined.
func bindings(p core.Pattern, e *env) value {
	tuple := &con{}
	for _, v := range core.PatternVars(p) {
		tuple.fields = append(tuple.fields, e.lookup(&v.Binder))
	}
	return tuple
}

func (m *machine) rebind(p core.Pattern, tuple value, e *env) *env {
	for i, v := range core.PatternVars(p) {
		e = e.bind(&v.Binder, m.project(tuple, nil, i))
	}
	return e
}
