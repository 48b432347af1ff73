package smt

import (
	"context"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// newOracle is a Z3 that does not dwell on the odd random formula that is hard.
func newOracle(t *testing.T) *Pool {
	pool := NewPool(Config{Timeout: 300 * time.Millisecond, Jobs: 1})
	t.Cleanup(pool.Close)
	return pool
}

func TestBuilderKeepsMeaning(t *testing.T) {
	pool, verdicts := newOracle(t), map[Status]int{}
	rapid.Check(t, func(t *rapid.T) {
		g := newGenerator(t, rapid.IntRange(0, 3).Draw(t, "simplify") != 3, true)
		var differences []string
		for _, sort := range g.sorts[2:] {
			for range 4 {
				x := g.of(sort)
				differences = append(differences, "(distinct "+g.spell(x.Term)+" "+x.text+")\n")
			}
		}
		verdicts[g.mustNotBe(t, pool, Sat, "(or "+strings.Join(differences, "")+")")]++
	})
	require.Greater(t, verdicts[Unsat], 3*verdicts[Unknown])
}

func TestProverProvesOnlyWhatFollows(t *testing.T) {
	pool, verdicts := newOracle(t), map[Status]int{}
	rapid.Check(t, func(t *rapid.T) {
		g := newGenerator(t, true, true)
		prover := g.b.NewProver()
		var assumed, counterexamples []string
		for range 12 {
			if len(assumed) > 0 && g.random.IntN(3) == 0 {
				prover.Pop()
				assumed = assumed[:len(assumed)-1]
			}
			fact := g.formula()
			if prover.Proves(g.b.Not(fact.Term)) || fact.Op == OpBool {
				fact = unary(g.b.Not, "not", fact)
			}
			prover.Push()
			prover.Assume(fact.Term)
			assumed = append(assumed, fact.text)
			proved := "true"
			for range 8 {
				goal := g.formula()
				if goal = choice(g, goal, unary(g.b.Not, "not", goal)); goal.Op != OpBool && prover.Proves(goal.Term) {
					proved += " " + goal.text
				}
			}
			if proved != "true" {
				counterexamples = append(counterexamples, "(and "+strings.Join(assumed, " ")+" (not (and "+proved+")))\n")
			}
		}
		if len(counterexamples) > 0 {
			verdicts[g.mustNotBe(t, pool, Sat, "(or false "+strings.Join(counterexamples, "")+")")]++
		}
	})
	require.Greater(t, verdicts[Unsat], 250+3*verdicts[Unknown])
}

func TestSearchFindsOnlyModels(t *testing.T) {
	pool, verdicts := newOracle(t), map[Status]int{}
	rapid.Check(t, func(t *rapid.T) {
		g := newGenerator(t, rapid.IntRange(0, 3).Draw(t, "simplify") != 3, true)
		formula := variadic(g.b.And, "and", g.formula(), g.formula())
		model := g.b.Search(formula.Term)
		if model == nil {
			return
		}
		claims := []string{formula.text}
		for _, x := range append(g.constants, g.formula(), g.formula(), g.of(choice(g, g.sorts...)), g.integer()) {
			if v, ok := model.Eval(x.Term); ok {
				claims = append(claims, "(= "+x.text+" "+g.spell(v)+")")
			}
		}
		verdicts[g.mustNotBe(t, pool, Unsat, claims...)]++
	})
	require.Greater(t, verdicts[Sat], 125+verdicts[Unknown])
}

func TestSolversModelsSatisfyTheFormula(t *testing.T) {
	for _, solver := range []string{"z3", "cvc5"} {
		pool, confirmed, undecided := newTestPool(t, solver), 0, 0
		rapid.Check(t, func(t *rapid.T) {
			g := newGenerator(t, rapid.Bool().Draw(t, "simplify"), false)
			formula := g.b.And(g.formula().Term, g.formula().Term)
			script := g.b.Script(formula)
			answer, err := pool.Check(context.Background(), script, Quick, true)
			require.NoError(t, err)
			if answer.Status != Sat {
				return
			}
			if v, ok := answer.Model.Eval(formula); ok {
				require.True(t, v.IsTrue(), "%s\n%s\n%v", solver, script.Standalone(), answer.Model.reported.text)
				confirmed++
			} else {
				undecided++
			}
		})
		require.Greater(t, confirmed, 125+3*undecided, solver)
	}
}

func TestNumbersAgreeWithBigIntegers(t *testing.T) {
	nearPowerOfTwo := rapid.Custom(func(t *rapid.T) *big.Int {
		n := big.NewInt(rapid.Int64Range(-2, 2).Draw(t, "factor"))
		n.Lsh(n, rapid.SampledFrom([]uint{0, 31, 32, 62, 63, 64}).Draw(t, "shift"))
		return n.Add(n, big.NewInt(rapid.Int64Range(-2, 2).Draw(t, "offset")))
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			m, n := nearPowerOfTwo.Draw(t, "m"), nearPowerOfTwo.Draw(t, "n")
			x, y := fromBig(m), fromBig(n)
			same := func(want *big.Int, got number) {
				require.Equal(t, want.String(), got.String())
				require.Equal(t, fromBig(want).hash(), got.hash())
			}
			same(new(big.Int).Add(m, n), x.add(y))
			same(new(big.Int).Sub(m, n), x.sub(y))
			same(new(big.Int).Mul(m, n), x.mul(y))
			same(new(big.Int).GCD(nil, nil, m, n), x.gcd(y))
			require.Equal(t, m.Cmp(n), x.cmp(y))
			if n.Sign() != 0 {
				quotient, remainder := x.divMod(y)
				same(new(big.Int).Div(m, n), quotient)
				same(new(big.Int).Mod(m, n), remainder)
			}
		}
	})
}
