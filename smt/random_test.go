package smt

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func newTestPool(t testing.TB, solver string) *Pool {
	pool := NewPool(Config{Solver: solver, Timeout: time.Minute, Jobs: 1})
	t.Cleanup(pool.Close)
	return pool
}

// A twin is a term, and SMT-LIB text for what it should mean that owes nothing to the builder.
type twin struct {
	*Term
	text string
}

// A generator grows a population of random terms, each from earlier ones.
type generator struct {
	b         *Builder
	random    *rand.Rand
	names     *names
	constants []twin
	twins     map[*Sort][]twin
	sorts     []*Sort
	cases     []*Constructor
	function  *Symbol
	moves     []func() twin
}

func newGenerator(t *rapid.T, simplify, quantifiers bool) *generator {
	b := NewBuilder(simplify)
	g := &generator{b: b, names: &names{}, twins: map[*Sort][]twin{}}
	g.random = rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	integer := b.IntSort()
	g.sorts = []*Sort{integer, integer, integer, b.BoolSort()}
	g.moves = slices.Concat(g.logic(), g.arithmetic(), g.arithmetic())
	for _, theory := range []func() []func() twin{g.longSums, g.division, g.arrays, g.data, g.text, g.functions} {
		if g.random.IntN(3) == 0 {
			moves := theory()
			g.moves = slices.Concat(g.moves, moves, moves, moves, g.logic())
		}
	}
	if quantifiers && g.random.IntN(3) == 0 {
		g.moves = append(g.moves, g.quantifier, g.quantifier, g.onePoint)
	}
	for _, sort := range g.sorts {
		for range 2 - min(len(g.twins[sort]), 1) {
			c := b.Const("v", sort)
			g.constants = append(g.constants, g.keep(twin{c, g.names.constant(c)}))
		}
	}
	for range rapid.IntRange(20, 80).Draw(t, "steps") {
		if next := choice(g, g.moves...)(); len(next.text) < 1500 {
			g.keep(next)
		}
	}
	return g
}

func choice[T any](g *generator, options ...T) T { return options[g.random.IntN(len(options))] }

func (g *generator) keep(t twin) twin {
	g.twins[t.Sort] = append(g.twins[t.Sort], t)
	return t
}

func (g *generator) of(sort *Sort) twin {
	twins := g.twins[sort]
	if g.random.IntN(3) == 0 {
		twins = twins[max(0, len(twins)-3):]
	}
	return choice(g, twins...)
}

func (g *generator) formula() twin { return g.of(g.b.BoolSort()) }

func (g *generator) integer() twin {
	if g.random.IntN(4) == 0 {
		return g.literal()
	}
	return g.of(g.b.IntSort())
}

func (g *generator) literal() twin {
	n := big.NewInt(g.random.Int64N(8) - 3)
	if g.random.IntN(30) == 0 {
		n.Lsh(n, choice[uint](g, 31, 62, 63))
	}
	return twin{g.b.Int(n), fmt.Sprintf("(- %v %v)", new(big.Int).Add(n, new(big.Int).Abs(n)), new(big.Int).Abs(n))}
}

func call(t *Term, head string, args ...twin) twin {
	if len(args) == 0 {
		return twin{t, head}
	}
	for _, arg := range args {
		head += " " + arg.text
	}
	return twin{t, "(" + head + ")"}
}

func unary(f func(x *Term) *Term, head string, x twin) twin { return call(f(x.Term), head, x) }

func binary(f func(x, y *Term) *Term, head string, x, y twin) twin {
	return call(f(x.Term, y.Term), head, x, y)
}

func ternary(f func(x, y, z *Term) *Term, head string, x, y, z twin) twin {
	return call(f(x.Term, y.Term, z.Term), head, x, y, z)
}

func variadic(f func(...*Term) *Term, head string, args ...twin) twin {
	var terms []*Term
	for _, arg := range args {
		terms = append(terms, arg.Term)
	}
	return call(f(terms...), head, args...)
}

