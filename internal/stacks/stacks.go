// Package stacks writes effects and programs for tests and benchmarks.
//
// An effect is a stack of the five textbook monad transformers, in any order. It is written as a
// careful user would: each layer has its own repr, return, bind and lift, in terms of those of the
// layer below, and each action is defined in its own layer and lifted through the rest. Every piece
// of data (environment, log, state, exception, answer) is an integer.
package stacks

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Layer is a monad transformer.
type Layer string

// The transformers.
const (
	Reader        Layer = "reader"
	Writer        Layer = "writer"
	State         Layer = "state"
	Exceptions    Layer = "exceptions"
	Continuations Layer = "continuations"
	// identity gives a stack an input when its innermost layer has none, as DM requires.
	identity Layer = "identity"
)

// Layers lists the transformers.
func Layers() []Layer { return []Layer{Reader, Writer, State, Exceptions, Continuations} }

// A Kind says how an action is called. N stands for an integer, and BODY for an integer computation.
type Kind uint8

// The kinds of action.
const (
	Query   Kind = iota // act (), giving an integer
	Command             // act N, giving ()
	Exit                // act N, giving any type
	Catch               // act (fun () -> BODY) (fun () -> BODY)
	Local               // act N (fun () -> BODY)
	CallCC              // act (fun escape -> BODY), where escape takes an integer and gives ()
)

// An Action is an operation of a stack's effect.
type Action struct {
	Name string
	Kind Kind
}

// A Stack is an effect.
type Stack struct {
	// Effect is its name, and Source the declarations that define it.
	Effect, Source string
	// Layers starts with the innermost.
	Layers  []Layer
	Actions []Action
}

// Random is a stack of the given depth.
func Random(random *rand.Rand, depth int) *Stack {
	layers := make([]Layer, depth)
	for i := range layers {
		layers[i] = Layers()[random.IntN(len(Layers()))]
	}
	return New(layers...)
}

// New stacks one or more layers, the innermost first.
func New(layers ...Layer) *Stack {
	s, w := &Stack{Effect: "STACK", Layers: layers}, &writer{}
	for _, layer := range s.allLayers() {
		w.add(layer)
	}
	w.line("new_effect {\n  %[1]s : a:Type -> Effect\n  with repr = m%[2]d; return = return%[2]d; bind = bind%[2]d", s.Effect, w.level)
	for _, action := range w.actions {
		w.line("     ; %[1]s = %[1]s_%[2]d", action.Name, w.level)
	}
	w.line("}")
	s.Source, s.Actions = w.text.String(), w.actions
	return s
}

func (s *Stack) allLayers() []Layer {
	if s.Layers[0] == Writer || s.Layers[0] == Exceptions {
		return append([]Layer{identity}, s.Layers...)
	}
	return s.Layers
}

// String names the layers from the outermost in, as in "state over exceptions".
func (s *Stack) String() string {
	text := string(s.Layers[0])
	for _, layer := range s.Layers[1:] {
		text = string(layer) + " over " + text
	}
	return text
}

// A writer adds one layer at a time. Level 0 is DM's own `M`.
type writer struct {
	text    strings.Builder
	level   int
	actions []Action
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

// below is the type of the computations of the level below.
func (w *writer) below(result string) string {
	if w.level == 1 {
		return fmt.Sprintf("M (%s)", result)
	}
	return fmt.Sprintf("m%d (%s)", w.level-1, result)
}

// give is the return of the level below.
func (w *writer) give(result, value string) string {
	if w.level == 1 {
		return "(" + value + ")"
	}
	return fmt.Sprintf("return%d (%s) (%s)", w.level-1, result, value)
}

// then is the bind of the level below.
func (w *writer) then(a, b, first, pattern, rest string) string {
	if w.level == 1 {
		return fmt.Sprintf("let %s = %s in %s", pattern, first, rest)
	}
	return fmt.Sprintf("bind%d (%s) (%s) (%s) (fun (%s) -> %s)", w.level-1, a, b, first, pattern, rest)
}

func (w *writer) add(layer Layer) {
	w.level++
	t := w.transformer(layer)
	w.line("let m%d (a:Type) = %s", w.level, t.repr)
	w.line("let return%[1]d (a:Type) (x:a) : m%[1]d a = %[2]s", w.level, t.ret)
	w.line("let bind%[1]d (a b:Type) (m:m%[1]d a) (f:a -> m%[1]d b) : m%[1]d b =\n  %[2]s", w.level, t.bind)
	inherited := w.actions
	w.actions = nil
	if len(inherited) > 0 {
		w.line("let lift%[1]d (a:Type) (m:%[2]s) : m%[1]d a = %[3]s", w.level, w.below("a"), t.lift)
	}
	for _, action := range inherited {
		w.define(action, w.lifted(action, t))
	}
	for _, own := range t.actions {
		w.define(Action{Name: fmt.Sprint(own.name, w.level), Kind: own.kind}, own.body)
	}
	w.line("")
}

// lifted is the body of an action of the level below at this one, or "" if it does not lift.
func (w *writer) lifted(action Action, t transformer) string {
	inner := fmt.Sprintf("%s_%d", action.Name, w.level-1)
	switch action.Kind {
	case Query:
		return fmt.Sprintf("lift%d int (%s ())", w.level, inner)
	case Command:
		return fmt.Sprintf("lift%d unit (%s n)", w.level, inner)
	case Exit:
		return fmt.Sprintf("lift%d a (%s n)", w.level, inner)
	case Catch:
		return t.pass(inner, "body", "handler")
	case Local:
		return t.pass(inner+" n", "body")
	case CallCC:
	}
	return ""
}

func (w *writer) define(action Action, body string) {
	if body == "" {
		return
	}
	signature := [...]string{
		Query:   "(_:unit) : m# int",
		Command: "(n:int) : m# unit",
		Exit:    "(#a:Type) (n:int) : m# a",
		Catch:   "(#a:Type) (body handler:unit -> m# a) : m# a",
		Local:   "(#a:Type) (n:int) (body:unit -> m# a) : m# a",
		CallCC:  "(#a:Type) (body:(a -> m# unit) -> m# a) : m# a",
	}[action.Kind]
	w.line("let %s_%d %s = %s", action.Name, w.level, strings.ReplaceAll(signature, "m#", fmt.Sprint("m", w.level)), body)
	w.actions = append(w.actions, action)
}
