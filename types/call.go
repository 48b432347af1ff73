package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// An argument is one value argument of a call, with the parameter that it is for.
type argument struct {
	arrow *core.Arrow
	// expr is nil for an implicit argument that is left out.
	expr parser.Expr
	term core.Term
	t    core.Type
}

// call elaborates f applied to args, of which there may be none.
func (c *checker) call(at source.Span, f *callee, args []parser.Arg, want core.Type) (core.Term, core.Type) {
	inst, args := c.instantiate(at, f, args)
	arguments, comp, rest := c.pairUp(at, f, args)
	if len(rest) > 0 {
		want = nil
	}
	inst.expect(comp, want)
	c.arguments(inst.subst, arguments, comp)
	subst := inst.choose(arguments, comp)
	inst.requireUniformMetas(at, subst)
	name := c.inferImplicits(at, f, subst, arguments)
	result := &core.Comp{Kind: comp.Kind, Effect: subst.Instance(comp.Effect), Result: subst.Type(comp.Result)}
	term, t := c.perform(name(c.assemble(at, f, subst.Types, arguments, result.Result)), result)
	if len(rest) > 0 {
		return c.call(at, termCallee(term, t), rest, nil)
	}
	return term, t
}

// pairUp matches arguments with the parameters that the callee's type shows, up to its first effect.
func (c *checker) pairUp(at source.Span, f *callee, args []parser.Arg) (arguments []argument, comp *core.Comp, rest []parser.Arg) {
	if comp = core.Tot(f.t); f.performs != nil {
		comp = f.performs
	}
	if arrow, _ := comp.Result.(*core.Arrow); takesHiddenUnit(comp.Result) {
		arguments, comp = []argument{{arrow: arrow, term: unit(at), t: core.Unit}}, arrow.Result
	}
	for len(args) > 0 && comp.Effect == nil && comp.Kind != core.Ghost {
		if meta := unsolved(comp.Result); meta != nil {
			c.settle(meta, core.Func(c.fresh(), c.fresh()))
		}
		arrow, ok := core.Shape(comp.Result).(*core.Arrow)
		if !ok {
			if v, isVar := core.Shape(comp.Result).(*core.TypeVar); isVar && slices.Contains(f.typeParams, v) {
				break
			}
			panic(tooManyArguments(f, args[0].X, len(arguments), comp.Result))
		}
		if args[0].Implicit && !arrow.Implicit {
			panic(diag.New(diag.Type, args[0].X.At(), "%s takes no implicit argument here", f.name))
		}
		arg := argument{arrow: arrow}
		if args[0].Implicit == arrow.Implicit {
			arg.expr, args = args[0].X, args[1:]
		}
		arguments, comp = append(arguments, arg), arrow.Result
	}
	return arguments, comp, args
}

func tooManyArguments(f *callee, extra parser.Expr, taken int, t core.Type) *diag.Diagnostic {
	problem := diag.New(diag.Type, extra.At(), "%s takes %s, so this is one too many", f.name, plural(taken, "argument"))
	if taken == 0 {
		problem = diag.New(diag.Type, extra.At(), "this is given as an argument to a value of type `%s`, which is not a function", core.Show(t))
	}
	if core.Shape(t) == core.Unit {
		problem.Hint("is a `;` missing before it?")
	}
	return problem
}

// arguments elaborates the arguments. Functions come last, when the others have shown what they take.
func (c *checker) arguments(types *core.Subst, arguments []argument, comp *core.Comp) {
	if comp.Kind == core.Lemma && !c.ghost {
		defer c.lemmaArguments()()
	}
	subst := &core.Subst{TypeVars: types.TypeVars, Types: types.Types}
	for _, functions := range [...]bool{false, true} {
		for i := range arguments {
			arg := &arguments[i]
			if arg.expr == nil || isFunctionLiteral(arg.expr) != functions {
				continue
			}
			want := subst.Type(arg.arrow.Param.Type)
			switch {
			case isErased(want):
				leave := c.enterSpec()
				arg.term, arg.t = c.expr(arg.expr, want)
				leave()
			case functions:
				c.inArgument++
				arg.term, arg.t = c.expr(arg.expr, want)
				c.inArgument--
			default:
				arg.term, arg.t = c.expr(arg.expr, want)
			}
			arg.substituteInto(subst)
		}
	}
}

// lemmaArguments lets arguments be ghost or have effects, but not both: only their effects are run.
func (c *checker) lemmaArguments() (leave func()) {
	uses, performed := c.ghostUses, len(c.sink.performed)
	c.ghost = true
	return func() {
		if c.ghost = false; c.ghostUses > uses && len(c.sink.performed) > performed {
			panic(diag.New(diag.Effect, c.sink.performed[performed].Span, "an effect may not stand beside a ghost term in a lemma's arguments").
				Hint("name its result with `let` beforehand"))
		}
	}
}

func isFunctionLiteral(e parser.Expr) bool {
	switch unparen(e).(type) {
	case *parser.Fun, *parser.Function, *parser.Section:
		return true
	default:
		return false
	}
}

// substituteInto lets later types speak of the argument. One that is large or effectful is replaced by
// a variable that is nowhere in scope, so that the refinements about it are dropped from guesses.
func (arg *argument) substituteInto(subst *core.Subst) {
	param := arg.arrow.Param
	if param.Name == "_" || arg.term == nil {
		return
	}
	replacement := arg.term
	if budget := 12; !isSmallAndPure(arg.term, &budget) {
		replacement = core.Ref(arg.term.At(), core.NewVar("_", param.Span, nil))
	}
	subst.Vars, subst.Terms = append(subst.Vars, param), append(subst.Terms, replacement)
}

func isSmallAndPure(t core.Term, budget *int) bool {
	switch t.(type) {
	case *core.Literal, *core.Local, *core.Global, *core.App, *core.Prim, *core.Project, *core.Construct:
		*budget--
		small := *budget >= 0
		core.Children(t, func(child core.Term) { small = small && isSmallAndPure(child, budget) })
		return small
	default:
		return false
	}
}

// assemble builds the call. A constructor or the like that lacks arguments is eta-expanded.
func (c *checker) assemble(at source.Span, f *callee, typeArgs []core.Type, arguments []argument, result core.Type) core.Term {
	terms := make([]core.Term, len(arguments), max(f.arity, len(arguments)))
	for i, arg := range arguments {
		terms[i] = arg.term
	}
	if len(terms) >= f.arity {
		return core.Call(at, f.build(at, typeArgs, terms[:f.arity]), terms[f.arity:]...)
	}
	params, refs := make([]*core.Var, f.arity), make([]core.Term, f.arity)
	for i := range params {
		t := core.Type(nil)
		if i < len(arguments) {
			t = arguments[i].t
		} else {
			arrow, _ := core.Shape(result).(*core.Arrow)
			t, result = arrow.Param.Type, arrow.Result.Result
		}
		params[i] = core.NewVar("x", at, c.guess(t))
		refs[i] = core.Ref(at, params[i])
	}
	return core.Call(at, core.Fun(at, params, f.build(at, typeArgs, refs)), terms...)
}
