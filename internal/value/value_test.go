package value

import (
	"maps"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"dm4f/core"
	"dm4f/internal/source"
)

// declare gives a datatype one constructor for each name, all with the same fields.
func declare(decl *core.TypeDecl, names []string, fields ...string) []*core.Constructor {
	for i, name := range names {
		con := &core.Constructor{Name: name, Decl: decl, Index: i}
		for _, field := range fields {
			con.Fields = append(con.Fields, core.NewVar(field, source.Span{}, core.Int))
		}
		decl.Constructors = append(decl.Constructors, con)
	}
	return decl.Constructors
}

func ints(ns ...int) (all []Value) {
	for _, n := range ns {
		all = append(all, Small(n))
	}
	return all
}

func TestShow(t *testing.T) {
	list := declare(&core.TypeDecl{List: true}, []string{"Nil", "Cons"})
	either := declare(&core.TypeDecl{}, []string{"Inl", "Inr"})
	record := declare(&core.TypeDecl{Record: true}, []string{"span"}, "lo", "len")[0]
	table := Table(Small(0), ints(0), ints(1))
	for want, v := range map[string]Value{
		"[3; -1]":                                 Pair(list[1], Small(3), Pair(list[1], Small(-1), Data(list[0]))),
		"Inl (Inr (-4))":                          Data(either[0], Data(either[1], Small(-4))),
		"Inr { lo = 0; len = 1 }":                 Data(either[1], Data(record, ints(0, 1)...)),
		"((), true, a#2)":                         Data(nil, Unit(), Bool(true), Opaque("a", 2)),
		"Inl (-18446744073709551616)":             Data(either[0], Int(new(big.Int).Lsh(big.NewInt(-1), 64))),
		`"é\"\\\n\x1b\xff\xe2\x80\xae"`:           String("é\"\\\n\x1b\xff\u202e"),
		"Map.upd (Map.upd (Map.const 0) 1 2) 3 4": Map(Small(0), ints(3, 1, 9, 1), ints(4, 2, 0, 8)),
		"Set.add 1 (Set.add 2 Set.empty)":         Set(false, ints(2, 1)),
		"Set.remove 1 <everything>":               Set(true, ints(1)),
		"Inl Set.empty":                           Data(either[0], Set(false, nil)),
		"Seq.upd (Seq.create 3 5) 2 (-1)":         Seq(ints(5, 5, -1)),
		"((fun x -> if x = 0 then 1 else 0), 1)":  Pair(nil, table, Small(1)),
		`fun _ -> fun p -> p 1 /\ p (-2)`:         Table(WP(ints(1, -2)), nil, nil),
		"fun x -> if x = 5 then (fun y -> if y = 0 then 1 else 0) else _": Table(nil, ints(5), []Value{table}),
	} {
		assert.Equal(t, want, Show(v))
	}
}

func TestExhausts(t *testing.T) {
	either := declare(&core.TypeDecl{}, []string{"Inl", "Inr"})
	all := []Value{Data(either[0], Unit()), Data(either[1], Pair(nil, Bool(true), Unit())), Data(either[1], Pair(nil, Bool(false), Unit()))}
	assert.True(t, Exhausts(all))
	for i := range all {
		assert.False(t, Exhausts(slices.Concat(all[:i], all[i+1:])))
	}
	assert.False(t, Exhausts(ints(0, 1)))
	assert.False(t, Exhausts(nil))
}

func TestSizeStopsAtItsLimit(t *testing.T) {
	v := Unit()
	for range 3 {
		v = Pair(nil, v, v)
	}
	assert.Equal(t, 15, Size(v, 100))
	for range 200 {
		v = Pair(nil, v, v)
	}
	assert.Greater(t, Size(v, 1000), 1000)
}

func (n *node) height() int {
	if n == nil {
		return 0
	}
	return 1 + max(n.left.height(), n.right.height())
}

func TestAMappingIsAPersistentBalancedMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mapping, model := NewMapping(MapKind, Small(0), nil, nil), map[int]int{}
		keys := rapid.SliceOfN(rapid.IntRange(-100, 100), 0, 200).Draw(t, "keys")
		if rapid.Bool().Draw(t, "sorted") {
			slices.Sort(keys)
		}
		for i, key := range keys {
			next := mapping.With(Small(key), Small(i))
			assert.Equal(t, Small(model[key]), mapping.At(Small(key)))
			mapping, model[key] = next, i
		}
		listed, _ := mapping.Entries()
		assert.Equal(t, ints(slices.Sorted(maps.Keys(model))...), listed)
		assert.LessOrEqual(t, mapping.root.height(), 2*bits.Len(uint(len(model))))
	})
}
