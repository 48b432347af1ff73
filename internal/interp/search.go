package interp

import (
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// A search looks for values of its holes that meet a goal. It runs the goal again for each case,
// replaying a trail of choices in which the last one that has another option is changed.
type search struct {
	m     *machine
	outer *search
	// depth is the machine's when the search began, so it is less than that of any search within.
	depth int
	trail []choice
	// made counts the choices of this case, and ever those of all cases.
	made, ever int
	cases      int
	holes      []*hole
	// deferred are the conditions on holes that could not be decided when they were assumed.
	deferred []func() bool
	// sampling lets a hole take some of its values rather than all. wouldSample says that one had to.
	sampling, wouldSample bool
	// inexact is true once a case has been left out or undecided. obstacle is why, if not for sampling.
	inexact  bool
	obstacle *stop
	// atHand are values to take samples from.
	atHand []value.Value
	// size is zero unless the search chooses at random, and then says how large values may be.
	size int
}

// A choice among options has tried some, starting from one that depends on its seed.
type choice struct {
	options, tried int
	seed           uint64
}

const (
	maxCases       = 200_000
	maxRandomCases = 48
	quantifierRoom = 4
)

func (m *machine) newSearch(atHand []value.Value) *search {
	if m.search == nil && len(m.strings.texts) > 0 {
		m.strings = stringTable{}
	}
	return &search{m: m, outer: m.search, depth: m.depth, atHand: atHand, cases: maxCases}
}

func (m *machine) randomSearch(size int) *search {
	s := m.newSearch(m.constants)
	s.size, s.cases = size, maxRandomCases+2*size
	return s
}

func (s *search) isRandom() bool { return s.size > 0 }

// find reports whether there is a case in which the holes that setup makes meet the goal.
func (s *search) find(setup func(), goal func() bool) verdict {
	m := s.m
	m.search = s
	m.depth += nativeDepth
	defer func() { m.search, m.depth, m.choices = s.outer, m.depth-nativeDepth, s.outerChoices() }()
	for before := s.outerChoices(); s.cases > 0; s.cases-- {
		m.spend(2 + len(s.trail)/2)
		if s.attempt(setup, goal) {
			return yes
		}
		switch {
		case s.advance():
		case s.outerChoices() != before:
			// The goal saw outer holes change along the way, so the trail may have skipped cases.
			before, s.inexact, s.obstacle = s.outerChoices(), false, nil
		case s.inexact:
			return unknown
		default:
			return no
		}
	}
	return unknown
}

func (s *search) outerChoices() int { return s.m.choices - s.ever }

// attempt runs one case. It first refuses to sample, as the rest of the goal may pin down the hole that asked to be.
func (s *search) attempt(setup func(), goal func() bool) (found bool) {
	m := s.m
	s.made, s.holes, s.deferred, s.sampling, s.wouldSample = 0, s.holes[:0], s.deferred[:0], s.isRandom(), false
	stopped := m.try(func() {
		setup()
		result := m.judge(goal)
		if result == unknown && s.wouldSample {
			s.sampling = true
			result = m.judge(goal)
		}
		if result == unknown {
			panic(m.unknown)
		}
		found = result == yes
	})
	// A witness or a failure counts only if the case holds some value.
	if found || stopped != nil && stopped.cause == failed {
		if incomplete := m.try(s.complete); incomplete != nil {
			found, stopped = false, incomplete
		}
	}
	switch {
	case stopped == nil, stopped.search == s:
	case stopped.cause == undecided, stopped.cause == exhausted:
		if s.inexact = true; !stopped.at.IsZero() || stopped.cause == exhausted {
			s.obstacle = stopped
		}
	default:
		panic(stopped)
	}
	return found
}

// complete fills the holes that are still open. Numbers always can be, so only a random search bothers.
func (s *search) complete() {
	s.sampling = true
	for filled, decided := 0, 0; filled < len(s.holes) || decided < len(s.deferred); {
		if decided < len(s.deferred) {
			if decided++; !s.deferred[decided-1]() {
				panic(s.empty())
			}
			continue
		}
		if h := s.holes[filled]; h.numbering == notNumbered || s.isRandom() {
			s.m.force(h)
		}
		filled++
	}
}

func (s *search) advance() bool {
	for s.trail = s.trail[:s.made]; len(s.trail) > 0; s.trail = s.trail[:len(s.trail)-1] {
		if last := &s.trail[len(s.trail)-1]; last.tried+1 < last.options {
			last.tried++
			return true
		}
	}
	return false
}

func (s *search) next(options int) choice {
	if s.made == len(s.trail) || s.trail[s.made].options != options {
		made := choice{options: options}
		if s.isRandom() {
			made.seed = s.m.random.Uint64()
		}
		s.trail = append(s.trail[:s.made], made)
	}
	s.made, s.ever, s.m.choices = s.made+1, s.ever+1, s.m.choices+1
	return s.trail[s.made-1]
}

// choose picks one of n options. Other cases pick the others.
func (s *search) choose(n int) int {
	made := s.next(n)
	return int((made.seed%uint64(n) + uint64(made.tried)) % uint64(n))
}

// oneIn is true with a chance of one in n. Another case gives the other answer.
func (s *search) oneIn(n int) bool {
	made := s.next(2)
	return (made.seed%uint64(n) == 0) == (made.tried == 0)
}

// assume leaves the case unless a condition holds.
func (s *search) assume(holds func() bool) {
	switch s.m.judge(holds) {
	case no:
		panic(s.empty())
	case unknown:
		s.deferred = append(s.deferred, holds)
	case yes:
	}
}

func (s *search) empty() *stop { return &stop{cause: emptyCase, search: s} }

// leaveOut is called before a choice that does not cover every value.
func (s *search) leaveOut() {
	if !s.sampling {
		s.wouldSample = true
		panic(tooManyValues(source.Span{}))
	}
	s.inexact = true
}

func tooManyValues(at source.Span) *stop {
	return cannotTell(at, "a quantifier ranges over more values than can be tried")
}

func (s *search) whyUnknown(at source.Span) *stop {
	if s.obstacle != nil {
		return s.obstacle
	}
	return tooManyValues(at)
}
