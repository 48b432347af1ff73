package dmff

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
)

// A calculus writes one of the members that depend only on the shape of an effect's WP type.
// Each is a connective of PURE's calculus, applied under the effect's inputs and in each part of a pair.
type calculus struct {
	at         source.Span
	typeParams []*core.TypeVar
	// wp is the type of the WPs of the member's result type `a`.
	wp    core.Type
	names []string
}

// A place is where a WP type ends in `(outcome -> prop) -> prop`.
type place struct {
	outcome core.Type
	// enter gives a WP its inputs, and picks the part of each pair, on the way there.
	enter func(wp core.Term) core.Term
}

func newCalculus(effect *core.Effect) *calculus {
	c := &calculus{at: effect.Span, names: InputNames(effect)}
	for _, param := range effect.Params {
		c.typeParams = append(c.typeParams, &core.TypeVar{Binder: param.Binder, Eq: param.Eq, Passing: core.Optional})
	}
	instance := &core.Instance{Effect: effect, Args: core.TypesOf(c.typeParams)}
	c.wp = WPType(instance.Repr(c.typeVar("a")))
	return c
}

// if_then_else a c w1 w2 = fun inputs p -> if c then w1 inputs p else w2 inputs p.
func (c *calculus) ifThenElse() *core.Def {
	cond, then, otherwise := c.variable("c", core.Prop), c.variable("w1", c.wp), c.variable("w2", c.wp)
	return c.transformer(func(in place, post core.Term) core.Term {
		return &core.If{Span: c.at, Cond: cond, Then: in.run(then, post), Else: in.run(otherwise, post), Type: core.Prop}
	}, cond, then, otherwise)
}

// ite_wp a w is w as its pre/post pair, which mentions the post once however often w does.
func (c *calculus) iteWP() *core.Def {
	w := c.variable("w", c.wp)
	return sensitive(c.transformer(func(in place, post core.Term) core.Term {
		r, x := c.variable("r", in.outcome), c.variable("x", unchecked(in.outcome))
		differs := &core.Prim{Span: c.at, Op: core.NotSame, Args: []core.Term{x, r}, Type: in.outcome}
		allowed := c.connect(core.Negation, in.run(w, core.Fun(c.at, []*core.Var{x.Var}, differs)))
		return c.connect(core.And, in.run(w, c.anything(in)), c.forall(r, c.connect(core.Implies, allowed, core.Call(c.at, post, r))))
	}, w))
}

// stronger a w1 w2 = forall inputs p. w1 inputs p ==> w2 inputs p.
func (c *calculus) stronger() *core.Def {
	first, second := c.variable("w1", c.wp), c.variable("w2", c.wp)
	return c.judgement(func(in place) core.Term {
		post := c.variable("p", predicate(in.outcome))
		return c.forall(post, c.connect(core.Implies, in.run(first, post), in.run(second, post)))
	}, first, second)
}

// close_wp a b w = fun inputs p -> forall x. w x inputs p.
func (c *calculus) closeWP() *core.Def {
	b := c.typeVar("b")
	w := c.variable("w", core.Func(b, c.wp))
	return sensitive(c.transformer(func(in place, post core.Term) core.Term {
		x := c.variable("x", b)
		return c.forall(x, in.run(core.Call(c.at, w, x), post))
	}, w))
}

// assert_p a c w = fun inputs p -> c /\ w inputs p.
func (c *calculus) assertP() *core.Def { return c.guarded(core.And) }

// assume_p a c w = fun inputs p -> c ==> w inputs p.
func (c *calculus) assumeP() *core.Def { return c.guarded(core.Implies) }

func (c *calculus) guarded(op core.Op) *core.Def {
	cond, w := c.variable("c", core.Prop), c.variable("w", c.wp)
	return c.transformer(func(in place, post core.Term) core.Term { return c.connect(op, cond, in.run(w, post)) }, cond, w)
}

// null_wp a = fun inputs p -> forall r. p r.
func (c *calculus) nullWP() *core.Def {
	return sensitive(c.transformer(func(in place, post core.Term) core.Term {
		r := c.variable("r", in.outcome)
		return c.forall(r, core.Call(c.at, post, r))
	}))
}

// trivial a w = forall inputs. w inputs (fun _ -> True).
func (c *calculus) trivial() *core.Def {
	w := c.variable("w", c.wp)
	return c.judgement(func(in place) core.Term { return in.run(w, c.anything(in)) }, w)
}

