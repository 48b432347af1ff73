package interp

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// The steps that one trial may take: to find its inputs, to steer them along a path, and to run.
const (
	drawSteps  = 60_000
	steerSteps = 4_000
	trialSteps = 300_000
)

// A Subject is a top-level definition that is ready to be run many times, by one goroutine.
// Its own contract is checked, and those of the definitions that it calls are trusted.
type Subject struct {
	m   *machine
	def *core.Def
	// maker and signature are functions of types.
	maker, signature value.Value
	types            []value.Value
	// fn and domain are what they give, once that is known.
	fn     value.Value
	domain *domain
	root   *site
}

// NewSubject prepares a definition for random trials, with its type parameters as int.
func NewSubject(def *core.Def, random *rand.PCG) *Subject {
	s := newSubject(def, source.Span{}, func(*core.TypeVar) core.Type { return core.Int })
	s.m.random, s.m.constants = random, constantsOf(def)
	return s
}

// NewSuspect is NewSubject for a definition whose obligation at a given place the verifier could not prove.
// The values of its type parameters are opaque.
func NewSuspect(def *core.Def, at source.Span, random *rand.PCG) *Subject {
	s := newSubject(def, at, opaque)
	s.m.random, s.m.constants = random, constantsOf(def)
	return s
}

func opaque(param *core.TypeVar) core.Type { return param }

func newSubject(def *core.Def, sought source.Span, typeFor func(*core.TypeVar) core.Type) *Subject {
	m := newMachine()
	m.results, m.watched, m.sought = localResults, def, sought
	return &Subject{
		m: m, def: def, maker: m.compileMaker(def, true), root: trustedSite(),
		signature: m.compile(typeBinders(def.TypeParams), func(c *compiler) code { return c.domain(def.Type).run }),
		types:     each(def.TypeParams, func(param *core.TypeVar) value.Value { return &domain{shape: typeFor(param)} }),
	}
}

func (s *Subject) ownDomain() *domain {
	if s.domain == nil {
		s.domain = s.m.call(s.signature, s.types...).(*domain)
	}
	return s.domain
}

func (s *Subject) call(args []value.Value) {
	if len(args) == 0 {
		s.m.callAt(s.root, s.maker, s.types...)
		return
	}
	if s.fn == nil {
		s.fn = s.m.call(s.maker, s.types...)
	}
	s.m.callAt(s.root, s.fn, args...)
}

// A Result is how a trial ended.
type Result uint8

// The results.
const (
	Passed    Result = iota // every obligation on the way was true
	Failed                  // one was false
	Undecided               // none was false, but one could not be decided
	TooLong                 // the run was cut short
	NoInput                 // no inputs were found that meet the types and the precondition
)

// A Trial is one run on random inputs.
type Trial struct {
	Result Result
	// Why says in plain words why it neither passed nor failed.
	Why string
	// Args, Code and At are the inputs of a failure, and the obligation that they break.
	Args []value.Value
	Code diag.Code
	At   source.Span
	// Steps is the work that it took.
	Steps int

	failure *stop
}

// Breaks reports whether the trial is a failure of the given obligation. A zero clause stands for any.
func (t Trial) Breaks(code diag.Code, at, clause source.Span) bool {
	return t.failure.is(code, at) && t.failure.falsifies(clause)
}

// Try runs the subject on random inputs of about the given size, which is at least 1.
// To steer is to look first among a few paths through the body for one that fails, however few inputs take it.
func (s *Subject) Try(size int, steer bool) Trial {
	m := s.m
	var args []value.Value
	found, steps := false, 0
	if steer {
		args, found = s.inputs(size, steerSteps, s.fails)
		steps = m.spent()
	}
	if !found {
		args, found = s.inputs(size, drawSteps, func([]value.Value) bool { return true })
		steps += m.spent()
	}
	if !found {
		return s.noInput(steps)
	}
	m.refuel(trialSteps)
	t := s.trial(args, m.try(func() { s.call(args) }))
	t.Steps = steps + m.spent()
	if t.Result == Undecided {
		m.oracleOdds = rareOracles
	}
	return t
}

