package core

import (
	"math/big"

	"dm4f/internal/source"
)

// A Term is an expression or a proposition. Evaluation is strict, and goes left to right.
//
//sumtype:decl
type Term interface {
	At() source.Span
	isTerm()
}

// Values, variables and functions.
type (
	// A Literal is a constant of a base type. `True` and `False` have the type Prop.
	Literal struct {
		source.Span
		Type   Base
		Bool   bool
		Int    *big.Int
		String string
	}

	// A Local is a variable.
	Local struct {
		source.Span
		Var *Var
	}

	// A Global is a definition at some type arguments. It may belong to an enclosing LetRec.
	Global struct {
		source.Span
		Def      *Def
		TypeArgs []Type
	}

	// A Lambda checks each argument against its parameter's type, unless that is a Meta.
	Lambda struct {
		source.Span
		Params []*Var
		Body   Term
	}

	// An App evaluates Fn and Args, and then applies the one to the others.
	App struct {
		source.Span
		Fn   Term
		Args []Term
	}

	// A Prim is an operator with all its operands.
	Prim struct {
		source.Span
		Op   Op
		Args []Term
		// Type is that of the operands of an equality.
		Type Type
	}
)

// Data.
type (
	// Construct builds a value of a datatype, or a tuple if Con is nil.
	// It checks those fields that Con marks as Checked.
	Construct struct {
		source.Span
		Con      *Constructor
		TypeArgs []Type
		Args     []Term
	}

	// Project reads a field of X, which must have been built by Con. Con is nil for a tuple.
	Project struct {
		source.Span
		X     Term
		Con   *Constructor
		Index int
	}

	// Is tests whether X was built by Con.
	Is struct {
		source.Span
		X   Term
		Con *Constructor
	}
)

// Control.
type (
	// Let binds Var without checking its type: an annotation is a Check in Value.
	Let struct {
		source.Span
		Var         *Var
		Value, Body Term
	}

	// LetRec binds local recursive functions, which Body and their own bodies name by Global.
	LetRec struct {
		source.Span
		Defs []*Def
		Body Term
	}

	// If chooses by a bool or, in a specification, by a proposition.
	If struct {
		source.Span
		Cond, Then, Else Term
		Type             Type
	}

	// Match takes the first arm that fits. That one does is an obligation.
	Match struct {
		source.Span
		Scrutinee Term
		Arms      []Arm
		Type      Type
	}

	// Where is Body under a substitution. The replacements are read in the enclosing scope.
	Where struct {
		source.Span
		Subst *Subst
		Body  Term
	}
)

// An Arm is one case of a Match.
type Arm struct {
	source.Span
	Pattern Pattern
	Guard   Term // may be nil
	Body    Term
}

// Logic and obligations.
type (
	// A Quantifier ranges over the values of its variables' types.
	Quantifier struct {
		source.Span
		Exists   bool
		Vars     []*Var
		Triggers [][]Term
		Body     Term
	}

	// Check is X, which must have the written Type.
	Check struct {
		source.Span
		X    Term
		Type Type
	}

	// Ensure is X, which must meet a written contract where it runs. X is a Do if Comp is effectful.
	Ensure struct {
		source.Span
		X    Term
		Comp *Comp
	}

	// Assert proves Prop, and is ().
	Assert struct {
		source.Span
		Prop Term
	}

	// Assume takes Prop on trust, and is (). `admit ()` has no Prop, and never returns.
	Assume struct {
		source.Span
		Prop Term
	}

	// WPOf is the weakest precondition of X. It is how an implicit WP is inferred.
	WPOf struct {
		source.Span
		X *Do
		// Declared is true if X only calls a function that has a written contract, which is then all that it says.
		Declared bool
	}

	// Given is an argument that meets its parameter's type by construction: the function that an
	// implicit WP was inferred from.
	Given struct {
		source.Span
		X Term
	}
)

// Effects. An Effect of nil is PURE, the monad that DM's `M` stands for in starred definitions.
//
// The body of a Do is a computation: a Return, a Bind, a Perform, or a Let, LetRec, If or Match
// that ends in computations.
type (
	// Do is Body as a value of the effect's repr. Nothing in it runs until it has all its inputs.
	Do struct {
		source.Span
		Effect *Instance
		Result Type
		Body   Term
	}

	// Return is the effect's return.
	Return struct {
		source.Span
		Effect *Instance
		Result Type
		X      Term
	}

	// Bind is the effect's bind of the computations First and, as a function of Var, Rest.
	Bind struct {
		source.Span
		Effect      *Instance
		Result      Type
		Var         *Var
		First, Rest Term
	}

	// Perform runs X, a value of the effect's repr.
	Perform struct {
		source.Span
		Effect *Instance
		Result Type
		X      Term
	}

	// Lift is the repr of one effect, made from that of another by a sub_effect's function.
	Lift struct {
		source.Span
		By *Global
		X  *Do
	}

	// Reify is X, with proofs seeing through contracts to definitions.
	Reify struct {
		source.Span
		X *Do
	}

	// Reflect is the pure term X as a value of the effect's repr, checked where it runs.
	Reflect struct {
		source.Span
		Effect *Instance
		Result Type
		X      Term
	}
)

// A Pattern takes a value apart.
//
//sumtype:decl
type Pattern interface{ isPattern() }

type (
	// VarPattern matches anything. Var is nil for `_`.
	VarPattern struct{ Var *Var }

	// LiteralPattern matches one constant.
	LiteralPattern struct{ Value *Literal }

	// ConPattern matches a constructor, or a tuple if Con is nil.
	ConPattern struct {
		Con  *Constructor
		Args []Pattern
	}

	// OrPattern matches as its first alternative that fits. All of them bind the same variables.
	OrPattern struct{ Alternatives []Pattern }
)

// Ref is a mention of v.
func Ref(at source.Span, v *Var) *Local { return &Local{Span: at, Var: v} }

// Call applies fn to args, if there are any.
func Call(at source.Span, fn Term, args ...Term) Term {
	if len(args) == 0 {
		return fn
	}
	return &App{Span: at, Fn: fn, Args: args}
}

// Fun abstracts body over params, if there are any.
func Fun(at source.Span, params []*Var, body Term) Term {
	if len(params) == 0 {
		return body
	}
	return &Lambda{Span: at, Params: params, Body: body}
}

func (*Literal) isTerm()    {}
func (*Local) isTerm()      {}
func (*Global) isTerm()     {}
func (*Lambda) isTerm()     {}
func (*App) isTerm()        {}
func (*Prim) isTerm()       {}
func (*Construct) isTerm()  {}
func (*Project) isTerm()    {}
func (*Is) isTerm()         {}
func (*Let) isTerm()        {}
func (*LetRec) isTerm()     {}
func (*If) isTerm()         {}
func (*Match) isTerm()      {}
func (*Where) isTerm()      {}
func (*Quantifier) isTerm() {}
func (*Check) isTerm()      {}
func (*Ensure) isTerm()     {}
func (*Assert) isTerm()     {}
func (*Assume) isTerm()     {}
func (*WPOf) isTerm()       {}
func (*Given) isTerm()      {}
func (*Do) isTerm()         {}
func (*Return) isTerm()     {}
func (*Bind) isTerm()       {}
func (*Perform) isTerm()    {}
func (*Lift) isTerm()       {}
func (*Reify) isTerm()      {}
func (*Reflect) isTerm()    {}

func (*VarPattern) isPattern()     {}
func (*LiteralPattern) isPattern() {}
func (*ConPattern) isPattern()     {}
func (*OrPattern) isPattern()      {}
