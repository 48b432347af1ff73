package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A gatherer finds the facts that hold everywhere and bear on a formula: the definitions of what no path vouches
// for, of predicates and of collections, and the lemmas with patterns. The facts bring more terms, round by round.
type gatherer struct {
	*Query
	walker *smt.Walker
	found  []*smt.Term
	// unfolding is false in the last round, and for what lemmas mention.
	unfolding bool
	// described holds the applications whose facts are in, and whether their definitions are too.
	described map[*smt.Term]bool
	// anyValue has the constants that stand for the arguments of an application under a quantifier.
	anyValue map[position]*smt.Term
	lambdas  map[*smt.Sort][]*smt.Term
	applied  map[*smt.Sort][]*smt.Term
	linked   map[[2]*smt.Term]bool
	stated   map[symbolKey]bool
	byCases  map[*function]bool
	// passed lists the unknown functions that are arguments, each of which some lambda may equal.
	passed []*smt.Term
	// quantifiers may range over functions, and outcomes holds the strongest postcondition of each unknown WP.
	quantifiers, outcomes []*smt.Term
	// extensional lets functions be equal when their results are.
	extensional bool
}

type position struct {
	sort  *smt.Sort
	index int
}

func (q *Query) axioms(formula *smt.Term, forLaws bool) []*smt.Term {
	g := &gatherer{
		Query: q, walker: q.m.NewWalker(), described: map[*smt.Term]bool{}, anyValue: map[position]*smt.Term{},
		lambdas: map[*smt.Sort][]*smt.Term{}, applied: map[*smt.Sort][]*smt.Term{}, linked: map[[2]*smt.Term]bool{},
		stated: map[symbolKey]bool{}, byCases: map[*function]bool{}, extensional: forLaws || q.level.Background,
	}
	// After the rounds that unfold, a few more say what the signatures and the collections promise.
	const closingRounds = 3
	pending, lastUnfolding := []*smt.Term{formula}, max(q.level.Depth-1, 0)
	for round := 0; len(pending) > 0; round++ {
		if round >= q.level.Depth+closingRounds {
			q.Partial = true
			break
		}
		from := len(g.found)
		g.unfolding = round < q.level.Depth
		for _, t := range pending {
			g.walker.Walk(t, g.visit)
		}
		g.linkFunctions()
		if round == 0 {
			g.instantiateFunctions()
		}
		if pending = slices.Clone(g.found[from:]); round == lastUnfolding || round < lastUnfolding && len(pending) == 0 {
			round, from = lastUnfolding, len(g.found)
			g.addLemmas()
			pending = append(pending, g.found[from:]...)
		}
	}
	return g.found
}

func (g *gatherer) add(fact *smt.Term) {
	if !fact.IsTrue() {
		g.found = append(g.found, fact)
	}
}

func (g *gatherer) visit(t *smt.Term) {
	m := g.m
	switch t.Op {
	case smt.OpApp:
		if m.quantifiesFunctions && slices.Contains(m.posts, t.Symbol) && t.Args[0].Closed() {
			r := m.Const("r", t.Args[1].Sort)
			g.outcomes = append(g.outcomes, m.Lambda(r, m.App(t.Symbol, t.Args[0], r)))
		}
		if def := m.pairs[t.Symbol]; def != nil {
			g.leaveFolded(def)
		}
		if m.functions[t.Symbol] != nil && !m.vouched[t] || m.dataPredicates[t.Symbol] != nil || m.lengths[t.Symbol] != nil {
			g.describe(t)
		}
	case smt.OpEq:
		if fact := m.extensions[t]; fact != nil {
			g.add(fact)
		}
		if sort := t.Args[0].Sort; sort.Kind == smt.ArrayKind && sort.Args[1] == m.BoolSort() && t.Closed() && g.level.Background {
			g.add(m.sameMembers(t))
		}
		if t.Args[0].Op == smt.OpLambda && t.Args[1].Op == smt.OpLambda && t.Closed() {
			if g.Partial = g.Partial || !g.level.Background; g.level.Background {
				g.add(m.Implies(t, m.sameResults(t.Args[0], t.Args[1])))
			}
		}
	case smt.OpMul:
		g.Nonlinear = true
	case smt.OpDiv, smt.OpMod:
		g.Nonlinear = g.Nonlinear || t.Args[1].Op != smt.OpInt
		if t.Closed() {
			g.add(m.WithoutMultiples(t))
		}
	case smt.OpField, smt.OpConstruct:
		if g.ranked && t.Closed() {
			g.add(m.rankFacts(t))
		}
	case smt.OpForall:
		if m.quantifiesFunctions && t.Closed() {
			g.quantifiers = append(g.quantifiers, t)
		}
	case smt.OpLambda:
		if t.Closed() {
			g.lambdas[t.Sort] = append(g.lambdas[t.Sort], t)
		}
	case smt.OpApply:
		if x := t.Args[1]; x.Sort.Kind == smt.FuncKind && x.Op != smt.OpLambda && x.Closed() && !slices.Contains(g.passed, x) {
			g.passed = append(g.passed, x)
		}
		if t.Args[0].Op != smt.OpLambda && !slices.Contains(g.applied[t.Args[0].Sort], t.Args[1]) {
			g.applied[t.Args[0].Sort] = append(g.applied[t.Args[0].Sort], t.Args[1])
		}
	default:
	}
}

