// Package core is the small typed language that every phase after the type checker reads.
//
// Variables are pointers, so nothing is ever renamed. Types hold terms only inside refinements and
// contracts, and substitution never enters those terms: it wraps them in a [Where].
//
// A type that the user wrote means exactly what it says. A type that was inferred stands behind a
// [Meta]: its shape is right, but its refinements are a guess, which proofs may use only as a choice
// of type argument. That is why refinements are checked where values flow, against the signature
// of whatever is called, and not by comparing static types.
//
// A computation of an effect is a value of that effect's repr. [Sequence] turns direct style into
// [Bind] and [Return], which stand for the effect's own definitions.
package core

import "dm4f/internal/source"

// A Type is a set of values.
//
//sumtype:decl
type Type interface{ isType() }

// A Base is a type without parts.
type Base uint8

// The base types.
const (
	Unit Base = iota
	Bool
	Int
	String
	Prop
)

// A Binder is what variables and type variables have in common. Its address is their identity.
type Binder struct {
	// Name is "_" where the user gave none.
	Name string
	Span source.Span
}

// A Var is a term variable.
type Var struct {
	Binder
	// Type is nil only for a temporary that holds a pure operand.
	Type Type
}

// NewVar makes a variable that is distinct from every other.
func NewVar(name string, at source.Span, t Type) *Var {
	return &Var{Binder: Binder{Name: name, Span: at}, Type: t}
}

// Passing says how a caller supplies a type argument.
type Passing uint8

// The ways to pass a type.
const (
	Explicit Passing = iota // (a:Type)
	Implicit                // (#a:Type) and 'a
	Optional                // an effect's parameter: inferred unless it is written
)

type (
	// A TypeVar is a parameter of a definition, a datatype or an effect.
	TypeVar struct {
		Binder
		Eq      bool // an eqtype
		Passing Passing
		// Position counts the value parameters that are written before it.
		Position int
	}

	// A Meta is an inferred type. Once its declaration is checked, it has a Solution.
	Meta struct{ Solution Type }

	// A Tuple has two or more parts.
	Tuple struct{ Elems []Type }

	// Named is a datatype, an abstract type or a collection, with its arguments.
	Named struct {
		Decl *TypeDecl
		Args []Type
	}

	// Refined holds the values of Var.Type that satisfy Prop.
	Refined struct {
		Var  *Var
		Prop Term
	}

	// An Arrow is a function type. Result may mention Param.
	Arrow struct {
		Param  *Var
		Result *Comp
		// Implicit is also set on the unit parameter that is added to a lemma which has no other.
		Implicit bool
		// WP marks `(t -> prop) -> prop` as the type of WPs, whose values are pre/post pairs.
		WP bool
	}

	// Repr is `E?.repr t wp`: a computation as a pure value.
	Repr struct{ Comp *Comp }

	// An Alias is an abbreviation, kept beside its expansion so that messages can use the name.
	Alias struct {
		Name      string
		Args      []Type
		Values    []Term
		Expansion Type
	}
)

// A CompKind says what a function may do on the way to its result.
type CompKind uint8

// The kinds of computation.
const (
	Total     CompKind = iota // Tot, Pure and PURE
	Ghost                     // GTot
	Lemma                     // Lemma
	Monadic                   // M, which is Tot outside DM
	Effectful                 // a user's effect
)

// A Comp is a computation type: what stands right of an arrow.
type Comp struct {
	Kind   CompKind
	Effect *Instance // set exactly when Kind is Effectful
	Result Type
	// Each part of the contract may be nil, and WP excludes the other two. All three first take the
	// effect's inputs. Ensures then takes the outcome, and WP a postcondition.
	Requires, Ensures, WP Term
}

// Tot is the computation type of a total function.
func Tot(result Type) *Comp { return &Comp{Result: result} }

// HasContract reports whether anything is written beyond the result type.
func (c *Comp) HasContract() bool { return c.Requires != nil || c.HidesBody() }

// HidesBody reports whether the contract describes the outcome, so that an effectful caller knows no more.
func (c *Comp) HidesBody() bool { return c.Ensures != nil || c.WP != nil }

// Value is the type of what a call yields: the result, or else the effect's repr at the result.
func (c *Comp) Value() Type {
	if c.Effect != nil {
		return c.Effect.Repr(c.Result)
	}
	return c.Result
}

// Func is the type of total functions from domain to result.
func Func(domain, result Type) *Arrow {
	return &Arrow{Param: NewVar("_", source.Span{}, domain), Result: Tot(result)}
}

// Funcs is the type of total functions of params, whose types and result may mention earlier ones.
func Funcs(params []*Var, result Type) Type {
	for i := len(params) - 1; i >= 0; i-- {
		result = &Arrow{Param: params[i], Result: Tot(result)}
	}
	return result
}

// Inferred marks a type as not written by the user.
func Inferred(t Type) Type { return &Meta{Solution: t} }

// Resolve looks through solved metas and aliases.
func Resolve(t Type) Type {
	for {
		switch u := t.(type) {
		case *Meta:
			if u.Solution == nil {
				return t
			}
			t = u.Solution
		case *Alias:
			t = u.Expansion
		default:
			return t
		}
	}
}

// Unrefined resolves a type and drops its outermost refinements.
func Unrefined(t Type) Type {
	for {
		t = Resolve(t)
		refined, ok := t.(*Refined)
		if !ok {
			return t
		}
		t = refined.Var.Type
	}
}

// Shape is the outermost form of a type: unrefined, and with a Repr unfolded.
func Shape(t Type) Type {
	t = Unrefined(t)
	if repr, ok := t.(*Repr); ok {
		return Shape(repr.Comp.Value())
	}
	return t
}

// TypesOf lists type variables as types.
func TypesOf(vars []*TypeVar) []Type {
	types := make([]Type, len(vars))
	for i, v := range vars {
		types[i] = v
	}
	return types
}

func (Base) isType()     {}
func (*TypeVar) isType() {}
func (*Meta) isType()    {}
func (*Tuple) isType()   {}
func (*Named) isType()   {}
func (*Refined) isType() {}
func (*Arrow) isType()   {}
func (*Repr) isType()    {}
func (*Alias) isType()   {}
