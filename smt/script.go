package smt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// serialMark stands in a script's text where each query puts a number of its own, in the names
// of datatypes: Z3 4.8.12 crashes when one is declared again after a pop.
const serialMark = "\x00"

// A Script asks whether some formulas can hold together. Its text never changes, so any goroutine may send it.
type Script struct {
	sorts      string // declarations of sorts and datatypes
	fills      []fill
	assertions string // the other declarations, and the assertions
	quantified bool

	b        *Builder
	names    *names
	closures *closureConverter
}

// A fill is a function from a value to the array that holds it everywhere.
type fill struct {
	name, key, value string
	// byAxiom is true if no solver's own constant arrays can be trusted at this key.
	byAxiom bool
}

// Script declares what occurs in the closed formulas, and asserts them.
func (b *Builder) Script(assertions ...*Term) *Script {
	for _, t := range assertions {
		mustBeClosedFormula(t)
	}
	s := &Script{b: b, names: &names{}, closures: &closureConverter{b: b}}
	p := printer{names: s.names}
	p.closed(s.closures.convert(b.And(assertions...)))
	s.assertions = s.names.declarations.String() + "(assert " + p.out.String() + ")\n"
	s.fills = s.names.fills
	s.quantified = p.quantified || slices.ContainsFunc(s.fills, func(f fill) bool { return f.byAxiom })
	s.sorts = s.names.declareSorts()
	return s
}

// Body is the text that identifies the question, for a cache key.
func (s *Script) Body() string { return s.text("", false) }

// Quantified reports whether the script has a quantifier.
func (s *Script) Quantified() bool { return s.quantified }

// Standalone is a complete SMT-LIB file, for any solver.
func (s *Script) Standalone() string { return "(set-logic ALL)\n" + s.Body() + "(check-sat)\n" }

// text spells the script. Only Z3 can fill an array with a value that is not a literal; others get an axiom.
func (s *Script) text(serial string, fillsArrays bool) string {
	var out strings.Builder
	out.WriteString(s.sorts)
	for _, f := range s.fills {
		array := fmt.Sprintf("(Array %s %s)", f.key, f.value)
		if fillsArrays && !f.byAxiom {
			fmt.Fprintf(&out, "(define-fun %s ((?v %s)) %s ((as const %[3]s) ?v))\n", f.name, f.value, array)
			continue
		}
		fmt.Fprintf(&out, "(declare-fun %s (%s) %s)\n", f.name, f.value, array)
		fmt.Fprintf(&out, "(assert (forall ((?v %s) (?k %s)) (! (= (select (%s ?v) ?k) ?v) :pattern ((select (%[3]s ?v) ?k)))))\n",
			f.value, f.key, f.name)
	}
	out.WriteString(s.assertions)
	return strings.ReplaceAll(out.String(), serialMark, serial)
}

// names gives each thing in a script its name, by order of appearance. Every name has a letter for
// its kind and a number before its hint, so none can clash with another or with a solver's own.
type names struct {
	count        int
	declarations strings.Builder

	sorts        map[*Sort]string
	declared     []*Sort // those that need a declaration
	constructors map[*Constructor]string
	constants    map[*Term]string
	functions    map[*Symbol]string
	appliers     map[*Sort]string
	fillers      map[*Sort]string
	fills        []fill
	hasDecimal   bool
}

func (n *names) fresh(kind, hint string) string {
	const longestHint = 32
	n.count++
	return kind + strconv.Itoa(n.count) + "_" + strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, hint[:min(len(hint), longestHint)])
}

func (n *names) sort(s *Sort) string {
	return memoized(&n.sorts, s, func() string {
		switch s.Kind {
		case ArrayKind:
			return "(Array " + n.sort(s.Args[0]) + " " + n.sort(s.Args[1]) + ")"
		case FuncKind, OpaqueKind:
			n.declared = append(n.declared, s)
			return n.fresh("U", s.Hint)
		case DataKind:
			n.declared = append(n.declared, s)
			return n.fresh("D", s.Hint) + serialMark
		default:
			return s.Hint
		}
	})
}

func (n *names) constructor(c *Constructor) string {
	return memoized(&n.constructors, c, func() string {
		n.sort(c.Sort)
		return n.fresh("K", c.Hint) + serialMark
	})
}

