package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// A domain is a type whose variables have values. The zero domain is a type of which nothing is known.
type domain struct {
	hidden
	demand
	// shape gives the outermost form. It is never an Alias.
	shape core.Type
	// parts are the elements of a tuple or the arguments of a named type.
	parts []value.Value
	// inner is an arrow's parameter, or what a refinement or an inferred type stands over.
	inner *domain
	// rest is a refinement's predicate, an arrow's function from an argument to its contract, or a repr's contract.
	rest value.Value
}

// A contract is a computation type whose variables have values.
type contract struct {
	*core.Comp
	// value is the result or, in an effect, the repr.
	value *domain
	// inputs are those of the effect. A pair of computations has none, and no clauses.
	inputs                []*core.Var
	requires, ensures, wp value.Value
}

func (*contract) Kind() value.Kind { return value.Hidden }

// A demand says what there is to check about a value, beyond its shape.
type demand uint8

const (
	ofProvider demand = 1 << iota // refinements and postconditions
	ofUser                        // the refinements of parameters, and preconditions
	onCalls                       // some of these wait until a function is called
)

// matter reports whether anything is to be checked. A nil provider is trusted.
func (d demand) matter(provider *site) bool {
	return d&ofUser != 0 || d&ofProvider != 0 && provider != nil
}

// flipped is the demand of a function, given that of its parameter.
func (d demand) flipped() demand { return d&ofProvider<<1 | d&ofUser>>1 }

// domainCode builds a domain or a contract. Its demand is known beforehand, but for that of the type variables.
type domainCode struct {
	run  code
	uses []typeUse
	demand
}

// A typeUse is a type variable, and whether it stands to the left of an arrow.
type typeUse struct {
	*core.TypeVar
	flipped bool
}

func (d *domainCode) include(part domainCode) {
	d.demand |= part.demand
	for _, use := range part.uses {
		if !slices.Contains(d.uses, use) {
			d.uses = append(d.uses, use)
		}
	}
}

func (d domainCode) asParameter() domainCode {
	return domainCode{
		demand: d.flipped(),
		uses:   each(d.uses, func(use typeUse) typeUse { return typeUse{use.TypeVar, !use.flipped} }),
	}
}

// demands finds the demand of a domain without building it.
func (c *compiler) demands(d domainCode) func(frame) demand {
	variables := each(d.uses, func(use typeUse) code { return c.read(&use.Binder) })
	return func(f frame) demand {
		all := d.demand
		for i, variable := range variables {
			if own := variable(f).(*domain).demand; d.uses[i].flipped {
				all |= own.flipped()
			} else {
				all |= own
			}
		}
		return all
	}
}

func (c *compiler) domains(types []core.Type) []code {
	return each(types, func(t core.Type) code { return c.domain(t).run })
}

func (c *compiler) domain(t core.Type) domainCode {
	switch t := t.(type) {
	case core.Base:
		return domainCode{run: constant(&domain{shape: t})}
	case *core.TypeVar:
		if read := c.read(&t.Binder); read != nil {
			return domainCode{run: read, uses: []typeUse{{TypeVar: t}}}
		}
	case *core.Meta:
		if t.Solution != nil {
			return c.inferred(t)
		}
	case *core.Alias:
		return c.alias(t)
	case *core.Tuple, *core.Named, *core.Refined, *core.Arrow, *core.Repr:
		var d domainCode
		d.run = c.shared(func() code { return c.compound(t, &d) })
		return d
	}
	return domainCode{run: constant(&domain{})}
}

// inferred is a type whose refinements are a guess: values can be drawn from it, but none is checked against it.
func (c *compiler) inferred(t *core.Meta) domainCode {
	solution := c.domain(t.Solution)
	if c.trusting || solution.demand == 0 && len(solution.uses) == 0 {
		return solution
	}
	return domainCode{run: func(f frame) value.Value {
		inner := solution.run(f).(*domain)
		if inner.demand == 0 {
			return inner
		}
		return &domain{shape: t, inner: inner}
	}}
}

// alias builds an abbreviation without arguments once, as it is closed.
func (c *compiler) alias(t *core.Alias) domainCode {
	if len(t.Args)+len(t.Values) > 0 {
		return c.domain(t.Expansion)
	}
	d, known := c.m.aliases[t]
	if !known {
		build := c.m.compile(nil, func(own *compiler) code {
			d = own.domain(t.Expansion)
			return d.run
		})
		m := c.m
		d.run = c.shared(func() code { return func(frame) value.Value { return m.call(build) } })
		m.aliases[t] = d
	}
	return d
}

