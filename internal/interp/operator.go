package interp

import (
	"math"
	"math/big"
	"math/bits"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/value"
)

// maxBits bounds an integer, as one multiplication of larger ones would outlast the whole budget.
const maxBits = 1 << 22

func (c *compiler) operator(t *core.Prim, tail bool) code {
	m := c.m
	switch t.Op {
	case core.And, core.Or, core.Implies:
		return c.connective(t)
	case core.AndAlso, core.OrElse:
		left, right, decisive := c.claim(t.Args[0]), c.result(t.Args[1], tail), t.Op == core.OrElse
		return func(f frame) value.Value {
			if m.truth(left(f)) == decisive {
				return value.Bool(decisive)
			}
			return right(f)
		}
	case core.Not, core.Negation:
		x := c.value(t.Args[0])
		return func(f frame) value.Value { return value.Bool(!m.truth(x(f))) }
	case core.Neg:
		x := c.value(t.Args[0])
		return func(f frame) value.Value { return m.subtract(value.Small(0), x(f)) }
	default:
		return m.binary(t, c.value(t.Args[0]), c.value(t.Args[1]))
	}
}

func (m *machine) binary(t *core.Prim, left, right code) code {
	switch t.Op {
	case core.Add:
		return func(f frame) value.Value { return m.add(left(f), right(f)) }
	case core.Sub:
		return func(f frame) value.Value { return m.subtract(left(f), right(f)) }
	case core.Mul:
		return func(f frame) value.Value { return m.multiply(left(f), right(f)) }
	case core.Div, core.Mod:
		return func(f frame) value.Value { return m.divide(t, left(f), right(f)) }
	case core.LessEq, core.Greater:
		ifAtMost := t.Op == core.LessEq
		return func(f frame) value.Value { return value.Bool(m.atMost(left(f), right(f)) == ifAtMost) }
	case core.GreaterEq, core.Less:
		ifAtLeast := t.Op == core.GreaterEq
		return func(f frame) value.Value {
			a := left(f)
			return value.Bool(m.atMost(right(f), a) == ifAtLeast)
		}
	case core.Concat:
		return func(f frame) value.Value {
			a, b := m.text(left(f)), m.text(right(f))
			m.spend((len(a) + len(b)) / bytesPerStep)
			return value.String(a + b)
		}
	default:
		ifEqual := t.Op != core.NotEqual && t.Op != core.NotSame
		return func(f frame) value.Value { return value.Bool(m.equal(left(f), right(f)) == ifEqual) }
	}
}

func smalls(a, b value.Value) (x, y value.Small, ok bool) {
	x, first := a.(value.Small)
	y, second := b.(value.Small)
	return x, y, first && second
}

func (m *machine) add(a, b value.Value) value.Value {
	if x, y, ok := smalls(a, b); ok && (x+y > x) == (y > 0) {
		return x + y
	}
	if isOpenNumber(a) {
		a, b = b, a
	}
	if moved, ok := shift(b, settled(a), 1); ok {
		return moved
	}
	if later, ok := postpone(core.Add, a, b); ok {
		return later
	}
	a = m.force(a)
	if moved, ok := shift(b, a, 1); ok {
		return moved
	}
	return m.large((*big.Int).Add, a, b)
}

func (m *machine) subtract(a, b value.Value) value.Value {
	if x, y, ok := smalls(a, b); ok && (x-y < x) == (y > 0) {
		return x - y
	}
	if moved, ok := shift(a, settled(b), -1); ok {
		return moved
	}
	if later, ok := postpone(core.Sub, a, b); ok {
		return later
	}
	b = m.force(b)
	if moved, ok := shift(a, b, -1); ok {
		return moved
	}
	return m.large((*big.Int).Sub, a, b)
}

func (m *machine) multiply(a, b value.Value) value.Value {
	if m.search != nil {
		if later, ok := postpone(core.Mul, a, b); ok {
			return later
		}
	}
	a, b = m.force(a), m.force(b)
	if x, y, ok := smalls(a, b); ok && bits.Len64(magnitude(x))+bits.Len64(magnitude(y)) < 64 {
		return x * y
	}
	m.spendOnProduct(a, b)
	return m.large((*big.Int).Mul, a, b)
}

func magnitude(x value.Small) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}

func (m *machine) divide(t *core.Prim, a, b value.Value) value.Value {
	if m.equal(b, value.Small(0)) {
		panic(failure(diag.Division, t.Span, "this divides by zero", named{quote(t.Args[1].At(), "divisor"), b}))
	}
	return m.quotient(t.Op, a, b)
}

// quotient is Euclidean: the remainder is never negative.
func (m *machine) quotient(op core.Op, a, b value.Value) value.Value {
	if by, small := settled(b).(value.Small); m.search != nil && small && 0 < by && by <= horizon {
		if later, ok := postpone(op, a, by); ok {
			return later
		}
	}
	a, b = m.force(a), m.force(b)
	if x, y, ok := smalls(a, b); ok && x != math.MinInt64 && y > 0 {
		quotient, remainder := x/y, x%y
		if remainder < 0 {
			quotient, remainder = quotient-1, remainder+y
		}
		if op == core.Div {
			return quotient
		}
		return remainder
	}
	m.spendOnProduct(a, b)
	if op == core.Div {
		return m.large((*big.Int).Div, a, b)
	}
	return m.large((*big.Int).Mod, a, b)
}

// spendOnProduct charges for Karatsuba's method, roughly.
func (m *machine) spendOnProduct(a, b value.Value) {
	x, y := value.BigInt(a).BitLen()/64, value.BigInt(b).BitLen()/64
	m.spend(max(x, y) * int(math.Sqrt(float64(min(x, y)))) / 3)
}

func (m *machine) large(op func(result, x, y *big.Int) *big.Int, a, b value.Value) value.Value {
	result := op(new(big.Int), value.BigInt(m.force(a)), value.BigInt(m.force(b)))
	if result.BitLen() > maxBits {
		panic(pastLimit("an integer has more than %d bits", maxBits))
	}
	m.spend(2 + result.BitLen()/(32*bytesPerStep))
	return value.Int(result)
}

func (m *machine) atMost(a, b value.Value) bool {
	if x, y, ok := smalls(a, b); ok {
		return x <= y
	}
	if isFormula(a) || isFormula(b) {
		return m.formulaAtMost(a, b)
	}
	if a, b = settled(a), settled(b); isOpenNumber(a) || isOpenNumber(b) {
		return m.splitAtMost(a, b)
	}
	return value.Compare(a, b) <= 0
}

func (m *machine) text(v value.Value) string { return string(m.force(v).(value.Text)) }
