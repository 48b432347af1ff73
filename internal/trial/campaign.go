package trial

import (
	"fmt"

	"dm4f/core"
	"dm4f/internal/interp"
)

const (
	// Sizes cycle up to commonSize. Every rareEvery-th is larger, up to rareSize.
	commonSize = 12
	rareSize   = 40
	rareEvery  = 7
	// Every steerEvery-th run is steered, from the firstSteered on.
	steerEvery, firstSteered = 11, 5
)

// A campaign ends when its wasted steps outweigh its passes by its patience.
const (
	testPatience   = 4_000_000
	refutePatience = 200_000
	creditPerPass  = 10_000
)

// A campaign is the trials of one definition.
type campaign struct {
	subject *interp.Subject
	// wanted is the number of runs to make on valid inputs.
	wanted, patience         int
	tries, passes, undecided int
	// largest caps the size of inputs.
	largest int
	// why holds the first reason for each way in which a trial can come to nothing.
	why map[interp.Result]string
}

func newCampaign(subject *interp.Subject, runs int, def *core.Def) *campaign {
	if !takesInputs(def) {
		runs = 1
	}
	return &campaign{subject: subject, wanted: runs, patience: testPatience, largest: rareSize, why: map[interp.Result]string{}}
}

func (c *campaign) goesOn() bool {
	const triesPerRun, leastTries = 10, 200
	return c.passes+c.undecided < c.wanted && c.patience > 0 && c.tries < max(triesPerRun*c.wanted, leastTries)
}

func (c *campaign) size() int {
	if c.tries%rareEvery == rareEvery-1 {
		return min(commonSize+c.tries/rareEvery%(rareSize-commonSize+1), c.largest)
	}
	return 1 + c.tries%min(commonSize, c.largest)
}

// next makes one trial. If that fails in a way that counts, it replays the failure and makes it small.
func (c *campaign) next(size, shrinkSteps int, counts func(interp.Trial) bool) (interp.Outcome, bool) {
	t := c.subject.Try(size, c.tries%steerEvery == firstSteered)
	c.tries++
	switch t.Result {
	case interp.Passed:
		c.passes++
		c.patience += creditPerPass
		return interp.Outcome{}, false
	case interp.Failed:
		if counts(t) {
			outcome := c.subject.Replay(t.Args, t.Code, t.At, shrinkSteps)
			if outcome.Confirmed {
				return outcome, true
			}
			t.Result, t.Why = interp.Undecided, outcome.Why
		}
	case interp.Undecided:
		c.undecided++
	case interp.TooLong:
		c.largest = max(min(c.largest, size)-1, 1)
	case interp.NoInput:
	}
	c.patience -= t.Steps
	if c.why[t.Result] == "" {
		c.why[t.Result] = t.Why
	}
	return interp.Outcome{}, false
}

// whyUntested is empty if the runs that passed are enough to speak for the definition.
func (c *campaign) whyUntested() string {
	switch {
	case c.passes > c.undecided:
		return ""
	case c.passes > 0:
		return fmt.Sprintf("none of %d runs failed, but only %d could be decided: %s", c.passes+c.undecided, c.passes, c.why[interp.Undecided])
	case c.undecided > 1:
		return fmt.Sprintf("none of %d runs failed, but none could be decided: %s", c.undecided, c.why[interp.Undecided])
	case c.why[interp.Undecided] != "":
		return c.why[interp.Undecided]
	case c.why[interp.TooLong] != "":
		return c.why[interp.TooLong]
	}
	return c.why[interp.NoInput]
}
