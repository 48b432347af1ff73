package core

import "slices"

// AsksMore reports whether a type, as written, has a refinement or a contract in it.
// It looks neither behind a Meta nor into the fields of a datatype.
func AsksMore(t Type) bool {
	switch t := t.(type) {
	case *Alias:
		return AsksMore(t.Expansion)
	case *Tuple:
		return slices.ContainsFunc(t.Elems, AsksMore)
	case *Named:
		return slices.ContainsFunc(t.Args, AsksMore)
	case *Arrow:
		return t.Result.HasContract() || AsksMore(t.Param.Type) || AsksMore(t.Result.Result)
	case *Refined, *Repr:
		return true
	default:
		return false
	}
}
