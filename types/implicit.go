package types

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// inferImplicits fills in each implicit WP from the function that it describes. That function is then
// needed twice, so the result names it before a call, after whatever is to be evaluated before it.
func (c *checker) inferImplicits(at source.Span, f *callee, subst *core.Subst, arguments []argument) func(core.Term) core.Term {
	// describes maps each such function to its WP. Of those that need evaluating, last is the last.
	var describes map[int]int
	last := -1
	for i, wp := range arguments {
		if wp.term != nil {
			continue
		}
		j := describedArgument(at, wp.arrow.Param, arguments)
		if describes == nil {
			describes = map[int]int{}
		}
		if describes[j] = i; !core.IsAtom(arguments[j].term) {
			last = max(last, j)
		}
	}
	var named []*core.Let
	name := func(term core.Term, t core.Type) *core.Var {
		v := core.NewVar("_", term.At(), c.guess(t))
		named = append(named, &core.Let{Span: at, Var: v, Value: term})
		return v
	}
	for j := range arguments {
		arg := &arguments[j]
		if i, described := describes[j]; described {
			where, fn := arg.term.At(), name(arg.term, arg.t)
			arguments[i].term = c.wpOf(core.Ref(where, fn), hasWrittenContract(arg.term), arg.arrow.Param.Type, subst)
			arg.term = &core.Given{Span: where, X: core.Ref(where, fn)}
		} else if j < last && arg.expr != nil && !core.IsAtom(arg.term) {
			arg.term = core.Ref(arg.term.At(), name(arg.term, arg.t))
		}
	}
	return func(call core.Term) core.Term {
		if app, ok := call.(*core.App); ok && last >= 0 && f.arity == 0 && len(f.typeParams) == 0 && !core.IsAtom(app.Fn) {
			fn := core.NewVar("_", app.Fn.At(), c.guess(f.t))
			named = slices.Insert(named, 0, &core.Let{Span: at, Var: fn, Value: app.Fn})
			app.Fn = core.Ref(fn.Span, fn)
		}
		for _, let := range slices.Backward(named) {
			let.Body, call = call, let
		}
		return call
	}
}

// describedArgument is the position of the function that an implicit parameter is the WP of.
func describedArgument(at source.Span, wp *core.Var, arguments []argument) int {
	j := slices.IndexFunc(arguments, func(arg argument) bool { return arg.expr != nil && describedBy(arg.arrow.Param.Type, wp) })
	if j < 0 {
		panic(diag.New(diag.Type, at, "the implicit argument `%s` cannot be inferred", wp.Name).
			Also(wp.Span, "declared here").Hint("give it by hand, as `#(...)`"))
	}
	return j
}

// describedBy reports whether t is `x -> ... -> E a (w x ...)`, where w is given all the parameters but the units.
func describedBy(t core.Type, w *core.Var) bool {
	params, comp := (&core.Def{Type: t}).Signature()
	params = slices.DeleteFunc(params, isUnitParam)
	return comp.Effect != nil && slices.Equal(callOfVars(comp.WP), append([]*core.Var{w}, params...)) &&
		len(varsIn(comp.Result)) == 0 && isWPFor(comp, w.Type, len(params))
}

// callOfVars lists the function and the arguments of a call, or a term that is no call. It has a nil for each that is no variable.
func callOfVars(t core.Term) (parts []*core.Var) {
	switch t := t.(type) {
	case *core.Local:
		return []*core.Var{t.Var}
	case *core.Check:
		return callOfVars(t.X)
	case *core.App:
		parts = callOfVars(t.Fn)
		for _, arg := range t.Args {
			parts = append(parts, onlyVar(arg))
		}
		return parts
	case *core.Where:
		parts = callOfVars(t.Body)
		for i, v := range parts {
			if j := slices.Index(t.Subst.Vars, v); j >= 0 {
				parts[i] = onlyVar(t.Subst.Terms[j])
			}
		}
		return parts
	default:
		return []*core.Var{nil}
	}
}

// onlyVar is the variable that a term stands for, or nil.
func onlyVar(t core.Term) *core.Var {
	if parts := callOfVars(t); len(parts) == 1 {
		return parts[0]
	}
	return nil
}

// isWPFor reports whether t, after some parameters, is just the type of comp's WPs. An inferred WP is known to have no other.
func isWPFor(comp *core.Comp, t core.Type, params int) bool {
	for range params {
		arrow, ok := core.Shape(t).(*core.Arrow)
		if !ok || arrow.Result.HasContract() {
			return false
		}
		t = arrow.Result.Value()
	}
	return identical(core.Unrefined(t), dmff.WPType(comp.Value()))
}

func isUnitParam(param *core.Var) bool {
	return param.Name == "_" && core.Resolve(param.Type) == core.Unit
}

// hasWrittenContract reports whether a term names a function that its callers know only by its contract.
func hasWrittenContract(term core.Term) bool {
	switch term.(type) {
	case *core.Local, *core.Global:
	default:
		return false
	}
	t := core.TypeOf(term)
	if _, guessed := t.(*core.Meta); guessed {
		return false
	}
	_, comp := (&core.Def{Type: t}).Signature()
	return comp.Effect != nil && comp.HidesBody()
}

// wpOf is the WP of fn, as a function of its parameters. It also demands that results have the declared type.
func (c *checker) wpOf(fn core.Term, byContract bool, declared core.Type, subst *core.Subst) core.Term {
	at, types := fn.At(), core.Types(subst.TypeVars, subst.Types)
	params, comp := (&core.Def{Type: declared}).Signature()
	c.readsAnyGuess = true
	var bound []*core.Var
	args := make([]core.Term, len(params))
	for i, param := range params {
		if args[i] = unit(at); !isUnitParam(param) {
			bound = append(bound, core.NewVar(param.Name, at, c.guess(types.Type(param.Type))))
			args[i] = core.Ref(at, bound[len(bound)-1])
		}
	}
	effect, result := types.Instance(comp.Effect), types.Type(comp.Result)
	call := &core.Perform{Span: at, Effect: effect, Result: result, X: core.Call(at, fn, args...)}
	return core.Fun(at, bound, &core.WPOf{Span: at, Declared: byContract, X: core.Sequence(&core.Check{Span: at, X: call, Type: result}, effect, result)})
}
