package smt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

// A process is a running solver, used by one query at a time.
type process struct {
	stdin, stdout *os.File
	replies       *sexpReader
	queries       int
	unsent        string // commands to send before the next ones
	stop          func() // kills the process, and wakes whoever is waiting for it
}

func startProcess(path string, flags ...string) (*process, error) {
	childIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer closeAll(childIn)
	stdout, childOut, err := os.Pipe()
	if err != nil {
		closeAll(stdin)
		return nil, err
	}
	defer closeAll(childOut)

	cmd := exec.Command(path, flags...)
	cmd.Stdin, cmd.Stdout, cmd.SysProcAttr = childIn, childOut, childAttributes()
	started, stopped := make(chan error), make(chan struct{})
	go func() {
		// Linux kills the child when the thread that started it ends, so this one must stay.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			<-stopped // until it is waited for, the child's number cannot go to another process
			_ = cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		closeAll(stdin, stdout)
		return nil, err
	}
	return &process{stdin: stdin, stdout: stdout, replies: newSexpReader(stdout), stop: sync.OnceFunc(func() {
		killGroup(cmd.Process)
		closeAll(stdin, stdout)
		close(stopped)
	})}, nil
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // nothing is buffered, so nothing can be lost
	}
}

// exchange sends commands that have one reply in all, and returns it. An echo marks the end of the
// reply, so that nothing a solver says can be taken for the answer to a later question.
func (p *process) exchange(commands string) (sexp, error) {
	p.queries++
	mark := "done" + strconv.Itoa(p.queries)
	text := p.unsent + commands + `(echo "` + mark + `")` + "\n"
	p.unsent = ""
	// A solver may talk before it has read everything. If writing fails, so will reading.
	go func() { _, _ = io.WriteString(p.stdin, text) }()

	reply, err := p.readReply()
	if err != nil {
		return sexp{}, err
	}
	if reply.text == mark {
		return sexp{}, errors.New("the solver gave no answer")
	}
	end, err := p.readReply()
	if err == nil && end.text != mark {
		err = errGarbage
	}
	return reply, err
}

var errGarbage = errors.New("the solver's answer made no sense")

func (p *process) readReply() (sexp, error) {
	reply, err := p.replies.read()
	switch {
	case errors.Is(err, errMalformed):
		return sexp{}, errGarbage
	case err != nil:
		return sexp{}, errors.New("the solver stopped before it answered")
	case reply.isForm("error", 2):
		return sexp{}, fmt.Errorf("the solver reported an error: %s", firstLine(reply.list[1].text))
	}
	return reply, nil
}

// firstLine makes a solver's words fit to show.
func firstLine(text string) string {
	const longest = 200
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return -1
		}
		return r
	}, line[:min(len(line), longest)])
}

// ask runs an attempt, and reports whether the process can take another.
func (p *process) ask(d *dialect, a attempt) (answer Answer, reusable bool) {
	if a.effort == Afresh && p.queries > 0 {
		p.unsent, p.queries = "(reset)\n"+d.preamble, 0
	}
	serial := "_" + strconv.Itoa(p.queries)
	commands := a.script.text(serial, d.fillsArrays) + d.check(a)
	if !a.alone {
		commands = "(push 1)\n" + commands
	}
	answer, err := p.decide(commands)
	last := answer
	if err == nil && a.wantModel && last.Reason == outOfEffort && a.script.quantified && a.effort != Glance && d.recheck != nil {
		if last, err = p.decide(d.recheck(a)); last.Status != Unknown {
			answer = last
		}
	}
	if err == nil && a.wantModel && last.Status != Unsat && last.Reason != outOfEffort {
		var reply sexp
		if reply, err = p.exchange("(get-model)\n"); err == nil && reply.kind == listSexp {
			answer.Model = a.script.reportedModel(reply, serial)
		} else if answer.Status == Sat {
			return Answer{Reason: "the solver claimed a counterexample but did not give it"}, false
		}
	}
	p.unsent = "(pop 1)\n"
	return answer, err == nil && !a.alone
}

// decide sends commands that end in a check-sat. With an error, the answer is Unknown and says why.
func (p *process) decide(commands string) (Answer, error) {
	reply, err := p.exchange(commands)
	switch {
	case err != nil:
		return Answer{Reason: err.Error()}, err
	case reply.is("unsat"):
		return Answer{Status: Unsat}, nil
	case reply.is("sat"):
		return Answer{Status: Sat}, nil
	case reply.is("unknown"):
		reply, err = p.exchange("(get-info :reason-unknown)\n")
		return Answer{Reason: plainReason(reply)}, err
	}
	return Answer{Reason: errGarbage.Error()}, errGarbage
}

const outOfEffort = "the solver reached its limit of effort"

func plainReason(reply sexp) string {
	var reason string
	if reply.isForm(":reason-unknown", 2) {
		reason = reply.list[1].text
	}
	switch {
	case strings.Contains(reason, "resource") || strings.Contains(reason, "canceled"):
		return outOfEffort
	case strings.Contains(reason, "mem"):
		return "the solver ran out of memory"
	case strings.Contains(reason, "quantifiers"):
		return "the solver could not settle the quantifiers"
	case strings.Contains(reason, "arithmetic"):
		return "the solver could not settle the non-linear arithmetic"
	}
	return "the solver gave up"
}
