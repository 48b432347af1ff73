package driver

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"sync"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/load"
	"dm4f/internal/prove"
	"dm4f/internal/report"
)

// A Live proves modules again and again while they are edited. A declaration means what the text up to
// its end and the imported modules make it mean, so while those stay the same its last result stands.
// Its calls must not overlap, and must agree on the options that affect proofs.
type Live struct {
	Checker
	// results holds those of the latest version of each file.
	results map[string]map[fingerprint]prove.Result
}

// A fingerprint is a hash of all the text that a module or a declaration can depend on.
type fingerprint [sha256.Size]byte

// An Outcome is what became of a declaration.
// The spans of its diagnostics may be in earlier versions of their files, where they have the same places.
type Outcome struct {
	Decl        *core.Decl
	Status      report.Status
	Diagnostics []*diag.Diagnostic
}

// Prove starts on some declarations in order, and calls settled on each as it ends, from any goroutine.
// Modules lists theirs and all that those import, standard ones aside. Options.Paths names their files.
func (l *Live) Prove(ctx context.Context, options Options, modules []*load.Module, decls []*core.Decl, settled func(Outcome)) error {
	r, err := l.start(ctx, options)
	if err != nil {
		return err
	}
	r.prover.Pool.Warm()
	tasks, keys, known := map[*core.Decl]*task{}, map[*core.Decl]fingerprint{}, map[*core.Module]fingerprint{}
	for _, m := range modules {
		fingerprintDecls(m, known, keys)
		for _, decl := range m.Decls {
			tasks[decl] = &task{module: m, decl: decl}
			for _, def := range decl.Defs {
				r.owners.Store(def, tasks[decl])
			}
		}
	}
	l.recall(tasks, keys)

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
					l.results[t.module.File.Path][keys[t.decl]] = t.result
					settled(Outcome{Decl: t.decl, Status: t.status(), Diagnostics: t.result.Diagnostics})
				}
				mutex.Unlock()
			}
		})
	}
	workers.Wait()
	return err
}

// recall finishes the tasks whose results are known, and forgets the other results for their files.
func (l *Live) recall(tasks map[*core.Decl]*task, keys map[*core.Decl]fingerprint) {
	kept := map[string]map[fingerprint]prove.Result{}
	for decl, t := range tasks {
		path := t.module.File.Path
		if kept[path] == nil {
			kept[path] = map[fingerprint]prove.Result{}
		}
		if result, found := l.results[path][keys[decl]]; found {
			kept[path][keys[decl]] = result
			t.once.Do(func() { t.result = result })
		}
	}
	for path, results := range l.results {
		if kept[path] == nil {
			kept[path] = results
		}
	}
	l.results = kept
}

// fingerprintDecls adds the fingerprint of each declaration of a module to keys.
func fingerprintDecls(m *load.Module, known map[*core.Module]fingerprint, keys map[*core.Decl]fingerprint) {
	hash, hashed := sha256.New(), int32(0)
	writeImports(hash, m.Module.Module, known)
	for _, decl := range m.Decls {
		end := m.Written(decl.Span).At().End
		_, _ = io.WriteString(hash, m.File.Text[hashed:end])
		keys[decl], hashed = fingerprint(hash.Sum(nil)), end
	}
}

func writeImports(w io.Writer, m *core.Module, known map[*core.Module]fingerprint) {
	_, _ = fmt.Fprintf(w, "%q %d", m.File.Path, len(m.Imports))
	for _, imported := range m.Imports {
		if _, found := known[imported]; !found {
			hash := sha256.New()
			writeImports(hash, imported, known)
			_, _ = io.WriteString(hash, imported.File.Text)
			known[imported] = fingerprint(hash.Sum(nil))
		}
		_, _ = fmt.Fprintf(w, " %x", known[imported])
	}
}
