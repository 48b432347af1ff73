package trial

import (
	"context"
	"math/big"

	"dm4f/internal/interp"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// Shrinking ends at an input that no small change improves, and another failure may shrink further.
// So a campaign goes on for a while, on small inputs only.
const (
	moreTrials, moreSteps, moreFailures = 500, 1_000_000, 8
	smallSize                           = 6
)

// least is the simplest of a failure and of a few more of the same obligation.
func (c *campaign) least(ctx context.Context, best interp.Outcome) interp.Outcome {
	code, at := best.Problem.Code, best.Problem.Span
	for i, steps, failures := 0, 0, 0; i < moreTrials && steps < moreSteps && failures < moreFailures && ctx.Err() == nil; i++ {
		t := c.subject.Try(1+i%smallSize, false)
		if steps += t.Steps; !t.Breaks(code, at, source.Span{}) {
			continue
		}
		failures++
		other := c.subject.Replay(t.Args, code, at, interp.ThoroughShrink/moreFailures)
		if other.Confirmed && weigh(other.Args).isBelow(weigh(best.Args)) {
			best = other
		}
	}
	return best
}

// A weight orders inputs: by the number of their parts, and then by how far those are from zero or empty.
type weight struct {
	parts    int
	distance *big.Int
}

func (w weight) isBelow(other weight) bool {
	return w.parts < other.parts || w.parts == other.parts && w.distance.Cmp(other.distance) < 0
}

func weigh(args []value.Value) weight {
	w := weight{distance: new(big.Int)}
	for pending := append([]value.Value(nil), args...); len(pending) > 0; w.parts++ {
		v := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], value.Parts(v)...)
		w.distance.Add(w.distance, distance(v))
	}
	return w
}

func distance(v value.Value) *big.Int {
	switch v := v.(type) {
	case value.Small, value.Large:
		// The order is 0, 1, -1, 2 and so on.
		n := new(big.Int).Lsh(value.BigInt(v), 1)
		if n.Sign() > 0 {
			return n.Sub(n, big.NewInt(1))
		}
		return n.Neg(n)
	case value.Text:
		return big.NewInt(int64(len(v)))
	case value.Truth:
		if v {
			return big.NewInt(1)
		}
	}
	return new(big.Int)
}
