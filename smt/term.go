package smt

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// An Op is the outermost operation of a term.
type Op uint8

// The operations. A comment gives the Args where they are not the usual operands.
const (
	OpBool Op = iota
	OpInt
	OpStr
	OpConst
	OpBound // the variable at Index, counting outwards from the nearest binder's first
	OpApp
	OpNot
	OpAnd
	OpOr
	OpEq
	OpIte
	OpAdd
	OpScale // a literal and what it multiplies
	OpMul
	OpDiv
	OpMod
	OpLe
	OpConcat
	OpStrLen
	OpSubstr
	OpStringOfInt
	OpSelect
	OpStore
	OpConstArray
	OpConstruct
	OpIs
	OpField
	OpForall  // the body, then any triggers
	OpTrigger // the terms of one pattern
	OpLambda  // the body
	OpApply
)

// String is the SMT-LIB name of the operation, if it has one.
func (op Op) String() string {
	return [...]string{
		OpBool: "bool", OpInt: "int", OpStr: "string", OpConst: "const", OpBound: "bound", OpApp: "app",
		OpNot: "not", OpAnd: "and", OpOr: "or", OpEq: "=", OpIte: "ite",
		OpAdd: "+", OpScale: "*", OpMul: "*", OpDiv: "div", OpMod: "mod", OpLe: "<=",
		OpConcat: "str.++", OpStrLen: "str.len", OpSubstr: "str.substr", OpStringOfInt: "string-of-int",
		OpSelect: "select", OpStore: "store", OpConstArray: "const-array", OpConstruct: "construct", OpIs: "is", OpField: "field",
		OpForall: "forall", OpTrigger: "trigger", OpLambda: "lambda", OpApply: "apply",
	}[op]
}

// A Term is an immutable node of a formula. Equal terms of one Builder are equal pointers.
type Term struct {
	Op     Op
	traits traits
	loose  int32 // one more than the highest index of a variable that is bound outside the term
	newest int32 // the highest ID of a constant in the term
	hash   uint32

	Sort        *Sort
	Args        []*Term
	ID          int          // rises with creation, so it is above the ID of every sub-term
	Symbol      *Symbol      // of OpApp
	Constructor *Constructor // of OpConstruct, OpIs and OpField
	Index       int          // of OpField and OpBound
	Vars        []*Sort      // what OpForall and OpLambda bind

	text   string // a string's bytes, or a constant's hint
	number number
	// monomials remembers those of an integer's linear form, or of the difference that a comparison tests.
	monomials []monomial
	within    *valueRange // for an integer, if more is known than that it equals itself
	bounds    *interval   // for a conditional with no range, or a sum that is an atom of a longer one
}

// traits are facts that a term inherits from its sub-terms.
type traits uint8

const (
	hasLogic    traits = 1 << iota // a connective or the like, which a trigger may not hold
	hasLambda                      // a lambda
	hasArray                       // an array, whose values can be spelled in several ways
	hasVariable                    // anything but literals and constructors
)

func (t *Term) has(some traits) bool { return t.traits&some != 0 }

func (op Op) traits() traits {
	switch op {
	case OpBool, OpInt, OpStr, OpConstruct:
		return 0
	case OpNot, OpAnd, OpOr, OpEq, OpIte, OpLe, OpForall, OpStringOfInt:
		return hasVariable | hasLogic
	case OpLambda:
		return hasVariable | hasLambda
	case OpStore, OpConstArray:
		return hasVariable | hasArray
	default:
		return hasVariable
	}
}

// IsTrue reports whether t is the literal true.
func (t *Term) IsTrue() bool { return t.Op == OpBool && t.Index == 1 }

// IsFalse reports whether t is the literal false.
func (t *Term) IsFalse() bool { return t.Op == OpBool && t.Index == 0 }

func (t *Term) isBool(v bool) bool { return t.Op == OpBool && t.IsTrue() == v }

// IntValue is the value of an integer literal.
func (t *Term) IntValue() (*big.Int, bool) {
	if t.Op != OpInt {
		return nil, false
	}
	return new(big.Int).Set(t.number.big()), true
}

// StrValue is the bytes of a string literal.
func (t *Term) StrValue() (string, bool) {
	if t.Op != OpStr {
		return "", false
	}
	return t.text, true
}

// Closed reports whether every bound variable in t has its binder in t.
func (t *Term) Closed() bool { return t.loose == 0 }

// isLiteral reports whether t is made of literals and constructors. Distinct ones are unequal.
func (t *Term) isLiteral() bool { return !t.has(hasVariable) }

// String shows the term for debugging, cut short if it is long.
func (t *Term) String() string {
	var out strings.Builder
	t.show(&out)
	return out.String()
}

func (t *Term) show(out *strings.Builder) {
	const limit = 2000
	if len(t.Args) == 0 {
		out.WriteString(t.label())
		return
	}
	out.WriteString("(" + t.label())
	for _, arg := range t.Args {
		if out.Len() > limit {
			out.WriteString(" ...")
			break
		}
		out.WriteByte(' ')
		arg.show(out)
	}
	out.WriteByte(')')
}

func (t *Term) label() string {
	switch t.Op {
	case OpBool:
		return strconv.FormatBool(t.IsTrue())
	case OpInt:
		return t.number.String()
	case OpStr:
		return strconv.Quote(t.text)
	case OpConst:
		return fmt.Sprintf("%s#%d", t.text, t.ID)
	case OpBound:
		return fmt.Sprintf("?%d", t.Index)
	case OpApp:
		return t.Symbol.Hint
	case OpConstruct:
		return t.Constructor.Hint
	case OpIs:
		return t.Constructor.Hint + "?"
	case OpField:
		return fmt.Sprintf("%s.%d", t.Constructor.Hint, t.Index)
	case OpForall, OpLambda:
		return fmt.Sprintf("%v %v", t.Op, t.Vars)
	default:
		return t.Op.String()
	}
}
