package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"dm4f/internal/report"
)

// Escape sequences.
const (
	clearScreen = "\x1b[H\x1b[2J"
	clearLine   = "\r\x1b[K"
	// A line that wrapped could not be erased.
	wrapOff, wrapOn = "\x1b[?7l", "\x1b[?7h"
)

const (
	// A run that is over before progressDelay shows no progress.
	progressDelay = 500 * time.Millisecond
	progressTick  = 100 * time.Millisecond
)

type progress struct {
	done, total int
	current     string
}

// showProgress keeps a line up to date on a terminal, until erase is called. Elsewhere, update is nil.
func showProgress(s *stream) (update func(done, total int, current string), erase func()) {
	if _, ok := s.terminal(); !ok {
		return nil, func() {}
	}
	var latest atomic.Pointer[progress]
	latest.Store(&progress{})
	started, finished := time.Now(), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := progressDelay; ; wait = progressTick {
			select {
			case <-time.After(wait):
				s.print(clearLine + wrapOff + latest.Load().line(time.Since(started)) + wrapOn)
			case <-finished:
				if wait != progressDelay {
					s.print(clearLine)
				}
				return
			}
		}
	})
	update = func(done, total int, current string) { latest.Store(&progress{done, total, current}) }
	return update, func() {
		close(finished)
		drawing.Wait()
	}
}

func (p *progress) line(elapsed time.Duration) string {
	line := fmt.Sprintf("%.1f s: %d of %d checked", elapsed.Seconds(), p.done, p.total)
	if p.current != "" {
		line += ", proving " + report.Harmless(p.current)
	}
	return line
}
