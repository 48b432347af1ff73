package derive

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive/normal"
	"dm4f/internal/source"
)

// elaborate prints a field at its elaborated type. Each computation that it takes comes after a WP
// and meets it, and its result meets wp applied to those.
func (w *writer) elaborate(name string, field, wp *core.Def, effect *core.Effect) {
	count, reprs := arity(field, effect), w.effects
	inputs, outcome := core.Inputs(field.Type)
	explicit := w.needsExplicitWPs(inputs[:count], inputs[count:])
	d := w.normalise(name, field.Starred, count, dmff.InputNames(effect))
	if explicit {
		reprs = nil
		d.take(len(inputs) - count)
	}
	e := &elaborator{normalizer: w.normalizer, wps: map[*core.Var]*core.Var{}}
	params := e.withWPs(d.Params)
	if explicit {
		d.Body = e.term(d.Body)
	}
	if len(w.folded(d.Body)) > 0 || e.failed || explicit && outcome == nil {
		w.paragraph("// `" + field.Name + "` is too involved to write out at its elaborated type.")
		return
	}
	described := core.Term(wp.At(source.Span{}, core.TypesOf(field.TypeParams)...))
	for i, param := range d.Params {
		own := e.wps[param]
		if own == nil {
			described = call(described, argument(param))
			continue
		}
		if i < len(wp.Params) {
			own.Name = wp.Params[i].Name
		}
		param.Type, described = meeting(reprs, param.Type, ref(own)), call(described, ref(own))
	}
	d.Params = params
	if explicit {
		d.result = &core.Comp{Result: d.result.Result, WP: described}
	} else {
		// The effect that a lift ends in comes last.
		d.result = core.Tot(meeting(reprs[len(reprs)-1:], d.result.Result, described))
	}
	w.define(d)
}

// needsExplicitWPs reports whether a field's reprs must be spelled out, so that each continuation comes
// with a WP of its own. With `E?.repr`, the checker has to find that WP from the continuation and prove it
// equal to the printed one, which it does only for a function of one value.
func (w *writer) needsExplicitWPs(params, inputs []*core.Var) bool {
	isComputation := func(v *core.Var) bool { return core.IsComputation(v.Type) }
	for _, input := range inputs {
		own, _ := core.Inputs(input.Type)
		if slices.ContainsFunc(own, isComputation) || isComputation(input) && len(own) > 1 && slices.ContainsFunc(params, isComputation) {
			return true
		}
	}
	return slices.ContainsFunc(params, func(param *core.Var) bool { return w.takesComputation(param.Type) })
}

// takesComputation reports whether t takes a computation other than as an input of a repr.
func (w *writer) takesComputation(t core.Type) bool {
	if !core.IsComputation(t) || asRepr(w.effects, t) != nil {
		return false
	}
	arrow, ok := core.Shape(t).(*core.Arrow)
	return ok && core.IsComputation(arrow.Param.Type) || slices.ContainsFunc(parts(t), w.takesComputation)
}

// asRepr reads t as the repr of one of some effects. It is nil if t is none.
func asRepr(effects []*core.Instance, t core.Type) *core.Comp {
	for _, effect := range effects {
		if result := resultIn(t, effect.Repr); result != nil {
			return &core.Comp{Kind: core.Effectful, Effect: effect, Result: result}
		}
	}
	return nil
}

func argument(param *core.Var) core.Term {
	if core.Resolve(param.Type) == core.Unit {
		return &core.Literal{Type: core.Unit}
	}
	return ref(param)
}

// meeting is the type of the computations of type t that meet a WP. It keeps the reprs of some effects whole.
func meeting(effects []*core.Instance, t core.Type, wp core.Term) core.Type {
	if comp := asRepr(effects, t); comp != nil {
		comp.WP = wp
		return &core.Repr{Comp: comp}
	}
	arrow, ok := core.Shape(t).(*core.Arrow)
	if !ok {
		pair := &core.Tuple{}
		for i, part := range parts(t) {
			pair.Elems = append(pair.Elems, meeting(effects, part, &core.Project{X: wp, Index: i}))
		}
		return pair
	}
	param := core.NewVar(arrow.Param.Name, arrow.Param.Span, arrow.Param.Type)
	rest, params := replaced(arrow, param), []*core.Var{param}
	if core.IsComputation(param.Type) {
		own := core.NewVar("w", param.Span, dmff.WPType(param.Type))
		param.Type, params = meeting(effects, param.Type, ref(own)), []*core.Var{own, param}
	}
	if wp = call(wp, argument(params[0])); rest.Kind == core.Monadic {
		return core.Funcs(params[:len(params)-1], &core.Arrow{Param: param, Result: &core.Comp{Result: rest.Result, WP: wp}})
	}
	return core.Funcs(params, meeting(effects, rest.Result, wp))
}

