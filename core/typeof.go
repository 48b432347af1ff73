package core

// TypeOf is the type of a pure term. Only its shape can be relied on.
func TypeOf(t Term) Type {
	switch t := t.(type) {
	case *Literal:
		return t.Type
	case *Local:
		return t.Var.Type
	case *Global:
		return Types(t.Def.TypeParams, t.TypeArgs).Type(t.Def.Type)
	case *Lambda:
		return Funcs(t.Params, TypeOf(t.Body))
	case *App:
		result := TypeOf(t.Fn)
		for range t.Args {
			arrow, _ := Shape(result).(*Arrow)
			result = arrow.Result.Value()
		}
		return result
	case *Prim:
		_, result := t.Op.Signature()
		return result
	case *Construct:
		if t.Con == nil {
			return &Tuple{Elems: mapped(t.Args, TypeOf)}
		}
		return &Named{Decl: t.Con.Decl, Args: t.TypeArgs}
	case *Project:
		return FieldType(TypeOf(t.X), t.Con, t.Index)
	case *Let, *LetRec:
		return TypeOf(Last(t))
	case *If:
		return t.Type
	case *Match:
		return t.Type
	case *Where:
		return t.Subst.Type(TypeOf(t.Body))
	case *Is:
		return Bool
	case *Quantifier:
		return Prop
	case *Check:
		return t.Type
	case *Ensure:
		return t.Comp.Value()
	case *Given:
		return TypeOf(t.X)
	case *Do:
		if t.Effect == nil {
			return t.Result
		}
		return t.Effect.Repr(t.Result)
	case *Reify:
		return TypeOf(t.X)
	default:
		return Unit
	}
}

// FieldType is the type of a field of a value of type t. Con is nil for a tuple.
func FieldType(t Type, con *Constructor, index int) Type {
	if named, ok := Shape(t).(*Named); ok {
		return Types(named.Decl.Params, named.Args).Type(con.Fields[index].Type)
	}
	tuple, _ := Shape(t).(*Tuple)
	return tuple.Elems[index]
}

// Measurable reports whether values of t can decrease: integers, datatypes and tuples.
func Measurable(t Type) bool {
	switch t := Shape(t).(type) {
	case Base:
		return t == Int
	case *Named:
		return t.Decl.Kind == Data
	case *Tuple:
		return true
	default:
		return false
	}
}
