package interp

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// A verdict is what is known of a proposition.
type verdict uint8

const (
	unknown verdict = iota
	yes
	no
)

func verdictOf(b bool) verdict {
	if b {
		return yes
	}
	return no
}

// An obligation may always take clauseFloor steps, and up to clauseSteps more while the machine has them to spare.
const (
	clauseFloor = 200
	clauseSteps = 2_000_000
)

// A lazyProp is a proposition that was passed or named. It is evaluated only if a contract reads it.
type lazyProp struct {
	hidden
	thunk value.Value
}

// An unknowable is a value that cannot be looked into.
type unknowable struct {
	hidden
	why string
}

func (m *machine) truth(v value.Value) bool {
	if b, ok := v.(value.Truth); ok {
		return bool(b)
	}
	return bool(m.force(v).(value.Truth))
}

// argument compiles a term that is kept for later.
func (c *compiler) argument(t core.Term) code {
	if !isProposition(t) {
		return c.value(t)
	}
	thunk := c.abstraction(nil, t)
	return func(f frame) value.Value { return &lazyProp{thunk: thunk(f)} }
}

// isProposition reports whether t visibly computes a prop.
func isProposition(t core.Term) bool {
	switch t := t.(type) {
	case *core.Quantifier:
		return true
	case *core.Prim:
		_, result := t.Op.Signature()
		return result == core.Prop
	case *core.If:
		return core.Shape(t.Type) == core.Prop
	case *core.Match:
		return core.Shape(t.Type) == core.Prop
	case *core.Let:
		return isProposition(core.Last(t))
	case *core.Check:
		return isProposition(t.X)
	case *core.App:
		return resultOf(t) == core.Prop
	default:
		return false
	}
}

// resultOf is the type of a pure call of a named function, and nil for any other call.
func resultOf(call *core.App) core.Type {
	var t core.Type
	switch fn := call.Fn.(type) {
	case *core.Global:
		t = fn.Def.Type
	case *core.Local:
		t = fn.Var.Type
	default:
	}
	for range call.Args {
		arrow, ok := core.Unrefined(t).(*core.Arrow)
		if !ok || arrow.Result.Effect != nil {
			return nil
		}
		t = arrow.Result.Result
	}
	return core.Unrefined(t)
}

// judge decides a proposition. If it cannot, the machine's unknown says why.
func (m *machine) judge(holds func() bool) verdict {
	var result bool
	switch stopped := m.try(func() { result = holds() }); {
	case stopped == nil:
		return verdictOf(result)
	case stopped.cause == undecided, stopped.cause == exhausted, stopped.cause == failed && m.unguarded:
		if stopped.cause != failed {
			m.unknown = stopped
		}
		return unknown
	default:
		panic(stopped)
	}
}

// refutes reports whether an obligation of party is false, on a budget of its own.
// One that is unknown leaves a doubt and lets the run go on, unless the party is an input.
func (m *machine) refutes(party *site, holds func() bool) bool {
	var result verdict
	if m.clauses > 0 {
		result = m.judge(holds)
	} else {
		result = m.judgeOnBudget(holds)
	}
	if result == unknown && party != nil && party.isInput() {
		panic(m.unknown)
	}
	return result == no
}

func (m *machine) judgeOnBudget(holds func() bool) verdict {
	fuel, grant := m.fuel, min(m.spare, clauseSteps)
	m.clauses, m.fuel, m.culprits = 1, grant+clauseFloor, m.culprits[:0]
	defer func() {
		used := grant + clauseFloor - max(m.fuel, 0)
		m.clauses, m.spare, m.fuel = 0, m.spare-min(used, grant), fuel-max(used-grant, 0)
	}()
	result := m.judge(holds)
	if result == unknown && m.doubt == nil {
		m.doubt = m.unknown
	}
	return result
}

// clause compiles part of a specification, as a function of params and then of whatever it takes itself.
func (c *compiler) clause(t core.Term, params ...*core.Var) code {
	watching := c.watching
	c.watching = false
	defer func() { c.watching = watching }()
	return c.abstraction(params, t)
}

