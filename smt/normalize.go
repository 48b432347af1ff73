package smt

// The prover looks only this deep into a term, so that a step costs the same in a long program as
// in a short one. Entering a condition counts for several levels.
const (
	maxDepth       = 32
	conditionDepth = 8
)

// A normal is a term simplified by what the prover knows. It stops at conditionals that are undecided.
type normal struct {
	term  *Term
	split *Term // a condition that would take it further, or nil
}

type cachedNormal struct {
	normal
	version, depth int
}

func (p *Prover) normalize(t *Term, depth int) normal {
	if t.isLiteral() {
		return normal{term: t}
	}
	if cached := p.normals.get(t); cached.version == p.version && cached.depth <= depth {
		return cached.normal
	}
	if depth > maxDepth || !p.spend(1) {
		return normal{term: t}
	}
	n := p.normalizeAfresh(t, depth)
	p.normals.set(t, cachedNormal{n, p.version, depth})
	if n.term != t && !n.term.isLiteral() {
		p.normals.set(n.term, cachedNormal{n, p.version, depth})
	}
	return n
}

func (p *Prover) normalizeAfresh(t *Term, depth int) normal {
	switch t.Op {
	case OpNot:
		n := p.normalize(t.Args[0], depth)
		return normal{p.b.Not(n.term), n.split}
	case OpAnd, OpOr:
		return p.normalizeJunction(t, depth)
	case OpIte:
		return p.normalizeConditional(t, depth)
	case OpSelect:
		return p.normalizeSelect(t, depth)
	case OpForall, OpLambda:
		return normal{term: p.recalled(t)}
	default:
	}
	var split *Term
	args := make([]*Term, 0, 4)
	for _, arg := range t.Args {
		n := p.normalize(arg, depth+1)
		args, split = append(args, n.term), newer(split, n.split)
	}
	if rebuilt := p.b.rebuild(t, args); rebuilt != t {
		return p.normalize(rebuilt, depth+1)
	}
	return p.lookUp(normal{t, split}, depth)
}

// newer prefers the later condition, whose conditional may hold the other.
func newer(s, t *Term) *Term {
	if s == nil || t != nil && t.ID > s.ID {
		return t
	}
	return s
}

// lookUp applies what is known to a term whose arguments are normal.
func (p *Prover) lookUp(n normal, depth int) normal {
	t := n.term
	if rewrite := p.about(t).rewrite; rewrite != nil {
		return p.normalize(rewrite, depth+1)
	}
	switch {
	case isComparison(t):
		if holds, known := p.compare(t); known {
			return normal{p.b.Bool(holds), n.split}
		}
	case t.Op == OpIs:
		if c := p.constructorOf(t.Args[0]); c != nil {
			return normal{p.b.Bool(c == t.Constructor), n.split}
		}
	case t.Op == OpConstruct:
		if whole := reassembled(t.Constructor, t.Args); whole != nil && p.constructorOf(whole) == t.Constructor {
			return normal{whole, n.split}
		}
	case t.Op == OpStrLen && t.Args[0].Op == OpConcat:
		return p.normalize(p.b.Add(p.b.StrLen(t.Args[0].Args[0]), p.b.StrLen(t.Args[0].Args[1])), depth+1)
	case onlyValue(t.Sort) != nil:
		return normal{term: p.b.Construct(onlyValue(t.Sort))}
	}
	return normal{p.recalled(t), n.split}
}

// condition decides a formula if it can. If not, split says what to try first.
func (p *Prover) condition(cond *Term, depth int) normal {
	atom, holds := unsigned(cond, true)
	if known := p.recalled(atom); known.Op == OpBool {
		return normal{term: p.b.signed(known, holds)}
	}
	n := p.normalize(atom, depth+conditionDepth)
	if n.term.Op == OpBool {
		return normal{term: p.b.signed(n.term, holds)}
	}
	// Bounds can speak of a conditional as it stands, but data must be taken apart from the inside.
	if n.split == nil || isComparison(atom) {
		return normal{cond, atom}
	}
	return normal{cond, n.split}
}

// normalizeJunction decides a conjunction or disjunction, or leaves it whole: to copy a long chain
// without its first link would be quadratic.
func (p *Prover) normalizeJunction(t *Term, depth int) normal {
	if known := p.recalled(t); known != t {
		return normal{term: known}
	}
	result := p.b.Bool(t.Op == OpAnd)
	for _, arg := range t.Args {
		if !p.spend(1) {
			return normal{term: t}
		}
		switch n := p.condition(arg, depth); {
		case n.term.isBool(t.Op == OpOr):
			return n
		case n.term.Op != OpBool:
			result = t
		}
	}
	if result == t {
		return normal{t, t}
	}
	return normal{term: result}
}

func (p *Prover) normalizeConditional(t *Term, depth int) normal {
	for t.Op == OpIte {
		if !p.spend(1) {
			return normal{term: t}
		}
		cond := p.condition(t.Args[0], depth)
		if cond.term.Op != OpBool {
			return normal{t, cond.split}
		}
		t = arm(t, cond.term.IsTrue())
	}
	return p.normalize(t, depth+1)
}

// normalizeSelect reads through the stores whose keys are known to be other ones.
func (p *Prover) normalizeSelect(t *Term, depth int) normal {
	array, key := t.Args[0], p.normalize(t.Args[1], depth+1)
	for array.Op == OpStore && p.spend(1) {
		same := p.condition(p.b.Eq(array.Args[1], key.term), depth)
		if same.term.IsTrue() {
			return p.normalize(array.Args[2], depth+1)
		}
		if !same.term.IsFalse() {
			return p.lookUp(normal{p.b.node(OpSelect, t.Sort, array, key.term), same.split}, depth)
		}
		array = array.Args[0]
	}
	rest := p.normalize(array, depth+1)
	if rebuilt := p.b.Select(rest.term, key.term); rebuilt != t {
		return p.normalize(rebuilt, depth+1)
	}
	return p.lookUp(normal{t, newer(rest.split, key.split)}, depth)
}
