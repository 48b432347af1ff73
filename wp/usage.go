package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A usage is what the checker will make of the outermost operation of a term, once that is written as source.
type usage struct {
	// asks is its obligation, and promises what is then known of its value.
	asks, promises *smt.Term
	// ty is nil where no more than the shape is known.
	ty *ty
}

func (r *scribe) usageOf(t *smt.Term) usage {
	u, known := r.usages[t]
	if !known {
		u = r.findUsage(t)
		if u.ty != nil {
			if typed, exact := r.hasType(t, u.ty); exact && !u.ty.delicate {
				u.promises = r.And(u.promises, typed)
			}
		}
		r.usages[t] = u
	}
	return u
}

func (r *scribe) findUsage(t *smt.Term) usage {
	u := usage{asks: r.True(), promises: r.True(), ty: r.notes.variables[t].ty}
	if t.Op == smt.OpConst || r.known[t] != nil {
		return u
	}
	switch t.Op {
	case smt.OpDiv, smt.OpMod:
		u.asks = r.Not(r.Eq(t.Args[1], r.Int64(0)))
	case smt.OpSubstr:
		zero, start, length := r.Int64(0), t.Args[1], t.Args[2]
		u.asks = r.And(r.Le(zero, start), r.Le(zero, length), r.Le(r.Add(start, length), r.StrLen(t.Args[0])))
	case smt.OpIte:
		u.ty = r.commonType(t.Args[1], t.Args[2])
	case smt.OpField:
		u.asks = r.Is(t.Constructor, t.Args[0])
		u.ty = r.fieldTypes(r.shapeOf(t.Args[0]), t.Constructor, t.Args[0])[t.Index]
	case smt.OpConstruct:
		blank := r.blankOfSort(t.Sort)
		if ctor := blank.constructors()[t.Constructor.Index]; ctor != nil {
			for i, field := range r.fieldTypes(blank, t.Constructor, t) {
				if ctor.Checked[i] {
					u.asks = r.And(u.asks, r.fits(t.Args[i], field))
				}
			}
		}
	case smt.OpSelect, smt.OpStore:
		return r.usageOfArray(t, u)
	case smt.OpApply:
		return r.usageOfFunction(t, u)
	case smt.OpApp:
		if r.functions[t.Symbol] != nil {
			return r.usageOfCall(t, u)
		}
		if r.symbolName(t) == "index" {
			sequence := r.shapeOf(t.Args[0])
			u.asks, u.ty = r.inBounds(t.Args[0], t.Args[1], sequence), sequence.args[0]
		} else if r.symbolName(t) == "length" {
			u.promises = r.Le(r.Int64(0), t)
		}
	default:
	}
	return u
}

// shapeOf is the type of data or of a collection, without its outermost refinements.
func (r *scribe) shapeOf(t *smt.Term) *ty {
	if known := r.usageOf(t).ty; known != nil && known.shape().kind != computationKind {
		return known.shape()
	}
	return r.blankOfSort(t.Sort)
}

// fits is the condition under which a term may be passed at a type.
func (r *scribe) fits(t *smt.Term, want *ty) *smt.Term {
	if known := r.usageOf(t).ty; !want.open || known != nil && same(known, want) {
		return r.True()
	}
	holds, exact := r.hasType(t, want)
	if !exact || want.delicate && !holds.IsTrue() {
		return r.Or(r.And(holds, r.Bool(exact)), r.unstated)
	}
	return holds
}

func (r *scribe) commonType(a, b *smt.Term) *ty {
	first, second := r.usageOf(a).ty, r.usageOf(b).ty
	isEmpty := func(t *smt.Term) bool { return t.Op == smt.OpConstruct && len(t.Args) == 0 }
	switch {
	case first != nil && isEmpty(b):
		return first.shape()
	case second != nil && isEmpty(a):
		return second.shape()
	}
	return commonTag(first, second)
}

func (r *scribe) fieldTypes(t *ty, ctor *smt.Constructor, whole *smt.Term) (types []*ty) {
	r.eachField(t, t.constructors()[ctor.Index], func(i int, field *ty) value {
		types = append(types, field)
		return r.valueOf(r.Field(ctor, i, whole), field)
	})
	return types
}

func (r *scribe) usageOfArray(t *smt.Term, u usage) usage {
	array := r.shapeOf(t.Args[0])
	isMap := array.decl.Kind == core.MapType
	u.asks = r.fits(t.Args[1], array.args[0])
	switch {
	case t.Op == smt.OpStore && isMap:
		u.asks, u.ty = r.And(u.asks, r.fits(t.Args[2], array.args[1])), array
	case t.Op == smt.OpStore:
		u.ty = array
	case isMap:
		u.ty = array.args[1]
	}
	return u
}

func (r *scribe) usageOfFunction(t *smt.Term, u usage) usage {
	fn := r.usageOf(t.Args[0]).ty
	if fn != nil && fn.shape().kind == computationKind && !fn.shape().comp.HasContract() {
		fn = fn.shape().base
	}
	if fn == nil || fn.shape().arrow == nil {
		u.asks = r.unstated
		return u
	}
	fn = fn.shape()
	u.asks = r.fits(t.Args[1], fn.args[0])
	result, e := r.result(fn, r.valueOf(t.Args[1], fn.args[0]))
	if u.ty = result; fn.arrow.Result.Effect == nil && fn.arrow.Result.HasContract() {
		c := &contract{comp: fn.arrow.Result, env: e, outcome: result}
		u.asks = r.And(u.asks, r.silently(r.BoolSort(), func() *smt.Term { return r.precondition(c) }))
		u.promises = r.silently(r.BoolSort(), func() *smt.Term { return r.allows(c, r.valueOf(t, result)) })
	}
	return u
}

func (r *scribe) usageOfCall(t *smt.Term, u usage) usage {
	blanks, guesses := r.functions[t.Symbol].typeArgs, r.likelyTypeArgs(t)
	if given := r.explicitTypeArgs(t); given != nil {
		guesses = given
	}
	asks, _ := r.signatureOf(t, blanks)
	more, promises := r.signatureOf(t, guesses)
	if u.asks = r.And(asks...); u.asks.IsFalse() {
		u.asks = r.unstated
	}
	for _, ask := range more {
		if !slices.Contains(asks, ask) {
			// It may ask less, so this will do to show that the call is safe, but not as a guard for it.
			u.asks = r.And(u.asks, r.Or(ask, r.unstated))
		}
	}
	for _, promise := range promises {
		if promise.kind == assumeStep {
			u.promises = r.And(u.promises, promise.term)
		}
	}
	r.replay(nil, func() {
		_, _, signature := r.readCall(t, guesses, nil)
		u.ty = signature.outcome
	})
	return u
}
