package derive

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive/normal"
)

// A passer elaborates a normal form: it passes the WP of each computation just before it.
type passer struct {
	normalizer *normal.Normalizer
	// helper gives the elaboration of a definition that was left folded.
	helper func(*core.Def) *core.Def
	// wps gives the WP of each variable that holds a computation.
	wps map[*core.Var]core.Term
}

// withWPs puts a parameter for its WP before each one that holds a computation.
func (p *passer) withWPs(params []*core.Var) (all []*core.Var) {
	for _, param := range params {
		if core.IsComputation(param.Type) {
			all = append(all, p.nameWP(param))
		}
		all = append(all, param)
	}
	return all
}

func (p *passer) nameWP(v *core.Var) *core.Var {
	wp := core.NewVar(wpName(v), v.Span, core.Inferred(dmff.WPType(v.Type)))
	p.wps[v] = ref(wp)
	return wp
}

// computationsIn lists the free variables of t that hold computations.
func (p *passer) computationsIn(t core.Term) []*core.Var {
	return slices.DeleteFunc(core.FreeVars(t), func(v *core.Var) bool { return p.wps[v] == nil })
}

// term elaborates t, whose type is want, or nil if t is a value or tells its own type.
// The type is passed down because those in t were inferred with `Tot` for `M`, and may lack an `M`.
func (p *passer) term(t core.Term, want core.Type) core.Term {
	switch t := t.(type) {
	case *core.Global:
		if isElaborated(t.Def) {
			return p.helper(t.Def).At(t.Span, t.TypeArgs...)
		}
	case *core.Lambda:
		return p.lambda(t, want)
	case *core.App:
		return p.app(t)
	case *core.Let:
		return p.let(t, want)
	case *core.If:
		return &core.If{Cond: p.term(t.Cond, nil), Then: p.term(t.Then, want), Else: p.term(t.Else, want), Type: t.Type}
	case *core.Match:
		return p.match(t, want)
	case *core.Construct:
		built := &core.Construct{Con: t.Con, TypeArgs: t.TypeArgs}
		for i, arg := range t.Args {
			var part core.Type
			if want != nil && core.IsComputation(want) {
				part = core.FieldType(want, nil, i)
			}
			built.Args = append(built.Args, p.term(arg, part))
		}
		return built
	case *core.Project:
		// The printer reads the width of a tuple from its type, which a call with more arguments no longer tells.
		whole := &core.Ensure{X: p.term(t.X, nil), Comp: core.Tot(core.TypeOf(t.X))}
		return &core.Project{X: whole, Con: t.Con, Index: t.Index}
	case *core.Is:
		return &core.Is{X: p.term(t.X, nil), Con: t.Con}
	case *core.Prim:
		prim := &core.Prim{Op: t.Op, Type: t.Type}
		for _, arg := range t.Args {
			prim.Args = append(prim.Args, p.term(arg, nil))
		}
		return prim
	default:
	}
	return t
}

func (p *passer) lambda(t *core.Lambda, want core.Type) core.Term {
	for _, param := range t.Params {
		if want != nil {
			arrow, _ := core.Shape(want).(*core.Arrow)
			if want = arrow.Result.Value(); core.IsComputation(arrow.Param.Type) {
				param.Type = core.Inferred(arrow.Param.Type)
			}
		}
	}
	return core.Fun(t.Span, p.withWPs(t.Params), p.term(t.Body, want))
}

func (p *passer) app(t *core.App) core.Term {
	var args []core.Term
	fn := core.TypeOf(t.Fn)
	for _, arg := range t.Args {
		arrow, _ := core.Shape(fn).(*core.Arrow)
		if fn = arrow.Result.Value(); core.IsComputation(arrow.Param.Type) {
			args = append(args, p.wpOf(arg, arrow.Param.Type))
		}
		args = append(args, p.term(arg, arrow.Param.Type))
	}
	return call(p.term(t.Fn, nil), args...)
}

// let names the WP of a shared computation too, if anything asks for it.
func (p *passer) let(t *core.Let, want core.Type) core.Term {
	of := p.typeOf(t.Value)
	if !core.IsComputation(of) {
		return &core.Let{Var: t.Var, Value: p.term(t.Value, nil), Body: p.term(t.Body, want)}
	}
	t.Var.Type = core.Inferred(of)
	wp, value := p.nameWP(t.Var), p.term(t.Value, of)
	let := &core.Let{Var: t.Var, Value: value, Body: p.term(t.Body, want)}
	if !core.Mentions(let.Body, wp) {
		return let
	}
	return &core.Let{Var: wp, Value: p.wpOf(t.Value, of), Body: let}
}

// typeOf is the type of t, with an `M` on each function that runs or takes a computation.
func (p *passer) typeOf(t core.Term) core.Type {
	fun, ok := t.(*core.Lambda)
	if !ok {
		return core.TypeOf(t)
	}
	last, result := len(fun.Params)-1, core.Tot(core.TypeOf(fun.Body))
	takes := slices.ContainsFunc(fun.Params, func(v *core.Var) bool { return core.IsComputation(v.Type) })
	if !core.IsComputation(result.Result) && (takes || len(p.computationsIn(t)) > 0) {
		result.Kind = core.Monadic
	}
	return core.Funcs(fun.Params[:last], &core.Arrow{Param: fun.Params[last], Result: result})
}

func (p *passer) match(t *core.Match, want core.Type) core.Term {
	arms, of := slices.Clone(t.Arms), core.TypeOf(t.Scrutinee)
	for i, arm := range arms {
		if core.IsComputation(of) {
			p.bind(arm.Pattern, of, p.wpOf(t.Scrutinee, of))
		}
		arms[i].Body = p.term(arm.Body, want)
	}
	return &core.Match{Scrutinee: p.term(t.Scrutinee, of), Arms: arms, Type: t.Type}
}

// bind gives each variable of a pattern on a pair of computations its part of the pair's WP.
func (p *passer) bind(pattern core.Pattern, of core.Type, wp core.Term) {
	switch pattern := pattern.(type) {
	case *core.VarPattern:
		if pattern.Var != nil {
			pattern.Var.Type, p.wps[pattern.Var] = core.Inferred(of), wp
		}
	case *core.ConPattern:
		for i, arg := range pattern.Args {
			p.bind(arg, core.FieldType(of, nil, i), &core.Project{X: wp, Index: i})
		}
	case *core.OrPattern:
		p.bind(pattern.Alternatives[0], of, wp)
	case *core.LiteralPattern:
	}
}

// wpOf is the *-translation of a computation, in terms of the WPs of those that it names.
func (p *passer) wpOf(t core.Term, of core.Type) core.Term {
	named := p.computationsIn(t)
	closed := &core.Def{Type: core.Funcs(named, of), Params: named, Body: t}
	wp := dmff.Unfold(dmff.Star(closed)).Body
	for _, v := range named {
		wp = call(wp, p.wps[v])
	}
	return p.normalizer.Term(wp)
}
