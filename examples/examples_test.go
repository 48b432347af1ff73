// Each example is broken in a few ways, to show that its proof depends on its code.
// That the examples verify as they stand is tested in internal/dmtest.
package examples_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/dmtest"
)

// A breakage replaces some text of an example. The given definition must then have an error
// with the given code.
type breakage struct {
	name, old, replacement, definition, code string
	evidence                                 evidence
}

// evidence is the least that the error must show.
type evidence int

const (
	unproved evidence = iota // no run need show the fault, as with a weak contract or an endless loop
	replayed                 // a run on the counterexample breaks the claim
)

func (b breakage) explains(d *diag.Diagnostic) bool {
	confirmed := d.Counterexample != nil && d.Counterexample.Confirmed
	return d.Definition == b.definition && string(d.Code) == b.code && (confirmed || b.evidence == unproved)
}

func breakages() map[string][]breakage {
	return map[string][]breakage{
		"Counter.dm": {
			{"ticket is reused", "bump 1;", "bump 0;", "ticket", "postcondition", replayed},
			{"contract says too little", `n0 <= t /\ t < n1`, "n0 <= t", "two_tickets", "assertion", unproved},
			{"count goes below zero", "n > 0", "n >= 0", "give_back", "refinement", replayed},
			{"bind drops the count", "f x n1", "f x n0", "COUNTER", "monad-law", unproved},
		},
		"Bank.dm": {
			{"overdraft", "after < 0", "after < -1", "adjust", "refinement", replayed},
			{"payer is credited", "(-p.amount)", "p.amount", "pay_all", "postcondition", replayed},
			{"failure is reported as success", "(fun _ -> false)", "(fun _ -> true)", "try_batch", "postcondition", replayed},
		},
		"Interpreter.dm": {
			{"wrong operand is tested", "if d = 0", "if n = 0", "eval", "division", replayed},
			{"wrong variable is assigned", "Map.upd s x n", `Map.upd s "x" n`, "eval", "postcondition", replayed},
			{"handler is not run", "eval fallback", `raise "again"`, "eval", "postcondition", replayed},
		},
		"Memo.dm": {
			{"wrong answer is stored", "(Some n));", "(Some 1));", "memo_paths", "postcondition", replayed},
			{"table starts with a lie", "Map.const None", "Map.const (Some 0)", "fast_paths", "precondition", replayed},
			{"wrong base case", "then 1\n  else\n", "then 0\n  else\n", "memo_paths", "postcondition", replayed},
		},
		"Secrets.dm": {
			{"leak through data", `^ e.name in`, `^ string_of_int e.salary in`, "salaries_stay_secret", "precondition", replayed},
			{"leak through control", "begin announce welcome; enrol", "begin enrol", "salaries_stay_secret", "precondition", replayed},
		},
		"Compiler.dm": {
			{"operands are swapped", "VM?.pop () - b", "b - VM?.pop ()", "simulates", "postcondition", replayed},
			{"register is not restored", "VM?.store x (VM?.pop ());", "let _ = VM?.pop () in", "simulates", "postcondition", replayed},
			{"instruction is missing", "| Subtract -> let b = VM?.pop () in VM?.push (VM?.pop () - b)", "", "step", "match", replayed},
		},
		"Backtrack.dm": {
			{"left recursion", "let f = word () in\n      expect Open;", `let f = "f" in`, "parse", "termination", unproved},
			{"no backtracking", "second () input", "None", "reads_back", "postcondition", replayed},
			{"arguments are swapped", "Call f left right)", "Call f right left)", "reads_back", "postcondition", replayed},
		},
		"Sorting.dm": {
			{"read before the first cell", "k > 0 && at", "at", "sink", "refinement", replayed},
			{"swap loses an element", "j (at i))", "j (at j))", "swap", "postcondition", replayed},
			{"search is stuck", "(mid + 1) hi", "mid hi", "lower_bound", "termination", unproved},
			{"read past the end", "k < size () && ", "", "contains", "precondition", replayed},
		},
		"UnionFind.dm": {
			{"cell is not allocated", "(requires fun h -> contains h r)", "", "find", "precondition", replayed},
			{"new cell joins a class", "write r r;", "", "singleton", "postcondition", replayed},
			{"classes are not linked", "write (max ra rb) (min ra rb)", "()", "union", "postcondition", replayed},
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
				assert.True(t, slices.ContainsFunc(result.Diagnostics, way.explains), result.String())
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
