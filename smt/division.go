package smt

// WithoutMultiples is a fact about a quotient or a remainder, that takes the multiples of the divisor out
// of the dividend: `(x + k*y) % y = x % y`. Solvers do not find it. It is true if there is nothing to take.
func (b *Builder) WithoutMultiples(t *Term) *Term {
	x, y := t.Args[0], t.Args[1]
	if !b.simplify || y.Op == OpInt {
		return b.True()
	}
	times := b.Int64(0)
	rest := linearOf(x)
	for i := len(rest.monomials) - 1; i >= 0; i-- {
		if other := b.cofactor(rest.monomials[i].atom, y); other != nil {
			times, rest = b.Add(times, b.Mul(b.integer(rest.monomials[i].factor), other)), rest.without(i)
		}
	}
	smaller := b.fromLinear(rest)
	if smaller == x {
		return b.True()
	}
	quotient, remainder := b.Div(smaller, y), b.Mod(smaller, y)
	if smaller == b.Int64(0) {
		quotient, remainder = smaller, smaller
	}
	if t.Op == OpDiv {
		return b.Or(b.Eq(y, b.Int64(0)), b.Eq(t, b.Add(quotient, times)))
	}
	return b.Or(b.Eq(y, b.Int64(0)), b.Eq(t, remainder))
}

// cofactor is what multiplies y to give a product, or nil if y is not one of its factors.
func (b *Builder) cofactor(product, y *Term) *Term {
	switch {
	case product == y:
		return b.Int64(1)
	case product.Op != OpMul:
		return nil
	case product.Args[0] == y:
		return product.Args[1]
	case product.Args[1] == y:
		return product.Args[0]
	}
	return nil
}
