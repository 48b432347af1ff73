package smt

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A desk has a builder, a prover and short ways to write terms.
type desk struct {
	*Builder
	*Prover
	random *rand.Rand
}

func newDesk() desk {
	b := NewBuilder(true)
	return desk{b, b.NewProver(), rand.New(rand.NewPCG(1, 2))}
}

func (d desk) unknown(hint string) *Term    { return d.Const(hint, d.IntSort()) }
func (d desk) n(value int) *Term            { return d.Int64(int64(value)) }
func (d desk) plus(x *Term, k int) *Term    { return d.Add(x, d.n(k)) }
func (d desk) atLeast(x *Term, k int) *Term { return d.Le(d.n(k), x) }

func (d desk) provesUnder(assumption, goal *Term) bool {
	d.Push()
	defer d.Pop()
	d.Assume(assumption)
	return d.Proves(goal)
}

func (d desk) list() (empty, cons *Constructor) {
	list := d.DataSort("list")
	return d.AddConstructor(list, "Nil"), d.AddConstructor(list, "Cons", d.IntSort(), list)
}

// conditionals is the goal that n conditional additions gain at least their smaller amounts, plus slack.
func (d desk) conditionals(n, slack int) *Term {
	s0 := d.unknown("s")
	s, gain := s0, slack
	for range n {
		less, more := 1+d.random.IntN(4), 5+d.random.IntN(5)
		s, gain = d.Ite(d.Lt(d.n(d.random.IntN(5*n)), s), d.plus(s, less), d.plus(s, more)), gain+less
	}
	return d.Le(d.plus(s0, gain), s)
}

// Each job is true if all its goals came out as they should, with no solver.
func jobs() map[string]func(d desk, n int) bool {
	return map[string]func(d desk, n int) bool{
		"branches": func(d desk, n int) bool { return d.Proves(d.conditionals(n, 0)) },
		"bug": func(d desk, n int) bool {
			goal := d.conditionals(n, 1)
			return !d.Proves(goal) && d.Search(d.Not(goal)) != nil
		},
		"guards":        func(d desk, n int) bool { return guards(d, n, true) },
		"flat guards":   func(d desk, n int) bool { return guards(d, n, false) },
		"heap":          heap,
		"calls":         calls,
		"checked calls": checkedCalls,
		"long sum":      longSum,
		"nested":        nested,
	}
}

func guards(d desk, n int, exclusive bool) bool {
	s0 := d.unknown("s")
	spent := []int{0}
	for k := range n {
		spent = append(spent, spent[k]+1+d.random.IntN(9))
	}
	failed, ok, state := d.False(), d.True(), d.plus(s0, -spent[n-1])
	for k := n - 1; k >= 0; k-- {
		short := d.Lt(s0, d.n(spent[k+1]))
		if exclusive {
			failed = d.And(d.Not(short), failed)
		}
		failed, ok, state = d.Or(short, failed), d.And(d.Not(short), ok), d.Ite(short, d.plus(s0, -spent[k]), state)
	}
	d.Assume(d.atLeast(s0, 0))
	rest, poor := d.plus(s0, -spent[n]), d.Lt(s0, d.n(spent[n]))
	final := d.Ite(ok, rest, state)
	return d.provesUnder(failed, d.atLeast(state, 0)) && d.provesUnder(failed, poor) && d.provesUnder(ok, d.atLeast(rest, 0)) &&
		d.Proves(d.And(d.atLeast(final, 0), d.Ite(ok, d.Eq(final, rest), poor))) && !d.provesUnder(failed, d.atLeast(state, 1))
}

func heap(d desk, n int) bool {
	m0, k := d.Const("m", d.ArraySort(d.IntSort(), d.IntSort())), d.unknown("k")
	m := m0
	for range n {
		first := d.random.IntN(16)
		i, j := d.n(first), d.n((first+1+d.random.IntN(15))%16)
		m = d.Store(d.Store(m, i, d.Select(m, j)), j, d.Select(m, i))
	}
	frame := func(from int) *Term {
		return d.Forall([]*Term{k}, nil, d.Implies(d.atLeast(k, from), d.Eq(d.Select(m, k), d.Select(m0, k))))
	}
	return d.Proves(frame(16)) && !d.Proves(frame(0))
}

func calls(d desk, n int) bool {
	s0 := d.unknown("s")
	s := s0
	for range n {
		next := d.unknown("s")
		d.Assume(d.Le(d.plus(s, 2), next))
		s = next
	}
	return d.Proves(d.Le(d.plus(s0, 2*n), s)) && !d.Proves(d.Lt(d.plus(s0, 2*n), s))
}

