package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// An opening is a quantifier or a lambda whose variables have become constants, with their notes.
type opening struct {
	vars []*smt.Term
	// domain is what a lambda's parameter must meet beyond its noted type.
	domain, body *smt.Term
}

func (r *scribe) open(binder *smt.Term) opening {
	o := opening{domain: r.True()}
	o.vars, o.body = r.Open(binder)
	if noted := r.notes.binders[o.body.Symbol]; noted != nil && binder.Op == smt.OpLambda {
		r.notes.variables[o.vars[0]], o.domain, o.body = noted[0], o.body.Args[0], o.body.Args[1]
	}
	for _, trigger := range binder.Args[1:] {
		note := trigger.Args[0]
		for i, noted := range r.notes.binders[note.Symbol] {
			if v := note.Args[i]; v.Op == smt.OpBound && v.Index < len(o.vars) {
				if r.sortOf(noted.ty) != v.Sort {
					noted.ty = nil
				}
				r.notes.variables[o.vars[v.Index]] = noted
			}
		}
	}
	return o
}

// forall quantifies over constants, at their noted types.
func (r *scribe) forall(vars []*smt.Term, body *smt.Term) *smt.Term {
	vars, body = r.Eliminate(vars, body)
	if len(vars) == 0 {
		return body
	}
	return r.Forall(vars, r.noteBinders(vars, nil), body)
}

// plain is a term without its notes, in which whatever has the shape of a type parameter has that type.
func (r *scribe) plain(t *smt.Term) *smt.Term {
	if r.plains[t] != nil {
		return r.plains[t]
	}
	args := make([]*smt.Term, choose(t.Op == smt.OpForall, 1, len(t.Args)))
	for i := range args {
		args[i] = r.plain(t.Args[i])
	}
	switch {
	case r.notes.binders[t.Symbol] != nil:
		r.plains[t] = args[1]
	case r.isVacuousTest(r.Rebuild(t, args)):
		r.plains[t] = r.True()
	default:
		r.plains[t] = r.Rebuild(t, args)
	}
	return r.plains[t]
}

// declare gives a bound constant its variable.
func (r *scribe) declare(constant *smt.Term, fallback string) *core.Var {
	noted := r.notes.variables[constant]
	v := core.NewVar(fallback, r.entry.span, r.typeOfSort(constant.Sort))
	if noted.name != "" && noted.name != "_" {
		v.Name = noted.name
	}
	if noted.follows {
		v.Name = r.newValueName(v.Type, v.Name)
	}
	if noted.ty != nil {
		v.Type = r.writtenType(noted.ty)
	}
	r.known[constant] = core.Ref(v.Span, v)
	return v
}

// newValueName is that of the last input of type t, or else other. What has such a type, after a result, is most likely its new value.
func (r *scribe) newValueName(t core.Type, other string) string {
	for _, input := range slices.Backward(r.inputs) {
		if core.Show(core.Erase(input.Type)) == core.Show(t) {
			return input.Name
		}
	}
	return other
}

func (r *scribe) quantified(t *smt.Term, holds bool) core.Term {
	o := r.openOnce(t)
	if test := r.mapTest(o, holds); test != nil {
		return test
	}
	result := &core.Quantifier{Exists: !holds}
	for _, v := range o.vars {
		result.Vars = append(result.Vars, r.declare(v, "x"))
	}
	result.Body = r.under(o.vars, r.True(), o.body, func() core.Term { return r.formula(o.body, holds, true) })
	return result
}

func (r *scribe) lambda(t *smt.Term) core.Term {
	o := r.openOnce(t)
	param := r.declare(o.vars[0], "r")
	if arrow, ok := core.Shape(r.expected[t]).(*core.Arrow); ok {
		if r.expected[o.body] = arrow.Result.Value(); r.notes.variables[o.vars[0]].ty == nil {
			param.Type = arrow.Param.Type
		}
	}
	switch domain := r.prune(o.domain, r.inside(nil, r.True())); {
	case r.notes.variables[o.vars[0]].ty == nil:
		param.Type = core.Inferred(param.Type)
	case !domain.IsTrue():
		x := r.Const("x", o.vars[0].Sort)
		r.notes.variables[x] = r.notes.variables[o.vars[0]]
		param.Type = r.refined(x, r.Substitute(domain, o.vars, []*smt.Term{x}))
	}
	return core.Fun(param.Span, []*core.Var{param}, r.under(o.vars, o.domain, o.body, func() core.Term {
		if o.body.Sort.Kind == smt.BoolKind {
			return r.formula(o.body, true, o.body.Op == smt.OpBool && core.Shape(r.expected[o.body]) != core.Bool)
		}
		return r.value(o.body)
	}))
}

// refined is the type of the values of a bound constant that meet a condition.
func (r *scribe) refined(x, condition *smt.Term) core.Type {
	v := r.declare(x, "x")
	return &core.Refined{Var: v, Prop: r.under([]*smt.Term{x}, r.True(), condition, func() core.Term { return r.formula(condition, true, true) })}
}
