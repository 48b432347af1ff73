package smt

import "slices"

// hasEvidentSize reports whether a sort is infinite in every model, or else has a known and small size.
//
// Z3 takes any other key sort for infinite, and concludes that no stores can turn one constant array
// into another. But an opaque sort may stand for `unit`.
func hasEvidentSize(sort *Sort) bool {
	return isInfinite(sort, map[*Sort]bool{}) || countValues(sort, map[*Sort]int{}) < manyValues
}

// manyValues is well below the 16,384 at which Z3 stops counting.
const manyValues = 1 << 10

// isInfinite may miss that a sort is. Open has the datatypes met so far, and is true of those around this one.
func isInfinite(sort *Sort, open map[*Sort]bool) bool {
	if sort.Kind != DataKind {
		return sort.Kind == IntKind || sort.Kind == StringKind
	}
	if recursive, met := open[sort]; met {
		return recursive
	}
	open[sort] = true
	defer func() { open[sort] = false }()
	return slices.ContainsFunc(sort.Constructors, func(c *Constructor) bool {
		return slices.ContainsFunc(c.Fields, func(field *Sort) bool { return isInfinite(field, open) })
	})
}

// countValues is the size of a sort, or manyValues if it has that many or its size is not known.
func countValues(sort *Sort, counted map[*Sort]int) int {
	switch {
	case sort.Kind == BoolKind:
		return 2
	case sort.Kind != DataKind:
		return manyValues
	case counted[sort] > 0:
		return counted[sort]
	}
	counted[sort] = manyValues
	sum := 0
	for _, c := range sort.cases() {
		product := 1
		for _, field := range c.Fields {
			product = min(product*countValues(field, counted), manyValues)
		}
		sum = min(sum+product, manyValues)
	}
	counted[sort] = sum
	return sum
}
