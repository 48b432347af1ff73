package smt

// A closureConverter replaces each lambda by a call of an uninterpreted function on the largest
// parts of its body that do not mention its variable. Lambdas with the same skeleton around those
// parts share the function, so a solver finds them equal when the parts are.
type closureConverter struct {
	b         *Builder
	converted map[*Term]*Term
	functions map[*Term]*Symbol // by skeleton
	holes     map[elementKey]*Term
}

func (c *closureConverter) convert(root *Term) *Term {
	return c.b.rewrite(root, func(t *Term, _ int) *Term {
		switch {
		case !t.has(hasLambda):
			return t
		case t.Op == OpLambda:
			return memoized(&c.converted, t, func() *Term { return c.convertLambda(t) })
		}
		return nil
	})
}

func (c *closureConverter) convertLambda(lambda *Term) *Term {
	cutter := skeletonCutter{closureConverter: c}
	body := cutter.cut(c.convert(lambda.Args[0]), 1)
	function := memoized(&c.functions, c.b.intern(lambda, []*Term{body}), func() *Symbol {
		return c.b.Symbol("closure", sortsOf(cutter.parts), lambda.Sort)
	})
	return c.b.App(function, cutter.parts...)
}

// A skeletonCutter takes the parts out of one lambda. Its methods take the number of variables
// that are bound between the lambda, inclusive, and the term.
type skeletonCutter struct {
	*closureConverter
	parts     []*Term
	skeletons map[placed]*Term
	dependent map[placed]bool
}

// depends reports whether t mentions a variable that is bound in the lambda but outside t.
func (s *skeletonCutter) depends(t *Term, bound int) bool {
	return !t.Closed() && (int(t.loose) <= bound ||
		memoized(&s.dependent, placed{t, bound}, func() bool {
			for _, used := range usedVariables(bound, t) {
				if used {
					return true
				}
			}
			return false
		}))
}

func (s *skeletonCutter) cut(t *Term, bound int) *Term {
	if !s.depends(t, bound) {
		s.parts = append(s.parts, s.b.shift(t, -bound))
		return memoized(&s.holes, elementKey{t.Sort, len(s.parts)}, func() *Term { return s.b.Const("hole", t.Sort) })
	}
	return memoized(&s.skeletons, placed{t, bound}, func() *Term {
		var args []*Term
		for _, arg := range s.arranged(t, bound) {
			args = append(args, s.cut(arg, bound+len(t.Vars)))
		}
		return s.b.intern(t, args)
	})
}

// arranged undoes the ways in which the builder's spelling of t depends on its parts: it
// gathers the independent summands into one, and puts the dependent side of an equation first.
func (s *skeletonCutter) arranged(t *Term, bound int) []*Term {
	switch {
	case t.Op == OpAdd && s.b.simplify:
		dependent, rest := s.separate(summands(t), bound)
		return append(dependent, s.b.fromLinear(rest))
	case isComparison(t) && s.b.simplify:
		dependent, rest := s.separate(difference(t.Args[0], t.Args[1]), bound)
		return []*Term{s.b.Add(dependent...), s.b.fromLinear(rest.times(small(-1)))}
	case t.Op == OpEq && !s.depends(t.Args[0], bound):
		return []*Term{t.Args[1], t.Args[0]}
	case t.Op == OpForall:
		return t.Args[:1]
	}
	return t.Args
}

func (s *skeletonCutter) separate(f linear, bound int) (dependent []*Term, rest linear) {
	rest.constant = f.constant
	for _, m := range f.monomials {
		if s.depends(m.atom, bound) {
			dependent = append(dependent, s.b.fromLinear(linear{monomials: []monomial{m}}))
		} else {
			rest.monomials = append(rest.monomials, m)
		}
	}
	return dependent, rest
}
