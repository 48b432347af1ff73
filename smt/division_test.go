package smt

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTakingOutMultiplesKeepsQuotientsAndRemainders(t *testing.T) {
	random, d := rand.New(rand.NewPCG(1, 2)), newDesk()
	x, y, k := d.unknown("x"), d.unknown("y"), d.unknown("k")
	number := func() *Term { return d.Int64(random.Int64N(11) - 5) }
	stated := 0
	for range 500 {
		dividend := number()
		for _, atom := range []*Term{x, y, d.Mul(k, y), d.Mul(y, y), d.Mul(k, x)} {
			dividend = d.Add(dividend, d.Mul(d.Int64(random.Int64N(5)-2), atom))
		}
		for _, division := range []*Term{d.Div(dividend, y), d.Mod(dividend, y)} {
			fact := d.WithoutMultiples(division)
			if !fact.IsTrue() {
				stated++
			}
			require.Same(t, d.True(), d.Substitute(fact, []*Term{x, y, k}, []*Term{number(), number(), number()}))
		}
	}
	require.Greater(t, stated, 900)
}
