package wp

import (
	"slices"

	"dm4f/smt"
)

// simplified is a formula without the parts that are decided where they stand.
func (r *scribe) simplified(formula, given *smt.Term) *smt.Term {
	r.allowQuestions()
	return r.prune(formula, r.inside(nil, given))
}

func (r *scribe) prune(formula *smt.Term, at *region) *smt.Term {
	if formula = r.Replace(r.keepingVariables(formula), r.anyValue); !r.mayAsk() {
		return formula
	}
	p := &pruner{scribe: r, root: at, parents: map[*smt.Term]int{}, done: map[*smt.Term]*smt.Term{}}
	count(p.parents, formula)
	return p.condition(formula, at)
}

// keepingVariables has each written quantifier mention its variables of a type parameter other than by that type.
// Otherwise they would be dropped, as if the type had a value.
func (r *scribe) keepingVariables(formula *smt.Term) *smt.Term {
	kept := map[*smt.Term]*smt.Term{}
	r.NewWalker().Walk(formula, func(t *smt.Term) {
		if t.Op != smt.OpForall || !t.Closed() || len(r.anyValue) == 0 {
			return
		}
		o := r.open(t)
		for _, v := range o.vars {
			if v.Sort.Kind == smt.OpaqueKind && !r.notes.variables[v].ofRun && !r.Mentions(r.Replace(o.body, r.anyValue), v) {
				o.body = r.Implies(r.equation(v, v), o.body)
				kept[t] = r.forall(o.vars, o.body)
			}
		}
	})
	return r.Replace(formula, kept)
}

// A pruner simplifies a term by the conditions around it. A term that is shared gets one form, by those of the root alone.
type pruner struct {
	*scribe
	root    *region
	parents map[*smt.Term]int
	done    map[*smt.Term]*smt.Term
}

// condition is term for a formula, which may be decided as a whole.
func (p *pruner) condition(t *smt.Term, at *region) *smt.Term {
	switch {
	case p.proves(at, t):
		return p.True()
	case p.proves(at, p.Not(t)):
		return p.False()
	}
	return p.term(t, at)
}

func (p *pruner) term(t *smt.Term, at *region) *smt.Term {
	if p.done[t] != nil {
		return p.done[t]
	}
	if p.parents[t] > 1 && t.Op != smt.OpNot {
		p.done[t] = p.parts(t, p.root)
		return p.done[t]
	}
	return p.parts(t, at)
}

func (p *pruner) parts(t *smt.Term, at *region) *smt.Term {
	switch {
	case p.known[t] != nil || t.Op == smt.OpLambda:
		// To a solver, two functions are equal only if they are written alike.
		return t
	case p.notes.binders[t.Symbol] != nil:
		return p.term(t.Args[1], at)
	case t.Op == smt.OpAnd || t.Op == smt.OpOr:
		return p.junction(t, at)
	case t.Op == smt.OpIte:
		return p.choice(t, at)
	case t.Op == smt.OpForall:
		o := p.open(t)
		if count(p.parents, o.body); !p.notes.variables[o.vars[0]].ofRun {
			// A quantified fact is easiest to prove again just as it was given.
			at = p.inside(nil, p.True())
		}
		return p.forall(o.vars, p.condition(o.body, at))
	case t.Op == smt.OpApply && t.Args[1].Op == smt.OpLambda && p.isWP(t.Args[0]):
		o := p.open(t.Args[1])
		count(p.parents, o.body)
		p.notes.variables[o.vars[0]] = variable{ty: p.usageOf(t.Args[0]).ty.shape().args[0].args[0]}
		return p.Apply(p.term(t.Args[0], at), p.Lambda(o.vars[0], p.condition(o.body, at)))
	}
	args := make([]*smt.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = p.term(arg, at)
	}
	pruned := p.Rebuild(t, args)
	if p.calls[pruned] == nil && p.calls[t] != nil {
		p.calls[pruned] = p.calls[t]
	}
	return pruned
}

// isWP reports whether a function is a WP that lacks only its postcondition.
func (p *pruner) isWP(fn *smt.Term) bool {
	t := p.usageOf(fn).ty
	return t != nil && t.shape().arrow != nil && t.shape().arrow.WP
}

func (p *pruner) choice(t *smt.Term, at *region) *smt.Term {
	cond := p.condition(t.Args[0], at)
	branch := choose(t.Sort.Kind == smt.BoolKind, p.condition, p.term)
	if cond.Op == smt.OpBool {
		return branch(choose(cond.IsTrue(), t.Args[1], t.Args[2]), at)
	}
	return p.Ite(cond, branch(t.Args[1], p.inside(at, cond)), branch(t.Args[2], p.inside(at, p.Not(cond))))
}

func (p *pruner) junction(t *smt.Term, at *region) *smt.Term {
	// open is what an operand says when it leaves the answer open.
	open := func(operand *smt.Term) *smt.Term { return choose(t.Op == smt.OpAnd, operand, p.Not(operand)) }
	args, regions := make([]*smt.Term, len(t.Args)), make([]*region, len(t.Args))
	for i, arg := range t.Args {
		if args[i], regions[i] = p.condition(arg, at), at; open(args[i]).IsFalse() {
			return args[i]
		}
		at = p.inside(at, open(args[i]))
	}
	// A test can also go if the next one implies it, and is safe without it.
	for i, next := range slices.Backward(args[1:]) {
		if !p.traitsOf(next).logical && p.proves(regions[i], p.Implies(open(next), open(args[i]))) && p.safety(next, regions[i]).IsTrue() {
			args[i], args[i+1] = next, open(p.True())
		}
	}
	return p.Rebuild(t, args)
}
