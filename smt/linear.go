package smt

import (
	"cmp"
	"slices"
)

// maxAtoms is the length of the longest sum that is kept flat. A longer one holds its operands
// as atoms, because flat sums that grow step by step are quadratic.
const maxAtoms = 8

// A linear form is a constant plus multiples of distinct atoms, which are in the order of compareAtoms.
// Forms share their slices, and are never changed in place.
type linear struct {
	monomials []monomial
	constant  number
}

type monomial struct {
	factor number // not zero
	atom   *Term
}

// compareAtoms puts bound variables first, so that the shape of a lambda's body does not
// depend on the age of its free variables, and then the newest term.
func compareAtoms(x, y *Term) int {
	if x.Closed() != y.Closed() {
		return cmp.Compare(y.loose, x.loose)
	}
	return cmp.Compare(y.ID, x.ID)
}

func atomic(t *Term) linear {
	if t.Op != OpAdd && t.Op != OpScale && t.Op != OpInt {
		return linearOf(t)
	}
	return linear{monomials: []monomial{{small(1), t}}}
}

// linearOf reads the top of an integer term, which a simplifying builder made.
func linearOf(t *Term) linear {
	switch {
	case t.Op == OpInt:
		return linear{constant: t.number}
	case t.Op == OpAdd && len(t.Args) <= 2*maxAtoms+1:
		if t.monomials == nil {
			t.monomials = summands(t).monomials
		}
		return linear{t.monomials, t.Args[len(t.Args)-1].number} // only a literal has a number, and it comes last
	case t.monomials == nil:
		t.monomials = []monomial{monomialOf(t)}
	}
	return linear{monomials: t.monomials}
}

// tested is the left side of a comparison less the right.
func tested(comparison *Term) linear {
	x, y := linearOf(comparison.Args[0]), linearOf(comparison.Args[1])
	if comparison.monomials == nil {
		comparison.monomials = x.plus(small(-1), y).monomials
	}
	return linear{comparison.monomials, x.constant.sub(y.constant)}
}

func summands(sum *Term) linear {
	form := linear{monomials: make([]monomial, 0, len(sum.Args))}
	for _, arg := range sum.Args {
		if arg.Op == OpInt {
			form.constant = arg.number
		} else {
			form.monomials = append(form.monomials, monomialOf(arg))
		}
	}
	return form
}

func monomialOf(t *Term) monomial {
	if t.Op == OpScale {
		return monomial{t.Args[0].number, t.Args[1]}
	}
	return monomial{small(1), t}
}

func difference(x, y *Term) linear { return linearOf(x).plus(small(-1), linearOf(y)) }

// plus is f + k*g, for k other than zero.
func (f linear) plus(k number, g linear) linear {
	sum := linear{f.monomials, f.constant.add(k.mul(g.constant))}
	if len(g.monomials) == 0 {
		return sum
	}
	if len(f.monomials) == 0 && k.is(1) {
		return linear{g.monomials, sum.constant}
	}
	sum.monomials = make([]monomial, 0, len(f.monomials)+len(g.monomials))
	rest := f.monomials
	for _, m := range g.monomials {
		for len(rest) > 0 && compareAtoms(rest[0].atom, m.atom) < 0 {
			sum.monomials, rest = append(sum.monomials, rest[0]), rest[1:]
		}
		m.factor = k.mul(m.factor)
		if len(rest) > 0 && rest[0].atom == m.atom {
			m.factor, rest = m.factor.add(rest[0].factor), rest[1:]
		}
		if !m.factor.is(0) {
			sum.monomials = append(sum.monomials, m)
		}
	}
	sum.monomials = append(sum.monomials, rest...)
	return sum
}

// times is k*f, for k other than zero.
func (f linear) times(k number) linear { return linear{}.plus(k, f) }

func (f linear) shifted(k number) linear { return linear{f.monomials, f.constant.add(k)} }

func (f linear) without(i int) linear {
	return linear{slices.Delete(slices.Clone(f.monomials), i, i+1), f.constant}
}

// solvedFor is what the i'th atom, whose factor is 1 or -1, equals when f is zero.
func (f linear) solvedFor(i int) linear { return f.without(i).times(f.monomials[i].factor.neg()) }

// content is the greatest common divisor of the factors.
func (f linear) content() number {
	var divisor number
	for _, m := range f.monomials {
		divisor = divisor.gcd(m.factor)
	}
	return divisor
}

// reduced divides out the content, so that f <= 0 means the same on the integers. f has an atom.
func (f linear) reduced() linear {
	divisor := f.content()
	if divisor.is(1) {
		return f
	}
	quotient := linear{slices.Clone(f.monomials), f.constant.ceilDiv(divisor)}
	for i, m := range f.monomials {
		quotient.monomials[i].factor = m.factor.floorDiv(divisor)
	}
	return quotient
}

// sumOf adds the forms of terms by halves, so that a long list is not quadratic.
func sumOf(terms []*Term, formOf func(*Term) linear) linear {
	switch len(terms) {
	case 0:
		return linear{}
	case 1:
		return formOf(terms[0])
	}
	half := len(terms) / 2
	return sumOf(terms[:half], formOf).plus(small(1), sumOf(terms[half:], formOf))
}

// fromLinear is the one term that spells f.
func (b *Builder) fromLinear(f linear) *Term { return b.sum(f.monomials, f.constant) }

// sum takes the parts of a form apart, which lets a caller keep the monomials on its stack.
func (b *Builder) sum(monomials []monomial, constant number) *Term {
	args := make([]*Term, 0, maxAtoms+1)
	for _, m := range monomials {
		if m.factor.is(1) {
			args = append(args, m.atom)
		} else {
			args = append(args, b.node(OpScale, b.IntSort(), b.integer(m.factor), m.atom))
		}
	}
	if len(args) == 0 || !constant.is(0) {
		args = append(args, b.integer(constant))
	}
	if len(args) == 1 {
		return args[0]
	}
	return b.node(OpAdd, b.IntSort(), args...)
}
