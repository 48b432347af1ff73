package types

import (
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// wantEq asks that t be an eqtype, once it is known.
func (c *checker) wantEq(t core.Type, at source.Span) {
	if base, ok := t.(core.Base); !ok || base == core.Prop {
		c.needEq = append(c.needEq, typeAt{t, at})
	}
}

func requireEq(t core.Type, at source.Span) {
	culprit := withoutEq(t, func(v *core.TypeVar) bool { return v.Eq })
	if culprit == nil {
		return
	}
	problem := diag.New(diag.Type, at, "`%s` is not an eqtype, so running code cannot compare its values", core.Show(t))
	if v, ok := culprit.(*core.TypeVar); ok {
		problem.Hint("declare it as `(#%s:eqtype)`", strings.TrimPrefix(v.Name, "'"))
	} else if culprit != core.Shape(t) {
		problem.Note("It holds a `%s`.", core.Show(culprit))
	}
	panic(problem.Hint("in a specification, `==` compares values of any type"))
}

// withoutEq finds a part of t on which `=` does not work, or gives nil.
func withoutEq(t core.Type, hasEq func(*core.TypeVar) bool) (culprit core.Type) {
	holds(t, func(part core.Type) bool {
		fine := true
		switch shape := core.Shape(part).(type) {
		case core.Base:
			fine = shape != core.Prop
		case *core.TypeVar:
			fine = hasEq(shape)
		case *core.Named:
			fine = shape.Decl.Eq
		case *core.Arrow:
			fine = false
		default:
		}
		if !fine {
			culprit = core.Shape(part)
		}
		return !fine
	})
	return culprit
}

// identical reports whether two types surely have the same values. It may miss that they do.
func identical(a, b core.Type) bool {
	a, b = core.Resolve(a), core.Resolve(b)
	switch a := a.(type) {
	case *core.Tuple:
		b, ok := b.(*core.Tuple)
		return ok && slices.EqualFunc(a.Elems, b.Elems, identical)
	case *core.Named:
		b, ok := b.(*core.Named)
		return ok && a.Decl == b.Decl && slices.EqualFunc(a.Args, b.Args, identical)
	case *core.Refined:
		b, ok := b.(*core.Refined)
		return ok && identical(a.Var.Type, b.Var.Type) &&
			sameTerm(core.Fun(a.Prop.At(), []*core.Var{a.Var}, a.Prop), core.Fun(b.Prop.At(), []*core.Var{b.Var}, b.Prop))
	case *core.Arrow:
		b, ok := b.(*core.Arrow)
		return ok && a.WP == b.WP && identical(a.Param.Type, b.Param.Type) && identicalComps(a.Result, b.Result)
	case *core.Repr:
		b, ok := b.(*core.Repr)
		return ok && identicalComps(a.Comp, b.Comp)
	default:
		return a == b
	}
}

func identicalComps(a, b *core.Comp) bool {
	if a.Effect != nil && b.Effect != nil {
		if a.Effect.Effect != b.Effect.Effect || !slices.EqualFunc(a.Effect.Args, b.Effect.Args, identical) {
			return false
		}
	} else if a.Effect != b.Effect {
		return false
	}
	return identical(a.Result, b.Result) && sameTerm(a.Requires, b.Requires) && sameTerm(a.Ensures, b.Ensures) && sameTerm(a.WP, b.WP)
}

// sameTerm reports whether two terms are closed, spelled alike, and name the same things. Either may be nil.
func sameTerm(a, b core.Term) bool {
	if a == nil || b == nil {
		return a == b
	}
	defsA, typesA := namedIn(a)
	defsB, typesB := namedIn(b)
	return slices.Equal(spelling(a), spelling(b)) && len(core.FreeVars(a))+len(core.FreeVars(b)) == 0 &&
		slices.Equal(defsA, defsB) && slices.EqualFunc(typesA, typesB, identical)
}

// spelling is the text of a term, and of all that is substituted into it.
func spelling(t core.Term) []string {
	texts := []string{t.At().Text()}
	core.Inspector{Term: func(t core.Term) {
		if where, ok := t.(*core.Where); ok {
			for i, value := range where.Subst.Terms {
				texts = append(texts, where.Subst.Vars[i].Name, value.At().Text())
			}
		}
	}}.VisitTerm(t)
	return texts
}

// namedIn lists the definitions that a term names, and the types that its meaning depends on.
func namedIn(t core.Term) (defs []*core.Def, types []core.Type) {
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Global:
			defs = append(defs, t.Def)
		case *core.Where:
			if len(t.Subst.Types) > 0 && len(sensitiveTypes(t.Body)) > 0 {
				types = append(types, t.Subst.Types...)
			}
		default:
		}
	}}.VisitTerm(t)
	return defs, append(types, sensitiveTypes(t)...)
}

// sensitiveTypes lists the types in a term whose refinements bear on its value.
func sensitiveTypes(t core.Term) (types []core.Type) {
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Quantifier:
			for _, v := range t.Vars {
				types = append(types, v.Type)
			}
		case *core.Global:
			if t.Def.TypeSensitive {
				types = append(types, t.TypeArgs...)
			}
		default:
		}
	}}.VisitTerm(t)
	return types
}

// isTypeSensitive reports whether the value of a term depends on the refinements of type variables.
func isTypeSensitive(t core.Term) bool {
	// An inferred WP holds the contracts of all that it calls.
	found := false
	core.Inspector{Term: func(t core.Term) {
		_, inferred := t.(*core.WPOf)
		found = found || inferred
	}}.VisitTerm(t)
	for _, sensitive := range sensitiveTypes(t) {
		core.Inspector{Type: func(t core.Type) {
			_, isVar := t.(*core.TypeVar)
			found = found || isVar
		}}.VisitType(sensitive)
	}
	return found
}

// varsIn lists the variables that the refinements and contracts of a type mention.
func varsIn(t core.Type) []*core.Var { return core.FreeVars(&core.Check{X: &core.Literal{}, Type: t}) }
