package smt

import "slices"

// maxFoldedBits bounds the products that Mul computes, since repeated squaring is exponential.
const maxFoldedBits = 1 << 20

// Add is the sum.
func (b *Builder) Add(terms ...*Term) *Term {
	mustHaveSort(b.IntSort(), terms...)
	if len(terms) == 1 {
		return terms[0]
	}
	if !b.simplify && slices.ContainsFunc(terms, func(t *Term) bool { return t.Op != OpInt }) {
		return b.node(OpAdd, b.IntSort(), terms...)
	}
	sum := sumOf(terms, linearOf)
	if len(sum.monomials) > maxAtoms {
		sum = sumOf(terms, func(t *Term) linear {
			if t.Op == OpAdd {
				if bounds := intervalOf(summands(t)); !bounds.isEverything() {
					t.bounds = &bounds
				}
				return atomic(t)
			}
			return linearOf(t)
		})
	}
	return b.fromLinear(sum)
}

// Sub is the difference.
func (b *Builder) Sub(x, y *Term) *Term { return b.Add(x, b.Neg(y)) }

// Neg is the negation.
func (b *Builder) Neg(x *Term) *Term { return b.Mul(b.Int64(-1), x) }

// Mul is the product.
func (b *Builder) Mul(x, y *Term) *Term {
	mustHaveSort(b.IntSort(), x, y)
	if y.Op == OpInt {
		x, y = y, x
	}
	switch {
	case x.number.bitLen()+y.number.bitLen() > maxFoldedBits:
		return b.node(OpMul, x.Sort, x, y)
	case y.Op == OpInt:
		return b.integer(x.number.mul(y.number))
	case x.Op == OpInt && !b.simplify:
		return b.node(OpScale, x.Sort, x, y)
	case !b.simplify:
		return b.node(OpMul, x.Sort, x, y)
	case x.Op == OpInt && x.number.is(0):
		return x
	case x.Op == OpInt:
		return b.fromLinear(linearOf(y).times(x.number))
	}
	m, n := monomialOf(x), monomialOf(y)
	if m.factor.bitLen()+n.factor.bitLen() > maxFoldedBits {
		return b.node(OpMul, x.Sort, x, y)
	}
	if compareAtoms(m.atom, n.atom) > 0 {
		m, n = n, m
	}
	return b.fromLinear(atomic(b.node(OpMul, x.Sort, m.atom, n.atom)).times(m.factor.mul(n.factor)))
}

// Div is the Euclidean quotient. By zero it is some unspecified function of x.
func (b *Builder) Div(x, y *Term) *Term {
	if quotient, _, ok := b.divideExactly(x, y); ok {
		return b.fromLinear(quotient)
	}
	return b.node(OpDiv, x.Sort, x, y)
}

// Mod is the Euclidean remainder. By zero it is some unspecified function of x.
func (b *Builder) Mod(x, y *Term) *Term {
	if _, remainder, ok := b.divideExactly(x, y); ok {
		return b.integer(remainder)
	}
	return b.node(OpMod, x.Sort, x, y)
}

// divideExactly succeeds where y is a literal that divides every factor in x.
func (b *Builder) divideExactly(x, y *Term) (quotient linear, remainder number, ok bool) {
	mustHaveSort(b.IntSort(), x, y)
	if !isNonZeroLiteral(y) || !b.simplify && x.Op != OpInt {
		return linear{}, number{}, false
	}
	form := linearOf(x)
	for _, m := range form.monomials {
		factor, rest := m.factor.divMod(y.number)
		if !rest.is(0) {
			return linear{}, number{}, false
		}
		quotient.monomials = append(quotient.monomials, monomial{factor, m.atom})
	}
	quotient.constant, remainder = form.constant.divMod(y.number)
	return quotient, remainder, true
}

func isNonZeroLiteral(t *Term) bool { return t.Op == OpInt && !t.number.is(0) }

// Le is x <= y.
func (b *Builder) Le(x, y *Term) *Term {
	mustHaveSort(b.IntSort(), x, y)
	switch {
	case x.Op == OpInt && y.Op == OpInt:
		return b.Bool(x.number.cmp(y.number) <= 0)
	case !b.simplify:
		return b.node(OpLe, b.BoolSort(), x, y)
	}
	return b.atMostZero(difference(x, y))
}

// Lt is x < y.
func (b *Builder) Lt(x, y *Term) *Term { return b.Not(b.Le(y, x)) }

// atMostZero is f <= 0. The first atom always ends up on the left, so that a comparison and its
// opposite are one term and its negation.
func (b *Builder) atMostZero(f linear) *Term {
	if holds, known := intervalOf(f).atMostZero(); known {
		return b.Bool(holds)
	}
	if f.monomials[0].factor.sign() < 0 {
		return b.Not(b.comparison(OpLe, f.times(small(-1)).shifted(small(1)).reduced()))
	}
	return b.comparison(OpLe, f.reduced())
}

// equalsZero is f = 0.
func (b *Builder) equalsZero(f linear) *Term {
	if holds, known := intervalOf(f).isZero(); known {
		return b.Bool(holds)
	}
	if _, rest := f.constant.divMod(f.content()); !rest.is(0) {
		return b.falsity
	}
	if f.monomials[0].factor.sign() < 0 {
		f = f.times(small(-1))
	}
	return b.comparison(OpEq, f.reduced())
}

// comparison relates f to zero, with the negative monomials and the constant moved to the right.
func (b *Builder) comparison(op Op, f linear) *Term {
	left, right := make([]monomial, 0, 4), make([]monomial, 0, 4)
	for _, m := range f.monomials {
		if m.factor.sign() > 0 {
			left = append(left, m)
		} else {
			right = append(right, monomial{m.factor.neg(), m.atom})
		}
	}
	return b.node(op, b.BoolSort(), b.sum(left, number{}), b.sum(right, f.constant.neg()))
}

// isComparison reports whether t is <= or = on integers.
func isComparison(t *Term) bool {
	return t.Op == OpLe || t.Op == OpEq && t.Args[0].Sort.Kind == IntKind
}