func (n *names) field(c *Constructor, index int) string {
	return n.constructor(c) + "." + strconv.Itoa(index)
}

func (n *names) declare(name string, args []*Sort, result *Sort) string {
	spelled := make([]string, len(args))
	for i, arg := range args {
		spelled[i] = n.sort(arg)
	}
	n.declarations.WriteString("(declare-fun " + name + " (" + strings.Join(spelled, " ") + ") " + n.sort(result) + ")\n")
	return name
}

func (n *names) constant(t *Term) string {
	return memoized(&n.constants, t, func() string { return n.declare(n.fresh("c", t.text), nil, t.Sort) })
}

func (n *names) function(f *Symbol) string {
	return memoized(&n.functions, f, func() string { return n.declare(n.fresh("f", f.Hint), f.Args, f.Result) })
}

func (n *names) applier(function *Sort) string {
	return memoized(&n.appliers, function, func() string {
		return n.declare(n.fresh("f", "apply"), []*Sort{function, function.Args[0]}, function.Args[1])
	})
}

func (n *names) filler(array *Sort) string {
	return memoized(&n.fillers, array, func() string {
		name := n.fresh("f", "fill")
		n.fills = append(n.fills, fill{name, n.sort(array.Args[0]), n.sort(array.Args[1]), !hasEvidentSize(array.Args[0])})
		return name
	})
}

// decimal names string_of_int. SMT-LIB's own gives "" for a negative number.
func (n *names) decimal() string {
	if !n.hasDecimal {
		n.hasDecimal = true
		n.declarations.WriteString(
			`(define-fun f0_decimal ((?n Int)) String (ite (< ?n 0) (str.++ "-" (str.from_int (- ?n))) (str.from_int ?n)))` + "\n")
	}
	return "f0_decimal"
}

// declareSorts declares the named sorts and all that their fields need. Datatypes come in
// groups that are recursive together, each after those it uses.
func (n *names) declareSorts() string {
	groups := sortGroups{rank: map[*Sort]int{}}
	for _, s := range n.declared {
		groups.visit(s)
	}
	var out strings.Builder
	for _, group := range groups.found {
		if group[0].Kind != DataKind {
			fmt.Fprintf(&out, "(declare-sort %s 0)\n", n.sort(group[0]))
			continue
		}
		var heads, bodies []string
		for _, data := range group {
			heads, bodies = append(heads, "("+n.sort(data)+" 0)"), append(bodies, n.datatype(data))
		}
		fmt.Fprintf(&out, "(declare-datatypes (%s) (%s))\n", strings.Join(heads, " "), strings.Join(bodies, " "))
	}
	return out.String()
}

func (n *names) datatype(data *Sort) string {
	var cases []string
	for _, c := range data.cases() {
		parts := []string{n.constructor(c)}
		for i, field := range c.Fields {
			parts = append(parts, "("+n.field(c, i)+" "+n.sort(field)+")")
		}
		cases = append(cases, "("+strings.Join(parts, " ")+")")
	}
	return "(" + strings.Join(cases, " ") + ")"
}

// sortGroups finds the strongly connected components of sorts, by Tarjan's algorithm.
type sortGroups struct {
	rank  map[*Sort]int // a sort's place on the stack, or finished
	stack []*Sort
	found [][]*Sort
}

const finished = 1 << 30

// visit returns the lowest place on the stack that s leads to.
func (g *sortGroups) visit(s *Sort) int {
	switch s.Kind {
	case BoolKind, IntKind, StringKind:
		return finished
	case ArrayKind:
		return min(g.visit(s.Args[0]), g.visit(s.Args[1]))
	default:
	}
	if rank, seen := g.rank[s]; seen {
		return rank
	}
	place := len(g.stack)
	lowest := place
	g.rank[s], g.stack = place, append(g.stack, s)
	for _, c := range s.Constructors {
		for _, field := range c.Fields {
			lowest = min(lowest, g.visit(field))
		}
	}
	if lowest < place {
		return lowest
	}
	for _, member := range g.stack[place:] {
		g.rank[member] = finished
	}
	g.found, g.stack = append(g.found, slices.Clone(g.stack[place:])), g.stack[:place]
	return finished
}
