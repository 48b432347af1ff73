package soak

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A term is generated source, as pieces of text with a smaller term between each two.
type term struct {
	sort   sort
	pieces []string
	parts  []*term
	traits trait
}

func leaf(s sort, text string) *term { return &term{sort: s, pieces: []string{text}} }

func (t *term) String() string {
	var text strings.Builder
	t.write(&text)
	return text.String()
}

func (t *term) write(text *strings.Builder) {
	for i, part := range t.parts {
		text.WriteString(t.pieces[i])
		part.write(text)
	}
	text.WriteString(t.pieces[len(t.parts)])
}

func (t *term) allTraits() trait {
	traits := t.traits
	for _, part := range t.parts {
		traits |= part.allTraits()
	}
	return traits
}

// A place is what a term may name and do.
type place struct {
	variables []variable
	allowed   trait
}

type variable struct{ name, sort string }

// A generator writes terms by the rules.
type generator struct {
	random *rand.Rand
	sorts  []sort
	effect *effect
	// rules are the pure ones and the effect's.
	rules, pure []rule
	holes       *regexp.Regexp
	names       int
}

func newGenerator(random *rand.Rand) *generator {
	g := &generator{random: random, sorts: sorts(), effect: newEffect(random), holes: regexp.MustCompile(`«([=!~+]?)(.*?)»`)}
	g.pure = pureRules()
	g.rules = slices.Concat(g.pure, g.effect.rules)
	return g
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func (g *generator) sort(name string) sort {
	return g.sorts[slices.IndexFunc(g.sorts, func(s sort) bool { return s.name == name })]
}

// anySort picks among the first few sorts, and favours integers.
func (g *generator) anySort(few int) sort {
	if g.oneIn(3) {
		return g.sort("int")
	}
	return pick(g.random, g.sorts[:few])
}

// term writes a term of about size rules.
func (g *generator) term(s sort, size int, in place) *term {
	if size == 0 {
		return g.atom(s, in)
	}
	// A rule that takes a variable's sort apart makes the term depend on it.
	wanted := "«"
	if len(in.variables) > 0 && g.oneIn(2) {
		wanted += pick(g.random, in.variables).sort
	}
	generic := s.name != "prop" && g.oneIn(3)
	var fitting []rule
	for _, r := range g.rules {
		if (r.sort == s.name || generic && r.sort == "T") && r.traits&^in.allowed == 0 {
			fitting = append(fitting, r)
		}
	}
	if len(fitting) == 0 {
		return g.atom(s, in)
	}
	const tries = 4
	r := pick(g.random, fitting)
	for range tries {
		if in.allowed&effectful == 0 && !strings.Contains(r.template, wanted) || in.allowed&effectful != 0 && r.traits&effectful == 0 {
			r = pick(g.random, fitting)
		}
	}
	return g.expand(r, s, size-1, in)
}

func (g *generator) atom(s sort, in place) *term {
	var names []string
	for _, v := range in.variables {
		if v.sort == s.name {
			names = append(names, v.name)
		}
	}
	switch {
	case len(names) > 0 && !g.oneIn(4):
		return leaf(s, names[max(g.random.IntN(len(names)), g.random.IntN(len(names)))])
	case (s.name == "bool" || s.name == "prop") && !g.oneIn(6):
		number := g.sort("int")
		return leaf(s, "("+g.atom(number, in).String()+pick(g.random, []string{" < ", " >= ", " = ", " <> "})+pick(g.random, number.literals[:4])+")")
	}
	return leaf(s, pick(g.random, s.literals))
}

// expand fills the holes of a rule, and shares size among them.
func (g *generator) expand(r rule, s sort, size int, in place) *term {
	g.names++
	chosen := map[string]sort{"T": s, "A": g.anySort(termSorts), "Q": g.anySort(eqSorts)}
	resolve := func(name string) sort {
		if s, ok := chosen[name]; ok {
			return s
		}
		return g.sort(name)
	}
	stem := "v" + strconv.Itoa(g.names)
	template := "(" + strings.NewReplacer("$", stem, "@T", s.text, "@A", chosen["A"].text, "@Q", chosen["Q"].text).Replace(r.template) + ")"
	holes := g.holes.FindAllStringSubmatch(template, -1)
	sizes := make([]int, max(len(holes), 1))
	for range size {
		sizes[g.random.IntN(len(sizes))]++
	}
	t := &term{sort: s, pieces: g.holes.Split(template, -1), traits: r.traits}
	for i, hole := range holes {
		words, inner := strings.Fields(hole[2]), in.marked(hole[1])
		for _, binding := range words[1:] {
			name, sortName, _ := strings.Cut(binding, ":")
			inner.variables = append(slices.Clip(inner.variables), variable{stem + name, resolve(sortName).name})
		}
		t.parts = append(t.parts, g.term(resolve(words[0]), sizes[i], inner))
	}
	// A run stops at the first witness, but the body of a quantifier must be safe at every value.
	if (strings.Contains(r.template, "forall") || strings.Contains(r.template, "exists")) &&
		slices.ContainsFunc(t.parts, func(part *term) bool { return part.allTraits()&risky != 0 }) {
		t.traits |= modular
	}
	return t
}

func (p place) marked(mark string) place {
	switch mark {
	case "=":
		p.allowed &^= effectful
	case "!":
		p.allowed &^= effectful | risky
	case "~":
		p.allowed = p.allowed&^risky | effectful
	case "+":
		p.allowed |= effectful
	}
	return p
}