func checkedCalls(d desk, n int) bool {
	s := d.unknown("s")
	d.Assume(d.atLeast(s, 0))
	for range n {
		next := d.unknown("s")
		d.Assume(d.Lt(s, next))
		if s = next; !d.Proves(d.atLeast(s, 0)) {
			return false
		}
	}
	return true
}

func longSum(d desk, n int) bool {
	sum := d.n(0)
	for range n {
		x := d.unknown("x")
		d.Assume(d.atLeast(x, 1))
		sum = d.Add(sum, x)
	}
	return d.Proves(d.atLeast(sum, n))
}

func nested(d desk, n int) bool {
	x := d.unknown("x")
	for depth := range n {
		d.Push()
		d.Assume(d.Lt(d.n(depth), x))
		if !d.Proves(d.Not(d.Eq(x, d.n(0)))) {
			return false
		}
	}
	for range n {
		d.Pop()
	}
	return !d.Proves(d.Not(d.Eq(x, d.n(0))))
}

func TestLongProgramsNeedNoSolverAndFewTerms(t *testing.T) {
	for name, job := range jobs() {
		for _, n := range []int{1, 2, 10, 300, 20_000} {
			d := newDesk()
			assert.True(t, job(d, n), "%s at %d", name, n)
			assert.Less(t, d.Size(), 200+40*n, "%s at %d", name, n)
		}
	}
}

func BenchmarkJobsOfAThousandSteps(b *testing.B) {
	for name, job := range jobs() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.True(b, job(newDesk(), 1000))
			}
		})
	}
}

func contract(d desk) bool {
	s, x, s1 := d.unknown("s"), d.unknown("x"), d.unknown("s1")
	requires := d.And(d.atLeast(s, 0), d.atLeast(x, 0))
	d.Assume(requires)
	d.Assume(d.Le(d.plus(s, 12), s1))
	return d.Search(requires) != nil && d.Proves(d.atLeast(s1, 12)) &&
		d.Proves(d.Le(d.plus(s, 17), d.Ite(d.Lt(d.n(5), x), d.Add(s1, x), d.plus(s1, 5))))
}

func TestContract(t *testing.T) { require.True(t, contract(newDesk())) }

func BenchmarkSmallDefinition(b *testing.B) {
	for b.Loop() {
		contract(newDesk())
	}
}

func TestUnfoldedRecursion(t *testing.T) {
	d := newDesk()
	empty, cons := d.list()
	sum := d.Symbol("sum", []*Sort{cons.Sort}, d.IntSort())
	l, s, s1 := d.Const("l", cons.Sort), d.unknown("s"), d.unknown("s1")
	step := d.Add(d.Mul(d.n(7), d.Field(cons, 0, l)), d.App(sum, d.Field(cons, 1, l)))
	d.Assume(d.Eq(d.App(sum, l), d.Ite(d.Is(empty, l), d.n(0), step)))
	d.Assume(d.Implies(d.Is(cons, l), d.Eq(s1, d.Add(s, step))))
	total := d.Add(s, d.App(sum, l))
	assert.True(t, d.provesUnder(d.Is(cons, l), d.Eq(s1, total)))
	assert.True(t, d.Proves(d.Eq(d.Ite(d.Is(empty, l), s, s1), total)))
	assert.False(t, d.Proves(d.Eq(s1, total)))
}

func TestMonadLaws(t *testing.T) {
	d := newDesk()
	option, result := d.DataSort("option"), d.DataSort("result")
	none, some := d.AddConstructor(option, "None"), d.AddConstructor(option, "Some", d.OpaqueSort("a"))
	pair := d.AddConstructor(result, "Pair", option, d.IntSort())
	type continuation func(x, s *Term) *Term
	bind := func(r *Term, k continuation) *Term {
		outcome, s := d.Field(pair, 0, r), d.Field(pair, 1, r)
		return d.Ite(d.Is(none, outcome), d.Construct(pair, d.Construct(none), s), k(d.Field(some, 0, outcome), s))
	}
	unknown := func() continuation {
		f := d.Symbol("f", []*Sort{some.Fields[0], d.IntSort()}, result)
		return func(x, s *Term) *Term { return d.App(f, x, s) }
	}
	r, f, g := d.Const("r", result), unknown(), unknown()
	assert.True(t, d.Proves(d.Eq(bind(r, func(x, s *Term) *Term { return d.Construct(pair, d.Construct(some, x), s) }), r)))
	assert.True(t, d.Proves(d.Eq(bind(bind(r, f), g), bind(r, func(x, s *Term) *Term { return bind(f(x, s), g) }))))
	assert.False(t, d.Proves(d.Eq(bind(bind(r, f), g), bind(bind(r, g), f))))
}

