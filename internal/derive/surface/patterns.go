package surface

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/derive/normal"
	"dm4f/parser"
)

// isDestructuring is true of a match that a `let` can write.
func isDestructuring(t *core.Match) bool {
	return len(t.Arms) == 1 && t.Arms[0].Guard == nil && normal.Irrefutable(t.Arms[0].Pattern)
}

// onlyMatches is the variable that t matches on, if nothing else mentions it.
func (p *printer) onlyMatches(t *core.Match) *core.Var {
	if local, ok := t.Scrutinee.(*core.Local); ok && p.uses[local.Var] == 1 {
		return local.Var
	}
	return nil
}

// binder declares a variable, and writes it or else the pattern that takes it apart.
func (p *printer) binder(v *core.Var) parser.Pattern {
	if p.uses[v] == 0 && core.Shape(v.Type) == core.Unit {
		return &parser.LiteralPattern{Value: &parser.Unit{}}
	}
	return p.pattern(p.absorb(&core.VarPattern{Var: v}))
}

// absorb replaces each variable that is only taken apart by the pattern that does so.
func (p *printer) absorb(pattern core.Pattern) core.Pattern {
	return normal.Replace(pattern, func(v *core.Var) core.Pattern {
		match := p.takenApart[v]
		if match == nil || p.uses[v] > 1 {
			return &core.VarPattern{Var: v}
		}
		p.absorbed[match] = true
		return p.absorb(match.Arms[0].Pattern)
	})
}

func (p *printer) match(t *core.Match) parser.Expr {
	if p.absorbed[t] {
		return p.term(t.Arms[0].Body)
	}
	scrutinee := p.term(t.Scrutinee)
	if isDestructuring(t) {
		binding := &parser.Binding{Pattern: p.pattern(p.absorb(t.Arms[0].Pattern)), Body: scrutinee}
		return &parser.Let{Bindings: []*parser.Binding{binding}, Body: p.term(t.Arms[0].Body)}
	}
	match := &parser.Match{Scrutinee: scrutinee}
	for _, arm := range t.Arms {
		match.Arms = append(match.Arms, p.arms(arm)...)
	}
	return match
}

// arms writes an arm, or several if all that it does is to match on one of its own variables.
func (p *printer) arms(arm core.Arm) []parser.Arm {
	defer p.scope()()
	pattern := p.absorb(arm.Pattern)
	inner, _ := arm.Body.(*core.Match)
	for inner != nil && p.absorbed[inner] {
		inner, _ = inner.Arms[0].Body.(*core.Match)
	}
	if inner == nil || arm.Guard != nil || !slices.Contains(core.PatternVars(pattern), p.onlyMatches(inner)) {
		written := parser.Arm{Pattern: p.pattern(pattern)}
		if arm.Guard != nil {
			written.Guard = p.term(arm.Guard)
		}
		written.Body = p.term(arm.Body)
		return []parser.Arm{written}
	}
	var arms []parser.Arm
	for _, finer := range inner.Arms {
		part := finer.Pattern
		finer.Pattern = normal.Replace(pattern, func(v *core.Var) core.Pattern {
			if v == p.onlyMatches(inner) {
				return part
			}
			return &core.VarPattern{Var: v}
		})
		arms = append(arms, p.arms(finer)...)
	}
	return arms
}

// pattern declares the variables of a pattern, and writes it.
func (p *printer) pattern(pattern core.Pattern) parser.Pattern {
	for _, v := range core.PatternVars(pattern) {
		if p.uses[v] > 0 {
			p.declare(&v.Binder, fallbackName(v))
		}
	}
	return p.declared(pattern)
}

// fallbackName is for a variable that the user gave no name.
func fallbackName(v *core.Var) string {
	if _, ok := core.Shape(v.Type).(*core.Arrow); ok {
		return "f"
	}
	return "r"
}

func (p *printer) declared(pattern core.Pattern) parser.Pattern {
	switch pattern := pattern.(type) {
	case *core.VarPattern:
		if p.uses[pattern.Var] > 0 {
			name, _ := p.mention(&pattern.Var.Binder).(*parser.Name)
			return varPattern(name.Text)
		}
	case *core.LiteralPattern:
		return &parser.LiteralPattern{Value: literal(pattern.Value)}
	case *core.OrPattern:
		return &parser.OrPattern{Alternatives: mapped(pattern.Alternatives, p.declared)}
	case *core.ConPattern:
		return p.conPattern(pattern.Con, mapped(pattern.Args, p.declared))
	}
	return varPattern("_")
}

func (p *printer) conPattern(con *core.Constructor, args []parser.Pattern) parser.Pattern {
	switch {
	case con == nil:
		return &parser.TuplePattern{Elems: args}
	case con.Decl.List && len(args) == 0:
		return &parser.ListPattern{}
	case con.Decl.List:
		if tail, ok := args[1].(*parser.ListPattern); ok {
			return &parser.ListPattern{Elems: slices.Concat(args[:1], tail.Elems)}
		}
		return &parser.ConsPattern{Head: args[0], Tail: args[1]}
	case con.Decl.Record:
		record := &parser.RecordPattern{}
		for i, arg := range args {
			record.Fields = append(record.Fields, parser.FieldPattern{Name: p.field(con, i), Pattern: arg})
		}
		return record
	default:
		return &parser.ConPattern{Name: p.names.Constructor(con), Args: args}
	}
}
