package interp

import (
	"math"

	"dm4f/internal/value"
)

// Integers, strings and opaque elements are all numbered, and a hole for one is an open number. What is
// known of open numbers is a set of difference constraints, x - y <= c, where zero may stand for x or y.
// Bounds are propagated along them, so that every value within a hole's bounds is part of a solution.

// Open numbers stay within ±horizon, where sums cannot overflow. A bound of ±endless is none.
const (
	horizon = 1 << 53
	endless = math.MaxInt64 / 4
)

// maxEnumerated is the size of the largest range that is tried value by value.
const maxEnumerated = 1 << 16

type numbering uint8

const (
	notNumbered numbering = iota
	asInteger
	asString
	asElement
)

// A link says that its owner exceeds other, or other its owner, by no more than gap.
type link struct {
	other *hole
	gap   int64
}

// shifted is an open number plus a constant, or only the constant if hole is nil.
type shifted struct {
	hidden
	hole *hole
	by   int64
}

func openNumber(v value.Value) (shifted, bool) {
	switch v := settled(v).(type) {
	case *hole:
		return shifted{hole: v}, v.numbering != notNumbered
	case shifted:
		return v, true
	}
	return shifted{}, false
}

func isOpenNumber(v value.Value) bool {
	_, open := openNumber(v)
	return open
}

// shift is v + sign*amount, if v is an open number and the amount is modest.
func shift(v, amount value.Value, sign int64) (value.Value, bool) {
	number, open := openNumber(v)
	by, small := amount.(value.Small)
	if !open || !small || magnitude(by) > horizon {
		return nil, false
	}
	number.by += sign * int64(by)
	return number, magnitude(value.Small(number.by)) <= horizon
}

// number reads any numbered value as an open number. One that is past the horizon is cut short.
func (m *machine) number(v value.Value) (n shifted, exact bool) {
	if open, ok := openNumber(v); ok {
		return open, true
	}
	switch v := settled(v).(type) {
	case value.Text:
		return shifted{by: m.strings.number(string(v))}, true
	case value.Element:
		return shifted{by: int64(v.Index)}, true
	case value.Small:
		if magnitude(v) <= horizon {
			return shifted{by: int64(v)}, true
		}
	}
	return shifted{by: int64(value.Compare(settled(v), value.Small(0))) * horizon}, false
}

// splitAtMost decides a <= b. If both answers are possible, the search takes one in each of two cases.
func (m *machine) splitAtMost(a, b value.Value) bool {
	x, exactA := m.number(a)
	y, exactB := m.number(b)
	if x.hole != nil && y.hole != nil && x.hole.search != y.hole.search {
		// What an inner search assumes must not bind an outer one.
		if x.hole.search.depth < y.hole.search.depth {
			return m.splitAtMost(m.force(a), b)
		}
		return m.splitAtMost(a, m.force(b))
	}
	gap := y.by - x.by
	switch {
	case !exactA:
		return m.pastHorizon(y.hole, b, x.by < 0)
	case !exactB:
		return m.pastHorizon(x.hole, a, y.by > 0)
	case m.mostAbove(x.hole, y.hole) <= gap:
		return true
	case m.mostAbove(y.hole, x.hole) <= -gap-1:
		return false
	}
	owner := x.hole
	if owner == nil {
		owner = y.hole
	}
	if owner.search.choose(2) == 0 {
		m.constrain(x.hole, y.hole, gap)
		return true
	}
	m.constrain(y.hole, x.hole, -gap-1)
	return false
}

// pastHorizon gives the answer to a comparison with a huge number, by leaving out the values of v that are near it.
func (m *machine) pastHorizon(h *hole, v value.Value, answer bool) bool {
	if h != nil && (h.low == -endless || h.high == endless) {
		h.search.leaveOut()
	}
	if h != nil && (m.splitAtMost(v, value.Small(-horizon)) || m.splitAtMost(value.Small(horizon), v)) {
		h.search.inexact = true
		panic(h.search.empty())
	}
	return answer
}

// mostAbove is the largest that x - y can be.
func (m *machine) mostAbove(x, y *hole) int64 {
	if x == y {
		return 0
	}
	var high, low int64
	if x != nil {
		high = x.high
	}
	if y != nil {
		low = y.low
	}
	most := int64(endless)
	if high < endless && low > -endless {
		most = high - low
	}
	if x != nil && y != nil && len(x.atMost) > 0 && len(y.atLeast) > 0 {
		distances := map[*hole]int64{}
		m.relax(x, 0, distances)
		if distance, linked := distances[y]; linked {
			most = min(most, distance)
		}
	}
	return most
}

func (m *machine) relax(h *hole, distance int64, distances map[*hole]int64) {
	if known, seen := distances[h]; seen && known <= distance {
		return
	}
	m.spend(1)
	distances[h] = distance
	for _, l := range h.atMost {
		m.relax(l.other, distance+l.gap, distances)
	}
}

// constrain records x - y <= gap, which must be possible.
func (m *machine) constrain(x, y *hole, gap int64) {
	m.spend(1)
	switch {
	case y == nil:
		x.lowerTo(gap)
	case x == nil:
		y.raiseTo(-gap)
	default:
		x.atMost, y.atLeast = append(x.atMost, link{y, gap}), append(y.atLeast, link{x, gap})
		if y.high < endless {
			x.lowerTo(y.high + gap)
		}
		if x.low > -endless {
			y.raiseTo(x.low - gap)
		}
	}
}

func (h *hole) lowerTo(high int64) {
	if high < h.high {
		h.high = high
		for _, l := range h.atLeast {
			l.other.lowerTo(high + l.gap)
		}
		h.closeIfPinned()
	}
}

func (h *hole) raiseTo(low int64) {
	if low > h.low {
		h.low = low
		for _, l := range h.atMost {
			l.other.raiseTo(low - l.gap)
		}
		h.closeIfPinned()
	}
}

func (h *hole) closeIfPinned() {
	switch {
	case h.low != h.high:
	case h.numbering == asString:
		h.value = value.String(h.search.m.strings.text(h.low, h.search.atHand))
	case h.numbering == asElement:
		h.value = value.Opaque(h.domain.elementName(), int(h.low))
	default:
		h.value = value.Small(h.low)
	}
}

// pin gives an open number a value: each in turn if there are few enough, and otherwise some samples.
func (h *hole) pin() {
	var n int64
	switch s := h.search; {
	case s.isRandom():
		n = s.randomNumber(h)
	case h.high-h.low < maxEnumerated:
		n = h.low + int64(s.choose(int(h.high-h.low)+1))
	default:
		s.leaveOut()
		samples := s.samples(h)
		n = samples[s.choose(len(samples))]
	}
	h.raiseTo(n)
	h.lowerTo(n)
}
