package examples_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/dmtest"
	"dm4f/internal/driver"
	"dm4f/internal/load"
	"dm4f/internal/report"
	"dm4f/internal/trial"
)

// An edit replaces text that occurs once in a file.
type edit struct{ file, right, wrong string }

// checking gives the options that check a study's module with the edit made.
func (e edit) checking(t *testing.T, module string) driver.Options {
	path, err := filepath.Abs(e.file)
	require.NoError(t, err)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(string(text), e.right), "occurrences of %q in %s", e.right, e.file)
	options := dmtest.Options(t, filepath.Join(filepath.Dir(path), module+".dm"), "")
	options.Overlay = map[string]string{path: strings.Replace(string(text), e.right, e.wrong, 1)}
	return options
}

// refutation is the report's error in a definition, which a run must confirm.
func refutation(t *testing.T, r *report.Report, definition string) *diag.Diagnostic {
	require.False(t, r.OK())
	i := slices.IndexFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return d.Definition == definition })
	require.NotEqual(t, -1, i, "no error in %s among %v", definition, r.Diagnostics)
	d := r.Diagnostics[i]
	require.True(t, d.Counterexample != nil && d.Counterexample.Confirmed, dmtest.Show(t, d))
	return d
}

// That the studies verify as they stand is tested with all the examples, in internal/dmtest.
func TestMistakesAreRefuted(t *testing.T) {
	for _, mistake := range []struct {
		name   string
		edit   edit
		breaks string
		code   diag.Code
	}{
		{
			name:   "a mailbox that is last-in first-out",
			edit:   edit{"elm/Mailbox.dm", "box.waiting @ mail", "mail @ box.waiting"},
			breaks: "Mailbox.post", code: diag.Refinement,
		},
		{
			name:   "a command dropped from a batch",
			edit:   edit{"elm/Bag.dm", "gather bag @ gather_all rest", "gather bag"},
			breaks: "Bag.gathers_every_batch", code: diag.Postcondition,
		},
		{
			name: "a callee that overwrites its caller's saved register",
			edit: edit{"parrot/Frames.dm", "CPU?.invoke callers result",
				"CPU?.invoke (match callers with | [] -> [] | c :: rest -> { c with saved = result } :: rest) result"},
			breaks: "Frames.returns_fib", code: diag.Postcondition,
		},
		{
			name:   "a skipped parent",
			edit:   edit{"parrot/Control.dm", "Decline -> parent e", "Decline -> Stop (Reported e)"},
			breaks: "Handlers.acts_as_nearest", code: diag.Postcondition,
		},
		{
			name: "cowns taken one at a time",
			edit: edit{"verona/Scheduler.dm",
				"if List.existsb (wanted p.earlier) p.task.job.cowns then p.task.held else p.task.job.cowns",
				`match List.drop (List.length p.task.held) p.task.job.cowns with
				 | c :: _ when holders (p.earlier @ p.later) c = 0 -> p.task.held @ [c]
				 | _ -> p.task.held`},
			breaks: "Bank.crossed_never_deadlock", code: diag.Postcondition,
		},
		{
			name:   "a lost wake-up",
			edit:   edit{"kotlin/Safe.dm", "RACE?.cas Undecided Suspended", "(RACE?.store Suspended; true)"},
			breaks: "Safe.delivered_exactly_once", code: diag.Postcondition,
		},
		{
			name:   "a double resume",
			edit:   edit{"kotlin/Race.dm", "cell = Done;", "cell = Suspended;"},
			breaks: "Race.offer_all", code: diag.Postcondition,
		},
	} {
		t.Run(mistake.name, func(t *testing.T) {
			t.Parallel()
			module, definition, _ := strings.Cut(mistake.breaks, ".")
			options := mistake.edit.checking(t, module)
			options.Only = mistake.breaks
			assert.Equal(t, mistake.code, refutation(t, dmtest.Check(t, options), definition).Code)
		})
	}
}

// tryDinners is what `dm4f test --only seeded_dinner` finds.
func tryDinners(t *testing.T, options driver.Options, seed uint64) *report.Report {
	m, err := (&load.Loader{Overlay: options.Overlay}).Load(options.Paths[0])
	require.NoError(t, err)
	require.Empty(t, m.Problems)
	return trial.Run(t.Context(), []*core.Module{m.Module.Module}, trial.Options{Seed: seed, Runs: 100, Only: "seeded_dinner"})
}

func TestDoorOfThreeIsFoundAndReplayed(t *testing.T) {
	t.Parallel()
	impatient := edit{"verona/Philosophers.dm", "door : int = 4", "door : int = 3"}.checking(t, "Philosophers")
	assert.Equal(t, "2", dmtest.Run(t, impatient, "tally 1 1 []"), "first come, first served hides the mistake")

	first := tryDinners(t, impatient, 122)
	found := refutation(t, first, "seeded_dinner")
	assert.Equal(t, diag.Postcondition, found.Code)

	replayed := refutation(t, tryDinners(t, impatient, first.Testing.Seed), "seeded_dinner")
	assert.Equal(t, dmtest.Show(t, found), dmtest.Show(t, replayed))

	inputs := found.Counterexample.Inputs
	require.Len(t, inputs, 2)
	fork, seed := inputs[0].Value, inputs[1].Value
	assert.Equal(t, "1", dmtest.Run(t, impatient, "tally "+fork+" 1 (shuffle "+seed+" 20)"), "one of two meals is missed")
}

func TestDoorOfFourPasses(t *testing.T) {
	t.Parallel()
	r := tryDinners(t, dmtest.Options(t, "verona/Philosophers.dm", ""), 122)
	assert.True(t, r.OK())
	assert.Equal(t, 100, r.Testing.Runs)
}
