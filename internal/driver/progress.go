package driver

import (
	"slices"
	"sync"
	"time"

	"dm4f/internal/diag"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

// An Outcome is what became of a declaration. A recursive group has the name of its first definition.
type Outcome struct {
	Name        string
	Span        source.Span
	Status      report.Status
	Diagnostics []*diag.Diagnostic
}

// A progress counts the declarations to report on, and tells the caller as they go by.
type progress struct {
	tell        func(done, total int, current string)
	settled     func(Outcome)
	mutex       sync.Mutex
	done, total int
	// running lists the declarations being proved, oldest first.
	running []*task
}

func (p *progress) found() { p.change(func() { p.total++ }) }

func (p *progress) began(t *task) { p.change(func() { p.running = append(p.running, t) }) }

func (p *progress) ended(t *task) {
	p.change(func() {
		if p.settled != nil && t.err == nil {
			p.settled(Outcome{Name: t.name(), Span: t.decl.Span, Status: t.status(), Diagnostics: t.result.Diagnostics})
		}
		p.done++
		p.running = slices.DeleteFunc(p.running, func(other *task) bool { return other == t })
	})
}

func (p *progress) change(apply func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if apply(); p.tell == nil {
		return
	}
	current := ""
	if len(p.running) > 0 {
		current = p.running[0].name()
	}
	p.tell(p.done, p.total, current)
}

// phases says where the time of a finished run went.
func (r *run) phases() []report.Phase {
	var proving, solving time.Duration
	var queries int
	for _, t := range r.tasks {
		proving, solving, queries = proving+t.took-t.result.Solving, solving+t.result.Solving, queries+t.result.Queries
	}
	return []report.Phase{
		report.NewPhase("parsing and type checking", r.loading, len(r.modules), "file", "files"),
		report.NewPhase("evaluation and the built-in prover", proving, len(r.tasks), "declaration", "declarations"),
		report.NewPhase("solver", solving, queries, "query", "queries"),
	}
}
