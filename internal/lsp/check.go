package lsp

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dm4f/core"
	"dm4f/internal/driver"
	"dm4f/internal/report"
)

const (
	// publishEvery spaces out the reports on a file whose proofs are still coming in.
	publishEvery = 20 * time.Millisecond
	// progressAfter is how long a check may take before the user is shown that it is running.
	progressAfter = 300 * time.Millisecond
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
	outcomes map[*core.Decl]driver.Outcome
	// finished is closed when no more will come.
	finished chan struct{}
}

func (v *verdicts) add(outcome driver.Outcome) (count int) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.outcomes == nil {
		v.outcomes = map[*core.Decl]driver.Outcome{}
	}
	v.outcomes[outcome.Decl] = outcome
	return len(v.outcomes)
}

func (v *verdicts) outcome(decl *core.Decl) (outcome driver.Outcome, settled bool) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	outcome, settled = v.outcomes[decl]
	return outcome, settled
}

// A checker keeps the client's diagnostics up to date.
type checker struct {
	peer                          peer
	options                       driver.Options
	refreshesHints, showsProgress bool

	// next holds the round that is waiting, and cancel ends the latest.
	next   chan *round
	cancel context.CancelFunc

	// The rest belongs to the goroutine that runs.
	live   driver.Live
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

func newChecker(p peer, options driver.Options) *checker {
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
	defer c.live.Close()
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
	for _, path := range open {
		r.check(path)
	}
	if len(open) > 0 {
		for _, m := range r.dependents(r.ctx, open...) {
			r.check(m.File.Path)
		}
	}
	for path := range r.shown {
		if !r.checked[path] && r.ctx.Err() == nil {
			r.send(path, &display{})
			delete(r.shown, path)
		}
	}
}

// check reports on a file, and on those that it imports.
func (r *round) check(path string) {
	if r.checked[path] || r.ctx.Err() != nil {
		return
	}
	root, err := r.load(path)
	if err != nil {
		r.checked[path] = true
		r.send(path, failure(err))
		return
	}
	var decls []*core.Decl
	owners := map[*core.Decl]*module{}
	for _, m := range r.closure(root) {
		if m.Standard || r.checked[m.File.Path] {
			continue
		}
		r.checked[m.File.Path] = true
		if len(m.Decls) == 0 {
			r.finish(m)
			continue
		}
		r.publish(m)
		decls = append(decls, r.byUrgency(m)...)
		for _, decl := range m.Decls {
			owners[decl] = m
		}
	}
	r.prove(root, decls, owners)
}

// byUrgency lists a module's declarations from the one that was edited last.
func (r *round) byUrgency(m *module) []*core.Decl {
	first := 0
	if open := r.documents[m.File.Path]; open != nil {
		first = max(0, slices.IndexFunc(m.Decls, func(decl *core.Decl) bool { return int(decl.Extent.End) >= open.editedAt }))
	}
	return slices.Concat(m.Decls[first:], m.Decls[:first])
}

func (r *round) prove(root *module, decls []*core.Decl, owners map[*core.Decl]*module) {
	options := r.options
	options.Overlay = r.overlay
	outcomes := make(chan driver.Outcome, len(decls))
	var err error
	go func() {
		defer close(outcomes)
		defer func() {
			if cause := recover(); cause != nil {
				r.peer.crashed("a proof", cause)
			}
		}()
		err = r.live.Prove(r.ctx, options, root.Module, decls, func(outcome driver.Outcome) { outcomes <- outcome })
	}()
	changed, ticker := map[*module]bool{}, time.NewTicker(publishEvery)
	defer ticker.Stop()
	for running := true; running; {
		var outcome driver.Outcome
		select {
		case outcome, running = <-outcomes:
			if m := owners[outcome.Decl]; running {
				if changed[m] = m.add(outcome) < len(m.Decls); !changed[m] {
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
	if err != nil && r.ctx.Err() == nil {
		r.cannotProve(err, owners)
	}
}

// cannotProve says why, in each file that is left unproved, so that the lack of errors there misleads nobody.
func (r *round) cannotProve(err error, owners map[*core.Decl]*module) {
	if r.trouble != err.Error() {
		r.trouble = err.Error()
		r.peer.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: "dm4f: " + r.trouble})
	}
	for _, m := range owners {
		select {
		case <-m.finished:
		default:
			r.finish(m, failure(err).diagnostics...)
		}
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
		checked.OK = checked.OK && (outcome.Status == report.Verified || outcome.Status == report.Assumed)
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
