package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/load"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

type (
	n      = value.Small
	values = []value.Value
)

// replay runs a counterexample to the obligation at the first place in a definition with the given text.
func replay(t testing.TB, module *load.Module, name string, code diag.Code, text string, args ...value.Value) (*core.Def, interp.Outcome) {
	def := module.Lookup(name)
	offset := strings.Index(module.File.Text[def.Span.Start:], text)
	require.GreaterOrEqual(t, offset, 0)
	start := def.Span.Start + int32(offset)
	return def, interp.Replay(def, args, code, source.Span{File: module.File, Start: start, End: start + int32(len(text))})
}

func messages(path []diag.Label) (all []string) {
	for _, step := range path {
		all = append(all, step.Message)
	}
	return all
}

func TestReplayExplainsASmallFailure(t *testing.T) {
	def, outcome := replay(t, open(t, "Replays"), "drop", diag.Postcondition, "drop", n(98765), value.Small(4321))
	require.True(t, outcome.Confirmed, outcome.Why)
	assert.Equal(t, []diag.Binding{{Name: "x", Value: "0"}, {Name: "n0", Value: "900"}}, interp.Inputs(def, outcome.Args))
	assert.Equal(t, "n1 < 900", outcome.Problem.Related[0].Span.Text())

	_, outcome = replay(t, open(t, "Replays"), "drop", diag.Postcondition, "drop", n(98765), n(500))
	assert.Equal(t, values{n(11), n(3)}, outcome.Args)
	assert.Equal(t, []string{
		"`x > 10` is true", "`COUNTER?.get ()` runs in state 3", "`COUNTER?.put (COUNTER?.get () - 1)` runs in state 3",
	}, messages(outcome.Path))
	assert.Equal(t, []diag.Binding{{Name: "outcome", Value: "((), 2)"}}, outcome.Values)
	assert.Equal(t, "n1 >= n0", outcome.Problem.Related[0].Span.Text())
}

func TestReplayConfirmsOnlyTheVeryObligation(t *testing.T) {
	module, unit := open(t, "Replays"), value.Unit()
	const aliasing = "assert (Map.sel (Map.upd (Map.upd m i 1) j 2) i = 1)"
	for _, c := range []struct {
		name string
		code diag.Code
		at   string
		args values
		want string // the small inputs, or why there are none
	}{
		{"right_but_unproved", diag.Postcondition, "", values{unit, n(0)}, "the run passes"},
		{"drop", diag.Postcondition, "", values{n(11), n(2)}, "the inputs do not meet the precondition"},
		{"drop", diag.Postcondition, "", values{n(-1), n(1000)}, "an input does not have its type"},
		{"drop", diag.Postcondition, "", values{n(11)}, "an input of the effect has no value"},
		{"drop", diag.Termination, "", values{n(11), n(3)}, "no single run can show this"},
		{"two_faults", diag.Division, "1 / y", values{n(0), n(0)}, "the run fails elsewhere first, at line 13: this assertion is false"},
		{"two_faults", diag.Division, "1 / y", values{n(-77), n(0)}, "(1, 0)"},
		{"aliased", diag.Assertion, aliasing, values{value.Map(n(5), values{n(1)}, values{n(2)}), n(38), n(38)}, "(Map.const 0, 0, 0)"},
		{"same", diag.Postcondition, "", values{value.Opaque("a", 4), value.Opaque("a", 2)}, "(a#0, a#1)"},
		{"positive", diag.Postcondition, "", values{value.Table(n(9), values{n(0)}, values{n(1)})}, "((fun _ -> 1))"},
		{"positive", diag.Postcondition, "", values{value.Table(n(1), values{n(70)}, values{n(0)})}, "a function among the inputs does not have its type"},
		{"inferred", diag.Refinement, "STATE?.get () - 1", values{unit, n(0)}, "((), 0)"},
		{"ranked", diag.Postcondition, "", values{n(0)}, "`rank` is an axiom, which cannot be run"},
		{"squares", diag.Postcondition, "", values{n(0)}, "a quantifier ranges over more values than can be tried"},
		{"squares", diag.Postcondition, "", values{n(30)}, "(1)"},
		{"forever", diag.Refinement, "forever x", values{n(0)}, "the run takes more than 3000000 steps"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.at == "" {
				c.at = c.name
			}
			_, outcome := replay(t, module, c.name, c.code, c.at, c.args...)
			got := outcome.Why
			if outcome.Confirmed {
				got = value.Show(value.Data(nil, outcome.Args...))
			}
			assert.Equal(t, c.want, got)
		})
	}
}

func TestReplayNamesThePartThatIsFalse(t *testing.T) {
	module := open(t, "Replays")
	parts := []string{"m <> 5", "fits n", "i < 50", "all_small [m]", "x < 9"}
	for _, c := range []struct {
		args, small values
		shown       string
		broken      []string
	}{
		{values{n(7), n(5)}, values{n(0), n(5)}, "m <> 5", parts[:1]},
		{values{n(700), n(20)}, values{n(101), n(0)}, "i < 50", parts[1:3]},
		{values{n(7), n(20)}, values{n(0), n(9)}, "all_small [m]", parts[3:]},
	} {
		_, outcome := replay(t, module, "conjuncts", diag.Postcondition, "conjuncts", c.args...)
		assert.Equal(t, c.small, outcome.Args)
		assert.Equal(t, c.shown, outcome.Problem.Related[0].Span.Text())
		for _, part := range parts {
			start := int32(strings.LastIndex(module.File.Text, part))
			at := source.Span{File: module.File, Start: start, End: start + int32(len(part))}
			assert.Equal(t, slices.Contains(c.broken, part), outcome.Breaks(at), "%s, when %s is shown", part, c.shown)
		}
	}
}

func TestALongPathShowsItsEnds(t *testing.T) {
	_, outcome := replay(t, open(t, "Replays"), "long_way", diag.Assertion, "assert False", value.Unit(), n(0))
	require.Len(t, outcome.Path, 10)
	assert.Equal(t, "... 9993 more steps", outcome.Path[3].Message)
	assert.Equal(t, "`n > 0` is false", outcome.Path[9].Message)
}

func TestReplaysRunAtOnce(t *testing.T) {
	module := open(t, "Replays")
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			_, outcome := replay(t, module, "countdown", diag.Assertion, "assert (s = 0)", n(100*i), n(-9))
			assert.Equal(t, values{n(0), n(1)}, outcome.Args)
		})
	}
	group.Wait()
}

func BenchmarkReplayOfAHundredConditionals(b *testing.B) {
	lines := []string{"open St", "let f (x:int) : COUNTER unit (ensures fun n0 (_, n1) -> n1 < n0 + 100) ="}
	for i := range 100 {
		lines = append(lines, fmt.Sprintf("  (if x > %d then COUNTER?.put (COUNTER?.get () + 1));", i))
	}
	module := open(b, "Branches", append(lines, "  ()")...)
	for b.Loop() {
		_, outcome := replay(b, module, "f", diag.Postcondition, "f", n(101), n(7))
		require.Equal(b, values{n(100), n(0)}, outcome.Args)
	}
}
