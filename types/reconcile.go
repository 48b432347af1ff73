package types

import (
	"slices"

	"dm4f/core"
)

// Unification solves a meta by the first type that it meets, so `STATE?.put 0; incr ()` starts in
// `STATE int` even if `incr` is in `STATE nat`. Yet any refinement of an inferred type argument is as
// sound as another, since values are checked against it. So when types that must be identical are not,
// the inferred one gives way to the written one. They are all compared afterwards, as ever.

// reconcile solves exact metas again, each at most once, by the types that they are compared with.
func (in *inference) reconcile() {
	if !slices.ContainsFunc(in.compared, func(pair [2]core.Type) bool { return !identical(pair[0], pair[1]) }) {
		return
	}
	r := &reconciler{inference: in, open: map[*core.Meta]bool{}}
	for _, meta := range in.metas {
		if in.exact[meta.Meta] && isNeverCopied(meta.Solution) {
			r.open[meta.Meta] = true
		}
	}
	// A type may have to travel either way along a chain of comparisons.
	for pairs, before := slices.Clone(in.compared), -1; before != len(r.open); slices.Reverse(pairs) {
		before = len(r.open)
		for _, pair := range pairs {
			r.adopt(pair[0], pair[1])
			r.adopt(pair[1], pair[0])
		}
	}
}

type reconciler struct {
	*inference
	// open has the metas that may still change.
	open map[*core.Meta]bool
}

// isNeverCopied reports whether every substitution has left a meta with this solution as it is, and the
// solution holds no exact place, where unification would have relied on it without a comparison.
func isNeverCopied(t core.Type) bool {
	switch t := t.(type) {
	case core.Base:
		return true
	case *core.Meta:
		return isNeverCopied(t.Solution)
	case *core.Alias:
		return len(t.Args)+len(t.Values) == 0 && exactParts(t) == nil
	case *core.Tuple:
		return areNeverCopied(t.Elems)
	case *core.Named:
		return !slices.Contains(t.Decl.Exact, true) && areNeverCopied(t.Args)
	default:
		return false
	}
}

func areNeverCopied(types []core.Type) bool {
	return !slices.ContainsFunc(types, func(t core.Type) bool { return !isNeverCopied(t) })
}

// adopt solves the open metas within t by the settled parts of other, which has the same shape.
func (r *reconciler) adopt(t, other core.Type) {
	switch t := t.(type) {
	case *core.Meta:
		if r.open[t] && r.isSettled(other) {
			if delete(r.open, t); !identical(t, other) {
				r.settle(t, other)
				return
			}
		}
		r.adopt(t.Solution, other)
	case *core.Alias:
		if len(t.Args) > 0 {
			r.adopt(t.Expansion, other)
		}
	case *core.Tuple:
		if other, ok := core.Resolve(other).(*core.Tuple); ok {
			r.adoptAll(t.Elems, other.Elems)
		}
	case *core.Named:
		if other, ok := core.Resolve(other).(*core.Named); ok {
			r.adoptAll(t.Args, other.Args)
		}
	default:
	}
}

func (r *reconciler) adoptAll(types, others []core.Type) {
	for i, t := range types {
		r.adopt(t, others[i])
	}
}

// isSettled reports whether t will not change, by this file or by a substitution that is past already.
func (r *reconciler) isSettled(t core.Type) bool {
	settled := true
	core.Inspector{Type: func(t core.Type) {
		meta, isMeta := t.(*core.Meta)
		_, isVar := t.(*core.TypeVar)
		settled = settled && !isVar && (!isMeta || !r.open[meta])
	}}.VisitType(t)
	return settled
}
