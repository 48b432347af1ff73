package interp

import (
	"cmp"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/value"
)

// A guard is a function that is held to an arrow type.
type guard struct {
	hidden
	fn    value.Value
	arrow *domain
	// provider answers for the results. It is nil if they are trusted.
	provider *site
	// user answers for the arguments once the function has been passed on. Until then, each call does.
	user *site
}

// usedAt is the guard once it is passed as a value: whoever passes it claims that it fits.
func (g *guard) usedAt(user *site) *guard {
	if g.user != nil || user == nil {
		return g
	}
	used := *g
	used.user = user
	return &used
}

func usedAt(v value.Value, user *site) value.Value {
	if g, ok := v.(*guard); ok {
		return g.usedAt(user)
	}
	return v
}

func (m *machine) guarded(fn value.Value, arrow *domain, provider *site) value.Value {
	if !arrow.matter(provider) {
		return fn
	}
	// A function that is handed down a recursion keeps its first guard and its latest.
	if outer, ok := fn.(*guard); ok && outer.arrow.shape == arrow.shape {
		if inner, ok := outer.fn.(*guard); ok && inner.arrow.shape == arrow.shape {
			fn = inner
		}
	}
	return &guard{fn: fn, arrow: arrow, provider: provider}
}

// applyGuard checks as many arguments as it can before it calls, so that the call is often a tail call.
func (m *machine) applyGuard(g *guard, args []value.Value, first *site) value.Value {
	if m.quiet {
		return m.jump(g.fn, args, first)
	}
	for i, arrow, at := 0, g.arrow, first; ; i, at = i+1, at.next {
		user := at
		if g.user != nil {
			user = g.user
		}
		if arrow.inner.demand != 0 {
			args[i] = m.checkArgument(args[i], arrow, user, g.provider)
		}
		k, more := m.contractOf(arrow, args[i]), i+1 < len(args)
		if k.Effect == nil {
			m.require(k, nil, user)
		}
		if !k.outlastsCall(g.provider) {
			return m.jump(g.fn, args, first)
		}
		if more && !k.HasContract() && k.value.isArrow() {
			arrow = k.value
			continue
		}
		result := usedAt(m.conclude(m.apply(g.fn, args[:i+1], first), k, user, g.provider), g.user)
		if !more {
			return result
		}
		return m.jump(result, args[i+1:], at.next)
	}
}

func (m *machine) checkArgument(arg value.Value, arrow *domain, user, provider *site) value.Value {
	name := ""
	if user.role == passing {
		name = "argument"
	}
	arg = m.checkAs(name, arg, arrow.inner, user.argument)
	if g, ok := arg.(*guard); ok && core.IsComputation(arrow.inner.shape) {
		// What a continuation is given is the result of the computation that calls it.
		return g.usedAt(provider)
	}
	return arg
}

// outlastsCall reports whether anything is left to check once the arguments and a pure precondition are.
func (k *contract) outlastsCall(provider *site) bool {
	return k.value.matter(provider) || provider != nil && k.HidesBody() || k.Effect != nil && (k.Requires != nil || k.WP != nil)
}

// conclude holds the result of a call to its contract. That of an effect waits for the inputs.
func (m *machine) conclude(result value.Value, k *contract, user, provider *site) value.Value {
	result = m.checkAs("result", result, k.value, provider)
	if k.Effect == nil {
		m.ensure(k, nil, result, provider)
		return result
	}
	if !k.HasContract() {
		return result
	}
	computation, runner := result, user.after(1)
	return &native{arity: len(k.inputs), run: func(inputs []value.Value) value.Value {
		if m.quiet {
			return m.jump(computation, inputs, runner)
		}
		m.require(k, inputs, user)
		if provider == nil || !k.HidesBody() {
			return m.jump(computation, inputs, runner)
		}
		outcome := m.callAt(runner, computation, inputs...)
		m.ensure(k, inputs, outcome, provider)
		return outcome
	}}
}

func (m *machine) require(k *contract, inputs []value.Value, user *site) {
	if k.Requires == nil && k.WP == nil || user.role == trusted {
		return
	}
	if m.refutes(user, func() bool { return m.precondition(k, inputs) }) {
		clause, span := k.requires, spanOf(k.Requires)
		if clause == nil {
			clause, span = k.wp, k.WP.At()
		}
		values := variables(clause)
		if k.Effect != nil {
			for i, name := range inputNames(k.Effect, k.Requires, k.WP) {
				values = append(values, named{name, inputs[i]})
			}
		}
		panic(user.blame(diag.Precondition, values...).because(span, m.culprits))
	}
}

func (m *machine) ensure(k *contract, inputs []value.Value, outcome value.Value, provider *site) {
	if provider == nil || !k.HidesBody() {
		return
	}
	if m.refutes(provider, func() bool { return m.allows(k, inputs, outcome) }) {
		name, span := "result", spanOf(k.Ensures)
		if k.Effect != nil {
			name = "outcome"
		}
		if k.WP != nil {
			span = k.WP.At()
		}
		panic(provider.blame(diag.Postcondition, named{name, outcome}).because(span, m.culprits))
	}
}

func (m *machine) precondition(k *contract, inputs []value.Value) bool {
	switch {
	case k.requires != nil:
		return m.truth(m.call(k.requires, m.starred(k.inputs, inputs)...))
	case k.wp != nil:
		return m.truth(m.call(k.wp, append(m.starred(k.inputs, inputs), m.always)...))
	}
	return true
}

