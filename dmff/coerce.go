package dmff

import (
	"slices"

	"dm4f/core"
)

// coerce makes a term of one class into one of another with the same shape, by inserting returns.
func (r *rechecker) coerce(t core.Term, got, want *class) core.Term {
	at := t.At()
	switch {
	case sameClass(got, want):
		return t
	case want == nil:
		refuse(at, "a computation stands where DM allows only a value: inside data, for a type variable, or as a pure function",
			"run the computation first and use its result, or give the place that takes it an `M` type; in place of a fold, write a `let rec`")
	case !want.isArrow() && !core.IsAtom(t):
		// Each part mentions the pair, which must run only once.
		pair := core.NewVar("pair", at, unchecked(want.shape()))
		return &core.Let{Span: at, Var: pair, Value: t, Body: r.coerce(core.Ref(at, pair), got, want)}
	case !want.isArrow():
		parts := make([]core.Term, len(want.parts))
		for i := range parts {
			var part *class
			if got != nil {
				part = got.parts[i]
			}
			parts[i] = r.coerce(&core.Project{Span: at, X: t, Index: i}, part, want.parts[i])
		}
		return &core.Construct{Span: at, Args: parts}
	}
	// Checking the eta-expansion inserts the returns.
	fn, x := core.NewVar("f", at, unchecked(want.shape())), core.NewVar(want.domain.Name, at, core.Inferred(core.Erase(want.domain.Type)))
	r.classes[fn] = got
	expansion := &core.Lambda{Span: at, Params: []*core.Var{x}, Body: core.Call(at, core.Ref(at, fn), core.Ref(at, x))}
	return &core.Let{Span: at, Var: fn, Value: t, Body: r.checkLambda(expansion, expansion.Params, want)}
}

func sameClass(a, b *class) bool {
	if a == nil || b == nil {
		return a == b
	}
	return (a.outcome == nil) == (b.outcome == nil) && sameClass(a.arg, b.arg) && sameClass(a.result, b.result) &&
		slices.EqualFunc(a.parts, b.parts, sameClass)
}
