package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/value"
)

// constantsOf lists the integers and strings that are written in a definition, and then in those that it calls.
func constantsOf(def *core.Def) []value.Value {
	const enough, mostDefs = 32, 40
	var constants []value.Value
	add := func(l *core.Literal) {
		if (l.Type == core.Int || l.Type == core.String) && len(constants) < enough && !slices.Contains(constants, literal(l)) {
			constants = append(constants, literal(l))
		}
	}
	defs := []*core.Def{def}
	visitor := core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Literal:
			add(t)
		case *core.Match:
			for _, arm := range t.Arms {
				eachLiteral(arm.Pattern, add)
			}
		case *core.Global:
			if len(defs) < mostDefs && !slices.Contains(defs, t.Def) {
				defs = append(defs, t.Def)
			}
		default:
		}
	}}
	for i := 0; i < len(defs) && len(constants) < enough; i++ {
		visitor.VisitDef(defs[i])
	}
	return constants
}

func eachLiteral(p core.Pattern, visit func(*core.Literal)) {
	var parts []core.Pattern
	switch p := p.(type) {
	case *core.LiteralPattern:
		visit(p.Value)
	case *core.ConPattern:
		parts = p.Args
	case *core.OrPattern:
		parts = p.Alternatives
	case *core.VarPattern:
	}
	for _, part := range parts {
		eachLiteral(part, visit)
	}
}
