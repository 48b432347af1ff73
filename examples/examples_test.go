// Each example is broken in a few ways, to show that its proof depends on its code.
// That the examples verify as they stand is tested in internal/dmtest.
package examples_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/dmtest"
)

// A breakage replaces some text of an example. The given definition must then have an error
// with the given code.
type breakage struct{ name, old, replacement, definition, code string }

func breakages() map[string][]breakage {
	return map[string][]breakage{
		"Counter.dm": {
			{"ticket is reused", "bump 1;", "bump 0;", "ticket", "postcondition"},
			{"contract says too little", `n0 <= t /\ t < n1`, "n0 <= t", "two_tickets", "assertion"},
			{"count goes below zero", "n > 0", "n >= 0", "give_back", "refinement"},
			{"bind drops the count", "f x n1", "f x n0", "COUNTER", "monad-law"},
		},
		"Bank.dm": {
			{"overdraft", "after < 0", "after < -1", "adjust", "refinement"},
			{"payer is credited", "(-p.amount)", "p.amount", "pay_all", "postcondition"},
			{"failure is reported as success", "(fun _ -> false)", "(fun _ -> true)", "try_batch", "postcondition"},
		},
		"Interpreter.dm": {
			{"wrong operand is tested", "if d = 0", "if n = 0", "eval", "division"},
			{"wrong variable is assigned", "Map.upd s x n", `Map.upd s "x" n`, "eval", "postcondition"},
			{"handler tries again", "eval fallback", "eval e", "eval", "termination"},
		},
		"Memo.dm": {
			{"wrong answer is stored", "(Some n));", "(Some 1));", "memo_paths", "postcondition"},
			{"table starts with a lie", "Map.const None", "Map.const (Some 0)", "fast_paths", "precondition"},
			{"no progress", "+ memo_paths right (down - 1)", "+ memo_paths right down", "memo_paths", "termination"},
		},
		"Secrets.dm": {
			{"leak through data", `^ e.name in`, `^ string_of_int e.salary in`, "salaries_stay_secret", "precondition"},
			{"leak through control", "begin announce welcome; enrol", "begin enrol", "salaries_stay_secret", "precondition"},
		},
		"Compiler.dm": {
			{"operands are swapped", "VM?.pop () - b", "b - VM?.pop ()", "simulates", "postcondition"},
			{"register is not restored", "VM?.store x (VM?.pop ());", "let _ = VM?.pop () in", "simulates", "postcondition"},
			{"instruction is missing", "| Subtract -> let b = VM?.pop () in VM?.push (VM?.pop () - b)", "", "step", "match"},
		},
		"Backtrack.dm": {
			{"left recursion", "let f = word () in\n      expect Open;", `let f = "f" in`, "parse", "termination"},
			{"no backtracking", "second () input", "None", "reads_back", "postcondition"},
			{"arguments are swapped", "Call f left right)", "Call f right left)", "reads_back", "postcondition"},
		},
		"Sorting.dm": {
			{"read before the first cell", "k > 0 && at", "at", "sink", "refinement"},
			{"swap loses an element", "j (at i))", "j (at j))", "swap", "postcondition"},
			{"search is stuck", "(mid + 1) hi", "mid hi", "lower_bound", "termination"},
			{"read past the end", "k < size () && ", "", "contains", "precondition"},
		},
		"UnionFind.dm": {
			{"cell is not allocated", `forest h /\ contains h r)`, "forest h)", "find", "precondition"},
			{"new cell joins a class", "write r r;", "", "singleton", "postcondition"},
			{"link points forward", "write (max ra rb) (min ra rb)", "write ra rb", "union", "postcondition"},
		},
	}
}

func TestBrokenExamplesAreRejected(t *testing.T) {
	for file, ways := range breakages() {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, way := range ways {
			t.Run(file+"/"+way.name, func(t *testing.T) {
				t.Parallel()
				require.Equal(t, 1, strings.Count(string(text), way.old), "occurrences of %q", way.old)
				broken := strings.Replace(string(text), way.old, way.replacement, 1)
				result := dmtest.Check(t, dmtest.Options(t, file, broken))
				require.NotEmpty(t, result.Diagnostics)
				var found []string
				for _, d := range result.Diagnostics {
					found = append(found, d.Definition+": "+string(d.Code))
				}
				assert.Contains(t, found, way.definition+": "+way.code, result.String())
			})
		}
	}
}

func TestEveryExampleIsBrokenAndIndexed(t *testing.T) {
	index, err := os.ReadFile("README.md")
	require.NoError(t, err)
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case entry.IsDir() && !strings.HasPrefix(name, "."):
			assert.Contains(t, string(index), "]("+name+")")
		case filepath.Ext(name) == ".dm":
			assert.Contains(t, string(index), "]("+name+")")
			assert.NotEmpty(t, breakages()[name], name)
		}
	}
}
