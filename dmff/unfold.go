package dmff

import (
	"slices"

	"dm4f/core"
)

// Unfold is the *-translation of a starred definition with PURE's binds and returns unfolded:
// an ordinary pure definition, whose type is the WP type of the original's.
func Unfold(starred *core.Def) *core.Def {
	return (&unfolder{defs: map[*core.Def]*core.Def{}, renaming: &core.Subst{}}).def(starred)
}

// An unfolder keeps the variables that hold values, and replaces each one that holds a computation
// by one that holds its WP.
type unfolder struct {
	defs     map[*core.Def]*core.Def
	renaming *core.Subst
}

func (u *unfolder) def(starred *core.Def) *core.Def {
	switch {
	case u.defs[starred] != nil:
	case starred.Group != nil:
		u.group(starred.Group, core.Derived)
	default:
		wp := wpShell(starred, core.Derived)
		wp.Body, u.defs[starred] = u.term(starred.Term(), wp.Type), wp
	}
	return u.defs[starred]
}

// wpShell is the WP of a starred definition, with no body yet.
func wpShell(starred *core.Def, role core.Role) *core.Def {
	wp := shell(starred, role)
	wp.Name, wp.Type, wp.Repeats = starred.Name+"_wp", WPType(starred.Type), starred.Repeats
	return wp
}

// term translates t. Its WP type is want, or nil if that is not known from outside. The type is
// passed down because those in t were inferred with `Tot` for `M`, and may lack an `M`.
func (u *unfolder) term(t core.Term, want core.Type) core.Term {
	switch t := t.(type) {
	case *core.Local:
		return core.Ref(t.Span, u.renamed(t.Var))
	case *core.Global:
		if t.Def.Role == core.Star || t.Def.Source != nil {
			return u.def(t.Def).At(t.Span, t.TypeArgs...)
		}
		return t
	case *core.Lambda:
		return u.lambda(t, want)
	case *core.App:
		return u.app(t)
	case *core.Do:
		if t.Effect != nil {
			return t
		}
		post := core.NewVar("p", t.Span, unchecked(predicate(t.Result)))
		return core.Fun(t.Span, []*core.Var{post}, u.computation(t.Body, core.Ref(t.Span, post)))
	case *core.Let, *core.LetRec, *core.If, *core.Match:
		return u.control(t, func(last core.Term) core.Term { return u.term(last, want) }, choiceType)
	case *core.Construct:
		args := make([]core.Term, len(t.Args))
		for i, arg := range t.Args {
			var part core.Type
			if t.Con == nil && want != nil {
				part = core.FieldType(want, nil, i)
			}
			args[i] = u.term(arg, part)
		}
		return &core.Construct{Span: t.Span, Con: t.Con, TypeArgs: t.TypeArgs, Args: args}
	case *core.Project:
		return &core.Project{Span: t.Span, X: u.term(t.X, nil), Con: t.Con, Index: t.Index}
	case *core.Is:
		return &core.Is{Span: t.Span, X: u.term(t.X, nil), Con: t.Con}
	case *core.Prim:
		args := make([]core.Term, len(t.Args))
		for i, arg := range t.Args {
			args[i] = u.term(arg, nil)
		}
		return &core.Prim{Span: t.Span, Op: t.Op, Args: args, Type: t.Type}
	case *core.Check:
		return &core.Check{Span: t.Span, X: u.term(t.X, nil), Type: t.Type}
	case *core.Where:
		if isGivenComputation(t, func(v *core.Var) bool { return u.renamed(v) != v }) {
			return &core.Where{Span: t.Span, Subst: t.Subst, Body: u.term(t.Body, nil)}
		}
	default:
	}
	return u.renaming.Term(t)
}

// computation is `t* post`. The post is a variable, so that branches share it.
func (u *unfolder) computation(t core.Term, post *core.Local) core.Term {
	switch t := t.(type) {
	case *core.Return:
		return core.Call(t.Span, post, u.term(t.X, nil))
	case *core.Perform:
		return extend(u.term(t.X, nil), post)
	case *core.Bind:
		rest := continuation(t.Var, u.computation(t.Rest, post))
		if call, ok := t.First.(*core.Perform); ok {
			return extend(u.term(call.X, nil), rest)
		}
		named := core.NewVar("rest", t.Span, unchecked(predicate(t.Var.Type)))
		return &core.Let{Span: t.Span, Var: named, Value: rest, Body: u.computation(t.First, core.Ref(t.Span, named))}
	default:
		return u.control(t, func(last core.Term) core.Term { return u.computation(last, post) },
			func(core.Type, core.Term) core.Type { return core.Prop })
	}
}

// continuation is `fun x -> body`, for a variable whose type a bind does not check.
func continuation(x *core.Var, body core.Term) core.Term {
	if _, inferred := x.Type.(*core.Meta); inferred {
		return core.Fun(body.At(), []*core.Var{x}, body)
	}
	param := core.NewVar(x.Name, x.Span, unchecked(x.Type))
	return continuation(param, &core.Let{Span: body.At(), Var: x, Value: core.Ref(x.Span, param), Body: body})
}

// extend gives a call one more argument.
func extend(fn, arg core.Term) core.Term {
	if app, ok := fn.(*core.App); ok {
		return core.Call(app.Span, app.Fn, append(slices.Clip(app.Args), arg)...)
	}
	return core.Call(fn.At(), fn, arg)
}

