package wp

import (
	"dm4f/core"
	"dm4f/smt"
)

// builtin is a primitive of the standard library at all its arguments. Maps and sets are the solver's arrays.
// The rest are symbols, which are read through at once. The solver is told of one only if it sees it whole.
func (m *machine) builtin(c *callee, args []argument, result *ty) value {
	fn := m.function(c, args, result)
	terms := make([]*smt.Term, len(args))
	for i, arg := range args {
		terms[i] = m.termOf(arg.value, fn.params[i])
	}
	var term *smt.Term
	switch c.def.Builtin {
	case core.StringOfInt:
		term = m.StringOfInt(terms[0])
	case core.StringLength:
		term = m.StrLen(terms[0])
	case core.StringSub:
		term = m.Substr(terms[0], terms[1], terms[2])
	case core.MapConst:
		term = m.ConstArray(m.sortOf(result), terms[0])
	case core.MapSel:
		term = m.Select(terms[0], terms[1])
	case core.MapUpd:
		term = m.Store(terms[0], terms[1], terms[2])
	case core.SetEmpty:
		term = m.ConstArray(m.sortOf(result), m.False())
	case core.SetAdd:
		term = m.Store(terms[1], terms[0], m.True())
	case core.SetRemove:
		term = m.Store(terms[1], terms[0], m.False())
	case core.SetMem:
		term = m.setMember(terms[0], terms[1])
	case core.SeqLength:
		term = m.readLength(terms[0], fn.params[0])
	case core.SeqIndex:
		term = m.readIndex(terms[0], terms[1], fn.params[0])
	case core.SetUnion, core.SetIntersect, core.SetSubset, core.SeqEmpty, core.SeqCreate, core.SeqUpd, core.SeqAppend, core.SeqSlice:
		term = m.App(fn.symbol, terms...)
	}
	return m.valueOf(term, result)
}

// builtBy is the primitive at the head of a term, if there is one.
func (m *machine) builtBy(term *smt.Term) core.Builtin {
	if term.Op == smt.OpApp && m.functions[term.Symbol] != nil {
		return m.functions[term.Symbol].builtin
	}
	return ""
}

// readThrough reads from a collection by the way that it was built, once for each place.
func (m *machine) readThrough(collection, place *smt.Term, read func() *smt.Term) *smt.Term {
	key := [2]*smt.Term{collection, place}
	if m.reads[key] == nil {
		m.spend()
		m.reads[key] = read()
	}
	return m.reads[key]
}

func (m *machine) setMember(x, set *smt.Term) *smt.Term {
	return m.readThrough(set, x, func() *smt.Term {
		switch m.builtBy(set) {
		case core.SetUnion:
			return m.Or(m.setMember(x, set.Args[0]), m.setMember(x, set.Args[1]))
		case core.SetIntersect:
			return m.And(m.setMember(x, set.Args[0]), m.setMember(x, set.Args[1]))
		default:
			return m.Select(set, x)
		}
	})
}

// readLength is the length of a sequence of type t, which may be ill built if nobody has checked it.
func (m *machine) readLength(s *smt.Term, t *ty) *smt.Term {
	switch {
	case m.offDomain:
		return m.rawLength(s, t)
	case m.unvouched:
		return m.Ite(m.wellBuilt(s, t), m.seqLength(s, t), m.rawLength(s, t))
	}
	return m.seqLength(s, t)
}

// readIndex is the same for an element.
func (m *machine) readIndex(s, i *smt.Term, t *ty) *smt.Term {
	switch {
	case m.offDomain:
		return m.rawIndex(s, i, t)
	case m.unvouched:
		return m.Ite(m.wellBuilt(s, t), m.seqIndex(s, i, t), m.rawIndex(s, i, t))
	}
	return m.seqIndex(s, i, t)
}

// seqLength is the length of a well-built sequence.
func (m *machine) seqLength(s *smt.Term, t *ty) *smt.Term {
	return m.readThrough(s, nil, func() *smt.Term {
		switch m.builtBy(s) {
		case core.SeqEmpty:
			return m.Int64(0)
		case core.SeqCreate:
			return s.Args[0]
		case core.SeqUpd:
			return m.seqLength(s.Args[0], t)
		case core.SeqAppend:
			return m.Add(m.seqLength(s.Args[0], t), m.seqLength(s.Args[1], t))
		case core.SeqSlice:
			return m.Sub(s.Args[2], s.Args[1])
		default:
			return m.rawLength(s, t)
		}
	})
}

func (m *machine) rawLength(s *smt.Term, t *ty) *smt.Term {
	symbol := m.symbol(symbolKey{name: "length", at: t.blank}, m.ints, t)
	m.lengths[symbol] = t.blank
	return m.App(symbol, s)
}

// seqIndex is the element of a sequence at a position that is within it.
func (m *machine) seqIndex(s, i *smt.Term, t *ty) *smt.Term {
	return m.readThrough(s, i, func() *smt.Term {
		if m.builtBy(s) == "" {
			return m.rawIndex(s, i, t)
		}
		return m.indexOfBuilt(s, i, t)
	})
}

func (m *machine) rawIndex(s, i *smt.Term, t *ty) *smt.Term {
	return m.App(m.symbol(symbolKey{name: "index", at: t.blank}, t.blank.args[0], t, m.ints), s, i)
}