// inputs draws inputs that meet the types, the precondition and the goal.
func (s *Subject) inputs(size, steps int, goal func(holes []value.Value) bool) (args []value.Value, found bool) {
	m := s.m
	m.refuel(steps)
	if stopped := m.try(func() {
		var drawn value.Value
		drawn, found = m.draw(size, func(own *search) value.Value {
			holes := own.arguments(s.ownDomain(), size)
			if !goal(holes) {
				panic(own.empty())
			}
			return value.Seq(holes)
		})
		args = value.Parts(drawn)
	}); stopped != nil {
		m.unknown = stopped
	}
	return args, found
}

// fails runs the body on holes, which decides just enough about them to take one path.
func (s *Subject) fails(holes []value.Value) bool {
	stopped := s.m.try(func() { s.call(holes) })
	if stopped != nil && stopped.cause == emptyCase {
		panic(stopped)
	}
	return stopped != nil && stopped.cause == failed && (s.m.sought.IsZero() || stopped.at == s.m.sought)
}

func (s *Subject) noInput(steps int) Trial {
	t := Trial{Result: NoInput, Why: "no input was found that meets its types and its precondition", Steps: steps}
	switch why := s.m.unknown; {
	case why == nil:
	case why.cause == exhausted:
		t.Result = TooLong
	case why.cause == failed:
		t.Why = "its precondition cannot be run: " + why.message
	default:
		t.Why = "its precondition cannot be decided: " + why.message
	}
	return t
}

func (s *Subject) trial(args []value.Value, stopped *stop) Trial {
	m := s.m
	switch {
	case stopped == nil && m.doubt == nil:
		return Trial{Result: Passed}
	case stopped == nil && m.doubt.cause == exhausted:
		return Trial{Result: TooLong, Why: m.doubt.reason()}
	case stopped == nil:
		return Trial{Result: Undecided, Why: m.doubt.reason()}
	case stopped.cause == exhausted:
		return Trial{Result: TooLong, Why: stopped.message}
	case stopped.cause != failed:
		return Trial{Result: Undecided, Why: stopped.message}
	}
	m.refuel(trialSteps)
	if tooLarge := m.try(func() { args = each(args, m.frozen) }); tooLarge != nil {
		return Trial{Result: TooLong, Why: tooLarge.message}
	}
	return Trial{Result: Failed, Args: args, Code: stopped.code, At: stopped.at, failure: stopped}
}

// reason says why a clause was not decided.
func (s *stop) reason() string {
	if s.cause == exhausted {
		return "a clause takes too many steps to decide"
	}
	return s.message
}

// Inputs names a definition's arguments and shows them, but for those of type unit.
func Inputs(def *core.Def, args []value.Value) []diag.Binding {
	var names []string
	params := def.Params
	for fn, ok := def.Body.(*core.Lambda); ok; fn, ok = fn.Body.(*core.Lambda) {
		params = slices.Concat(params, fn.Params)
	}
	for t := def.Type; len(names) < len(args); {
		arrow, ok := core.Shape(t).(*core.Arrow)
		if !ok {
			break
		}
		name := arrow.Param.Name
		if i := len(names); i < len(params) && params[i].Name != "_" {
			name = params[i].Name
		}
		names, t = append(names, name), arrow.Result.Result
		if comp := arrow.Result; comp.Effect != nil {
			names = append(names, inputNames(comp.Effect, comp.Requires, comp.WP, comp.Ensures)...)
			break
		}
	}
	var bindings []diag.Binding
	for i, arg := range args {
		if arg.Kind() == value.UnitKind {
			continue
		}
		name := "input " + strconv.Itoa(i+1)
		if i < len(names) && names[i] != "_" && !slices.Contains(names[:i], names[i]) {
			name = names[i]
		}
		bindings = append(bindings, diag.Binding{Name: name, Value: value.Show(arg)})
	}
	return bindings
}

// inputNames lists what the last of some clauses to name them calls the inputs of an effect, or else what the effect does.
func inputNames(effect *core.Instance, clauses ...core.Term) []string {
	names := dmff.InputNames(effect.Effect)
	for _, clause := range clauses {
		for where, ok := clause.(*core.Where); ok; where, ok = clause.(*core.Where) {
			clause = where.Body
		}
		if fn, ok := clause.(*core.Lambda); ok {
			for i, param := range fn.Params[:min(len(fn.Params), len(names))] {
				if param.Name != "_" {
					names[i] = param.Name
				}
			}
		}
	}
	return names
}
