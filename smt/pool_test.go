package smt

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func check(t testing.TB, pool *Pool, script *Script, effort Effort) Answer {
	answer, err := pool.Check(context.Background(), script, effort, true)
	require.NoError(t, err)
	return answer
}

func writeScript(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "solver")
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
	return path
}

// replying is a solver that runs a command at each check-sat, and otherwise only echoes.
func replying(command string) string {
	return `while read -r line; do case $line in "(check-sat)") ` + command +
		`;; "(echo "*) line=${line#"(echo "}; echo "${line%")"}";; esac; done`
}

func contradiction() *Script {
	b := NewBuilder(true)
	return b.Script(b.False())
}

func TestOnlyACleanUnsatIsAProof(t *testing.T) {
	assert.Equal(t, Unsat, check(t, newTestPool(t, writeScript(t, replying("echo unsat"))), contradiction(), Quick).Status)
	for name, c := range map[string]struct{ solver, reason string }{
		"exits at once":     {"exit 0", "stopped"},
		"crashes":           {replying("kill -SEGV $$"), "stopped"},
		"is killed":         {replying("kill -KILL $$"), "stopped"},
		"half a line":       {replying("printf uns; exit"), "stopped"},
		"dies after unsat":  {replying("echo unsat; exit"), "stopped"},
		"error, then unsat": {replying(`echo '(error "line 1: no")'; echo unsat`), "error: line 1: no"},
		"unsat, then error": {replying(`echo unsat; echo '(error "late")'`), "error: late"},
		"two answers":       {replying("echo unsat; echo sat"), "no sense"},
		"quoted answer":     {replying(`echo '"unsat"'`), "no sense"},
		"garbage":           {replying("echo ')) unsat'"), "no sense"},
		"another word":      {replying("echo unsatisfied"), "no sense"},
		"no answer":         {replying(":"), "no answer"},
		"unknown":           {replying("echo unknown"), "gave up"},
		"sat with no model": {replying("echo sat"), "did not give"},
		"endless lines":     {"yes unsat", "no sense"},
		"endless nesting":   {"yes '('", "no sense"},
	} {
		pool := newTestPool(t, writeScript(t, c.solver))
		for _, effort := range []Effort{Quick, Full} {
			answer := check(t, pool, contradiction(), effort)
			assert.Equal(t, Unknown, answer.Status, name)
			assert.Contains(t, answer.Reason, c.reason, name)
		}
	}
}

func TestSilentSolverIsKilledWithItsChildren(t *testing.T) {
	// The child holds a named pipe open, so reading that ends only when the child does.
	pipe := filepath.Join(t.TempDir(), "alive")
	require.NoError(t, exec.Command("mkfifo", pipe).Run())
	solver := writeScript(t, `[ "$1" = --version ] && exit; sleep 600 >'`+pipe+`' & wait`)
	var child sync.WaitGroup
	child.Go(func() {
		_, err := os.ReadFile(pipe)
		assert.NoError(t, err)
	})
	pool := NewPool(Config{Solver: solver, Timeout: time.Second})
	defer pool.Close()

	b := NewBuilder(true)
	moreThanAPipeHolds := b.Script(b.Eq(b.Const("s", b.StringSort()), b.Str(strings.Repeat("x", 1<<20))))
	assert.Equal(t, Answer{Reason: "the solver did not answer within 1s"}, check(t, pool, moreThanAPipeHolds, Quick))
	child.Wait()
}

func TestFailedProcessIsReplaced(t *testing.T) {
	pool := newTestPool(t, writeScript(t, `[ "$1" = --version ] || [ -e "$0.ran" ] && exec z3 "$@"; touch "$0.ran"`))
	assert.Equal(t, Unknown, check(t, pool, contradiction(), Quick).Status)
	assert.Equal(t, Unsat, check(t, pool, contradiction(), Quick).Status)
}

