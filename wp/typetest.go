package wp

import (
	"maps"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/smt"
)

// typeTest writes the claim that a value of a recursive or abstract type meets the refinements of its arguments.
func (r *scribe) typeTest(t *smt.Term, holds bool) core.Term {
	subject := t.Args[len(t.Args)-1]
	named, _ := r.typeOfSort(subject.Sort).(*core.Named)
	for i, test := range t.Args[:len(t.Args)-1] {
		named.Args[i] = r.satisfyingType(test, named.Args[i])
	}
	return r.hasWrittenType(subject, named, holds)
}

// mapTest writes the claim that all the values of a map with refined keys meet a condition, or is nil for another quantifier.
// That claim is about every key of the sort, and source cannot read the map at those.
func (r *scribe) mapTest(o opening, holds bool) core.Term {
	if len(o.vars) > 1 || r.notes.variables[o.vars[0]].ty != nil {
		return nil
	}
	var read *smt.Term
	r.NewWalker().Walk(o.body, func(t *smt.Term) {
		if t.Op == smt.OpSelect && t.Args[1] == o.vars[0] && t.Closed() && !r.Mentions(t.Args[0], o.vars[0]) {
			read = t
		}
	})
	if read == nil || r.usageOf(read).asks.IsTrue() {
		return nil
	}
	x, shape := r.Const("x", read.Sort), r.shapeOf(read.Args[0])
	condition, key := r.Replace(o.body, map[*smt.Term]*smt.Term{read: x}), r.writtenType(r.notes.closedPart(shape.args[0]))
	if r.Mentions(condition, o.vars[0]) || shape.decl.Kind != core.MapType {
		return nil
	}
	values := r.satisfyingType(r.Lambda(x, condition), r.typeOfSort(x.Sort))
	return r.hasWrittenType(read.Args[0], &core.Named{Decl: shape.decl, Args: []core.Type{key, values}}, holds)
}

// hasWrittenType says that a value has a type by a bound variable of that type, which the checker eliminates again.
func (r *scribe) hasWrittenType(subject *smt.Term, t core.Type, holds bool) core.Term {
	x := core.NewVar("x", r.entry.span, t)
	equation := operator(choose(holds, core.Same, core.NotSame), core.Ref(x.Span, x), r.value(subject))
	return &core.Quantifier{Exists: holds, Vars: []*core.Var{x}, Body: equation}
}

func (r *scribe) isTypeTest(t *smt.Term) bool {
	return r.dataPredicates[t.Symbol] != nil || strings.HasPrefix(r.symbolName(t), "is_")
}

// isVacuousTest reports whether t says no more than that a value has the shape of its type, as all do in source.
func (r *scribe) isVacuousTest(t *smt.Term) bool {
	return r.symbolName(t) == "inhabited" || r.isTypeTest(t) && !slices.ContainsFunc(t.Args[:len(t.Args)-1], func(test *smt.Term) bool {
		return test.Op != smt.OpLambda || !test.Args[0].IsTrue()
	})
}

// satisfyingType is the type of the values of a shape that pass a test, by its abbreviation if it has one.
func (r *scribe) satisfyingType(test *smt.Term, shape core.Type) core.Type {
	x := r.Const("x", test.Sort.Args[0])
	condition := r.Apply(test, x)
	if condition.IsTrue() {
		return shape
	}
	aliases := slices.DeleteFunc(slices.Collect(maps.Values(r.aliases)), func(t *ty) bool { return t.kind != refinedKind || r.sortOf(t) != x.Sort })
	slices.SortFunc(aliases, func(a, b *ty) int { return strings.Compare(core.Show(a.written), core.Show(b.written)) })
	for _, alias := range aliases {
		if holds, _ := r.hasType(x, alias); r.plain(holds) == r.plain(condition) && r.notes.isClosed(alias) {
			return alias.written
		}
	}
	return r.refined(x, condition)
}
