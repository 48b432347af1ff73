package wp

import (
	"math"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// Options say how to make obligations.
type Options struct {
	// Simplify turns on the simplifier and the built-in prover.
	Simplify bool
	// Verified reports whether an earlier definition was proved. It may wait for the answer.
	Verified func(*core.Def) bool
	// Stop, once it is closed, ends the evaluation as a limit does.
	Stop <-chan struct{}
	// Induction, if it is set, lets a lemma assume itself at smaller arguments.
	Induction *Induction
	// depth is how many definitions may be unfolded within each other.
	depth int
	// mixesReadings is set if a first evaluation found both readings of continuations.
	mixesReadings bool
	// folded lists the recursive groups that an earlier evaluation found it could not compute.
	folded []*core.Def
}

// Obligations evaluates a declaration. It panics with a diagnostic if that passes a limit or is not supported.
func Obligations(decl *core.Decl, options Options) *Problem {
	// Most obligations need little of what is called, and a chain of calls must not cost its length at each link.
	const shallow = 3
	options.depth = shallow
	p := evaluate(decl, options)
	if p.m.cut && len(p.Open()) > 0 {
		options.depth = math.MaxInt
		p = evaluate(decl, options)
	}
	return p
}

func newMachine(decl *core.Decl, options Options) *machine {
	m := &machine{Builder: smt.NewBuilder(options.Simplify), options: options, decl: decl, fuel: MaxSteps, definitions: newDefinitions()}
	m.initTypes()
	return m
}

// refuseEscape is deferred, to report a marker that got past its WP.
func (m *machine) refuseEscape() {
	if m.escaping != nil {
		_ = recover()
		panic(diag.New(diag.Unsupported, m.entry.span, "a WP that `%s` uses keeps its postcondition inside a value", m.entry.name))
	}
}

func evaluate(decl *core.Decl, options Options) (p *Problem) {
	m := newMachine(decl, options)
	m.mayRestart = true
	defer func() {
		if m.restartWithout != nil {
			_ = recover()
			options.folded = append(options.folded, m.restartWithout)
			p = evaluate(decl, options)
		}
	}()
	defer m.refuseEscape()
	m.verifyGroup(decl.Defs, func(def *core.Def) *callee {
		m.entry = &entry{name: def.Name, span: def.Span, def: def}
		return m.calleeOf(def, m.genericTypes(def.TypeParams), nil)
	})
	for _, law := range decl.Laws {
		m.entry = &entry{name: decl.Name, span: law.Span, law: law}
		m.side(func() { m.verifyLaw(law) })
	}
	m.mayRestart = false
	if m.readings.byContract && m.readings.asTerm && !options.mixesReadings {
		options.mixesReadings = true
		return evaluate(decl, options)
	}
	return newProblem(m)
}

func (m *machine) genericTypes(params []*core.TypeVar) []*ty {
	types := make([]*ty, len(params))
	for i, param := range params {
		types[i] = m.genericType(param)
	}
	return types
}

// verifyGroup checks the definitions of one `let` against their signatures.
func (m *machine) verifyGroup(defs []*core.Def, begin func(*core.Def) *callee) {
	if len(defs) > 0 && defs[0].Group != nil {
		m.askTooMuch() // a formula has only the first of the measures
		defer m.beginRecursion(defs)()
	}
	for _, def := range defs {
		c := begin(def)
		e, body := c.env.in(loud), m.entry
		if def.Role != core.Nested {
			m.entry = &entry{name: body.name, span: body.span, def: def, inSignature: true}
		}
		m.wellFormed(def.Type, e)
		if m.entry = body; def.Body != nil {
			m.side(func() {
				d := &definition{callee: c, entry: m.entry}
				m.try(trial{fn: m.eval(def.Term(), e), origin: blame(e, def.Span), definition: d}, c.ty)
			})
		}
	}
}

// verifyDerived checks a derived WP. Its definition was verified for functions, which give one result each time.
// A WP may allow several.
func (m *machine) verifyDerived(c *callee, site *origin) {
	switch {
	case c.def.Group == nil:
		m.checkFunction(m.eval(c.def.Term(), c.env.in(loud)), c.ty, site, nil)
	case !m.inProgress(c):
		m.verifyGroup(c.def.Group, func(def *core.Def) *callee { return m.calleeOf(def, m.genericTypes(def.TypeParams), nil) })
	}
}

func (m *machine) letRec(t *core.LetRec, e *env) {
	calleeOf := func(def *core.Def) *callee { return m.calleeOf(def, m.evalTypes(core.TypesOf(def.TypeParams), e), e) }
	// A verified group needs no second look for a continuation's sake: what it captures is checked whole, as a term.
	if e.voice == loud && !m.mute && (m.strict || !m.rechecked[t.Defs[0]]) {
		m.verifyGroup(t.Defs, calleeOf)
	}
	for _, def := range t.Defs {
		// To say that of a translated group would make terms of its computations, and check them at every input.
		if !m.silent && def.Source == nil {
			m.assume(m.defined(calleeOf(def)))
		}
	}
}

// A definition is one whose body is being checked against its signature. Its methods do nothing if it is nil.
type definition struct {
	*callee
	entry *entry
	// entered is true once a pure body has begun to run.
	entered bool
}

func (d *definition) paramName(index int, declared *core.Var) string {
	if d != nil && index < len(d.def.Params) {
		return d.def.Params[index].Name
	}
	return declared.Name
}

// record adds an input to those that counterexamples show.
func (d *definition) record(name string, v value, t *ty) {
	if d != nil && d.def.Role != core.Nested && d.def.Role != core.Derived {
		d.entry.inputs = append(slices.Clip(d.entry.inputs), input{name, v, t})
	}
}

// fork gives one part of a pair of computations inputs of its own, until the function that it gives is called.
func (d *definition) fork(m *machine) (restore func()) {
	if d == nil {
		return func() {}
	}
	outer := d.entry
	inner := *outer
	inner.inSignature = true // the interpreter is given whole inputs only
	d.entry, m.entry = &inner, &inner
	return func() { d.entry, m.entry = outer, outer }
}

// enter is called just before the body runs.
func (d *definition) enter(m *machine, args []argument) {
	if d == nil || d.entered || d.arity == 0 {
		return
	}
	d.entered = len(args) == d.arity
	if r := m.recursions[d.def]; r != nil {
		r.caller = nil
		r.caller = m.measures(r, d.callee, args, d.env.in(loud))
	}
	if d.def.Role == core.Ordinary && m.options.Induction != nil {
		m.assumeInduction(d.callee, args, m.options.Induction)
	}
}

// suspect notes the claim that nothing satisfies the definition's `requires`.
func (d *definition) suspect(m *machine, c *contract, pre *smt.Term) {
	requires := c.comp.Requires
	if d != nil && d.def.Premise != nil {
		requires = d.def.Premise
	}
	if d != nil && d.def.Role == core.Ordinary && requires != nil && c.comp.Kind != core.Lemma && !isLiterallyFalse(requires) {
		m.side(func() {
			m.raise(Obligation{Code: diag.Vacuous, Span: requires.At(), Subject: d.def.Name, term: m.Not(pre)})
		})
	}
}

func isLiterallyFalse(t core.Term) bool {
	switch t := t.(type) {
	case *core.Lambda:
		return isLiterallyFalse(t.Body)
	case *core.Check:
		return isLiterallyFalse(t.X)
	case *core.Match:
		return isLiterallyFalse(t.Arms[0].Body) && len(t.Arms) == 1
	case *core.Literal:
		return !t.Bool
	default:
		return false
	}
}

func (m *machine) verifyLaw(law *core.Law) {
	e := m.root.bindTypes(law.TypeParams, m.genericTypes(law.TypeParams))
	for _, v := range law.Vars {
		t := m.evalType(v.Type, e)
		x := m.fresh(t, v.Name)
		e, m.entry.inputs = e.bind(&v.Binder, x), append(m.entry.inputs, input{v.Name, x, t})
	}
	m.exact = true
	m.pointwise(m.eval(law.Left, e), m.eval(law.Right, e), m.evalType(law.Type, e), law)
}

// pointwise raises the obligations for two values to be equal, with functions compared by their results.
func (m *machine) pointwise(a, b value, t *ty, law *core.Law) {
	switch t = t.shape(); {
	case t.kind == arrowKind:
		x := m.fresh(t.args[0], "input")
		m.entry.inputs = append(m.entry.inputs, input{"input", x, t.args[0]})
		result, _ := m.result(t, x)
		m.pointwise(m.call(a, x), m.call(b, x), result, law)
	case t.kind == tupleKind && t.delicate:
		for i, part := range t.args {
			m.side(func() { m.pointwise(m.project(a, nil, i), m.project(b, nil, i), part, law) })
		}
	default:
		m.assert(m.equal(a, b, t.blank), Obligation{Code: law.Code, Span: law.Span, Subject: law.Name})
	}
}
