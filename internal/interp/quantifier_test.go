package interp_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"dm4f/internal/interp"
)

// A formula is a proposition as source, with its meaning when its variables have the given values.
type formula struct {
	text  string
	holds func(vars []int) bool
}

type operand struct {
	text  string
	value func(vars []int) int
}

// A formulas draws propositions about x0, x1 and so on.
type formulas struct {
	t *rapid.T
	// bounded allows all arithmetic, and quantifiers within quantifiers.
	bounded bool
}

func (g formulas) below(n int) int { return rapid.IntRange(0, n-1).Draw(g.t, "choice") }

func (g formulas) operand(vars int) operand {
	c, i, j := g.below(5)-2, g.below(vars), g.below(vars)
	switch form := g.below(9); {
	case form == 0:
		return operand{fmt.Sprintf("(%d)", c), func([]int) int { return c }}
	case form == 1:
		return operand{fmt.Sprintf("Map.sel (Map.upd (Map.const 0) (%d) 1) x%d", c, i), func(v []int) int {
			if v[i] == c {
				return 1
			}
			return 0
		}}
	case form == 2 && g.bounded:
		return operand{fmt.Sprintf("x%d * x%d", i, j), func(v []int) int { return v[i] * v[j] }}
	case form == 3 && g.bounded:
		return operand{fmt.Sprintf("x%d + x%d", i, j), func(v []int) int { return v[i] + v[j] }}
	case form == 4 && g.bounded:
		a, b := g.operand(vars), g.operand(vars)
		return operand{fmt.Sprintf("(%d) * (%s) - (%s)", c, a.text, b.text), func(v []int) int { return c*a.value(v) - b.value(v) }}
	case form == 5 && g.bounded:
		a := g.operand(vars)
		return operand{fmt.Sprintf("(%s) / 2", a.text), func(v []int) int { return a.value(v) >> 1 }}
	case form == 6 && g.bounded:
		a := g.operand(vars)
		return operand{fmt.Sprintf("(%s) %% 4", a.text), func(v []int) int { return a.value(v) & 3 }}
	}
	return operand{fmt.Sprintf("x%d + (%d)", i, c), func(v []int) int { return v[i] + c }}
}

func (g formulas) formula(vars, depth int) formula {
	switch form := g.below(5); {
	case depth > 0 && form <= 2:
		a, b := g.formula(vars, depth-1), g.formula(vars, depth-1)
		return formula{"(" + a.text + []string{` /\ `, ` \/ `, " ==> "}[form] + b.text + ")", func(v []int) bool {
			return []bool{a.holds(v) && b.holds(v), a.holds(v) || b.holds(v), !a.holds(v) || b.holds(v)}[form]
		}}
	case depth > 0 && form == 3 && g.bounded:
		return g.quantified(vars, g.below(2) == 0, g.formula(vars+1, depth-1))
	}
	a, b, op := g.operand(vars), g.operand(vars), g.below(4)
	return formula{"(" + a.text + []string{" < ", " >= ", " = ", " <> "}[op] + b.text + ")", func(v []int) bool {
		x, y := a.value(v), b.value(v)
		return []bool{x < y, x >= y, x == y, x != y}[op]
	}}
}

// quantified binds the next variable. With constants this small, no case lies wholly beyond the reach.
func (g formulas) quantified(vars int, exists bool, body formula) formula {
	reach, domain, word := 20, "int", "forall"
	if g.bounded {
		reach, domain = 3, fmt.Sprintf("int{-3 <= x%d /\\ x%[1]d <= 3}", vars)
	}
	if exists {
		word = "exists"
	}
	return formula{fmt.Sprintf("(%s (x%d:%s). %s)", word, vars, domain, body.text), func(v []int) bool {
		for x := -reach; x <= reach; x++ {
			if body.holds(append(slices.Clip(v), x)) == exists {
				return exists
			}
		}
		return !exists
	}}
}

func TestQuantifiersAgreeWithTryingEveryValue(t *testing.T) {
	module := open(t, "Logic")
	rapid.Check(t, func(t *rapid.T) {
		g := formulas{t, rapid.Bool().Draw(t, "bounded")}
		vars, exists := 1+g.below(3), g.below(2) == 0
		f := g.formula(vars, 3)
		for i := vars - 1; i >= 0; i-- {
			f = g.quantified(i, exists != (g.bounded && g.below(2) == 0), f)
		}
		assert.Equal(t, fmt.Sprint("gives ", f.holds(nil)), describe(run(t, module, f.text, interp.Options{})), f.text)
	})
}

// Over all the integers a search may give up, but it may not miss a witness, nor find one that the bound rules out.
func TestArithmeticOnUnboundedVariablesIsNeverMisjudged(t *testing.T) {
	module := open(t, "Logic")
	rapid.Check(t, func(t *rapid.T) {
		g := formulas{t, true}
		body, radius := g.formula(2, 2), g.below(6)
		want := false
		for x := -radius; x <= radius; x++ {
			for y := -radius; y <= radius; y++ {
				want = want || x*x+y*y <= radius*radius && body.holds([]int{x, y})
			}
		}
		text := fmt.Sprintf(`exists (x0 x1:int). %s /\ x0 * x0 + x1 * x1 <= %d`, body.text, radius*radius)
		if got, problem := run(t, module, text, interp.Options{Steps: 50_000}); problem == nil {
			assert.Equal(t, fmt.Sprint("gives ", want), describe(got, nil), text)
		}
	})
}
