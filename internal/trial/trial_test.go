package trial_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/load"
	"dm4f/internal/report"
	"dm4f/internal/source"
	"dm4f/internal/trial"
	"dm4f/internal/value"
)

func contracts(t testing.TB) *load.Module {
	module, err := (&load.Loader{Include: []string{"../../testdata/lib"}}).Load("testdata/Contracts.dm")
	require.NoError(t, err)
	require.Empty(t, module.Problems)
	return module
}

func test(ctx context.Context, module *load.Module, options trial.Options) *report.Report {
	return trial.Run(ctx, []*core.Module{module.Module.Module}, options)
}

// findings words a report as the comments in the test file do.
func findings(r *report.Report) map[string]string {
	found := map[string]string{}
	for _, def := range r.Definitions {
		found[def.Name] = string(def.Status)
	}
	for _, untested := range r.Untested {
		found[untested.Name] += "untested: " + untested.Reason
	}
	for _, d := range r.Diagnostics {
		var inputs []string
		for _, input := range d.Counterexample.Inputs {
			inputs = append(inputs, input.Name+" = "+input.Value)
		}
		found[d.Definition] = string(d.Code) + ": " + strings.Join(inputs, ", ")
	}
	return found
}

func TestFindingsAreAsTheCommentsSay(t *testing.T) {
	module, want := contracts(t), map[string]string{}
	for _, decl := range module.Decls {
		for _, def := range decl.Defs {
			if comment, ok := strings.CutPrefix(module.File.Line(def.Span.From().Line-1), "// "); ok {
				want[def.Name] = comment
			}
		}
	}
	for seed := range uint64(3) {
		assert.Equal(t, want, findings(test(t.Context(), module, trial.Options{Seed: seed, Runs: 300})), "seed %d", seed)
	}
}

func TestEverySeedFindsTheHiddenFaults(t *testing.T) {
	module, err := (&load.Loader{Include: []string{"../../testdata/lib"}}).Load("testdata/Hidden.dm")
	require.NoError(t, err)
	require.Empty(t, module.Problems)
	for seed := range uint64(5) {
		walk := findings(test(t.Context(), module, trial.Options{Seed: seed, Only: "walk"}))["walk"]
		assert.Regexp(t, `^postcondition: t = Node \(Node \(Leaf, [01], Leaf\), [01], Leaf\), .*, s = \[\]$`, walk, "seed %d", seed)
		wraps := findings(test(t.Context(), module, trial.Options{Seed: seed, Runs: 5000, Only: "wraps"}))["wraps"]
		assert.Equal(t, "postcondition: n = 4294967296", wraps, "seed %d", seed)
	}
}

func TestAFindingDependsOnTheSeedAlone(t *testing.T) {
	module := contracts(t)
	caught := map[bool]int{}
	for seed := range uint64(12) {
		options := trial.Options{Seed: seed, Runs: 4, Only: "palindrome", Jobs: 1}
		alone := findings(test(t.Context(), module, options))
		require.Len(t, alone, 1)
		options.Only, options.Jobs = "Contracts.palindrome", 4
		assert.Equal(t, alone, findings(test(t.Context(), module, options)))
		caught[alone["palindrome"] != "passed"]++
	}
	assert.Len(t, caught, 2, "so few runs should catch it with some seeds only")
}

func TestRunsAreCounted(t *testing.T) {
	r := test(t.Context(), contracts(t), trial.Options{Seed: 9, Runs: 77, Only: "front"})
	assert.Equal(t, &report.Testing{Seed: 9, Runs: 77}, r.Testing)
	assert.True(t, r.OK())
}

func TestAnInterruptedTestPassesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := test(ctx, contracts(t), trial.Options{Only: "front"})
	assert.Equal(t, map[string]string{"front": "untested: testing was interrupted"}, findings(r))
}

func TestRefute(t *testing.T) {
	module := contracts(t)
	palindrome, up := module.Lookup("palindrome"), module.Lookup("up")
	outcome, found := trial.Refute(palindrome, diag.Postcondition, palindrome.Span, source.Span{}, 100)
	require.True(t, found)
	assert.Equal(t, "[a#0; a#1]", value.Show(outcome.Args[0]))

	_, found = trial.Refute(palindrome, diag.Assertion, palindrome.Span, source.Span{}, 100)
	assert.False(t, found)
	_, found = trial.Refute(up, diag.Postcondition, up.Span, source.Span{}, 100)
	assert.False(t, found)
}

func BenchmarkRun(b *testing.B) {
	module := contracts(b)
	for _, name := range []string{"up", "front", "pay", "keeps_order"} {
		b.Run(name, func(b *testing.B) {
			r := test(b.Context(), module, trial.Options{Runs: b.N, Only: name})
			b.ReportMetric(float64(r.Testing.Runs)/b.Elapsed().Seconds(), "runs/s")
		})
	}
}
