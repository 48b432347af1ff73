package smt

import "slices"

// factWindow is how many of the latest facts the prover looks at again.
const factWindow = 64

func (p *Prover) remember(t *Term, holds bool) { p.learn(t).truth = p.b.Bool(holds) }

// assume gives t the value holds, and draws the consequences that need no case split.
func (p *Prover) assume(t *Term, holds bool) {
	t, holds = unsigned(t, holds)
	if known := p.recalled(t); known.Op == OpBool {
		p.contradictory = p.contradictory || !known.isBool(holds)
		return
	}
	if p.contradictory || !p.spend(1) {
		return
	}
	switch {
	case isConjunction(t, holds):
		p.remember(t, holds)
		for _, arg := range t.Args {
			p.assume(arg, holds)
		}
	case t.Op == OpForall && !holds:
		p.remember(t, holds)
		_, body := p.b.Open(t)
		p.assume(body, false)
	case isCompound(t):
		p.remember(t, holds)
		p.facts = append(p.facts, fact{t, holds})
		p.await(fact{t, holds})
	default:
		if simpler := p.normalize(t, 0).term; simpler != t {
			p.assume(simpler, holds)
			p.remember(t, holds)
		} else {
			p.assumeAtom(t, holds)
		}
	}
	for list := p.about(t).waiting; list != nil && !p.contradictory && p.spend(1); list = list.next {
		if !p.about(list.term).settled {
			p.await(list.fact)
		}
	}
}

// await revisits a compound fact now, and again as soon as the condition that it waits for is assumed.
func (p *Prover) await(f fact) {
	if cond := p.revisit(f); cond != nil {
		atom, _ := unsigned(cond, true)
		k := p.learn(atom)
		k.waiting = &factList{f, k.waiting}
	}
}

func isCompound(t *Term) bool {
	return t.Op == OpAnd || t.Op == OpOr || t.Op == OpIte || t.Op == OpEq && t.Args[0].Sort.Kind == BoolKind
}

func (p *Prover) assumeAtom(t *Term, holds bool) {
	p.remember(t, holds)
	p.facts = append(p.facts, fact{t, holds})
	switch {
	case t.Op == OpForall && holds:
		p.universals = append(p.universals, t)
	case t.Op == OpIs:
		p.assumeTester(t.Constructor, t.Args[0], holds)
	case t.Op == OpLe && holds:
		p.assumeWithin(tested(t), atMost(number{}))
	case t.Op == OpLe:
		p.assumeWithin(tested(t), atLeast(small(1)))
	case t.Op == OpEq && holds:
		p.assumeEquation(t)
	case t.Op == OpEq:
		p.revisitDisequation(t)
	}
}

func (p *Prover) assumeTester(c *Constructor, t *Term, holds bool) {
	if !holds {
		k := p.learn(t)
		if k.excluded++; k.excluded < len(c.Sort.cases())-1 {
			return
		}
		var possible []*Constructor
		for _, other := range c.Sort.cases() {
			if test, passes := unsigned(p.b.Is(other, t), true); !p.recalled(test).isBool(!passes) {
				possible = append(possible, other)
			}
		}
		if p.spend(len(c.Sort.cases())); len(possible) != 1 {
			return
		}
		c = possible[0]
	}
	k := p.learn(t)
	k.madeBy = c
	if len(c.Fields) == 0 && t.Op != OpIte {
		k.rewrite = p.b.Construct(c)
	}
}

// assumeEquation turns an equation into a rewrite of one side or atom: a constant if it can, else the newest.
func (p *Prover) assumeEquation(equation *Term) {
	x, y := equation.Args[0], equation.Args[1]
	unknowns := []*Term{y, x}
	if x.Sort.Kind == IntKind {
		d := difference(x, y)
		p.narrow(d, exactly(number{}))
		unknowns = unknowns[:0]
		for _, m := range d.monomials {
			unknowns = append(unknowns, m.atom)
		}
	}
	for _, constantsOnly := range []bool{true, false} {
		for _, unknown := range unknowns {
			if !isRewritable(unknown) || constantsOnly && unknown.Op != OpConst {
				continue
			}
			if value := p.b.solve(equation, unknown); value != nil {
				p.learn(unknown).rewrite = value
				p.learn(equation).settled = constantsOnly
				return
			}
		}
	}
}

