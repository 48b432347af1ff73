package interp

import (
	"slices"

	"dm4f/internal/source"
	"dm4f/internal/value"
)

// equal decides `=` and `==`. It loops along the last field of data, so a long list takes no stack.
func (m *machine) equal(a, b value.Value) bool {
	for {
		if x, y, ok := smalls(a, b); ok {
			return x == y
		}
		a, b = settled(a), settled(b)
		if a == b {
			return true
		}
		if isFormula(a) || isFormula(b) {
			return m.atMost(a, b) && m.atMost(b, a)
		}
		if isOpenNumber(a) || isOpenNumber(b) {
			return m.splitAtMost(a, b) && m.splitAtMost(b, a)
		}
		if same, decided := m.splitOnEquality(a, b); decided {
			return same
		}
		m.spend(1)
		a, b = m.force(a), m.force(b)
		x, isData := a.(*value.Datum)
		if !isData {
			return m.equalOther(a, b)
		}
		y := b.(*value.Datum)
		last := len(x.Fields) - 1
		if x.Con != y.Con || last < 0 {
			return x.Con == y.Con
		}
		if !m.allEqual(x.Fields[:last], y.Fields[:last]) {
			return false
		}
		a, b = x.Fields[last], y.Fields[last]
	}
}

func (m *machine) allEqual(a, b []value.Value) bool {
	m.descend()
	same := slices.EqualFunc(a, b, m.equal)
	m.ascend()
	return same
}

func (m *machine) equalOther(a, b value.Value) bool {
	switch a.Kind() {
	case value.SeqKind:
		m.spend(len(value.Parts(a)) / elemsPerStep)
		return m.allEqual(value.Parts(a), value.Parts(b))
	case value.MapKind, value.SetKind:
		return m.everywhere(a.(*value.Mapping), b.(*value.Mapping), m.equal)
	case value.Hidden, value.TableKind, value.WPKind:
		if unguarded(a) == unguarded(b) {
			return true
		}
		panic(cannotTell(source.Span{}, "two functions cannot be compared by running them"))
	default:
		return value.Compare(a, b) == 0
	}
}

func unguarded(fn value.Value) value.Value {
	for {
		g, ok := fn.(*guard)
		if !ok {
			return fn
		}
		fn = g.fn
	}
}

// everywhere reports whether two mappings are related at every key.
func (m *machine) everywhere(a, b *value.Mapping, related func(x, y value.Value) bool) bool {
	keys := m.keysOf(a, b)
	return !slices.ContainsFunc(keys, func(key value.Value) bool { return !related(a.At(key), b.At(key)) }) &&
		(value.Exhausts(keys) || related(a.Fallback, b.Fallback))
}

// keysOf lists the keys that have an entry in either mapping. Some may be there twice.
func (m *machine) keysOf(a, b *value.Mapping) []value.Value {
	m.spend(4 * (a.Len() + b.Len()))
	keys, _ := a.Entries()
	more, _ := b.Entries()
	return append(keys, more...)
}

// lookup is the value of a map, a set or a table at a key. A hole is compared with each key in turn, and stays open.
func (m *machine) lookup(mapping *value.Mapping, key value.Value) value.Value {
	found := mapping.Fallback
	switch {
	case mapping.Len() == 0:
	case m.search == nil || !hasHoles(key):
		found = mapping.At(m.key(key))
	default:
		for other, v := range mapping.All() {
			if m.spend(1); m.equal(key, other) {
				return v
			}
		}
	}
	if found == nil {
		panic(cannotTell(source.Span{}, "a function is known only on some arguments"))
	}
	return found
}

func hasHoles(v value.Value) bool {
	switch v.(type) {
	case *hole, shifted, *formula:
		return true
	}
	return slices.ContainsFunc(value.Parts(v), hasHoles)
}

// key is v in the form that mappings hold: without holes or functions.
func (m *machine) key(v value.Value) value.Value {
	return m.rebuilt(v, func(value.Value) value.Value {
		panic(cannotTell(source.Span{}, "a table cannot be looked up by a function"))
	})
}

// rebuilt is v with every hole filled, and each of the machine's functions replaced.
func (m *machine) rebuilt(v value.Value, replace func(fn value.Value) value.Value) value.Value {
	switch v.(type) {
	case value.Small, value.Text:
		return v
	}
	if v = m.force(v); v.Kind() == value.Hidden {
		return replace(v)
	}
	m.spend(1)
	m.descend()
	v = value.Rebuild(v, func(part value.Value) value.Value { return m.rebuilt(part, replace) })
	m.ascend()
	return v
}
