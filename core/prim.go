package core

// An Op is a primitive operator. Its value is its spelling.
type Op string

// Operators on integers and strings. Div and Mod are Euclidean, and need a divisor other than zero.
const (
	Add       Op = "+"
	Sub       Op = "-"
	Mul       Op = "*"
	Div       Op = "/"
	Mod       Op = "%"
	Neg       Op = "~-"
	Less      Op = "<"
	LessEq    Op = "<="
	Greater   Op = ">"
	GreaterEq Op = ">="
	Concat    Op = "^"
)

// Operators that give a bool. AndAlso and OrElse short-circuit.
const (
	Equal    Op = "="
	NotEqual Op = "<>"
	Not      Op = "not"
	AndAlso  Op = "&&"
	OrElse   Op = "||"
)

// Operators that give a proposition. The right operand of And, Or and Implies is read only if it matters.
const (
	Same     Op = "=="
	NotSame  Op = "=!="
	Negation Op = "~"
	And      Op = `/\`
	Or       Op = `\/`
	Implies  Op = "==>"
	Iff      Op = "<==>"
)

// Signature gives the type of each operand and of the result. The equalities take any type, and say Unit.
func (op Op) Signature() (operand, result Base) {
	switch op {
	case Add, Sub, Mul, Div, Mod, Neg:
		return Int, Int
	case Less, LessEq, Greater, GreaterEq:
		return Int, Bool
	case Concat:
		return String, String
	case Not, AndAlso, OrElse:
		return Bool, Bool
	case Equal, NotEqual:
		return Unit, Bool
	case Same, NotSame:
		return Unit, Prop
	case Negation, And, Or, Implies, Iff:
	}
	return Prop, Prop
}

// A Builtin is a primitive function. Its value is the name of its `assume val` in the standard library,
// which gives its type.
type Builtin string

// The primitive functions.
const (
	StringOfInt  Builtin = "Prims.string_of_int"
	StringLength Builtin = "String.length"
	StringSub    Builtin = "String.sub"
	MapConst     Builtin = "Map.const"
	MapSel       Builtin = "Map.sel"
	MapUpd       Builtin = "Map.upd"
	SetEmpty     Builtin = "Set.empty"
	SetAdd       Builtin = "Set.add"
	SetRemove    Builtin = "Set.remove"
	SetMem       Builtin = "Set.mem"
	SetUnion     Builtin = "Set.union"
	SetIntersect Builtin = "Set.intersect"
	SetSubset    Builtin = "Set.subset"
	SeqLength    Builtin = "Seq.length"
	SeqIndex     Builtin = "Seq.index"
	SeqEmpty     Builtin = "Seq.empty"
	SeqCreate    Builtin = "Seq.create"
	SeqUpd       Builtin = "Seq.upd"
	SeqAppend    Builtin = "Seq.append"
	SeqSlice     Builtin = "Seq.slice"
)

// CollectionKind is the kind of the `assume type` that a standard module declares.
func CollectionKind(module string) TypeKind {
	switch module {
	case "Map":
		return MapType
	case "Set":
		return SetType
	case "Seq":
		return SeqType
	}
	return Abstract
}
