package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// mostSteps is the largest known count from which a recursion is unfolded though other arguments are unknown.
const mostSteps = 64

// isSteered reports whether an argument that every recursive call makes smaller is known well enough to take a step.
func (m *machine) isSteered(def *core.Def, args []argument) bool {
	return slices.ContainsFunc(m.steeringParams(def), func(i int) bool {
		switch v := args[i].value.(type) {
		case *con:
			return v.ty.isRecursive()
		case *sym:
			return v.term.Op == smt.OpConstruct
		case scalar:
			n, literal := v.IntValue()
			return literal && n.IsInt64() && 0 <= n.Int64() && n.Int64() <= mostSteps
		default:
			return false
		}
	})
}

// isShortLoop reports whether a function that runs a computation counts between known bounds that lie close.
// Left folded, it would have that computation checked at every input.
func (m *machine) isShortLoop(c *callee, args []argument) bool {
	if !runsComputation(c.def) {
		return false
	}
	e, measures := c.env, c.def.Decreases
	for i, param := range c.def.Params {
		e = e.bind(&param.Binder, args[i].value)
	}
	if measures == nil {
		measures = guardDifferences(c.def)
	}
	return slices.ContainsFunc(measures, func(measure core.Term) bool {
		if core.Shape(core.TypeOf(measure)) != core.Int {
			return false
		}
		n, literal := m.silently(m.IntSort(), func() *smt.Term { return formula(m.eval(measure, e)) }).IntValue()
		return literal && n.IsInt64() && -mostSteps <= n.Int64() && n.Int64() <= mostSteps
	})
}

// runsComputation reports whether def is a function of DM that is given a computation, or the WP of one.
func runsComputation(def *core.Def) bool {
	return def.Repeats || core.TakesComputation(def.Type) || slices.ContainsFunc(def.Captured, holdsComputation)
}

func holdsComputation(v *core.Var) bool { return v.Type != nil && core.IsComputation(v.Type) }

func (m *machine) steeringParams(def *core.Def) []int {
	positions, known := m.steering[def]
	if !known {
		positions = shrinkingParams(def)
		remember(&m.steering, def, positions)
	}
	return positions
}

// shrinkingParams lists the parameters of which every recursive call passes on a part, or less by a constant.
// It only guides unfolding, so it is more generous than descendsAt, on which proofs rest.
func shrinkingParams(def *core.Def) (positions []int) {
	for i, param := range def.Params {
		parts, lesser, shrinks := map[*core.Var]bool{}, map[*core.Var]bool{}, true
		var within func(t core.Term) bool
		within = func(t core.Term) bool {
			switch t := t.(type) {
			case *core.Local:
				return t.Var == param || parts[t.Var]
			case *core.Project:
				return within(t.X)
			default:
				return false
			}
		}
		smaller := func(arg core.Term) bool {
			switch arg := arg.(type) {
			case *core.Prim:
				_, byConstant := arg.Args[len(arg.Args)-1].(*core.Literal)
				return arg.Op == core.Sub && byConstant && within(arg.Args[0])
			case *core.Local:
				return lesser[arg.Var] || parts[arg.Var] && core.Shape(arg.Var.Type) != core.Int
			case *core.Construct:
				// As in `y :: rest`, which was matched just before.
				return len(arg.Args) > 0 && !slices.ContainsFunc(arg.Args, func(t core.Term) bool {
					local, ok := t.(*core.Local)
					return !ok || !parts[local.Var]
				})
			default:
				return within(arg)
			}
		}
		core.Inspector{Term: func(t core.Term) {
			switch t := t.(type) {
			case *core.Match:
				for _, arm := range t.Arms {
					markParts(t.Scrutinee, arm.Pattern, within, parts)
				}
			case *core.Let:
				// An argument that comes before an effect has been given a name.
				lesser[t.Var] = t.Var.Type == nil && smaller(t.Value)
			case *core.App:
				if global, ok := t.Fn.(*core.Global); ok && slices.Contains(def.Group, global.Def) {
					shrinks = shrinks && slices.ContainsFunc(t.Args, smaller)
				}
			default:
			}
		}}.VisitTerm(def.Body)
		if shrinks {
			positions = append(positions, i)
		}
	}
	return positions
}
