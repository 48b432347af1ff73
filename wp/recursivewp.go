package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A recursive WP that takes other WPs is unfolded only at calls on the path, since no formula says that
// an argument is a WP. A call under a quantifier is tied to those by being read as a pre/post pair,
// which the function was verified to be.

// asPair is that reading of a folded call, or nil if the call is not of such a function.
func (m *machine) asPair(c *callee, args []argument, app *smt.Term) value {
	if c.def.Group == nil || !c.ty.endsInWP() || m.inPattern || !m.hasBody(c.def) {
		return nil
	}
	t, last := c.ty, len(args)-1
	takesWP := slices.ContainsFunc(c.def.Captured, func(v *core.Var) bool { return m.evalType(v.Type, c.env).endsInWP() })
	for _, arg := range args[:last] {
		takesWP = takesWP || t.args[0].endsInWP()
		t, _ = m.result(t, arg.value)
	}
	if !takesWP || t.kind != arrowKind || !t.arrow.WP {
		return nil
	}
	fn := m.functions[app.Symbol]
	key := symbolKey{def: c.def, name: ".wp", at: m.blankOf(tupleKind, nil, c.typeArgs)}
	symbol := m.symbol(key, t, slices.Concat(m.surroundingTypes(c), fn.params[:last])...)
	m.pairs[symbol] = c.def
	whole := &sym{term: m.App(symbol, app.Args[:len(app.Args)-1]...), ty: t.blank}
	return m.applyWP(&typed{ty: t, inner: whole}, args[last].value, nil, nil)
}
