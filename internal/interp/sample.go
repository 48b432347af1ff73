package interp

import (
	"slices"
	"strconv"

	"dm4f/internal/value"
)

// A stringTable numbers strings in the order in which a search meets them.
type stringTable struct {
	texts   []string
	numbers map[string]int64
	// offered counts the candidates that have been considered for numbers that no string had.
	offered int
}

func (t *stringTable) number(text string) int64 {
	n, known := t.numbers[text]
	if !known {
		if t.numbers == nil {
			t.numbers = map[string]int64{}
		}
		n = int64(len(t.texts))
		t.texts, t.numbers[text] = append(t.texts, text), n
	}
	return n
}

// text is the string with a number. New numbers go to the empty string, to those at hand, and then to short words.
func (t *stringTable) text(n int64, atHand []value.Value) string {
	for ; int64(len(t.texts)) <= n; t.offered++ {
		if t.offered == 1 {
			for _, text := range scalars[value.Text](atHand) {
				t.number(string(text))
			}
		}
		t.number(word(t.offered))
	}
	return t.texts[n]
}

// word is "", "a", "b", "ab", "aab" and so on, with lengths that grow slowly.
func word(n int) string {
	const first = 3
	if n < first {
		return [first]string{"", "a", "b"}[n]
	}
	letters := []byte(strconv.FormatInt(int64(n*n*n), 3))[1:]
	for i := range letters {
		letters[i] += 'a' - '0'
	}
	return string(letters[min(1, len(letters)):])
}

// scalars lists the first few values of one type among values and their parts.
func scalars[T comparable](values []value.Value) []T {
	const enough, tooFar = 12, 200
	var found []T
	pending := slices.Clip(values)
	for i := 0; i < len(pending) && i < tooFar && len(found) < enough; i++ {
		if v, ok := settled(pending[i]).(T); ok && !slices.Contains(found, v) {
			found = append(found, v)
		} else if len(pending) < tooFar {
			pending = append(pending, value.Parts(settled(pending[i]))...)
		}
	}
	return found
}

// samples lists values of a hole that are likely to matter: near zero, near its bounds, and near those at hand.
func (s *search) samples(h *hole) []int64 {
	var samples []int64
	around := func(center int64, offsets ...int64) {
		for _, offset := range offsets {
			n := center + offset
			if h.low <= n && n <= h.high && magnitude(value.Small(center)) < endless && !slices.Contains(samples, n) {
				samples = append(samples, n)
			}
		}
	}
	around(0, 0, 1, -1, 2, -2, 3)
	around(h.low, 0, 1, 2, 3)
	around(h.high, 0, -1, -2, -3)
	if h.numbering == asInteger {
		for _, n := range scalars[value.Small](s.atHand) {
			if magnitude(n) < horizon {
				around(int64(n), 0, 1, -1)
			}
		}
	}
	return samples
}

// A draw is a stream of small random numbers, cut from one word. Only integer arithmetic
// is used, so a seed gives the same values on every platform.
type draw uint64

// draw starts a stream, and offers a few others to later cases.
func (s *search) draw() draw {
	const tries = 3
	made := s.next(tries)
	z := made.seed + uint64(made.tried)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	return draw(z ^ z>>27)
}

func (d *draw) below(n int) int64 {
	drawn := int64(*d % draw(n))
	*d /= draw(n)
	return drawn
}

// randomNumber favours small values, bounds, the constants of the program, the edges of machine words, and the values of other holes.
func (s *search) randomNumber(h *hole) int64 {
	d := s.draw()
	if h.numbering != asInteger {
		return h.low + d.below(int(min(h.high-h.low, int64(1+s.size/2+len(s.atHand)/2)))+1)
	}
	n := d.below(2*s.size+1) - int64(s.size)
	var like value.Value
	switch style := d.below(12); {
	case style == 0 && h.low > -endless:
		return h.low
	case style == 1 && h.high < endless:
		return h.high
	case style <= 3:
		like = s.holes[d.below(len(s.holes))].value
	case style <= 5 && len(s.atHand) > 0 && s.size >= usesConstants:
		like = s.atHand[d.below(len(s.atHand))]
	case style == 7 && s.size >= usesWordSizes:
		like = value.Small((1 - 2*(d.below(4)/3)) << [...]int{7, 8, 15, 16, 31, 32}[d.below(6)])
	case style == 6 && s.size >= usesLargeNumbers:
		reach := 1 << d.below(s.size+4) % (1 << 30)
		n = d.below(2*reach+1) - int64(reach)
	}
	if near, ok := like.(value.Small); ok && magnitude(near) < horizon {
		n = int64(near) + [...]int64{0, 0, 1, -1}[d.below(4)]
	}
	inward := int64(magnitude(value.Small(n))) % (h.high - h.low + 1)
	switch {
	case n < h.low:
		return h.low + inward
	case n > h.high:
		return h.high - inward
	}
	return n
}

// From these sizes on, random numbers may be far from zero.
const (
	usesConstants    = 4
	usesLargeNumbers = 8
	usesWordSizes    = 20
)
