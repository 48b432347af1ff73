package trial

import (
	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/source"
)

// Refute looks for inputs on which a definition breaks the obligation with the given code, place and clause.
// It makes at most runs trials on small inputs, perhaps as many on large ones, and always the same ones.
func Refute(def *core.Def, code diag.Code, at, clause source.Span, runs int) (interp.Outcome, bool) {
	if why := interp.Unobservable(def, code); why != "" {
		return interp.Outcome{Why: why}, false
	}
	c := newCampaign(interp.NewSuspect(def, at, stream(0, def)), runs, def)
	c.patience = refutePatience
	tries := runs
	if isInBody(def, at) && takesInputs(def) {
		tries, c.wanted = 2*runs, 2*runs
	}
	for c.goesOn() && c.tries < tries {
		size := c.size()
		if c.tries >= runs {
			size = min(commonSize+2*(c.tries-runs), c.largest)
		}
		if outcome, found := c.next(size, interp.QuickShrink, func(t interp.Trial) bool { return t.Breaks(code, at, clause) }); found {
			return outcome, true
		}
	}
	return interp.Outcome{Why: "no random input breaks it"}, false
}

// isInBody reports whether an obligation is not about the result. Then it may be in a loop,
// where the solver's model tells of one round, and not of inputs that are long enough to reach it.
func isInBody(def *core.Def, at source.Span) bool {
	return def.Body != nil && at != def.Span && at != core.Last(def.Body).At()
}
