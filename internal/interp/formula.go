package interp

import (
	"math/bits"
	"slices"

	"dm4f/core"
	"dm4f/internal/value"
)

// A formula is arithmetic on open numbers, such as 2*i + 1, that waits until its result is needed.
// Comparing one can then bound its holes: beyond some i, 2*i + 1 < n is false whatever i is.
type formula struct {
	hidden
	// op is Add, Sub, Mul, or else Div or Mod by a positive constant.
	op          core.Op
	left, right value.Value
	size        int
}

const (
	largestFormula = 16
	// A comparison cuts at most mostCuts tails from its holes, and each within reach of zero.
	mostCuts = 8
	reach    = 1 << 24
)

func isFormula(v value.Value) bool {
	_, ok := v.(*formula)
	return ok
}

// formulaSize counts the open numbers in v. A random search would rather pick them than reason about them.
func formulaSize(v value.Value) int {
	if f, ok := v.(*formula); ok {
		return f.size
	}
	switch n, open := openNumber(v); {
	case !open:
		return 0
	case n.hole.search.isRandom():
		return largestFormula
	}
	return 1
}

// postpone is the formula for an operation, if there is an open number in it and it is not too large.
func postpone(op core.Op, a, b value.Value) (value.Value, bool) {
	size := formulaSize(a) + formulaSize(b)
	if size == 0 || size >= largestFormula {
		return nil, false
	}
	return &formula{op: op, left: a, right: b, size: size + 1}, true
}

// compute applies a formula's operator to what operand makes of its two sides.
func (m *machine) compute(f *formula, operand func(value.Value) value.Value) value.Value {
	m.spend(1)
	a, b := operand(f.left), operand(f.right)
	switch f.op {
	case core.Add:
		return m.add(a, b)
	case core.Sub:
		return m.subtract(a, b)
	case core.Mul:
		return m.multiply(a, b)
	default:
		return m.quotient(f.op, a, b)
	}
}

// reduced is v with as much computed as its holes now allow.
func (m *machine) reduced(v value.Value) value.Value {
	if f, ok := v.(*formula); ok {
		return m.compute(f, m.reduced)
	}
	if isOpenNumber(v) {
		return v
	}
	return m.force(v)
}

// formulaAtMost decides a <= b, splitting the cases of their holes until the bounds settle it.
func (m *machine) formulaAtMost(a, b value.Value) bool {
	for cuts := 0; ; cuts++ {
		if a, b = m.reduced(a), m.reduced(b); !isFormula(a) && !isFormula(b) {
			return m.atMost(a, b)
		}
		gap := &formula{op: core.Sub, left: a, right: b}
		if all := boundsOf(gap, nil, interval{}); all.settles() {
			return all.high <= 0
		}
		holes := holesOf(gap)
		slices.SortStableFunc(holes, func(x, y *hole) int { return value.Compare(x.width(), y.width()) })
		if cuts >= mostCuts || !slices.ContainsFunc(holes, func(h *hole) bool { return m.cutTail(gap, h) }) {
			m.force(holes[0])
		}
	}
}

func (h *hole) width() value.Small { return value.Small(h.high - h.low) }

func holesOf(v value.Value) []*hole {
	if f, ok := v.(*formula); ok {
		return append(holesOf(f.left), holesOf(f.right)...)
	}
	if n, open := openNumber(v); open {
		return []*hole{n.hole}
	}
	return nil
}

// cutTail splits off the longest end of a hole's range over which the sign of gap is settled, if there is one.
func (m *machine) cutTail(gap *formula, h *hole) bool {
	low, high := max(h.low, -reach), min(h.high, reach)
	if low >= high {
		return false
	}
	// The hole is split into the values up to some n, and those above it.
	above := func(n int64) bool { return boundsOf(gap, h, interval{n + 1, h.high}).settles() }
	below := func(n int64) bool { return boundsOf(gap, h, interval{h.low, n}).settles() }
	var n int64
	switch {
	case above(high - 1):
		n = firstWhere(low, high-1, above)
	case below(low):
		n = firstWhere(low+1, high, func(n int64) bool { return !below(n) }) - 1
	default:
		return false
	}
	m.spend(bits.Len64(uint64(high - low)))
	m.splitAtMost(h, value.Small(n))
	return true
}

// firstWhere is the least number from low on at which a monotone condition holds, or else high.
func firstWhere(low, high int64, holds func(int64) bool) int64 {
	for low < high {
		if middle := low + (high-low)/2; holds(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// An interval holds every value that a number may have. An end is within the horizon, or endless.
type interval struct{ low, high int64 }

// settles reports whether all of the interval is on one side of `<= 0`.
func (i interval) settles() bool { return i.high <= 0 || i.low > 0 }

// widened is the interval between two ends, rounded outwards where they pass the horizon.
func widened(low, high int64) interval {
	if low < -horizon {
		low = -endless
	}
	if high > horizon {
		high = endless
	}
	return interval{min(low, horizon), max(high, -horizon)}
}

// boundsOf bounds a number, were the hole h within the given range.
func boundsOf(v value.Value, h *hole, within interval) interval {
	if f, ok := v.(*formula); ok {
		return boundsOf(f.left, h, within).combined(f.op, boundsOf(f.right, h, within))
	}
	if n, open := openNumber(v); open {
		if n.hole != h {
			within = interval{n.hole.low, n.hole.high}
		}
		return widened(within.low+n.by, within.high+n.by)
	}
	n, small := settled(v).(value.Small)
	if !small || magnitude(n) > horizon {
		n = value.Small(value.Compare(settled(v), value.Small(0))) * endless
	}
	return widened(int64(n), int64(n))
}

func (i interval) combined(op core.Op, j interval) interval {
	switch op {
	case core.Add:
		return widened(i.low+j.low, i.high+j.high)
	case core.Sub:
		return widened(i.low-j.high, i.high-j.low)
	case core.Mul:
		corners := []int64{product(i.low, j.low), product(i.low, j.high), product(i.high, j.low), product(i.high, j.high)}
		return widened(slices.Min(corners), slices.Max(corners))
	case core.Div:
		return interval{floor(i.low, j.low), floor(i.high, j.low)}
	default:
		return interval{0, j.high - 1}
	}
}

// product is x * y, or ±endless if that is past the horizon.
func product(x, y int64) int64 {
	over, size := bits.Mul64(magnitude(value.Small(x)), magnitude(value.Small(y)))
	switch {
	case over == 0 && size <= horizon:
		return x * y
	case x < 0 != (y < 0):
		return -endless
	}
	return endless
}

// floor divides the end of an interval by a positive number.
func floor(x, y int64) int64 {
	switch {
	case x == endless || x == -endless:
		return x
	case x%y < 0:
		return x/y - 1
	}
	return x / y
}
