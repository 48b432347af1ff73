package wp

import (
	"slices"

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
func (m *machine) termOf(v value, t *ty) *smt.Term {
	switch v := v.(type) {
	case scalar:
		return v.Term
	case *sym:
		if !v.ty.endsInWP() {
			return v.term
		}
	case *con:
		if v.term == nil || t.delicate {
			return m.conTerm(v, t)
		}
		return v.term
	case *union:
		last := len(v.alts) - 1
		term := m.termOf(v.alts[last].value, t)
		for i := last - 1; i >= 0; i-- {
			term = m.Ite(v.alts[i].guard, m.termOf(v.alts[i].value, t), term)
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
			return m.termOf(v.inner, t)
		}
	default:
	}
	if t = t.blank; t.kind == tupleKind {
		return m.conTerm(v, t)
	}
	vars, body := m.underBinder(m.sortOf(t.args[1]), func() *smt.Term {
		m.offDomain, m.lambdas = true, m.lambdas+1
		return m.termOf(m.call(v, m.valueOf(m.constant("x", m.sortOf(t.args[0])), t.args[0])), t.args[1])
	})
	return m.Lambda(vars[0], body)
}

// noteDomains records where a function of type t, and each function that it returns, means anything.
func (m *machine) noteDomains(t *ty) {
	for t = t.shape(); t.kind == arrowKind && !t.isBlank(); t = t.args[1].shape() {
		m.noteDomain(t, t.args[0], t.arrow.Result)
		if result := t.args[1].shape(); result.scoped && (result.kind == arrowKind || result.kind == computationKind) {
			// Its domain may depend on an argument that is not at hand.
			m.noteNowhere(result.blank)
			return
		}
	}
	if t.kind == computationKind {
		if m.noteDomains(t.base); t.comp.HasContract() {
			m.noteNowhere(t.blank)
		}
	}
}

func (m *machine) noteNowhere(t *ty) {
	for ; t.kind == arrowKind; t = t.args[1] {
		m.noteDomain(t, m.satisfying(t.args[0], m.Lambda(m.Const("x", m.sortOf(t.args[0])), m.False())), nil)
	}
}

// noteDomain records that a lambda of t's sort is arbitrary outside a domain, or wherever comp, which may be nil, requires something.
func (m *machine) noteDomain(t, domain *ty, comp *core.Comp) {
	if comp != nil && comp.Effect == nil && (comp.Requires != nil || comp.WP != nil) {
		m.noteNowhere(t.blank)
	}
	sort, generic := m.sortOf(t), domain.predicate != nil && !domain.open
	if domain.constrained && !generic && !domain.lazy && !slices.ContainsFunc(m.domains[sort], func(known *ty) bool { return same(known, domain) }) {
		if m.domains == nil {
			m.domains = map[*smt.Sort][]*ty{}
		}
		m.domains[sort] = append(m.domains[sort], domain)
	}
}

// inDomains is a condition under which every lambda of a sort means something at x.
func (m *machine) inDomains(sort *smt.Sort, x *smt.Term) *smt.Term {
	within := m.True()
	for _, domain := range m.domains[sort] {
		holds, exact := m.hasType(x, domain)
		within = m.And(within, holds, m.Bool(exact))
	}
	return within
}

func (m *machine) conTerm(v value, t *ty) *smt.Term {
	built, isCon := v.(*con)
	var ctor *core.Constructor
	if isCon {
		ctor = built.ctor
	}
	types := m.blankFields(t, ctor)
	fields := make([]*smt.Term, len(types))
	for i, field := range types {
		fields[i] = m.termOf(m.rawField(v, ctor, i), field)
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

// junk is the value of a function outside its domain.
func (m *machine) junk(sort *smt.Sort) *smt.Term {
	if m.junks[sort] == nil {
		m.junks[sort] = m.Const("junk", sort)
	}
	return m.junks[sort]
}
