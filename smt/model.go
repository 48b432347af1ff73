package smt

import (
	"math"
	"slices"
	"strings"
)

// A Model gives a value to every constant and function. It belongs to its builder's goroutine.
type Model struct {
	b *Builder

	// cells holds the values of constants, and of calls whose arguments are values.
	cells    map[*Term]*Term
	defaults map[*Symbol]*Term // a function's value wherever it has no cell
	style    style             // of the values that are made up for the rest
	reported *report           // what a solver said, or nil if Search made the model

	witnesses map[*Term]*Term // the body of each quantifier at constants of its own
	hopeful   bool            // takes a quantifier for true if it is true at its witness
	prover    *Prover
	proofs    map[*Term]bool // what the prover made of each quantifier with the model's values put in
	version   int            // marks this model's entries in the builder's evaluations
	fuel      int
}

func (b *Builder) newModel() *Model {
	return &Model{b: b, cells: map[*Term]*Term{}}
}

// Eval is the value of a closed term: a literal, a Construct of values, a chain of Store over a
// ConstArray, or one Const for each element of an opaque or function sort. It fails where the
// model does not settle the value, which mostly means a quantifier.
func (m *Model) Eval(t *Term) (*Term, bool) {
	if m.version == 0 {
		m.forgetEvaluations()
	}
	m.fuel = math.MaxInt
	v := m.valueTerm(t)
	if v == nil || v.has(hasLambda) {
		return nil, false
	}
	return m.b.tidy(v), true
}

func (m *Model) forgetEvaluations() { m.version = m.b.serial() }

// tidy drops the stores in a value that make no difference.
func (b *Builder) tidy(v *Term) *Term {
	return b.rewrite(v, func(t *Term, _ int) *Term {
		if !t.has(hasArray) {
			return t
		}
		if t.Op != OpStore {
			return nil
		}
		stores, base := storesOf(t)
		tidied, seen := b.tidy(base), map[*Term]bool{}
		stores = slices.DeleteFunc(stores, func(store *Term) bool {
			hidden := seen[store.Args[1]]
			seen[store.Args[1]] = true
			return hidden || store.Args[2] == base.Args[0] && !store.Args[1].has(hasArray)
		})
		for _, store := range slices.Backward(stores) {
			tidied = b.node(OpStore, t.Sort, tidied, b.tidy(store.Args[1]), b.tidy(store.Args[2]))
		}
		return tidied
	})
}

// storesOf takes an array apart into its stores, latest first, and what lies under them.
func storesOf(array *Term) (stores []*Term, base *Term) {
	for ; array.Op == OpStore; array = array.Args[0] {
		stores = append(stores, array)
	}
	return stores, array
}

type elementKey struct {
	sort  *Sort
	index int
}

// element is a constant that stands for one value of an opaque or function sort.
func (b *Builder) element(sort *Sort, index int) *Term {
	return memoized(&b.elements, elementKey{sort, index}, func() *Term {
		t := b.Const("element", sort)
		t.Index = 1 + index
		return t
	})
}

func (t *Term) isElement() bool { return t.Op == OpConst && t.Index > 0 }

// A style says which values to make up.
type style struct {
	number  number
	step    int // how number and variant change from one value to the next
	variant int // picks booleans, constructors, elements and lengths
}

// sample makes up a value.
func (m *Model) sample(sort *Sort) *Term {
	const depth = 3
	return m.style.sample(m.b, sort, depth)
}

func (s *style) sample(b *Builder, sort *Sort, depth int) *Term {
	n, variant := s.number, s.variant
	s.number, s.variant = n.add(small(int64(s.step))), variant+max(s.step, -s.step)
	switch {
	case sort.Kind == BoolKind:
		return b.Bool(variant%2 == 1)
	case sort.Kind == IntKind:
		return b.integer(n)
	case sort.Kind == StringKind:
		return b.Str(strings.Repeat("a", variant%8))
	case sort.Kind == OpaqueKind || sort.Kind == FuncKind:
		return b.element(sort, variant)
	case depth == 0 || s.isPlain():
		return b.example(sort)
	case sort.Kind == ArrayKind:
		return b.ConstArray(sort, s.sample(b, sort.Args[1], depth-1))
	}
	return s.construct(b, sort.Constructors[variant%len(sort.Constructors)], depth-1)
}

func (s *style) isPlain() bool { return *s == style{} }

func (s *style) construct(b *Builder, c *Constructor, depth int) *Term {
	fields := make([]*Term, len(c.Fields))
	for i, sort := range c.Fields {
		fields[i] = s.sample(b, sort, depth)
	}
	return b.Construct(c, fields...)
}

// example is the plainest value of a sort.
func (b *Builder) example(sort *Sort) *Term {
	t := b.exampleAvoiding(sort, nil)
	if t == nil {
		panic("smt: the datatype " + sort.String() + " has no finite value")
	}
	return t
}

func (b *Builder) exampleAvoiding(sort *Sort, enclosing []*Sort) *Term {
	if sort.Kind != ArrayKind && sort.Kind != DataKind {
		return new(style).sample(b, sort, 0)
	}
	if t := b.examples[sort]; t != nil || slices.Contains(enclosing, sort) {
		return t
	}
	enclosing = append(enclosing, sort)
	if sort.Kind == ArrayKind {
		if value := b.exampleAvoiding(sort.Args[1], enclosing); value != nil {
			return b.ConstArray(sort, value)
		}
	}
	for _, c := range sort.Constructors {
		var fields []*Term
		for _, field := range c.Fields {
			fields = append(fields, b.exampleAvoiding(field, enclosing))
		}
		if !slices.Contains(fields, nil) {
			return memoized(&b.examples, sort, func() *Term { return b.Construct(c, fields...) })
		}
	}
	return nil
}
