package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// Why a run has no measurement.
var (
	errAbsent  = errors.New("-")
	errTimeout = errors.New("timeout")
	errWrong   = errors.New("no answer")
)

// A measurement is what one run cost. Its processor time and memory leave out solvers that it killed.
type measurement struct {
	wall, processor time.Duration
	peakBytes       int64
}

// A command is a process to time.
type command struct {
	dir     string
	args    []string
	limit   time.Duration
	isRight func(status int, output string) bool
}

// process makes the command ready to start. It and its children are killed when ctx ends.
func (c command) process(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Dir = c.dir
	isolate(cmd)
	return cmd
}

func (c command) run() (measurement, error) {
	ctx, cancel := context.WithTimeout(context.Background(), c.limit)
	defer cancel()
	cmd := c.process(ctx)
	started := time.Now()
	output, err := cmd.CombinedOutput()
	wall := time.Since(started)
	switch {
	case ctx.Err() != nil:
		return measurement{}, errTimeout
	case cmd.ProcessState == nil:
		return measurement{}, err
	case !c.isRight(cmd.ProcessState.ExitCode(), string(output)):
		const shown = 600
		return measurement{}, fmt.Errorf("%w:\n%s", errWrong, output[:min(len(output), shown)])
	}
	return measured(wall, cmd.ProcessState), nil
}

func measured(wall time.Duration, state *os.ProcessState) measurement {
	return measurement{wall, state.UserTime() + state.SystemTime(), peakBytes(state)}
}

const mostRuns = 5

// median is the middle one of five runs, or of as many as start within a second.
func median(run func(index int) (measurement, error)) (measurement, error) {
	var runs []measurement
	for spent := time.Duration(0); len(runs) < mostRuns && spent < time.Second; {
		m, err := run(len(runs))
		if err != nil {
			return m, err
		}
		runs, spent = append(runs, m), spent+m.wall
	}
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
	return runs[len(runs)/2], nil
}
