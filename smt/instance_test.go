package smt

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestQuantifiedFactsAreUsedAtTheReadsThatOccur(t *testing.T) {
	d := newDesk()
	m := d.Const("m", d.ArraySort(d.IntSort(), d.IntSort()))
	i, j, x, y, n := d.unknown("i"), d.unknown("j"), d.unknown("x"), d.unknown("y"), d.unknown("n")
	d.Assume(d.Forall([]*Term{i, j}, nil, d.Implies(d.And(d.Le(i, j), d.Lt(j, n)), d.Le(d.Select(m, i), d.Select(m, j)))))
	ordered := d.Le(d.Select(m, x), d.Select(m, y))
	assert.True(t, d.provesUnder(d.And(d.Lt(x, y), d.Lt(y, n)), ordered))
	assert.False(t, d.provesUnder(d.Lt(x, y), ordered))
	assert.False(t, d.provesUnder(d.And(d.Lt(y, x), d.Lt(x, n)), ordered))
}

func TestAQuantifiedFactEndsWithItsScope(t *testing.T) {
	d := newDesk()
	f, i, x := d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort()), d.unknown("i"), d.unknown("x")
	goal := d.atLeast(d.App(f, x), 0)
	assert.True(t, d.provesUnder(d.Forall([]*Term{i}, nil, d.atLeast(d.App(f, i), 1)), goal))
	assert.False(t, d.Proves(goal))
	assert.False(t, d.provesUnder(d.Exists([]*Term{i}, nil, d.atLeast(d.App(f, i), 1)), goal))
}

func TestInstancesThatSuggestMoreComeToAnEnd(t *testing.T) {
	d := newDesk()
	f, i, x := d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort()), d.unknown("i"), d.unknown("x")
	d.Assume(d.Forall([]*Term{i}, nil, d.Lt(d.App(f, i), d.App(f, d.plus(i, 1)))))
	assert.False(t, d.Proves(d.atLeast(d.App(f, x), 0)))
	assert.Less(t, d.Size(), 200)
}

func TestInstancesProveOnlyWhatFollows(t *testing.T) {
	pool, confirmed := newOracle(t), 0
	rapid.Check(t, func(t *rapid.T) {
		d := newDesk()
		d.random = rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m, f := d.Const("m", d.ArraySort(d.IntSort(), d.IntSort())), d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort())
		free, bound := []*Term{d.unknown("x"), d.unknown("y")}, []*Term{d.unknown("i"), d.unknown("j")}
		pick := func(terms ...*Term) *Term { return terms[d.random.IntN(len(terms))] }
		compare := func(x, y *Term) *Term { return pick(d.Le(x, y), d.Lt(y, x), d.Eq(x, y), d.Not(d.Eq(x, y))) }
		read := func(keys []*Term) *Term { return pick(d.Select(m, pick(keys...)), d.App(f, pick(keys...))) }
		claim := func(keys []*Term) *Term {
			guard := pick(d.True(), compare(pick(keys...), pick(pick(keys...), pick(free...), d.n(0))))
			return d.Implies(guard, compare(read(keys), pick(read(keys), d.n(d.random.IntN(3)))))
		}
		universal := func() *Term { return d.Forall(bound, nil, claim(bound)) }
		given := d.And(pick(universal(), d.Or(claim(free), universal())), pick(universal(), d.Not(universal()), claim(free)))
		d.Assume(given)
		var proved []*Term
		for range 12 {
			if goal := pick(claim(free), universal()); !goal.IsTrue() && d.Proves(goal) {
				proved = append(proved, goal)
			}
		}
		if len(proved) > 0 {
			script := d.Script(given, d.Not(d.And(proved...)))
			answer, err := pool.Check(context.Background(), script, Quick, false)
			require.NoError(t, err)
			require.NotEqual(t, Sat, answer.Status, script.Standalone())
			if answer.Status == Unsat {
				confirmed++
			}
		}
	})
	require.Greater(t, confirmed, 150)
}
