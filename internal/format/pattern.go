package format

import (
	"iter"
	"strings"

	"dm4f/parser"
)

// A patternLevel is a precedence among patterns. A higher one binds tighter.
type patternLevel uint8

const (
	orLevel patternLevel = iota
	tupleLevel
	consLevel
	appliedLevel
	atomLevel
)

func levelOfPattern(pattern parser.Pattern) patternLevel {
	switch pattern := pattern.(type) {
	case *parser.OrPattern:
		return orLevel
	case *parser.TuplePattern:
		return tupleLevel
	case *parser.ConsPattern:
		return consLevel
	case *parser.ConPattern:
		if len(pattern.Args) > 0 {
			return appliedLevel
		}
	case *parser.LiteralPattern:
		if n, ok := pattern.Value.(*parser.Int); ok && (n.Value.Sign() < 0 || strings.HasPrefix(n.Text(), "-")) {
			return appliedLevel
		}
	case *parser.VarPattern, *parser.ListPattern, *parser.RecordPattern, *parser.TypedPattern:
	}
	return atomLevel
}

func (p *printer) pattern(pattern parser.Pattern, level patternLevel) {
	if levelOfPattern(pattern) < level {
		p.bracket("(", ")", func() { p.pattern(pattern, orLevel) })
		return
	}
	switch pattern := pattern.(type) {
	case *parser.VarPattern:
		p.token(pattern.Text)
	case *parser.LiteralPattern:
		p.expr(pattern.Value, anywhere)
	case *parser.ConPattern:
		p.token(qualified(pattern.Name))
		for _, arg := range pattern.Args {
			p.space()
			p.pattern(arg, atomLevel)
		}
	case *parser.TuplePattern:
		for i, elem := range pattern.Elems {
			if i > 0 {
				p.word(",")
			}
			p.pattern(elem, consLevel)
		}
	case *parser.ListPattern:
		p.collection("[", "]", len(pattern.Elems), true, func(i int) { p.pattern(pattern.Elems[i], orLevel) })
	case *parser.ConsPattern:
		p.pattern(pattern.Head, appliedLevel)
		p.space()
		p.word(string(parser.Cons))
		p.pattern(pattern.Tail, consLevel)
	case *parser.RecordPattern:
		p.recordPattern(pattern)
	case *parser.OrPattern:
		p.pattern(pattern.Alternatives[0], tupleLevel)
		for _, alternative := range pattern.Alternatives[1:] {
			p.fill(step, func() {
				p.word("|")
				p.pattern(alternative, tupleLevel)
			})
		}
	case *parser.TypedPattern:
		p.binderGroup([]parser.Binder{{Pattern: pattern.Pattern, Type: pattern.Type, Refinement: pattern.Refinement}})
	}
}

func (p *printer) recordPattern(record *parser.RecordPattern) {
	count := len(record.Fields)
	if record.Open {
		count++
	}
	p.collection("{", "}", count, false, func(i int) {
		if i < len(record.Fields) {
			p.fieldPattern(record.Fields[i])
		} else {
			p.token("_")
		}
	})
}

func (p *printer) fieldPattern(field parser.FieldPattern) {
	p.token(qualified(field.Name))
	if !samePlace(field.Name.Span, field.Pattern.At()) {
		p.then("=")
		p.space()
		p.pattern(field.Pattern, orLevel)
	}
}

// groups yields each binder together with those that are grouped with it.
func groups(binders []parser.Binder) iter.Seq[[]parser.Binder] {
	return func(yield func([]parser.Binder) bool) {
		for start, end := 0, 1; start < len(binders); start, end = end, end+1 {
			for end < len(binders) && binders[end].Grouped {
				end++
			}
			if !yield(binders[start:end]) {
				return
			}
		}
	}
}

// parameters fills lines with the binders of a definition.
func (p *printer) parameters(binders []parser.Binder) {
	for group := range groups(binders) {
		p.fill(step, func() { p.binderGroup(group) })
	}
}

// variables prints the binders of a `fun` or a quantifier. Only a later, typed one may start a line.
func (p *printer) variables(binders []parser.Binder) {
	first := true
	for group := range groups(binders) {
		if first || group[0].Type == nil {
			p.space()
			p.binderGroup(group)
		} else {
			p.fill(2*step, func() { p.binderGroup(group) })
		}
		first = false
	}
}

// binderGroup prints `x`, `#a` or `(a #b:t{phi})`.
func (p *printer) binderGroup(group []parser.Binder) {
	first := group[0]
	_, isVariable := first.Pattern.(*parser.VarPattern)
	if first.Implicit && (first.Type == nil || !isVariable) {
		p.token("#")
	}
	if first.Type == nil {
		p.pattern(first.Pattern, atomLevel)
		return
	}
	p.bracket("(", ")", func() {
		for i, b := range group {
			if i > 0 {
				p.space()
			}
			if b.Implicit && isVariable {
				p.token("#")
			}
			p.pattern(b.Pattern, atomLevel)
		}
		p.token(":")
		p.refined(first.Type, parser.LevelIff, first.Refinement)
	})
}