// allows reports whether a contract permits an outcome. A WP does if it cannot rule that outcome out.
func (m *machine) allows(k *contract, inputs []value.Value, outcome value.Value) bool {
	switch {
	case k.ensures != nil:
		return m.truth(m.call(k.ensures, append(m.starred(k.inputs, inputs), outcome)...))
	case k.wp != nil:
		other := &native{arity: 1, run: func(args []value.Value) value.Value { return value.Bool(!m.equal(args[0], outcome)) }}
		return !m.truth(m.call(k.wp, append(m.starred(k.inputs, inputs), other)...))
	}
	return true
}

// check is v, once it is seen to belong to d as far as can be seen now. The functions in it are guarded.
func (m *machine) check(v value.Value, d *domain, provider *site) value.Value {
	return m.checkAs("", v, d, provider)
}

// checkAs is check for a value that is not the provider's own text, and so needs a name.
func (m *machine) checkAs(name string, v value.Value, d *domain, provider *site) value.Value {
	switch {
	case !d.matter(provider):
	case d.isArrow() && (provider == nil || provider.role != admitting):
		return m.guarded(usedAt(v, provider), d, provider)
	default:
		whole := v
		m.refutes(provider, func() bool {
			v = (&inspection{m, named{name, whole}, provider}).visit(whole, d)
			return true
		})
	}
	return v
}

// An inspection checks one value against its domain.
type inspection struct {
	m        *machine
	whole    named
	provider *site
}

func (in *inspection) visit(v value.Value, d *domain) value.Value {
	m := in.m
	if !d.matter(in.provider) {
		return v
	}
	m.spend(1)
	switch shape := d.shape.(type) {
	case *core.Refined:
		checked := in.visit(v, d.inner)
		if in.provider != nil && !m.truth(m.call(d.rest, v)) {
			panic(in.refuse(v, d, shape))
		}
		return checked
	case *core.Arrow:
		return m.guarded(usedAt(v, in.provider), d, in.ofCalls(v, d))
	case *core.Repr:
		user := m.inside
		if in.provider != nil && !in.provider.isInput() {
			user = in.provider
		}
		return m.conclude(v, d.rest.(*contract), user, in.ofCalls(v, d))
	default:
	}
	m.descend()
	v = in.parts(m.force(v), d)
	m.ascend()
	return v
}

// ofCalls is who answers for the calls of a function. An input must first be shown to keep every promise.
func (in *inspection) ofCalls(fn value.Value, d *domain) *site {
	if in.provider == nil || in.provider.role != admitting {
		return in.provider
	}
	provider := loopedSite(in.provider.span, admitted)
	in.m.probe(fn, d, provider)
	return provider
}

func (in *inspection) refuse(part value.Value, d *domain, refined *core.Refined) *stop {
	values := []named{{cmp.Or(in.whole.name, in.provider.valueName()), in.whole.value}}
	if in.whole.value.Kind() != part.Kind() {
		values = append(values, named{"part", part})
	}
	broken := in.provider.blame(diag.Refinement, append(values, variables(d.rest)...)...).because(refined.Prop.At(), in.m.culprits)
	if in.whole.name != "" && in.provider.role == passing {
		broken.message = "the " + in.whole.name + " of this function does not have its refined type"
	}
	return broken
}

func (in *inspection) parts(v value.Value, d *domain) value.Value {
	switch v := v.(type) {
	case *value.Datum:
		if d.demand&onCalls == 0 {
			in.plainData(v, d)
			return v
		}
		fields := slices.Clone(v.Fields)
		for i := range fields {
			fields[i] = in.visit(fields[i], in.m.partDomain(d, v.Con, v.Fields[:i]))
		}
		return value.Data(v.Con, fields...)
	case *value.Sequence:
		return value.Seq(each(v.Elems, func(elem value.Value) value.Value { return in.visit(elem, d.part(0)) }))
	case *value.Mapping:
		if v.Kind() == value.MapKind {
			keys, values := v.Entries()
			visit := func(entry value.Value) value.Value { return in.visit(entry, d.part(1)) }
			return value.Map(visit(v.Fallback), keys, each(values, visit))
		}
	}
	return v
}

// plainData checks data that needs no guard. It loops along the last field, so a long list takes no stack.
func (in *inspection) plainData(v *value.Datum, d *domain) {
	for len(v.Fields) > 0 {
		last := len(v.Fields) - 1
		for i, field := range v.Fields[:last] {
			in.visit(field, in.m.partDomain(d, v.Con, v.Fields[:i]))
		}
		d = in.m.partDomain(d, v.Con, v.Fields[:last])
		next, isData := v.Fields[last].(*value.Datum)
		if !isData || d.inner != nil || !d.matter(in.provider) {
			in.visit(v.Fields[last], d)
			return
		}
		v = next
	}
}

// partDomain is the type of the part of a tuple or a datum that follows the earlier ones.
func (m *machine) partDomain(d *domain, con *core.Constructor, earlier []value.Value) *domain {
	if con == nil {
		return d.part(len(earlier))
	}
	return m.fieldDomain(con, d.parts, earlier)
}

// checked compiles a term that must have a written type.
func (c *compiler) checked(x core.Term, t core.Type) code {
	m, run, provider := c.m, c.argument(x), loopedSite(x.At(), passing)
	trusting := c.trusting
	c.trusting = c.isSought(x.At())
	d := c.domain(t)
	c.trusting = trusting
	return func(f frame) value.Value { return m.check(usedAt(run(f), provider), d.run(f).(*domain), provider) }
}

func (c *compiler) ensure(t *core.Ensure) code {
	m, x, comp := c.m, c.argument(t.X), c.contract(t.Comp).run
	user, provider := c.site(t.Span, nil), loopedSite(t.X.At(), returning)
	return func(f frame) value.Value {
		k := comp(f).(*contract)
		if k.Effect == nil {
			m.require(k, nil, user)
		}
		return m.conclude(x(f), k, user, provider)
	}
}
