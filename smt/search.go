package smt

import (
	"slices"
	"strings"
)

// Search looks for a model of a closed formula among small inputs, and returns nil if it finds
// none. It starts from all zeros, all ones and so on, and repairs each start a few times by
// changing one input for each part of the formula that comes out wrong.
func (b *Builder) Search(formula *Term) *Model {
	const repairs, large, fuelPerTerm, fuelPerStart = 3, 1000, 6, 400
	mustBeClosedFormula(formula)
	s := searcher{Model: b.newModel()}
	var size int
	var lowest, highest number
	b.NewWalker().Walk(formula, func(t *Term) {
		size++
		s.quantified = s.quantified || t.Op == OpForall
		if t.number.cmp(lowest) < 0 {
			lowest = t.number
		} else if t.number.cmp(highest) > 0 {
			highest = t.number
		}
	})
	starts := []style{
		{},
		{number: small(1), variant: 1},
		{number: small(-1), variant: 2},
		{number: small(1), step: 1},
		{number: highest.add(small(1)), variant: 1},
		{number: lowest.sub(small(1))},
		{number: highest.add(small(8)), step: -1},
	}
	// Repairs give the smallest models, but on a large formula it pays to try every start without them first.
	passes := []int{repairs}
	if size > large {
		passes = []int{0, repairs}
	}
	for _, repairs := range passes {
		for _, start := range starts {
			if s.fuel = fuelPerStart + fuelPerTerm*size; s.satisfies(formula, start, repairs) {
				s.style = style{}
				s.forgetEvaluations() // some may have failed for lack of fuel
				return s.Model
			}
		}
	}
	return nil
}

// satisfies begins a model afresh, and reports whether that many repairs make the formula true.
func (s *searcher) satisfies(formula *Term, start style, repairs int) bool {
	clear(s.cells)
	clear(s.defaults)
	s.forgetEvaluations()
	s.style, s.hopeful = start, s.quantified
	for ; repairs > 0 && !s.holds(formula); repairs-- {
		s.want(formula, true)
		s.attempt++
	}
	return s.holds(formula)
}

// holds reports whether the formula is true. Proving quantifiers is costly, so that waits until all else is right.
func (s *searcher) holds(formula *Term) bool {
	if s.hopeful && s.is(formula, true) {
		s.hopeful = false
		s.forgetEvaluations()
	}
	return !s.hopeful && s.is(formula, true)
}

// A searcher changes a model towards making formulas true. Nothing that it does needs to be
// right, as the result is evaluated afresh.
type searcher struct {
	*Model
	quantified bool
	attempt    int
	choices    uint64
}

// choose picks a number below n: 0 on the first attempt, and later by a fixed random sequence.
func (s *searcher) choose(n int) int {
	if s.attempt == 0 {
		return 0
	}
	s.choices++
	return int(mix(mix(s.choices, 1), 2) % uint64(n))
}

// want tries to give the formula t the value holds.
func (s *searcher) want(t *Term, holds bool) {
	t, holds = unsigned(t, holds)
	if s.fuel--; s.fuel < 0 {
		return
	}
	if isConjunction(t, holds) {
		for _, arg := range t.Args {
			s.want(arg, holds)
		}
		return
	}
	switch {
	case s.is(t, holds):
	case isDisjunction(t, holds):
		s.want(t.Args[s.choose(len(t.Args))], holds)
	case t.Op == OpForall:
		s.want(s.witness(t), holds)
	case isComparison(t):
		s.wantComparison(t, holds)
	case t.Op == OpEq:
		s.wantEquation(t, holds)
	case t.Op == OpIs:
		c, cases := t.Constructor, t.Constructor.Sort.Constructors
		if !holds {
			c = cases[(c.Index+1+s.choose(len(cases)-1))%len(cases)]
		}
		s.set(t.Args[0], s.style.construct(s.b, c, 0))
	default:
		s.assign(t, s.b.Bool(holds))
	}
}

func (s *searcher) wantComparison(t *Term, holds bool) {
	var gap number // what the left side should exceed the right by
	if !holds {
		gap = small(1)
	}
	left, right := s.eval(t.Args[0]), s.eval(t.Args[1])
	if !left.isInt || !right.isInt {
		return
	}
	if side := s.side(t); side == 0 {
		s.set(t.Args[0], s.b.integer(right.number.add(gap)))
	} else {
		s.set(t.Args[1], s.b.integer(left.number.sub(gap)))
	}
}

