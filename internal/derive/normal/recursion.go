package normal

import (
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
)

// A recursive definition is never unfolded. Its body is normalised once, and normal forms mention it.
// A local one moves to the top level, so that a WP and the code that meets it can name the same function.

// A lifted function has moved to the top level. It takes the variables of its context first.
type lifted struct {
	def     *core.Def
	context *context
}

// group makes the normal forms of top-level recursive definitions.
func (n *Normalizer) group(defs []*core.Def) {
	shells := n.shells(defs)
	for i, def := range defs {
		n.defs[identityOf(def)] = shells[i]
	}
	n.define(shells, defs, n.rootScope(&core.LetRec{Defs: defs}), &context{})
}

// shells are the normal forms of a group, with nothing in them yet.
func (n *Normalizer) shells(defs []*core.Def) []*core.Def {
	shells := make([]*core.Def, len(defs))
	for i, def := range defs {
		shells[i] = &core.Def{Name: def.Name, Module: def.Module, Span: def.Span, Role: core.Derived, TypeParams: def.TypeParams, Group: shells}
		n.normal[shells[i]] = true
	}
	return shells
}

// letRec binds local recursive functions to their lifted forms. A polymorphic one stands at each of its uses,
// and is lifted once for each context.
func (n *Normalizer) letRec(t *core.LetRec, s scope) scope {
	c, known := contextOf(t.Defs[0].Captured, s), n.lifts[t.Defs[0].Span]
	if i := slices.IndexFunc(known, func(group []*lifted) bool { return group[0].context.isLike(c) }); i >= 0 {
		return s.withGroup(t.Defs, known[i])
	}
	return s.withGroup(t.Defs, n.lift(t, s, c))
}

func (s scope) withGroup(defs []*core.Def, lifts []*lifted) scope {
	for i, def := range defs {
		s.vars = &binding{def: def, lifted: lifts[i], outer: s.vars}
	}
	return s
}

func (n *Normalizer) lift(t *core.LetRec, s scope, c *context) (group []*lifted) {
	shells, at := n.shells(t.Defs), t.Defs[0].Span
	for _, shell := range shells {
		// The name is what tells the WPs of two copies apart.
		shell.Name = strings.TrimPrefix(n.owner+"_", "_") + shell.Name + strings.Repeat("'", len(n.lifts[at]))
		group = append(group, &lifted{shell, c})
	}
	n.lifts[at] = append(n.lifts[at], group)
	// Of the scope around it, only the other local functions stay in reach.
	top := scope{uses: s.uses, types: &core.Subst{}}
	for b := s.vars; b != nil; b = b.outer {
		if b.def != nil {
			top = top.withGroup([]*core.Def{b.def}, []*lifted{b.lifted})
		}
	}
	n.define(shells, t.Defs, top.withGroup(t.Defs, group), c)
	for _, shell := range shells {
		requireClosed(shell)
	}
	return group
}

// requireClosed refuses a lifted function that calls one whose body it stands in, or whose type names a local one.
func requireClosed(def *core.Def) {
	core.Inspector{Term: func(t core.Term) {
		if global, ok := t.(*core.Global); ok && (global.Def.Role == core.Nested || global.Def.Role == core.Derived && global.Def.Body == nil) {
			panic(diag.New(diag.Unsupported, def.Span, "the local function `%s` cannot be printed apart from `%s`", def.Name, global.Def.Name).
				Hint("define both at the top level"))
		}
	}}.VisitDef(def)
}

// define fills in the normal forms of a group that stands in a context.
func (n *Normalizer) define(shells, defs []*core.Def, outer scope, c *context) {
	scopes := make([]scope, len(defs))
	for i, def := range defs {
		scopes[i] = n.declare(shells[i], def, outer, c)
	}
	for i, def := range defs {
		for _, measure := range def.Decreases {
			shells[i].Decreases = append(shells[i].Decreases, n.guarded(c.values.Term(measure), scopes[i]))
		}
		shells[i].Body = n.guarded(c.around(def.Body), scopes[i])
	}
}

// declare fills in the parameters and the type of a normal form, and gives the scope of its body.
func (n *Normalizer) declare(shell, def *core.Def, s scope, c *context) scope {
	take := func(v *core.Var, t core.Type) {
		param := core.NewVar(v.Name, v.Span, t)
		shell.Params, s = append(shell.Params, param), s.with(v, unknown(param))
	}
	for _, v := range c.params {
		take(v, n.typeIn(s, c.values.Type(c.types[v])))
	}
	if c.fact != nil {
		refineLast(shell.Params, n.guarded(c.values.Term(c.fact), s))
	}
	own := n.typeIn(s, c.values.Type(core.Resolve(def.Type)))
	shell.Type = core.Funcs(slices.Clone(shell.Params), own)
	for _, v := range def.Params {
		arrow, _ := core.Shape(own).(*core.Arrow)
		take(v, arrow.Param.Type)
		own = arrow.ResultFor(shell.Params[len(shell.Params)-1]).Value()
	}
	s.path = c.facts
	return s
}

// refineLast adds a fact about some parameters to the type of the last one that it mentions.
func refineLast(params []*core.Var, fact core.Term) {
	for _, param := range slices.Backward(params) {
		if core.Mentions(fact, param) {
			self := core.NewVar(param.Name, param.Span, param.Type)
			param.Type = &core.Refined{Var: self, Prop: (&core.Subst{}).And(param, ref(self)).Term(fact)}
			return
		}
	}
}