func (m *machine) indexOfBuilt(s, i *smt.Term, t *ty) *smt.Term {
	choose := func(cond *smt.Term, yes, no func() *smt.Term) *smt.Term {
		switch {
		case cond.IsTrue():
			return yes()
		case cond.IsFalse():
			return no()
		}
		return m.Ite(cond, yes(), no())
	}
	switch m.builtBy(s) {
	case core.SeqCreate:
		return s.Args[1]
	case core.SeqUpd:
		return choose(m.Eq(i, s.Args[1]), func() *smt.Term { return s.Args[2] }, func() *smt.Term { return m.seqIndex(s.Args[0], i, t) })
	case core.SeqAppend:
		split := m.seqLength(s.Args[0], t)
		return choose(m.Lt(i, split),
			func() *smt.Term { return m.seqIndex(s.Args[0], i, t) },
			func() *smt.Term { return m.seqIndex(s.Args[1], m.Sub(i, split), t) })
	case core.SeqSlice:
		return m.seqIndex(s.Args[0], m.Add(s.Args[1], i), t)
	default:
		return m.rawIndex(s, i, t)
	}
}

func (m *machine) inBounds(s, i *smt.Term, t *ty) *smt.Term {
	return m.And(m.Le(m.Int64(0), i), m.Lt(i, m.seqLength(s, t)))
}

// wellBuilt is the condition under which each step that built a sequence was within bounds. Only then does it read as its parts say.
func (m *machine) wellBuilt(s *smt.Term, t *ty) *smt.Term {
	return m.readThrough(s, m.True(), func() *smt.Term {
		zero := m.Int64(0)
		switch m.builtBy(s) {
		case core.SeqCreate:
			return m.Le(zero, s.Args[0])
		case core.SeqUpd:
			return m.And(m.wellBuilt(s.Args[0], t), m.inBounds(s.Args[0], s.Args[1], t))
		case core.SeqAppend:
			return m.And(m.wellBuilt(s.Args[0], t), m.wellBuilt(s.Args[1], t))
		case core.SeqSlice:
			return m.And(m.wellBuilt(s.Args[0], t), m.Le(zero, s.Args[1]), m.Le(s.Args[1], s.Args[2]), m.Le(s.Args[2], m.seqLength(s.Args[0], t)))
		default:
			return m.True()
		}
	})
}

// sequenceFacts ties a built sequence to its length and elements, for when the solver meets it under another name.
func (m *machine) sequenceFacts(s *smt.Term, t *ty) *smt.Term {
	i := m.Const("i", m.IntSort())
	element := m.rawIndex(s, i, t)
	elements := m.Forall([]*smt.Term{i}, [][]*smt.Term{{element}}, m.Implies(m.inBounds(s, i, t), m.Eq(element, m.indexOfBuilt(s, i, t))))
	return m.Implies(m.wellBuilt(s, t), m.And(m.Eq(m.rawLength(s, t), m.seqLength(s, t)), elements))
}

// setFacts says what a union, an intersection or a subset test means.
func (m *machine) setFacts(app *smt.Term) *smt.Term {
	x := m.Const("x", app.Args[0].Sort.Args[0])
	vars := []*smt.Term{x}
	if m.builtBy(app) == core.SetSubset {
		return m.Eq(app, m.Forall(vars, nil, m.Implies(m.setMember(x, app.Args[0]), m.setMember(x, app.Args[1]))))
	}
	member := m.Select(app, x)
	triggers := [][]*smt.Term{{member}, {m.Select(app.Args[0], x)}, {m.Select(app.Args[1], x)}}
	return m.Forall(vars, triggers, m.Eq(member, m.setMember(x, app)))
}

// sameMembers spells out an equation between sets member by member. A solver's arrays do not by themselves
// carry a question about a part up to the whole, where a quantifier may be waiting for it.
func (m *machine) sameMembers(equation *smt.Term) *smt.Term {
	x := m.Const("x", equation.Args[0].Sort.Args[0])
	var triggers [][]*smt.Term
	var named []*smt.Term
	members := map[*smt.Term]*smt.Term{}
	var member func(set *smt.Term) *smt.Term
	member = func(set *smt.Term) *smt.Term {
		switch by := m.builtBy(set); {
		case members[set] != nil:
		case set.Op == smt.OpIte:
			members[set] = m.Ite(set.Args[0], member(set.Args[1]), member(set.Args[2]))
		case set.Op == smt.OpStore:
			named, members[set] = append(named, set.Args[1]), m.Ite(m.Eq(x, set.Args[1]), set.Args[2], member(set.Args[0]))
		case by == core.SetUnion:
			members[set] = m.Or(member(set.Args[0]), member(set.Args[1]))
		case by == core.SetIntersect:
			members[set] = m.And(member(set.Args[0]), member(set.Args[1]))
		default:
			members[set] = m.Select(set, x)
			triggers = append(triggers, []*smt.Term{members[set]})
		}
		return members[set]
	}
	agree, vars := m.Eq(member(equation.Args[0]), member(equation.Args[1])), []*smt.Term{x}
	if len(members) == len(triggers) {
		return m.True() // neither side is built from parts
	}
	facts := []*smt.Term{m.Forall(vars, triggers, agree)}
	for _, element := range named {
		facts = append(facts, m.Substitute(agree, vars, []*smt.Term{element}))
	}
	return m.Implies(equation, m.And(facts...))
}

// extendSequences adds the fact that two sequences are equal unless they differ somewhere.
func (m *machine) extendSequences(a, b *smt.Term, t *ty) {
	equal := m.Eq(a, b)
	if m.extensions[equal] != nil {
		return
	}
	i, element := m.Const("i", m.IntSort()), t.args[0]
	agree := m.equal(m.valueOf(m.seqIndex(a, i, t), element), m.valueOf(m.seqIndex(b, i, t), element), element)
	m.extensions[equal] = m.Implies(m.And(m.wellBuilt(a, t), m.wellBuilt(b, t), m.Eq(m.seqLength(a, t), m.seqLength(b, t)), m.Implies(m.inBounds(a, i, t), agree)), equal)
}
