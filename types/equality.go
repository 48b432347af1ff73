package types

import (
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