func TestCancellingAndClosingEndACheck(t *testing.T) {
	pool := newTestPool(t, writeScript(t, replying("sleep 600")))
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	_, err := pool.Check(ctx, contradiction(), Full, false)
	require.ErrorIs(t, err, context.DeadlineExceeded)

	time.AfterFunc(50*time.Millisecond, pool.Close)
	for range 2 {
		_, err = pool.Check(context.Background(), contradiction(), Full, false)
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestMissingSolver(t *testing.T) {
	notAProgram := writeScript(t, "")
	require.NoError(t, os.WriteFile(notAProgram, []byte("text"), 0o700))
	for _, path := range []string{filepath.Join(t.TempDir(), "absent"), t.TempDir(), notAProgram} {
		pool := newTestPool(t, path)
		pool.Warm()
		_, err := pool.Check(context.Background(), contradiction(), Quick, false)
		require.ErrorIs(t, err, ErrNoSolver)
		assert.Contains(t, err.Error(), "apt install z3")
	}
	_, err := newTestPool(t, filepath.Join(t.TempDir(), "absent")).Identity()
	require.ErrorIs(t, err, ErrNoSolver)
}

func TestWrappersAreAskedWhatTheyAre(t *testing.T) {
	for solver, name := range map[string]string{"z3": "Z3 version", "cvc5": "cvc5 version"} {
		pool := newTestPool(t, writeScript(t, "exec "+solver+` "$@"`))
		assert.Equal(t, Unsat, check(t, pool, contradiction(), Quick).Status)
		identity, err := pool.Identity()
		require.NoError(t, err)
		assert.Contains(t, identity, name)
	}
}

func TestConcurrentChecksShareAFewProcesses(t *testing.T) {
	solver := writeScript(t, `[ "$1" = --version ] || echo >>"$0.starts"; exec z3 "$@"`)
	pool := NewPool(Config{Solver: solver, Jobs: 2})
	defer pool.Close()
	pool.Warm()
	var checks sync.WaitGroup
	for i := range 40 {
		checks.Go(func() {
			d := newDesk()
			x := d.unknown("x")
			answer, err := pool.Check(context.Background(), d.Script(d.Eq(x, d.n(i))), Quick, true)
			if assert.NoError(t, err) && assert.Equal(t, Sat, answer.Status) {
				v, _ := answer.Model.Eval(x)
				assert.Same(t, d.n(i), v)
			}
		})
	}
	checks.Wait()
	starts, err := os.ReadFile(solver + ".starts")
	require.NoError(t, err)
	assert.LessOrEqual(t, len(starts), 2)
}

// binarySearch denies that a step of binary search keeps its contract. The step is wrong unless skip is 1.
func binarySearch(d desk, skip int) (formula, array *Term) {
	m := d.Const("m", d.ArraySort(d.IntSort(), d.IntSort()))
	key, lo, hi, i, j := d.unknown("key"), d.unknown("lo"), d.unknown("hi"), d.unknown("i"), d.unknown("j")
	requires := func(lo, hi *Term) *Term {
		return d.And(d.atLeast(lo, 0), d.Le(lo, hi), d.Forall([]*Term{i, j}, nil,
			d.Implies(d.And(d.Le(lo, i), d.Le(i, j), d.Lt(j, hi)), d.Le(d.Select(m, i), d.Select(m, j)))))
	}
	ensures := func(lo, hi, r *Term) *Term {
		return d.Ite(d.atLeast(r, 0), d.And(d.Le(lo, r), d.Lt(r, hi), d.Eq(d.Select(m, r), key)),
			d.Forall([]*Term{i}, nil, d.Implies(d.And(d.Le(lo, i), d.Lt(i, hi)), d.Not(d.Eq(d.Select(m, i), key)))))
	}
	recur := func(from, to *Term) *Term {
		r := d.unknown("r")
		return d.And(requires(from, to), d.Implies(ensures(from, to, r), ensures(lo, hi, r)))
	}
	mid := d.Add(lo, d.Div(d.Sub(hi, lo), d.n(2)))
	x := d.Select(m, mid)
	return d.And(requires(lo, hi), d.Not(d.Ite(d.Eq(lo, hi), ensures(lo, hi, d.n(-1)), d.Ite(d.Eq(x, key), ensures(lo, hi, mid),
		d.Ite(d.Lt(x, key), recur(d.plus(mid, skip), hi), recur(lo, mid)))))), m
}

func TestQuantifiedQueries(t *testing.T) {
	pool, d := newTestPool(t, "z3"), newDesk()
	right, _ := binarySearch(d, 1)
	assert.Equal(t, Unsat, check(t, pool, d.Script(right), Quick).Status)
	assert.Nil(t, d.Search(right))

	wrong, array := binarySearch(d, 2)
	answer := check(t, pool, d.Script(wrong), Quick)
	require.Equal(t, Sat, answer.Status)
	_, ok := answer.Model.Eval(array)
	assert.True(t, ok)
}

func TestEndlessInstantiationLeavesACandidate(t *testing.T) {
	pool, d := newTestPool(t, "z3"), newDesk()
	f, i, x := d.Symbol("f", []*Sort{d.IntSort()}, d.IntSort()), d.unknown("i"), d.unknown("x")
	rising := d.Forall([]*Term{i}, nil, d.Lt(d.App(f, i), d.App(f, d.plus(i, 1))))
	ground := d.Lt(d.App(f, d.n(0)), d.App(f, x))
	answer := check(t, pool, d.Script(rising, ground), Quick)
	require.Equal(t, Unknown, answer.Status)
	require.NotNil(t, answer.Model)
	v, _ := answer.Model.Eval(ground)
	assert.Same(t, d.True(), v)

	wrong, _ := binarySearch(d, 2)
	assert.Equal(t, Sat, check(t, pool, d.Script(wrong), Quick).Status, "the next query has its own options")
}

func TestFullEffortUsesTheStrongerEngine(t *testing.T) {
	pool, d := newTestPool(t, "z3"), newDesk()
	x, y, i := d.unknown("x"), d.unknown("y"), d.unknown("i")
	for _, theorem := range []*Term{
		d.Exists([]*Term{i}, nil, d.And(d.Lt(x, d.Mul(d.n(2), i)), d.Lt(y, i))),
		d.Implies(d.And(d.atLeast(x, 0), d.Le(x, y)), d.Le(d.Mul(x, x), d.Mul(y, y))),
	} {
		assert.Equal(t, Answer{Status: Unsat}, check(t, pool, d.Script(d.Not(theorem)), Full))
	}
}

func BenchmarkQuantifiedDefinition(b *testing.B) {
	pool := newTestPool(b, "z3")
	for b.Loop() {
		d := newDesk()
		formula, _ := binarySearch(d, 1)
		require.False(b, d.Proves(d.Not(formula)))
		require.Nil(b, d.Search(formula))
		require.Equal(b, Unsat, check(b, pool, d.Script(formula), Quick).Status)
	}
}

func TestEffortIsLimitedAndTheLimitIsCleared(t *testing.T) {
	const holes = 12
	d := newDesk()
	var pigeons, apart []*Term
	for range holes + 1 {
		pigeon := d.unknown("pigeon")
		apart = append(apart, d.atLeast(pigeon, 0), d.Lt(pigeon, d.n(holes)))
		for _, other := range pigeons {
			apart = append(apart, d.Not(d.Eq(pigeon, other)))
		}
		pigeons = append(pigeons, pigeon)
	}
	for _, solver := range solvers() {
		pool := newTestPool(t, solver)
		answer, err := pool.Check(context.Background(), d.Script(apart...), Quick, false)
		require.NoError(t, err)
		assert.Equal(t, Answer{Reason: "the solver reached its limit of effort"}, answer, solver)
		assert.Equal(t, Sat, check(t, pool, d.Script(apart[:5]...), Quick).Status, solver)
	}
}

func TestQuantifiedStringsAreBytes(t *testing.T) {
	for _, solver := range []string{"z3", "cvc5"} {
		pool, d := newTestPool(t, solver), newDesk()
		s := d.Const("s", d.StringSort())
		var bytes []*Term
		for b := range 256 {
			bytes = append(bytes, d.Eq(s, d.Str(string([]byte{byte(b)}))))
		}
		truth := d.Forall([]*Term{s}, nil, d.Implies(d.Eq(d.StrLen(s), d.n(1)), d.Or(bytes...)))
		for _, effort := range []Effort{Quick, Afresh} {
			assert.NotEqual(t, Unsat, check(t, pool, d.Script(truth), effort).Status, solver)
		}
	}
}
