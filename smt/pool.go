package smt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

// A Status is a solver's verdict on a script.
type Status uint8

// The verdicts. The zero one proves nothing.
const (
	Unknown Status = iota
	Unsat
	Sat
)

func (s Status) String() string { return [...]string{"unknown", "unsat", "sat"}[s] }

// An Answer is what came of asking a solver.
type Answer struct {
	Status Status
	Reason string // why it is Unknown, in plain words
	Model  *Model // if one was asked for: for Sat, and for Unknown a candidate or nil
}

// ErrNoSolver is wrapped by the error for a solver that cannot be started.
var ErrNoSolver = errors.New("cannot start the SMT solver")

// A Config chooses a solver and its limits.
type Config struct {
	Solver  string        // "z3" (the default), "cvc5", or the path of either or of a wrapper
	Timeout time.Duration // for one Check, after which the process is killed; zero for none
	Jobs    int           // the most processes at a time; by default one for each processor
}

// A Pool keeps solver processes for reuse. It is safe for concurrent use.
type Pool struct {
	config  Config
	path    func() (string, error)
	version func() string // what the solver prints for --version

	closed context.Context
	close  context.CancelFunc
	slots  chan struct{} // holds a token for each process that is in use
	warm   sync.Once

	mutex   sync.Mutex
	idle    []*process
	running map[*process]bool
}

// NewPool starts nothing yet.
func NewPool(config Config) *Pool {
	config.Solver = cmp.Or(config.Solver, "z3")
	if config.Jobs <= 0 {
		config.Jobs = runtime.GOMAXPROCS(0)
	}
	p := &Pool{config: config, slots: make(chan struct{}, config.Jobs), running: map[*process]bool{}}
	p.closed, p.close = context.WithCancel(context.Background())
	p.path = sync.OnceValues(func() (string, error) { return exec.LookPath(config.Solver) })
	p.version = sync.OnceValue(p.askVersion)
	return p
}

// Warm starts a process in the background, so that the first Check need not wait for one.
func (p *Pool) Warm() {
	p.warm.Do(func() {
		go func() {
			// Most of a solver's start-up happens at its first question. A failure will recur in Check.
			_, _ = p.Check(context.Background(), NewBuilder(false).Script(), Quick, false)
		}()
	})
}

// Close kills every process, and makes every Check fail.
func (p *Pool) Close() {
	p.close()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for process := range p.running {
		process.stop()
	}
}

// Identity names the solver and its version, for cache keys. It runs the solver only if that
// is a script, whose own size and age say nothing of what it wraps.
func (p *Pool) Identity() (string, error) {
	path, err := p.path()
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", p.cannotStart(err)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", p.cannotStart(err)
	}
	defer closeAll(file)
	info, err := file.Stat()
	if err != nil {
		return "", p.cannotStart(err)
	}
	identity := fmt.Sprintf("%s %d %d", path, info.Size(), info.ModTime().UnixNano())
	var magic [2]byte
	if _, err := io.ReadFull(file, magic[:]); err != nil || string(magic[:]) == "#!" {
		identity += " " + firstLine(p.version())
	}
	return identity, nil
}

func (p *Pool) cannotStart(cause error) error {
	name := "z3"
	if p.config.Solver == "cvc5" {
		name = "cvc5"
	}
	for errors.Unwrap(cause) != nil {
		cause = errors.Unwrap(cause)
	}
	return fmt.Errorf("%w %q: %w\nInstall one with `apt install %s` or `brew install z3`, or give its path with --solver",
		ErrNoSolver, p.config.Solver, cause, name)
}

func (p *Pool) askVersion() string {
	const patience, longest = 2 * time.Second, 200
	process, err := p.start("--version")
	if err != nil {
		return ""
	}
	defer p.discard(process)
	defer time.AfterFunc(min(patience, cmp.Or(p.config.Timeout, patience)), process.stop).Stop()
	closeAll(process.stdin)
	version, _ := io.ReadAll(io.LimitReader(process.stdout, longest)) // whatever came will do
	return string(version)
}

// dialect takes a solver for Z3 unless it is, or says that it is, cvc5.
func (p *Pool) dialect() *dialect {
	if name := p.config.Solver; name == "cvc5" || name != "z3" && strings.Contains(p.version(), "cvc5") {
		return cvc5Dialect()
	}
	return z3Dialect()
}

// Check decides a script. It fails only if the solver cannot be started, ctx ends or the pool
// is closed. Whatever else goes wrong is an Unknown answer.
func (p *Pool) Check(ctx context.Context, script *Script, effort Effort, wantModel bool) (Answer, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return Answer{}, ctx.Err()
	}
	d, began := p.dialect(), time.Now()
	a, patience := attempt{script: script, effort: effort, wantModel: wantModel}, p.config.Timeout
	if effort == Full {
		patience /= 2 // the rest is for the second attempt
	}
	answer, err := p.try(ctx, d, a, began.Add(patience))
	if err == nil && answer.Status == Unknown && effort == Full && ctx.Err() == nil {
		// A fresh process has the last word, so that it does not depend on earlier queries.
		candidate := answer.Model
		a.alone = true
		if answer, err = p.try(ctx, d, a, began.Add(p.config.Timeout)); answer.Status == Unknown {
			answer.Model = cmp.Or(candidate, answer.Model)
		}
	}
	if err := cmp.Or(ctx.Err(), p.closed.Err(), err); err != nil {
		return Answer{}, err
	}
	return answer, nil
}

func (p *Pool) try(ctx context.Context, d *dialect, a attempt, deadline time.Time) (Answer, error) {
	if p.config.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	process := p.takeIdle()
	if process != nil && a.alone {
		p.discard(process) // to stay within the number of jobs
		process = nil
	}
	if process == nil {
		var err error
		if process, err = p.start(d.flags...); err != nil {
			return Answer{}, err
		}
		process.unsent = d.startup + d.preamble
	}
	spare := context.AfterFunc(ctx, process.stop)
	answer, reusable := process.ask(d, a)
	spared := spare()
	if !spared && answer.Status == Unknown {
		answer.Reason = fmt.Sprintf("the solver did not answer within %v", p.config.Timeout)
	}
	if !spared || !reusable {
		p.discard(process)
		return answer, nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, process)
	return answer, nil
}

func (p *Pool) takeIdle() *process {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	process := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return process
}

func (p *Pool) start(flags ...string) (*process, error) {
	path, err := p.path()
	if err != nil {
		return nil, p.cannotStart(err)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := p.closed.Err(); err != nil {
		return nil, err
	}
	process, err := startProcess(path, flags...)
	if err != nil {
		return nil, p.cannotStart(err)
	}
	p.running[process] = true
	return process, nil
}

func (p *Pool) discard(process *process) {
	process.stop()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.running, process)
}
