package parser

import "dm4f/internal/source"

// A Pattern takes a value apart.
//
//sumtype:decl
type Pattern interface {
	At() source.Span
	isPattern()
}

type (
	// VarPattern is a name, or `_`.
	VarPattern struct{ Ident }

	// LiteralPattern holds a *Unit, *Bool, *Int or *String.
	LiteralPattern struct {
		source.Span
		Value Expr
	}

	// ConPattern is `C p q`.
	ConPattern struct {
		source.Span
		Name *Name
		Args []Pattern
	}

	// TuplePattern is `p, q`.
	TuplePattern struct {
		source.Span
		Elems []Pattern
	}

	// ListPattern is `[p; q]`.
	ListPattern struct {
		source.Span
		Elems []Pattern
	}

	// ConsPattern is `Head :: Tail`.
	ConsPattern struct {
		source.Span
		Head, Tail Pattern
	}

	// RecordPattern is `{ f = p; g }`. It may leave fields out.
	RecordPattern struct {
		source.Span
		Fields []FieldPattern
		// Open is true if it ends in `_`, which only says that it does.
		Open bool
	}

	// OrPattern is `p | q`.
	OrPattern struct {
		source.Span
		Alternatives []Pattern
	}

	// TypedPattern is `(p : Type)` or `(x : Type{Refinement})` inside another pattern or after `let`.
	TypedPattern struct {
		source.Span
		Pattern    Pattern
		Type       Expr
		Refinement Expr // may be nil
	}
)

// A FieldPattern is `Name = Pattern`. The pun `{ f }` has the VarPattern `f`.
type FieldPattern struct {
	Name    *Name
	Pattern Pattern
}

func (*VarPattern) isPattern()     {}
func (*LiteralPattern) isPattern() {}
func (*ConPattern) isPattern()     {}
func (*TuplePattern) isPattern()   {}
func (*ListPattern) isPattern()    {}
func (*ConsPattern) isPattern()    {}
func (*RecordPattern) isPattern()  {}
func (*OrPattern) isPattern()      {}
func (*TypedPattern) isPattern()   {}

// PatternNames lists the names in a pattern, `_` included.
func PatternNames(patterns ...Pattern) (names []Ident) {
	for _, pattern := range patterns {
		var parts []Pattern
		switch p := pattern.(type) {
		case *VarPattern:
			names = append(names, p.Ident)
		case *LiteralPattern:
		case *ConPattern:
			parts = p.Args
		case *TuplePattern:
			parts = p.Elems
		case *ListPattern:
			parts = p.Elems
		case *ConsPattern:
			parts = []Pattern{p.Head, p.Tail}
		case *RecordPattern:
			for _, field := range p.Fields {
				parts = append(parts, field.Pattern)
			}
		case *OrPattern:
			parts = p.Alternatives[:1]
		case *TypedPattern:
			parts = []Pattern{p.Pattern}
		}
		names = append(names, PatternNames(parts...)...)
	}
	return names
}
