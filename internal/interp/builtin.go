package interp

import (
	"math/bits"
	"slices"

	"dm4f/core"
	"dm4f/internal/value"
)

// A step copies this many bytes of a string, or elements of a sequence.
const (
	bytesPerStep = 16
	elemsPerStep = 4
)

const maxElems = maxHeap / 32

// builtin is a primitive of the standard library. Its contract is checked by a guard, like any other.
func (m *machine) builtin(def *core.Def) value.Value {
	params, _ := def.Signature()
	run := m.primitive(def)
	if len(params) == 0 {
		return run(nil)
	}
	return &native{arity: len(params), run: run}
}

func (m *machine) primitive(def *core.Def) func([]value.Value) value.Value {
	// A guard may have been unable to tell whether an index is in range.
	upTo := func(v value.Value, limit int) int {
		if !m.atMost(value.Small(0), v) || !m.atMost(v, value.Small(limit)) {
			panic(cannotTell(def.Span, "`"+string(def.Builtin)+"` is used out of range"))
		}
		return int(m.force(v).(value.Small))
	}
	return func(args []value.Value) value.Value {
		switch def.Builtin {
		case core.StringOfInt:
			n := m.force(args[0])
			m.spendOnProduct(n, n)
			return value.String(value.Show(n))
		case core.StringLength:
			return value.Small(len(m.text(args[0])))
		case core.StringSub:
			s := m.text(args[0])
			s = s[upTo(args[1], len(s)):]
			return value.String(s[:upTo(args[2], len(s))])
		case core.MapConst:
			return value.Map(args[0], nil, nil)
		case core.MapSel:
			return m.lookup(m.mapping(args[0]), args[1])
		case core.MapUpd:
			return m.update(args[0], args[1], args[2])
		case core.SetEmpty:
			return value.Set(false, nil)
		case core.SetAdd, core.SetRemove:
			return m.update(args[1], args[0], value.Bool(def.Builtin == core.SetAdd))
		case core.SetMem:
			return m.lookup(m.mapping(args[1]), args[0])
		case core.SetUnion, core.SetIntersect:
			return m.combine(m.mapping(args[0]), m.mapping(args[1]), def.Builtin == core.SetUnion)
		case core.SetSubset:
			return value.Bool(m.everywhere(m.mapping(args[0]), m.mapping(args[1]), func(x, y value.Value) bool {
				return !m.truth(x) || m.truth(y)
			}))
		case core.SeqEmpty:
			return value.Seq(nil)
		case core.SeqLength:
			return value.Small(len(m.elems(args[0])))
		case core.SeqIndex:
			elems := m.elems(args[0])
			return elems[upTo(args[1], len(elems)-1)]
		case core.SeqCreate:
			if !m.atMost(args[0], value.Small(maxElems)) {
				panic(tooLong())
			}
			return value.Seq(slices.Repeat(args[1:], m.room(upTo(args[0], maxElems))))
		case core.SeqUpd:
			elems := m.joined(m.elems(args[0]), nil)
			elems[upTo(args[1], len(elems)-1)] = args[2]
			return value.Seq(elems)
		case core.SeqAppend:
			return value.Seq(m.joined(m.elems(args[0]), m.elems(args[1])))
		case core.SeqSlice:
			elems := m.elems(args[0])
			elems = elems[:upTo(args[2], len(elems))]
			return value.Seq(elems[upTo(args[1], len(elems)):])
		}
		panic(cannotTell(def.Span, "`"+def.Name+"` cannot be run"))
	}
}

func (m *machine) mapping(v value.Value) *value.Mapping { return m.force(v).(*value.Mapping) }

func (m *machine) elems(v value.Value) []value.Value { return m.force(v).(*value.Sequence).Elems }

func (m *machine) update(mapping, key, v value.Value) value.Value {
	old := m.mapping(mapping)
	m.spend(2 * bits.Len(uint(old.Len())))
	return old.With(m.key(key), v)
}

// combine is the union of two sets, or else their intersection.
func (m *machine) combine(a, b *value.Mapping, union bool) value.Value {
	pick := func(x, y value.Value) value.Value {
		if m.truth(x) == union {
			return x
		}
		return y
	}
	keys := m.keysOf(a, b)
	m.spend(len(keys) * bits.Len(uint(len(keys))))
	members := each(keys, func(key value.Value) value.Value { return pick(a.At(key), b.At(key)) })
	return value.NewMapping(value.SetKind, pick(a.Fallback, b.Fallback), keys, members)
}

func (m *machine) joined(a, b []value.Value) []value.Value {
	m.room(len(a) + len(b))
	return slices.Concat(a, b)
}

// room pays for a new sequence of n elements, and returns n.
func (m *machine) room(n int) int {
	if n > maxElems {
		panic(tooLong())
	}
	m.spend(n / elemsPerStep)
	return n
}

func tooLong() *stop { return pastLimit("a sequence has more than %d elements", maxElems) }
