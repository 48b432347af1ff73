package smt

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// A number is an immutable, unbounded integer that allocates only beyond 63 bits.
type number struct {
	small int64    // never math.MinInt64, so that it can be negated
	large *big.Int // nil whenever small can hold the value
}

func small(n int64) number {
	if n == math.MinInt64 {
		return number{large: big.NewInt(n)}
	}
	return number{small: n}
}

// fromBig takes ownership of n.
func fromBig(n *big.Int) number {
	if n.IsInt64() {
		return small(n.Int64())
	}
	return number{large: n}
}

// big returns a value that the caller must not change.
func (x number) big() *big.Int {
	if x.large != nil {
		return x.large
	}
	return big.NewInt(x.small)
}

func bothSmall(x, y number) bool { return x.large == nil && y.large == nil }

func (x number) is(n int64) bool { return x.large == nil && x.small == n }

func (x number) isUnit() bool { return x.is(1) || x.is(-1) }

func (x number) sign() int {
	if x.large != nil {
		return x.large.Sign()
	}
	return cmp.Compare(x.small, 0)
}

func (x number) cmp(y number) int {
	if bothSmall(x, y) {
		return cmp.Compare(x.small, y.small)
	}
	return x.big().Cmp(y.big())
}

func (x number) neg() number {
	if x.large != nil {
		return fromBig(new(big.Int).Neg(x.large))
	}
	return number{small: -x.small}
}

func (x number) abs() number {
	if x.sign() < 0 {
		return x.neg()
	}
	return x
}

func (x number) add(y number) number {
	if sum := x.small + y.small; bothSmall(x, y) && (sum > x.small) == (y.small > 0) {
		return small(sum)
	}
	return fromBig(new(big.Int).Add(x.big(), y.big()))
}

func (x number) sub(y number) number { return x.add(y.neg()) }

func (x number) mul(y number) number {
	if bothSmall(x, y) && x.bitLen()+y.bitLen() < 64 {
		return number{small: x.small * y.small}
	}
	return fromBig(new(big.Int).Mul(x.big(), y.big()))
}

// divMod is Euclidean: the remainder is never negative. y is not zero.
func (x number) divMod(y number) (quotient, remainder number) {
	if !bothSmall(x, y) {
		q, r := new(big.Int).DivMod(x.big(), y.big(), new(big.Int))
		return fromBig(q), fromBig(r)
	}
	q, r := x.small/y.small, x.small%y.small
	if r < 0 {
		return small(q - int64(y.sign())), small(r + y.abs().small)
	}
	return small(q), small(r)
}

// floorDiv and ceilDiv round the quotient by a positive y.
func (x number) floorDiv(y number) number {
	quotient, _ := x.divMod(y)
	return quotient
}

func (x number) ceilDiv(y number) number { return x.neg().floorDiv(y).neg() }

func (x number) gcd(y number) number {
	if !bothSmall(x, y) {
		return fromBig(new(big.Int).GCD(nil, nil, x.big(), y.big()))
	}
	m, n := x.abs().small, y.abs().small
	for n != 0 {
		m, n = n, m%n
	}
	return number{small: m}
}

func (x number) bitLen() int {
	if x.large != nil {
		return x.large.BitLen()
	}
	return bits.Len64(uint64(max(x.small, -x.small)))
}

func (x number) hash() uint64 {
	if x.large == nil {
		return uint64(x.small)
	}
	h := uint64(x.large.Sign())
	for _, word := range x.large.Bits() {
		h = mix(h, uint64(word))
	}
	return h
}

func (x number) String() string {
	if x.large != nil {
		return x.large.String()
	}
	return strconv.FormatInt(x.small, 10)
}
