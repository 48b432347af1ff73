package wp

import (
	"slices"

	"dm4f/smt"
)

// A specification sees a continuation only as its WP. So it cannot repeat a call that is given the continuation itself,
// as that of a function without a WP is. The contract then holds for any result of that call.

// isUnwritable reports whether t is the innermost call, with data for its result, around something that has no name.
func (d *description) isUnwritable(t *smt.Term) bool {
	isCall := t.Op == smt.OpApply || t.Op == smt.OpApp && d.functions[t.Symbol] != nil
	return isCall && t.Closed() && t.Sort.Kind != smt.FuncKind && slices.ContainsFunc(t.Args, d.lacksName)
}

func (d *description) lacksName(t *smt.Term) bool {
	lacks, known := d.nameless[t]
	if !known {
		lacks = d.junks[t.Sort] == t || d.symbolName(t) == "some" || !d.isUnwritable(t) && slices.ContainsFunc(t.Args, d.lacksName)
		d.nameless[t] = lacks
	}
	return lacks
}
