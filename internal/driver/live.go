package driver

import (
	"context"
	"slices"
	"strings"
	"sync"

	"dm4f/core"
	"dm4f/internal/cache"
	"dm4f/internal/diag"
	"dm4f/internal/load"
	"dm4f/internal/prove"
	"dm4f/internal/report"
)

// A Live proves modules again and again while they are edited. The cache holds only successes, so a Live
// also keeps each failure, for as long as its fingerprint stays the same and nothing that it points to moves.
// Its calls must not overlap.
type Live struct {
	Checker
	// results holds those of the latest version of each file, by fingerprint.
	results map[string]map[cache.Key]prove.Result
}

// An Outcome is what became of a declaration.
// The spans of its diagnostics may be in earlier versions of their files, where they have the same places.
type Outcome struct {
	Decl        *core.Decl
	Status      report.Status
	Diagnostics []*diag.Diagnostic
}

// Prove starts, in order, on some declarations of a module and of those that it imports.
// It calls settled as each ends, from one goroutine at a time.
func (l *Live) Prove(ctx context.Context, options Options, root *load.Module, decls []*core.Decl, settled func(Outcome)) error {
	options.Paths = []string{root.File.Path}
	r, err := l.start(ctx, options)
	if err != nil {
		return err
	}
	r.prover.Pool.Warm()
	tasks := map[*core.Decl]*task{}
	l.adopt(r, root, tasks, map[string]string{})

	queue, workers, mutex := make(chan *task, len(decls)), sync.WaitGroup{}, sync.Mutex{}
	for _, decl := range decls {
		queue <- tasks[decl]
	}
	close(queue)
	for range r.options.Jobs + 1 {
		workers.Go(func() {
			for t := range queue {
				r.prove(t)
				mutex.Lock()
				if t.err != nil {
					err = t.err
				} else {
					l.results[t.module.File.Path][t.fingerprint] = t.result
					settled(Outcome{Decl: t.decl, Status: t.status(), Diagnostics: t.result.Diagnostics})
				}
				mutex.Unlock()
			}
		})
	}
	workers.Wait()
	return err
}

// adopt makes the tasks of a module, imports first, and finishes those whose last results stand.
// Texts holds the text of each module met so far.
func (l *Live) adopt(r *run, m *load.Module, tasks map[*core.Decl]*task, texts map[string]string) {
	if _, met := texts[m.File.Path]; met {
		return
	}
	texts[m.File.Path] = m.File.Text
	for _, imported := range m.Imported {
		l.adopt(r, imported.Module, tasks, texts)
	}
	if m.Standard {
		return
	}
	keys, kept := r.fingerprint(m), map[cache.Key]prove.Result{}
	for _, decl := range m.Decls {
		t := &task{module: m, decl: decl, fingerprint: keys[decl.Extent]}
		tasks[decl] = t
		for _, def := range decl.Defs {
			r.owners.Store(def, t)
		}
		last, found := l.results[m.File.Path][t.fingerprint]
		if found && t.fingerprint != (cache.Key{}) && !slices.ContainsFunc(last.Diagnostics, func(d *diag.Diagnostic) bool { return hasMoved(d, texts) }) {
			kept[t.fingerprint] = last
			t.once.Do(func() { t.result = last })
		}
	}
	if l.results == nil {
		l.results = map[string]map[cache.Key]prove.Result{}
	}
	l.results[m.File.Path] = kept
}

// hasMoved reports whether the text has changed before the end of any place that a diagnostic points to.
func hasMoved(d *diag.Diagnostic, texts map[string]string) bool {
	labels := slices.Concat([]diag.Label{{Span: d.Span}}, d.Related)
	if d.Counterexample != nil {
		labels = append(labels, d.Counterexample.Path...)
	}
	return slices.ContainsFunc(labels, func(label diag.Label) bool {
		at := label.Span
		return !at.IsZero() && !strings.HasPrefix(at.File.Path, load.StandardDir) && !strings.HasPrefix(texts[at.File.Path], at.File.Text[:at.End])
	})
}
