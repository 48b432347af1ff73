package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// isSteered reports whether an argument that every recursive call makes smaller is known well enough to take a step.
func (m *machine) isSteered(def *core.Def, args []argument) bool {
	const mostSteps = 64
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
		parts, shrinks := map[*core.Var]bool{}, true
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
				return parts[arg.Var] && core.Shape(arg.Var.Type) != core.Int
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
