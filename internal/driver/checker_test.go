package driver_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/dmtest"
	"dm4f/internal/driver"
	"dm4f/internal/report"
)

func TestACheckerKeepsItsSolver(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", nonLinear)
	p.Solver, p.NoCache = p.path("solver"), true
	require.NoError(t, os.WriteFile(p.Solver, []byte("#!/bin/sh\necho \"$1\" >> \"$0.log\"\nexec z3 \"$@\"\n"), 0o700))
	var checker driver.Checker
	defer checker.Close()
	p.write("Lib.dm", "let product (x y:pos) : unit = assert (x * y > 0 /\\ x * y >= x)\n")
	for range 3 {
		r, err := checker.Check(t.Context(), p.Options)
		require.NoError(t, err)
		require.True(t, r.OK())
	}
	starts, err := os.ReadFile(p.Solver + ".log")
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(string(starts), "-in"))
}

func TestProgressCountsEveryDeclaration(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", oneIsOne, "Main.dm", usesOne)
	var done, total int
	named := map[string]bool{}
	p.Progress = func(nowDone, nowTotal int, current string) {
		assert.True(t, done <= nowDone && nowDone <= nowTotal && total <= nowTotal)
		done, total, named[current] = nowDone, nowTotal, true
	}
	dmtest.Check(t, p.Options)
	assert.Equal(t, []int{2, 2}, []int{done, total})
	assert.True(t, named["one"] || named["claim"])
}

func TestACancelledCheckGivesNoReportAndCachesNothing(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", oneIsOne)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p.Progress = func(int, int, string) { cancel() }
	_, err := driver.Check(ctx, p.Options)
	require.ErrorIs(t, err, context.Canceled)
	p.Progress = nil
	assert.Equal(t, "one", p.check().proved)
}

func TestTimingsNamePhasesAndDefinitions(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", nonLinear)
	var out strings.Builder
	require.NoError(t, report.WriteTimings(&out, dmtest.Check(t, p.Options), report.Options{BaseDir: p.dir}))
	assert.Regexp(t, `(?s)ms  parsing and type checking \(1 file\).*ms  solver \(\d+ quer.*slowest definitions:\n +[\d.]+ ms  square \(Lib.dm:1:5\)\n$`, out.String())
}
