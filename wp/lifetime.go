package wp

import (
	"cmp"
	"slices"

	"dm4f/smt"
)

// A lifetime is the first and the last step that mention an unknown, as they are counted in spans.
type lifetime struct{ from, to int }

// lifetimes gives those of the unknowns, and the span of each step with all that is within it.
type lifetimes struct {
	unknowns []*smt.Term
	of       map[*smt.Term]lifetime
	spans    map[*step]lifetime
}

func (j *journal) lifetimes(outcome *smt.Term) *lifetimes {
	l := &lifetimes{of: map[*smt.Term]lifetime{}, spans: map[*step]lifetime{}}
	var terms []*smt.Term
	var list func(steps []*step)
	list = func(steps []*step) {
		for _, s := range steps {
			from := len(terms)
			terms = append(terms, cmp.Or(s.term, j.True()))
			list(s.steps)
			l.spans[s] = lifetime{from, len(terms) - 1}
		}
	}
	list(j.steps)
	terms = append(terms, cmp.Or(outcome, j.True()))
	forwards, backwards := j.NewWalker(), j.NewWalker()
	for i, t := range terms {
		for _, x := range j.unknownsIn(forwards, t) {
			l.unknowns, l.of[x] = append(l.unknowns, x), lifetime{from: i}
		}
	}
	for i, t := range slices.Backward(terms) {
		for _, x := range j.unknownsIn(backwards, t) {
			l.of[x] = lifetime{l.of[x].from, i}
		}
	}
	return l
}

// closeChecks makes each check into one claim, for all values of the unknowns that only it mentions.
// Their quantifier then does not reach over the rest of the run.
func (j *journal) closeChecks(steps []*step, l *lifetimes) (closed []*step) {
	for len(steps) > 0 {
		s, length := steps[0], l.privateRun(steps)
		run := steps[:max(length, 1)]
		others := slices.DeleteFunc(slices.Clone(l.unknowns), func(x *smt.Term) bool { return l.startsIn(x, run) })
		switch steps = steps[len(run):]; {
		case s.kind == sideStep:
			s.steps = []*step{{kind: assertStep, term: j.before(s.steps, others, j.True(), true)}}
		case length > 0 && lastAssert(run) >= 0:
			s = &step{kind: assertStep, term: j.inOrder(run, others, j.True(), true)}
		case length > 0 && j.isInduction(s):
			continue
		default:
			s.steps = j.closeChecks(s.steps, l)
		}
		closed = append(closed, s)
	}
	return closed
}

func (l *lifetimes) startsIn(x *smt.Term, run []*step) bool {
	return l.spans[run[0]].from <= l.of[x].from && l.of[x].from <= l.spans[run[len(run)-1]].to
}

// privateRun is the number of steps, from the first, that have some unknowns to themselves, or 0.
// If there are several, they assume nothing.
func (l *lifetimes) privateRun(steps []*step) int {
	for n := 1; n <= len(steps) && (n == 1 || !assumes(steps[:n])); n++ {
		end := -1
		for _, x := range l.unknowns {
			if l.startsIn(x, steps[:n]) {
				end = max(end, l.of[x].to)
			}
		}
		if end <= l.spans[steps[n-1]].to {
			return choose(end < 0, 0, n)
		}
	}
	return 0
}

func assumes(steps []*step) bool {
	return slices.ContainsFunc(steps, func(s *step) bool { return s.kind == assumeStep || s.kind == sideStep || assumes(s.steps) })
}

// isInduction reports whether s is the fact by which checkWhole proves the type of a recursive value.
func (j *journal) isInduction(s *step) bool {
	return s.kind == assumeStep && s.term.Op == smt.OpOr && j.isTypeTest(s.term.Args[len(s.term.Args)-1])
}
