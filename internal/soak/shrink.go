package soak

import (
	"cmp"
	"context"
	"slices"
)

// shrink makes a program smaller for as long as it shows the same kind of finding.
// Each round checks all the candidates as one file. One that has lost a binding is refused, which is another kind.
func (b Batch) shrink(ctx context.Context, e *effect, p *program, found Finding) (Finding, error) {
	for {
		candidates := p.smaller()
		findings, err := b.judge(ctx, e, candidates, Tally{})
		i := slices.IndexFunc(findings, func(other Finding) bool { return other.Kind == found.Kind })
		if err != nil || i < 0 {
			return found, err
		}
		found, p = findings[i], candidates[findings[i].Case]
	}
}

// smaller lists the programs that have one term replaced, the shortest first.
func (p *program) smaller() (programs []*program) {
	for _, d := range p.definitions() {
		for _, body := range d.body.smaller() {
			changed, whole := *d, *p
			if changed.body = body; d == p.main {
				whole.main = &changed
			} else {
				whole.helper = &changed
			}
			programs = append(programs, &whole)
		}
	}
	slices.SortStableFunc(programs, func(a, b *program) int { return cmp.Compare(len(a.main.body.String()), len(b.main.body.String())) })
	return programs
}

// smaller lists the terms in which a literal, or a part of the same sort, stands for one that has parts.
func (t *term) smaller() (terms []*term) {
	if len(t.parts) > 0 {
		terms = append(terms, leaf(t.sort, t.sort.literals[0]))
	}
	for i, part := range t.parts {
		if part.sort.name == t.sort.name {
			terms = append(terms, part)
		}
		for _, replacement := range part.smaller() {
			changed := *t
			changed.parts = slices.Clone(t.parts)
			changed.parts[i] = replacement
			terms = append(terms, &changed)
		}
	}
	return terms
}
