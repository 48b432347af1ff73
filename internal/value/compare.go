package value

import (
	"cmp"
	"slices"
)

// Compare orders two values of one type by how they are written. On an eqtype, zero means equal.
// Hidden values are all alike to it.
func Compare(a, b Value) int {
	if x, ok := a.(Small); ok {
		if y, ok := b.(Small); ok {
			return cmp.Compare(x, y)
		}
	}
	if a == nil || b == nil {
		return cmp.Compare(rank(a != nil), rank(b != nil))
	}
	if a.Kind() != b.Kind() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	switch a := a.(type) {
	case Small, Large:
		return BigInt(a).Cmp(BigInt(b))
	case Truth:
		return cmp.Compare(rank(bool(a)), rank(bool(b.(Truth))))
	case Text:
		return cmp.Compare(a, b.(Text))
	case Element:
		return cmp.Compare(a.Index, b.(Element).Index)
	case *Datum:
		other := b.(*Datum)
		if a.Con != other.Con {
			return cmp.Compare(a.Con.Index, other.Con.Index)
		}
		return compareAll(a.Fields, other.Fields)
	case *Sequence, *Outcomes:
		return compareAll(Parts(a), Parts(b))
	case *Mapping:
		other := b.(*Mapping)
		keys, values := a.exceptions()
		otherKeys, otherValues := other.exceptions()
		return cmp.Or(Compare(a.Fallback, other.Fallback), compareAll(keys, otherKeys), compareAll(values, otherValues))
	}
	return 0
}

func compareAll(a, b []Value) int { return slices.CompareFunc(a, b, Compare) }

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Parts lists the values directly within v. For a mapping, they are its keys, its values and its fallback.
func Parts(v Value) []Value {
	switch v := v.(type) {
	case *Datum:
		return v.Fields
	case *Sequence:
		return v.Elems
	case *Outcomes:
		return v.All
	case *Mapping:
		keys, values := v.Entries()
		if v.Fallback != nil {
			values = append(values, v.Fallback)
		}
		return append(keys, values...)
	}
	return nil
}

// Rebuild is v with each of its Parts changed.
func Rebuild(v Value, change func(part Value) Value) Value {
	parts := slices.Clone(Parts(v))
	if len(parts) == 0 {
		return v
	}
	for i, part := range parts {
		parts[i] = change(part)
	}
	switch v := v.(type) {
	case *Datum:
		return Data(v.Con, parts...)
	case *Outcomes:
		return WP(parts)
	case *Mapping:
		var fallback Value
		if v.Fallback != nil {
			fallback = parts[len(parts)-1]
		}
		return NewMapping(v.kind, fallback, parts[:v.Len()], parts[v.Len():])
	}
	return Seq(parts)
}

// Size counts the parts of v at every depth, and stops soon after limit: sharing can make a value
// vastly larger than the memory that it takes.
func Size(v Value, limit int) int {
	size := 0
	for pending := []Value{v}; len(pending) > 0 && size <= limit; size++ {
		last := len(pending) - 1
		v, pending = pending[last], pending[:last]
		switch v := v.(type) {
		case Text:
			size += len(v) / 8
		case Large:
			size += v.BitLen() / 64
		default:
			if pending = append(pending, Parts(v)...); len(pending) > limit {
				return size + len(pending)
			}
		}
	}
	return size
}

// Exhausts reports whether keys holds every value of their unrefined type, as `true` and `false` do.
func Exhausts(keys []Value) bool {
	rows := make([][]Value, len(keys))
	for i := range keys {
		rows[i] = keys[i : i+1]
	}
	return exhausts(rows)
}

// exhausts splits rows by the outermost form in their first column. Each form must be there, with every rest.
func exhausts(rows [][]Value) bool {
	if len(rows) == 0 || len(rows[0]) == 0 {
		return len(rows) > 0
	}
	forms, groups := 1, map[int][][]Value{}
	for _, row := range rows {
		form := 0
		switch first := row[0].(type) {
		case Nothing:
		case Truth:
			forms, form = 2, rank(bool(first))
		case *Datum:
			if first.Con != nil {
				forms, form = len(first.Con.Decl.Constructors), first.Con.Index
			}
		default:
			return false
		}
		groups[form] = append(groups[form], slices.Concat(Parts(row[0]), row[1:]))
	}
	for form := range forms {
		if !exhausts(groups[form]) {
			return false
		}
	}
	return true
}
