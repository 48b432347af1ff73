package wp

import (
	"math"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// A Site is the place where a description will stand.
type Site struct {
	// Option is the standard type of that name.
	Option *core.TypeDecl
	// ByName says which pure functions are to be named, and CanWrite which types may be.
	ByName   func(*core.Def) bool
	CanWrite func(core.Type) bool
}

// Describe infers the contract of a function from its body, whatever contract it declares. It gives the
// function's computation type twice, in terms of its Params: with a WP, and with a pre- and a postcondition.
// Calls are taken as verified, and unfolded, but for those that the site wants by name.
// It panics with a diagnostic if the result cannot be written as source.
func Describe(def *core.Def, site Site) (asWP, asPair *core.Comp) {
	options := Options{Simplify: true, Verified: func(*core.Def) bool { return true }, depth: math.MaxInt}
	m := newMachine(&core.Decl{Defs: append([]*core.Def{def}, def.Group...)}, options)
	defer m.refuseEscape()
	m.entry = &entry{name: def.Name, span: def.Span, def: def}
	m.notes = &notes{canWrite: site.CanWrite, variables: map[*smt.Term]variable{}, binders: map[*smt.Symbol][]variable{}}
	c := m.calleeOf(def, m.genericTypes(def.TypeParams), nil)
	d := &description{scribe: newScribe(m, c, site.Option), origin: &origin{at: def.Span, call: def.Span}, nameless: map[*smt.Term]bool{}}
	d.skipsLemmas = m.surveyCallees(def, site.ByName)

	var comp core.Comp
	var found specs
	described, _ := m.scope(func() value {
		t, args := c.ty, []argument(nil)
		for _, param := range def.Params {
			x := m.fresh(t.args[0], param.Name)
			d.nameParam(x, t.args[0], param, def.Body)
			args, comp = append(args, argument{value: x, origin: d.origin, checkedAs: t.arrow.Param}), *t.arrow.Result
			t, _ = m.result(t, x)
		}
		if d.body = m.eval(def.Term(), c.env.in(loud)); comp.Effect == nil {
			found = d.run(args, t, comp.Result)
		} else {
			d.inputNames = dmff.InputNames(comp.Effect.Effect)
			found = d.runs(args, t.base, comp.Value())
		}
		return done{}
	})
	if described == nil {
		panic(diag.New(diag.Unsupported, def.Span, "`%s` cannot be called: one of its parameters has an empty type", def.Name))
	}
	if comp.Kind == core.Monadic {
		comp.Kind = core.Total
	}
	asWP, asPair = &core.Comp{Kind: comp.Kind, Effect: comp.Effect, Result: comp.Result, WP: found.wp}, &comp
	if comp.WP, comp.Requires, comp.Ensures = nil, found.requires, found.ensures; !d.demands {
		comp.Requires = nil
	}
	return asWP, asPair
}

// A description runs a function on unknown inputs, and reads its log back as specifications.
type description struct {
	*scribe
	body       value
	origin     *origin
	inputNames []string
	// nameless caches lacksName.
	nameless map[*smt.Term]bool
	// demands is true if some precondition is more than `True`.
	demands bool
	// skipsLemmas is true if some function that it unfolds was proved with a lemma.
	skipsLemmas bool
}

type specs struct{ wp, requires, ensures core.Term }

// runs describes a computation of type repr, whose written type is declared.
func (d *description) runs(args []argument, repr *ty, declared core.Type) specs {
	if repr.kind == tupleKind {
		wp, requires, ensures := &core.Construct{}, &core.Construct{}, &core.Construct{}
		for i, part := range repr.args {
			found := d.runs(joinArgs(args, quietly(projection(i))), part, core.FieldType(declared, nil, i))
			wp.Args, requires.Args, ensures.Args = append(wp.Args, found.wp), append(requires.Args, found.requires), append(ensures.Args, found.ensures)
		}
		return specs{wp, requires, ensures}
	}
	arrow, _ := core.Shape(declared).(*core.Arrow)
	name := "s"
	if len(d.inputs) < len(d.inputNames) {
		name = d.inputNames[len(d.inputs)]
	}
	input := core.NewVar(name, d.entry.span, core.Inferred(dmff.WPType(arrow.Param.Type)))
	x := d.fresh(repr.args[0], name)
	run, seen := x, x
	if repr.args[0].lazy {
		eachTerm(x, func(t *smt.Term) { d.nameless[t] = true })
		run, seen = d.unknownContinuation(x, repr.args[0], repr, &core.Comp{WP: &core.Literal{}}, d.origin)
	}
	d.name(seen, core.Ref(input.Span, input))
	d.inputs = append(d.inputs, input)
	args = joinArgs(args, []argument{{value: run, origin: d.origin}})
	var found specs
	if rest, _ := d.result(repr, x); arrow.Result.Kind == core.Monadic {
		found = d.run(args, rest, arrow.Result.Result)
	} else {
		found = d.runs(args, rest, arrow.Result.Result)
	}
	d.inputs = d.inputs[:len(d.inputs)-1]
	under := func(t core.Term) core.Term { return core.Fun(input.Span, []*core.Var{input}, t) }
	return specs{under(found.wp), under(found.requires), under(found.ensures)}
}

// run describes the body at all its arguments. The written type of its outcome is declared.
func (d *description) run(args []argument, outcomeType *ty, declared core.Type) specs {
	post := core.NewVar("p", d.entry.span, core.Inferred(core.Func(declared, core.Prop)))
	p, r := d.Const("p", d.FuncSort(d.sortOf(outcomeType), d.BoolSort())), d.unknown(outcomeType, "r")
	d.known[p] = core.Ref(post.Span, post)
	result, unpack := d.outcomePattern(r, outcomeType, declared)
	at := &ending{post: p, result: r, ty: outcomeType, began: d.tick()}
	d.notes.running = true
	found := d.account(at, func() value {
		return d.resume(d.apply(d.body, context{args: args}), func(call *held) bool { return call.madeAt() >= at.began })
	})
	d.notes.running = false

	given := d.factsIn(d.steps)
	requires := d.simplified(found.requires, given)
	d.demands = d.demands || !requires.IsTrue()
	afterwards := d.And(given, requires, d.factsIn(d.replay(nil, func() { d.trustAnew(r, outcomeType) })))
	return specs{
		wp:       core.Fun(post.Span, []*core.Var{post}, d.read(d.simplified(found.wp, given), given)),
		requires: d.read(requires, given),
		ensures:  core.Fun(result.Span, []*core.Var{result}, unpack(d.read(d.simplified(d.Not(found.excludes), afterwards), afterwards))),
	}
}

// factsIn is what some steps assume outright.
func (d *description) factsIn(steps []*step) *smt.Term {
	facts := d.True()
	for _, s := range steps {
		if s.kind == assumeStep || s.kind == backgroundStep {
			facts = d.And(facts, s.term)
		}
	}
	return facts
}

// outcomePattern names the parts of the unknown outcome. Unpack brings them into scope, given the whole.
func (d *description) outcomePattern(r value, t *ty, declared core.Type) (whole *core.Var, unpack func(core.Term) core.Term) {
	first := true
	var pattern func(v value, t *ty, declared core.Type) core.Pattern
	pattern = func(v value, t *ty, declared core.Type) core.Pattern {
		if t.blank.kind == tupleKind && t.blank != d.unit {
			tuple := &core.ConPattern{}
			for i, part := range t.blank.args {
				tuple.Args = append(tuple.Args, pattern(d.rawField(v, nil, i), part, core.FieldType(declared, nil, i)))
			}
			return tuple
		}
		part := core.NewVar("r", d.entry.span, declared)
		if !first {
			part.Name = d.newValueName(d.coreType(t), part.Name)
		}
		first = false
		d.name(v, core.Ref(part.Span, part))
		return &core.VarPattern{Var: part}
	}
	whole = core.NewVar("r", d.entry.span, core.Inferred(d.coreType(t)))
	arm := core.Arm{Pattern: pattern(r, t, declared)}
	return whole, func(body core.Term) core.Term {
		arm.Body = body
		return &core.Match{Scrutinee: core.Ref(whole.Span, whole), Arms: []core.Arm{arm}, Type: core.Prop}
	}
}

// nameParam says what stands for a parameter, and for the variables of its pattern if it has one.
func (d *description) nameParam(x value, t *ty, param *core.Var, body core.Term) {
	d.name(x, core.Ref(param.Span, param))
	var within func(v value, p core.Pattern)
	within = func(v value, p core.Pattern) {
		switch p := p.(type) {
		case *core.VarPattern:
			if p.Var != nil {
				d.name(v, core.Ref(p.Var.Span, p.Var))
			}
		case *core.ConPattern:
			for i, arg := range p.Args {
				within(d.rawField(v, p.Con, i), arg)
			}
		default:
		}
	}
	core.Inspector{Term: func(term core.Term) {
		if match, ok := term.(*core.Match); ok && t.blank.isProduct() {
			if local, ok := match.Scrutinee.(*core.Local); ok && local.Var == param && param.Span.Contains(local.Span) {
				d.rebuild(x)
				within(x, match.Arms[0].Pattern)
			}
		}
	}}.VisitTerm(body)
}
