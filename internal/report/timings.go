package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"
)

// A Phase is one kind of work, and the time that a run spent on it. Phases overlap when there are several jobs.
type Phase struct {
	Name string
	Took time.Duration
	// Detail says how much work there was, such as "12 queries".
	Detail string
}

// slowestShown is how many definitions WriteTimings lists.
const slowestShown = 10

// WriteTimings writes where a run's time went: each phase, and then the slowest definitions.
func WriteTimings(w io.Writer, r *Report, options Options) error {
	p := newPrinter(w, options)
	p.line("time by phase, summed over all jobs:")
	for _, phase := range r.Phases {
		p.timing(phase.Took, phase.Name, phase.Detail)
	}
	slowest := slices.DeleteFunc(slices.Clone(r.Definitions), func(d Definition) bool { return d.Took == 0 })
	slices.SortStableFunc(slowest, func(a, b Definition) int { return cmp.Compare(b.Took, a.Took) })
	if len(slowest) > 0 {
		p.line("slowest definitions:")
	}
	for _, d := range slowest[:min(len(slowest), slowestShown)] {
		p.timing(d.Took, harmless(d.Name), p.place(d.Span).String())
	}
	return p.out.Flush()
}

func (p *printer) timing(took time.Duration, name, detail string) {
	if detail != "" {
		name += " (" + detail + ")"
	}
	p.line(fmt.Sprintf("%9.1f ms  ", took.Seconds()*1000), name)
}

// NewPhase is a phase whose detail counts things, given the words for one and for several.
func NewPhase(name string, took time.Duration, n int, one, several string) Phase {
	if n == 1 {
		several = one
	}
	return Phase{Name: name, Took: took, Detail: fmt.Sprint(n, " ", several)}
}
