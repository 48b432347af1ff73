package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// No obligation compares the state that one step leaves with the state that the next one takes. So an
// effect's argument is exact: unification compares its refinements too, and nothing weakens it. The
// same holds of a parameter that reaches an effect's argument, be it a datatype's or a function's.

// exactParts lists the types within t that stand where only an identical one may.
func exactParts(t core.Type) (found []core.Type) {
	holds(t, func(part core.Type) bool {
		switch part := core.Unrefined(part).(type) {
		case *core.Repr:
			found = append(found, part.Comp.Effect.Args...)
		case *core.Arrow:
			if effect := part.Result.Effect; effect != nil {
				found = append(found, effect.Args...)
			}
		case *core.Named:
			for i, arg := range part.Args {
				if part.Decl.Exact[i] {
					found = append(found, arg)
				}
			}
		default:
		}
		return false
	})
	return found
}

// exactVars lists the type variables that reach an exact place in t.
func exactVars(t core.Type) []*core.TypeVar {
	if found := exactParts(t); found != nil {
		return typeVarsIn(found)
	}
	return nil
}

// wantExact refuses types that cannot be an effect's arguments, and keeps their metas from becoming such.
func (c *checker) wantExact(at source.Span, types ...core.Type) {
	for _, t := range types {
		if name := c.localNameIn(asTerm(t)); name != "" {
			panic(diag.New(diag.Unsupported, at, "an effect's argument may not mention %s", name).
				Hint("state it in `requires` and `ensures` instead"))
		}
		c.markExact(t)
		refuseComputation(t, at)
		c.deferred = append(c.deferred, func() { refuseComputation(t, at) })
	}
}

// localNameIn describes a name in t that means something only within the declaration at hand, if there is one.
func (in *inference) localNameIn(t core.Term) (name string) {
	if vars := core.FreeVars(t); len(vars) > 0 {
		return "the variable `" + vars[0].Name + "`"
	}
	namesFreely(t, func(def *core.Def) bool {
		if in.owns(def) {
			name = "`" + def.Name + "`, which this declaration defines"
		}
		return false
	})
	return name
}

func refuseComputation(t core.Type, at source.Span) {
	if holds(t, core.IsComputation) {
		panic(diag.New(diag.Effect, at, "an effect's argument must be a type of values, but `%s` holds a computation", core.Show(t)).
			Hint("write a function with no `M`, or one in an effect: `unit -> E t`"))
	}
}

func (in *inference) markExact(t core.Type) {
	holds(t, func(part core.Type) bool {
		if meta := unsolved(part); meta != nil {
			if in.exact == nil {
				in.exact = map[*core.Meta]bool{}
			}
			in.exact[meta] = true
		}
		return false
	})
}

// settle solves a meta. An exact one takes only the refinements that it can keep for good, since copies of
// it are compared and would not follow a later change. [inference.reconcile] changes those that have none.
func (in *inference) settle(meta *core.Meta, t core.Type) {
	if in.exact[meta] {
		t = core.ConfineTo(t, func(*core.Var) bool { return false }, func(t core.Term) bool { return !in.namesOwn(t) })
		in.markExact(t)
	}
	meta.Solution = t
}

// wantIdentical asks that two types of one shape agree in their refinements too, once those are known.
func (c *checker) wantIdentical(got, want core.Type, complain func(at source.Span) *diag.Diagnostic) {
	at := c.at
	c.compared = append(c.compared, [2]core.Type{got, want})
	c.deferred = append(c.deferred, func() {
		if !identical(got, want) {
			panic(complain(at).Hint("give a refined type a name with `type`, and use that name in both places"))
		}
	})
}

// unifyEffects makes two effects the same, refinements and all.
func (c *checker) unifyEffects(got, want *core.Instance) bool {
	if got == nil || want == nil {
		return got == want
	}
	if got.Effect != want.Effect || !slices.EqualFunc(got.Args, want.Args, c.unify) {
		return false
	}
	for i, arg := range got.Args {
		c.wantIdentical(arg, want.Args[i], func(at source.Span) *diag.Diagnostic {
			return diag.New(diag.Type, at, "this is in the effect `%s`, but `%s` is expected", got, want).
				Note("An effect's arguments must agree exactly, refinements included.")
		})
	}
	return true
}

// unifyNamed makes two named types the same in shape, and in the refinements of their exact arguments.
func (c *checker) unifyNamed(got, want *core.Named) bool {
	if got.Decl != want.Decl || !slices.EqualFunc(got.Args, want.Args, c.unify) {
		return false
	}
	for i, param := range got.Decl.Params {
		if got.Decl.Exact[i] {
			c.wantIdentical(got.Args[i], want.Args[i], func(at source.Span) *diag.Diagnostic {
				return mismatch(at, got, want).Also(param.Span, "this parameter reaches an effect's argument").
					Note("An effect's arguments must agree exactly, refinements included.")
			})
		}
	}
	return true
}
