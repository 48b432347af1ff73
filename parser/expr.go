package parser

import (
	"math/big"

	"dm4f/internal/source"
)

// An Expr is a term, a type or a computation type: they share one grammar.
//
//sumtype:decl
type Expr interface {
	At() source.Span
	isExpr()
}

// An Ident is one word as written. A type variable keeps its quote: 'a.
type Ident struct {
	source.Span
	Text string
}

type (
	// Name is `x`, `C`, `'a`, `Module.x` or `Module.C`. `True` and `False` are names too.
	Name struct {
		source.Span
		Module string // empty when unqualified
		Text   string
	}

	// Member is `C?` (Field.Text is empty), `C?.field` or `E?.member`.
	Member struct {
		source.Span
		Owner *Name
		Field Ident
	}

	// Hole is `_` where a type is expected.
	Hole struct{ source.Span }

	// Unit is `()`.
	Unit struct{ source.Span }

	// Bool is `true` or `false`.
	Bool struct {
		source.Span
		Value bool
	}

	// Int is a literal. It is negative only in a pattern; elsewhere `-1` is a Unary.
	Int struct {
		source.Span
		Value *big.Int
	}

	// String is a literal, with its escapes decoded to bytes.
	String struct {
		source.Span
		Value string
	}

	// Paren is `(X)` or `begin X end`. It is kept because `(a * b) * c` is not `a * b * c`.
	Paren struct {
		source.Span
		X     Expr
		Begin bool
	}

	// App is `Fn a #b c`, or "a `Fn` b" when Infix.
	App struct {
		source.Span
		Fn    Expr
		Args  []Arg
		Infix bool
	}

	// Unary is `-X` or `~X`.
	Unary struct {
		source.Span
		Op Operator
		X  Expr
	}

	// Binary is `Left Op Right`. An operator in parentheses, such as `(+)`, is a Section.
	Binary struct {
		source.Span
		Op          Operator
		Left, Right Expr
	}

	// Section is a binary operator used as a function: `(+)`.
	Section struct {
		source.Span
		Op Operator
	}

	// Tuple is `a, b, c`.
	Tuple struct {
		source.Span
		Elems []Expr
	}

	// List is `[a; b]`, also as the `[SMTPat e]` of a lemma. With Lexicographic it is `%[a; b]`.
	List struct {
		source.Span
		Elems         []Expr
		Lexicographic bool
	}

	// Record is `{ f = e; g = e }` or `{ Base with f = e }`.
	Record struct {
		source.Span
		Base   Expr // may be nil
		Fields []FieldValue
	}

	// Select is `X.Field`.
	Select struct {
		source.Span
		X Expr
		// Module qualifies the field, as in `r.M.f`. Field's span then covers both.
		Module string
		Field  Ident
	}

	// Named is `x:Type`, `#x:Type` or `x:Type{Refinement}`: the domain of an Arrow, or a refined type.
	// `(a b:Type) -> r` is two arrows, each with a Named domain in a Paren; the second is Grouped.
	Named struct {
		source.Span
		Name       Ident // may be "_"
		Implicit   bool
		Grouped    bool
		Type       Expr
		Refinement Expr // may be nil
	}

	// Arrow is `Domain -> Result`.
	Arrow struct {
		source.Span
		Domain, Result Expr
	}

	// Clause is `requires X`, `ensures X` or `decreases X`. It usually stands in a Paren.
	Clause struct {
		source.Span
		Kind ClauseKind
		X    Expr
	}

	// Fun is `fun Params -> Body`.
	Fun struct {
		source.Span
		Params []Binder
		Body   Expr
	}

	// Function is `function | p -> e`.
	Function struct {
		source.Span
		Arms []Arm
	}

	// Let is `let [rec] b and b in Body`.
	Let struct {
		source.Span
		Rec      bool
		Bindings []*Binding
		Body     Expr
	}

	// If is `if Cond then Then [else Else]`.
	If struct {
		source.Span
		Cond, Then Expr
		Else       Expr // may be nil
	}

	// Match is `match Scrutinee with | p -> e`.
	Match struct {
		source.Span
		Scrutinee Expr
		Arms      []Arm
	}

	// Sequence is `a; b; c`, with at least two steps.
	Sequence struct {
		source.Span
		Steps []Expr
	}

	// Ascribe is `X <: Type`, or `(X : Type)` where X is not a lone name.
	Ascribe struct {
		source.Span
		X, Type Expr
	}

	// Quantifier is `forall Binders. {:pattern a; b \/ c} Body`, or the same with `exists`.
	Quantifier struct {
		source.Span
		Exists   bool
		Binders  []Binder
		Triggers [][]Expr // alternatives, each of which is a set of terms
		Body     Expr
	}

	// Keyword is `assert X`, `assume X`, `admit X` or `reify X`, where X is one argument.
	// `reify e s` is an App whose Fn is a Keyword.
	Keyword struct {
		source.Span
		Kind KeywordKind
		X    Expr
	}
)

