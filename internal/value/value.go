// Package value holds the results of running programs, and writes them as source.
//
// Values are immutable, so they may be shared between goroutines. An integer is a machine word until
// it outgrows one. Maps, sets and tabulated functions are all a [Mapping]: a fallback, and a persistent
// search tree of the keys that have an entry of their own. A set maps its elements to booleans, which
// lets it be "everything but" as easily as finite.
package value

import (
	"math/big"

	"dm4f/core"
)

// A Value is the result of a term. The interpreter adds its own kinds of function.
type Value interface{ Kind() Kind }

// A Kind is the outermost form of a value.
type Kind uint8

// The kinds. Hidden is that of a value which has no source text, such as a closure.
const (
	Hidden Kind = iota
	IntKind
	BoolKind
	StringKind
	UnitKind
	DataKind
	MapKind
	SetKind
	SeqKind
	OpaqueKind
	TableKind
	WPKind
)

type (
	// Small is an integer that fits a word.
	Small int64
	// Large is an integer that does not fit a word.
	Large struct{ *big.Int }
	// Truth is a bool, or a proposition that was decided.
	Truth bool
	// Text is a string of bytes.
	Text string
	// Nothing is `()`.
	Nothing struct{}

	// A Datum is a constructor with its fields, or a tuple if Con is nil.
	Datum struct {
		Con    *core.Constructor
		Fields []Value
	}

	// A Sequence is a value of Seq.t.
	Sequence struct{ Elems []Value }

	// Outcomes is the WP of a computation that cannot fail, and ends in any one of these.
	Outcomes struct{ All []Value }

	// An Element belongs to a type variable or an abstract type. Only its index tells it from another.
	Element struct {
		Type  string
		Index int
	}
)

// Int is the integer n, which must not be changed afterwards.
func Int(n *big.Int) Value {
	if n.IsInt64() {
		return Small(n.Int64())
	}
	return Large{n}
}

// BigInt is the number that an integer stands for. It must not be changed.
func BigInt(v Value) *big.Int {
	if large, ok := v.(Large); ok {
		return large.Int
	}
	return big.NewInt(int64(v.(Small)))
}

// Bool is a bool or a proposition.
func Bool(b bool) Value { return Truth(b) }

// String is a string of bytes.
func String(s string) Value { return Text(s) }

// Unit is `()`.
func Unit() Value { return Nothing{} }

// Data is a constructor applied to its fields, or a tuple if con is nil.
func Data(con *core.Constructor, fields ...Value) Value { return &Datum{Con: con, Fields: fields} }

// Pair is Data with two fields, in one allocation.
func Pair(con *core.Constructor, first, second Value) Value {
	pair := &struct {
		Datum
		fields [2]Value
	}{fields: [2]Value{first, second}}
	pair.Con, pair.Fields = con, pair.fields[:]
	return &pair.Datum
}

// Seq is the sequence of elems.
func Seq(elems []Value) Value { return &Sequence{Elems: elems} }

// Opaque is an element of a type variable or an abstract type.
func Opaque(typeName string, index int) Value { return Element{Type: typeName, Index: index} }

// WP is `fun p -> p a /\ p b` for the outcomes a and b.
func WP(outcomes []Value) Value { return &Outcomes{All: outcomes} }

// IsFunction reports whether v is a function that has a source text.
func IsFunction(v Value) bool { return v != nil && (v.Kind() == TableKind || v.Kind() == WPKind) }

// Kind is WPKind.
func (*Outcomes) Kind() Kind { return WPKind }

// Kind is IntKind.
func (Small) Kind() Kind { return IntKind }

// Kind is IntKind.
func (Large) Kind() Kind { return IntKind }

// Kind is BoolKind.
func (Truth) Kind() Kind { return BoolKind }

// Kind is StringKind.
func (Text) Kind() Kind { return StringKind }

// Kind is UnitKind.
func (Nothing) Kind() Kind { return UnitKind }

// Kind is DataKind.
func (*Datum) Kind() Kind { return DataKind }

// Kind is SeqKind.
func (*Sequence) Kind() Kind { return SeqKind }

// Kind is OpaqueKind.
func (Element) Kind() Kind { return OpaqueKind }
