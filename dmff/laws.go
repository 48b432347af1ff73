package dmff

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A lawWriter builds the terms of laws, all at one place.
type lawWriter struct {
	at         source.Span
	code       diag.Code
	typeParams []*core.TypeVar
}

// MonadLaws states that an effect is a monad.
func MonadLaws(effect *core.Effect, at source.Span) []*core.Law {
	w := &lawWriter{at: at, code: diag.MonadLaw, typeParams: effect.Params}
	e := effect.Generic()
	a, b, c := w.typeVar("a"), w.typeVar("b"), w.typeVar("c")
	x, m := w.variable("x", a), w.variable("m", e.Repr(a))
	f, g := w.variable("f", core.Func(a, e.Repr(b))), w.variable("g", core.Func(b, e.Repr(c)))
	y := w.variable("y", a)
	return []*core.Law{
		w.law("left identity", "bind (return x) f = f x", e.Repr(b),
			w.bind(e, a, b, w.ret(e, a, x), f), w.call(f, x), x, f),
		w.law("right identity", "bind m return = m", e.Repr(a),
			w.bind(e, a, a, m, w.fun(y, w.ret(e, a, y))), m, m),
		w.law("associativity", "bind (bind m f) g = bind m (fun x -> bind (f x) g)", e.Repr(c),
			w.bind(e, b, c, w.bind(e, a, b, m, f), g), w.bind(e, a, c, m, w.fun(y, w.bind(e, b, c, w.call(f, y), g))), m, f, g),
	}
}

// LiftLaws states that a lift is a monad morphism.
func LiftLaws(sub *core.SubEffect) []*core.Law {
	w := &lawWriter{at: sub.Span, code: diag.LiftLaw, typeParams: sub.Params}
	from, to := sub.From, sub.To
	lift := func(result core.Type, m core.Term) core.Term {
		return w.call(sub.Def.Starred.At(w.at, append(core.TypesOf(sub.Params), result)...), m)
	}
	a, b := w.typeVar("a"), w.typeVar("b")
	x, y := w.variable("x", a), w.variable("y", a)
	m, f := w.variable("m", from.Repr(a)), w.variable("f", core.Func(a, from.Repr(b)))
	return []*core.Law{
		w.law("return", "lift (return x) = return x", to.Repr(a), lift(a, w.ret(from, a, x)), w.ret(to, a, x), x),
		w.law("bind", "lift (bind m f) = bind (lift m) (fun x -> lift (f x))", to.Repr(b),
			lift(b, w.bind(from, a, b, m, f)), w.bind(to, a, b, lift(a, m), w.fun(y, lift(b, w.call(f, y)))), m, f),
	}
}

// PureLiftLaw states that a hand-written lift of WPs from PURE, which takes params and a result type,
// equals the derived one: the WP of binding a pure computation and returning its result.
func PureLiftLaw(written *core.Def, params []*core.TypeVar, to *core.Instance, at source.Span) *core.Law {
	w := &lawWriter{at: at, code: diag.LiftLaw, typeParams: params}
	a := w.typeVar("a")
	wp, x := w.variable("w", PureWP(a)), w.variable("x", a)
	returnWP := w.call(Member(to.Effect, "return_wp").At(at, to.With(a)...), x)
	return w.law("PURE", "lift w = fun inputs p -> w (fun x -> return_wp x inputs p)", WPType(to.Repr(a)),
		w.call(written.At(at, append(core.TypesOf(params), a)...), wp),
		w.pointwise(to.Repr(a), returnWP, func(post core.Term) core.Term { return w.call(wp, w.fun(x, post)) }), wp)
}

// pointwise eta-expands a WP of a computation type, and wraps the proposition that it ends in.
func (w *lawWriter) pointwise(t core.Type, wp core.Term, wrap func(core.Term) core.Term) core.Term {
	switch t := core.Shape(t).(type) {
	case *core.Tuple:
		parts := make([]core.Term, len(t.Elems))
		for i, part := range t.Elems {
			parts[i] = w.pointwise(part, &core.Project{Span: w.at, X: wp, Index: i}, wrap)
		}
		return &core.Construct{Span: w.at, Args: parts}
	case *core.Arrow:
		input := w.variable("s", core.Inferred(core.Erase(WPType(t.Param.Type))))
		if t.Result.Kind != core.Monadic {
			return w.fun(input, w.pointwise(t.Result.Result, w.call(wp, input), wrap))
		}
		post := w.variable("p", core.Inferred(core.Erase(predicate(t.Result.Result))))
		return w.fun(input, w.fun(post, wrap(w.call(wp, input, post))))
	default:
	}
	panic("not a computation type")
}

func (w *lawWriter) law(name, statement string, t core.Type, left, right core.Term, vars ...*core.Local) *core.Law {
	law := &core.Law{Code: w.code, Span: w.at, Name: name, Statement: statement, TypeParams: w.typeParams, Left: left, Right: right, Type: t}
	for _, v := range vars {
		law.Vars = append(law.Vars, v.Var)
	}
	return law
}

func (w *lawWriter) typeVar(name string) *core.TypeVar {
	v := &core.TypeVar{Binder: core.Binder{Name: name, Span: w.at}}
	w.typeParams = append(w.typeParams[:len(w.typeParams):len(w.typeParams)], v)
	return v
}

func (w *lawWriter) variable(name string, t core.Type) *core.Local {
	return core.Ref(w.at, core.NewVar(name, w.at, t))
}

func (w *lawWriter) fun(x *core.Local, body core.Term) core.Term {
	return core.Fun(w.at, []*core.Var{x.Var}, body)
}

func (w *lawWriter) call(fn core.Term, args ...core.Term) core.Term {
	return core.Call(w.at, fn, args...)
}

func (w *lawWriter) ret(e *core.Instance, a core.Type, x core.Term) core.Term {
	return w.call(e.Effect.Return.Starred.At(w.at, e.With(a)...), x)
}

func (w *lawWriter) bind(e *core.Instance, a, b core.Type, m, f core.Term) core.Term {
	return w.call(e.Effect.Bind.Starred.At(w.at, e.With(a, b)...), m, f)
}
