package main

import (
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The programs are generated, so only running them shows that they still mean what their rows say.
func TestEveryRowGetsTheRightAnswerAtASmallSize(t *testing.T) {
	b := &bench{Seed: 1, Limit: 5 * time.Minute}
	require.NoError(t, b.prepare(t.TempDir()))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, s := range b.sections() {
		for _, r := range s.rows {
			j, dir, err := b.lay(r, 4)
			require.NoError(t, err)
			if j.timer != nil {
				_, err = b.timeOurs(j, dir)
			} else {
				_, err = b.command(j, dir).run()
			}
			assert.NoError(t, err, r.name)
		}
	}
}

func TestTheBareSolverProvesItsGoals(t *testing.T) {
	b := &bench{Seed: 1, Keep: t.TempDir()}
	floor := peers(time.Minute)[slices.IndexFunc(peers(time.Minute), func(p peer) bool { return p.isFloor })]
	proved := 0
	for _, r := range raceRows() {
		j, dir, err := b.lay(r, 2)
		require.NoError(t, err)
		if j.files[floor.file] != "" {
			_, err := floor.time(j, dir, time.Minute)
			require.NoError(t, err, r.name)
			proved++
		}
	}
	assert.Equal(t, 3, proved)
}

func TestAWrongAnswerHasNoTime(t *testing.T) {
	echo, err := exec.LookPath("echo")
	require.NoError(t, err)
	b := &bench{Binary: echo, Limit: time.Minute}
	for _, j := range []job{checking(""), refuting("")} {
		_, err := b.timeOurs(j, t.TempDir())
		assert.ErrorIs(t, err, errWrong)
	}
}

func TestARunPastTheLimitIsStopped(t *testing.T) {
	_, err := command{args: []string{"sleep", "600"}, limit: time.Millisecond}.run()
	assert.ErrorIs(t, err, errTimeout)
}
