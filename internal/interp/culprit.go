package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// When a clause is false, the machine's culprits say why. The first is the claim that failed. Each of the
// others is false because of the one before: a conjunction, an implication, a `forall`, or the call of
// a predicate. So they lead from a loop's invariant, say, out to the contract of the loop.

// A culprit is a part of a clause that is false.
type culprit struct {
	at source.Span
	// recursive marks the call of a recursive function, which reads better than a place deep in the recursion.
	recursive bool
}

// claim compiles an operand whose value may be that of the proposition around it.
func (c *compiler) claim(t core.Term) code {
	c.scope.nesting++
	defer func() { c.scope.nesting-- }()
	return c.result(t, false)
}

// result compiles a term whose value is that of the term or the procedure around it.
func (c *compiler) result(t core.Term, tail bool) code {
	switch t.(type) {
	case *core.Let, *core.LetRec, *core.If, *core.Match, *core.Where:
		c.scope.nodes++
		return c.control(t, func(part core.Term) code { return c.result(part, tail) })
	default:
		return c.blaming(t, c.term(t, tail))
	}
}

// blaming has the code of a term in such a place keep the culprits, if the term is a bool or a prop.
func (c *compiler) blaming(t core.Term, run code) code {
	if !isClaim(t) {
		return run
	}
	m, own, relays := c.m, culprit{at: t.At()}, relaysFalsehood(t)
	if def := calleeOf(t); def != nil {
		if slices.Contains(def.Group, c.def) {
			return run // a loop must stay a tail call
		}
		own.recursive = def.Group != nil
	}
	return func(f frame) value.Value {
		v := run(f)
		if m.clauses == 0 {
			return v
		}
		if v == nil {
			v = m.apply(m.next.fn, m.next.args, m.next.at)
		}
		if prop, ok := v.(*lazyProp); ok {
			v = m.force(prop)
		} else if !relays {
			m.culprits = m.culprits[:0]
		}
		if holds, known := v.(value.Truth); known && !bool(holds) {
			m.culprits = append(m.culprits, own)
		} else {
			m.culprits = m.culprits[:0]
		}
		return v
	}
}

// isClaim reports whether t visibly computes a bool or a prop, other than by ending in another term.
func isClaim(t core.Term) bool {
	var result core.Type
	switch t := t.(type) {
	case *core.Quantifier, *core.Is, *core.Project:
		return true
	case *core.Literal:
		result = t.Type
	case *core.Prim:
		_, result = t.Op.Signature()
	case *core.Local:
		result = core.Unrefined(t.Var.Type)
	case *core.Global:
		result = core.Unrefined(t.Def.Type)
	case *core.App:
		result = resultOf(t)
	default:
	}
	_, unknown := result.(*core.TypeVar)
	return result == core.Bool || result == core.Prop || unknown && calleeOf(t) != nil && calleeOf(t).Builtin != ""
}

// relaysFalsehood reports whether t is false only just after a claim within it was.
func relaysFalsehood(t core.Term) bool {
	switch t := t.(type) {
	case *core.Quantifier:
		return !t.Exists
	case *core.Prim:
		return slices.Contains([]core.Op{core.And, core.AndAlso, core.Or, core.OrElse, core.Implies}, t.Op)
	case *core.App:
		return calleeOf(t) == nil || calleeOf(t).Body != nil
	default:
		return false
	}
}

// calleeOf is the definition that t calls by name, if it does.
func calleeOf(t core.Term) *core.Def {
	if call, ok := t.(*core.App); ok {
		if global, ok := call.Fn.(*core.Global); ok {
			return global.Def
		}
	}
	return nil
}

// because records why a clause, which has just been found false, is so.
// It points at the innermost culprit in the file at fault, or else in the clause's own.
func (s *stop) because(clause source.Span, culprits []culprit) *stop {
	s.clause, s.falsehoods = clause, append(each(culprits, func(c culprit) source.Span { return c.at }), clause)
	for i, c := range slices.Backward(culprits) {
		if c.recursive {
			culprits = culprits[i:]
			break
		}
	}
	for _, file := range []*source.File{s.at.File, clause.File} {
		if i := slices.IndexFunc(culprits, func(c culprit) bool { return file != nil && c.at.File == file }); i >= 0 {
			s.clause = culprits[i].at
			break
		}
	}
	return s
}

// falsifies reports whether a part of a specification is among the reasons for a failure. So is any part
// of a claim that was not traced further. Without a part, or a clause, there is nothing to tell apart.
func (s *stop) falsifies(part source.Span) bool {
	return part.IsZero() || s.falsehoods == nil || s.falsehoods[0].Contains(part) || slices.ContainsFunc(s.falsehoods, part.Contains)
}
