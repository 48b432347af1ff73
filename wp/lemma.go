package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// patternHeads lists the definitions that a lemma's patterns name.
func patternHeads(lemma *core.Def) (heads []*core.Global) {
	for _, trigger := range lemma.Triggers {
		heads = append(heads, globalsIn(trigger)...)
	}
	return heads
}

func globalsIn(terms []core.Term) (globals []*core.Global) {
	var visit func(t core.Term)
	visit = func(t core.Term) {
		if global, ok := t.(*core.Global); ok {
			globals = append(globals, global)
		}
		core.Children(t, visit)
	}
	for _, t := range terms {
		visit(t)
	}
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
		extend(globalsIn(trigger), make([]*ty, len(lemma.TypeParams)))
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

// statement is a lemma as a quantified formula. A parameter for which fixed gives a value is not quantified.
func (m *machine) statement(c *callee, fixed func(index int) value) *smt.Term {
	var triggers [][]*smt.Term
	vars, body := m.underBinder(m.BoolSort(), func() *smt.Term {
		typed, signature := m.True(), &contract{comp: core.Tot(nil), outcome: c.ty}
		for i := 0; signature.comp.Kind != core.Lemma; i++ {
			t, x := signature.outcome, fixed(i)
			if x == nil {
				x = m.unknown(t.args[0], t.arrow.Param.Name)
			}
			has, exact := m.valueHasType(x, t.args[0])
			typed = m.And(typed, has, m.Bool(exact))
			signature.comp = t.arrow.Result
			signature.outcome, signature.env = m.result(t, m.trustAnew(x, t.args[0]))
		}
		triggers = m.triggers(c.def.Triggers, signature.env)
		pre := m.both(typed, func() *smt.Term { return m.precondition(signature) })
		return m.whenever(pre, func() *smt.Term { return m.allows(signature, m.unitValue) })
	})
	return m.Forall(vars, triggers, body)
}

// InductionParams lists the values of Options.Induction that are worth trying on a declaration: it must be one lemma with the body `()`.
func InductionParams(decl *core.Decl) (numbers []int) {
	if len(decl.Defs) != 1 {
		return nil
	}
	def := decl.Defs[0]
	params, comp := def.Signature()
	if _, trivial := def.Body.(*core.Literal); !trivial || comp.Kind != core.Lemma || len(params) != len(def.Params) {
		return nil
	}
	for i, param := range def.Params {
		named, isNamed := core.Shape(param.Type).(*core.Named)
		if len(def.Decreases) > 0 && core.Mentions(def.Decreases[0], param) && core.Measurable(param.Type) || isNamed && named.Decl.Recursive {
			numbers = append(numbers, i+1)
		}
	}
	for i, param := range def.Params {
		if core.Shape(param.Type) == core.Int && !slices.Contains(numbers, i+1) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// assumeInduction assumes a lemma at the next smaller values of one parameter: with the others as they are, and for any others.
func (m *machine) assumeInduction(c *callee, args []argument, index int) {
	t := c.ty.blank
	for range index {
		t = t.args[1]
	}
	hypothesis := func(cond *smt.Term, smaller value) {
		for _, general := range []bool{false, true} {
			m.assume(m.Implies(cond, m.statement(c, func(i int) value {
				switch tag := tagOf(args[i].value); {
				case i == index:
					return smaller
				case general && (tag == nil || !tag.delicate):
					return nil
				}
				return args[i].value
			})))
		}
	}
	whole, domain := args[index].value, t.args[0]
	if domain == m.ints {
		n := formula(whole)
		hypothesis(m.Le(m.Int64(0), n), scalar{m.Sub(n, m.Int64(1))})
		return
	}
	var descend func(cond *smt.Term, v value, t *ty)
	descend = func(cond *smt.Term, v value, t *ty) {
		for _, ctor := range t.constructors() {
			for i, field := range m.blankFields(t, ctor) {
				if built := m.And(cond, m.is(v, ctor)); field == domain {
					hypothesis(built, m.rawField(v, ctor, i))
				} else if field.isData() && !field.isRecursive() {
					descend(built, m.rawField(v, ctor, i), field)
				}
			}
		}
	}
	if domain.isRecursive() {
		descend(m.True(), whole, domain)
	}
}
