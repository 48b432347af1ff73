package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// fewCases bounds the copies that are made of what follows a branch, and mostCases does where there is no other way.
const fewCases, mostCases = 12, 64

// before is the formula that says that rest holds after some steps, whatever their unknowns are, but for those that
// are bound already. If owing, it also says that the steps meet their obligations.
//
// A result that only one side of a branch has is best quantified on that side: elsewhere its type may be empty.
// But that copies the rest of the run, so a run with many such branches has its quantifiers outside them.
func (j *journal) before(steps []*step, bound []*smt.Term, rest *smt.Term, owing bool) *smt.Term {
	cases, limit, conditions := 1, fewCases, map[*smt.Term]bool{}
	for i, m := range j.unknownsMadeBy(steps, bound) {
		if len(m.within) > 0 {
			conditions[steps[i].term] = true
		}
		if slices.ContainsFunc(m.within, func(x *smt.Term) bool { return j.mayBeEmpty(x.Sort, nil) }) {
			limit = mostCases
		}
	}
	if limit == fewCases && len(conditions) > mostCases {
		return j.inOrder(steps, bound, rest, owing)
	}
	var byCases func(steps []*step, bound []*smt.Term, rest *smt.Term) *smt.Term
	byCases = func(steps []*step, bound []*smt.Term, rest *smt.Term) *smt.Term {
		made := j.unknownsMadeBy(steps, bound)
		i := slices.IndexFunc(made, func(m madeByStep) bool { return len(m.within) > 0 })
		if i < 0 {
			return j.inOrder(steps, bound, rest, owing)
		}
		if cases++; cases > limit {
			return rest
		}
		inner, cond := slices.Clone(bound), steps[i].term
		for _, m := range made[:i+1] {
			inner = append(inner, m.outright...)
		}
		side := func(holds bool) *smt.Term {
			values := map[*smt.Term]*smt.Term{}
			j.Suppose(cond, holds, values)
			return byCases(j.replaced(steps[i:], values), inner, j.Replace(rest, values))
		}
		return j.inOrder(steps[:i], bound, j.Ite(cond, side(true), side(false)), owing)
	}
	if formula := byCases(steps, bound, rest); cases <= limit {
		return formula
	}
	if limit == mostCases {
		panic(j.refusal("too many results that only some paths have, of a type that may be empty").
			Hint("move some of its branches into a function with a contract"))
	}
	return j.inOrder(steps, bound, rest, owing)
}

// mayBeEmpty reports whether every value of a sort holds one of a type parameter or an abstract type, or of a sort that is open.
func (j *journal) mayBeEmpty(sort *smt.Sort, open []*smt.Sort) bool {
	if sort.Kind == smt.FuncKind || sort.Kind == smt.ArrayKind {
		return j.mayBeEmpty(sort.Args[1], open)
	}
	if t := j.blankOfSort(sort); !t.isData() {
		return t.kind == opaqueKind || t.decl != nil && t.decl.Kind == core.Abstract
	}
	return slices.Contains(open, sort) || !slices.ContainsFunc(sort.Constructors, func(ctor *smt.Constructor) bool {
		return !slices.ContainsFunc(ctor.Fields, func(field *smt.Sort) bool { return j.mayBeEmpty(field, append(open, sort)) })
	})
}

// replaced is steps with other terms, and without the branches that those decide.
func (j *journal) replaced(steps []*step, replacements map[*smt.Term]*smt.Term) (result []*step) {
	for _, s := range steps {
		next := &step{kind: s.kind}
		if s.term != nil {
			next.term = j.Replace(s.term, replacements)
		}
		switch {
		case s.kind == branchStep && next.term.IsFalse():
		case s.kind == branchStep && next.term.IsTrue():
			result = append(result, j.replaced(s.steps, replacements)...)
		default:
			next.steps = j.replaced(s.steps, replacements)
			result = append(result, next)
		}
	}
	return result
}

// madeByStep lists the unknowns that a step is the first to mention: in its own term, and in the steps within it.
type madeByStep struct{ outright, within []*smt.Term }

func (j *journal) unknownsMadeBy(steps []*step, bound []*smt.Term) []madeByStep {
	walker := j.NewWalker()
	for _, x := range bound {
		walker.Walk(x, func(*smt.Term) {})
	}
	var visit func(s *step) madeByStep
	visit = func(s *step) (made madeByStep) {
		if s.term != nil {
			made.outright = j.unknownsIn(walker, s.term)
		}
		for _, inner := range s.steps {
			m := visit(inner)
			made.within = slices.Concat(made.within, m.outright, m.within)
		}
		if s.kind == sideStep {
			return madeByStep{outright: made.within}
		}
		return made
	}
	made := make([]madeByStep, len(steps))
	for i, s := range steps {
		made[i] = visit(s)
	}
	return made
}

