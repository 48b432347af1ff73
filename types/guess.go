package types

import (
	"math"
	"slices"

	"dm4f/core"
)

// A guess may come from code that never runs, so nothing has shown that the calls in its refinements
// end. That is harmless while it is only checked and then assumed. But the value of a quantifier or of
// an inferred WP is made from types, and a guess there could close a loop that no measure has seen.
// So no guess names a group that is still being defined, and one that could reach such a group by way
// of a local function is either dropped or checked as if it were written.

// beginRecursive keeps guesses from naming a definition.
func (in *inference) beginRecursive(def *core.Def) {
	if in.recursive == nil {
		in.recursive = map[*core.Def]lifetime{}
	}
	in.recursive[def] = lifetime{}
}

// enterGroup lets guesses name a complete local group, until the function that it gives is called.
func (in *inference) enterGroup(group []*core.Def) (leave func()) {
	in.clock++
	from := in.clock
	until := func(time int) {
		for _, def := range group {
			in.recursive[def] = lifetime{from, time}
		}
	}
	until(math.MaxInt)
	return func() {
		in.clock++
		until(in.clock)
	}
}

// confine drops the refinements that a guess may not hold.
func (in *inference) confine(meta timedMeta) {
	if in.exact[meta.Meta] {
		return
	}
	inScope := func(v *core.Var) bool {
		return slices.ContainsFunc(in.lifetimes[v], func(life lifetime) bool { return life.includes(meta.time) })
	}
	meta.Solution = core.ConfineTo(meta.Solution, inScope, func(t core.Term) bool {
		if in.readsAnyGuess && in.runsLocalCode(t) {
			return false
		}
		return !namesFreely(t, func(def *core.Def) bool {
			life, own := in.recursive[def]
			return own && !life.includes(meta.time)
		})
	})
}

// runsLocalCode reports whether a term can call anything but its own functions and earlier declarations.
func (in *inference) runsLocalCode(t core.Term) bool {
	return slices.ContainsFunc(core.FreeVars(t), func(v *core.Var) bool { return v.Type == nil || holds(v.Type, isCallable) }) || in.namesOwn(t)
}

// owns reports whether a `let rec` of the declaration at hand defines def.
func (in *inference) owns(def *core.Def) bool {
	_, own := in.recursive[def]
	return own
}

func (in *inference) namesOwn(t core.Term) bool { return namesFreely(t, in.owns) }

func isCallable(t core.Type) bool {
	named, ok := core.Shape(t).(*core.Named)
	return isFunction(t) || ok && named.Decl.HoldsFunctions
}

// namesFreely reports whether a term names, and does not itself define, a definition that satisfies test.
func namesFreely(t core.Term, test func(*core.Def) bool) (found bool) {
	var defined []*core.Def
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.LetRec:
			defined = append(defined, t.Defs...)
		case *core.Global:
			found = found || !slices.Contains(defined, t.Def) && test(t.Def)
		default:
		}
	}}.VisitTerm(t)
	return found
}

// exposeGuesses has those guesses checked that run local code, and that a value or a caller depends on.
func (c *checker) exposeGuesses() {
	for _, def := range c.decl.Defs {
		c.expose(&def.Type)
		core.Inspector{Term: func(t core.Term) {
			for _, place := range typesRead(t) {
				c.expose(place)
			}
		}}.VisitDef(def)
	}
}

// expose takes the guesses that run local code out from behind their metas. The type keeps its values.
func (in *inference) expose(place *core.Type) {
	each := func(types []core.Type) {
		for i := range types {
			in.expose(&types[i])
		}
	}
	comp := func(c *core.Comp) {
		if in.expose(&c.Result); c.Effect != nil {
			each(c.Effect.Args)
		}
	}
	switch t := (*place).(type) {
	case core.Base, *core.TypeVar:
	case *core.Meta:
		if t.Solution != nil && in.runsLocalCode(asTerm(t)) {
			*place = t.Solution
			in.expose(place)
		}
	case *core.Alias:
		if len(t.Args)+len(t.Values) > 0 {
			in.expose(&t.Expansion)
		}
	case *core.Tuple:
		each(t.Elems)
	case *core.Named:
		each(t.Args)
	case *core.Refined:
		in.expose(&t.Var.Type)
	case *core.Arrow:
		in.expose(&t.Param.Type)
		comp(t.Result)
	case *core.Repr:
		comp(t.Comp)
	}
}
