package value

import "iter"

// A Mapping is a map, a set or a function, given by finitely many entries and a fallback for all other keys.
type Mapping struct {
	kind Kind
	// Fallback is nil in a function that is known only at its entries.
	Fallback Value
	root     *node
}

// Map sends keys to values, and everything else to fallback. Of two equal keys, the first counts.
func Map(fallback Value, keys, values []Value) Value {
	return NewMapping(MapKind, fallback, keys, values)
}

// Table is the function that sends args to results, and everything else to fallback.
func Table(fallback Value, args, results []Value) Value {
	return NewMapping(TableKind, fallback, args, results)
}

// Set holds members or, if complement is true, everything but them.
func Set(complement bool, members []Value) Value {
	set := &Mapping{kind: SetKind, Fallback: Truth(complement)}
	for _, member := range members {
		set = set.With(member, Truth(!complement))
	}
	return set
}

// NewMapping makes a map, a set or a table. Of two equal keys, the first counts.
func NewMapping(kind Kind, fallback Value, keys, values []Value) *Mapping {
	m := &Mapping{kind: kind, Fallback: fallback}
	for i := len(keys) - 1; i >= 0; i-- {
		m.root = m.root.with(keys[i], values[i])
	}
	return m
}

// Kind is MapKind, SetKind or TableKind.
func (m *Mapping) Kind() Kind { return m.kind }

// At is the value at a key.
func (m *Mapping) At(key Value) Value {
	for n := m.root; n != nil; {
		switch order := Compare(key, n.key); {
		case order < 0:
			n = n.left
		case order > 0:
			n = n.right
		default:
			return n.value
		}
	}
	return m.Fallback
}

// With is the mapping with one entry set.
func (m *Mapping) With(key, v Value) *Mapping {
	return &Mapping{kind: m.kind, Fallback: m.Fallback, root: m.root.with(key, v)}
}

// Len counts the entries.
func (m *Mapping) Len() int { return m.root.count() }

// All visits the entries in the order of their keys. Some may agree with the fallback.
func (m *Mapping) All() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) { m.root.each(yield) }
}

// Entries lists what All visits.
func (m *Mapping) Entries() (keys, values []Value) {
	for key, v := range m.All() {
		keys, values = append(keys, key), append(values, v)
	}
	return keys, values
}

// exceptions lists the entries that do not repeat the fallback.
func (m *Mapping) exceptions() (keys, values []Value) {
	for key, v := range m.All() {
		if m.Fallback == nil || v.Kind() == Hidden || Compare(v, m.Fallback) != 0 {
			keys, values = append(keys, key), append(values, v)
		}
	}
	return keys, values
}

// A node is a weight-balanced search tree. The empty tree is nil.
type node struct {
	key, value  Value
	left, right *node
	size        int
}

func (n *node) count() int {
	if n == nil {
		return 0
	}
	return n.size
}

func (n *node) each(yield func(key, v Value) bool) bool {
	return n == nil || n.left.each(yield) && yield(n.key, n.value) && n.right.each(yield)
}

func (n *node) with(key, v Value) *node {
	if n == nil {
		return &node{key: key, value: v, size: 1}
	}
	switch order := Compare(key, n.key); {
	case order < 0:
		return n.balanced(n.left.with(key, v), n.right)
	case order > 0:
		return n.balanced(n.left, n.right.with(key, v))
	default:
		return &node{key: key, value: v, left: n.left, right: n.right, size: n.size}
	}
}

// over is n's entry above other subtrees.
func (n *node) over(left, right *node) *node {
	return &node{key: n.key, value: n.value, left: left, right: right, size: left.count() + right.count() + 1}
}

// balanced is over, with a rotation if one side has more than three times the weight of the other.
func (n *node) balanced(left, right *node) *node {
	weight := func(n *node) int { return n.count() + 1 }
	switch {
	case weight(right) > 3*weight(left):
		inner := right.left
		if weight(inner) < 2*weight(right.right) {
			return right.over(n.over(left, inner), right.right)
		}
		return inner.over(n.over(left, inner.left), right.over(inner.right, right.right))
	case weight(left) > 3*weight(right):
		inner := left.right
		if weight(inner) < 2*weight(left.left) {
			return left.over(left.left, n.over(inner, right))
		}
		return inner.over(left.over(left.left, inner.left), n.over(inner.right, right))
	}
	return n.over(left, right)
}
