package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/value"
)

// A matcher reports whether a value fits a pattern, and puts its parts in the frame.
type matcher func(value.Value, frame) bool

type arm struct {
	fits        matcher
	guard, body code
}

func (c *compiler) match(t *core.Match, last func(core.Term) code) code {
	m, scrutinee := c.m, c.value(t.Scrutinee)
	arms := each(t.Arms, func(a core.Arm) arm {
		c.bindAll(varBinders(core.PatternVars(a.Pattern)...))
		compiled := arm{fits: c.pattern(a.Pattern), body: last(a.Body)}
		if a.Guard != nil {
			compiled.guard = c.value(a.Guard)
		}
		if len(t.Arms) > 1 {
			compiled.body = c.noting(a.Span, isTaken, compiled.body)
		}
		return compiled
	})
	return func(f frame) value.Value {
		v := scrutinee(f)
		for i := range arms {
			if a := &arms[i]; a.fits(v, f) && (a.guard == nil || m.truth(a.guard(f))) {
				return a.body(f)
			}
		}
		panic(failure(diag.Match, t.Span, "no case matches this value", named{quote(t.Scrutinee.At(), "value"), v}))
	}
}

func (c *compiler) pattern(p core.Pattern) matcher {
	m := c.m
	switch p := p.(type) {
	case *core.VarPattern:
		if p.Var != nil {
			slot := c.bindings[&p.Var.Binder].slot
			return func(v value.Value, f frame) bool {
				f[slot] = v
				return true
			}
		}
	case *core.LiteralPattern:
		expected := literal(p.Value)
		return func(v value.Value, _ frame) bool { return m.equal(v, expected) }
	case *core.ConPattern:
		parts := each(p.Args, c.pattern)
		return func(v value.Value, f frame) bool {
			d := m.datum(v)
			if d.Con != p.Con {
				return false
			}
			for i, fits := range parts {
				if !fits(d.Fields[i], f) {
					return false
				}
			}
			return true
		}
	case *core.OrPattern:
		alternatives := each(p.Alternatives, c.pattern)
		return func(v value.Value, f frame) bool {
			return slices.ContainsFunc(alternatives, func(fits matcher) bool { return fits(v, f) })
		}
	}
	return func(value.Value, frame) bool { return true }
}
