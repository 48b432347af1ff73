package interp

import (
	"fmt"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// A path records the steps that a run takes within the watched definition.
type path struct {
	steps []step
	// dropped counts the steps that were left out after the first few.
	dropped int
}

type step struct {
	at     source.Span
	event  event
	inputs []value.Value
}

type event uint8

const (
	isTrue event = iota
	isFalse
	isTaken
	isCalled
	isRun
)

// A path of more than longestPath steps shows only its ends.
const (
	longestPath = 1000
	firstSteps  = 3
	lastSteps   = 6
)

// watches reports whether a local function lies within the watched definition.
func (m *machine) watches(def *core.Def) bool {
	return m.watched.Body != nil && m.watched.Span.To(m.watched.Body.At()).Contains(def.Span)
}

func (m *machine) isRecording() bool { return m.path != nil && m.clauses == 0 }

func (p *path) add(s step) {
	if len(p.steps) == longestPath {
		p.shorten()
	}
	p.steps = append(p.steps, s)
}

func (p *path) shorten() {
	p.dropped += len(p.steps) - firstSteps - lastSteps
	p.steps = slices.Delete(p.steps, firstSteps, len(p.steps)-lastSteps)
}

// noting records an event before code runs.
func (c *compiler) noting(at source.Span, what event, run code) code {
	m := c.m
	if !c.watching {
		return run
	}
	return func(f frame) value.Value {
		if m.isRecording() {
			m.path.add(step{at: at, event: what})
		}
		return run(f)
	}
}

// notingAfter records an event once code has run.
func (c *compiler) notingAfter(at source.Span, what event, run code) code {
	note := c.noting(at, what, constant(nil))
	return func(f frame) value.Value {
		v := run(f)
		note(f)
		return v
	}
}

// notingInputs records that a computation is run, as its inputs are read.
func (c *compiler) notingInputs(at source.Span, inputs []code) []code {
	m := c.m
	if !c.watching {
		return inputs
	}
	noted := slices.Clone(inputs)
	noted[0] = func(f frame) value.Value {
		if m.isRecording() {
			m.path.add(step{at: at, event: isRun, inputs: evaluate(inputs, f)})
		}
		return inputs[0](f)
	}
	return noted
}

func (p *path) labels() []diag.Label {
	if p.dropped == 0 {
		return each(p.steps, step.label)
	}
	p.shorten()
	return slices.Insert(each(p.steps, step.label), firstSteps, diag.Label{Message: fmt.Sprintf("... %d more steps", p.dropped)})
}

func (s step) label() diag.Label {
	subject := func(standIn string) string {
		if text := quote(s.at, ""); text != "" {
			return "`" + text + "`"
		}
		return standIn
	}
	var message string
	switch s.event {
	case isTrue, isFalse:
		message = fmt.Sprint(subject("the condition"), " is ", s.event == isTrue)
	case isTaken:
		message = "this case matches"
	case isCalled:
		message = subject("a function") + " is called"
	case isRun:
		message = subject("a computation") + " runs" + s.state()
	}
	return diag.Label{Span: s.at, Message: message}
}

// state shows the inputs of an effect that can be read.
func (s step) state() string {
	var shown []string
	for _, input := range s.inputs {
		if kind := input.Kind(); kind != value.Hidden && kind != value.UnitKind && !value.IsFunction(input) {
			shown = append(shown, brief(input))
		}
	}
	if len(shown) == 0 {
		return ""
	}
	return " in state " + strings.Join(shown, ", ")
}
