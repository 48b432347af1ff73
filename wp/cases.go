package wp

import (
	"slices"

	"dm4f/smt"
)

// Branches merge field by field. Where the parts of an outcome are only safe on one side, they read best, and can
// share most, if that side is written as a whole again.

// eachCase says something of an outcome, under a few of the conditions that choose several of its parts.
func (d *description) eachCase(outcome value, say func(value) *smt.Term) *smt.Term {
	left := fewCases
	var byCases func(v value) *smt.Term
	byCases = func(v value) *smt.Term {
		cond := d.commonCondition(v)
		if left--; cond == nil || left < 0 {
			return say(v)
		}
		return d.Ite(cond, byCases(d.sideOf(v, cond, 1)), byCases(d.sideOf(v, cond, 2)))
	}
	return d.eachShape(outcome, byCases)
}

// commonCondition is the latest that chooses several parts of v, of which one has obligations. It may be nil.
func (d *description) commonCondition(v value) (common *smt.Term) {
	var choices []*smt.Term
	eachTerm(v, func(t *smt.Term) {
		if t.Op == smt.OpIte && !slices.Contains(choices, t) {
			choices = append(choices, t)
		}
	})
	for _, t := range choices {
		cond := t.Args[0]
		repeats := slices.ContainsFunc(choices, func(other *smt.Term) bool { return other != t && other.Args[0] == cond })
		if repeats && !d.isAlwaysSafe(t) && (common == nil || cond.ID > common.ID) {
			common = cond
		}
	}
	return common
}

// sideOf is v with each part that cond chooses replaced by that argument of its conditional.
func (d *description) sideOf(v value, cond *smt.Term, arg int) value {
	switch v := v.(type) {
	case scalar:
		if v.Op == smt.OpIte && v.Args[0] == cond {
			return scalar{v.Args[arg]}
		}
	case *sym:
		if v.term.Op == smt.OpIte && v.term.Args[0] == cond {
			return &sym{term: v.term.Args[arg], ty: v.ty}
		}
	case *con:
		side := &con{ctor: v.ctor, ty: v.ty}
		for _, field := range v.fields {
			side.fields = append(side.fields, d.sideOf(field, cond, arg))
		}
		return side
	default:
	}
	return v
}
