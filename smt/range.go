package smt

import "slices"

// An interval is a set of consecutive integers. The zero interval holds them all.
type interval struct {
	low, high       number
	hasLow, hasHigh bool
}

func exactly(n number) interval { return interval{n, n, true, true} }
func atLeast(n number) interval { return interval{low: n, hasLow: true} }
func atMost(n number) interval  { return interval{high: n, hasHigh: true} }

func (i interval) isEverything() bool { return !i.hasLow && !i.hasHigh }
func (i interval) isEmpty() bool      { return i.hasLow && i.hasHigh && i.low.cmp(i.high) > 0 }
func (i interval) isPoint() bool      { return i.hasLow && i.hasHigh && i.low.cmp(i.high) == 0 }

// plus holds x + k*y for every x in i and y in j.
func (i interval) plus(k number, j interval) interval {
	if k.sign() < 0 {
		j = interval{j.high, j.low, j.hasHigh, j.hasLow}
	}
	var sum interval
	if i.hasLow && j.hasLow {
		sum.low, sum.hasLow = i.low.add(k.mul(j.low)), true
	}
	if i.hasHigh && j.hasHigh {
		sum.high, sum.hasHigh = i.high.add(k.mul(j.high)), true
	}
	return sum
}

// dividedBy holds every x for which k*x is in i. k is not zero.
func (i interval) dividedBy(k number) interval {
	i = exactly(number{}).plus(small(int64(k.sign())), i)
	return interval{i.low.ceilDiv(k.abs()), i.high.floorDiv(k.abs()), i.hasLow, i.hasHigh}
}

func (i interval) hull(j interval) interval {
	if i.hasLow = i.hasLow && j.hasLow; j.low.cmp(i.low) < 0 {
		i.low = j.low
	}
	if i.hasHigh = i.hasHigh && j.hasHigh; j.high.cmp(i.high) > 0 {
		i.high = j.high
	}
	return i
}

// meet is the intersection, which is i itself, bit for bit, if j adds nothing.
func (i interval) meet(j interval) interval {
	if j.hasLow && (!i.hasLow || j.low.cmp(i.low) > 0) {
		i.low, i.hasLow = j.low, true
	}
	if j.hasHigh && (!i.hasHigh || j.high.cmp(i.high) < 0) {
		i.high, i.hasHigh = j.high, true
	}
	return i
}

func (i interval) atMostZero() (holds, known bool) {
	holds = i.hasHigh && i.high.sign() <= 0
	return holds, holds || i.hasLow && i.low.sign() > 0
}

func (i interval) isZero() (holds, known bool) {
	holds = i.isPoint() && i.low.is(0)
	return holds, holds || i.meet(exactly(number{})).isEmpty()
}

// A valueRange says that an integer is base plus something in offset. Conditionals that only
// add constants keep their base, however many follow one another.
type valueRange struct {
	base   linear // with no constant, of atoms that have no range
	offset interval
}

// rangeOfNew finds the range of a conditional from those of its arguments.
func rangeOfNew(t *Term) *valueRange {
	if t.Op != OpIte {
		return nil
	}
	yes, no := rangeOf(linearOf(t.Args[1])), rangeOf(linearOf(t.Args[2]))
	shared := yes.base
	if !slices.Equal(yes.base.monomials, no.base.monomials) {
		shared.monomials = slices.DeleteFunc(slices.Clone(shared.monomials), func(m monomial) bool {
			return !slices.Contains(no.base.monomials, m)
		})
	}
	offset := yes.beyond(shared).hull(no.beyond(shared))
	if offset.isEverything() || len(shared.monomials) > maxAtoms {
		return nil
	}
	return &valueRange{shared, offset}
}

// boundsOfNew bounds a conditional that tests its own arms, as an absolute value or a maximum does.
func boundsOfNew(t *Term) *interval {
	if t.Op != OpIte || t.Args[0].Op != OpLe {
		return nil
	}
	test := tested(t.Args[0])
	bounds := boundsWhere(linearOf(t.Args[1]), test, atMost(number{})).hull(boundsWhere(linearOf(t.Args[2]), test, atLeast(small(1))))
	if bounds.isEverything() {
		return nil
	}
	return &bounds
}

// boundsWhere bounds f, given that test is in allowed.
func boundsWhere(f, test linear, allowed interval) interval {
	values := intervalOf(f)
	if len(f.monomials) == 0 || len(f.monomials) != len(test.monomials) {
		return values
	}
	for _, sign := range []number{small(1), small(-1)} {
		if rest := f.plus(sign.neg(), test); len(rest.monomials) == 0 {
			values = values.meet(exactly(rest.constant).plus(sign, allowed))
		}
	}
	return values
}

// beyond bounds the value less some of the monomials of its base.
func (r valueRange) beyond(part linear) interval {
	offset := r.offset
	for _, m := range r.base.monomials {
		if !slices.Contains(part.monomials, m) {
			offset = offset.plus(m.factor, inherentBounds(m.atom))
		}
	}
	return offset
}

// rangeOf replaces each atom of f that has a range by that range.
func rangeOf(f linear) valueRange {
	r := valueRange{linear{monomials: f.monomials}, exactly(f.constant)}
	if !slices.ContainsFunc(f.monomials, func(m monomial) bool { return m.atom.within != nil }) {
		return r
	}
	r.base = linear{}
	for i, m := range f.monomials {
		if within := m.atom.within; within != nil {
			r = valueRange{r.base.plus(m.factor, within.base), r.offset.plus(m.factor, within.offset)}
		} else {
			r.base = r.base.plus(small(1), linear{monomials: f.monomials[i : i+1]})
		}
	}
	return r
}

// intervalOf bounds f with no assumptions.
func intervalOf(f linear) interval { return rangeOf(f).beyond(linear{}) }

// inherentBounds is what an atom's operation alone says of its value.
func inherentBounds(atom *Term) interval {
	switch {
	case atom.bounds != nil:
		return *atom.bounds
	case atom.Op == OpStrLen, atom.Op == OpMul && atom.Args[0] == atom.Args[1]:
		return atLeast(number{})
	case atom.Op == OpMod && isNonZeroLiteral(atom.Args[1]):
		return remainders(atom.Args[1].number)
	}
	return interval{}
}

func remainders(divisor number) interval {
	return interval{number{}, divisor.abs().sub(small(1)), true, true}
}
