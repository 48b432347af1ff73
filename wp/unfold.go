package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// unfolding is the state of computing recursive functions whose arguments decide where they stop.
type unfolding struct {
	speculation *speculation
	// computed remembers the values of calls on ground arguments, as terms: a value's types hold only on its own path.
	computed map[*smt.Term]*smt.Term
	// endless lists the definitions that have been given up on.
	endless []*core.Def
	// exhausted is a definition whose call on ground arguments passed the limits.
	exhausted *core.Def
	// unfounded is set when an unfolding turns out to be one that must not be assumed, and withheld if one ever has.
	unfounded, withheld bool
	steering            map[*core.Def][]int
}

// A speculation is an attempt to compute a call. It is undone if it takes too long.
type speculation struct {
	fuelFloor int
	// symbolic is set once it has had to follow both sides of a branch.
	symbolic, abandoned bool
}

// branched charges for a branch that does not fold: a few are fine, but they do not end by themselves.
func (s *speculation) branched(m *machine) {
	const price = MaxClosedSteps / 1000
	s.symbolic, s.fuelFloor = true, s.fuelFloor+price
	m.checkLimits()
}

func (m *machine) abandonSpeculation() {
	m.speculation.abandoned = true
	panic("abandoned")
}

// recursive is the value of a call of a verified recursive function.
func (m *machine) recursive(c *callee, args []argument, result *ty) value {
	if m.unfoldings.isWithin(c.def, m.lambdas) {
		// The call was shown to be smaller only within a domain, which a term does not have.
		if m.unfounded, m.withheld = true, true; m.speculation != nil {
			m.abandonSpeculation()
		}
		return m.named(c, args, result)
	}
	ground := !slices.ContainsFunc(args, func(arg argument) bool { return !m.isGround(arg.value) }) &&
		!slices.ContainsFunc(c.def.Captured, func(v *core.Var) bool { return !m.isGround(c.env.lookup(&v.Binder)) })
	if m.inPattern || slices.Contains(m.endless, c.def) {
		return m.named(c, args, result)
	}
	if !ground && !m.isSteered(c.def, args) {
		return m.splitOrName(c, args, result)
	}
	compute := func() value { return m.computeCall(c, args, result, ground) }
	if m.speculation != nil {
		return compute()
	}
	if v := m.speculate(c.def, compute); v != nil {
		return v
	}
	return m.named(c, args, result)
}

// splitOrName takes a call into the sides of a small choice among constructors, where it can take a step.
func (m *machine) splitOrName(c *callee, args []argument, result *ty) value {
	const mostChoices = 8
	for _, i := range m.steeringParams(c.def) {
		v, ok := args[i].value.(*sym)
		if !ok || v.term.Op != smt.OpIte || result.delicate {
			continue
		}
		if budget := mostChoices; choosesConstructor(v.term, &budget) && budget >= 0 {
			side := func(term *smt.Term) func() value {
				return func() value {
					chosen := slices.Clone(args)
					chosen[i].value = &sym{term: term, ty: v.ty}
					return m.recursive(c, chosen, result)
				}
			}
			return m.branch(v.term.Args[0], side(v.term.Args[1]), side(v.term.Args[2]))
		}
	}
	return m.named(c, args, result)
}

// choosesConstructor reports whether a side of nested conditionals is a constructor. It takes their number from budget.
func choosesConstructor(t *smt.Term, budget *int) bool {
	if t.Op != smt.OpIte {
		return t.Op == smt.OpConstruct
	}
	if *budget--; *budget < 0 {
		return false
	}
	yes, no := choosesConstructor(t.Args[1], budget), choosesConstructor(t.Args[2], budget)
	return yes || no
}

func (m *machine) speculate(def *core.Def, compute func() value) value {
	s, steps, mode := &speculation{fuelFloor: m.fuel - MaxClosedSteps}, m.steps, m.mode
	m.speculation = s
	defer func() {
		if m.speculation = nil; s.abandoned {
			_ = recover()
			m.steps, m.mode, m.endless = steps, mode, append(m.endless, def)
			if !s.symbolic && !m.unfounded {
				m.exhausted = def
			}
		}
	}()
	return compute()
}