// inOrder is before, with each quantifier outside the step that first mentions its variable.
func (j *journal) inOrder(steps []*step, bound []*smt.Term, rest *smt.Term, owing bool) *smt.Term {
	made := j.unknownsMadeBy(append(slices.Clip(steps), &step{term: rest}), bound)
	late := made[len(steps)].outright
	var conditional []*smt.Term
	flat := j.isTooDeep(made)
	for i := len(steps) - 1; i >= 0; i-- {
		all := slices.Concat(made[i].outright, made[i].within)
		if flat {
			conditional = append(conditional, made[i].outright...)
		}
		if owing && (!flat && lastAssert(steps[i:i+1]) >= 0 || j.callOfWP(steps[:i+1], all, j.True()) != nil) {
			// Up to here the unknowns share one quantifier.
			rest, late = j.quantify(late, conditional, rest), nil
		}
		if called := j.callOfWP(steps[:i+1], all, rest); called != nil && owing {
			i, rest = i-1, called
		} else {
			rest = j.after(steps[i], rest, owing)
		}
		late, conditional = slices.Concat(made[i].outright, made[i].within, late), append(conditional, made[i].within...)
	}
	return j.quantify(late, conditional, rest)
}

// isTooDeep reports whether so many steps make unknowns that these should share a quantifier, and may: the cost
// of nested ones is cubic.
func (j *journal) isTooDeep(made []madeByStep) bool {
	const mostNested = 16
	makers := 0
	for _, m := range made {
		all := slices.Concat(m.outright, m.within)
		if slices.ContainsFunc(all, func(x *smt.Term) bool { return j.mayBeEmpty(x.Sort, nil) }) {
			return false
		}
		makers += min(1, len(all))
	}
	return makers > mostNested
}

// quantify binds some unknowns. Those that are conditional have their types only where the body says so,
// and so a record with refined fields is bound field by field.
func (j *journal) quantify(unknowns, conditional []*smt.Term, body *smt.Term) *smt.Term {
	if len(unknowns) == 0 {
		return body
	}
	var vars []*smt.Term
	var bind func(sort *smt.Sort, noted variable, isConditional bool) *smt.Term
	bind = func(sort *smt.Sort, noted variable, isConditional bool) *smt.Term {
		if isConditional {
			if t := j.blankOfSort(sort); t.isProduct() && t.constrained {
				return j.byFields(t, func(field *smt.Sort, name string) *smt.Term { return bind(field, variable{name: name}, true) })
			}
			noted.ty = nil
		}
		v := j.Const("x", sort)
		noted.ofRun = true
		vars, j.notes.variables[v] = append(vars, v), noted
		return v
	}
	renaming := map[*smt.Term]*smt.Term{}
	for _, x := range unknowns {
		noted := j.notes.variables[x]
		if x.Op != smt.OpConst {
			noted = variable{name: "r", ty: j.usageOf(x).ty}
		}
		renaming[x] = bind(x.Sort, noted, slices.Contains(conditional, x))
	}
	j.NewWalker().Walk(body, func(t *smt.Term) {
		if t.Op == smt.OpApp && j.isEquation(t) && t.Args[0].Sort.Kind != smt.FuncKind && slices.Contains(unknowns, t.Args[1]) {
			// The simplifier can then put the one for the other, and drop a variable.
			renaming[t] = j.Eq(t.Args[0], renaming[t.Args[1]])
		}
	})
	return j.forall(vars, j.Replace(body, renaming))
}

// byFields builds a value of a type with one constructor.
func (j *journal) byFields(t *ty, part func(sort *smt.Sort, name string) *smt.Term) *smt.Term {
	written, ctor := t.constructors()[0], j.sortOf(t).Constructors[0]
	parts := make([]*smt.Term, len(ctor.Fields))
	for i, sort := range ctor.Fields {
		if written == nil {
			parts[i] = part(sort, "x")
		} else {
			parts[i] = part(sort, written.Fields[i].Name)
		}
	}
	return j.Construct(ctor, parts...)
}

func (j *journal) after(s *step, rest *smt.Term, owing bool) *smt.Term {
	if !owing {
		return j.Implies(j.learnt(s, true), rest)
	}
	if !rest.IsTrue() {
		rest = j.Implies(j.learnt(s, false), rest)
	}
	if s.kind == assertStep {
		return j.And(s.term, rest)
	}
	owed := j.True()
	for _, inner := range slices.Backward(s.steps) {
		owed = j.after(inner, owed, true)
	}
	if s.kind == branchStep {
		owed = j.Implies(s.term, owed)
	}
	return j.And(owed, rest)
}

// learnt is what a step assumes. With claims, it includes what it asserts of unknowns, which no `requires` makes plain.
func (j *journal) learnt(s *step, claims bool) *smt.Term {
	switch {
	case s.kind == assumeStep, s.kind == assertStep && claims && j.isVague(s.term):
		return s.term
	case s.kind == branchStep:
		facts := make([]*smt.Term, len(s.steps))
		for i, inner := range s.steps {
			facts[i] = j.learnt(inner, claims)
		}
		return j.Implies(s.term, j.And(facts...))
	}
	return j.True()
}
