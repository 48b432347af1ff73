package wp

import (
	"dm4f/core"
	"dm4f/smt"
)

// valueOf is a term as a value of a blank type.
func (m *machine) valueOf(term *smt.Term, t *ty) value {
	switch {
	case t.blank.kind == scalarKind:
		return scalar{term}
	case t.blank == m.unit:
		return m.unitValue
	}
	return &sym{term: term, ty: t.blank}
}

// termOf is a value of t's shape as a term.
func (m *machine) termOf(v value, t *ty) *smt.Term { return m.termOfChecked(v, t, false) }

// termOfChecked is termOf. If everywhere, each function in v has been checked at every argument of its sort.
func (m *machine) termOfChecked(v value, t *ty, everywhere bool) *smt.Term {
	switch v := v.(type) {
	case scalar:
		return v.Term
	case *sym:
		if !v.ty.endsInWP() || v.term.Op == smt.OpLambda {
			return v.term
		}
	case *con:
		if v.term == nil || t.delicate {
			return m.conTerm(v, t, everywhere)
		}
		return v.term
	case *union:
		last := len(v.alts) - 1
		term := m.termOfChecked(v.alts[last].value, t, everywhere)
		for i := last - 1; i >= 0; i-- {
			term = m.Ite(v.alts[i].guard, m.termOfChecked(v.alts[i].value, t, everywhere), term)
		}
		return term
	case *closure:
		if param := v.lambda.Params[v.bound]; v.env.voice != starred {
			m.noteDomain(t, m.evalType(param.Type, v.env), nil)
		}
	case *typed:
		if _, whole := v.inner.(*sym); !whole {
			m.noteDomains(v.ty)
		}
		if v.callee == nil && len(v.got)+len(v.inputs) == 0 && !v.ty.endsInWP() {
			return m.noteParameters(m.termOfChecked(v.inner, t, everywhere), v)
		}
	default:
	}
	if t = t.blank; t.kind == tupleKind {
		return m.conTerm(v, t, everywhere)
	}
	vars, body := m.underBinder(m.sortOf(t.args[1]), func() *smt.Term {
		if m.offDomain = true; !everywhere {
			m.lambdas++
		}
		return m.termOfChecked(m.call(v, m.valueOf(m.constant("x", m.sortOf(t.args[0])), t.args[0])), t.args[1], everywhere)
	})
	if t.args[0] == m.unit && body.Op == smt.OpApply && body.Args[0].Sort == m.sortOf(t) && len(vars) == 1 {
		// Its argument has become `()`, which hides that it is only passed on.
		body = m.ApplyRaw(body.Args[0], vars[0])
	}
	// A continuation that is known only by its WP makes up its outcomes.
	for _, outcome := range vars[1:] {
		body = m.Substitute(body, []*smt.Term{outcome}, []*smt.Term{m.someFunctionOf(outcome.Sort, vars[0])})
	}
	return m.noteParameters(m.Lambda(vars[0], body), v)
}

func (m *machine) conTerm(v value, t *ty, everywhere bool) *smt.Term {
	built, isCon := v.(*con)
	var ctor *core.Constructor
	if isCon {
		ctor = built.ctor
	}
	types := m.blankFields(t, ctor)
	fields := make([]*smt.Term, len(types))
	for i, field := range types {
		fields[i] = m.termOfChecked(m.rawField(v, ctor, i), field, everywhere)
	}
	term := m.Construct(m.smtConstructor(t, ctor), fields...)
	if isCon {
		built.term = term
	}
	return term
}

// equal compares two values of a blank type, by their known constructors as far as those go.
func (m *machine) equal(a, b value, t *ty) *smt.Term {
	if a == b {
		return m.True()
	}
	if u, ok := a.(*union); ok {
		return m.anyAlternative(u, func(a value) *smt.Term { return m.equal(a, b, t) })
	}
	if _, ok := b.(*union); ok || isCon(b) && !isCon(a) {
		return m.equal(b, a, t)
	}
	// A quantifier can drop a variable that an equation gives whole.
	variable, isSym := b.(*sym)
	whole := isSym && m.bound != nil && variable.term.Op == smt.OpConst && !t.delicate
	if built, ok := a.(*con); (ok && !t.isRecursive() || t.kind == tupleKind) && !whole {
		var ctor *core.Constructor
		if ok {
			ctor = built.ctor
		}
		cond := m.is(b, ctor)
		for i, field := range m.blankFields(t, ctor) {
			if !cond.IsFalse() {
				cond = m.And(cond, m.equal(m.rawField(a, ctor, i), m.rawField(b, ctor, i), field))
			}
		}
		return cond
	}
	x, y := m.termOf(a, t), m.termOf(b, t)
	if t.kind == namedKind && t.decl.Kind == core.SeqType && m.bound == nil && x != y {
		m.extendSequences(x, y, t)
	}
	return m.Eq(x, y)
}

// isGround reports whether a value has no unknown part. Functions count as known.
func (m *machine) isGround(v value) bool {
	switch v := v.(type) {
	case scalar:
		return m.isGroundTerm(v.Term)
	case *sym:
		return m.isGroundTerm(v.term)
	case *con:
		if v.ground == 0 {
			v.ground = 1
			for _, field := range v.fields {
				if !m.isGround(field) {
					v.ground = -1
					break
				}
			}
		}
		return v.ground > 0
	case *union:
		return false
	default:
		return true
	}
}

func (m *machine) isGroundTerm(t *smt.Term) bool {
	switch t.Op {
	case smt.OpBool, smt.OpInt, smt.OpStr, smt.OpLambda:
		return true
	case smt.OpConstruct, smt.OpStore, smt.OpConstArray:
	case smt.OpApp:
		if fn := m.functions[t.Symbol]; fn == nil || fn.builtin == "" {
			return false
		}
	default:
		return false
	}
	ground, known := m.groundTerms[t]
	if !known {
		ground = true
		for _, arg := range t.Args {
			ground = ground && m.isGroundTerm(arg)
		}
		m.groundTerms[t] = ground
	}
	return ground
}
