package smt

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// solvers lists those that the tests run: z3, cvc5, and any others in $DM4F_TEST_SOLVERS.
func solvers() []string {
	return append([]string{"z3", "cvc5"}, filepath.SplitList(os.Getenv("DM4F_TEST_SOLVERS"))...)
}

// theorems each need the printer to get something right.
func theorems(d desk) map[string]*Term {
	x, y, z := d.unknown("x"), d.unknown("abs"), d.unknown("x|) é\n")
	s := d.Const("", d.StringSort())
	integers := d.ArraySort(d.IntSort(), d.IntSort())
	m := d.Const("select", integers)
	f, g := d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort()), d.Symbol("f", []*Sort{d.IntSort(), d.IntSort()}, d.IntSort())

	tree, forest := d.DataSort("tree"), d.DataSort("forest")
	_, cons := d.list()
	node := d.AddConstructor(tree, "Node", d.ArraySort(d.IntSort(), cons.Sort), d.FuncSort(d.IntSort(), tree), forest)
	d.AddConstructor(forest, "Nil")
	trees := d.AddConstructor(forest, "Cons", tree, forest)
	t := d.Const("t", tree)
	children := d.Field(node, 2, t)

	is := func(literal string, conclusion *Term) *Term { return d.Implies(d.Eq(s, d.Str(literal)), conclusion) }
	same := func(body func(v *Term) *Term, other *Term) *Term {
		return d.Implies(d.Eq(y, other), d.Eq(d.Lambda(x, body(y)), d.Lambda(x, body(other))))
	}
	shared := d.App(f, d.plus(x, 1))
	successor := d.Lambda(x, d.plus(x, 1))
	h := d.Const("h", successor.Sort)
	return map[string]*Term{
		"quotes":           is(`"a""\`, d.Eq(d.StrLen(s), d.n(5))),
		"escapes are text": is(`\u{41}\x41\u0041`, d.Eq(d.StrLen(s), d.n(16))),
		"bytes":            is("é\x00\xff\n", d.Eq(d.Substr(s, d.n(1), d.n(3)), d.Str("\xa9\x00\xff"))),
		"negative decimal": d.Implies(d.Eq(x, d.n(-12)), d.Eq(d.StringOfInt(x), d.Str("-12"))),
		"mutual datatypes": d.Implies(d.Is(trees, children), d.Not(d.Eq(d.Field(trees, 0, children), t))),
		"filled array":     d.Implies(d.Eq(m, d.ConstArray(integers, y)), d.Eq(d.Select(m, z), y)),
		"negative fill":    d.Implies(d.Eq(m, d.ConstArray(integers, d.n(-1))), d.Lt(d.Select(m, z), d.n(0))),
		"literal fill":     d.Implies(d.Eq(m, d.ConstArray(integers, d.n(1))), d.Lt(d.n(0), d.Select(m, z))),
		"shared in trigger": d.Implies(
			d.Forall([]*Term{x}, [][]*Term{{d.App(g, d.App(f, x), d.App(f, x))}}, d.Lt(d.App(g, d.App(f, x), d.App(f, x)), x)),
			d.Lt(d.App(g, d.App(f, y), d.App(f, y)), y)),
		"two patterns": d.Implies(
			d.Forall([]*Term{x, y}, [][]*Term{{d.App(f, x), d.Select(m, y)}, {d.App(g, x, y)}}, d.Lt(d.App(f, x), d.Select(m, y))),
			d.Lt(d.App(f, z), d.Select(m, d.n(3)))),
		"nested binders": d.Implies(
			d.Forall([]*Term{x}, nil, d.And(d.Lt(shared, d.App(f, shared)), d.Forall([]*Term{y}, nil, d.Lt(d.App(g, x, y), shared)))),
			d.Lt(d.App(g, z, d.n(0)), d.App(f, d.plus(z, 1)))),
		"closures":           same(func(v *Term) *Term { return d.App(g, x, v) }, z),
		"closures over sums": same(func(v *Term) *Term { return d.Add(x, v) }, d.plus(z, 1)),
		"closures that test": same(func(v *Term) *Term { return d.Lt(v, x) }, d.n(0)),
		"nested closures":    same(func(v *Term) *Term { return d.Lambda(z, d.App(g, d.App(g, x, v), z)) }, d.n(4)),
		"applied closure": d.Implies(
			d.And(d.Eq(h, successor), d.Forall([]*Term{y}, nil, d.Eq(d.ApplyRaw(successor, y), d.Apply(successor, y)))),
			d.Lt(z, d.Apply(h, z))),
	}
}

func TestSolversReadWhatIsPrinted(t *testing.T) {
	for _, solver := range solvers() {
		pool, d := newTestPool(t, solver), newDesk()
		for name, theorem := range theorems(d) {
			script := d.Script(d.Not(theorem))
			for range 2 { // the second time declares everything again
				assert.Equal(t, Answer{Status: Unsat}, check(t, pool, script, Quick), "%s on %s", name, solver)
			}
			file := filepath.Join(t.TempDir(), "query.smt2")
			require.NoError(t, os.WriteFile(file, []byte(script.Standalone()), 0o600))
			output, _ := exec.Command(solver, file).CombinedOutput()
			assert.Equal(t, "unsat\n", string(output), "%s on %s:\n%s", name, solver, script.Standalone())
		}
	}
}

func TestDifferentClosuresAreNotConfused(t *testing.T) {
	pool, d := newTestPool(t, "z3"), newDesk()
	x, y, z := d.unknown("x"), d.unknown("y"), d.unknown("z")
	g := d.Symbol("g", []*Sort{d.IntSort(), d.IntSort()}, d.IntSort())
	var bodies, apart []*Term
	for _, body := range []*Term{x, y, z, d.plus(x, 1), d.Add(x, y), d.Sub(x, y), d.Sub(y, x), d.App(g, x, y), d.App(g, y, x), d.App(g, x, z)} {
		bodies = append(bodies, d.Lambda(x, d.Lambda(y, body)))
		for _, other := range bodies[:len(bodies)-1] {
			apart = append(apart, d.Not(d.Eq(other, bodies[len(bodies)-1])))
		}
	}
	answer := check(t, pool, d.Script(apart...), Quick)
	require.Equal(t, Sat, answer.Status)
	v, _ := answer.Model.Eval(d.And(apart...))
	assert.Same(t, d.True(), v)
}

func TestDatatypeThatRecursThroughAnArray(t *testing.T) {
	for _, solver := range solvers() {
		pool, d := newTestPool(t, solver), newDesk()
		trie := d.DataSort("trie")
		branch, leaf := d.AddConstructor(trie, "Branch", d.ArraySort(d.IntSort(), trie)), d.AddConstructor(trie, "Leaf")
		root, m := d.Const("root", trie), d.Const("m", branch.Fields[0])
		script := d.Script(d.Eq(root, d.Construct(branch, d.Store(m, d.n(0), d.Construct(leaf)))),
			d.Is(branch, d.Select(d.Field(branch, 0, root), d.n(0))))
		for range 2 {
			assert.Equal(t, Answer{Status: Unsat}, check(t, pool, script, Quick), solver)
		}
		assert.NotNil(t, d.Search(d.Is(branch, root)))
	}
}

func TestModelsAreReadBack(t *testing.T) {
	for _, solver := range solvers() {
		pool, d := newTestPool(t, solver), newDesk()
		empty, cons := d.list()
		thing := d.OpaqueSort("thing")
		rank := d.Symbol("rank", []*Sort{thing}, d.IntSort())
		a, b, h := d.Const("a", thing), d.Const("b", thing), d.Const("h", d.FuncSort(d.IntSort(), d.IntSort()))
		ledger, held := d.Const("ledger", d.ArraySort(d.StringSort(), d.IntSort())), d.Const("held", d.ArraySort(thing, d.BoolSort()))
		expected := map[*Term]*Term{
			d.Const("s", d.StringSort()): d.Str("\"\\u{41}\\x41 é\x00\n|;"),
			d.Const("l", cons.Sort):      d.Construct(cons, d.n(-3), d.Construct(cons, d.Mul(d.n(1<<62), d.n(9)), d.Construct(empty))),
			d.App(rank, a):               d.n(1),
			d.App(rank, b):               d.n(2),
			d.Apply(h, d.n(1)):           d.n(5),
			d.Select(ledger, d.Str("x")): d.n(7),
			d.Select(ledger, d.Str("y")): d.n(-7),
			d.Select(held, a):            d.True(),
			d.Select(held, b):            d.False(),
		}
		var equations []*Term
		for term, value := range expected {
			equations = append(equations, d.Eq(term, value))
		}
		answer := check(t, pool, d.Script(equations...), Quick)
		require.Equal(t, Sat, answer.Status, solver)
		expected[d.Eq(a, b)], expected[d.unknown("absent")] = d.False(), d.n(0)
		for _, model := range []*Model{answer.Model, d.Search(d.And(equations...))} {
			require.NotNil(t, model)
			for term, value := range expected {
				got, _ := model.Eval(term)
				assert.Same(t, value, got, "%v on %s", term, solver)
			}
		}
	}
}

func TestScriptDependsOnlyOnItsAssertions(t *testing.T) {
	body := func(clutter int) string {
		d := newDesk()
		for i := range clutter {
			d.plus(d.unknown("other"), i)
			d.OpaqueSort("other")
		}
		return d.Script(theorems(d)["mutual datatypes"], d.conditionals(3, 1)).Body()
	}
	assert.Equal(t, body(0), body(50))
	assert.NotContains(t, body(50), "other")
}

func TestDeepTermsHaveShortScripts(t *testing.T) {
	const depth = 100_000
	d := newDesk()
	x, y := d.unknown("x"), d.unknown("y")
	g := d.Symbol("g", []*Sort{d.IntSort(), d.IntSort()}, d.IntSort())
	doubled := x
	for range depth {
		doubled = d.App(g, doubled, doubled)
	}
	quantified := d.Forall([]*Term{x}, nil, d.Lt(doubled, y))
	assert.Less(t, len(d.Script(quantified, d.Eq(doubled, y)).Body()), 100*depth)
	assert.False(t, d.Proves(quantified))
	assert.True(t, d.Mentions(d.Substitute(doubled, []*Term{x}, []*Term{y}), y))
	assert.Less(t, len(doubled.String()), 10_000)
}

func FuzzSolverOutput(f *testing.F) {
	f.Add([]byte("unsat\n(error \"a\"\"b\") ; comment\n|x y| "))
	f.Add([]byte(`((define-fun c1_x () Int (let ((a (- 3))) (ite (<= a 2) (f2_f a) 1))) (define-fun f2_f ((n Int)) Int (* n n)))`))
	f.Add([]byte(`((define-fun c3_m () (Array Int Int) (_ as-array k)) (define-fun k ((n Int)) Int (ite (= n 1) 2 (k n))))`))
	f.Add([]byte(`((define-fun c3_m () (Array Int Int) (store ((as const (Array Int Int)) 0) 1 "\u{41}")))`))
	f.Add([]byte(`((define-fun c3_m () (Array Int Int) (lambda ((n Int)) (div n 0))) (define-fun c5_l () D4_list (K6_Nil)))`))
	f.Fuzz(func(t *testing.T, output []byte) {
		d := newDesk()
		empty, _ := d.list()
		x, m, l := d.unknown("x"), d.Const("m", d.ArraySort(d.IntSort(), d.IntSort())), d.Const("l", empty.Sort)
		call := d.App(d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort()), x)
		script := d.Script(d.atLeast(x, 0), d.atLeast(call, 0), d.atLeast(d.Select(m, x), 0), d.Is(empty, l))
		require.True(t, strings.Contains(script.Body(), "c3_m"))
		replies := newSexpReader(bytes.NewReader(output))
		for reply, err := replies.read(); err == nil; reply, err = replies.read() {
			for _, term := range []*Term{x, call, m, l} {
				if v, ok := script.reportedModel(reply, "").Eval(term); ok {
					require.Same(t, term.Sort, v.Sort)
				}
			}
		}
	})
}
