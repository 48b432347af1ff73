package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// definitions is what a machine remembers of the definitions that it has met.
type definitions struct {
	symbols   map[symbolKey]*smt.Symbol
	functions map[*smt.Symbol]*function
	// instances lists the blank type arguments at which each definition has been named.
	instances map[*core.Def][][]*ty
	constants map[symbolKey]value
	members   map[memberKey]value
	// vouched holds the applications that were made on a path where their arguments are known to be right,
	// and is false for one that was also made elsewhere.
	vouched map[*smt.Term]bool
	calls   map[*smt.Term][]*call
	// inlinedCalls lists where a definition that also has a symbol was unfolded at once.
	inlinedCalls map[*core.Def][]inlinedCall
	recursions   map[*core.Def]*Recursion
	measured     []*Recursion
	watched      map[*core.Def]bool
	unfolding
	// posts are the symbols for the outcomes of unknown WPs.
	posts []*smt.Symbol
	// pairs gives the function behind each symbol that asPair has made.
	pairs               map[*smt.Symbol]*core.Def
	quantifiesFunctions bool
	// domains lists, for each sort of function, the types outside which one of its lambdas is arbitrary.
	domains map[*smt.Sort][]*ty
	// These cache hidesKnowledge, handlesContinuation and endsAnywhere.
	hiding, handling, founded map[*core.Def]bool
	// around caches groupsAround.
	around map[*core.Def][]*core.Def
	// rechecked is true of the local functions of a definition that handles a continuation.
	rechecked map[*core.Def]bool
	// partlyRechecked holds the lambdas of such a definition if one of those, whose proof is not seen again, may reach it.
	partlyRechecked map[*core.Lambda]bool
	// failed lists the definitions that were wanted, and have errors.
	failed []*core.Def
	// cut is set if a definition was left folded because it lay too deep.
	cut bool

	dataPredicates, lengths map[*smt.Symbol]*ty
	expansions              map[expansionKey]*smt.Term
	extensions              map[*smt.Term]*smt.Term
	reads                   map[[2]*smt.Term]*smt.Term
	groundTerms             map[*smt.Term]bool
	junks                   map[*smt.Sort]*smt.Term
	ranks                   map[*smt.Sort]*smt.Symbol
}

func newDefinitions() definitions {
	return definitions{
		symbols: map[symbolKey]*smt.Symbol{}, functions: map[*smt.Symbol]*function{}, instances: map[*core.Def][][]*ty{},
		constants: map[symbolKey]value{}, members: map[memberKey]value{}, vouched: map[*smt.Term]bool{}, calls: map[*smt.Term][]*call{},
		inlinedCalls: map[*core.Def][]inlinedCall{}, recursions: map[*core.Def]*Recursion{}, pairs: map[*smt.Symbol]*core.Def{},
		dataPredicates: map[*smt.Symbol]*ty{}, lengths: map[*smt.Symbol]*ty{},
		expansions: map[expansionKey]*smt.Term{}, extensions: map[*smt.Term]*smt.Term{},
		reads: map[[2]*smt.Term]*smt.Term{}, groundTerms: map[*smt.Term]bool{}, junks: map[*smt.Sort]*smt.Term{},
	}
}

// A callee is a definition at its type arguments.
type callee struct {
	def      *core.Def
	typeArgs []*ty
	// env is the scope of its signature and its body.
	env *env
	// ty is its signature, and arity the number of arguments that it runs on.
	ty    *ty
	arity int
}

func (m *machine) global(t *core.Global, e *env) value {
	def, typeArgs := t.Def, m.evalTypes(t.TypeArgs, e)
	m.allWellFormed(t.TypeArgs, e)
	switch {
	case def.Source != nil:
		return m.recursiveComputation(def, typeArgs, e)
	case def.Role == core.Star:
		return m.starred(def, typeArgs)
	case def.Role == core.Action:
		return m.action(def, typeArgs)
	}
	c := m.calleeOf(def, typeArgs, e)
	if def.Repeats && def.Role == core.Derived && e.voice == loud && !m.mute {
		m.verifyDerived(c, blame(e, t.Span))
	}
	return m.definedBy(c)
}

