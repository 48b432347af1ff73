package driver

import (
	"slices"
	"strings"
	"sync"
	"time"

	"dm4f/internal/cache"
	"dm4f/internal/diag"
	"dm4f/internal/load"
	"dm4f/internal/prove"
	"dm4f/internal/source"
)

// A memory holds the results for the latest version of each file. The cache has only successes; a memory also
// has each failure, for as long as its fingerprint stays the same and nothing that it points to moves.
type memory struct {
	mutex  sync.Mutex
	byPath map[string]map[resultKey]prove.Result
}

// A resultKey has the timeout, as more time may decide what less did not.
type resultKey struct {
	fingerprint cache.Key
	timeout     time.Duration
}

// restore finishes those of a file's tasks whose last results stand, and forgets its other results.
func (r *run) restore(file *source.File, tasks []*task) {
	r.memory.mutex.Lock()
	defer r.memory.mutex.Unlock()
	kept := map[resultKey]prove.Result{}
	for _, t := range tasks {
		key := resultKey{t.fingerprint, r.options.Timeout}
		last, found := r.memory.byPath[file.Path][key]
		if !found || t.decl.Broken {
			continue
		}
		if diagnostics, stand := r.files.carry(last.Diagnostics); stand {
			kept[key] = prove.Result{Diagnostics: diagnostics, Obligations: last.Obligations, Cached: len(diagnostics) == 0}
			t.once.Do(func() { t.result = kept[key] })
		}
	}
	if r.memory.byPath == nil {
		r.memory.byPath = map[string]map[resultKey]prove.Result{}
	}
	r.memory.byPath[file.Path] = kept
}

// memorize keeps the result of a task that ran to its end.
func (r *run) memorize(t *task) {
	if t.fingerprint == (cache.Key{}) || t.err != nil {
		return
	}
	r.memory.mutex.Lock()
	defer r.memory.mutex.Unlock()
	r.memory.byPath[t.module.File.Path][resultKey{t.fingerprint, r.options.Timeout}] = t.result
}

// versions holds the files that a run has loaded, by path.
type versions map[string]*source.File

// carry copies diagnostics from earlier versions of the files to these.
// They do not stand if the text has changed before the end of any place that they point to.
func (v versions) carry(earlier []*diag.Diagnostic) (carried []*diag.Diagnostic, stand bool) {
	stand = true
	span := func(at source.Span) source.Span {
		if at.IsZero() || strings.HasPrefix(at.File.Path, load.StandardDir) {
			return at
		}
		now := v[at.File.Path]
		stand = stand && now != nil && strings.HasPrefix(now.Text, at.File.Text[:at.End])
		at.File = now
		return at
	}
	labels := func(all []diag.Label) []diag.Label {
		all = slices.Clone(all)
		for i := range all {
			all[i].Span = span(all[i].Span)
		}
		return all
	}
	for _, old := range earlier {
		d := *old
		d.Span, d.Related = span(d.Span), labels(d.Related)
		if d.Counterexample != nil {
			example := *d.Counterexample
			example.Path, d.Counterexample = labels(example.Path), &example
		}
		carried = append(carried, &d)
	}
	return carried, stand
}