// control translates a binding or a choice. It leaves what that ends in to last, and a choice's type to typeOf.
func (u *unfolder) control(t core.Term, last func(core.Term) core.Term, typeOf func(core.Type, core.Term) core.Type) core.Term {
	switch t := t.(type) {
	case *core.Let:
		value := u.term(t.Value, nil)
		v := u.retyped(t.Var, core.TypeOf(value))
		return &core.Let{Span: t.Span, Var: v, Value: value, Body: last(t.Body)}
	case *core.LetRec:
		defs := t.Defs
		if defs[0].Source != nil {
			defs = u.group(defs, core.Nested)
		}
		return &core.LetRec{Span: t.Span, Defs: defs, Body: last(t.Body)}
	case *core.If:
		choice := &core.If{Span: t.Span, Cond: u.term(t.Cond, nil), Then: last(t.Then), Else: last(t.Else)}
		choice.Type = typeOf(t.Type, choice.Then)
		return choice
	case *core.Match:
		scrutinee, arms := u.term(t.Scrutinee, nil), slices.Clone(t.Arms)
		for i, arm := range arms {
			arms[i].Pattern = u.pattern(arm.Pattern, core.TypeOf(scrutinee))
			arms[i].Guard, arms[i].Body = u.renaming.Term(arm.Guard), last(arm.Body)
		}
		return &core.Match{Span: t.Span, Scrutinee: scrutinee, Arms: arms, Type: typeOf(t.Type, arms[0].Body)}
	default:
	}
	panic("not a computation")
}

// choiceType is the type of a translated choice, given its old type and one of its new branches.
// A branch of a choice of values may say less: it can be `admit ()`, or a bool in place of a prop.
func choiceType(old core.Type, branch core.Term) core.Type {
	if t := core.TypeOf(branch); !sameShape(old, t) && core.Shape(t) != core.Unit {
		return unchecked(t)
	}
	return old
}

func (u *unfolder) lambda(t *core.Lambda, want core.Type) core.Term {
	params := make([]*core.Var, len(t.Params))
	for i, param := range t.Params {
		domain := WPType(param.Type)
		if want != nil {
			arrow, _ := core.Shape(want).(*core.Arrow)
			domain, want = arrow.Param.Type, arrow.Result.Value()
		}
		params[i] = u.retyped(param, domain)
	}
	return core.Fun(t.Span, params, u.term(t.Body, want))
}

func (u *unfolder) app(t *core.App) core.Term {
	fn, args := u.term(t.Fn, nil), make([]core.Term, len(t.Args))
	fnType := core.TypeOf(fn)
	for i, arg := range t.Args {
		arrow, _ := core.Shape(fnType).(*core.Arrow)
		args[i], fnType = u.term(arg, arrow.Param.Type), arrow.Result.Value()
	}
	return core.Call(t.Span, fn, args...)
}

// pattern retypes the variables that take a tuple of computations apart. Data holds none.
func (u *unfolder) pattern(p core.Pattern, t core.Type) core.Pattern {
	switch p := p.(type) {
	case *core.VarPattern:
		if p.Var != nil {
			return &core.VarPattern{Var: u.retyped(p.Var, t)}
		}
	case *core.ConPattern:
		if p.Con == nil {
			args := make([]core.Pattern, len(p.Args))
			for i, arg := range p.Args {
				args[i] = u.pattern(arg, core.FieldType(t, nil, i))
			}
			return &core.ConPattern{Args: args}
		}
	case *core.OrPattern:
		alternatives := make([]core.Pattern, len(p.Alternatives))
		for i, alternative := range p.Alternatives {
			alternatives[i] = u.pattern(alternative, t)
		}
		return &core.OrPattern{Alternatives: alternatives}
	case *core.LiteralPattern:
	}
	return p
}

// renamed is the variable that stands for one in scope.
func (u *unfolder) renamed(v *core.Var) *core.Var {
	if i := slices.Index(u.renaming.Vars, v); i >= 0 {
		replacement, _ := u.renaming.Terms[i].(*core.Local)
		return replacement.Var
	}
	return v
}

// retyped is the variable that stands for v, whose translated value has type t.
func (u *unfolder) retyped(v *core.Var, t core.Type) *core.Var {
	if known := u.renamed(v); known != v || v.Type != nil && sameShape(v.Type, t) {
		return known
	}
	fresh := core.NewVar(v.Name, v.Span, unchecked(t))
	u.renaming = u.renaming.And(v, core.Ref(v.Span, fresh))
	return fresh
}

// sameShape reports whether the translation left a type as it was.
func sameShape(old, translated core.Type) bool {
	switch old := core.Shape(old).(type) {
	case *core.Arrow:
		arrow, ok := core.Shape(translated).(*core.Arrow)
		return ok && sameShape(old.Param.Type, arrow.Param.Type) && sameShape(old.Result.Value(), arrow.Result.Value())
	case *core.Tuple:
		tuple, ok := core.Shape(translated).(*core.Tuple)
		return ok && slices.EqualFunc(old.Elems, tuple.Elems, sameShape)
	default:
		_, isArrow := core.Shape(translated).(*core.Arrow)
		return !isArrow
	}
}

// unchecked is the shape of t, as the type of a variable that nothing checks.
func unchecked(t core.Type) core.Type { return core.Inferred(core.Erase(t)) }