// describe adds the facts about an application. Under a quantifier, they are stated for any values of the arguments that depend on it.
func (g *gatherer) describe(app *smt.Term) {
	m := g.m
	var vars []*smt.Term
	if !app.Closed() {
		args := slices.Clone(app.Args)
		for i, arg := range args {
			if at := (position{arg.Sort, i}); !arg.Closed() {
				if g.anyValue[at] == nil {
					g.anyValue[at] = m.Const("x", arg.Sort)
				}
				args[i], vars = g.anyValue[at], append(vars, g.anyValue[at])
			}
		}
		app = m.App(app.Symbol, args...)
	}
	if _, done := g.described[app]; done {
		return
	}
	g.described[app] = true
	fn, unfolding := m.functions[app.Symbol], g.unfolding
	if fn != nil && len(vars) > 0 && g.level.Background {
		if steering := g.defineByCases(fn); steering >= 0 && slices.Contains(vars, app.Args[steering]) {
			unfolding = false // at any argument at all, the solver would unfold it for ever
		}
	}
	g.add(m.Forall(vars, [][]*smt.Term{{app}}, g.factsAbout(app, len(vars) > 0, unfolding)))
	if fn != nil && len(vars) > 0 {
		// The quantifier must also see the calls that were unfolded on the spot.
		for _, inlined := range m.inlinedCalls[fn.def] {
			g.describe(m.silently(app.Sort, func() *smt.Term { return m.applicationTerm(inlined.callee, inlined.args, inlined.result) }))
		}
	}
}

// defineByCases states a function that recurses on a datatype with one equation for each constructor. Those fire
// on the terms that the solver itself makes. It gives the position of that argument, or -1 if there is none.
func (g *gatherer) defineByCases(fn *function) int {
	m, sorts := g.m, fn.symbol.Args
	if fn.def.Group == nil || !m.hasBody(fn.def) || slices.Contains(fn.params, nil) {
		return -1
	}
	i := slices.IndexFunc(m.steeringParams(fn.def), func(i int) bool { return fn.params[i].isRecursive() })
	if i < 0 {
		return -1
	}
	steering := len(sorts) - len(fn.params) + m.steeringParams(fn.def)[i]
	if g.byCases[fn] {
		return steering
	}
	g.byCases[fn] = true
	for _, ctor := range sorts[steering].Constructors {
		var vars []*smt.Term
		unknowns := func(sorts []*smt.Sort) []*smt.Term {
			for _, sort := range sorts {
				vars = append(vars, m.Const("x", sort))
			}
			return slices.Clone(vars[len(vars)-len(sorts):])
		}
		args := unknowns(sorts)
		args[steering] = m.Construct(ctor, unknowns(ctor.Fields)...)
		app := m.App(fn.symbol, args...)
		g.add(m.Forall(slices.Delete(vars, steering, steering+1), [][]*smt.Term{{app}}, g.factsAbout(app, true, true)))
	}
	return steering
}

func (g *gatherer) factsAbout(app *smt.Term, quantified, unfolding bool) *smt.Term {
	m := g.m
	if m.lengths[app.Symbol] != nil {
		return m.Le(m.Int64(0), app)
	}
	if blank := m.dataPredicates[app.Symbol]; blank != nil {
		if g.Partial = true; !unfolding || quantified && !g.level.Background {
			return m.True()
		}
		return m.unfoldPredicate(app, blank)
	}
	fn := m.functions[app.Symbol]
	switch {
	case fn.builtin == core.SetUnion || fn.builtin == core.SetIntersect || fn.builtin == core.SetSubset:
		return m.setFacts(app)
	case fn.builtin != "":
		return m.sequenceFacts(app, fn.result)
	case slices.Contains(m.decl.Defs, fn.def):
		// Not even its signature may be assumed, but at calls that are shown to be smaller.
		return m.True()
	}
	// A local function is defined only where its `let rec` was passed outside any quantifier.
	g.Partial = g.Partial || fn.def.Role == core.Nested
	equation := m.hasBody(fn.def)
	if equation && fn.def.Group != nil {
		if g.budget--; !unfolding || g.budget < 0 {
			equation = false
			g.leaveFolded(fn.def)
		}
	}
	// Its calls are found in the next round, so none is vouched for.
	guard := m.True()
	steps := m.replay(&binder{vars: slices.Clone(app.Args)}, func() {
		m.unvouched = true
		m.unfoldCall(&call{app: app, typeArgs: fn.typeArgs}, func(cond *smt.Term) {
			if guard = m.And(guard, cond); guard.IsFalse() {
				m.deadEnd()
			}
		}, equation)
	})
	return m.Implies(guard, g.all(steps, 0))
}

// addLemmas states the verified lemmas whose patterns may fire. One may bring what another waits for.
func (g *gatherer) addLemmas() {
	const rounds = 3
	m := g.m
	for round, added := 0, true; round < rounds && added; round++ {
		added = false
		for _, lemma := range m.decl.Lemmas {
			for _, typeArgs := range m.lemmaInstances(lemma) {
				key := symbolKey{def: lemma, at: m.blankOf(tupleKind, nil, typeArgs)}
				if g.stated[key] || !m.options.Verified(lemma) {
					continue
				}
				if g.stated[key] = true; !g.level.Background {
					g.Partial = true
					return
				}
				g.add(m.statement(m.calleeOf(lemma, typeArgs, nil), nil, nil))
				added = true
			}
		}
	}
}
