package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// A Recursion is a group of definitions being verified. One of several measures must serve all its calls.
type Recursion struct {
	// Measures counts the candidates.
	Measures int
	chosen   int
	// pinned is true if only the first candidate may be chosen.
	pinned bool
	// alone is the most parameters that a definition could be measured by, and guards are each one's comparisons.
	alone  int
	guards map[*core.Def][]core.Term
	// caller holds the candidates of the definition at hand, at its own arguments.
	caller [][]part
}

// A part is one component of a lexicographic measure.
type part struct {
	value value
	ty    *ty
}

// Choose makes one candidate the measure.
func (r *Recursion) Choose(index int) { r.chosen = index }

// beginRecursion hides the definitions of a group until the function that it gives is called.
func (m *machine) beginRecursion(group []*core.Def) (end func()) {
	r := &Recursion{Measures: 1, guards: map[*core.Def][]core.Term{}}
	if m.recursions[group[0]] != nil {
		panic(diag.New(diag.Unsupported, group[0].Span, "the `let rec` of `%s` is reached again from within its own body", group[0].Name).
			Hint("give the function around it a result type, so that it is checked once"))
	}
	mostGuards := 0
	for _, def := range group {
		if m.recursions[def] = r; def.Decreases == nil {
			r.guards[def] = guardDifferences(def)
			r.alone, mostGuards = max(r.alone, len(def.Params)), max(mostGuards, len(r.guards[def]))
		}
	}
	r.Measures += r.alone + mostGuards
	m.measured = append(m.measured, r)
	return func() {
		for _, def := range group {
			delete(m.recursions, def)
		}
	}
}

func (m *machine) inProgress(c *callee) bool { return c != nil && m.recursions[c.def] != nil }

// guardDifferences lists `b - a` and `a - b` for each comparison of integers in a definition that speaks only of its parameters.
func guardDifferences(def *core.Def) (differences []core.Term) {
	const most = 12
	lets := map[*core.Var]core.Term{}
	var closed func(t core.Term, depth int) core.Term
	closed = func(t core.Term, depth int) core.Term {
		usable := depth < 4
		core.Inspector{Term: func(t core.Term) {
			switch t := t.(type) {
			case *core.Global:
				usable = usable && !slices.Contains(def.Group, t.Def) && isTotal(t.Def)
			case *core.App:
				global, known := t.Fn.(*core.Global)
				usable = usable && known && len(t.Args) <= len(paramsOf(global.Def))
			case *core.Project:
				usable = usable && (t.Con == nil || len(t.Con.Decl.Constructors) == 1)
			case *core.Literal, *core.Local, *core.Prim:
			default:
				usable = false
			}
		}}.VisitTerm(t)
		for _, v := range core.FreeVars(t) {
			if !usable || slices.Contains(def.Params, v) || slices.Contains(def.Captured, v) {
				continue
			}
			if lets[v] == nil {
				return nil
			}
			value := closed(lets[v], depth+1)
			if value == nil {
				return nil
			}
			t = &core.Let{Span: t.At(), Var: v, Value: value, Body: t}
		}
		if !usable {
			return nil
		}
		return t
	}
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Let:
			lets[t.Var] = t.Value
		case *core.Prim:
			operand, result := t.Op.Signature()
			if result != core.Bool || operand != core.Int && (t.Type == nil || core.Shape(t.Type) != core.Int) || len(differences) >= most {
				return
			}
			for _, args := range [][]core.Term{{t.Args[1], t.Args[0]}, t.Args} {
				if difference := closed(&core.Prim{Span: t.Span, Op: core.Sub, Args: args}, 0); difference != nil {
					differences = append(differences, difference)
				}
			}
		default:
		}
	}}.VisitTerm(def.Body)
	return differences
}

func paramsOf(def *core.Def) []*core.Var {
	params, _ := def.Signature()
	return params
}

// isTotal reports whether a definition takes any first-order arguments at all. A measure is evaluated where the body may not be.
func isTotal(def *core.Def) bool {
	params, comp := def.Signature()
	return def.Role != core.Nested && comp.Requires == nil && comp.WP == nil && !slices.ContainsFunc(params, func(param *core.Var) bool {
		return !isPlain(param.Type) || core.AsksMore(core.Confine(param.Type, func(*core.Var) bool { return true }))
	})
}

// isPlain reports whether a value of type t is data that means the same at any refinement of its type arguments.
func isPlain(t core.Type) bool {
	var parts []core.Type
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		return false
	case *core.Tuple:
		parts = t.Elems
	case *core.Named:
		if parts = t.Args; t.Decl.HoldsFunctions || t.Decl.TypeSensitive {
			return false
		}
	default:
	}
	return !slices.ContainsFunc(parts, func(part core.Type) bool { return !isPlain(part) })
}

