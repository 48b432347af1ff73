package wp

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/smt"
)

func (m *machine) prim(t *core.Prim, e *env) *smt.Term {
	switch t.Op {
	case core.Equal, core.Same:
		return m.equality(t, e)
	case core.NotEqual, core.NotSame:
		return m.Not(m.equality(t, e))
	default:
	}
	x := formula(m.eval(t.Args[0], e))
	switch t.Op {
	case core.Neg:
		return m.Neg(x)
	case core.Not, core.Negation:
		return m.Not(x)
	case core.And, core.AndAlso:
		return m.And(x, m.given(x, t.Args[1], e))
	case core.Or, core.OrElse:
		return m.Or(x, m.given(m.Not(x), t.Args[1], e))
	case core.Implies:
		return m.Implies(x, m.given(x, t.Args[1], e))
	default:
	}
	y := formula(m.eval(t.Args[1], e))
	if t.Op == core.Div || t.Op == core.Mod {
		m.require(m.Not(m.Eq(y, m.Int64(0))), e, Obligation{Code: diag.Division, Span: t.Span, Clause: t.Args[1].At()})
	}
	if t.Op == core.Mul && sizeOf(x)+sizeOf(y) > MaxInteger || t.Op == core.Concat && sizeOf(x)+sizeOf(y) > MaxString {
		if m.speculation != nil {
			m.abandonSpeculation()
		}
		panic(m.limit("computes an integer of more than %d bytes, or a string of more than %d", MaxInteger, MaxString).Also(t.Span, "here"))
	}
	return m.binary(t.Op, x, y)
}

// sizeOf is the bytes in a literal, and 0 for any other term.
func sizeOf(t *smt.Term) int {
	if n, ok := t.IntValue(); ok {
		return n.BitLen() / 8
	}
	s, _ := t.StrValue()
	return len(s)
}

func (m *machine) binary(op core.Op, x, y *smt.Term) *smt.Term {
	switch op {
	case core.Add:
		return m.Add(x, y)
	case core.Sub:
		return m.Sub(x, y)
	case core.Mul:
		return m.Mul(x, y)
	case core.Div:
		return m.Div(x, y)
	case core.Mod:
		return m.Mod(x, y)
	case core.Less:
		return m.Lt(x, y)
	case core.LessEq:
		return m.Le(x, y)
	case core.Greater:
		return m.Lt(y, x)
	case core.GreaterEq:
		return m.Le(y, x)
	case core.Concat:
		return m.Concat(x, y)
	case core.Iff:
		return m.Eq(x, y)
	default:
		panic("not a binary operator: " + string(op))
	}
}

// given evaluates a right operand where it matters.
func (m *machine) given(cond *smt.Term, t core.Term, e *env) *smt.Term {
	return m.where(cond, func() *smt.Term { return formula(m.eval(t, e)) })
}

// where builds a formula that means something only if cond holds. Elsewhere it is arbitrary.
func (m *machine) where(cond *smt.Term, build func() *smt.Term) *smt.Term {
	if cond.IsTrue() {
		return build()
	}
	if !cond.IsFalse() {
		if v := m.arm(cond, func() value { return scalar{build()} }, nil); v != nil {
			return formula(v)
		}
	}
	return m.True()
}

// both is a conjunction whose second part may rely on the first.
func (m *machine) both(first *smt.Term, second func() *smt.Term) *smt.Term {
	return m.And(first, m.where(first, second))
}

// whenever is an implication whose conclusion may rely on the premise.
func (m *machine) whenever(premise *smt.Term, conclusion func() *smt.Term) *smt.Term {
	return m.Implies(premise, m.where(premise, conclusion))
}

func (m *machine) equality(t *core.Prim, e *env) *smt.Term {
	a, b, operands := m.eval(t.Args[0], e), m.eval(t.Args[1], e), m.evalType(t.Type, e)
	if operands.delicate && e.voice == loud && !m.mute {
		// A function that is only compared never runs, but it must still be one.
		m.check(a, operands, blame(e, t.Args[0].At()))
		m.check(b, operands, blame(e, t.Args[1].At()))
	}
	if operands.delicate {
		// The type is a guess, so nothing may be assumed of it: it only says where the functions mean anything.
		typed := m.silentValue(func() value { return &con{fields: []value{m.trust(a, operands), m.trust(b, operands)}} })
		a, b = m.project(typed, nil, 0), m.project(typed, nil, 1)
	}
	return m.equal(a, b, operands.blank)
}

func (m *machine) quantifier(t *core.Quantifier, e *env) *smt.Term {
	if e.voice == loud && !m.mute {
		m.side(func() {
			inner := e
			for _, v := range t.Vars {
				m.wellFormed(v.Type, inner)
				inner = inner.bind(&v.Binder, m.fresh(m.evalType(v.Type, inner), v.Name))
			}
			m.eval(t.Body, inner)
		})
	}
	var triggers [][]*smt.Term
	vars, body := m.underBinder(m.BoolSort(), func() *smt.Term {
		inner, typed := e.hushed(), m.True()
		for _, v := range t.Vars {
			domain := m.evalType(v.Type, inner)
			x := m.unknown(domain, v.Name)
			m.quantifiesFunctions = m.quantifiesFunctions || domain.blank.kind == arrowKind
			typed, inner = m.And(typed, m.inhabits(x, domain, t.Span)), inner.bind(&v.Binder, m.trustAnew(x, domain))
		}
		triggers = m.triggers(t.Triggers, inner)
		if t.Exists {
			return m.And(typed, m.given(typed, t.Body, inner))
		}
		return m.Implies(typed, m.given(typed, t.Body, inner))
	})
	if triggers = m.noteBinders(vars, triggers); t.Exists {
		return m.Exists(vars, triggers, body)
	}
	return m.Forall(vars, triggers, body)
}

func (m *machine) triggers(written [][]core.Term, e *env) [][]*smt.Term {
	var triggers [][]*smt.Term
	for _, trigger := range written {
		var terms []*smt.Term
		for _, t := range trigger {
			switch v := m.silentValue(func() value {
				m.inPattern = true
				return m.eval(t, e)
			}).(type) {
			case scalar:
				terms = append(terms, v.Term)
			case *sym:
				terms = append(terms, v.term)
			case *con:
				if v.ty != nil {
					terms = append(terms, m.termOf(v, v.ty))
				}
			default:
			}
		}
		triggers = append(triggers, terms)
	}
	return triggers
}

// inhabits is the condition under which an unknown that a quantifier binds has its type.
func (m *machine) inhabits(x value, t *ty, at source.Span) *smt.Term {
	cond, exact := m.valueHasType(x, t)
	if !exact {
		panic(diag.New(diag.Unsupported, at, "a quantifier cannot range over computations that have a contract, or over data that holds them or WPs").
			Hint("take it as a parameter of a lemma instead"))
	}
	return cond
}
