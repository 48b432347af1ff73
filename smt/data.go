package smt

// Construct applies a constructor.
func (b *Builder) Construct(c *Constructor, args ...*Term) *Term {
	mustHaveSorts(c.Fields, args)
	if whole := reassembled(c, args); whole != nil && c.Sort.onlyCase() == c {
		return whole
	}
	return b.intern(&Term{Op: OpConstruct, Sort: c.Sort, Constructor: c}, args)
}

// reassembled is the term whose fields under c are args, in order, or nil.
func reassembled(c *Constructor, args []*Term) (whole *Term) {
	for i, arg := range args {
		if arg.Op != OpField || arg.Constructor != c || arg.Index != i || i > 0 && arg.Args[0] != whole {
			return nil
		}
		whole = arg.Args[0]
	}
	return whole
}

// Is tests whether c made t.
func (b *Builder) Is(c *Constructor, t *Term) *Term {
	mustHaveSort(c.Sort, t)
	cases := c.Sort.cases()
	switch {
	case t.Op == OpConstruct:
		return b.Bool(t.Constructor == c)
	case len(cases) == 1:
		return b.truth
	case len(cases) == 2 && c.Index == 1:
		return b.Not(b.Is(cases[0], t))
	case b.simplify && isSmallChoice(t):
		return b.Ite(t.Args[0], b.Is(c, t.Args[1]), b.Is(c, t.Args[2]))
	}
	return b.intern(&Term{Op: OpIs, Sort: b.BoolSort(), Constructor: c}, []*Term{t})
}

// Field selects a field of t. If c did not make t, the result is some unspecified function of t.
func (b *Builder) Field(c *Constructor, index int, t *Term) *Term {
	mustHaveSort(c.Sort, t)
	switch {
	case t.Op == OpConstruct && t.Constructor == c:
		return t.Args[index]
	case b.simplify && isSmallChoice(t):
		return b.Ite(t.Args[0], b.Field(c, index, t.Args[1]), b.Field(c, index, t.Args[2]))
	}
	return b.intern(&Term{Op: OpField, Sort: c.Fields[index], Constructor: c, Index: index}, []*Term{t})
}

func (b *Builder) equalFields(x, y *Term) *Term {
	if x.Constructor != y.Constructor {
		return b.falsity
	}
	return b.equalUnder(x.Constructor, x, y)
}

// equalUnder says that x and y are both made by c, of equal fields.
func (b *Builder) equalUnder(c *Constructor, x, y *Term) *Term {
	parts := []*Term{b.Is(c, x), b.Is(c, y)}
	for i := range c.Fields {
		parts = append(parts, b.Eq(b.Field(c, i, x), b.Field(c, i, y)))
	}
	return b.And(parts...)
}

// onlyValue is the constructor of a unit-like datatype, and nil for any other sort.
func onlyValue(sort *Sort) *Constructor {
	if c := sort.onlyCase(); c != nil && len(c.Fields) == 0 {
		return c
	}
	return nil
}
