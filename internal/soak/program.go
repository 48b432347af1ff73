package soak

import (
	"fmt"
	"slices"
	"strings"
)

// A domain is the type of an input, with some of its values, or all of them if it is finite.
type domain struct {
	sort, text string
	samples    []string
	finite     bool
}

func unitDomain() domain { return domain{"unit", "unit", []string{"()"}, true} }

func domains() []domain {
	return []domain{
		{"int", "small", []string{"0", "1", "2"}, true},
		{"int", "around", []string{"-2", "-1", "0", "1"}, true},
		{"int", "int", []string{"0", "1", "-1", "2", "-3", "4"}, false},
		{"int", "nat", []string{"0", "1", "2", "5"}, false},
		{"bool", "bool", []string{"true", "false"}, true},
		{"pair", "small * bool", []string{"0, true", "0, false", "1, true", "1, false", "2, true", "2, false"}, true},
		{"option", "option int", []string{"None #int", "Some 0", "Some 1", "Some (-1)"}, false},
		{"either", "either int bool", []string{"Inl #int #bool 0", "Inl #int #bool 2", "Inr #int true", "Inr #int false"}, false},
		{"shape", "shape", []string{"Dot", "Line 0", "Line 2", "Box 1 true", "Box 0 false"}, false},
		{"point", "point", []string{"{ px = 0; py = 1 }", "{ px = 2; py = -1 }"}, false},
		{"list", "list int", []string{"Nil #int", "[0]", "[-1]", "[2; 1]"}, false},
		{"tree", "tree", []string{"Leaf", "Node Leaf 1 Leaf", "Node (Node Leaf 0 Leaf) 2 Leaf"}, false},
		{"string", "string", []string{`""`, `"a"`, `"é1"`}, false},
		{"map", "Map.t int int", []string{"Map.const #int 0", "Map.upd (Map.const 1) 0 2"}, false},
		{"set", "Set.t int", []string{"Set.empty #int", "Set.add 0 (Set.singleton 2)"}, false},
		{"seq", "Seq.t int", []string{"Seq.empty #int", "Seq.upd (Seq.create 2 0) 1 3"}, false},
		{"fn", "int -> int", []string{"fun (n:int) -> n", "fun (n:int) -> 2 - n"}, false},
	}
}

type parameter struct {
	name string
	domain
}

// A definition is a function before it has a contract.
type definition struct {
	// params end in a unit, which can carry the precondition. inputs are those of its effect.
	params, inputs []parameter
	body           *term
	// guard, on a helper, is the precondition that its caller must meet.
	guard *term
	// points are the inputs that it is run on, each as the text of its params and inputs.
	points [][]string
	extent extent
	// seed settles the form of its contract, and where that is false if it is to be.
	seed uint64
}

// An extent says which inputs a definition takes, beyond those that fail.
type extent uint8

const (
	wholeTypes extent = iota // its types have no value but the points
	listed                   // its precondition lists the points
	unbounded                // the points are only a sample
)

// A program is one case: a definition, and perhaps a helper that it calls.
type program struct {
	helper, main *definition
	// flawed is true if the contract is to be false at one input.
	flawed bool
}

// self stands in a program's text for the name that it is given in a file.
const self = "CASE"

func (p *program) definitions() []*definition {
	if p.helper == nil {
		return []*definition{p.main}
	}
	return []*definition{p.helper, p.main}
}

func (d *definition) name() string {
	if d.guard != nil {
		return self + "_helper"
	}
	return self + "_main"
}

func (d *definition) all() []parameter { return slices.Concat(d.params, d.inputs) }

// traits include those that the types of the inputs and the result bring.
func (p *program) traits() (traits trait) {
	for _, d := range p.definitions() {
		traits |= d.body.allTraits()
		if d.guard != nil {
			traits |= d.guard.allTraits()
		}
		if d.guard != nil && len(d.inputs) > 0 && !d.restatesItself() {
			traits |= modular
		}
		if isCollection(d.body.sort.name) || slices.ContainsFunc(d.params, func(p parameter) bool { return isCollection(p.sort) }) {
			traits |= hard
		}
	}
	return traits
}

func isCollection(sort string) bool { return sort == "map" || sort == "set" || sort == "seq" }