// operand compiles one side of a connective.
func (c *compiler) operand(t *core.Prim, i int) func(frame) bool {
	m, run := c.m, c.claim(t.Args[i])
	return func(f frame) bool { return m.truth(run(f)) }
}

// connective compiles /\, \/ and ==> in Kleene's logic: either operand can decide, even if the other is unknown.
func (c *compiler) connective(t *core.Prim) code {
	c.scope.nesting += nativeDepth
	defer func() { c.scope.nesting -= nativeDepth }()
	m, left, right := c.m, c.operand(t, 0), c.operand(t, 1)
	decisiveLeft, decided := verdictOf(t.Op == core.Or), t.Op != core.And
	return func(f frame) value.Value {
		switch m.judge(func() bool { return left(f) }) {
		case decisiveLeft:
			return value.Bool(decided)
		case unknown:
			why, unguarded := m.unknown, m.unguarded
			m.unguarded = true
			rightVerdict := m.judge(func() bool { return right(f) })
			m.unguarded = unguarded
			if rightVerdict != verdictOf(decided) {
				panic(why)
			}
			return value.Bool(decided)
		default:
			return value.Bool(right(f))
		}
	}
}

func (c *compiler) quantifier(t *core.Quantifier) code {
	vars, body := t.Vars, t.Body
	for {
		inner, ok := body.(*core.Quantifier)
		if !ok || inner.Exists != t.Exists {
			break
		}
		vars, body = append(vars[:len(vars):len(vars)], inner.Vars...), inner.Body
	}
	// The variables become the parameters of a predicate, and of a type that gives their domains in turn.
	m, predicate := c.m, c.function(varBinders(vars...), func() code { return c.tail(body) })
	ranges := make([]code, len(vars))
	for i, v := range vars {
		written := v.Type
		if _, inferred := written.(*core.Meta); inferred {
			written = core.Erase(written)
		}
		ranges[i] = c.function(varBinders(vars[:i]...), func() code { return c.domain(written).run })
	}
	return func(f frame) value.Value {
		holds, domains := predicate(f), evaluate(ranges, f)
		s := m.newSearch(holds.(*closure).captured)
		holes := make([]value.Value, len(vars))
		var culprits []culprit
		found := s.find(func() {
			for i := range holes {
				holes[i] = s.fresh(m.call(domains[i], holes[:i]...).(*domain), quantifierRoom)
			}
		}, func() bool {
			isWitness := m.truth(m.call(holds, holes...)) == t.Exists
			culprits = append(culprits[:0], m.culprits...) // completing the witness may run other claims
			return isWitness
		})
		m.culprits = append(m.culprits[:0], culprits...)
		if found == unknown {
			panic(s.whyUnknown(t.Span))
		}
		return value.Bool((found == yes) == t.Exists)
	}
}

func (c *compiler) assert(t *core.Assert) code {
	m, prop := c.m, c.clause(t.Prop)
	return func(f frame) value.Value {
		thunk := prop(f)
		if !m.quiet && m.refutes(nil, func() bool { return m.truth(m.call(thunk)) }) {
			broken := failure(diag.Assertion, t.Span, "this assertion is false", variables(thunk)...).because(t.Prop.At(), m.culprits)
			if broken.clause == t.Prop.At() {
				broken.clause = source.Span{}
			}
			panic(broken)
		}
		return value.Unit()
	}
}

// assume excludes the runs that do not meet it. On trial, so are those that may not.
func (c *compiler) assume(t *core.Assume) code {
	if t.Prop == nil {
		return stopping(&stop{cause: excluded, code: diag.Admit, at: t.Span, message: "the run reaches `admit`"})
	}
	m, prop := c.m, c.clause(t.Prop)
	var party *site
	if m.watched != nil {
		party = loopedSite(t.Span, admitted)
	}
	return func(f frame) value.Value {
		if m.refutes(party, func() bool { return m.truth(m.call(prop(f))) }) {
			panic(&stop{cause: excluded, code: diag.Admit, at: t.Span, message: "an `assume` is false"})
		}
		return value.Unit()
	}
}