// definedBy is the function or the constant that a definition gives.
func (m *machine) definedBy(c *callee) value {
	if c.arity > 0 {
		return &typed{stamp: stamp(m.tick()), ty: c.ty, callee: c}
	}
	return m.trust(m.constantValue(c), c.ty)
}

// action is an effect's action as its callers see it.
func (m *machine) action(def *core.Def, typeArgs []*ty) value {
	key := symbolKey{def: def, name: "action"}
	if len(typeArgs) == 0 && m.constants[key] != nil {
		return m.constants[key]
	}
	v := m.monitored(m.starred(def.Starred, typeArgs), m.evalTypeAs(def.Type, m.root.bindTypes(def.TypeParams, typeArgs), true), nil, acting)
	if len(typeArgs) == 0 {
		m.constants[key] = v
	}
	return v
}

func (m *machine) calleeOf(def *core.Def, typeArgs []*ty, e *env) *callee {
	c := &callee{def: def, typeArgs: typeArgs, env: m.root, arity: len(def.Params)}
	if e != nil && e.voice == vetted && runsComputation(def) {
		c.env = c.env.in(vetted)
	}
	for _, v := range def.Captured {
		c.env = c.env.bind(&v.Binder, e.lookup(&v.Binder))
	}
	c.env = c.env.bindTypes(def.TypeParams, typeArgs)
	if c.ty = m.evalType(def.Type, c.env); def.Body == nil {
		params, _ := def.Signature()
		c.arity = len(params)
	}
	return c
}

// constantValue is that of a definition without parameters.
func (m *machine) constantValue(c *callee) value {
	key := symbolKey{def: c.def, name: "constant", at: m.blankOf(tupleKind, nil, c.typeArgs)}
	if v := m.constants[key]; v != nil {
		return v
	}
	// What is learnt on the way would hold only on this path, so it is left to the facts about each term.
	v := m.silentValue(func() value {
		m.bound = nil
		return m.settle(m.invoke(c, nil, c.ty, nil))
	})
	if v == nil {
		v = m.named(c, nil, c.ty)
	}
	if len(c.typeArgs) == 0 {
		m.constants[key] = v
	}
	return v
}

// hasBody reports whether a definition may be unfolded: nothing is known of one until it is verified.
func (m *machine) hasBody(def *core.Def) bool {
	switch {
	case m.recursions[def] != nil:
		return false
	case def.Role != core.Ordinary:
		return def.Body != nil
	case slices.Contains(m.decl.Defs, def) || slices.Contains(m.failed, def):
		return false
	case def.Body == nil || !m.options.Verified(def):
		m.failed = append(m.failed, def)
		return false
	}
	return true
}

// invoke is the value of a definition at all its arguments, which have their types.
func (m *machine) invoke(c *callee, args []argument, result *ty, g *goal) value {
	def := c.def
	m.noteInstance(c)
	m.watchLate(def)
	var v value
	switch {
	case def.Builtin != "":
		v = m.builtin(c, args, result)
	case def.Group != nil && m.reentersAsTerm(def):
		// The call was shown to be smaller only within a domain, which a term does not have.
		if m.unfounded, m.withheld = true, true; m.speculation != nil {
			m.abandonSpeculation()
		}
		v = m.named(c, args, result)
	case !m.hasBody(def):
		v = m.named(c, args, result)
	case def.Group != nil:
		v = m.recursive(c, args, result)
	case m.isWatched(def) || m.bound != nil && m.hidesKnowledge(def):
		v = m.named(c, args, result)
	case m.inlined >= m.options.depth && m.speculation == nil && def.Role == core.Ordinary && (!result.delicate || result.kind == arrowKind && !result.isBlank()):
		m.cut, v = true, m.valueOf(m.applicationTerm(c, args, result), result)
	default:
		if !m.silent && m.hidesKnowledge(def) {
			m.inlinedCalls[def] = append(m.inlinedCalls[def], inlinedCall{c, args, result})
		}
		return m.inline(c, args, g)
	}
	return m.apply(v, context{goal: g})
}

