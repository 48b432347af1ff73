package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// An Induction is one way to let a lemma assume itself.
type Induction struct {
	// param is the index of the parameter that gets smaller, or wholeMeasure.
	param int
	// strong assumes the lemma at all smaller arguments, and not only at the next ones. That takes a quantifier.
	strong bool
}

// wholeMeasure is the written `decreases`, or else all the parameters in order.
const wholeMeasure = -1

// Inductions lists those worth trying on a declaration, cheapest first. It must be one lemma with the body `()`.
func Inductions(decl *core.Decl) (inductions []*Induction) {
	if len(decl.Defs) != 1 {
		return nil
	}
	def := decl.Defs[0]
	params, comp := def.Signature()
	if _, trivial := def.Body.(*core.Literal); !trivial || comp.Kind != core.Lemma || len(params) != len(def.Params) {
		return nil
	}
	candidates := inductiveParams(def)
	for _, i := range candidates {
		inductions = append(inductions, &Induction{param: i})
	}
	if len(def.Decreases) > 0 {
		candidates = []int{wholeMeasure}
	} else if len(candidates) > 1 {
		candidates = append(candidates, wholeMeasure)
	}
	for i, param := range def.Params {
		if named, ok := core.Shape(param.Type).(*core.Named); ok && named.Decl.Kind == core.SeqType && len(def.Decreases) == 0 {
			candidates = append(candidates, i)
		}
	}
	for _, i := range candidates {
		inductions = append(inductions, &Induction{param: i, strong: true})
	}
	return inductions
}

// inductiveParams lists the parameters that can get smaller, with the likeliest first.
func inductiveParams(def *core.Def) (indices []int) {
	for i, param := range def.Params {
		named, isNamed := core.Shape(param.Type).(*core.Named)
		if len(def.Decreases) > 0 && core.Mentions(def.Decreases[0], param) && core.Measurable(param.Type) || isNamed && named.Decl.Recursive {
			indices = append(indices, i)
		}
	}
	for i, param := range def.Params {
		if core.Shape(param.Type) == core.Int && !slices.Contains(indices, i) {
			indices = append(indices, i)
		}
	}
	return indices
}

func (m *machine) assumeInduction(c *callee, args []argument, how *Induction) {
	all, functions := map[int]value{}, map[int]value{}
	for i, t := 0, c.ty; i < len(args); i, t = i+1, t.args[1] {
		if param := t.args[0]; param.scoped && param.endsInWP() {
			continue // no formula says whether it has its type at the other arguments
		}
		if all[i] = args[i].value; t.args[0].delicate && i != how.param {
			functions[i] = args[i].value
		}
	}
	if how.strong {
		m.assumeBelow(c, args, functions, how.param)
		return
	}
	t := c.ty.blank
	for range how.param {
		t = t.args[1]
	}
	// The other arguments stay as they are, or are any others.
	m.eachPredecessor(args[how.param].value, t.args[0], func(cond *smt.Term, smaller value) {
		for _, fixed := range []map[int]value{all, functions} {
			fixed[how.param] = smaller
			m.assume(m.Implies(cond, m.statement(c, fixed, nil)))
		}
	})
}

// assumeBelow assumes a lemma wherever a measure is less than at args.
func (m *machine) assumeBelow(c *callee, args []argument, fixed map[int]value, param int) {
	measure := func(args []argument) []part {
		if param == wholeMeasure {
			return m.measures(&Recursion{Measures: 1}, c, args, c.env)[0]
		}
		if s, ok := args[param].value.(*sym); ok && !s.ty.blank.isData() {
			return []part{{scalar{m.rawLength(s.term, s.ty)}, m.ints}}
		}
		return m.addPart(nil, args[param].value, c.def.Params[param].Type, c.env)
	}
	m.assume(m.statement(c, fixed, func(others []argument) *smt.Term {
		less := m.silentValue(func() value {
			m.offDomain = true // nothing has checked the measure, but any function of the arguments will do
			return scalar{m.lexicographic(measure(others), measure(args))}
		})
		if less == nil {
			return m.False()
		}
		return formula(less)
	}))
}

// eachPredecessor calls visit on the next smaller values, each with the condition under which it is one.
func (m *machine) eachPredecessor(whole value, domain *ty, visit func(cond *smt.Term, smaller value)) {
	if domain == m.ints {
		n := formula(whole)
		visit(m.Le(m.Int64(0), n), scalar{m.Sub(n, m.Int64(1))})
		return
	}
	var descend func(cond *smt.Term, v value, t *ty)
	descend = func(cond *smt.Term, v value, t *ty) {
		for _, ctor := range t.constructors() {
			for i, field := range m.blankFields(t, ctor) {
				if built := m.And(cond, m.is(v, ctor)); field == domain {
					visit(built, m.rawField(v, ctor, i))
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
