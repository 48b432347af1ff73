package normal

import (
	"slices"

	"dm4f/core"
)

// A local function may be safe only because of the way to it. So it takes along as much of that way as bears on it.

// A step is one on the way to a term, in the words of the source.
type step struct {
	// It gives name a value, or a type if it is the outcome of a computation. Without a name, value is a fact.
	name    *core.Var
	value   core.Term
	outcome core.Type
	// entering is the term within which a fact holds.
	entering core.Term
	earlier  *step
}

func (s scope) after(next step) scope {
	next.earlier, s.path = s.path, &next
	return s
}

func (s scope) knowing(fact, entering core.Term) scope {
	if fact == nil {
		return s
	}
	return s.after(step{value: fact, entering: entering})
}

// taking is the scope of one arm of a match, but for the values of its variables.
func (s scope) taking(t *core.Match, taken core.Arm) scope {
	for _, arm := range t.Arms {
		fits := s.matching(arm.Pattern, t.Scrutinee)
		if fits = both(fits, arm.Guard); arm.Body == taken.Body && arm.Pattern == taken.Pattern {
			return s.knowing(fits, taken.Body)
		}
		if fits != nil {
			s = s.knowing(negation(fits), taken.Body)
		}
	}
	return s
}

// matching adds the parts of x that a pattern names to the path, and gives the condition for it to fit, or nil if it always does.
func (s *scope) matching(p core.Pattern, x core.Term) (fits core.Term) {
	switch p := p.(type) {
	case *core.VarPattern:
		if p.Var != nil {
			*s = s.after(step{name: p.Var, value: x})
		}
	case *core.LiteralPattern:
		if p.Value.Type != core.Unit {
			return &core.Prim{Op: core.Equal, Args: []core.Term{x, p.Value}, Type: p.Value.Type}
		}
	case *core.ConPattern:
		if p.Con != nil && len(p.Con.Decl.Constructors) > 1 {
			fits = &core.Is{X: x, Con: p.Con}
		}
		for i, arg := range p.Args {
			fits = both(fits, s.matching(arg, &core.Project{X: x, Con: p.Con, Index: i}))
		}
	case *core.OrPattern:
		// Its alternatives have their variables in different places, so a match picks each.
		pick := func(t core.Type, arms ...core.Arm) core.Term { return &core.Match{Scrutinee: x, Arms: arms, Type: t} }
		for _, v := range core.PatternVars(p) {
			own := core.NewVar(v.Name, v.Span, v.Type)
			*s = s.after(step{name: v, value: pick(v.Type, core.Arm{Pattern: only(p, v, own), Body: ref(own)})})
		}
		return pick(core.Bool, core.Arm{Pattern: only(p, nil, nil), Body: truth(true)}, core.Arm{Pattern: &core.VarPattern{}, Body: truth(false)})
	}
	return fits
}

// only is a pattern that has no variable but one in the place of v.
func only(p core.Pattern, v, own *core.Var) core.Pattern {
	return Replace(p, func(other *core.Var) core.Pattern {
		if other == v {
			return &core.VarPattern{Var: own}
		}
		return &core.VarPattern{}
	})
}

func truth(holds bool) core.Term { return &core.Literal{Type: core.Bool, Bool: holds} }

func negation(t core.Term) core.Term { return &core.Prim{Op: core.Not, Args: []core.Term{t}} }

// both joins two conditions, of which nil is one that always holds.
func both(a, b core.Term) core.Term {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return &core.Prim{Op: core.AndAlso, Args: []core.Term{a, b}}
}

// A context is what a local function needs of the way to it.
type context struct {
	params []*core.Var
	types  map[*core.Var]core.Type
	// lets are the steps that give values, in order, and values puts those in place of their names.
	lets   []*step
	values core.Subst
	// fact is all that is known of the params, or nil. facts has the same as steps.
	fact  core.Term
	facts *step
	kept  []*step
}

func (c *context) isLike(other *context) bool {
	return slices.Equal(c.params, other.params) &&
		slices.EqualFunc(c.kept, other.kept, func(a, b *step) bool { return a.name == b.name && a.entering == b.entering })
}

// around is a body under the context's lets.
func (c *context) around(body core.Term) core.Term {
	for _, let := range slices.Backward(c.lets) {
		body = &core.Let{Var: let.name, Value: let.value, Body: body}
	}
	return body
}

// contextOf gathers the steps that bear on some variables: those that define them, and each fact or proof that mentions one.
func contextOf(captured []*core.Var, s scope) *context {
	var path []*step
	for next := s.path; next != nil; next = next.earlier {
		path = append(path, next)
	}
	slices.Reverse(path)
	c, needed, kept := &context{types: parameterTypes(s, path)}, map[*core.Var]bool{}, map[*step]bool{}
	var need func(vars []*core.Var)
	need = func(vars []*core.Var) {
		for _, v := range vars {
			if !needed[v] {
				needed[v] = true
				need(core.FreeVars(&core.Check{X: truth(true), Type: c.types[v]}))
			}
		}
	}
	need(captured)
	for count := -1; count < len(kept); {
		count = len(kept)
		for _, next := range path {
			if next.value == nil || kept[next] {
				continue
			}
			mentioned := core.FreeVars(next.value)
			if needed[next.name] || next.informs() && slices.ContainsFunc(mentioned, func(v *core.Var) bool { return needed[v] }) {
				kept[next] = true
				need(mentioned)
			}
		}
	}
	c.kept = slices.DeleteFunc(path, func(next *step) bool { return !kept[next] })
	for _, next := range c.kept {
		if next.name == nil {
			c.fact, c.facts = both(c.fact, next.value), &step{value: next.value, entering: next.entering, earlier: c.facts}
		} else {
			c.lets, c.values = append(c.lets, next), *c.values.And(next.name, c.values.Term(next.value))
		}
	}
	for b := s.vars; b != nil; b = b.outer {
		if needed[b.name] && c.types[b.name] != nil {
			c.params = slices.Insert(c.params, 0, b.name)
		}
	}
	return c
}

// informs reports whether a step is a fact, or is there for what it tells a proof.
func (s *step) informs() bool {
	return s.name == nil || s.name.Type != nil && core.Shape(s.name.Type) == core.Unit
}

// parameterTypes gives the type of each variable in scope that the path gives no value.
func parameterTypes(s scope, path []*step) map[*core.Var]core.Type {
	types := map[*core.Var]core.Type{}
	for b := s.vars; b != nil; b = b.outer {
		if b.name != nil {
			types[b.name] = b.name.Type
		}
	}
	for _, next := range path {
		if next.name != nil {
			types[next.name] = next.outcome
		}
	}
	for v, t := range types {
		if t != nil {
			types[v] = core.Confine(t, func(other *core.Var) bool { return other != v && s.lookup(other) != nil })
		}
	}
	return types
}
