package wp

import (
	"dm4f/core"
	"dm4f/smt"
)

// accept gives an argument a type: it is checked if loud code gave it, and from then on it is trusted.
func (m *machine) accept(arg argument, t *ty) value {
	if f, watched := arg.value.(*monitor); watched && f.role != acting && t.lazy && t.isBare() && (arg.origin == nil || f.isBare()) {
		// One more monitor would add nothing, and would keep calls of the computation from merging.
		return arg.value
	}
	switch {
	case !m.owes(arg.origin):
	case t.lazy || arg.origin.given:
		m.checkStages(arg.value, t, arg.origin)
	default:
		m.check(arg.value, t, arg.origin)
	}
	if t.lazy {
		return m.monitored(arg.value, t, arg.origin, guarding)
	}
	return m.trust(arg.value, t)
}

// hasTag reports whether v is already known to have the type t.
func hasTag(v value, t *ty) bool {
	tag := tagOf(v)
	if f, ok := v.(*typed); ok {
		tag = f.ty
	}
	for ; tag != nil; tag = tag.base {
		if same(tag, t) {
			return true
		}
		if tag.kind != refinedKind {
			break
		}
	}
	return false
}

// trust is v, known to have the type t. Its refinements are assumed, and its functions may only be called as t allows.
func (m *machine) trust(v value, t *ty) value {
	if !t.open && !t.constrained || !t.isBlank() && hasTag(v, t) {
		return v
	}
	switch v := v.(type) {
	case *held, done:
		return v
	case *union:
		if t.kind != refinedKind || holdsCalls(v) {
			return m.cases(v.alts, func(v value) value { return m.trust(v, t) })
		}
	case *con:
		if !t.open {
			return v
		}
	default:
	}
	switch t.kind {
	case refinedKind:
		if v = m.trust(v, t.base); !m.silent {
			m.assume(m.refinement(t, v))
		}
		return retagged(v, t)
	case arrowKind, computationKind:
		return m.seal(v, t)
	default:
		return m.trustData(v, t)
	}
}

func retagged(v value, t *ty) value {
	switch v := v.(type) {
	case *sym:
		if v.ty.delicate && !same(v.ty.shape(), t.shape()) {
			return v
		}
		return &sym{term: v.term, ty: t}
	case *con:
		return &con{ctor: v.ctor, fields: v.fields, ty: t, term: v.term, ground: v.ground}
	default:
		return v
	}
}

// refinement is the outermost refinement of t, said of v.
func (m *machine) refinement(t *ty, v value) *smt.Term {
	if t.predicate != nil {
		return m.Apply(t.predicate, m.termOf(v, t))
	}
	return m.specify(t.refinement.Prop, t.env.bind(&t.refinement.Var.Binder, v), nil)
}

// specify is the formula that a specification gives for some arguments.
func (m *machine) specify(spec core.Term, e *env, args []argument) *smt.Term {
	evaluate := func() *smt.Term { return formula(m.settle(m.run(spec, e, context{args: args}))) }
	if e.voice == guessed {
		return m.silently(m.BoolSort(), func() *smt.Term {
			m.offDomain = true
			return evaluate()
		})
	}
	return evaluate()
}

func (m *machine) seal(v value, t *ty) value {
	if s, ok := v.(*sym); ok && s.ty.isBlank() {
		// A pair of computations has no fields to read: each part is a call.
		if m.assumeType(s.term, t); t.blank.kind != tupleKind {
			return &sym{term: s.term, ty: t}
		}
	}
	if t.isInert() {
		return v
	}
	return &typed{stamp: stamp(m.tick()), ty: t, inner: v}
}

func (m *machine) trustData(v value, t *ty) value {
	if s, ok := v.(*sym); ok && !t.isProduct() {
		m.assumeType(s.term, t)
		if t.isBlank() {
			return v
		}
		return &sym{term: s.term, ty: t}
	}
	trusted := &con{ty: t, ctor: t.constructors()[0]}
	switch v := v.(type) {
	case *con:
		trusted.ctor, trusted.term, trusted.ground = v.ctor, v.term, v.ground
	case *sym:
		if !v.ty.isBlank() {
			return m.trustData(m.open(v, trusted.ctor), t)
		}
		trusted.term = v.term
	default:
	}
	m.eachField(t, trusted.ctor, func(i int, field *ty) value {
		trusted.fields = append(trusted.fields, m.trust(m.rawField(v, trusted.ctor, i), field))
		return trusted.fields[i]
	})
	return trusted
}

// assumeType assumes what can be said of a term by its type alone. Its parts and results learn more as they are read.
func (m *machine) assumeType(term *smt.Term, t *ty) {
	// One of DM's computations is checked only where it runs, so its type holds only of those runs.
	if m.silent || !t.constrained || t.arrow != nil && core.IsComputation(t.arrow) {
		return
	}
	switch fact, exact := m.hasType(term, t); {
	case !exact:
	case t.isData() || t.kind == namedKind && t.decl.Kind == core.Abstract:
		m.assume(fact)
	default:
		m.assumeInBackground(fact)
	}
}

// unknown is a new value of a type's shape, of which nothing is known. A tuple or a record is made of several.
func (m *machine) unknown(t *ty, hint string) value {
	m.spend()
	if t = t.blank; !t.isProduct() || m.notes.keepsWhole(t) {
		return m.valueOf(m.notes.named(m.constant(hint, m.sortOf(t)), hint), t)
	}
	product := &con{ctor: t.constructors()[0], ty: t}
	for i, field := range m.blankFields(t, product.ctor) {
		name := hint
		if product.ctor != nil {
			name = product.ctor.Fields[i].Name
		}
		product.fields = append(product.fields, m.unknown(field, name))
	}
	return product
}

// fresh is any value of a type.
func (m *machine) fresh(t *ty, hint string) value { return m.trustAnew(m.unknown(t, hint), t) }

// trustAnew is trust for an unknown, whose constructors say nothing yet about their fields.
func (m *machine) trustAnew(v value, t *ty) value {
	m.noteType(v, t)
	built, ok := v.(*con)
	if !ok || !t.open && !t.constrained {
		return m.trust(v, t)
	}
	shape := t.shape()
	if shape.kind == computationKind {
		return m.trust(v, t)
	}
	trusted := &con{ctor: built.ctor, ty: shape}
	m.eachField(shape, built.ctor, func(i int, field *ty) value {
		trusted.fields = append(trusted.fields, m.trustAnew(built.fields[i], field))
		return trusted.fields[i]
	})
	return m.trust(trusted, t)
}
