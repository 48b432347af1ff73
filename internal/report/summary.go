package report

import (
	"fmt"
	"strings"
)

// summary is a report's last line: a word for the outcome, and the counts that follow it.
func summary(r *Report) (outcome, counts string) {
	t := tallyOf(r)
	var parts []string
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	switch {
	case r.TestedNothing():
		outcome, parts = "failed", []string{"to test any definition in " + count(len(r.Files), "file")}
	case !r.OK():
		outcome, parts = "failed", []string{t.failure(r)}
	case r.Testing != nil:
		outcome, parts = "passed", []string{count(r.Testing.Runs, "run") + " of " + count(t.status[Passed], "definition")}
	default:
		outcome, parts = "verified", []string{count(t.status[Verified], "definition") + " in " + count(len(r.Files), "file")}
		add(t.cached, fmt.Sprint(t.cached, " cached"))
		add(len(r.Axioms), "assuming "+count(len(r.Axioms), "axiom"))
	}
	add(len(r.Untested), fmt.Sprint(len(r.Untested), " untested"))
	add(t.warnings, count(t.warnings, "warning"))
	if r.Testing != nil {
		parts = append(parts, fmt.Sprint("seed ", r.Testing.Seed))
	}
	return outcome, strings.Join(parts, ", ")
}

type tally struct {
	status                   map[Status]int
	cached, errors, warnings int
}

func tallyOf(r *Report) tally {
	t := tally{status: map[Status]int{}}
	for _, d := range r.Definitions {
		t.status[d.Status]++
		if d.Cached && d.Status == Verified {
			t.cached++
		}
	}
	for _, d := range r.Diagnostics {
		if isError(d) {
			t.errors++
		} else {
			t.warnings++
		}
	}
	return t
}

// failure reads "with 2 errors: 5 of 7 definitions verified, 1 undecided".
func (t tally) failure(r *Report) string {
	text := "with " + count(t.errors, "error")
	good := Verified
	if r.Testing != nil {
		good = Passed
	}
	if tried := len(r.Definitions) - t.status[Assumed]; tried > 0 {
		text += fmt.Sprintf(": %d of %s %s", t.status[good], count(tried, "definition"), good)
	}
	if t.status[Unknown] > 0 {
		text += fmt.Sprintf(", %d undecided", t.status[Unknown])
	}
	return text
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