func (g *generator) logic() []func() twin {
	b := g.b
	equation := func() twin {
		sort := choice(g, g.sorts...)
		return binary(b.Eq, "=", g.of(sort), g.of(sort))
	}
	return []func() twin{
		equation, equation,
		func() twin { return unary(b.Not, "not", g.formula()) },
		func() twin { return variadic(b.And, "and", g.formula(), g.formula()) },
		func() twin { return variadic(b.Or, "or", g.formula(), g.formula(), g.formula()) },
		func() twin { return binary(b.Implies, "=>", g.formula(), g.formula()) },
		func() twin {
			sort := choice(g, g.sorts...)
			return ternary(b.Ite, "ite", g.formula(), g.of(sort), g.of(sort))
		},
		func() twin {
			c := choice(g, g.constants...)
			body, value := g.of(choice(g, g.sorts...)), g.of(c.Sort)
			return twin{
				choice(g, b.Substitute(body.Term, []*Term{c.Term}, []*Term{value.Term}), b.Apply(b.Lambda(c.Term, body.Term), value.Term)),
				fmt.Sprintf("(let ((%s %s)) %s)", c.text, value.text, body.text),
			}
		},
	}
}

func (g *generator) arithmetic() []func() twin {
	b := g.b
	return []func() twin{
		func() twin { return variadic(b.Add, "+", g.integer(), g.integer()) },
		func() twin {
			return choice(g, binary(b.Sub, "-", g.integer(), g.integer()), unary(b.Neg, "-", g.integer()))
		},
		func() twin { return binary(b.Mul, "*", g.literal(), g.integer()) },
		func() twin { return binary(b.Le, "<=", g.integer(), g.integer()) },
		func() twin { return binary(b.Lt, "<", g.integer(), g.integer()) },
		func() twin { return binary(b.Eq, "=", g.integer(), g.integer()) },
		func() twin {
			base := choice(g, g.integer(), g.literal())
			return ternary(b.Ite, "ite", g.formula(),
				variadic(b.Add, "+", base, g.literal()), variadic(b.Add, "+", base, choice(g, g.literal(), g.integer())))
		},
	}
}

func (g *generator) longSums() []func() twin {
	var atoms []twin
	for range 2 * maxAtoms {
		c := g.b.Const("a", g.b.IntSort())
		atoms = append(atoms, twin{c, g.names.constant(c)})
	}
	return []func() twin{func() twin {
		return variadic(g.b.Add, "+", append([]twin{g.integer()}, atoms[g.random.IntN(len(atoms)):]...)...)
	}}
}

func (g *generator) division() []func() twin {
	b := g.b
	return []func() twin{
		func() twin { return binary(b.Div, "div", g.integer(), g.literal()) },
		func() twin { return binary(b.Mod, "mod", g.integer(), g.literal()) },
		func() twin {
			x := g.integer()
			return choice(g, binary(b.Mul, "*", x, choice(g, x, g.integer())), x, x)
		},
	}
}

func (g *generator) arrays() []func() twin {
	b := g.b
	array := b.ArraySort(choice(g, b.IntSort(), b.IntSort(), b.BoolSort()), b.IntSort())
	g.sorts = append(g.sorts, array, array)
	key := func() twin {
		if array.Args[0].Kind == IntKind {
			return g.integer()
		}
		return g.formula()
	}
	return []func() twin{
		func() twin { return binary(b.Select, "select", g.of(array), key()) },
		func() twin { return ternary(b.Store, "store", g.of(array), key(), g.integer()) },
		func() twin {
			value := g.integer()
			return choice(g, call(b.ConstArray(array, value.Term), "(as const "+array.String()+")", value), g.of(array))
		},
	}
}

