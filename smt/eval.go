package smt

import "slices"

// A value is a term's meaning in a model. Integers stay outside the builder, for speed.
// The zero value means that the model does not settle it.
type value struct {
	term   *Term
	number number
	isInt  bool
}

func intValue(n number) value { return value{number: n, isInt: true} }

func valueOf(t *Term) value {
	if t != nil && t.Op == OpInt {
		return intValue(t.number)
	}
	return value{term: t}
}

type evaluation struct {
	value
	version int
}

// valueTerm is the value of t as a term, or nil.
func (m *Model) valueTerm(t *Term) *Term {
	v := m.eval(t)
	if v.isInt {
		return m.b.integer(v.number)
	}
	return v.term
}

// is reports whether the formula t surely has the value holds.
func (m *Model) is(t *Term, holds bool) bool { return m.eval(t).term == m.b.Bool(holds) }

func (m *Model) eval(t *Term) value {
	if t.isLiteral() || t.isElement() {
		return valueOf(t)
	}
	if cached := m.b.evaluations.get(t); cached.version == m.version {
		return cached.value
	}
	if m.fuel--; m.fuel < 0 {
		return value{}
	}
	v := m.evalAfresh(t)
	m.b.evaluations.set(t, evaluation{v, m.version})
	return v
}

func (m *Model) evalAfresh(t *Term) value {
	switch t.Op {
	case OpConst:
		return valueOf(m.cell(t))
	case OpBound, OpTrigger:
		return value{}
	case OpAnd, OpOr:
		return m.evalJunction(t)
	case OpIte:
		if cond := m.eval(t.Args[0]).term; cond != nil {
			return m.eval(arm(t, cond.IsTrue()))
		}
		return value{}
	case OpAdd:
		return m.evalSum(t)
	case OpScale, OpMul, OpDiv, OpMod, OpLe:
		return m.evalArithmetic(t)
	case OpEq:
		if t.Args[0].Sort.Kind == IntKind {
			return m.evalArithmetic(t)
		}
	case OpForall:
		return valueOf(m.evalForall(t))
	case OpLambda:
		if m.reported != nil && t.Closed() {
			return m.eval(m.reported.script.closures.convert(t))
		}
		return value{term: t}
	default:
	}
	args, ok := m.argumentValues(t)
	if !ok {
		return value{}
	}
	return valueOf(m.operate(t, args))
}

func (m *Model) argumentValues(t *Term) ([]*Term, bool) {
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		if args[i] = m.valueTerm(arg); args[i] == nil {
			return nil, false
		}
	}
	return args, true
}

func (m *Model) evalJunction(t *Term) value {
	result := m.b.Bool(t.Op == OpAnd)
	for _, arg := range t.Args {
		if v := m.eval(arg); v.term == nil {
			result = nil
		} else if v.term.isBool(t.Op == OpOr) {
			return v
		}
	}
	return value{term: result}
}

func (m *Model) evalSum(t *Term) value {
	var sum number
	for _, arg := range t.Args {
		v := m.eval(arg)
		if !v.isInt {
			return value{}
		}
		sum = sum.add(v.number)
	}
	return intValue(sum)
}

func (m *Model) evalArithmetic(t *Term) value {
	left, right := m.eval(t.Args[0]), m.eval(t.Args[1])
	x, y := left.number, right.number
	switch {
	case !left.isInt || !right.isInt || x.bitLen()+y.bitLen() > maxFoldedBits:
		return value{}
	case t.Op == OpLe:
		return value{term: m.b.Bool(x.cmp(y) <= 0)}
	case t.Op == OpEq:
		return value{term: m.b.Bool(x.cmp(y) == 0)}
	case t.Op == OpMul || t.Op == OpScale:
		return intValue(x.mul(y))
	case y.is(0):
		return valueOf(m.cell(m.b.node(t.Op, t.Sort, m.b.integer(x), m.b.integer(y))))
	}
	quotient, remainder := x.divMod(y)
	if t.Op == OpDiv {
		return intValue(quotient)
	}
	return intValue(remainder)
}

// operate applies t's operation to values. It returns nil if the result is not settled.
func (m *Model) operate(t *Term, args []*Term) *Term {
	b := m.b
	switch t.Op {
	case OpEq:
		return m.equal(args[0], args[1])
	case OpSelect:
		return m.read(args[0], args[1])
	case OpStore, OpConstArray, OpConstruct:
		return b.intern(t, args)
	case OpApply:
		if args[0].Op == OpLambda {
			return m.valueTerm(b.Apply(args[0], args[1]))
		}
	case OpField:
		if args[0].Constructor == t.Constructor {
			return args[0].Args[t.Index]
		}
	case OpApp:
	default:
		if folded := b.rebuild(t, args); folded.isLiteral() {
			return folded
		}
		return nil
	}
	return m.cell(b.intern(t, args))
}