func TestEverydayGoals(t *testing.T) {
	d := newDesk()
	x, y, z := d.unknown("x"), d.unknown("y"), d.unknown("z")
	f := d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort())
	sets := d.ArraySort(d.IntSort(), d.BoolSort())
	m0, m1 := d.Const("m0", sets), d.Const("m1", sets)
	empty, cons := d.list()
	l := d.Const("l", cons.Sort)
	middle := d.Add(x, d.Div(d.Sub(y, x), d.n(2)))
	larger := d.Ite(d.Lt(x, y), y, x)
	for name, c := range map[string]struct{ given, goal *Term }{
		"transitivity":   {d.And(d.Lt(x, y), d.Le(y, z)), d.Lt(x, z)},
		"antisymmetry":   {d.And(d.Le(x, y), d.Le(y, x)), d.Eq(d.App(f, x), d.App(f, y))},
		"disequation":    {d.And(d.Not(d.Eq(x, d.n(0))), d.atLeast(x, 0)), d.atLeast(d.plus(x, -1), 0)},
		"midpoint":       {d.And(d.Le(x, y), d.Not(d.Eq(x, y))), d.And(d.Le(x, middle), d.Lt(middle, y))},
		"maximum":        {d.True(), d.And(d.Le(x, larger), d.Le(y, larger))},
		"late equation":  {d.And(d.Lt(d.App(f, y), z), d.Eq(x, y)), d.Le(d.App(f, x), z)},
		"disjunction":    {d.Or(d.Eq(x, d.n(1)), d.Eq(x, d.n(3))), d.Eq(d.Mod(x, d.n(2)), d.n(1))},
		"equal arrays":   {d.And(d.Eq(m1, m0), d.Select(m0, x)), d.Select(d.Store(m1, y, d.True()), x)},
		"extensionality": {d.Not(d.Select(m0, x)), d.Eq(d.Store(d.Store(m0, x, d.True()), x, d.False()), m0)},
		"constructor":    {d.Eq(l, d.Construct(cons, x, d.Construct(empty))), d.Eq(d.Field(cons, 0, l), x)},
		"witness":        {d.Exists([]*Term{z}, nil, d.And(d.Lt(x, z), d.Lt(z, y))), d.Lt(d.plus(x, 1), y)},
	} {
		assert.True(t, d.provesUnder(c.given, c.goal), name)
		assert.False(t, d.provesUnder(c.given, d.Not(c.goal)), name)
		assert.NotNil(t, d.Search(d.And(c.given, c.goal)), name)
	}
}

func TestProverIsOffWithTheSimplifier(t *testing.T) {
	b := NewBuilder(false)
	p, fact := b.NewProver(), b.Const("p", b.BoolSort())
	p.Assume(fact)
	assert.False(t, p.Proves(fact))
	assert.True(t, p.Proves(b.True()))
}

func TestNothingIsGuessedAboutConstructors(t *testing.T) {
	d := newDesk()
	shape := d.DataSort("shape")
	dot, line, ring := d.AddConstructor(shape, "Dot"), d.AddConstructor(shape, "Line", d.IntSort()), d.AddConstructor(shape, "Ring")
	s, other := d.Const("s", shape), d.Const("other", shape)
	assert.True(t, d.provesUnder(d.And(d.Not(d.Is(dot, s)), d.Not(d.Is(ring, s))), d.Is(line, s)))
	assert.False(t, d.provesUnder(d.Not(d.Is(dot, s)), d.Is(line, s)))

	rebuilt := d.Eq(d.Construct(line, d.Field(line, 0, s)), s)
	assert.True(t, d.provesUnder(d.Is(line, s), rebuilt))
	assert.False(t, d.Proves(rebuilt))

	d.Assume(d.And(d.Is(line, s), d.Eq(d.Field(line, 0, s), d.Field(line, 0, other))))
	assert.True(t, d.provesUnder(d.Is(line, other), d.Eq(s, other)))
	assert.False(t, d.Proves(d.Eq(s, other)))
}
