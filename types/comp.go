package types

import (
	"slices"
	"strconv"
	"strings"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// extras are the clauses of a definition's computation type that callers do not see.
type extras struct {
	decreases []core.Term
	triggers  [][]core.Term
	premise   core.Term
}

// clauses are the arguments of a computation type, sorted.
type clauses struct {
	// plain lists the arguments that have no label, and all lists `requires` and `ensures` among them too.
	plain, all                   []parser.Arg
	requires, ensures, decreases parser.Expr
	patterns                     *parser.List
}

func builtinComp(name string) (core.CompKind, bool) {
	switch name {
	case "Tot", "Pure", "PURE":
		return core.Total, true
	case "GTot", "Ghost", "GHOST":
		return core.Ghost, true
	case "Lemma":
		return core.Lemma, true
	case "M":
		return core.Monadic, true
	}
	return 0, false
}

// isComp reports whether e starts with the name of an effect.
func (c *checker) isComp(e parser.Expr) bool {
	head, _ := spine(e)
	name, ok := head.(*parser.Name)
	if !ok {
		return false
	}
	_, builtin := builtinComp(name.Text)
	return builtin && name.Module == "" || c.find(effects, name) != nil
}

// comp elaborates a computation type. Only a definition's own has extras to fill in.
func (c *checker) comp(e parser.Expr, own *extras) *core.Comp {
	head, args := spine(e)
	name, isName := head.(*parser.Name)
	if !c.isComp(e) {
		if isName && isCapitalised(name.Text) && !c.isType(e) && !isKind(name) {
			c.unknown(effects, name)
		}
		return core.Tot(c.typ(e))
	}
	given := c.splitClauses(args)
	var comp *core.Comp
	if c.find(effects, name) == nil {
		comp = c.pureComp(e.At(), name.Text, given)
	} else {
		switch m := c.lookup(effects, name).(type) {
		case *effect:
			return c.effectComp(e.At(), m, given, own)
		case *abbreviation:
			comp = c.abbreviatedComp(e.At(), name, m, given, own)
		default:
		}
	}
	c.extras(comp, given, own)
	return comp
}

func (c *checker) splitClauses(args []parser.Arg) clauses {
	var given clauses
	for _, arg := range args {
		switch x := unparen(arg.X).(type) {
		case *parser.Clause:
			slot := &given.decreases
			if x.Kind != parser.Decreases {
				given.all = append(given.all, parser.Arg{X: x.X})
				if slot = &given.requires; x.Kind == parser.Ensures {
					slot = &given.ensures
				}
			}
			if *slot != nil {
				panic(diag.New(diag.Type, x.Span, "there is a `%s` clause already", x.Kind).Also((*slot).At(), "it is here"))
			}
			*slot = x.X
			continue
		case *parser.List:
			if len(x.Elems) > 0 && patternKeyword(x.Elems[0]) != "" {
				given.patterns = x
				continue
			}
		default:
		}
		given.plain, given.all = append(given.plain, arg), append(given.all, arg)
	}
	return given
}

func (c *checker) pureComp(at source.Span, name string, given clauses) *core.Comp {
	kind, _ := builtinComp(name)
	comp := &core.Comp{Kind: kind, Result: core.Unit}
	if kind == core.Lemma {
		c.lemmaContract(at, comp, given)
		return comp
	}
	if len(given.plain) == 0 {
		panic(diag.New(diag.Type, at, "`%s` needs a result type", name))
	}
	comp.Result, given.plain = c.typ(given.plain[0].X), given.plain[1:]
	if (name == "Tot" || name == "GTot" || name == "M") && len(given.all) > 1 {
		panic(diag.New(diag.Type, at, "`%s` takes only a result type", name).
			Hint("put a result type of several words in parentheses; for a contract, write `Pure t (requires ...) (ensures ...)`"))
	}
	c.contract(at, comp, given)
	return comp
}

func (c *checker) lemmaContract(at source.Span, comp *core.Comp, given clauses) {
	if given.ensures == nil && len(given.plain) == 1 {
		given.ensures, given.plain = given.plain[0].X, nil
	}
	if given.ensures == nil || len(given.plain) > 0 {
		panic(diag.New(diag.Type, at, "a lemma is written `Lemma (claim)` or `Lemma (requires ...) (ensures ...)`"))
	}
	if given.requires != nil {
		comp.Requires = c.spec(given.requires, core.Prop)
	}
	if _, isFunction := unparen(given.ensures).(*parser.Fun); isFunction {
		comp.Ensures = c.spec(given.ensures, core.Func(core.Unit, core.Prop))
		return
	}
	claim := c.spec(given.ensures, core.Prop)
	comp.Ensures = core.Fun(claim.At(), []*core.Var{core.NewVar("_", claim.At(), c.guess(core.Unit))}, claim)
}

// effectComp elaborates `E args t` and the contract after it.
func (c *checker) effectComp(at source.Span, e *effect, given clauses, own *extras) *core.Comp {
	count := len(e.Params)
	if len(given.plain) <= count {
		panic(diag.New(diag.Type, at, "`%s` needs %s", e.Name, describeEffectArgs(e)))
	}
	comp := &core.Comp{Kind: core.Effectful, Effect: c.instance(e, given.plain), Result: c.typ(given.plain[count].X)}
	c.wantValueResult(given.plain[count].X.At(), e.Effect, comp.Result)
	given.plain = given.plain[count+1:]
	c.contract(at, comp, given)
	c.extras(comp, given, own)
	return comp
}

// wantValueResult refuses a computation as a result that the effect hands to its inputs, as continuations do:
// the type of a WP would star it, while the code passes it on as it is.
func (c *checker) wantValueResult(at source.Span, e *core.Effect, result core.Type) {
	check := func() {
		if !core.IsComputation(result) {
			return
		}
		negatives(e.Repr, func(t core.Type, _ bool) {
			if t == e.Result {
				panic(diag.New(diag.Effect, at, "the result of `%s` must be a value, but `%s` is a computation", e.Name, core.Show(result)).
					Hint("write a function with no `M`, or one in an effect: `unit -> E t`"))
			}
		})
	}
	check()
	c.deferred = append(c.deferred, check)
}

func describeEffectArgs(e *effect) string {
	if len(e.Params) == 0 {
		return "a result type"
	}
	return plural(len(e.Params), "type argument") + " and then a result type"
}

// instance elaborates an effect's arguments, which start args.
func (c *checker) instance(e *effect, args []parser.Arg) *core.Instance {
	instance := &core.Instance{Effect: e.Effect, Args: c.typeArgs(e.Params, args)}
	for i, arg := range instance.Args {
		c.wantExact(args[i].X.At(), arg)
	}
	return instance
}

func (c *checker) abbreviatedComp(at source.Span, name *parser.Name, a *abbreviation, given clauses, own *extras) *core.Comp {
	count := len(a.params)
	// An abbreviation that has no contract of its own may be given one.
	open := !a.body.HasContract() && len(given.plain) >= count
	if !open {
		countArgs(at, name.Text, given.all, count)
	}
	subst := c.abbreviationArgs(a, given.all)
	comp := *subst.Comp(a.body)
	c.checkExpansion(at, thunk(&comp))
	if own != nil && given.requires != nil {
		if i := slices.IndexFunc(subst.Terms, func(t core.Term) bool { return given.requires.At().Contains(t.At()) }); i >= 0 {
			own.premise = subst.Terms[i]
		}
	}
	if open {
		given.plain = given.plain[count:]
		c.contract(at, &comp, given)
	}
	return &comp
}

// thunk is the type `unit -> comp`.
func thunk(comp *core.Comp) core.Type {
	return &core.Arrow{Param: core.NewVar("_", source.Span{}, core.Unit), Result: comp}
}

// contract elaborates a WP, or a `requires` and an `ensures`.
func (c *checker) contract(at source.Span, comp *core.Comp, given clauses) {
	labelled := given.requires != nil || given.ensures != nil
	if len(given.plain) == 2 && !labelled {
		given.requires, given.ensures, given.plain = given.plain[0].X, given.plain[1].X, nil
	} else if len(given.plain) > 1 || len(given.plain) == 1 && labelled {
		panic(diag.New(diag.Type, at, "after its result type, this takes either a WP, or `requires` and `ensures`").
			Also(given.plain[0].X.At(), "this is one too many").Hint("put a result type of several words in parentheses"))
	}
	wp, pre, post := dmff.PureWP(comp.Result), core.Type(core.Prop), core.Type(core.Func(comp.Result, core.Prop))
	if comp.Effect != nil && (labelled || len(given.plain)+len(given.all) > 0) {
		repr := comp.Value()
		wp, pre, post = dmff.WPType(repr), dmff.PreType(repr), dmff.EnsuresType(repr)
	}
	if len(given.plain) == 1 {
		comp.WP = c.clause("a WP", given.plain[0].X, wp)
	}
	if given.requires != nil {
		comp.Requires = c.clause("`requires`", given.requires, pre)
	}
	if given.ensures != nil {
		comp.Ensures = c.clause("`ensures`", given.ensures, post)
	}
}

// clause elaborates a part of a contract. If the fault seems to be in what it takes, the error shows its form.
func (c *checker) clause(what string, e parser.Expr, want core.Type) (term core.Term) {
	problem := diag.Catch(func() { term = c.spec(e, want) })
	if problem == nil {
		return term
	}
	params, _ := (&core.Def{Type: want}).Signature()
	if len(params) == 0 || problem.Code != diag.Type && problem.Code != diag.Name {
		panic(problem)
	}
	outcome, isTuple := core.Shape(params[len(params)-1].Type).(*core.Tuple)
	fun, isFun := unparen(e).(*parser.Fun)
	if !isFun || len(fun.Params) != len(params) || isTuple && strings.Contains(problem.Message, core.Show(outcome)) {
		form := "fun"
		for _, param := range params {
			form += " (_:" + core.Show(param.Type) + ")"
		}
		problem.Hints = []string{"here " + what + " has the form `" + form + " -> ...`"}
	}
	panic(problem)
}

func (c *checker) extras(comp *core.Comp, given clauses, own *extras) {
	if given.patterns != nil && (own == nil || comp.Kind != core.Lemma) {
		panic(diag.New(diag.Type, given.patterns.Span, "only a top-level lemma may have a pattern"))
	}
	if own == nil {
		return
	}
	if given.decreases != nil {
		own.decreases = c.measure(given.decreases, comp)
	}
	if given.patterns != nil {
		own.triggers = c.triggers(given.patterns)
	}
}

// measure elaborates a `decreases` clause into its lexicographic parts.
func (c *checker) measure(e parser.Expr, comp *core.Comp) []core.Term {
	var measure []core.Term
	e = unparen(e)
	fun, readsInputs := e.(*parser.Fun)
	if readsInputs {
		e = unparen(fun.Body)
	}
	elems := []parser.Expr{e}
	if list, ok := e.(*parser.List); ok && list.Lexicographic {
		elems = list.Elems
	}
	for _, elem := range elems {
		size := c.fresh()
		want := core.Type(size)
		if readsInputs {
			if comp.Effect == nil {
				panic(diag.New(diag.Type, fun.Span, "a measure may be a function only in an effect, where it reads the inputs").
					Hint("write the input as a parameter, and measure that"))
			}
			inputs, _ := core.Inputs(comp.Value())
			for _, input := range slices.Backward(inputs) {
				want = core.Func(input.Type, want)
			}
			elem = &parser.Fun{Span: fun.Span, Params: fun.Params, Body: elem}
		}
		measure = append(measure, c.spec(elem, want))
		c.deferred = append(c.deferred, func() {
			if !core.Measurable(size) {
				panic(diag.New(diag.Type, elem.At(), "a measure must be an `int` or a datatype, but this is `%s`", core.Show(size)))
			}
		})
	}
	return measure
}

func patternKeyword(e parser.Expr) string {
	if head, args := spine(e); len(args) == 1 {
		if name, ok := head.(*parser.Name); ok && (name.Text == "SMTPat" || name.Text == "SMTPatOr") {
			return name.Text
		}
	}
	return ""
}

// triggers elaborates `[SMTPat a; SMTPat b]` and `[SMTPatOr [[...]; [...]]]`.
func (c *checker) triggers(list *parser.List) [][]core.Term {
	var all []core.Term
	for _, elem := range list.Elems {
		_, args := spine(elem)
		keyword := patternKeyword(elem)
		if keyword == "SMTPat" {
			all = append(all, c.spec(args[0].X, c.fresh()))
			continue
		}
		if keyword == "SMTPatOr" && len(list.Elems) == 1 {
			if choices, ok := unparen(args[0].X).(*parser.List); ok {
				return c.triggerChoices(choices)
			}
		}
		panic(diag.New(diag.Type, elem.At(), "expected `SMTPat (term)`"))
	}
	return [][]core.Term{all}
}

func (c *checker) triggerChoices(choices *parser.List) [][]core.Term {
	var triggers [][]core.Term
	for _, choice := range choices.Elems {
		list, ok := unparen(choice).(*parser.List)
		if !ok || len(list.Elems) == 0 {
			panic(diag.New(diag.Type, choice.At(), "expected `[SMTPat (term)]`"))
		}
		triggers = append(triggers, c.triggers(list)...)
	}
	return triggers
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
