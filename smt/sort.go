package smt

import (
	"fmt"
	"slices"
)

// A SortKind tells what a sort's values are.
type SortKind uint8

// The kinds of sort.
const (
	BoolKind SortKind = iota
	IntKind
	StringKind
	ArrayKind
	FuncKind
	OpaqueKind
	DataKind
)

// A Sort is a non-empty set of values. Sorts are compared by pointer.
type Sort struct {
	Kind         SortKind
	Args         []*Sort // an array's key and value, or a function's argument and result
	Constructors []*Constructor
	Hint         string

	id     int
	sealed bool // a rule has relied on the list of constructors being complete
}

// A Constructor is one case of a datatype.
type Constructor struct {
	Sort   *Sort
	Index  int
	Fields []*Sort
	Hint   string
}

// A Symbol is an uninterpreted function.
type Symbol struct {
	Args   []*Sort
	Result *Sort
	Hint   string

	id int
}

type sortKey struct {
	kind     SortKind
	from, to *Sort
}

// BoolSort is the sort of formulas.
func (b *Builder) BoolSort() *Sort { return &b.boolSort }

// IntSort is the sort of unbounded integers.
func (b *Builder) IntSort() *Sort { return &b.intSort }

// StringSort is the sort of byte strings.
func (b *Builder) StringSort() *Sort { return &b.stringSort }

// ArraySort is the sort of total, extensional maps.
func (b *Builder) ArraySort(key, value *Sort) *Sort { return b.mappingSort(ArrayKind, key, value) }

// FuncSort is the sort of function values. A solver sees an uninterpreted sort, so two functions
// that agree everywhere need not be equal.
func (b *Builder) FuncSort(arg, result *Sort) *Sort { return b.mappingSort(FuncKind, arg, result) }

func (b *Builder) mappingSort(kind SortKind, from, to *Sort) *Sort {
	return memoized(&b.mappingSorts, sortKey{kind, from, to}, func() *Sort {
		return &Sort{Kind: kind, Args: []*Sort{from, to}, id: b.serial()}
	})
}

// OpaqueSort makes a fresh sort of which nothing is known.
func (b *Builder) OpaqueSort(hint string) *Sort {
	return &Sort{Kind: OpaqueKind, Hint: hint, id: b.serial()}
}

// DataSort makes a fresh datatype. Add all its constructors before building terms of it.
func (b *Builder) DataSort(hint string) *Sort {
	return &Sort{Kind: DataKind, Hint: hint, id: b.serial()}
}

// AddConstructor adds a case to a datatype. The fields may be recursive, also mutually.
func (b *Builder) AddConstructor(data *Sort, hint string, fields ...*Sort) *Constructor {
	if data.Kind != DataKind || data.sealed {
		panic(fmt.Sprintf("smt: %v cannot take the constructor %s", data, hint))
	}
	c := &Constructor{Sort: data, Index: len(data.Constructors), Fields: slices.Clone(fields), Hint: hint}
	data.Constructors = append(data.Constructors, c)
	return c
}

// Symbol makes a fresh uninterpreted function.
func (b *Builder) Symbol(hint string, args []*Sort, result *Sort) *Symbol {
	return &Symbol{Args: slices.Clone(args), Result: result, Hint: hint, id: b.serial()}
}

// cases lists the constructors for a rule that is wrong if more are added later.
func (s *Sort) cases() []*Constructor {
	s.sealed = true
	return s.Constructors
}

// onlyCase is the constructor of a tuple-like datatype, and nil for any other sort.
func (s *Sort) onlyCase() *Constructor {
	if s.Kind == DataKind && len(s.cases()) == 1 {
		return s.Constructors[0]
	}
	return nil
}

func (s *Sort) String() string {
	switch s.Kind {
	case ArrayKind:
		return fmt.Sprintf("(Array %v %v)", s.Args[0], s.Args[1])
	case FuncKind:
		return fmt.Sprintf("(-> %v %v)", s.Args[0], s.Args[1])
	default:
		return s.Hint
	}
}

func mustHaveSort(sort *Sort, terms ...*Term) {
	for _, t := range terms {
		if t.Sort != sort {
			panic(fmt.Sprintf("smt: %v has sort %v where %v is needed", t, t.Sort, sort))
		}
	}
}

func mustHaveSorts(sorts []*Sort, terms []*Term) {
	if len(sorts) != len(terms) {
		panic(fmt.Sprintf("smt: %d terms where %d are needed", len(terms), len(sorts)))
	}
	for i, t := range terms {
		mustHaveSort(sorts[i], t)
	}
}

func mustHaveKind(kind SortKind, sort *Sort) {
	if sort.Kind != kind {
		panic(fmt.Sprintf("smt: the sort %v is of the wrong kind", sort))
	}
}
