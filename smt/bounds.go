package smt

// keyOf writes f, which has an atom, as scale*key + f.constant. Forms that differ by a factor
// and a constant have one key, and so share their bounds.
func (p *Prover) keyOf(f linear) (key *Term, scale number) {
	if len(f.monomials) == 1 {
		return f.monomials[0].atom, f.monomials[0].factor
	}
	form, scale := linear{monomials: f.monomials}.reduced(), f.content()
	if form.monomials[0].factor.sign() < 0 {
		form, scale = form.times(small(-1)), scale.neg()
	}
	return p.b.fromLinear(form), scale
}

// compare decides a comparison by bounds.
func (p *Prover) compare(t *Term) (holds, known bool) {
	values := p.interval(tested(t))
	if t.Op == OpLe {
		return values.atMostZero()
	}
	return values.isZero()
}

// interval bounds f as it stands, and through the ranges of its conditionals.
func (p *Prover) interval(f linear) interval {
	values := p.knownInterval(f)
	for _, m := range f.monomials {
		if m.atom.within != nil {
			r := rangeOf(f)
			return values.meet(r.offset.plus(small(1), p.knownInterval(r.base)))
		}
	}
	return values
}

func (p *Prover) knownInterval(f linear) interval {
	values := p.intervalByAtoms(f, -1)
	if len(f.monomials) > 1 {
		key, scale := p.keyOf(f)
		values = values.meet(exactly(f.constant).plus(scale, p.about(key).bounds))
	}
	return values
}

// intervalByAtoms bounds f, but for the monomial at index except.
func (p *Prover) intervalByAtoms(f linear, except int) interval {
	values := exactly(f.constant)
	for i, m := range f.monomials {
		if i != except {
			values = values.plus(m.factor, p.about(m.atom).bounds.meet(inherentBounds(m.atom)))
		}
	}
	return values
}

// assumeWithin bounds f. Where that leaves one value, it also yields an equation.
func (p *Prover) assumeWithin(f linear, allowed interval) {
	if key := p.narrow(f, allowed); key != nil && p.about(key).bounds.isPoint() {
		equation, holds := unsigned(p.b.Eq(key, p.b.integer(p.about(key).bounds.low)), true)
		if equation.Op == OpEq && holds && p.recalled(equation) == equation {
			p.assumeAtom(equation, true)
		} else {
			p.assume(equation, holds)
		}
	}
}

// narrow records that f is in allowed, and what follows for each of its atoms from the bounds
// of the others. It returns the key of f, if its bounds changed.
func (p *Prover) narrow(f linear, allowed interval) *Term {
	if len(f.monomials) == 0 {
		p.contradictory = p.contradictory || allowed.meet(exactly(f.constant)).isEmpty()
		return nil
	}
	key, scale := p.keyOf(f)
	isNew := p.about(key).bounds.isEverything()
	if !p.narrowKey(key, allowed.plus(small(-1), exactly(f.constant)).dividedBy(scale)) {
		return nil
	}
	p.bounded = append(p.bounded, key)
	if len(f.monomials) == 1 {
		return key
	}
	p.spend(len(f.monomials))
	for i, m := range f.monomials {
		p.narrowKey(m.atom, allowed.plus(small(-1), p.intervalByAtoms(f, i)).dividedBy(m.factor))
		if isNew {
			k := p.learn(m.atom)
			k.keys = &keyList{key, k.keys}
		}
	}
	return key
}

func (p *Prover) narrowKey(key *Term, allowed interval) (changed bool) {
	old := p.about(key).bounds
	narrowed := old.meet(allowed)
	if narrowed == old {
		return false
	}
	p.learn(key).bounds = narrowed
	p.contradictory = p.contradictory || narrowed.isEmpty()
	return true
}
