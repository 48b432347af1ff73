package smt

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRulesGiveOneSpelling(t *testing.T) {
	d := newDesk()
	x, y, z, c := d.unknown("x"), d.unknown("y"), d.unknown("z"), d.Const("c", d.BoolSort())
	g := d.Symbol("g", []*Sort{d.IntSort(), d.IntSort()}, d.BoolSort())
	h := d.Const("h", d.FuncSort(d.IntSort(), d.IntSort()))
	m := d.Const("m", d.ArraySort(d.IntSort(), d.IntSort()))
	empty, cons := d.list()
	l := d.Const("l", cons.Sort)
	pair := d.AddConstructor(d.DataSort("pair"), "Pair", d.IntSort(), d.IntSort())
	p := d.Const("p", pair.Sort)
	all := func(body *Term, vars ...*Term) *Term { return d.Forall(vars, nil, body) }
	lambdaOverLoose := d.Lambda(z, all(d.App(g, z, x), x))
	k := d.Const("k", lambdaOverLoose.Sort)

	for name, terms := range map[string][2]*Term{
		"linear forms":       {d.Sub(d.Mul(d.n(2), d.Add(x, y)), x), d.Add(y, x, y)},
		"comparisons":        {d.Lt(d.Mul(d.n(2), x), d.n(7)), d.Not(d.Le(d.n(4), x))},
		"parity":             {d.Eq(d.Mul(d.n(2), x), d.n(7)), d.False()},
		"ranges":             {d.Lt(x, d.Ite(c, d.plus(x, 1), d.Add(d.plus(x, 2), d.Mod(y, d.n(3))))), d.True()},
		"Euclid":             {d.Add(d.Mul(d.n(10), d.Div(d.n(-7), d.n(2))), d.Mod(d.n(-7), d.n(-2))), d.n(-39)},
		"select over store":  {d.Select(d.Store(d.Store(m, x, y), d.plus(x, 1), z), x), y},
		"second tester":      {d.Is(cons, l), d.Not(d.Is(empty, l))},
		"tester of a choice": {d.Is(empty, d.Ite(c, d.Construct(empty), d.Construct(cons, x, l))), c},
		"tuple eta":          {d.Construct(pair, d.Field(pair, 0, p), d.Field(pair, 1, p)), p},
		"field by field":     {d.Eq(d.Construct(pair, x, y), d.Construct(pair, x, z)), d.Eq(y, z)},
		"renaming":           {all(d.Lt(x, y), x), all(d.Lt(z, y), z)},
		"unused variable":    {all(d.App(g, x, x), y, x), all(d.App(g, x, x), x)},
		"one point":          {all(d.Implies(d.Eq(d.plus(x, 1), y), d.App(g, x, z)), x), d.App(g, d.plus(y, -1), z)},
		"eta":                {d.Lambda(x, d.Apply(h, x)), h},
		"choice of lambdas":  {d.Apply(d.Ite(c, d.Lambda(x, x), h), y), d.Ite(c, y, d.Apply(h, y))},
		"beta under a binder": {
			d.Substitute(all(d.Apply(k, y), y), []*Term{k}, []*Term{lambdaOverLoose}), all(all(d.App(g, y, x), x), y),
		},
		"eta under a binder": {d.Lambda(h, d.Lambda(x, d.Apply(h, x))), d.Lambda(h, h)},
		"raw calls stay": {
			d.Substitute(d.ApplyRaw(d.Lambda(x, x), y), []*Term{y}, []*Term{z}), d.ApplyRaw(d.Lambda(x, x), z),
		},
	} {
		assert.True(t, terms[0] == terms[1], "%s: %v and %v", name, terms[0], terms[1])
	}
	assert.Equal(t, OpDiv, d.Div(d.n(1), d.n(0)).Op)
	assert.Equal(t, OpMod, d.Mod(d.n(0), d.n(0)).Op)
	assert.Equal(t, OpConstruct, d.Construct(cons, d.Field(cons, 0, l), d.Field(cons, 1, l)).Op)
	assert.Equal(t, OpForall, all(d.Implies(d.Eq(x, d.Apply(h, x)), d.App(g, x, x)), x).Op)
}

func TestTriggersThatSolversRefuseAreDropped(t *testing.T) {
	d := newDesk()
	x, y := d.unknown("x"), d.unknown("y")
	f := d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort())
	fx, fy := d.App(f, x), d.App(f, y)
	kept := func(trigger ...*Term) bool {
		return len(d.Forall([]*Term{x, y}, [][]*Term{trigger}, d.Lt(fx, fy)).Args) == 2
	}
	assert.True(t, kept(fx, fy))
	assert.False(t, kept())
	assert.False(t, kept(fx))
	assert.False(t, kept(fx, y))
	assert.False(t, kept(d.Add(fx, fy)))
	assert.False(t, kept(d.Eq(fx, fy)))
	assert.False(t, kept(d.App(f, d.Ite(d.Lt(x, y), x, y))))
}

