package lsp

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dm4f"
	"dm4f/core"
	"dm4f/internal/source"
)

const (
	// publishEvery spaces out the reports on a file whose proofs are still coming in.
	publishEvery = 20 * time.Millisecond
	// progressAfter is how long a check may take before the user is shown that it is running.
	progressAfter = 300 * time.Millisecond
	// outcomeBacklog is how far proofs may run ahead of the reports on them.
	outcomeBacklog = 1 << 10
)

// methodChecked tells the client that a version of a file has all its diagnostics. A client is free to ignore it.
const methodChecked = "$/dm4f/checked"

type checkedParams struct {
	URI     uri.URI `json:"uri"`
	Version int32   `json:"version"`
	// OK is true if the file has no error, and every definition in it is proved or assumed.
	OK bool `json:"ok"`
}

// verdicts holds what has become of a module's declarations so far.
type verdicts struct {
	mutex    sync.Mutex
	outcomes map[*core.Decl]dm4f.Outcome
	// finished is closed when no more will come.
	finished chan struct{}
}

func (v *verdicts) add(decl *core.Decl, outcome dm4f.Outcome) (count int) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.outcomes == nil {
		v.outcomes = map[*core.Decl]dm4f.Outcome{}
	}
	v.outcomes[decl] = outcome
	return len(v.outcomes)
}

func (v *verdicts) outcome(decl *core.Decl) (outcome dm4f.Outcome, settled bool) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	outcome, settled = v.outcomes[decl]
	return outcome, settled
}

// A checker keeps the client's diagnostics up to date.
type checker struct {
	peer                          peer
	options                       dm4f.Options
	refreshesHints, showsProgress bool

	// next holds the round that is waiting, and cancel ends the latest.
	next   chan *round
	cancel context.CancelFunc

	// The rest belongs to the goroutine that runs.
	prover dm4f.Checker
	shown  map[string]*display
	rounds int
	// trouble is the last reason that the user was given for proving nothing.
	trouble string
}

// A round is the check of one snapshot.
type round struct {
	*checker
	*snapshot
	ctx     context.Context
	checked map[string]bool
}

func newChecker(p peer, options dm4f.Options) *checker {
	return &checker{peer: p, options: options, next: make(chan *round, 1), cancel: func() {}, shown: map[string]*display{}}
}

// submit gives up on earlier snapshots, in favour of this one.
func (c *checker) submit(s *snapshot) {
	c.cancel()
	select {
	case <-c.next:
	default:
	}
	r := &round{checker: c, snapshot: s, checked: map[string]bool{}}
	r.ctx, c.cancel = context.WithCancel(c.peer.ctx)
	c.next <- r
}

func (c *checker) run(ctx context.Context) {
	defer c.prover.Close()
	for {
		select {
		case r := <-c.next:
			r.checkAll()
		case <-ctx.Done():
			return
		}
	}
}

func (r *round) checkAll() {
	defer func() {
		if cause := recover(); cause != nil {
			r.peer.crashed("a check", cause)
		}
	}()
	defer r.showProgress()()
	open := slices.DeleteFunc(slices.Sorted(maps.Keys(r.documents)), isStandard)
	if slices.Contains(open, r.focus) {
		r.check(r.focus)
	}
	r.check(open...)
	if len(open) > 0 {
		var importers []string
		for _, m := range r.dependents(r.ctx, open...) {
			importers = append(importers, m.File.Path)
		}
		r.check(importers...)
	}
	for path := range r.shown {
		if !r.checked[path] && r.ctx.Err() == nil {
			r.send(path, &display{})
			delete(r.shown, path)
		}
	}
}

// A batch is the files that one call of the prover is to check.
type batch struct {
	dm4f.Options
	// waiting holds the declarations that have no verdict yet, of the modules to report on.
	waiting map[*module]map[extent][]*core.Decl
}

// An extent finds a declaration in another load of the same text.
type extent struct{ start, end int32 }

// check reports on files, and on those that they import.
func (r *round) check(paths ...string) {
	b := &batch{Options: r.options, waiting: map[*module]map[extent][]*core.Decl{}}
	b.Include, b.Sources, b.EditedAt = r.include, maps.Clone(r.overlay), map[string]int{}
	for path, open := range r.documents {
		b.EditedAt[path] = open.editedAt
	}
	for _, path := range paths {
		if !r.checked[path] && r.ctx.Err() == nil {
			r.enlist(b, path)
		}
	}
	if len(b.Paths) > 0 {
		r.prove(b)
	}
}

