package smt

import (
	"math/big"
	"slices"
)

// A Builder makes and owns terms. It is for one goroutine. Ill-sorted construction panics.
type Builder struct {
	simplify                      bool
	boolSort, intSort, stringSort Sort
	truth, falsity                *Term

	size    int
	serials int
	table   []*Term // open addressing; the length is a power of two
	terms   []Term  // the unused part of the current allocation
	args    []*Term // likewise

	mappingSorts map[sortKey]*Sort
	equations    map[[2]*Term]*Term // results of the rules that branch, which sharing would make exponential
	applications map[[2]*Term]*Term
	examples     map[*Sort]*Term
	elements     map[elementKey]*Term
	evaluations  byTerm[evaluation]
}

// NewBuilder returns an empty builder. Without simplify it only folds constants, reduces
// selectors and testers of constructors, beta, eta and t = t.
func NewBuilder(simplify bool) *Builder {
	b := &Builder{
		simplify:   simplify,
		boolSort:   Sort{Kind: BoolKind, Hint: "Bool", id: 1},
		intSort:    Sort{Kind: IntKind, Hint: "Int", id: 2},
		stringSort: Sort{Kind: StringKind, Hint: "String", id: 3},
		serials:    3,
		table:      make([]*Term, 64),
	}
	b.falsity = b.intern(&Term{Op: OpBool, Sort: b.BoolSort()}, nil)
	b.truth = b.intern(&Term{Op: OpBool, Sort: b.BoolSort(), Index: 1}, nil)
	return b
}

// Size is the number of terms made so far.
func (b *Builder) Size() int { return b.size }

// True is the formula that always holds.
func (b *Builder) True() *Term { return b.truth }

// False is the formula that never holds.
func (b *Builder) False() *Term { return b.falsity }

// Bool is a truth value.
func (b *Builder) Bool(v bool) *Term {
	if v {
		return b.truth
	}
	return b.falsity
}

// Int is an integer literal.
func (b *Builder) Int(n *big.Int) *Term { return b.integer(fromBig(new(big.Int).Set(n))) }

// Int64 is an integer literal.
func (b *Builder) Int64(n int64) *Term { return b.integer(small(n)) }

func (b *Builder) integer(n number) *Term {
	return b.intern(&Term{Op: OpInt, Sort: b.IntSort(), number: n}, nil)
}

// Str is a string literal.
func (b *Builder) Str(bytes string) *Term {
	return b.intern(&Term{Op: OpStr, Sort: b.StringSort(), text: bytes}, nil)
}

// Const makes a fresh constant.
func (b *Builder) Const(hint string, sort *Sort) *Term {
	t := b.allocate(&Term{Op: OpConst, Sort: sort, text: hint}, nil)
	t.newest = int32(t.ID)
	return t
}

// App applies an uninterpreted function.
func (b *Builder) App(symbol *Symbol, args ...*Term) *Term {
	mustHaveSorts(symbol.Args, args)
	return b.intern(&Term{Op: OpApp, Sort: symbol.Result, Symbol: symbol}, args)
}

func (b *Builder) serial() int {
	b.serials++
	return b.serials
}

// node makes a term as it stands, by no rule.
func (b *Builder) node(op Op, sort *Sort, args ...*Term) *Term {
	return b.intern(&Term{Op: op, Sort: sort}, args)
}

// intern finds or makes the term that has head's operation and these arguments.
func (b *Builder) intern(head *Term, args []*Term) *Term {
	hash := hashOf(head, args)
	slot := b.firstSlot(hash)
	for ; b.table[slot] != nil; slot = b.nextSlot(slot) {
		if t := b.table[slot]; t.hash == hash && sameHead(t, head) && slices.Equal(t.Args, args) {
			return t
		}
	}
	t := b.allocate(head, args)
	t.hash = hash
	b.table[slot] = t
	if 2*b.size > len(b.table) {
		b.growTable()
	}
	if b.simplify && t.Sort.Kind == IntKind {
		if t.within = rangeOfNew(t); t.within == nil {
			t.bounds = boundsOfNew(t)
		}
	}
	return t
}

func (b *Builder) firstSlot(hash uint32) int { return int(hash) & (len(b.table) - 1) }
func (b *Builder) nextSlot(slot int) int     { return (slot + 1) & (len(b.table) - 1) }

func (b *Builder) growTable() {
	old := b.table
	b.table = make([]*Term, 4*len(old))
	for _, t := range old {
		if t == nil {
			continue
		}
		slot := b.firstSlot(t.hash)
		for b.table[slot] != nil {
			slot = b.nextSlot(slot)
		}
		b.table[slot] = t
	}
}

func (b *Builder) allocate(head *Term, args []*Term) *Term {
	chunk := min(16+b.size/2, 512)
	if len(b.terms) == 0 {
		b.terms = make([]Term, chunk)
	}
	if len(b.args) < len(args) {
		b.args = make([]*Term, 2*chunk+len(args))
	}
	t := &b.terms[0]
	b.size++
	*t = *head
	t.ID, t.Args = b.size, b.args[:len(args):len(args)]
	b.terms, b.args = b.terms[1:], b.args[len(args):]
	copy(t.Args, args)

	t.traits, t.loose, t.newest, t.monomials, t.bounds = t.Op.traits(), 0, 0, nil, nil
	for _, arg := range args {
		t.traits |= arg.traits
		t.loose = max(t.loose, arg.loose-int32(len(t.Vars)))
		t.newest = max(t.newest, arg.newest)
	}
	if t.Op == OpBound {
		t.loose = int32(t.Index + 1)
	}
	return t
}

func sameHead(s, t *Term) bool {
	return s.Op == t.Op && s.Sort == t.Sort && s.Symbol == t.Symbol && s.Constructor == t.Constructor &&
		s.Index == t.Index && s.text == t.text && s.number.cmp(t.number) == 0 && slices.Equal(s.Vars, t.Vars)
}

func hashOf(head *Term, args []*Term) uint32 {
	h := mix(uint64(head.Op)<<32|uint64(head.Sort.id), uint64(head.Index)<<32)
	h = mix(h, head.number.hash())
	if head.Symbol != nil {
		h = mix(h, uint64(head.Symbol.id))
	}
	if head.Constructor != nil {
		h = mix(h, uint64(head.Constructor.Index))
	}
	for i := range len(head.text) {
		h = mix(h, uint64(head.text[i]))
	}
	for _, arg := range args {
		h = mix(h, uint64(arg.ID))
	}
	return uint32(h)
}

func mix(h, word uint64) uint64 {
	h = (h ^ word) * 0x9e3779b97f4a7c15
	return h ^ h>>32
}

// memoized looks a key up in a table that is made on first use.
func memoized[K comparable, V any](table *map[K]V, key K, compute func() V) V {
	if v, ok := (*table)[key]; ok {
		return v
	}
	v := compute()
	if *table == nil {
		*table = map[K]V{}
	}
	(*table)[key] = v
	return v
}

// A byTerm is a table with a zero entry for every term: a map, without the cost of hashing.
type byTerm[V any] []V

func (table byTerm[V]) get(t *Term) (v V) {
	if t.ID < len(table) {
		return table[t.ID]
	}
	return v
}

func (table *byTerm[V]) set(t *Term, v V) {
	if t.ID >= len(*table) {
		grown := make([]V, 2*t.ID+16)
		copy(grown, *table)
		*table = grown
	}
	(*table)[t.ID] = v
}
