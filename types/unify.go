package types

import (
	"math"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// MaxTypeSize is the most parts that a type may have, with its abbreviations unfolded.
const MaxTypeSize = 10_000

// inference holds the metas of one declaration, and what must be checked once they are solved.
type inference struct {
	// A clock ticks as variables enter and leave scope, so that a meta's time says which ones it may mention.
	clock int
	// A parameter has several lifetimes: for its function's signature, and for each reading of the body.
	lifetimes map[*core.Var][]lifetime
	// recursive has each definition of a `let rec`, and when a meta may name it: only once its group is complete.
	recursive map[*core.Def]lifetime
	// readsAnyGuess is true if a value may depend on any guess, as an inferred WP or a polymorphic local function may.
	readsAnyGuess bool
	metas         []timedMeta
	// pending has every meta that is unsolved, and may have others.
	pending []*core.Meta
	// exact has the metas that reach an effect's argument.
	exact map[*core.Meta]bool
	// compared lists the pairs of types that must be identical.
	compared [][2]core.Type
	needEq   []typeAt
	deferred []func()
	// at is the term being checked, for errors that arise deep within types.
	at source.Span
}

type (
	lifetime  struct{ from, until int }
	timedMeta struct {
		*core.Meta
		time int
	}
	typeAt struct {
		core.Type
		at source.Span
	}
)

func (in *inference) enter(v *core.Var) {
	if in.lifetimes == nil {
		in.lifetimes = map[*core.Var][]lifetime{}
	}
	in.clock++
	in.lifetimes[v] = append(in.lifetimes[v], lifetime{from: in.clock, until: math.MaxInt})
}

func (in *inference) leave(v *core.Var) {
	in.clock++
	if lives := in.lifetimes[v]; len(lives) > 0 {
		lives[len(lives)-1].until = in.clock
	}
}

func (l lifetime) includes(time int) bool { return l.from <= time && time < l.until }

// fresh is a type that is still to be found.
func (in *inference) fresh() *core.Meta {
	meta := &core.Meta{}
	in.metas, in.pending = append(in.metas, timedMeta{meta, in.clock}), append(in.pending, meta)
	return meta
}

// guess is t as it may be stored in a core term here: it will lose the refinements that are out of scope.
func (in *inference) guess(t core.Type) *core.Meta {
	if _, plain := t.(core.Base); plain {
		return &core.Meta{Solution: t}
	}
	meta := in.fresh()
	meta.Solution = t
	return meta
}

// finish settles the declaration's metas, and runs the checks that waited for them.
func (c *checker) finish() {
	for _, meta := range c.metas {
		if meta.Solution == nil {
			meta.Solution = core.Int
		}
	}
	c.reconcile()
	for _, meta := range c.metas {
		if _, plain := meta.Solution.(core.Base); !plain {
			c.limitSize(meta, c.decl.Span)
			c.confine(meta)
		}
	}
	for _, needed := range c.needEq {
		requireEq(needed.Type, needed.at)
	}
	// One check may ask for more.
	for i := 0; i < len(c.deferred); i++ {
		c.deferred[i]()
	}
	c.metas, c.needEq, c.deferred, c.compared = nil, nil, nil, nil
	c.closeNested()
}

// parts calls visit on the types directly within a shape.
func parts(t core.Type, visit func(core.Type)) {
	switch t := core.Shape(t).(type) {
	case *core.Tuple:
		for _, elem := range t.Elems {
			visit(elem)
		}
	case *core.Named:
		for _, arg := range t.Args {
			visit(arg)
		}
	case *core.Arrow:
		visit(t.Param.Type)
		if t.Result.Effect != nil {
			for _, arg := range t.Result.Effect.Args {
				visit(arg)
			}
		}
		visit(t.Result.Result)
	default:
	}
}

// holds reports whether t, or a type within its shape, satisfies test.
func holds(t core.Type, test func(core.Type) bool) bool {
	found := test(t)
	parts(t, func(part core.Type) { found = found || holds(part, test) })
	return found
}

func (c *checker) limitSize(t core.Type, at source.Span) {
	size := 0
	if holds(t, func(core.Type) bool { size++; return size > MaxTypeSize }) {
		panic(diag.New(diag.Limit, at, "this type has more than %d parts once its abbreviations are unfolded", MaxTypeSize).
			Hint("declare a datatype or a record for a part of it"))
	}
}

func unsolved(t core.Type) *core.Meta {
	meta, _ := core.Unrefined(t).(*core.Meta)
	return meta
}

func (c *checker) solve(meta *core.Meta, t core.Type) bool {
	if unsolved(t) == meta {
		return true
	}
	c.limitSize(t, c.at)
	if holds(t, func(part core.Type) bool { return unsolved(part) == meta }) {
		return false
	}
	c.settle(meta, t)
	return true
}

// unify makes two types the same in shape.
func (c *checker) unify(got, want core.Type) bool {
	if meta := unsolved(got); meta != nil {
		return c.solve(meta, want)
	}
	if meta := unsolved(want); meta != nil {
		return c.solve(meta, got)
	}
	got, want = core.Shape(got), core.Shape(want)
	if got == want {
		return true
	}
	switch got := got.(type) {
	case *core.Tuple:
		want, ok := want.(*core.Tuple)
		return ok && slices.EqualFunc(got.Elems, want.Elems, c.unify)
	case *core.Named:
		want, ok := want.(*core.Named)
		return ok && c.unifyNamed(got, want)
	case *core.Arrow:
		want, ok := want.(*core.Arrow)
		return ok && c.unifyArrows(got, want, c.unify) && isGhost(got) == isGhost(want)
	default:
		return false
	}
}

func (c *checker) unifyArrows(got, want *core.Arrow, results func(got, want core.Type) bool) bool {
	return got.Implicit == want.Implicit && c.unify(want.Param.Type, got.Param.Type) &&
		c.unifyEffects(got.Result.Effect, want.Result.Effect) && results(got.Result.Result, want.Result.Result)
}

// subsume is unify, but lets a bool be a prop, and code be a specification, also as a function's result.
func (c *checker) subsume(got, want core.Type) bool {
	if meta := unsolved(want); meta != nil {
		// A value's own refinement says nothing about the type that it is an example of.
		return c.solve(meta, stripped(got))
	}
	switch shape := core.Shape(got).(type) {
	case core.Base:
		if shape == core.Bool && core.Shape(want) == core.Prop {
			return true
		}
	case *core.Arrow:
		if want, ok := core.Shape(want).(*core.Arrow); ok {
			results := c.subsume
			if want.Result.Effect != nil || unsolved(want.Result.Result) != nil {
				results = c.unify
			}
			losesGhost := isGhost(shape) && !isGhost(want) && !isErased(want)
			if losesGhost {
				c.ghostUses++
			}
			return c.unifyArrows(shape, want, results) && (!losesGhost || c.ghost)
		}
	default:
	}
	return c.unify(got, want)
}

// stripped is t without its outermost refinements. An alias that has none keeps its name.
func stripped(t core.Type) core.Type {
	for {
		refined, ok := core.Resolve(t).(*core.Refined)
		if !ok {
			return t
		}
		t = refined.Var.Type
	}
}

// isGhost reports whether only specifications may call a function. One that gives a proposition cannot steer anyway.
func isGhost(arrow *core.Arrow) bool {
	return arrow.Result.Kind == core.Ghost && !isErased(arrow.Result.Result)
}

// isErased reports whether t is that of a proposition, a predicate or a WP.
func isErased(t core.Type) bool {
	switch t := core.Shape(t).(type) {
	case core.Base:
		return t == core.Prop
	case *core.Arrow:
		return t.Result.Effect == nil && isErased(t.Result.Result)
	default:
		return false
	}
}

func mismatch(at source.Span, got, want core.Type) *diag.Diagnostic {
	found, expected := core.Show(got), core.Show(want)
	problem := diag.New(diag.Type, at, "expected `%s`, but this is `%s`", expected, found)
	if len(found)+len(expected) > 40 {
		problem = diag.New(diag.Type, at, "this has the wrong type").Note("expected: %s", expected).Note("found:    %s", found)
	}
	_, isFunction := core.Shape(got).(*core.Arrow)
	_, wantsFunction := core.Shape(want).(*core.Arrow)
	switch {
	case found == expected:
		problem.Note("These are two different types with one name.")
	case core.Shape(got) == core.Prop && core.Shape(want) == core.Bool:
		problem.Note("A proposition cannot steer running code.").Hint("use `=`, `<>`, `&&`, `||` and `not`, which give a `bool`")
	case isFunction && !wantsFunction && unsolved(want) == nil:
		problem.Hint("this is a function: is an argument missing?")
	case core.Shape(want) == core.Unit:
		problem.Hint("to drop a result, write `let _ = ... in`")
	}
	return problem
}

// varsIn lists the variables that the refinements and contracts of a type mention.
func varsIn(t core.Type) []*core.Var { return core.FreeVars(asTerm(t)) }

// asTerm wraps some types, for the questions that are asked of terms.
func asTerm(types ...core.Type) core.Term {
	return &core.Check{X: &core.Literal{}, Type: &core.Tuple{Elems: types}}
}
