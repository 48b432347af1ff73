package interp_test

import (
	"fmt"
	"math/big"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/load"
	"dm4f/internal/source"
	"dm4f/internal/value"
	"dm4f/parser"
)

// open loads a module from testdata, or from text if there is any.
func open(t testing.TB, name string, text ...string) *load.Module {
	path, err := filepath.Abs(filepath.Join("testdata", name+".dm"))
	require.NoError(t, err)
	loader := load.Loader{Include: []string{"../../testdata/lib"}}
	if text != nil {
		loader.Overlay = map[string]string{path: strings.Join(text, "\n")}
	}
	module, err := loader.Load(path)
	require.NoError(t, err)
	require.Empty(t, module.Problems)
	return module
}

func run(t require.TestingT, module *load.Module, text string, options interp.Options) (value.Value, *diag.Diagnostic) {
	expr, problem := parser.ParseExpr(source.NewFile("expression", text))
	require.Nil(t, problem)
	term, problem := module.Term(expr)
	require.Nil(t, problem)
	return interp.Run(term, options)
}

func describe(v value.Value, problem *diag.Diagnostic) string {
	if problem != nil {
		return fmt.Sprintf("fails %s at %s", problem.Code, problem.Span.Text())
	}
	return "gives " + value.Show(v)
}

// A line `// run: E gives V` or `// run: E fails CODE at TEXT` is a test. With `check:`, results are checked too.
func TestRun(t *testing.T) {
	directive := regexp.MustCompile(`(?m)^// (run|check): (.*?) ((?:gives|fails) .*?)\r?$`)
	for _, name := range []string{"Pure", "Effects", "Logic"} {
		module := open(t, name)
		cases := directive.FindAllStringSubmatch(module.File.Text, -1)
		require.NotEmpty(t, cases)
		for _, c := range cases {
			t.Run(name+"/"+c[2], func(t *testing.T) {
				assert.Equal(t, c[3], describe(run(t, module, c[2], interp.Options{Contracts: c[1] == "check"})))
			})
		}
	}
}

func TestLimits(t *testing.T) {
	module := open(t, "Pure")
	_, problem := run(t, module, "power 1 1000", interp.Options{Steps: 100})
	assert.EqualError(t, problem, "limit: the run takes more than 100 steps")
	_, problem = run(t, module, "power 1 1000000000", interp.Options{})
	assert.ErrorContains(t, problem, "limit: calls are nested too deeply")
}

func TestLongBodiesAndLists(t *testing.T) {
	const n = 20_000
	module := open(t, "Long", "open St",
		"let steps () : COUNTER unit = "+strings.Repeat("COUNTER?.put (COUNTER?.get () + 1);\n", n)+"()",
		"let ones : list nat = [1"+strings.Repeat("; 1", n-1)+"]")
	assert.Equal(t, "gives (((), 20000), 20000)", describe(run(t, module, "reify (steps ()) 0, List.length ones", interp.Options{})))
}

func TestArithmeticAgreesWithBigIntegers(t *testing.T) {
	module := open(t, "Pure")
	number := rapid.Custom(func(t *rapid.T) *big.Int {
		n := new(big.Int).Lsh(big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "sign")), rapid.SampledFrom([]uint{0, 31, 32, 62, 63, 64}).Draw(t, "bits"))
		return n.Add(n, big.NewInt(rapid.Int64Range(-3, 3).Draw(t, "offset")))
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		if b.Sign() == 0 {
			b.SetInt64(7)
		}
		z := func() *big.Int { return new(big.Int) }
		want := fmt.Sprintf("gives (%v, %v, %v, %v, %v, %v)", z().Add(a, b), z().Sub(a, b), z().Mul(a, b), z().Div(a, b), z().Mod(a, b), a.Cmp(b) < 0)
		text := fmt.Sprintf("let a = %v in let b = %v in a + b, a - b, a * b, a / b, a %% b, a < b", a, b)
		assert.Equal(t, want, describe(run(t, module, text, interp.Options{})))
	})
}

func BenchmarkEffectfulStep(b *testing.B) {
	module := open(b, "Effects")
	for b.Loop() {
		_, problem := run(b, module, "reify (sum_to 1000000) 0", interp.Options{})
		require.Nil(b, problem)
	}
}

func TestASharedRunIsNotBlamedForTheHeap(t *testing.T) {
	const expr = "power 1 200000"
	module, others := open(t, "Pure"), make([]byte, 500<<20)
	_, problem := run(t, module, expr, interp.Options{})
	assert.ErrorContains(t, problem, "MB of memory")
	assert.Equal(t, "gives 1", describe(run(t, module, expr, interp.Options{Shared: true})))
	runtime.KeepAlive(others)
}
