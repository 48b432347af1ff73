// Command dm4f verifies programs in effects that their authors define.
//
// Each command is a struct that holds its flags, with a Run method and a Help text. A command writes
// through the console, which also keeps the exit status. It returns an error when it cannot do its job.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// version is set by the linker.
var version string

// The exit statuses.
const (
	success  = 0
	rejected = 1 // the program is at fault, or something is undecided
	trouble  = 2 // dm4f could not do its job
	// signalled is added to the number of the signal that ended the run, as shells do.
	signalled = 128
)

func main() {
	// A write to a closed pipe then fails, and the run can still end with its verdict.
	signal.Ignore(syscall.SIGPIPE)
	ctx, cancel := context.WithCancel(context.Background())
	interrupted := make(chan int, 1)
	go func() {
		interrupted <- awaitSignal()
		cancel()
		// The command now kills its solvers and returns, unless it is deep in a computation.
		const grace = 300 * time.Millisecond
		time.Sleep(grace)
		os.Exit(<-interrupted)
	}()
	status := execute(ctx, newConsole(os.Stdout, os.Stderr), os.Args[1:])
	if ctx.Err() != nil {
		status = <-interrupted
	}
	os.Exit(status)
}

// awaitSignal waits for a request to stop, and gives the exit status for it.
func awaitSignal() int {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	number, _ := (<-signals).(syscall.Signal)
	return signalled + int(number)
}

// execute runs a command line, and gives its exit status.
func execute(ctx context.Context, c *console, args []string) int {
	err := guarded(func() error { return dispatch(ctx, c, args) })
	if ctx.Err() == nil {
		c.complain(err)
		c.complain(c.out.failure())
	}
	return c.status
}

// guarded turns a panic into an `internal` diagnostic.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = diag.Crash(source.Span{}, cause)
		}
	}()
	return work()
}
