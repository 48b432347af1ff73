package driver_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/dmtest"
	"dm4f/internal/driver"
	"dm4f/internal/report"
)

// Only the query for `marked` holds 7919. With no simplifier, each of the three goes to the solver.
const aroundAFault = `let before (x:nat) : pos = x + 1
let marked (x:nat) : pos = x + 7919
let after (x:nat) : pos = x + 2
`

// faultySolver passes every line to Z3, but runs a shell command in place of the check that follows 7919.
func faultySolver(t *testing.T, fault string) string {
	script := `#!/bin/sh
[ "$1" = --version ] && exec z3 --version
exec 3>&1
while read -r line; do
  case $line in *7919* | *7918*) marked=1 ;; esac
  if [ "$marked" ] && [ "$line" = "(check-sat)" ]; then marked=; ` + fault + `; else printf '%s\n' "$line"; fi
done | z3 "$@"
`
	path := filepath.Join(t.TempDir(), "solver")
	require.NoError(t, os.WriteFile(path, []byte(script), 0o700))
	return path
}

func statuses(r *report.Report) map[string]report.Status {
	byName := map[string]report.Status{}
	for _, d := range r.Definitions {
		byName[d.Name] = d.Status
	}
	return byName
}

func faultOptions(t *testing.T, fault string) driver.Options {
	options := dmtest.Options(t, "Faults.dm", aroundAFault)
	options.Solver, options.NoSimplify, options.Jobs = faultySolver(t, fault), true, 1
	options.NoCache, options.CacheDir = false, t.TempDir()
	return options
}

func TestASoundWrapperProvesAll(t *testing.T) {
	assert.True(t, dmtest.Check(t, faultOptions(t, `echo "$line"`)).OK())
}

func TestASolverFaultSpoilsOneDefinition(t *testing.T) {
	for name, fault := range map[string]string{
		"crash":               `kill -s SEGV -- -$$`,
		"kill":                `kill -s KILL -- -$$`,
		"end of output":       `exit`,
		"half a line":         `printf uns >&3; kill -s KILL -- -$$`,
		"death after unsat":   `echo unsat >&3; kill -s KILL -- -$$`,
		"error before unsat":  `echo '(error "line 1: no")' >&3; echo "$line"`,
		"a command it denies": `echo '(assert undeclared)'; echo "$line"`,
		"unknown":             `echo unknown >&3`,
		"no answer":           `:`,
		"garbage":             `echo ')) unsat' >&3`,
	} {
		t.Run(name, func(t *testing.T) {
			options := faultOptions(t, fault)
			// The second check would find whatever the first had wrongly put in the cache.
			for range 2 {
				r := dmtest.Check(t, options)
				assert.False(t, r.OK())
				assert.Equal(t, map[string]report.Status{"before": report.Verified, "marked": report.Unknown, "after": report.Verified}, statuses(r))
			}
		})
	}
}

func TestASilentSolverTimesOut(t *testing.T) {
	options := faultOptions(t, "sleep 600")
	options.Timeout = 2 * time.Second
	r := dmtest.Check(t, options)
	assert.False(t, r.OK())
	assert.Equal(t, map[string]report.Status{"before": report.Verified, "marked": report.Unknown, "after": report.Verified}, statuses(r))
}
