package smt

import (
	"fmt"
	"slices"
)

// Forall quantifies over the constants vars. A trigger that a solver would refuse is dropped.
func (b *Builder) Forall(vars []*Term, triggers [][]*Term, body *Term) *Term {
	mustHaveSort(b.BoolSort(), body)
	parts := []*Term{body}
	for _, trigger := range triggers {
		parts = append(parts, b.node(OpTrigger, b.BoolSort(), trigger...))
	}
	if b.simplify {
		vars = b.eliminateVariables(vars, parts)
	}
	for i, part := range parts {
		parts[i] = b.abstract(part, vars)
	}
	return b.quantify(sortsOf(vars), parts[0], parts[1:])
}

// Exists is the dual of Forall, and is spelled with it.
func (b *Builder) Exists(vars []*Term, triggers [][]*Term, body *Term) *Term {
	return b.Not(b.Forall(vars, triggers, b.Not(body)))
}

// Eliminate gives the variables that a Forall would keep, and its body without the others.
func (b *Builder) Eliminate(vars []*Term, body *Term) (kept []*Term, rest *Term) {
	parts := []*Term{body}
	kept = b.eliminateVariables(vars, parts)
	return kept, parts[0]
}

// eliminateVariables applies the one-point rule to a body and its triggers, in place, and returns
// the variables that still occur.
func (b *Builder) eliminateVariables(vars, parts []*Term) []*Term {
	for _, v := range vars {
		if value := b.onlyRelevantValue(v, parts[0]); value != nil {
			for i, part := range parts {
				parts[i] = b.Substitute(part, []*Term{v}, []*Term{value})
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(vars), func(v *Term) bool {
		return !slices.ContainsFunc(parts, func(part *Term) bool { return b.Mentions(part, v) })
	})
}

// onlyRelevantValue finds a term without v such that body holds wherever v differs from it.
func (b *Builder) onlyRelevantValue(v, body *Term) *Term {
	const maxDisjuncts = 32
	budget := maxDisjuncts
	var search func(t *Term, holds bool) *Term
	search = func(t *Term, holds bool) *Term {
		t, holds = unsigned(t, holds)
		switch budget--; {
		case budget < 0 || int(t.newest) < v.ID:
		case t == v:
			return b.Bool(!holds)
		case t.Op == OpEq && !holds:
			return b.solve(t, v)
		case isDisjunction(t, holds):
			for _, arg := range t.Args {
				if value := search(arg, holds); value != nil {
					return value
				}
			}
		}
		return nil
	}
	return search(body, true)
}

// solve finds the term without unknown that an equation makes it equal, or nil.
func (b *Builder) solve(equation, unknown *Term) (value *Term) {
	switch x, y := equation.Args[0], equation.Args[1]; {
	case x == unknown:
		value = y
	case y == unknown:
		value = x
	case x.Sort.Kind == IntKind:
		d := difference(x, y)
		if i := slices.IndexFunc(d.monomials, func(m monomial) bool { return m.atom == unknown && m.factor.isUnit() }); i >= 0 {
			value = b.fromLinear(d.solvedFor(i))
		}
	}
	if value == nil || b.Mentions(value, unknown) {
		return nil
	}
	return value
}

// quantify binds variables that are already indices.
func (b *Builder) quantify(vars []*Sort, body *Term, triggers []*Term) *Term {
	if len(vars) == 0 || body.Op == OpBool || b.simplify && body.Closed() {
		return body
	}
	args := []*Term{body}
	for _, trigger := range triggers {
		if isUsableTrigger(trigger, len(vars)) {
			args = append(args, trigger)
		}
	}
	return b.intern(&Term{Op: OpForall, Sort: body.Sort, Vars: vars}, args)
}

func isUsableTrigger(trigger *Term, vars int) bool {
	for _, t := range trigger.Args {
		if len(t.Args) == 0 || t.Op == OpAdd || t.Op == OpScale || t.Op == OpLambda ||
			!slices.Contains(usedVariables(vars, t), true) {
			return false
		}
	}
	return !trigger.has(hasLogic) && !slices.Contains(usedVariables(vars, trigger), false)
}

// Lambda is the function that takes the constant v to body.
func (b *Builder) Lambda(v, body *Term) *Term {
	return b.lambda(b.FuncSort(v.Sort, body.Sort), b.abstract(body, []*Term{v}))
}

func (b *Builder) lambda(sort *Sort, body *Term) *Term {
	if body.Op == OpApply && body.Args[1].Op == OpBound && body.Args[1].Index == 0 && !usedVariables(1, body.Args[0])[0] {
		return b.shift(body.Args[0], -1)
	}
	return b.intern(&Term{Op: OpLambda, Sort: sort, Vars: sort.Args[:1]}, []*Term{body})
}

// Apply calls a function value, and reduces the call if that is a lambda or a choice among some.
func (b *Builder) Apply(f, x *Term) *Term {
	if !reduces(f) {
		return b.ApplyRaw(f, x)
	}
	mustHaveSort(f.Sort.Args[0], x)
	return memoized(&b.applications, [2]*Term{f, x}, func() *Term {
		if f.Op == OpLambda {
			return b.instantiate(f, x)
		}
		return b.Ite(f.Args[0], b.Apply(f.Args[1], x), b.Apply(f.Args[2], x))
	})
}

func reduces(f *Term) bool {
	return f.Sort.Kind == FuncKind &&
		(f.Op == OpLambda || f.Op == OpIte && (f.Args[1].has(hasLambda) || f.Args[2].has(hasLambda)))
}

// ApplyRaw is a call that is not reduced, now or after substitution. A solver knows nothing of
// a lambda but the equations ApplyRaw(f, x) = Apply(f, x) that it is given.
func (b *Builder) ApplyRaw(f, x *Term) *Term {
	mustHaveKind(FuncKind, f.Sort)
	mustHaveSort(f.Sort.Args[0], x)
	return b.node(OpApply, f.Sort.Args[1], f, x)
}

// Open is the body of a Forall or a Lambda at fresh constants.
func (b *Builder) Open(binder *Term) (vars []*Term, body *Term) {
	if len(binder.Vars) == 0 {
		panic(fmt.Sprintf("smt: %v binds nothing", binder))
	}
	for _, sort := range binder.Vars {
		vars = append(vars, b.Const("x", sort))
	}
	return vars, b.instantiate(binder, vars...)
}