// enlist adds a file and its imports to a batch, and reports their syntax and type errors.
func (r *round) enlist(b *batch, path string) {
	root, err := r.load(path)
	if err != nil {
		r.checked[path] = true
		r.send(path, failure(err))
		return
	}
	b.Paths = append(b.Paths, root.File.Path)
	for _, m := range r.closure(root) {
		if m.Standard {
			continue
		}
		// The verdicts must be for the text that the snapshot read, whatever is on disk by now.
		if _, pinned := b.Sources[m.File.Path]; !pinned {
			b.Sources[m.File.Path] = m.File.Text
		}
		if r.checked[m.File.Path] {
			continue
		}
		r.checked[m.File.Path] = true
		if len(m.Decls) == 0 {
			r.finish(m)
			continue
		}
		r.publish(m)
		b.waiting[m] = map[extent][]*core.Decl{}
		for _, decl := range m.Decls {
			at := extent{decl.Span.Start, decl.Span.End}
			b.waiting[m][at] = append(b.waiting[m][at], decl)
		}
	}
}

// claim takes the declaration of m that waits for an outcome. It is nil if none does.
func (b *batch) claim(m *module, outcome dm4f.Outcome) *core.Decl {
	at := extent{outcome.Span.Start, outcome.Span.End}
	decls := b.waiting[m][at]
	if len(decls) == 0 || m.File.Text != outcome.Span.File.Text {
		return nil
	}
	b.waiting[m][at] = decls[1:]
	return decls[0]
}

// prove publishes the verdicts of a batch as they come in.
func (r *round) prove(b *batch) {
	outcomes := make(chan dm4f.Outcome, outcomeBacklog)
	b.Settled = func(outcome dm4f.Outcome) { outcomes <- outcome }
	var err error
	go func() {
		defer close(outcomes)
		_, err = r.prover.Check(r.ctx, b.Options)
	}()
	owners := map[*source.File]*module{}
	changed, ticker := map[*module]bool{}, time.NewTicker(publishEvery)
	defer ticker.Stop()
	for running := true; running; {
		var outcome dm4f.Outcome
		select {
		case outcome, running = <-outcomes:
			if !running {
				break
			}
			file := outcome.Span.File
			if owners[file] == nil {
				owners[file], _ = r.load(file.Path) // nothing waits in a file that cannot be loaded
			}
			m := owners[file]
			if decl := b.claim(m, outcome); decl != nil {
				if changed[m] = m.add(decl, outcome) < len(m.Decls); !changed[m] {
					delete(b.waiting, m)
					r.finish(m)
				}
			}
		case <-ticker.C:
			for m := range changed {
				if changed[m] {
					r.publish(m)
				}
			}
			clear(changed)
		}
	}
	if err == nil && len(b.waiting) > 0 {
		err = errors.New("the check ended without a verdict for every definition; `dm4f check` may say why")
	}
	if err != nil && r.ctx.Err() == nil {
		r.cannotProve(err, b)
	}
}

// cannotProve says why, in each file that is left unproved, so that the lack of errors there misleads nobody.
func (r *round) cannotProve(err error, b *batch) {
	if r.trouble != err.Error() {
		r.trouble = err.Error()
		r.peer.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: "dm4f: " + r.trouble})
	}
	for m := range b.waiting {
		r.finish(m, failure(err).diagnostics...)
	}
}

// finish publishes a module's last diagnostics.
func (r *round) finish(m *module, more ...protocol.Diagnostic) {
	close(m.finished)
	r.publish(m, more...)
	if r.ctx.Err() != nil {
		return
	}
	checked := checkedParams{URI: r.shown[m.File.Path].uri, OK: len(m.Problems) == 0}
	for _, decl := range m.Decls {
		outcome, _ := m.outcome(decl)
		checked.OK = checked.OK && (outcome.Status == dm4f.Verified || outcome.Status == dm4f.Assumed)
	}
	if open := r.documents[m.File.Path]; open != nil {
		checked.Version = open.version
	}
	r.peer.notify(methodChecked, checked)
}

// showProgress tells the user of a check that is slow, until the function that it gives is called.
func (r *round) showProgress() (done func()) {
	if !r.showsProgress {
		return func() {}
	}
	r.rounds++
	token, ended := protocol.String("dm4f-"+strconv.Itoa(r.rounds)), make(chan struct{})
	timer := time.AfterFunc(progressAfter, func() {
		if r.peer.call(protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil) == nil {
			r.peer.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: protocol.LSPAny(`{"kind": "begin", "title": "Proving"}`)})
			<-ended
			r.peer.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: protocol.LSPAny(`{"kind": "end"}`)})
		}
	})
	return func() {
		timer.Stop()
		close(ended)
	}
}