func (g *generator) data() []func() twin {
	b := g.b
	list, pair, three, unit := b.DataSort("list"), b.DataSort("pair"), b.DataSort("three"), b.DataSort("unit")
	g.sorts = append(g.sorts, list, list, pair, three, unit)
	g.cases = []*Constructor{
		b.AddConstructor(list, "Nil"), b.AddConstructor(list, "Cons", b.IntSort(), list),
		b.AddConstructor(pair, "Pair", list, b.IntSort()), b.AddConstructor(unit, "Unit"),
		b.AddConstructor(three, "A"), b.AddConstructor(three, "B", unit), b.AddConstructor(three, "C", b.BoolSort()),
	}
	field := func(c *Constructor, i int, t twin) twin { return call(b.Field(c, i, t.Term), g.names.field(c, i), t) }
	return []func() twin{
		func() twin {
			c := choice(g, g.cases...)
			whole := g.of(c.Sort)
			var args []twin
			for i, sort := range c.Fields {
				args = append(args, choice(g, g.of(sort), field(c, i, whole)))
			}
			return variadic(func(fields ...*Term) *Term { return b.Construct(c, fields...) }, g.names.constructor(c), args...)
		},
		func() twin {
			c := choice(g, g.cases...)
			t := g.of(c.Sort)
			if len(c.Fields) > 0 && g.random.IntN(2) == 0 {
				return field(c, g.random.IntN(len(c.Fields)), t)
			}
			return call(b.Is(c, t.Term), "(_ is "+g.names.constructor(c)+")", t)
		},
	}
}

func (g *generator) text() []func() twin {
	b := g.b
	g.sorts = append(g.sorts, b.StringSort())
	str := func() twin {
		literal := choice(g, "", "a", "abc", "-1")
		return choice(g, g.of(b.StringSort()), twin{b.Str(literal), `"` + literal + `"`})
	}
	return []func() twin{
		func() twin {
			return choice(g, variadic(b.Concat, "str.++", str(), str()), unary(b.StrLen, "str.len", str()))
		},
		func() twin {
			n := g.literal()
			decimal := fmt.Sprintf(`(str.++ (ite (< %s 0) "-" "") (str.from_int (abs %[1]s)))`, n.text)
			return choice(g, ternary(b.Substr, "str.substr", str(), g.literal(), g.literal()), twin{b.StringOfInt(n.Term), decimal})
		},
	}
}

func (g *generator) functions() []func() twin {
	b := g.b
	g.sorts = append(g.sorts, b.OpaqueSort("thing"))
	g.function = b.Symbol("f", []*Sort{choice(g, g.sorts...)}, choice(g, g.sorts...))
	return []func() twin{func() twin {
		x := g.of(g.function.Args[0])
		return call(b.App(g.function, x.Term), g.names.function(g.function), x)
	}}
}

func (g *generator) quantifier() twin {
	return g.quantified(g.formula(), choice(g, g.constants...))
}

func (g *generator) onePoint() twin {
	x := choice(g, g.constants...)
	return g.quantified(binary(g.b.Implies, "=>", binary(g.b.Eq, "=", x, g.of(x.Sort)), g.formula()), x)
}

func (g *generator) quantified(body, x twin) twin {
	vars, declared := []*Term{x.Term}, "("+x.text+" "+g.names.sort(x.Sort)+")"
	if y := choice(g, g.constants...); y != x {
		vars, declared = append(vars, y.Term), declared+"("+y.text+" "+g.names.sort(y.Sort)+")"
	}
	return choice(g,
		call(g.b.Forall(vars, nil, body.Term), "forall ("+declared+")", body),
		call(g.b.Exists(vars, nil, body.Term), "exists ("+declared+")", body))
}

// spell prints a term with the generator's names.
func (g *generator) spell(t *Term) string {
	p := printer{names: g.names}
	p.closed(t)
	return p.out.String()
}

// mustNotBe fails if the solver gives this verdict on the conjunction.
func (g *generator) mustNotBe(t *rapid.T, pool *Pool, wrong Status, conjuncts ...string) Status {
	script := &Script{assertions: g.names.declarations.String(), fills: g.names.fills, sorts: g.names.declareSorts()}
	script.assertions += "(assert (and true\n" + strings.Join(conjuncts, "\n") + "))\n"
	answer, err := pool.Check(context.Background(), script, Quick, false)
	require.NoError(t, err)
	require.NotContains(t, answer.Reason, "error", script.Standalone())
	require.NotEqual(t, wrong, answer.Status, script.Standalone())
	return answer.Status
}
