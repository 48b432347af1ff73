package interp

import (
	"iter"
	"math/big"
	"slices"

	"dm4f/core"
	"dm4f/internal/value"
)

// The steps to spend on making a counterexample small: while verifying, and while testing.
const (
	QuickShrink    = 15_000
	ThoroughShrink = 3_000_000
)

// stepsPerCandidate is what it costs to build a candidate and to stop its run.
const stepsPerCandidate = 40

// shrink replaces args, which have just been run, by smaller ones that fail alike, until none does or the budget is spent.
func (s *Subject) shrink(args []value.Value, budget int, alike func(*stop) bool) []value.Value {
	m := s.m
	spent := func() int { return m.spent() + stepsPerCandidate }
	// However long one run is, a few more are worth it.
	const fewRuns = 8
	limit := min(max(4*spent(), 2000), replaySteps)
	isThorough := budget > QuickShrink
	budget = max(budget, min(fewRuns*spent(), replaySteps))
	// The elements of a long input seldom matter, and there may be no budget for them one by one.
	const long = 16
	for i, arg := range args {
		if size := value.Size(arg, budget); long < size && size <= budget {
			plain := slices.Clone(args)
			if plain[i] = zeroed(arg); alike(s.run(plain, limit)) {
				args = plain
			}
		}
	}
	whole := value.Data(nil, args...)
	for improved := true; improved; {
		improved = false
		all := concat(smaller(whole), together(whole))
		if isThorough {
			all = concat(all, twiceSmaller(whole))
		}
		for candidate := range all {
			if budget <= 0 {
				break
			}
			improved = alike(s.run(value.Parts(candidate), limit))
			if budget -= spent() + value.Size(candidate, budget); improved {
				whole = candidate
				break
			}
		}
	}
	return value.Parts(whole)
}

type candidates = iter.Seq[value.Value]