func (m *machine) computeCall(c *callee, args []argument, result *ty, ground bool) value {
	if m.inlined > MaxClosedDepth {
		m.abandonSpeculation()
	}
	plain := !result.delicate && len(c.def.Captured) == 0 &&
		!slices.ContainsFunc(m.function(c, args, result).params, func(t *ty) bool { return t != nil && t.delicate })
	if !ground || !plain {
		v := m.unfoldBody(c, args)
		if !m.silent && m.isWatched(c.def) && !result.delicate {
			// A pattern may be waiting for this very call.
			m.assume(m.equal(m.valueOf(m.applicationTerm(c, args, result), result), v, result.blank))
		}
		return v
	}
	app := m.applicationTerm(c, args, result)
	if term := m.computed[app]; term != nil {
		return m.valueOf(term, result)
	}
	v := m.unfoldBody(c, args)
	if m.isGround(v) {
		if m.computed == nil {
			m.computed = map[*smt.Term]*smt.Term{}
		}
		m.computed[app] = m.termOf(v, result)
	}
	return v
}

// unfoldBody is the value of a recursive function's body.
func (m *machine) unfoldBody(c *callee, args []argument) value {
	outer := m.unfoldings
	if len(c.def.Group) > 0 && (outer == nil || outer.group != c.def.Group[0] || outer.lambdas != m.lambdas) {
		m.unfoldings = &openUnfolding{group: c.def.Group[0], lambdas: m.lambdas, outer: outer}
	}
	v := m.settle(m.inline(c, args, nil))
	m.unfoldings = outer
	return v
}

// An openUnfolding is a recursive group whose body is being evaluated, within some number of functions that become terms.
type openUnfolding struct {
	group   *core.Def
	lambdas int
	outer   *openUnfolding
}

// isWithin reports whether a call of def, within so many such functions, is within one that its own body made.
func (u *openUnfolding) isWithin(def *core.Def, lambdas int) bool {
	for ; u != nil && lambdas > 0; u = u.outer {
		if u.group == def.Group[0] && u.lambdas < lambdas {
			return true
		}
	}
	return false
}

// isSteered reports whether an argument that every recursive call makes smaller is known well enough to take a step.
func (m *machine) isSteered(def *core.Def, args []argument) bool {
	const mostSteps = 64
	return slices.ContainsFunc(m.steeringParams(def), func(i int) bool {
		switch v := args[i].value.(type) {
		case *con:
			return v.ty.isRecursive()
		case *sym:
			return v.term.Op == smt.OpConstruct
		case scalar:
			n, literal := v.IntValue()
			return literal && n.IsInt64() && 0 <= n.Int64() && n.Int64() <= mostSteps
		default:
			return false
		}
	})
}

func (m *machine) steeringParams(def *core.Def) []int {
	if m.steering == nil {
		m.steering = map[*core.Def][]int{}
	}
	positions, known := m.steering[def]
	if !known {
		positions = shrinkingParams(def)
		m.steering[def] = positions
	}
	return positions
}

// shrinkingParams lists the parameters of which every recursive call passes on a part, or less by a constant.
func shrinkingParams(def *core.Def) (positions []int) {
	for i, param := range def.Params {
		parts, shrinks := map[*core.Var]bool{}, true
		var within func(t core.Term) bool
		within = func(t core.Term) bool {
			switch t := t.(type) {
			case *core.Local:
				return t.Var == param || parts[t.Var]
			case *core.Project:
				return within(t.X)
			default:
				return false
			}
		}
		var markParts func(scrutinee core.Term, p core.Pattern)
		markParts = func(scrutinee core.Term, p core.Pattern) {
			tuple, isTuple := scrutinee.(*core.Construct)
			if split, ok := p.(*core.ConPattern); ok && isTuple && tuple.Con == nil {
				for j, arg := range split.Args {
					markParts(tuple.Args[j], arg)
				}
			} else if _, whole := p.(*core.VarPattern); !whole && within(scrutinee) {
				for _, v := range core.PatternVars(p) {
					parts[v] = true
				}
			}
		}
		smaller := func(arg core.Term) bool {
			switch arg := arg.(type) {
			case *core.Prim:
				_, byConstant := arg.Args[len(arg.Args)-1].(*core.Literal)
				return arg.Op == core.Sub && byConstant && within(arg.Args[0])
			case *core.Local:
				return parts[arg.Var] && core.Shape(arg.Var.Type) != core.Int
			case *core.Construct:
				// As in `y :: rest`, which was matched just before.
				return len(arg.Args) > 0 && !slices.ContainsFunc(arg.Args, func(t core.Term) bool {
					local, ok := t.(*core.Local)
					return !ok || !parts[local.Var]
				})
			default:
				return within(arg)
			}
		}
		core.Inspector{Term: func(t core.Term) {
			switch t := t.(type) {
			case *core.Match:
				for _, arm := range t.Arms {
					markParts(t.Scrutinee, arm.Pattern)
				}
			case *core.App:
				if global, ok := t.Fn.(*core.Global); ok && slices.Contains(def.Group, global.Def) {
					shrinks = shrinks && slices.ContainsFunc(t.Args, smaller)
				}
			default:
			}
		}}.VisitTerm(def.Body)
		if shrinks {
			positions = append(positions, i)
		}
	}
	return positions
}

