package normal

import (
	"slices"

	"dm4f/core"
)

// An elimination is what is to be done with the value of each branch of a choice.
type elimination func(value) value

// choice is the value of a residual `if` or `match` of type t, which build writes. A choice between
// functions waits for its arguments, and takes them into the branches.
func (n *Normalizer) choice(t core.Type, then elimination, build func(core.Type, elimination) core.Term) value {
	switch shape := core.Shape(t).(type) {
	case *core.Arrow:
		return &function{param: variable(postName(shape), shape.Param.Type), apply: func(arg value) value {
			arg = n.share("k", arg)
			return n.choice(shape.Result.Value(), func(v value) value { return n.apply(then(v), arg) }, build)
		}}
	case *core.Tuple:
		if holdsFunction(shape) {
			parts := make([]value, len(shape.Elems))
			for i, part := range shape.Elems {
				parts[i] = n.choice(part, func(v value) value { return n.project(then(v), nil, i) }, build)
			}
			return &data{fields: parts}
		}
	default:
	}
	return residual{build(t, then)}
}

func unchanged(v value) value { return v }

func (n *Normalizer) branch(t core.Term, s scope, then elimination) core.Term {
	return n.block(func() value { return then(n.eval(t, s)) })
}

func (n *Normalizer) conditional(t *core.If, s scope) value {
	cond := n.quote(n.eval(t.Cond, s))
	yes, no := s.knowing(t.Cond, t.Then), s.knowing(negation(t.Cond), t.Else)
	if known, ok := cond.(*core.Literal); ok {
		if known.Bool {
			return n.eval(t.Then, yes)
		}
		return n.eval(t.Else, no)
	}
	return n.choice(s.shape(t.Type), unchanged, func(result core.Type, then elimination) core.Term {
		return &core.If{Cond: cond, Then: n.branch(t.Then, yes, then), Else: n.branch(t.Else, no, then), Type: result}
	})
}

func (n *Normalizer) match(t *core.Match, s scope) value {
	scrutinee := n.eval(t.Scrutinee, s)
	arms := slices.DeleteFunc(slices.Clone(t.Arms), func(arm core.Arm) bool { return fits(arm.Pattern, scrutinee) == never })
	if len(arms) == 0 {
		// Nothing reaches this match, but it still has to be written down.
		arms = t.Arms
	}
	if arms[0].Guard == nil && fits(arms[0].Pattern, scrutinee) == always {
		return n.eval(arms[0].Body, n.destructure(s.taking(t, arms[0]), arms[0].Pattern, scrutinee))
	}
	subject := n.quote(scrutinee)
	return n.choice(s.shape(t.Type), unchanged, func(result core.Type, then elimination) core.Term {
		return &core.Match{Scrutinee: subject, Type: result, Arms: mapped(arms, func(arm core.Arm) core.Arm {
			pattern, inner := n.rename(arm.Pattern, s.taking(t, arm))
			written := core.Arm{Pattern: pattern, Body: n.branch(arm.Body, inner, then)}
			if arm.Guard != nil {
				written.Guard = n.guarded(arm.Guard, inner)
			}
			return written
		})}
	})
}

// A fit says whether a pattern matches a value. The parts of a pattern combine by min.
type fit uint8

const (
	never fit = iota
	maybe
	always
)

// fits compares a pattern with a value, or with nil for any value.
func fits(p core.Pattern, v value) fit {
	switch p := p.(type) {
	case *core.VarPattern:
	case *core.LiteralPattern:
		if p.Value.Type != core.Unit {
			return maybe
		}
	case *core.OrPattern:
		return maybe
	case *core.ConPattern:
		result, fields := always, make([]value, len(p.Args))
		if known, ok := v.(*data); ok {
			if known.con != p.Con {
				return never
			}
			fields = known.fields
		} else if p.Con != nil && len(p.Con.Decl.Constructors) > 1 {
			return maybe
		}
		for i, arg := range p.Args {
			result = min(result, fits(arg, fields[i]))
		}
		return result
	}
	return always
}

// Irrefutable reports whether a pattern matches every value of its type.
func Irrefutable(p core.Pattern) bool { return fits(p, nil) == always }

// destructure binds the variables of a pattern that always fits v.
func (n *Normalizer) destructure(s scope, p core.Pattern, v value) scope {
	switch p := p.(type) {
	case *core.VarPattern:
		if p.Var != nil {
			return n.bind(s, p.Var, v)
		}
	case *core.ConPattern:
		known, ok := v.(*data)
		if !ok {
			pattern, inner := n.rename(p, s)
			n.pending = append(n.pending, &core.Match{Scrutinee: n.quote(v), Arms: []core.Arm{{Pattern: pattern}}})
			return inner
		}
		for i, arg := range p.Args {
			s = n.destructure(s, arg, known.fields[i])
		}
	case *core.LiteralPattern, *core.OrPattern:
	}
	return s
}

// rename copies a pattern with residual variables, and binds its own to them.
func (n *Normalizer) rename(p core.Pattern, s scope) (core.Pattern, scope) {
	fresh := map[*core.Var]*core.Var{}
	for _, v := range core.PatternVars(p) {
		fresh[v] = variable(v.Name, s.shape(v.Type))
		s, n.borrowed[fresh[v]] = s.with(v, residual{ref(fresh[v])}), s.borrowed
	}
	return Replace(p, func(v *core.Var) core.Pattern { return &core.VarPattern{Var: fresh[v]} }), s
}

// Replace copies a pattern, with another pattern in place of each variable.
func Replace(p core.Pattern, by func(*core.Var) core.Pattern) core.Pattern {
	within := func(p core.Pattern) core.Pattern { return Replace(p, by) }
	switch p := p.(type) {
	case *core.VarPattern:
		if p.Var != nil {
			return by(p.Var)
		}
	case *core.ConPattern:
		return &core.ConPattern{Con: p.Con, Args: mapped(p.Args, within)}
	case *core.OrPattern:
		return &core.OrPattern{Alternatives: mapped(p.Alternatives, within)}
	case *core.LiteralPattern:
	}
	return p
}
