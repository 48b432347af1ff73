package types

import (
	"slices"

	"dm4f/core"
)

// sensitiveTypes lists the types whose refinements bear on the value of a term. Positivity, variance
// and the symbols of recursive functions all rest on this one answer.
func sensitiveTypes(t core.Term) (types []core.Type) {
	infersWP := false
	core.Inspector{Term: func(t core.Term) {
		_, isWP := t.(*core.WPOf)
		infersWP = infersWP || isWP
		for _, place := range typesRead(t) {
			types = append(types, *place)
		}
	}}.VisitTerm(t)
	if infersWP {
		// It holds every check of its function, which may be bound anywhere, and the contracts of all that that calls.
		return allTypes(t)
	}
	if len(types) == 0 {
		return nil
	}
	return append(types, substitutedFor(types, t)...)
}

// typesRead points to the types whose refinements one node reads. An inferred WP reads too many to point to.
func typesRead(t core.Term) (places []*core.Type) {
	var types []core.Type
	switch t := t.(type) {
	case *core.Quantifier:
		for _, v := range t.Vars {
			places = append(places, &v.Type)
		}
	case *core.Global:
		if t.Def.TypeSensitive {
			types = t.TypeArgs
		}
	case *core.Do:
		// Its returns and binds are given no refinements but those of the effect's arguments.
		if e := t.Effect; e != nil && (e.Effect.Return.TypeSensitive || e.Effect.Bind.TypeSensitive) {
			types = e.Args
		}
	case *core.Literal, *core.Local, *core.Lambda, *core.App, *core.Prim, *core.Construct, *core.Project, *core.Is,
		*core.Let, *core.LetRec, *core.If, *core.Match, *core.Where, *core.Check, *core.Ensure, *core.Assert, *core.Assume,
		*core.WPOf, *core.Given, *core.Return, *core.Bind, *core.Perform, *core.Lift, *core.Reify, *core.Reflect:
	}
	for i := range types {
		places = append(places, &types[i])
	}
	return places
}

// allTypes lists the types within a term, and those of the variables that it mentions.
func allTypes(t core.Term) (types []core.Type) {
	core.Inspector{
		Type: func(t core.Type) { types = append(types, t) },
		Term: func(t core.Term) {
			if local, ok := t.(*core.Local); ok && local.Var.Type != nil {
				types = append(types, local.Var.Type)
			}
		},
	}.VisitTerm(t)
	return types
}

// substitutedFor lists what the substitutions within a term put for the variables of some types, at any remove.
func substitutedFor(types []core.Type, t core.Term) (found []core.Type) {
	replacements := map[*core.TypeVar][]core.Type{}
	core.Inspector{Term: func(t core.Term) {
		if where, ok := t.(*core.Where); ok {
			for i, v := range where.Subst.TypeVars {
				replacements[v] = append(replacements[v], where.Subst.Types[i])
			}
		}
	}}.VisitTerm(t)
	for len(types) > 0 && len(replacements) > 0 {
		vars := typeVarsIn(types)
		types = nil
		for _, v := range vars {
			types = append(types, replacements[v]...)
			delete(replacements, v)
		}
		found = append(found, types...)
	}
	return found
}

func typeVarsIn(types []core.Type) (vars []*core.TypeVar) {
	core.Inspector{Type: func(t core.Type) {
		if v, ok := t.(*core.TypeVar); ok && !slices.Contains(vars, v) {
			vars = append(vars, v)
		}
	}}.VisitType(&core.Tuple{Elems: types})
	return vars
}

// isTypeSensitive reports whether the value of a term depends on the refinements of type variables.
func isTypeSensitive(t core.Term) bool { return len(typeVarsIn(sensitiveTypes(t))) > 0 }
