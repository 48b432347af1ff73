package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// patternHeads lists the definitions that patterns need by name. An effect's laws unfold
// its definitions, so a pattern unfolds those in its arguments too.
func patternHeads(patterns []core.Term) (heads []*core.Global) {
	for _, term := range patterns {
		for i, global := range globalsIn(term) {
			if i == 0 || global.Def.Group != nil || !core.IsComputation(global.Def.Type) {
				heads = append(heads, global)
			}
		}
	}
	return heads
}

func globalsIn(term core.Term) (globals []*core.Global) {
	var visit func(t core.Term)
	visit = func(t core.Term) {
		if global, ok := t.(*core.Global); ok {
			globals = append(globals, global)
		}
		core.Children(t, visit)
	}
	visit(term)
	return globals
}

// lemmaInstances lists the blank type arguments at which a lemma's pattern could fire, given what has been named so far.
func (m *machine) lemmaInstances(lemma *core.Def) (instances [][]*ty) {
	const most = 16
	var extend func(heads []*core.Global, found []*ty)
	extend = func(heads []*core.Global, found []*ty) {
		if len(heads) == 0 {
			if !slices.Contains(found, nil) && len(instances) < most {
				instances = append(instances, found)
			}
			return
		}
		if head := heads[0].Def; len(head.Params) == 0 && head.Body != nil {
			extend(heads[1:], found)
			return
		}
		for _, seen := range m.instances[heads[0].Def] {
			more := slices.Clone(found)
			if slices.EqualFunc(heads[0].TypeArgs, seen, func(t core.Type, blank *ty) bool { return m.matchType(t, blank, lemma.TypeParams, more) }) {
				extend(heads[1:], more)
			}
		}
	}
	for _, trigger := range lemma.Triggers {
		extend(patternHeads(trigger), make([]*ty, len(lemma.TypeParams)))
	}
	return instances
}

// matchType finds the params in t for which it has the shape of blank.
func (m *machine) matchType(t core.Type, blank *ty, params []*core.TypeVar, found []*ty) bool {
	all := func(types ...core.Type) bool {
		return slices.EqualFunc(types, blank.args, func(t core.Type, arg *ty) bool { return m.matchType(t, arg, params, found) })
	}
	switch t := core.Shape(t).(type) {
	case *core.TypeVar:
		i := slices.Index(params, t)
		if found[i] == nil {
			found[i] = blank
		}
		return found[i] == blank
	case *core.Tuple:
		return blank.kind == tupleKind && all(t.Elems...)
	case *core.Named:
		return blank.decl == t.Decl && all(t.Args...)
	case *core.Arrow:
		return blank.kind == arrowKind && all(t.Param.Type, t.Result.Value())
	default:
		return m.evalType(t, m.root) == blank
	}
}

// statement is a lemma as a quantified formula. A parameter for which fixed has a value is not quantified.
// If only is not nil, the formula speaks of the arguments for which that holds.
func (m *machine) statement(c *callee, fixed map[int]value, only func([]argument) *smt.Term) *smt.Term {
	var triggers [][]*smt.Term
	vars, body := m.underBinder(m.BoolSort(), func() *smt.Term {
		typed, signature := m.True(), &contract{comp: core.Tot(nil), outcome: c.ty}
		var args []argument
		for i := 0; signature.comp.Kind != core.Lemma; i++ {
			t, x := signature.outcome, fixed[i]
			if x == nil {
				x = m.unknown(t.args[0], t.arrow.Param.Name)
			}
			has, exact := m.valueHasType(x, t.args[0])
			typed = m.And(typed, has, m.Bool(exact))
			args, signature.comp = append(args, argument{value: m.trustAnew(x, t.args[0])}), t.arrow.Result
			signature.outcome, signature.env = m.result(t, args[i].value)
		}
		if only != nil {
			typed = m.both(typed, func() *smt.Term { return only(args) })
		}
		triggers = m.triggers(c.def.Triggers, signature.env)
		pre := m.both(typed, func() *smt.Term { return m.precondition(signature) })
		return m.whenever(pre, func() *smt.Term { return m.allows(signature, m.unitValue) })
	})
	return m.Forall(vars, triggers, body)
}