func (g *generator) program() *program {
	const largest = 6
	g.names = 0
	p, in := &program{flawed: g.oneIn(2)}, place{}
	for _, odds := range []struct {
		trait trait
		oneIn int
	}{{risky, 2}, {effectful, 2}, {modular, 3}, {hard, 4}} {
		if g.oneIn(odds.oneIn) {
			in.allowed |= odds.trait
		}
	}
	if in.allowed&modular != 0 {
		in.allowed |= risky
	}
	var inputs []parameter
	if in.allowed&effectful != 0 && !g.oneIn(4) {
		inputs = g.effect.inputs()
	}
	p.main = g.signature(inputs)
	in.variables = variables(p.main.params)
	size, result, root := 1+g.random.IntN(largest), g.sort("int"), rule{template: "«T»"}
	if g.oneIn(4) {
		result = g.anySort(shownSorts)
	}
	if in.allowed&effectful == 0 && g.oneIn(2) {
		p.main.body = g.showcase(pick(g.random, g.pure), size/2, in)
		return p
	}
	if in.allowed&effectful != 0 && inputs == nil {
		result, root = g.sort("int"), g.effect.reified()
		in.allowed &^= effectful
	} else if g.oneIn(4) {
		p.helper, root = g.helper(inputs, in.allowed)
	}
	p.main.body = g.expand(root, result, size, in)
	return p
}

// showcase writes a body whose result shows all that one rule does, which a rule deep in a term seldom gets.
func (g *generator) showcase(r rule, size int, in place) *term {
	number := g.sort("int")
	in.allowed |= r.traits
	s := number
	if r.sort != "T" {
		s = g.sort(r.sort)
	}
	shown := g.expand(r, s, size, in)
	frame := func(before, after string, traits trait) *term {
		return &term{sort: number, pieces: []string{before, after}, parts: []*term{shown}, traits: traits}
	}
	switch s.name {
	case "prop":
		return frame(pick(g.random, []string{"(assert (", "(assert (~"}), "); 0)", risky)
	case "unit":
		return frame("(", "; 0)", 0)
	case "fn":
		return frame("(", " a0)", 0)
	}
	return shown
}

// helper writes a function that cannot fail where its guard holds, and a rule that calls it.
func (g *generator) helper(inputs []parameter, allowed trait) (*definition, rule) {
	d := &definition{params: []parameter{{"h", domains()[2]}, {"u", unitDomain()}}, inputs: inputs, extent: unbounded, seed: g.random.Uint64()}
	d.body = g.term(g.sort("int"), 1+g.random.IntN(2), place{variables(d.params), allowed &^ risky})
	d.guard = g.atom(g.sort("bool"), place{variables: variables(d.all())})
	d.points = g.sample(d.all())
	return d, rule{template: fmt.Sprintf("let $x = «int» in let $y = if «bool» then %s $x () else $x in «T x:int y:int»", d.name())}
}

func (g *generator) signature(inputs []parameter) *definition {
	d, all := &definition{inputs: inputs, seed: g.random.Uint64()}, domains()
	for i := range 1 + g.random.IntN(2) {
		choices := all[:4]
		if i > 0 {
			choices = all
		}
		d.params = append(d.params, parameter{fmt.Sprint("a", i), pick(g.random, choices)})
	}
	d.params = append(d.params, parameter{"u", unitDomain()})
	const mostPoints = 12
	d.points = product(d.all())
	if len(d.points) <= mostPoints && !slices.ContainsFunc(d.all(), func(p parameter) bool { return !p.finite }) {
		return d
	}
	d.points, d.extent = g.sample(d.all()), listed
	if g.oneIn(5) || slices.ContainsFunc(d.params, func(p parameter) bool { return p.sort == "fn" }) {
		d.extent = unbounded
	}
	return d
}

func (g *generator) sample(params []parameter) [][]string {
	const most = 5
	points := product(params)
	g.random.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	return points[:min(len(points), most)]
}

func product(params []parameter) [][]string {
	points := [][]string{nil}
	for _, p := range params {
		var longer [][]string
		for _, point := range points {
			for _, sample := range p.samples {
				longer = append(longer, append(slices.Clip(point), sample))
			}
		}
		points = longer
	}
	return points
}

func variables(params []parameter) (vars []variable) {
	for _, p := range params {
		if p.sort != "unit" {
			vars = append(vars, variable{p.name, p.sort})
		}
	}
	return vars
}

func names(params []parameter) string {
	return strings.Join(each(params, func(p parameter) string { return p.name }), " ")
}

func binders(params []parameter) string {
	return strings.Join(each(params, func(p parameter) string { return "(" + p.name + ":" + p.text + ")" }), " ")
}

func each[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
