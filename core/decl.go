package core

import (
	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A Def is a function, a constant, a lemma or an axiom.
type Def struct {
	Name string
	// Module is the name of the module that declares it.
	Module string
	// Span is that of the name.
	Span       source.Span
	TypeParams []*TypeVar
	// Type is the signature, which callers are checked against. Its binders are its own.
	Type Type
	// Params and Body define it. Body is a Do if the signature is effectful after Params.
	// Body is nil for an axiom, a builtin, a form, and a body that did not type-check.
	Params []*Var
	Body   Term

	Role Role
	// Builtin is the primitive that an `assume val` of the standard library stands for.
	Builtin Builtin
	// Group lists the definitions of its `let rec`, itself included, if they really are recursive.
	Group []*Def
	// Decreases is the written measure, in terms of Params. In an effect, a part may be a function of the inputs.
	Decreases []Term
	// Premise is the argument labelled `requires`, if its contract is by an abbreviation. It is never evaluated.
	Premise Term
	// Triggers are a lemma's patterns, in terms of the signature's binders: alternatives, each a set of terms.
	Triggers [][]Term
	// Captured lists the variables around a local recursive function that its group uses.
	// The TypeParams of such a function are those of the definitions around it, and then its own.
	Captured []*Var
	// TypeSensitive is true if its meaning depends on the refinements of its type arguments,
	// as when it quantifies over them.
	TypeSensitive bool
	// Repeats is true of a starred definition, and of its WP, if it may run a computation twice.
	Repeats bool
	// Recurses is true of a starred definition that may give a computation to a recursive function.
	Recurses bool
	// Starred is the definition as DM reads it, with PURE's binds and returns explicit.
	// It is set for an effect's return, bind, actions and lifts, and the computations that they name.
	Starred *Def
	// Source is set on the translation of a recursive function. Proofs run it in the translation's place,
	// so that lemmas about it apply.
	Source *Def
}

// A Role says how a definition came to be.
type Role uint8

// The roles.
const (
	Ordinary Role = iota // a top-level let
	Nested               // a local let rec
	Axiom                // an assume val
	Form                 // only a Type whose specifications need checking, as a datatype's fields do
	Action               // a field of an effect, or a lift: proofs run its Starred
	Star                 // the Starred of another
	Derived              // a member of an effect's calculus, such as bind_wp
)

// Term is the definition as one term.
func (d *Def) Term() Term { return Fun(d.Span, d.Params, d.Body) }

// At is a mention of the definition at the given type arguments.
func (d *Def) At(at source.Span, typeArgs ...Type) *Global {
	return &Global{Span: at, Def: d, TypeArgs: typeArgs}
}

// Signature splits the Type into the arrows that come before any contract or effect, and what follows them.
func (d *Def) Signature() ([]*Var, *Comp) {
	var params []*Var
	comp := Tot(d.Type)
	for comp.Kind == Total && !comp.HasContract() {
		arrow, ok := Resolve(comp.Result).(*Arrow)
		if !ok {
			break
		}
		params, comp = append(params, arrow.Param), arrow.Result
	}
	return params, comp
}

// A TypeKind says what the values of a named type are.
type TypeKind uint8

// The kinds of named type.
const (
	Data TypeKind = iota
	Abstract
	MapType
	SetType
	SeqType
)

// A TypeDecl declares a named type.
type TypeDecl struct {
	Name   string
	Module string
	Span   source.Span
	Kind   TypeKind
	Params []*TypeVar
	// Constructors are those of a datatype. A record has one, named as the type is.
	Constructors []*Constructor
	Record       bool
	Private      bool
	// List marks the standard list type, which has its own syntax.
	List      bool
	Recursive bool
	// Covariant says, for each parameter, whether it is strictly positive.
	Covariant []bool
	// Exact says, for each parameter, whether it reaches an effect's argument.
	Exact []bool
	// Eq is true if `=` works on it whenever it works on its arguments.
	Eq bool
	// Refines and HoldsFunctions say what its fields hold, at any depth, arguments aside.
	// Refines covers abstract types too, as they may be empty.
	Refines, HoldsFunctions bool
	// TypeSensitive is true if a field's type reads the refinements of a parameter, as a quantifier does.
	TypeSensitive bool
}

// A Constructor is one way to build a value of a datatype.
type Constructor struct {
	Name  string
	Span  source.Span
	Decl  *TypeDecl
	Index int
	// Fields have types in terms of Decl.Params and earlier fields.
	Fields []*Var
	// Checked says, for each field, whether its type asks for more than a shape.
	Checked []bool
}

// An Effect is a monad that a user defined.
type Effect struct {
	Name   string
	Module string
	Span   source.Span
	Params []*TypeVar
	// Repr is in terms of Params and Result.
	Result *TypeVar
	Repr   Type
	// Each of these has the role Action, no Params, and Params first among its type parameters.
	// Return and Bind then take one and two result types.
	Return, Bind *Def
	Actions      []*Def
}

// An Instance is an effect with its arguments.
type Instance struct {
	Effect *Effect
	Args   []Type
}

// Generic is the effect at its own parameters.
func (e *Effect) Generic() *Instance { return &Instance{Effect: e, Args: TypesOf(e.Params)} }

// With lists the effect's arguments, and then more.
func (i *Instance) With(more ...Type) []Type {
	return append(i.Args[:len(i.Args):len(i.Args)], more...)
}

// Repr is the type of the effect's computations with the given result.
func (i *Instance) Repr(result Type) Type {
	params := i.Effect.Params
	return Types(append(params[:len(params):len(params)], i.Effect.Result), i.With(result)).Type(i.Effect.Repr)
}

// A SubEffect lifts the computations of one effect to another.
type SubEffect struct {
	Span     source.Span
	Params   []*TypeVar
	From, To *Instance
	// Def has the role Action. It takes Params and a result type, and then a computation of From.
	Def *Def
}

// A Law says that two terms of one type are equal, pointwise, for all Vars.
type Law struct {
	Code diag.Code
	Span source.Span
	// Name and Statement are for messages: "left identity", "bind (return x) f = f x".
	Name, Statement string
	TypeParams      []*TypeVar
	Vars            []*Var
	Left, Right     Term
	Type            Type
}

// A Decl is one top-level declaration, as far as there is anything to prove about it.
type Decl struct {
	// Name is that of a type, an effect or a lift. It is empty for a let or a val, whose Defs have names.
	Name string
	Span source.Span
	// Extent is the whole of its text.
	Extent source.Span
	Defs   []*Def
	Laws   []*Law
	// Lemmas lists the lemmas with patterns that are in scope.
	Lemmas []*Def
	// Admits lists the uses of `admit` and `assume` in it.
	Admits []source.Span
	// Assumed is true of `assume val` and `assume type`.
	Assumed bool
	// Broken is true if it did not type-check, or names something that did not.
	Broken bool
}

// A Module is a type-checked file.
type Module struct {
	Name    string
	File    *source.File
	Imports []*Module
	Decls   []*Decl
	// Effects and Lifts are those that the module itself declares.
	Effects []*Effect
	Lifts   []*SubEffect
}