// A call is an application that was left folded, at the type arguments that its caller gave.
type call struct {
	app      *smt.Term
	typeArgs []*ty
	// steps is the log of its definition, once it has been unfolded.
	steps    []*step
	unfolded bool
}

func (m *machine) callAt(app *smt.Term, typeArgs []*ty) *call {
	for _, known := range m.calls[app] {
		if slices.EqualFunc(known.typeArgs, typeArgs, same) {
			return known
		}
	}
	c := &call{app: app, typeArgs: typeArgs}
	m.calls[app] = append(m.calls[app], c)
	return c
}

// definitionOf is the log that says what a call's value is.
func (m *machine) definitionOf(c *call) []*step {
	if !c.unfolded {
		c.unfolded = true
		c.steps = m.replay(nil, func() { m.unfoldCall(c.app, c.typeArgs, nil, true) })
	}
	return c.steps
}

// replay runs verified code apart from any path, for the facts that it leaves. Bound may be nil.
func (m *machine) replay(bound *[]*smt.Term, work func()) []*step {
	_, steps := m.scope(func() value {
		m.mode = mode{mute: true, exact: true, bound: bound}
		work()
		return nil
	})
	return steps
}

// unfoldCall assumes what is known of an application. If guard is set, nobody has vouched for the arguments:
// it is given each condition on them, and the signature is assumed as well.
func (m *machine) unfoldCall(app *smt.Term, typeArgs []*ty, guard func(*smt.Term), equation bool) {
	fn, terms := m.functions[app.Symbol], app.Args
	if fn.def.TypeSensitive {
		if terms = terms[len(fn.typeArgs):]; guard != nil {
			typeArgs = m.typesFrom(fn.typeArgs, app.Args)
		}
	}
	scope, types := m.root, m.root.bindTypes(fn.def.TypeParams, typeArgs)
	for i, v := range fn.def.Captured {
		scope = scope.bind(&v.Binder, m.valueOf(terms[i], m.evalType(v.Type, types)))
	}
	c := m.calleeOf(fn.def, typeArgs, scope)
	if terms = terms[len(fn.def.Captured):]; guard != nil && fn.def.Role == core.Nested {
		guard(m.defined(c))
	}
	take := func(_ argument, domain *ty) argument {
		term := terms[0]
		if terms = terms[1:]; guard != nil {
			typed, exact := m.hasType(term, domain)
			guard(m.And(typed, m.Bool(exact)))
		}
		return argument{value: m.trust(m.valueOf(term, domain), domain)}
	}
	args, signature := slices.Clone(fn.shape), &contract{comp: core.Tot(nil), outcome: c.ty}
	for i := range c.arity {
		t := signature.outcome
		args[i] = take(args[i], t.args[0])
		args[i].checkedAs, signature.comp = t.arrow.Param, t.arrow.Result
		signature.outcome, signature.env = m.result(t, args[i].value)
	}
	if len(args) > c.arity {
		in := m.walkInputs(signature.outcome.base, args[c.arity:], take)
		copy(args[c.arity:], in.args)
		signature = m.contractAt(signature.outcome, in)
	}
	result := m.valueOf(app, fn.result)
	if guard != nil {
		guard(m.silently(m.BoolSort(), func() *smt.Term { return m.precondition(signature) }))
		m.promise(signature, m.trust(result, signature.outcome))
	}
	if equation {
		m.unfounded = false
		if defined := m.equal(result, m.unfoldBody(c, args), fn.result); !m.unfounded {
			m.assume(defined)
		}
	}
}

// defined says that a local recursive function has been verified with the values that it captures.
func (m *machine) defined(c *callee) *smt.Term {
	key := symbolKey{def: c.def, name: ".defined", at: m.blankOf(tupleKind, nil, c.typeArgs)}
	return m.App(m.symbol(key, m.bools, m.surroundingTypes(c)...), m.surroundings(c)...)
}
