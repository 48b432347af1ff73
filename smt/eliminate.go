package smt

import "slices"

// boundsConflict shows that the bounds nearest to the latest ones have no solution. It tries a few
// first, and then as many as the fuel allows.
func (p *Prover) boundsConflict() bool {
	const few, fuelPerKey = 24, 8
	for limit := few; ; limit *= 8 {
		system := inequalities{prover: p}
		complete := system.gather(limit)
		if system.eliminate() {
			return true
		}
		if complete || p.fuel < limit*fuelPerKey {
			return false
		}
	}
}

// inequalities is a system of forms that are each at most zero, for Fourier-Motzkin elimination.
// Leaving out a row is always sound, which is how it is kept small.
type inequalities struct {
	prover     *Prover
	rows       map[*Term][]linear // by their first atom
	keys       []*Term            // the atoms and sums reached so far
	reached    map[*Term]bool
	impossible bool
}

// gather collects the rows that are connected to the latest bounds, nearest first, from about
// limit keys. It reports whether that was all of them.
func (s *inequalities) gather(limit int) (complete bool) {
	const seeds = 4
	p := s.prover
	s.rows, s.reached = map[*Term][]linear{}, map[*Term]bool{}
	for _, key := range slices.Backward(p.bounded[max(0, len(p.bounded)-seeds):]) {
		s.reach(key)
	}
	complete = true
	for next := 0; next < len(s.keys); next++ {
		if next >= limit || !p.spend(1) {
			return false
		}
		key := s.keys[next]
		known := p.about(key)
		s.constrain(atomic(key), known.bounds.meet(inherentBounds(key)))
		s.define(key)
		for list := known.keys; list != nil && complete; list = list.next {
			s.reach(list.key)
			complete = len(s.keys) < 2*limit
		}
	}
	return complete
}

func (s *inequalities) reach(key *Term) {
	if !s.reached[key] {
		s.reached[key] = true
		s.keys = append(s.keys, key)
	}
}

// define adds the rows that relate a key to its arguments.
func (s *inequalities) define(key *Term) {
	switch {
	case key.Op == OpAdd:
		s.constrain(summands(key).plus(small(-1), atomic(key)), exactly(number{}))
	case key.within != nil:
		s.constrain(atomic(key).plus(small(-1), key.within.base), key.within.offset)
	case (key.Op == OpDiv || key.Op == OpMod) && isNonZeroLiteral(key.Args[1]):
		dividend, divisor := key.Args[0], key.Args[1]
		remainder := linearOf(dividend).plus(divisor.number.neg(), linearOf(s.prover.b.Div(dividend, divisor)))
		if key.Op == OpDiv {
			s.constrain(remainder, remainders(divisor.number))
		} else {
			s.constrain(remainder.plus(small(-1), atomic(key)), exactly(number{}))
		}
	}
}

func (s *inequalities) constrain(f linear, allowed interval) {
	for _, m := range f.monomials {
		s.reach(m.atom)
	}
	if allowed.hasHigh {
		s.add(f.shifted(allowed.high.neg()))
	}
	if allowed.hasLow {
		s.add(f.times(small(-1)).shifted(allowed.low))
	}
}

func (s *inequalities) add(row linear) {
	const maxRowsPerAtom = 24
	if len(row.monomials) == 0 {
		s.impossible = s.impossible || row.constant.sign() > 0
		return
	}
	row = row.reduced()
	first := row.monomials[0].atom
	rows := s.rows[first]
	if i := slices.IndexFunc(rows, func(r linear) bool { return slices.Equal(r.monomials, row.monomials) }); i >= 0 {
		if row.constant.cmp(rows[i].constant) > 0 {
			rows[i] = row
		}
	} else if len(rows) < maxRowsPerAtom && len(row.monomials) <= 4*maxAtoms {
		s.rows[first] = append(rows, row)
	}
}

// eliminate removes the atoms one by one, newest first, and reports whether it comes to 0 < 0.
func (s *inequalities) eliminate() bool {
	slices.SortFunc(s.keys, compareAtoms)
	for _, atom := range s.keys {
		rows := s.rows[atom]
		for _, upper := range rows {
			for _, lower := range rows {
				up, down := upper.monomials[0].factor, lower.monomials[0].factor.neg()
				if up.sign() < 0 || down.sign() < 0 {
					continue
				}
				if s.impossible || !s.prover.spend(1) {
					return s.impossible
				}
				s.add(upper.times(down).plus(up, lower))
			}
		}
	}
	return s.impossible
}
