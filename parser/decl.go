package parser

import "dm4f/internal/source"

// A File is a parsed module.
type File struct {
	Source   *source.File
	Decls    []Decl
	Comments []source.Span
}

// A Decl is a top-level declaration. Its span includes its qualifiers.
//
//sumtype:decl
type Decl interface {
	At() source.Span
	isDecl()
}

// Qualifiers are the words before a declaration, such as `private`, `assume` and `unfold`.
type Qualifiers []Ident

// Has reports whether word is among the qualifiers.
func (q Qualifiers) Has(word string) bool {
	for _, qualifier := range q {
		if qualifier.Text == word {
			return true
		}
	}
	return false
}

type (
	// ModuleDecl is `module Name`.
	ModuleDecl struct {
		source.Span
		Name Ident
	}

	// AliasDecl is `module Name = Target`.
	AliasDecl struct {
		source.Span
		Name, Target Ident
	}

	// OpenDecl is `open Name`.
	OpenDecl struct {
		source.Span
		Name Ident
	}

	// ValDecl is `val Name Params : Type`. Params is usually empty.
	ValDecl struct {
		source.Span
		Qualifiers Qualifiers
		Name       Ident
		Params     []Binder
		Type       Expr
	}

	// LetDecl is `let [rec] b and b`.
	LetDecl struct {
		source.Span
		Qualifiers Qualifiers
		Rec        bool
		Bindings   []*Binding
	}

	// TypeDecl is `type t = ... and u = ...`.
	TypeDecl struct {
		source.Span
		Qualifiers Qualifiers
		Types      []*TypeBinding
	}

	// EffectDecl is `new_effect { Name Params : Signature with f = e; ... [and effect_actions g = e; ...] }`.
	EffectDecl struct {
		source.Span
		Qualifiers Qualifiers
		ForFree    bool // spelled `new_effect_for_free`
		Name       Ident
		Params     []Binder
		Signature  Expr // `a:Type -> Effect`
		Fields     []EffectField
	}

	// InstanceDecl is `new_effect Name Params = Target`.
	InstanceDecl struct {
		source.Span
		Qualifiers Qualifiers
		ForFree    bool
		Name       Ident
		Params     []Binder
		Target     Expr
	}

	// AbbrevDecl is `effect Name Params = Target`.
	AbbrevDecl struct {
		source.Span
		Qualifiers Qualifiers
		Name       Ident
		Params     []Binder
		Target     Expr
	}

	// LiftDecl is `sub_effect Params From ~> To { lift = Lift }`, or with ByWP `sub_effect From ~> To = Lift`.
	// From and To are effects, with their arguments if they have any: `sub_effect (h:Type) READ h ~> STATE h`.
	// Parameters may also be declared in place, `READ (h:Type) ~> STATE h`, as Named arguments of From.
	LiftDecl struct {
		source.Span
		Params   []Binder
		From, To Expr
		Lift     Expr
		ByWP     bool
	}

	// BadDecl stands for text that did not parse. Names holds what it seems to declare,
	// so that later uses of those names raise no further errors.
	BadDecl struct {
		source.Span
		Names []Ident
	}
)

// A TypeBinding declares one type. At most one of Constructors, Fields and Alias is set.
type TypeBinding struct {
	source.Span
	Name         Ident
	Params       []Binder // `(a:Type)`, `a` or `'a`
	Kind         Expr     // what follows `:`, such as `eqtype`; may be nil
	Constructors []Constructor
	Fields       []FieldDecl
	Alias        Expr
}

// A Constructor is `| Name`, `| Name of Of` or `| Name : Signature`.
type Constructor struct {
	source.Span
	Name          Ident
	Of, Signature Expr // either or both are nil
}

// A FieldDecl is `Name : Type` or `Name : Type{Refinement}` in a record type.
type FieldDecl struct {
	source.Span
	Name       Ident
	Type       Expr
	Refinement Expr // may be nil
}

// An EffectField is `Name = Value` in an effect's definition.
type EffectField struct {
	source.Span
	Name  Ident
	Value Expr
	// Listed is true after `and effect_actions`.
	Listed bool
}

func (*ModuleDecl) isDecl()   {}
func (*AliasDecl) isDecl()    {}
func (*OpenDecl) isDecl()     {}
func (*ValDecl) isDecl()      {}
func (*LetDecl) isDecl()      {}
func (*TypeDecl) isDecl()     {}
func (*EffectDecl) isDecl()   {}
func (*InstanceDecl) isDecl() {}
func (*AbbrevDecl) isDecl()   {}
func (*LiftDecl) isDecl()     {}
func (*BadDecl) isDecl()      {}
