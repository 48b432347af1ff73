package soak

import (
	"flag"
	"maps"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	cases = flag.Int("cases", 5*FileSize, "how many cases to check")
	seed  = flag.Uint64("seed", 1, "which cases to check")
	first = flag.Int("first", 0, "start at the file that holds this case")
	most  = flag.Int("findings", 1, "stop after the file that brings the findings to this many")
)

func TestSoak(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	tally, folder, found := Tally{}, t.TempDir(), 0
	for number := *first / FileSize; tally["cases"] < *cases && found < *most; number++ {
		findings, err := Batch{Seed: *seed, Number: number, Folder: folder}.Run(t.Context(), min(FileSize, *cases-tally["cases"]), tally)
		require.NoError(t, err, "from case %d", number*FileSize)
		for _, f := range findings {
			t.Errorf("case %d: %s\n%s\n\n%s", f.Case, f.Kind, f.Detail, f.Source)
		}
		found += len(findings)
	}
	for _, name := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%7d %s", tally[name], name)
	}
	// A generator that wrote only one kind of case would agree with anything.
	for _, name := range []string{"z3 verified", "z3 refuted", "fail when run", "run on all inputs", "effectful"} {
		assert.Greater(t, tally[name], tally["cases"]/8, name)
	}
}