// An elaborator passes the WP of each computation just before it, throughout a normal form.
type elaborator struct {
	normalizer *normal.Normalizer
	// wps gives the WP of each variable that holds a computation.
	wps map[*core.Var]*core.Var
	// failed is set by a computation that a `let` or a pattern names.
	failed bool
}

// withWPs puts a parameter for its WP before each one that holds a computation.
func (e *elaborator) withWPs(params []*core.Var) (all []*core.Var) {
	for _, param := range params {
		if core.IsComputation(param.Type) {
			name := "_"
			if param.Name != "_" {
				name = param.Name + "_wp"
			}
			e.wps[param] = core.NewVar(name, param.Span, dmff.WPType(param.Type))
			all = append(all, e.wps[param])
		}
		all = append(all, param)
	}
	return all
}

// computationsIn lists the free variables of t that hold computations.
func (e *elaborator) computationsIn(t core.Term) []*core.Var {
	return slices.DeleteFunc(core.FreeVars(t), func(v *core.Var) bool { return e.wps[v] == nil })
}

// term elaborates a term that is not itself a computation, though it may run some.
func (e *elaborator) term(t core.Term) core.Term {
	switch t := t.(type) {
	case *core.App:
		if head, ok := t.Fn.(*core.Local); ok && e.wps[head.Var] != nil {
			return e.call(head.Var, t.Args)
		}
	case *core.Let:
		return &core.Let{Var: t.Var, Value: e.term(t.Value), Body: e.term(t.Body)}
	case *core.If:
		return &core.If{Cond: t.Cond, Then: e.term(t.Then), Else: e.term(t.Else), Type: t.Type}
	case *core.Match:
		arms := slices.Clone(t.Arms)
		for i := range arms {
			arms[i].Body = e.term(arms[i].Body)
		}
		return &core.Match{Scrutinee: e.term(t.Scrutinee), Arms: arms, Type: t.Type}
	default:
	}
	e.failed = e.failed || len(e.computationsIn(t)) > 0
	return t
}

func (e *elaborator) call(head *core.Var, args []core.Term) core.Term {
	params, _ := core.Inputs(head.Type)
	var all []core.Term
	for i, arg := range args {
		if i < len(params) && core.IsComputation(params[i].Type) {
			all = append(all, e.wpOf(arg, params[i].Type), e.computation(arg, params[i].Type))
		} else {
			all = append(all, arg)
		}
	}
	return call(ref(head), all...)
}

func (e *elaborator) computation(t core.Term, of core.Type) core.Term {
	fun, ok := t.(*core.Lambda)
	if !ok {
		if _, isVariable := t.(*core.Local); isVariable {
			return t
		}
		return e.term(t)
	}
	params, _ := core.Inputs(of)
	for i, param := range fun.Params[:min(len(params), len(fun.Params))] {
		param.Type = core.Inferred(params[i].Type)
	}
	all := e.withWPs(fun.Params)
	for _, param := range all {
		param.Type = core.Inferred(param.Type)
	}
	return core.Fun(fun.Span, all, e.term(fun.Body))
}

// wpOf is the *-translation of a computation, in terms of the WPs of those that it names.
func (e *elaborator) wpOf(t core.Term, of core.Type) core.Term {
	named := e.computationsIn(t)
	closed := &core.Def{Type: core.Funcs(named, of), Params: named, Body: t}
	wp := dmff.Unfold(dmff.Star(closed)).Body
	for _, v := range named {
		wp = call(wp, ref(e.wps[v]))
	}
	return e.normalizer.Term(wp)
}