// cell is the value of a constant, or of an operation on values that the theories leave open.
func (m *Model) cell(t *Term) *Term {
	if v, ok := m.cells[t]; ok {
		return v
	}
	if m.reported != nil {
		if v, mentioned := m.reported.lookUp(t); mentioned {
			m.cells[t] = v
			return v
		}
	}
	switch t.Op {
	case OpConst:
		m.cells[t] = m.sample(t.Sort)
		return m.cells[t]
	case OpApp:
		return m.defaultOf(t.Symbol)
	default:
		return m.b.example(t.Sort)
	}
}

func (m *Model) defaultOf(f *Symbol) *Term {
	return memoized(&m.defaults, f, func() *Term { return m.sample(f.Result) })
}

func (m *Model) read(array, key *Term) *Term {
	for ; array.Op == OpStore; array = array.Args[0] {
		m.fuel--
		if same := m.equal(array.Args[1], key); same == nil {
			return nil
		} else if same.IsTrue() {
			return array.Args[2]
		}
	}
	return array.Args[0]
}

// equal compares values. It returns nil if it cannot tell.
func (m *Model) equal(x, y *Term) *Term {
	switch {
	case x == nil || y == nil:
		return nil
	case x == y:
		return m.b.truth
	case !x.has(hasArray|hasLambda) && !y.has(hasArray|hasLambda) || x.Constructor != y.Constructor:
		return m.b.falsity
	case x.Sort.Kind == FuncKind:
		return nil
	case x.Sort.Kind == ArrayKind:
		return m.equalArrays(x, y)
	}
	return m.allEqual(x.Args, y.Args)
}

func (m *Model) allEqual(xs, ys []*Term) *Term {
	result := m.b.truth
	for i := range xs {
		if same := m.equal(xs[i], ys[i]); same == nil {
			result = nil
		} else if same.IsFalse() {
			return same
		}
	}
	return result
}

func (m *Model) equalArrays(x, y *Term) *Term {
	xStores, xBase := storesOf(x)
	yStores, yBase := storesOf(y)
	var xs, ys []*Term
	for _, store := range slices.Concat(xStores, yStores) {
		if m.fuel < 0 {
			return nil
		}
		xs, ys = append(xs, m.read(x, store.Args[1])), append(ys, m.read(y, store.Args[1]))
	}
	stored, rest := m.allEqual(xs, ys), m.equal(xBase.Args[0], yBase.Args[0])
	switch {
	case stored == m.b.falsity || rest == m.b.truth:
		return stored
	case len(xs) == 0 || m.hasSpareValues(x.Sort.Args[0]):
		return rest
	}
	return nil // the stores may cover every key
}

// hasSpareValues reports whether a sort is surely infinite in the model.
func (m *Model) hasSpareValues(sort *Sort) bool {
	plainly := func(s *Sort) bool {
		return s.Kind == IntKind || s.Kind == StringKind || s.Kind == OpaqueKind && m.reported == nil
	}
	return plainly(sort) || slices.ContainsFunc(sort.Constructors, func(c *Constructor) bool {
		return slices.Contains(c.Fields, sort) || slices.ContainsFunc(c.Fields, plainly)
	})
}

// evalForall refutes a quantifier by its witness, or proves it with the model's values put in.
func (m *Model) evalForall(t *Term) *Term {
	const fuelPerProof = 50
	if !t.Closed() {
		return nil
	}
	if m.is(m.witness(t), false) {
		return m.b.falsity
	}
	if m.hopeful {
		return m.b.truth
	}
	if m.prover == nil {
		m.prover = m.b.NewProver()
	}
	m.fuel -= fuelPerProof
	m.prover.credited = m.b.size // no reserve: evaluation is repeated too often
	if goal := m.specialize(t); memoized(&m.proofs, goal, func() bool { return m.prover.Proves(goal) }) {
		return m.b.truth
	}
	return nil
}

func (m *Model) witness(forall *Term) *Term {
	return memoized(&m.witnesses, forall, func() *Term {
		_, body := m.b.Open(forall)
		return body
	})
}

// specialize replaces what a quantifier's body takes from the model by its value, where that is known.
func (m *Model) specialize(forall *Term) *Term {
	return m.b.rewrite(forall, func(t *Term, depth int) *Term {
		m.fuel--
		switch {
		case depth == 0:
		case t.Closed():
			if v := m.valueTerm(t); v != nil {
				return v
			}
			return t
		case t.Op == OpApp && m.reported == nil && !m.hasCells(t.Symbol):
			return m.defaultOf(t.Symbol)
		}
		return nil
	})
}

func (m *Model) hasCells(f *Symbol) bool {
	m.fuel -= len(m.cells) / 8
	for cell := range m.cells {
		if cell.Symbol == f {
			return true
		}
	}
	return false
}
