package driver

import (
	"slices"
	"sync"
	"time"

	"dm4f/internal/report"
)

// A progress counts the declarations to report on, and tells the caller as they go by.
type progress struct {
	tell        func(done, total int, current string)
	mutex       sync.Mutex
	done, total int
	// running lists the declarations being proved, oldest first.
	running []*task
}

func (p *progress) found() { p.change(func() { p.total++ }) }

func (p *progress) began(t *task) { p.change(func() { p.running = append(p.running, t) }) }

func (p *progress) ended(t *task) {
	p.change(func() {
		p.done++
		p.running = slices.DeleteFunc(p.running, func(other *task) bool { return other == t })
	})
}

func (p *progress) change(apply func()) {
	if p.tell == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	apply()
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