func (m *machine) inline(c *callee, args []argument, g *goal) value {
	m.inlined++
	since, e := m.tick(), c.env
	if m.handlesContinuation(c.def) {
		e = e.in(loud)
	}
	v := m.resume(m.run(c.def.Term(), e, context{args: args, goal: g}), func(call *held) bool { return call.madeAt() >= since })
	m.inlined--
	return v
}

type inlinedCall struct {
	callee *callee
	args   []argument
	result *ty
}

// hidesKnowledge reports whether a definition's signature, or that of a local function in it, may say more than its body would show a solver.
// Under a quantifier there is no place to assume that, so the definition is named there instead.
func (m *machine) hidesKnowledge(def *core.Def) bool {
	hides, known := m.hiding[def]
	if !known {
		hides = saysMore(def)
		remember(&m.hiding, def, hides)
	}
	return hides
}

// remember adds to a cache that most declarations never need.
func remember[Key comparable, Answer any](cache *map[Key]Answer, key Key, answer Answer) {
	if *cache == nil {
		*cache = map[Key]Answer{}
	}
	(*cache)[key] = answer
}

func saysMore(def *core.Def) bool {
	_, comp := def.Signature()
	if def.Role != core.Ordinary || comp.Effect != nil {
		return false
	}
	_, refined := core.Resolve(comp.Result).(*core.Refined)
	subtle, recurses := false, false
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.LetRec:
			recurses = true
		case *core.Global, *core.Assert:
			subtle = true
		case *core.Prim:
			subtle = subtle || t.Op == core.Mul || t.Op == core.Div || t.Op == core.Mod
		default:
		}
	}}.VisitTerm(def.Body)
	return recurses || subtle && (refined || comp.HidesBody())
}

func (m *machine) noteInstance(c *callee) {
	sameBlanks := func(known []*ty) bool {
		return slices.EqualFunc(known, c.typeArgs, func(a, b *ty) bool { return a == b.blank })
	}
	if len(m.decl.Lemmas) > 0 && !slices.ContainsFunc(m.instances[c.def], sameBlanks) {
		m.instances[c.def] = append(m.instances[c.def], m.blankOf(tupleKind, nil, c.typeArgs).args)
	}
}

// named is a call that is left folded. Its definition can be assumed here later, if a proof needs it.
func (m *machine) named(c *callee, args []argument, result *ty) value {
	pair, onPath := m.asPair(c, args), !m.silent && m.bound == nil
	if pair != nil && (!onPath || m.needsDomains()) {
		return pair
	}
	app := m.applicationTerm(c, args, result)
	if !onPath {
		m.vouched[app] = false
		return m.valueOf(app, result)
	}
	if pair != nil {
		m.assume(m.Eq(app, formula(pair)))
	}
	if _, seen := m.vouched[app]; !seen {
		m.vouched[app] = true
	}
	if unknown := unknownWPs(c, args); unknown != nil && m.hasBody(c.def) {
		m.steps = append(m.steps, &step{kind: callStep, call: &call{app: app, typeArgs: c.typeArgs, unknownWPs: unknown}})
	} else if m.hasBody(c.def) {
		m.steps = append(m.steps, &step{kind: callStep, call: m.callAt(app, c.typeArgs)})
	} else if m.isOwnRecursion(c.def) {
		m.steps = append(m.steps, &step{kind: callStep, call: &call{app: app, typeArgs: c.typeArgs, own: true}})
	}
	return m.valueOf(app, result)
}

// isOwnRecursion reports whether def is a pure function whose body is being verified. Each call of it
// must be smaller, so by induction it has not only its contract there, but its definition too.
func (m *machine) isOwnRecursion(def *core.Def) bool {
	_, comp := def.Signature()
	return !m.mute && len(def.Group) == 1 && def.Role == core.Ordinary && m.recursions[def] != nil && comp.Effect == nil
}

// isWatched reports whether a lemma's pattern names a definition, which must then reach the solver by name.
func (m *machine) isWatched(def *core.Def) bool {
	if m.watched == nil {
		m.watched = map[*core.Def]bool{}
		for _, lemma := range m.decl.Lemmas {
			for _, global := range patternHeads(slices.Concat(lemma.Triggers...)) {
				m.watched[global.Def] = len(global.Def.Params) > 0
			}
		}
	}
	return m.watched[def]
}
