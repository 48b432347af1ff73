// Package dmff reads an effect's definitions as DM, the definition language of "Dijkstra Monads for
// Free", and derives the effect's calculus from them.
//
// The type checker has already taken them as pure terms, with `M` for `Tot`. Here they are checked
// again, bidirectionally, against DM's grammar of types. Each call that reaches an `M` is marked, and
// [core.Sequence] then inserts PURE's binds and returns around the marks. The result, a definition's
// Starred, is its *-translation with those two still folded:
//
//	(return e)*       = fun p -> p e*
//	(bind e1 x e2)*   = fun p -> e1* (fun x -> e2* p)
//
// Proofs run the folded form, which keeps formulas small. The derived members unfold it.
package dmff

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A class is a type as DM's grammar sees it:
//
//	A ::= base | X | data of A | A -> A
//	C ::= H -> M A | H -> C | C * C
//	H ::= A | C
//
// The nil class is any A.
type class struct {
	domain *core.Var // of an arrow
	arg    *class    // of domain
	// outcome is the A of `H -> M A`. Any other arrow has a result.
	outcome core.Type
	result  *class
	parts   []*class // of a pair
}

func (c *class) isArrow() bool { return c != nil && c.domain != nil }

// shape is a type of the class.
func (c *class) shape() core.Type {
	switch {
	case !c.isArrow():
		parts := make([]core.Type, len(c.parts))
		for i, part := range c.parts {
			parts[i] = part.shape()
		}
		return &core.Tuple{Elems: parts}
	case c.outcome != nil:
		return core.Func(c.domain.Type, c.outcome)
	}
	return core.Func(c.domain.Type, c.result.shape())
}

// under is the class at other type arguments.
func (c *class) under(types *core.Subst) *class {
	if c == nil {
		return nil
	}
	instance := &class{arg: c.arg.under(types), outcome: types.Type(c.outcome), result: c.result.under(types)}
	if c.domain != nil {
		instance.domain = core.NewVar(c.domain.Name, c.domain.Span, types.Type(c.domain.Type))
	}
	for _, part := range c.parts {
		instance.parts = append(instance.parts, part.under(types))
	}
	return instance
}

// refuse gives up on a definition that is not DM.
func refuse(at source.Span, rule, repair string) {
	panic(diag.New(diag.Effect, at, "%s", rule).Hint("%s", repair))
}

// classify places a type in the grammar, or refuses it.
func classify(t core.Type, at source.Span) *class {
	c := classifyShape(t, at)
	switch core.Resolve(t).(type) {
	case *core.Refined, *core.Repr:
		if c != nil {
			refuse(at, "`"+core.Show(t)+"` puts a refinement or a WP on a computation, which DM does not allow",
				"refine its arguments, or the result under its `M`")
		}
	default:
	}
	return c
}

// requireClass refuses a type that is written on a computation and is not of its class. To check the
// computation against that type, the pure proof would run it.
func requireClass(written core.Type, c *class, at source.Span) {
	if c != nil && !sameClass(classify(written, at), c) {
		refuse(at, "this is a computation, but its type `"+core.Show(written)+"` has no `M` where the computation does",
			"write the `M`, or leave the type out")
	}
}

func classifyShape(t core.Type, at source.Span) *class {
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		return classifyArrow(t, at)
	case *core.Tuple:
		return pairOf(classifyAll(t.Elems, at), at)
	case *core.Named:
		requireValues(t.Args, at, "a computation stands inside the data type `"+core.Show(t)+"`, but in DM data holds only values")
	default:
	}
	return nil
}

func classifyAll(types []core.Type, at source.Span) []*class {
	classes := make([]*class, len(types))
	for i, t := range types {
		classes[i] = classify(t, at)
	}
	return classes
}

func classifyArrow(t *core.Arrow, at source.Span) *class {
	comp := t.Result
	if comp.Effect != nil {
		refuse(at, "`"+core.Show(t)+"` uses the effect "+comp.Effect.String()+", but the only effect in DM is `M`",
			"write the effect's repr in place of the effect")
	}
	c := &class{domain: t.Param, arg: classify(t.Param.Type, at), result: classify(comp.Result, at)}
	switch {
	case comp.Kind == core.Monadic && c.result != nil:
		refuse(at, "in `"+core.Show(t)+"` an `M` returns a computation, but in DM it returns only values",
			"drop the outer `M`, so that the function takes further arguments")
	case comp.Kind == core.Monadic:
		c.outcome = comp.Result
	case c.result == nil && c.arg != nil:
		refuse(at, "`"+core.Show(t)+"` takes a computation and has no `M` in its result, but in DM only a computation may run one",
			"give its result an `M`")
	case c.result == nil:
		return nil
	}
	if comp.HasContract() {
		refuse(at, "`"+core.Show(t)+"` has a `Pure` contract, which DM does not allow on a computation",
			"refine its arguments instead, as in `(n:int{n <> 0})`")
	}
	return c
}

func pairOf(parts []*class, at source.Span) *class {
	computations := 0
	for _, part := range parts {
		if part != nil {
			computations++
		}
	}
	if computations == 0 {
		return nil
	}
	if computations < len(parts) {
		refuse(at, "a computation stands inside data: in DM a tuple holds either only values or only computations",
			"make each value a computation, such as `unit -> M t`, or pass it separately")
	}
	return &class{parts: parts}
}

func requireValues(types []core.Type, at source.Span, rule string) {
	for _, t := range types {
		if classify(t, at) != nil {
			refuse(at, rule, "run the computation first and use its result, or take it as an argument of its own; to loop over data, write a `let rec`")
		}
	}
}

// CheckRepr refuses a repr that is not one of DM's computation types, or that ignores its result type.
func CheckRepr(effect *core.Effect, at source.Span) {
	if classify(effect.Repr, at) == nil {
		refuse(at, "the repr `"+core.Show(core.Resolve(effect.Repr))+"` has no `M`, so it is not a computation type of DM",
			"mark the result with `M`, as in `int -> M (a * int)`")
	}
	mentioned := false
	core.Inspector{Type: func(t core.Type) { mentioned = mentioned || t == effect.Result }}.VisitType(core.Erase(effect.Repr))
	if !mentioned {
		refuse(at, "the repr `"+core.Show(core.Resolve(effect.Repr))+"` ignores its result type",
			"a computation must be able to deliver a value of that type")
	}
}
