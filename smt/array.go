package smt

// maxStoresSkipped bounds the work of one Select. The prover can go on from where it stops.
const maxStoresSkipped = 256

// Select reads an array.
func (b *Builder) Select(array, key *Term) *Term {
	mustHaveKind(ArrayKind, array.Sort)
	mustHaveSort(array.Sort.Args[0], key)
	if b.simplify {
		for skipped := 0; skipped < maxStoresSkipped && array.Op == OpStore && plainlyDistinct(array.Args[1], key); skipped++ {
			array = array.Args[0]
		}
		switch {
		case array.Op == OpStore && array.Args[1] == key:
			return array.Args[2]
		case array.Op == OpConstArray:
			return array.Args[0]
		}
	}
	return b.node(OpSelect, array.Sort.Args[1], array, key)
}

// Store is the array that has value at key, and is otherwise the same.
func (b *Builder) Store(array, key, value *Term) *Term {
	mustHaveKind(ArrayKind, array.Sort)
	mustHaveSorts(array.Sort.Args, []*Term{key, value})
	if b.simplify {
		if array.Op == OpStore && array.Args[1] == key {
			array = array.Args[0]
		}
		if value.Op == OpSelect && value.Args[0] == array && value.Args[1] == key ||
			array.Op == OpConstArray && array.Args[0] == value {
			return array
		}
	}
	return b.node(OpStore, array.Sort, array, key, value)
}

// ConstArray is the array that has value at every key.
func (b *Builder) ConstArray(arraySort *Sort, value *Term) *Term {
	mustHaveKind(ArrayKind, arraySort)
	mustHaveSort(arraySort.Args[1], value)
	return b.node(OpConstArray, arraySort, value)
}

// plainlyDistinct reports whether x and y differ by their form alone.
func plainlyDistinct(x, y *Term) bool {
	switch {
	case x.isLiteral() && y.isLiteral():
		return x != y
	case x.Op == OpConstruct && y.Op == OpConstruct:
		return x.Constructor != y.Constructor
	case x.Op == OpAdd || y.Op == OpAdd:
		d := difference(x, y)
		return len(d.monomials) == 0 && !d.constant.is(0)
	}
	return false
}