// isRewritable excludes the terms whose own structure says more than a replacement would.
func isRewritable(t *Term) bool {
	return !t.isLiteral() && !slices.Contains([]Op{OpIte, OpConstruct, OpStore, OpConstArray, OpLambda, OpAdd}, t.Op)
}

// saturate revisits the latest facts until they give nothing new, and returns a condition to split on, or nil.
func (p *Prover) saturate() (split *Term) {
	for learned := 0; learned != p.version && !p.contradictory && p.fuel >= 0; {
		learned, split = p.version, nil
		var lastResort *Term
		for i, oldest := len(p.facts)-1, max(0, len(p.facts)-factWindow); i >= oldest && !p.contradictory; i-- {
			f := p.facts[i]
			if p.about(f.term).settled {
				continue
			}
			if cond := p.revisit(f); split == nil {
				split = cond
			}
			if lastResort == nil && !f.holds && f.term.Op == OpEq && isComparison(f.term) && !p.about(f.term).settled {
				lastResort = p.undecided(p.b.Le(f.term.Args[0], f.term.Args[1]))
			}
		}
		if split == nil {
			split = lastResort
		}
	}
	return split
}

func (p *Prover) undecided(cond *Term) *Term {
	if p.condition(cond, 0).term.Op == OpBool {
		return nil
	}
	return cond
}

// revisit reads a fact in the light of what is now known. It returns a condition that the fact waits for, or nil.
func (p *Prover) revisit(f fact) (split *Term) {
	t := f.term
	switch {
	case isDisjunction(t, f.holds):
		return p.revisitDisjunction(f)
	case isCompound(t):
		cond := p.condition(t.Args[0], 0)
		switch {
		case cond.term.Op != OpBool:
			return cond.split
		case t.Op == OpIte:
			p.supersede(t, arm(t, cond.term.IsTrue()), f.holds)
		default:
			p.supersede(t, t.Args[1], f.holds == cond.term.IsTrue())
		}
		return nil
	}
	n := p.normalize(t, 0)
	switch {
	case n.term != t && !n.term.isBool(f.holds):
		p.supersede(t, n.term, f.holds)
		return nil
	case t.Op == OpEq && !f.holds:
		p.revisitDisequation(t)
	}
	return n.split
}

// supersede replaces the fact about old by one that says as much.
func (p *Prover) supersede(old, t *Term, holds bool) {
	p.learn(old).settled = true
	p.assume(t, holds)
}

func (p *Prover) revisitDisjunction(f fact) (split *Term) {
	open, remaining := 0, p.b.Bool(!f.holds)
	for _, arg := range f.term.Args {
		switch n := p.condition(arg, 0); {
		case n.term.isBool(f.holds):
			p.learn(f.term).settled = true
			return nil
		case n.term.Op != OpBool:
			if open++; open == 1 {
				remaining, split = arg, n.split
			}
		}
	}
	if open > 1 {
		return split
	}
	p.supersede(f.term, remaining, f.holds)
	return nil
}

// revisitDisequation says where two unequal terms differ, if their shapes allow.
func (p *Prover) revisitDisequation(equation *Term) {
	b, x, y := p.b, equation.Args[0], equation.Args[1]
	switch {
	case x.Sort.Kind == IntKind:
		d := difference(x, y)
		if i := p.interval(d); i.hasLow && i.low.is(0) {
			p.assumeWithin(d, atLeast(small(1)))
		} else if i.hasHigh && i.high.is(0) {
			p.assumeWithin(d, atMost(small(-1)))
		}
	case x.Sort.Kind == DataKind:
		if c := p.constructorOf(x); c != nil && (c == p.constructorOf(y) || x.Op == OpConstruct) {
			p.supersede(equation, b.equalUnder(c, x, y), false)
		} else if y.Op == OpConstruct {
			p.supersede(equation, b.equalUnder(y.Constructor, x, y), false)
		}
	case x.Op == OpStore || y.Op == OpStore || x.Op == OpConstArray || y.Op == OpConstArray:
		key := b.Const("key", x.Sort.Args[0])
		p.supersede(equation, b.Eq(b.Select(x, key), b.Select(y, key)), false)
	}
}

// constructorOf is the constructor that is known to have made t, or nil.
func (p *Prover) constructorOf(t *Term) *Constructor {
	if t.Op == OpConstruct {
		return t.Constructor
	}
	if c := t.Sort.onlyCase(); c != nil {
		return c
	}
	return p.about(t).madeBy
}
