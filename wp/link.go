package wp

import (
	"slices"

	"dm4f/smt"
)

// To a solver a function is an opaque value. These facts tie such values to what the functions give.

// linkFunctions says what the lambdas give for the arguments that unknown functions get, as the two may be the same.
func (g *gatherer) linkFunctions() {
	// Each link may bring more lambdas and more arguments.
	const most, mostLinks = 8, 2000
	m := g.m
	var sorted []*smt.Term
	for _, lambdas := range g.lambdas {
		sorted = append(sorted, lambdas...)
	}
	slices.SortFunc(sorted, func(a, b *smt.Term) int { return a.ID - b.ID })
	link := func(a, b *smt.Term, fact func() *smt.Term) {
		m.spend()
		switch {
		case g.linked[[2]*smt.Term{a, b}]:
		case len(g.linked) >= mostLinks:
			g.Partial = true
		default:
			g.linked[[2]*smt.Term{a, b}] = true
			g.add(fact())
		}
	}
	for _, f := range sorted {
		for _, x := range g.applied[f.Sort] {
			switch {
			case x.Closed():
				link(f, x, func() *smt.Term { return g.beta(f, x) })
			case g.level.Background:
				link(f, nil, func() *smt.Term {
					x := m.Const("x", x.Sort)
					return m.Forall([]*smt.Term{x}, [][]*smt.Term{{m.ApplyRaw(f, x)}}, g.beta(f, x))
				})
			default:
				g.Partial = true
			}
		}
		others := g.lambdas[f.Sort]
		passed := slices.DeleteFunc(slices.Clone(g.passed), func(other *smt.Term) bool { return other.Sort != f.Sort })
		for _, other := range slices.Concat(others[:min(most, slices.Index(others, f))], passed[:min(most, len(passed))]) {
			if g.Partial = g.Partial || !g.extensional; g.extensional {
				link(other, f, func() *smt.Term {
					a, b := f, other
					for a.Sort.Kind == smt.FuncKind {
						x := m.Const("x", a.Sort.Args[0])
						a, b = m.Apply(a, x), m.Apply(b, x)
					}
					return m.Implies(m.Eq(a, b), m.Eq(f, other))
				})
			}
		}
	}
}

// beta says what a lambda gives for x. Outside its domain it was never checked, so nothing is said there.
func (g *gatherer) beta(f, x *smt.Term) *smt.Term {
	return g.m.Implies(g.m.inDomains(f.Sort, x), g.m.Eq(g.m.ApplyRaw(f, x), g.m.Apply(f, x)))
}

// sameResults says that two functions agree wherever they mean anything.
func (m *machine) sameResults(f, g *smt.Term) *smt.Term {
	if f.Sort.Kind != smt.FuncKind {
		return m.Eq(f, g)
	}
	x := m.Const("x", f.Sort.Args[0])
	return m.Forall([]*smt.Term{x}, nil, m.Implies(m.inDomains(f.Sort, x), m.sameResults(m.Apply(f, x), m.Apply(g, x))))
}

// instantiateFunctions tries the functions at hand in each quantifier over functions. A solver knows no others,
// so its models are not to be believed.
func (g *gatherer) instantiateFunctions() {
	const most = 8
	m := g.m
	for _, quantifier := range g.quantifiers {
		vars, body := m.Open(quantifier)
		i := slices.IndexFunc(vars, func(v *smt.Term) bool { return v.Sort.Kind == smt.FuncKind })
		if i < 0 {
			continue
		}
		g.Partial = true
		candidates := slices.DeleteFunc(slices.Concat(g.outcomes, g.lambdas[vars[i].Sort]), func(f *smt.Term) bool { return f.Sort != vars[i].Sort })
		for _, f := range candidates[:min(most, len(candidates))] {
			g.add(m.Implies(quantifier, m.Forall(vars, nil, m.Substitute(body, vars[i:i+1], []*smt.Term{f}))))
		}
	}
}