// compound compiles a type with parts, and records its demand in d.
func (c *compiler) compound(t core.Type, d *domainCode) code {
	var parts []code
	var inner, rest code
	addParts := func(types []core.Type) {
		for _, part := range types {
			compiled := c.domain(part)
			d.include(compiled)
			parts = append(parts, compiled.run)
		}
	}
	var waits demand
	switch t := t.(type) {
	case *core.Tuple:
		addParts(t.Elems)
	case *core.Named:
		addParts(t.Args)
		if t.Decl.Refines && t.Decl.Kind == core.Data {
			d.demand |= ofProvider
		}
		if t.Decl.HoldsFunctions {
			d.include(d.asParameter())
			waits = onCalls
		}
	case *core.Refined:
		base := c.domain(t.Var.Type)
		d.include(base)
		d.demand |= ofProvider
		inner, rest = base.run, c.clause(t.Prop, t.Var)
	case *core.Arrow:
		param := c.domain(t.Param.Type)
		d.include(param.asParameter())
		inner, rest, waits = param.run, c.dependent(t, d), onCalls
	case *core.Repr:
		comp := c.contract(t.Comp)
		d.include(comp)
		rest, waits = comp.run, onCalls
	default:
	}
	demands := c.demands(*d)
	return func(f frame) value.Value {
		built := &domain{shape: t, demand: demands(f), parts: evaluate(parts, f)}
		if inner != nil {
			built.inner = inner(f).(*domain)
		}
		if rest != nil {
			built.rest = rest(f)
		}
		if built.demand != 0 {
			built.demand |= waits | built.partsWait()
		}
		return built
	}
}

func (d *domain) partsWait() (waits demand) {
	if d.inner != nil {
		waits = d.inner.demand
	}
	for _, part := range d.parts {
		waits |= part.(*domain).demand
	}
	return waits & onCalls
}

// dependent is the function from an arrow's argument to its contract, or the contract itself if that is closed.
func (c *compiler) dependent(t *core.Arrow, d *domainCode) code {
	m, isClosed := c.m, false
	fn := c.function(varBinders(t.Param), func() code {
		var comp domainCode
		isClosed = c.closed(func() { comp = c.contract(t.Result) })
		d.include(comp)
		return comp.run
	})
	if !isClosed {
		return fn
	}
	return c.shared(func() code { return func(f frame) value.Value { return m.call(fn(f), value.Unit()) } })
}

// contractOf is what an arrow says of its call on arg.
func (m *machine) contractOf(arrow *domain, arg value.Value) *contract {
	if k, ok := arrow.rest.(*contract); ok {
		return k
	}
	return m.call(arrow.rest, arg).(*contract)
}

func (c *compiler) contract(comp *core.Comp) domainCode {
	d := c.domain(comp.Value())
	result := d.run
	var inputs []*core.Var
	if comp.Effect != nil {
		var outcome core.Type
		if inputs, outcome = core.Inputs(comp.Effect.Effect.Repr); outcome == nil {
			inputs, comp = nil, &core.Comp{Kind: comp.Kind, Effect: comp.Effect, Result: comp.Result}
		}
	}
	clause := func(t core.Term, adds demand) code {
		if t == nil {
			return constant(nil)
		}
		d.demand |= adds
		return c.clause(t)
	}
	requires, ensures, wp := clause(comp.Requires, ofUser), clause(comp.Ensures, ofProvider), clause(comp.WP, ofUser|ofProvider)
	d.run = func(f frame) value.Value {
		return &contract{Comp: comp, value: result(f).(*domain), inputs: inputs, requires: requires(f), ensures: ensures(f), wp: wp(f)}
	}
	return d
}

// fieldDomain is the type of the field that follows the earlier ones.
func (m *machine) fieldDomain(con *core.Constructor, typeArgs, earlier []value.Value) *domain {
	field := con.Fields[len(earlier)]
	build := m.fields[field]
	if build == nil {
		params := slices.Concat(typeBinders(con.Decl.Params), varBinders(con.Fields[:len(earlier)]...))
		build = m.compile(params, func(c *compiler) code { return c.domain(field.Type).run })
		m.fields[field] = build
	}
	var room [6]value.Value
	return m.call(build, append(append(room[:0], typeArgs...), earlier...)...).(*domain)
}

// bare is the domain without the refinements and guesses around it.
func (d *domain) bare() *domain {
	for {
		switch d.shape.(type) {
		case *core.Refined, *core.Meta:
			d = d.inner
		default:
			return d
		}
	}
}

func (d *domain) isArrow() bool {
	_, ok := d.shape.(*core.Arrow)
	return ok
}

func (d *domain) part(i int) *domain { return d.parts[i].(*domain) }

func spanOf(t core.Term) source.Span {
	if t == nil {
		return source.Span{}
	}
	return t.At()
}