// transformer defines a function from params to the WP that is body at each place.
func (c *calculus) transformer(body func(in place, post core.Term) core.Term, params ...*core.Local) *core.Def {
	return c.define(params, c.wp, walker{
		calculus: c,
		input:    func(x *core.Local, inner core.Term) core.Term { return core.Fun(c.at, []*core.Var{x.Var}, inner) },
		pair:     func(parts []core.Term) core.Term { return &core.Construct{Span: c.at, Args: parts} },
		leaf: func(in place) core.Term {
			post := c.variable("p", core.Inferred(predicate(in.outcome)))
			return core.Fun(c.at, []*core.Var{post.Var}, body(in, post))
		},
	})
}

// judgement defines a predicate on params: body holds at each place, for all inputs.
func (c *calculus) judgement(body func(in place) core.Term, params ...*core.Local) *core.Def {
	return sensitive(c.define(params, core.Prop, walker{
		calculus: c, input: c.forall, leaf: body,
		pair: func(parts []core.Term) core.Term {
			all := parts[0]
			for _, part := range parts[1:] {
				all = c.connect(core.And, all, part)
			}
			return all
		},
	}))
}

func (c *calculus) define(params []*core.Local, result core.Type, w walker) *core.Def {
	def := &core.Def{Span: c.at, TypeParams: c.typeParams}
	var binders []*core.Var
	for _, param := range params {
		def.Params, binders = append(def.Params, param.Var), append(binders, core.NewVar(param.Var.Name, c.at, param.Var.Type))
	}
	def.Type, def.Body = core.Funcs(binders, result), w.walk(c.wp, c.names, func(wp core.Term) core.Term { return wp })
	return def
}

// sensitive marks a definition that quantifies over its type arguments.
func sensitive(def *core.Def) *core.Def {
	def.TypeSensitive = true
	return def
}

// A walker builds a term along a WP type.
type walker struct {
	*calculus
	input func(x *core.Local, inner core.Term) core.Term
	pair  func(parts []core.Term) core.Term
	leaf  func(place) core.Term
}

func (w walker) walk(t core.Type, names []string, enter func(core.Term) core.Term) core.Term {
	arrow, ok := core.Shape(t).(*core.Arrow)
	if !ok {
		tuple, _ := core.Shape(t).(*core.Tuple)
		parts := make([]core.Term, len(tuple.Elems))
		for i, part := range tuple.Elems {
			parts[i] = w.walk(part, nil, func(wp core.Term) core.Term { return &core.Project{Span: w.at, X: enter(wp), Index: i} })
		}
		return w.pair(parts)
	}
	if arrow.WP {
		post, _ := core.Shape(arrow.Param.Type).(*core.Arrow)
		return w.leaf(place{outcome: post.Param.Type, enter: enter})
	}
	name := arrow.Param.Name
	if len(names) > 0 {
		name, names = names[0], names[1:]
	}
	if name == "_" {
		name = "s"
	}
	x := w.variable(name, arrow.Param.Type)
	rest := (&core.Subst{}).And(arrow.Param, x).Type(arrow.Result.Result)
	return w.input(x, w.walk(rest, names, func(wp core.Term) core.Term { return extend(enter(wp), x) }))
}

func (in place) run(wp, post core.Term) core.Term { return extend(in.enter(wp), post) }

// anything is the post `fun _ -> True`.
func (c *calculus) anything(in place) core.Term {
	return core.Fun(c.at, []*core.Var{core.NewVar("_", c.at, unchecked(in.outcome))}, &core.Literal{Span: c.at, Type: core.Prop, Bool: true})
}

func (c *calculus) connect(op core.Op, args ...core.Term) core.Term {
	return &core.Prim{Span: c.at, Op: op, Args: args}
}

func (c *calculus) forall(x *core.Local, body core.Term) core.Term {
	if inner, ok := body.(*core.Quantifier); ok {
		return &core.Quantifier{Span: c.at, Vars: slices.Concat([]*core.Var{x.Var}, inner.Vars), Body: inner.Body}
	}
	return &core.Quantifier{Span: c.at, Vars: []*core.Var{x.Var}, Body: body}
}

func (c *calculus) variable(name string, t core.Type) *core.Local {
	return core.Ref(c.at, core.NewVar(name, c.at, t))
}

func (c *calculus) typeVar(name string) *core.TypeVar {
	v := &core.TypeVar{Binder: core.Binder{Name: name, Span: c.at}}
	c.typeParams = append(c.typeParams, v)
	return v
}