func TestWalkingUnderBinders(t *testing.T) {
	d := newDesk()
	x, y := d.unknown("x"), d.unknown("y")
	g := d.Symbol("g", []*Sort{d.IntSort(), d.IntSort()}, d.BoolSort())
	forall := d.Forall([]*Term{x}, [][]*Term{{d.App(g, x, y)}}, d.App(g, x, y))
	var visited []Op
	walker := d.NewWalker()
	for range 2 {
		walker.Walk(forall, func(t *Term) { visited = append(visited, t.Op) })
	}
	assert.Equal(t, []Op{OpBound, OpConst, OpApp, OpTrigger, OpForall}, visited)
	assert.True(t, d.Mentions(forall, y))
	assert.False(t, d.Mentions(forall, x))

	require.False(t, forall.Args[0].Closed())
	vars, opened := d.Generalize(forall.Args[0])
	require.Len(t, vars, 1)
	assert.Same(t, d.App(g, vars[0], y), opened)
	vars, opened = d.Open(forall)
	assert.Same(t, d.App(g, vars[0], y), opened)
}

func TestIllSortedTermsPanic(t *testing.T) {
	d := newDesk()
	x := d.unknown("x")
	empty, cons := d.list()
	d.Is(empty, d.Const("l", empty.Sort))
	for name, build := range map[string]func(){
		"equation":         func() { d.Eq(x, d.True()) },
		"connective":       func() { d.And(d.False(), x) },
		"arms":             func() { d.Ite(d.True(), x, d.Str("")) },
		"arity":            func() { d.Construct(cons, x) },
		"not an array":     func() { d.Select(d.Lambda(x, x), x) },
		"not a function":   func() { d.Apply(x, x) },
		"not a constant":   func() { d.Lambda(d.n(1), x) },
		"substitution":     func() { d.Substitute(x, []*Term{x}, []*Term{d.True()}) },
		"late constructor": func() { d.AddConstructor(empty.Sort, "Third") },
	} {
		assert.Panics(t, build, name)
	}
}

func TestRepeatedDoublingStaysSmall(t *testing.T) {
	d := newDesk()
	n, s, left, right := d.n(3), d.Str("ab"), d.unknown("x"), d.unknown("y")
	for range 64 {
		pair := d.AddConstructor(d.DataSort("pair"), "Pair", left.Sort, left.Sort)
		n, s = d.Mul(n, n), d.Concat(s, s)
		left, right = d.Construct(pair, left, left), d.Construct(pair, right, right)
	}
	assert.Equal(t, OpEq, d.Eq(left, right).Op)
	assert.Equal(t, OpMul, n.Op)
	assert.Equal(t, OpConcat, s.Op)
}

func TestSearchMeetsTypicalPreconditions(t *testing.T) {
	d := newDesk()
	lo, hi, i, j := d.unknown("lo"), d.unknown("hi"), d.unknown("i"), d.unknown("j")
	m, s := d.Const("m", d.ArraySort(d.IntSort(), d.IntSort())), d.Const("s", d.StringSort())
	_, cons := d.list()
	l := d.Const("l", cons.Sort)
	a := d.Const("a", d.OpaqueSort("lock"))
	rank := d.Symbol("rank", []*Sort{a.Sort}, d.IntSort())
	for name, requires := range map[string]*Term{
		"window":   d.And(d.atLeast(lo, 10), d.Lt(lo, hi), d.Lt(hi, d.n(20))),
		"multiple": d.And(d.atLeast(lo, 1), d.Eq(hi, d.Mul(d.n(3), lo))),
		"sorted": d.And(d.Lt(lo, hi),
			d.Forall([]*Term{i, j}, nil, d.Implies(d.Le(i, j), d.Le(d.Select(m, i), d.Select(m, j))))),
		"positive": d.Forall([]*Term{i}, nil, d.atLeast(d.Select(m, i), 1)),
		"exists":   d.Exists([]*Term{i}, nil, d.Eq(d.Select(m, i), d.plus(d.Select(m, lo), 5))),
		"list":     d.And(d.Is(cons, l), d.Is(cons, d.Field(cons, 1, l)), d.atLeast(d.Field(cons, 0, l), 9)),
		"length":   d.atLeast(d.StrLen(s), 12),
		"ranks":    d.Lt(d.App(rank, a), d.App(rank, d.Const("b", a.Sort))),
	} {
		model := d.Search(requires)
		require.NotNil(t, model, name)
		v, _ := model.Eval(requires)
		assert.Same(t, d.True(), v, name)
		assert.Nil(t, d.Search(d.And(requires, d.Lt(lo, j), d.Lt(j, hi), d.Lt(hi, lo))), name)
	}
	v, _ := d.Search(d.Lt(d.n(100), lo)).Eval(lo)
	assert.Same(t, d.n(101), v)
}

func TestSearchKnowsThatStoresCanCoverEveryKey(t *testing.T) {
	d := newDesk()
	filled := func(key *Sort, v int) *Term { return d.ConstArray(d.ArraySort(key, d.IntSort()), d.n(v)) }
	covered := d.Store(d.Store(filled(d.BoolSort(), 0), d.True(), d.n(1)), d.False(), d.n(1))
	assert.Nil(t, d.Search(d.Not(d.Eq(covered, filled(d.BoolSort(), 1)))))
	assert.NotNil(t, d.Search(d.Not(d.Eq(d.Store(filled(d.IntSort(), 0), d.n(0), d.n(1)), filled(d.IntSort(), 1)))))
}