func (s *searcher) wantEquation(t *Term, holds bool) {
	side := s.side(t)
	v := s.valueTerm(t.Args[1-side])
	if !holds {
		other := style{number: small(int64(1 + s.choose(3))), variant: 1 + s.choose(4)}
		v = other.sample(s.b, t.Args[0].Sort, 2)
	}
	if v != nil {
		s.set(t.Args[side], v)
	}
}

// side picks the argument of a relation to change, at first the one with the newest constant.
func (s *searcher) side(t *Term) int {
	switch x, y := t.Args[0], t.Args[1]; {
	case y.isLiteral():
		return 0
	case x.isLiteral():
		return 1
	case y.newest > x.newest:
		return 1 - s.choose(4)/3
	}
	return s.choose(4) / 3
}

// set tries to give t the value v.
func (s *searcher) set(t, v *Term) {
	if t.Sort.Kind == BoolKind {
		s.want(t, v.IsTrue())
	} else if s.fuel--; s.fuel >= 0 {
		s.assign(t, v)
	}
}

func (s *searcher) assign(t, v *Term) {
	switch t.Op {
	case OpIte:
		taken := s.is(t.Args[0], true)
		if arm(t, taken).isLiteral() || s.choose(4) == 3 {
			taken = !taken
			s.want(t.Args[0], taken)
		}
		s.set(arm(t, taken), v)
	case OpConstruct:
		for i, arg := range t.Args {
			if v.Constructor == t.Constructor {
				s.set(arg, v.Args[i])
			}
		}
	case OpStore:
		s.set(t.Args[0], v)
	case OpAdd:
		s.assignSum(t, v.number)
	default:
		if args, ok := s.argumentValues(t); ok {
			s.assignOperation(t, args, v)
		}
	}
}

func (s *searcher) assignSum(t *Term, v number) {
	summands := slices.DeleteFunc(slices.Clone(t.Args), (*Term).isLiteral)
	if len(summands) > 0 {
		chosen := summands[s.choose(len(summands))]
		s.set(chosen, s.b.integer(v.sub(s.eval(t).number).add(s.eval(chosen).number)))
	}
}

// assignOperation changes a cell, or an argument of t, whose arguments now have the values args.
func (s *searcher) assignOperation(t *Term, args []*Term, v *Term) {
	const longestString = 64
	b := s.b
	switch t.Op {
	case OpConst:
		s.store(t, v)
	case OpApp, OpApply:
		s.store(b.intern(t, args), v)
	case OpSelect:
		s.set(t.Args[0], b.node(OpStore, args[0].Sort, args[0], args[1], v))
	case OpField:
		if args[0].Constructor != t.Constructor {
			args[0] = s.style.construct(b, t.Constructor, 0)
		}
		fields := slices.Clone(args[0].Args)
		fields[t.Index] = v
		s.set(t.Args[0], b.intern(args[0], fields))
	case OpScale, OpMul:
		if !args[0].number.is(0) {
			quotient, rest := v.number.divMod(args[0].number)
			s.set(t.Args[1], b.integer(quotient.add(small(int64(rest.sign()*s.choose(2))))))
		}
	case OpDiv:
		s.set(t.Args[0], b.integer(v.number.mul(args[1].number)))
	case OpMod:
		s.set(t.Args[0], b.integer(args[0].number.sub(s.eval(t).number).add(v.number)))
	case OpStrLen:
		if n := v.number; n.sign() >= 0 && n.cmp(small(longestString)) <= 0 {
			s.set(t.Args[0], b.Str(strings.Repeat("a", int(n.small))))
		}
	default:
	}
}

// store fills a cell. Arrays and lambdas can be equal without being the same term, so a call on
// one gets no cell of its own; and a lambda as a value could come to depend on itself.
func (s *searcher) store(cell, v *Term) {
	if !cell.has(hasArray|hasLambda) && !v.has(hasLambda) && !cell.isElement() {
		s.cells[cell] = v
		s.forgetEvaluations()
	}
}
