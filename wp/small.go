package wp

import (
	"dm4f/core"
	"dm4f/smt"
)

// smallSize is the most elements in a collection, and the greatest depth of data, in a small input.
const smallSize = 3

// Small is the query for small inputs only, or nil if they are all small. Its models are short, their sets
// are finite, and few unfoldings cover their recursion, so they are likely to fail when run.
func (q *Query) Small(o *Obligation) *Query {
	m, bounds := q.m, q.m.True()
	for _, in := range o.entry.inputs {
		if !in.ty.delicate {
			bounds = m.And(bounds, m.isSmall(m.termOf(in.value, in.ty), in.ty.blank, smallSize))
		}
	}
	if bounds.IsTrue() {
		return nil
	}
	small := *q
	small.Formula, small.script = m.And(bounds, q.Formula), nil
	return &small
}

func (m *machine) isSmall(term *smt.Term, t *ty, depth int) *smt.Term {
	m.spend()
	small := m.True()
	switch {
	case t.isData():
		if t.isRecursive() {
			depth--
		}
		for _, ctor := range t.constructors() {
			built, fields := m.smtConstructor(t, ctor), m.True()
			for i, field := range m.blankFields(t, ctor) {
				if depth < 0 && t.isRecursive() {
					fields = m.And(fields, m.Bool(field.kind == scalarKind || field.kind == opaqueKind))
				} else {
					fields = m.And(fields, m.isSmall(m.Field(built, i, term), field, depth))
				}
			}
			small = m.And(small, m.Implies(m.Is(built, term), fields))
		}
	case t.kind != namedKind || t.decl.Kind == core.Abstract:
	case t.decl.Kind == core.SeqType:
		small = m.Le(m.seqLength(term, t), m.Int64(smallSize))
	default:
		sort, fallback := m.sortOf(t), m.False()
		if t.decl.Kind == core.MapType {
			fallback = m.Const("fallback", sort.Args[1])
		}
		array := m.ConstArray(sort, fallback)
		for range smallSize {
			array = m.Store(array, m.Const("key", sort.Args[0]), m.Const("value", sort.Args[1]))
		}
		small = m.Eq(term, array)
	}
	return small
}
