package smt

import "slices"

// Not negates a formula.
func (b *Builder) Not(t *Term) *Term {
	mustHaveSort(b.BoolSort(), t)
	switch {
	case t.Op == OpBool:
		return b.Bool(t.IsFalse())
	case t.Op == OpNot && b.simplify:
		return t.Args[0]
	}
	return b.node(OpNot, t.Sort, t)
}

// signed is t if holds, and its negation otherwise.
func (b *Builder) signed(t *Term, holds bool) *Term {
	if holds {
		return t
	}
	return b.Not(t)
}

// unsigned moves the negations at the top of t into holds.
func unsigned(t *Term, holds bool) (*Term, bool) {
	for t.Op == OpNot {
		t, holds = t.Args[0], !holds
	}
	return t, holds
}

// isConjunction reports whether t has the value holds just when all its arguments do.
func isConjunction(t *Term, holds bool) bool { return t.Op == OpAnd && holds || t.Op == OpOr && !holds }

// isDisjunction reports whether t has the value holds just when one of its arguments does.
func isDisjunction(t *Term, holds bool) bool { return isConjunction(t, !holds) }

// And is the conjunction. Nested ones stay nested, so that a chain costs no more than its length.
func (b *Builder) And(terms ...*Term) *Term { return b.junction(OpAnd, terms) }

// Or is the disjunction.
func (b *Builder) Or(terms ...*Term) *Term { return b.junction(OpOr, terms) }

// Implies is the implication.
func (b *Builder) Implies(premise, conclusion *Term) *Term { return b.Or(b.Not(premise), conclusion) }

func (b *Builder) junction(op Op, terms []*Term) *Term {
	// Repeats are looked for only this far back, to stay linear.
	const window = 16
	mustHaveSort(b.BoolSort(), terms...)
	neutral, absorbing := b.Bool(op == OpAnd), b.Bool(op != OpAnd)
	kept := make([]*Term, 0, 8)
	for _, t := range terms {
		var recent []*Term
		if b.simplify {
			recent = kept[max(0, len(kept)-window):]
		}
		if t == absorbing || slices.ContainsFunc(recent, func(s *Term) bool { return opposite(s, t) }) {
			return absorbing
		}
		if t != neutral && !slices.Contains(recent, t) {
			kept = append(kept, t)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return b.node(op, b.BoolSort(), kept...)
}

func opposite(s, t *Term) bool {
	return s.Op == OpNot && s.Args[0] == t || t.Op == OpNot && t.Args[0] == s
}

// Ite is the conditional, at any sort.
func (b *Builder) Ite(cond, yes, no *Term) *Term {
	mustHaveSort(b.BoolSort(), cond)
	mustHaveSort(yes.Sort, no)
	switch {
	case cond.IsTrue():
		return yes
	case cond.IsFalse():
		return no
	case !b.simplify:
	case yes == no:
		return yes
	case cond.Op == OpNot:
		return b.Ite(cond.Args[0], no, yes)
	case yes.Op == OpIte && yes.Args[0] == cond:
		return b.Ite(cond, yes.Args[1], no)
	case no.Op == OpIte && no.Args[0] == cond:
		return b.Ite(cond, yes, no.Args[2])
	case yes.IsTrue() || yes == cond:
		return b.Or(cond, no)
	case no.IsFalse() || no == cond:
		return b.And(cond, yes)
	case yes.IsFalse():
		return b.And(b.Not(cond), no)
	case no.IsTrue():
		return b.Implies(cond, yes)
	}
	return b.node(OpIte, yes.Sort, cond, yes, no)
}

// Eq is equality at any sort, and so equivalence on formulas.
func (b *Builder) Eq(x, y *Term) *Term {
	mustHaveSort(x.Sort, y)
	if x.ID > y.ID {
		x, y = y, x
	}
	switch {
	case x == y:
		return b.truth
	case x.isLiteral() && y.isLiteral():
		return b.falsity
	case x.Op == OpConstruct && y.Op == OpConstruct:
		return memoized(&b.equations, [2]*Term{x, y}, func() *Term { return b.equalFields(x, y) })
	case !b.simplify:
		return b.node(OpEq, b.BoolSort(), x, y)
	}
	if t := b.equalToKnown(x, y); t != nil {
		return t
	}
	if t := b.equalToKnown(y, x); t != nil {
		return t
	}
	switch {
	case x.Sort.Kind == IntKind:
		return b.equalsZero(difference(x, y))
	case opposite(x, y):
		return b.falsity
	case onlyValue(x.Sort) != nil:
		return b.truth
	}
	return b.node(OpEq, b.BoolSort(), x, y)
}

// equalToKnown simplifies t = known where the shape of known is plain. It may return nil.
func (b *Builder) equalToKnown(t, known *Term) *Term {
	switch {
	case known.Op == OpBool:
		return b.signed(t, known.IsTrue())
	case known.Op == OpConstruct && len(known.Args) == 0:
		return b.Is(known.Constructor, t)
	case hasKnownShape(known) && isSmallChoice(t):
		return memoized(&b.equations, [2]*Term{t, known}, func() *Term {
			return b.Ite(t.Args[0], b.Eq(t.Args[1], known), b.Eq(t.Args[2], known))
		})
	}
	return nil
}

func hasKnownShape(t *Term) bool { return t.Op == OpConstruct || t.isLiteral() }

// isSmallChoice reports whether t is a conditional among a few constructors or literals, through
// which an operation can be pushed at little cost.
func isSmallChoice(t *Term) bool {
	const maxConditionals = 4
	return t.Op == OpIte && conditionalsLeft(t, maxConditionals) >= 0
}

func conditionalsLeft(t *Term, allowed int) int {
	switch {
	case hasKnownShape(t):
		return allowed
	case t.Op != OpIte || allowed <= 0:
		return -1
	}
	return conditionalsLeft(t.Args[2], conditionalsLeft(t.Args[1], allowed-1))
}