func concat(all ...candidates) candidates {
	return func(yield func(value.Value) bool) {
		for _, some := range all {
			for v := range some {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// smaller lists values of the same shape as v that are simpler, the simplest first.
func smaller(v value.Value) candidates {
	switch v := v.(type) {
	case value.Small, value.Large:
		return slices.Values(smallerNumbers(v))
	case value.Truth:
		if v {
			return slices.Values([]value.Value{value.Bool(false)})
		}
	case value.Text:
		return slices.Values(smallerTexts(string(v)))
	case value.Element:
		if v.Index > 0 {
			return slices.Values([]value.Value{value.Opaque(v.Type, 0), value.Opaque(v.Type, v.Index-1)})
		}
	case *value.Datum:
		rebuild := func(fields []value.Value) value.Value { return value.Data(v.Con, fields...) }
		return concat(slices.Values(smallerData(v)), oneSmaller(v.Fields, rebuild))
	case *value.Sequence:
		return concat(oneFewer(len(v.Elems), func(i int) value.Value { return value.Seq(without(v.Elems, i)) }), oneSmaller(v.Elems, value.Seq))
	case *value.Outcomes:
		return concat(oneFewer(len(v.All), func(i int) value.Value { return value.WP(without(v.All, i)) }), oneSmaller(v.All, value.WP))
	case *value.Mapping:
		return smallerMappings(v)
	}
	return slices.Values([]value.Value(nil))
}

// smallerNumbers closes in on n from zero, halving the distance each time.
func smallerNumbers(v value.Value) []value.Value {
	const most = 70
	n := value.BigInt(v)
	var all []value.Value
	for gap := new(big.Int).Set(n); gap.Sign() != 0 && len(all) < most; gap.Quo(gap, big.NewInt(2)) {
		all = append(all, value.Int(new(big.Int).Sub(n, gap)))
	}
	if n.Sign() < 0 {
		all = slices.Insert(all, 1, value.Int(new(big.Int).Neg(n)))
	}
	return all
}

func smallerTexts(s string) []value.Value {
	var all []value.Value
	for _, other := range []string{"", "a", "b", s[:len(s)/2], s[len(s)/2:], s[min(1, len(s)):], s[:max(len(s)-1, 0)]} {
		if len(other) < len(s) || len(other) == len(s) && other != s && (other == "a" || other == "b" && s != "a") {
			all = append(all, value.String(other))
		}
	}
	return all
}

// smallerData lists the constructors without fields that come before d, and d's children and grandchildren.
func smallerData(d *value.Datum) []value.Value {
	if d.Con == nil {
		return nil
	}
	var all []value.Value
	for _, con := range d.Con.Decl.Constructors {
		if len(con.Fields) == 0 && (len(d.Fields) > 0 || con.Index < d.Con.Index) {
			all = append(all, value.Data(con))
		}
	}
	children := childrenOf(d)
	all = append(all, children...)
	for _, child := range children {
		all = append(all, childrenOf(child.(*value.Datum))...)
	}
	return all
}

// childrenOf lists the nearest parts of d that have its own type, within whatever tuples, sequences and data.
func childrenOf(d *value.Datum) (children []value.Value) {
	own := d.Con.Decl
	if !own.Recursive {
		return nil
	}
	params := core.TypesOf(own.Params)
	var visit func(v value.Value, t core.Type)
	visit = func(v value.Value, t core.Type) {
		switch t := core.Shape(t).(type) {
		case *core.Tuple:
			for i, part := range value.Parts(v) {
				visit(part, t.Elems[i])
			}
		case *core.Named:
			switch {
			case t.Decl == own && slices.Equal(each(t.Args, core.Resolve), params):
				children = append(children, v)
			case t.Decl.Kind == core.Data:
				for i, field := range v.(*value.Datum).Con.Fields {
					visit(value.Parts(v)[i], core.Types(t.Decl.Params, t.Args).Type(field.Type))
				}
			case t.Decl.Kind == core.SeqType:
				for _, elem := range value.Parts(v) {
					visit(elem, t.Args[0])
				}
			}
		default:
		}
	}
	for i, field := range d.Con.Fields {
		visit(d.Fields[i], field.Type)
	}
	return children
}

func smallerMappings(m *value.Mapping) candidates {
	keys, values := m.Entries()
	with := func(fallback value.Value, keys, values []value.Value) value.Value {
		return value.NewMapping(m.Kind(), fallback, keys, values)
	}
	all := []candidates{
		oneFewer(len(keys), func(i int) value.Value { return with(m.Fallback, without(keys, i), without(values, i)) }),
		oneSmaller(keys, func(keys []value.Value) value.Value { return with(m.Fallback, keys, values) }),
	}
	if m.Kind() != value.SetKind {
		all = append(all, oneSmaller(values, func(values []value.Value) value.Value { return with(m.Fallback, keys, values) }))
	}
	if m.Fallback != nil {
		all = append(all, oneSmaller([]value.Value{m.Fallback}, func(fallback []value.Value) value.Value { return with(fallback[0], keys, values) }))
	} else if len(values) > 0 {
		all = append(all, slices.Values([]value.Value{with(values[0], keys[1:], values[1:])}))
	}
	return concat(all...)
}

func without(items []value.Value, i int) []value.Value { return slices.Concat(items[:i], items[i+1:]) }

func oneFewer(count int, drop func(i int) value.Value) candidates {
	return func(yield func(value.Value) bool) {
		for i := count - 1; i >= 0; i-- {
			if !yield(drop(i)) {
				return
			}
		}
	}
}

// oneSmaller lists what rebuild makes of parts, with one of them smaller.
func oneSmaller(parts []value.Value, rebuild func([]value.Value) value.Value) candidates {
	return func(yield func(value.Value) bool) {
		for i, part := range parts {
			for other := range smaller(part) {
				changed := slices.Clone(parts)
				changed[i] = other
				if !yield(rebuild(changed)) {
					return
				}
			}
		}
	}
}

// twiceSmaller lists any two changes at once, as when a pattern and the text that it matches must both lose a letter.
func twiceSmaller(whole value.Value) candidates {
	return func(yield func(value.Value) bool) {
		for once := range smaller(whole) {
			for twice := range smaller(once) {
				if !yield(twice) {
					return
				}
			}
		}
	}
}

// together lists changes to several places at once, for failures that need values to be equal or a fixed distance apart.
func together(whole value.Value) candidates {
	return func(yield func(value.Value) bool) {
		numbers := scalars[value.Small]([]value.Value{whole})
		same := slices.Concat(
			each(numbers, func(n value.Small) value.Value { return n }),
			each(scalars[value.Text]([]value.Value{whole}), func(t value.Text) value.Value { return t }))
		for _, old := range same {
			for other := range smaller(old) {
				if !yield(replaced(whole, map[value.Value]value.Value{old: other})) {
					return
				}
			}
		}
		for i, a := range numbers {
			for _, b := range numbers[:i] {
				if a == 0 || b == 0 || max(magnitude(a), magnitude(b)) > horizon {
					continue
				}
				for by := value.Small(min(magnitude(a), magnitude(b))); by > 0; by /= 2 {
					if !yield(replaced(whole, map[value.Value]value.Value{a: towardZero(a, by), b: towardZero(b, by)})) {
						return
					}
				}
			}
		}
	}
}

func towardZero(n, by value.Small) value.Small {
	if n < 0 {
		return n + by
	}
	return n - by
}

func zeroed(v value.Value) value.Value {
	if v.Kind() == value.IntKind {
		return value.Small(0)
	}
	return value.Rebuild(v, zeroed)
}

func replaced(v value.Value, changes map[value.Value]value.Value) value.Value {
	part := func(part value.Value) value.Value { return replaced(part, changes) }
	if other, ok := changes[v]; ok {
		return other
	}
	return value.Rebuild(v, part)
}