// measures evaluates each candidate for a definition at some arguments, which are followed by its effect's inputs.
func (m *machine) measures(r *Recursion, c *callee, args []argument, e *env) [][]part {
	def, all := c.def, make([][]part, r.Measures)
	var params []part
	for i, param := range def.Params {
		e = e.bind(&param.Binder, args[i].value)
		params = m.addPart(params, args[i].value, param.Type, e)
	}
	// No value of a datatype that is not recursive is a part of another.
	params = slices.DeleteFunc(params, func(p part) bool { return p.ty != m.ints && !p.ty.isRecursive() })
	if def.Decreases != nil {
		var written []part
		for _, term := range def.Decreases {
			v, t := m.eval(term, e), core.TypeOf(term)
			for _, input := range args[len(def.Params):] {
				if arrow, reads := core.Shape(t).(*core.Arrow); reads {
					v, t = m.settle(m.apply(v, context{args: []argument{{value: m.withoutRuns(input.value, term), origin: blame(e, term.At())}}})), arrow.Result.Value()
				}
			}
			written = m.addPart(written, v, t, e)
		}
		return slices.Repeat([][]part{written}, r.Measures)
	}
	all[0] = params
	for i := range min(r.alone, len(params)) {
		all[1+i] = params[i : i+1]
	}
	for i, difference := range r.guards[def] {
		size := m.silently(m.IntSort(), func() *smt.Term { return formula(m.eval(difference, e.hushed())) })
		all[1+r.alone+i] = []part{{scalar{size}, m.ints}}
	}
	return all
}

// withoutRuns is an effect's input as a measure sees it. A run of a continuation there would be one that no caller checks.
func (m *machine) withoutRuns(input value, measure core.Term) value {
	if _, runs := input.(*monitor); !runs {
		return input
	}
	return m.nativeOf(nil, func([]argument, *goal) value {
		panic(diag.New(diag.Effect, measure.At(), "a measure cannot run a continuation").Hint("measure the parameters, or the effect's other inputs"))
	})
}

// addPart adds a value to a measure if it can decrease. A tuple counts as its parts, in order. The type
// as written decides, since a definition must have the same measure whatever its type arguments are.
func (m *machine) addPart(measure []part, v value, written core.Type, e *env) []part {
	if tuple, ok := core.Shape(written).(*core.Tuple); ok {
		for i, elem := range tuple.Elems {
			if core.Measurable(elem) {
				measure = m.addPart(measure, m.project(v, nil, i), elem, e)
			}
		}
	} else if core.Measurable(written) {
		measure = append(measure, part{v, m.evalType(written, e).blank})
	}
	return measure
}

// descend raises the obligation for a recursive call to be smaller than the call that makes it.
func (m *machine) descend(c *callee, args []argument, site *origin) {
	if !m.inProgress(c) || !m.owes(site) {
		return
	}
	if m.inferring && m.stating {
		// The call was shown to be smaller where the precondition was proved. This formula can do without it.
		m.askTooMuch()
		m.assert(m.False(), Obligation{Code: diag.Termination, Span: site.call})
	}
	if m.inferring {
		panic(diag.New(diag.Unsupported, site.call, "this recursive call is part of an inferred WP that is used other than by running it").
			Hint("give the WP by hand, as `#(...)`"))
	}
	r := m.recursions[c.def]
	variants := make([]*smt.Term, r.Measures)
	for i, measure := range m.measures(r, c, args, c.env) {
		variants[i] = m.False()
		if r.caller != nil {
			variants[i] = m.lexicographic(measure, r.caller[i])
		}
	}
	// Within a WP the obligation becomes part of a formula, which cannot wait for a choice.
	r.pinned = r.pinned || m.bound != nil
	reason := Obligation{Code: diag.Termination, Span: site.call, Subject: c.def.Name, recursion: r, variants: variants}
	if c.def.Decreases != nil {
		reason.Clause = c.def.Decreases[0].At()
	}
	m.raise(reason)
}

func (m *machine) lexicographic(next, previous []part) *smt.Term {
	if len(next) == 0 || len(previous) == 0 || (next[0].ty == m.ints) != (previous[0].ty == m.ints) {
		return m.False()
	}
	x, y := m.termOf(next[0].value, next[0].ty), m.termOf(previous[0].value, previous[0].ty)
	tied := m.False()
	if x.Sort == y.Sort {
		tied = m.And(m.Eq(x, y), m.lexicographic(next[1:], previous[1:]))
	}
	if next[0].ty == m.ints {
		return m.Or(m.And(m.Lt(x, y), m.Le(m.Int64(0), y)), tied)
	}
	return m.Or(m.subterm(x, y), tied)
}

// subterm is a condition under which x is a strict part of y.
func (m *machine) subterm(x, y *smt.Term) *smt.Term {
	if x == y {
		return m.False()
	}
	built := m.True()
	for whole := x; whole.Op == smt.OpField; whole = whole.Args[0] {
		if built = m.And(built, m.Is(whole.Constructor, whole.Args[0])); whole.Args[0] == y {
			return built
		}
	}
	return m.Lt(m.rank(x), m.rank(y))
}

// rank is the height of a datatype's value. All that is known of it is that a field is lower.
func (m *machine) rank(x *smt.Term) *smt.Term {
	if m.ranks == nil {
		m.ranks = map[*smt.Sort]*smt.Symbol{}
	}
	if m.ranks[x.Sort] == nil {
		m.ranks[x.Sort] = m.Symbol("rank", []*smt.Sort{x.Sort}, m.IntSort())
	}
	return m.App(m.ranks[x.Sort], x)
}

// rankFacts says that the fields in a term are lower than the whole.
func (m *machine) rankFacts(t *smt.Term) *smt.Term {
	facts := m.True()
	switch {
	case t.Op == smt.OpField && t.Sort.Kind == smt.DataKind:
		facts = m.Implies(m.Is(t.Constructor, t.Args[0]), m.Lt(m.rank(t), m.rank(t.Args[0])))
	case t.Op == smt.OpConstruct:
		for _, field := range t.Args {
			if field.Sort.Kind == smt.DataKind {
				facts = m.And(facts, m.Lt(m.rank(field), m.rank(t)))
			}
		}
	}
	return facts
}
