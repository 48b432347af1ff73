package wp

import "dm4f/smt"

// A binder collects the unknowns that a quantifier or a lambda will abstract.
type binder struct {
	vars  []*smt.Term
	outer *binder
}

// underBinder evaluates silently, and gives the unknowns that work made, for a binder to abstract.
func (m *machine) underBinder(sort *smt.Sort, work func() *smt.Term) (vars []*smt.Term, body *smt.Term) {
	inner := &binder{outer: m.bound}
	body = m.silently(sort, func() *smt.Term {
		m.bound = inner
		return work()
	})
	return inner.vars, body
}

// constant is an unknown term.
func (m *machine) constant(hint string, sort *smt.Sort) *smt.Term {
	c := m.Const(hint, sort)
	if m.bound != nil {
		m.bound.vars = append(m.bound.vars, c)
	}
	return c
}

// someFunctionOf is an unknown term that no binder abstracts. It may depend on all that they do, and on args.
func (m *machine) someFunctionOf(sort *smt.Sort, args ...*smt.Term) *smt.Term {
	for b := m.bound; b != nil; b = b.outer {
		args = append(args, b.vars...)
	}
	sorts := make([]*smt.Sort, len(args))
	for i, arg := range args {
		sorts[i] = arg.Sort
	}
	return m.App(m.Symbol("some", sorts, sort), args...)
}
