package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// Verified code took each computation that it is given for a total function, but a caller checks one only where
// it runs. That is enough if the other runs could be given some outcome: the proof then holds of that function.
// A computation is barren if its type may have no outcome. Its very existence may have been used in a proof.

// checkIfBarren checks a barren computation at every input, before verified code gets hold of it.
func (m *machine) checkIfBarren(v value) {
	if f := monitorOf(v); f != nil && f.role != acting && !m.mute && m.isBarren(f.ty) {
		m.checkOnAnyInput(f.beforeArguments())
	}
}

// checkBarrenInputs does that for the inputs of a contract that a proof has read, and that is skipped now.
func (m *machine) checkBarrenInputs(in inputs) {
	for _, arg := range in.args {
		m.checkIfBarren(arg.value)
	}
}

// isBarren reports whether a DM type may have no outcome for some input.
func (m *machine) isBarren(t *ty) bool {
	var hasOutcomes func(t *ty) bool
	hasOutcomes = func(t *ty) bool {
		if t.kind == tupleKind {
			return !slices.ContainsFunc(t.args, func(part *ty) bool { return !hasOutcomes(part) })
		}
		result, _ := m.result(t, m.arbitrary(t.args[0]))
		if t.arrow.Result.Kind == core.Monadic {
			return m.inhabitant(result) != nil
		}
		return hasOutcomes(result)
	}
	return t.constrained && m.silentValue(func() value {
		if m.offDomain = true; hasOutcomes(t) {
			return done{}
		}
		return nil
	}) == nil
}

// arbitrary is a value of t's shape, of which nothing is known.
func (m *machine) arbitrary(t *ty) value { return m.valueOf(m.junk(m.sortOf(t)), t) }

// inhabitant is a value that plainly has a type, or nil if none is at hand.
func (m *machine) inhabitant(t *ty) value {
	switch {
	case !t.constrained:
		return m.arbitrary(t)
	case t.delicate:
		return nil
	case t.blank.kind == scalarKind:
		for _, term := range []*smt.Term{m.Int64(0), m.Int64(1), m.Int64(-1), m.True(), m.False(), m.Str("")} {
			if term.Sort == m.sortOf(t) && m.plainlyHasType(term, t) {
				return scalar{term}
			}
		}
	case t.kind == refinedKind:
		if v := m.inhabitant(t.base); v != nil && m.plainlyHasType(m.termOf(v, t), t) {
			return v
		}
	case t.isData():
		for _, ctor := range t.constructors() {
			if v := m.inhabitantBy(t, ctor); v != nil {
				return v
			}
		}
	}
	return nil
}

func (m *machine) inhabitantBy(t *ty, ctor *core.Constructor) value {
	if t.isRecursive() && len(ctor.Fields) > 0 {
		return nil
	}
	built, whole := &con{ctor: ctor, ty: t.blank}, true
	m.eachField(t, ctor, func(i int, field *ty) value {
		part := m.inhabitant(field)
		if part == nil {
			part, whole = m.arbitrary(field), false
		}
		built.fields = append(built.fields, part)
		return part
	})
	if !whole {
		return nil
	}
	return built
}

func (m *machine) plainlyHasType(term *smt.Term, t *ty) bool {
	holds, exact := m.hasType(term, t)
	return exact && holds.IsTrue()
}