// An Arg is one argument, with `#` before it when Implicit.
type Arg struct {
	X        Expr
	Implicit bool
}

// A FieldValue is `Name = Value` in a record. The pun `{ r with f }` has the Name `f` as its Value.
type FieldValue struct {
	Name  *Name
	Value Expr
}

// An Arm is `| Pattern [when Guard] -> Body`.
type Arm struct {
	source.Span
	Pattern Pattern
	Guard   Expr // may be nil
	Body    Expr
}

// A Binder is a parameter: `x`, `_`, `()`, `(a, b)`, `#a`, `(x:t)`, `(#a:Type)` or `(x:t{phi})`.
// The group `(a b:t)` is two binders that share one Type and Refinement; the second is Grouped.
type Binder struct {
	source.Span
	Pattern    Pattern
	Implicit   bool
	Grouped    bool
	Type       Expr // may be nil
	Refinement Expr // may be nil
}

// A Binding is `Pattern Params [: Result] = Body`. With Params, the Pattern is a VarPattern.
type Binding struct {
	source.Span
	Pattern Pattern
	Params  []Binder
	Result  Expr // may be nil
	Body    Expr
}

// An Operator is its own spelling.
type Operator string

// The operators. `Minus` and `Not` are also the unary ones.
const (
	Iff       Operator = "<==>"
	Implies   Operator = "==>"
	Or        Operator = `\/`
	And       Operator = `/\`
	OrElse    Operator = "||"
	AndAlso   Operator = "&&"
	Equal     Operator = "="
	NotEqual  Operator = "<>"
	Less      Operator = "<"
	LessEq    Operator = "<="
	Greater   Operator = ">"
	GreaterEq Operator = ">="
	Same      Operator = "=="
	NotSame   Operator = "=!="
	Pipe      Operator = "|>"
	Append    Operator = "@"
	Concat    Operator = "^"
	Cons      Operator = "::"
	Plus      Operator = "+"
	Minus     Operator = "-"
	Times     Operator = "*"
	Ampersand Operator = "&"
	Divide    Operator = "/"
	Modulo    Operator = "%"
	Not       Operator = "~"
)

// A ClauseKind is the word that opens a Clause.
type ClauseKind string

// The clauses of a computation type.
const (
	Requires  ClauseKind = "requires"
	Ensures   ClauseKind = "ensures"
	Decreases ClauseKind = "decreases"
)

// A KeywordKind is the word that opens a Keyword.
type KeywordKind string

// The words that take one argument.
const (
	Assert KeywordKind = "assert"
	Assume KeywordKind = "assume"
	Admit  KeywordKind = "admit"
	Reify  KeywordKind = "reify"
)

func (*Name) isExpr()       {}
func (*Member) isExpr()     {}
func (*Hole) isExpr()       {}
func (*Unit) isExpr()       {}
func (*Bool) isExpr()       {}
func (*Int) isExpr()        {}
func (*String) isExpr()     {}
func (*Paren) isExpr()      {}
func (*App) isExpr()        {}
func (*Unary) isExpr()      {}
func (*Binary) isExpr()     {}
func (*Section) isExpr()    {}
func (*Tuple) isExpr()      {}
func (*List) isExpr()       {}
func (*Record) isExpr()     {}
func (*Select) isExpr()     {}
func (*Named) isExpr()      {}
func (*Arrow) isExpr()      {}
func (*Clause) isExpr()     {}
func (*Fun) isExpr()        {}
func (*Function) isExpr()   {}
func (*Let) isExpr()        {}
func (*If) isExpr()         {}
func (*Match) isExpr()      {}
func (*Sequence) isExpr()   {}
func (*Ascribe) isExpr()    {}
func (*Quantifier) isExpr() {}
func (*Keyword) isExpr()    {}
