package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// A function that becomes a term has a value at every argument, also where it was never checked.
// Nothing may follow from those values.

// noteDomains records where a function of type t, and each function that it returns, means anything.
func (m *machine) noteDomains(t *ty) {
	for t = t.shape(); t.kind == arrowKind && !t.isBlank(); t = t.args[1].shape() {
		m.noteDomain(t, t.args[0], t.arrow.Result)
		if result := t.args[1].shape(); result.scoped && (result.kind == arrowKind || result.kind == computationKind) {
			// Its domain may depend on an argument that is not at hand.
			m.noteNowhere(result.blank)
			return
		}
	}
	if t.kind == computationKind {
		if m.noteDomains(t.base); t.comp.HasContract() {
			m.noteNowhere(t.blank)
		}
	}
}

func (m *machine) noteNowhere(t *ty) {
	for ; t.kind == arrowKind; t = t.args[1] {
		m.noteDomain(t, m.satisfying(t.args[0], m.Lambda(m.Const("x", m.sortOf(t.args[0])), m.False())), nil)
	}
}

// noteDomain records that a lambda of t's sort is arbitrary outside a domain, or wherever comp, which may be nil, requires something.
func (m *machine) noteDomain(t, domain *ty, comp *core.Comp) {
	if comp != nil && comp.Effect == nil && (comp.Requires != nil || comp.WP != nil) {
		m.noteNowhere(t.blank)
	}
	sort, generic := m.sortOf(t), domain.predicate != nil && !domain.open
	if domain.constrained && !generic && !domain.lazy && !slices.ContainsFunc(m.domains[sort], func(known *ty) bool { return same(known, domain) }) {
		if m.domains == nil {
			m.domains = map[*smt.Sort][]*ty{}
		}
		m.domains[sort] = append(m.domains[sort], domain)
	}
}

// inDomains is a condition under which every lambda of a sort means something at x.
func (m *machine) inDomains(sort *smt.Sort, x *smt.Term) *smt.Term {
	within := m.True()
	for _, domain := range m.domains[sort] {
		holds, exact := m.hasType(x, domain)
		within = m.And(within, holds, m.Bool(exact))
	}
	return within
}

// takesAnything reports whether each function in a value of type t takes all the values of its sort.
func (m *machine) takesAnything(t *ty) bool { return t.delicate && m.isTotal(t, nil) }

// isTotal is takesAnything for a part of the datatypes that are open.
func (m *machine) isTotal(t *ty, open []*core.TypeDecl) bool {
	switch t = t.shape(); {
	case !t.delicate:
		return true
	case t.kind == arrowKind:
		return t.arrow != nil && !t.arrow.Result.HasContract() && !t.args[0].constrained && !t.args[0].lazy && m.isTotal(t.args[1], open)
	case !t.isData() || t.isBlank():
		return false
	}
	total := !slices.ContainsFunc(t.args, func(arg *ty) bool { return !m.isTotal(arg, open) })
	if t.kind == namedKind && slices.Contains(open, t.decl) {
		return total && !slices.ContainsFunc(t.args, func(arg *ty) bool { return arg.constrained })
	}
	for _, ctor := range t.constructors() {
		m.eachField(t, ctor, func(_ int, field *ty) value {
			total = total && m.isTotal(field, append(open, t.decl))
			return nil
		})
	}
	return total
}

// isPlainlyInDomain reports whether a call needs no proof. Only there is a recursive function known to end.
func (m *machine) isPlainlyInDomain(c *callee, args []argument, result *ty) bool {
	app := m.applicationTerm(c, args, result)
	return m.silentValue(func() value {
		m.readCall(app, m.functions[app.Symbol].typeArgs, func(cond *smt.Term) {
			if !cond.IsTrue() {
				m.deadEnd()
			}
		})
		return done{}
	}) != nil
}

// An openUnfolding is a recursive group whose body is being evaluated, within some number of functions that become terms.
type openUnfolding struct {
	group   *core.Def
	lambdas int
	outer   *openUnfolding
}

// needsDomains reports whether the group being unfolded may end only within the domains of its functions.
// A postcondition is then best not made a term, which would have a value outside its domain.
func (m *machine) needsDomains() bool {
	return m.unfoldings != nil && !m.endsAnywhere(m.unfoldings.group) && !m.isUnchecked()
}

// isOpen reports whether a group's body is being evaluated, with no function become a term since.
func (m *machine) isOpen(group *core.Def) bool {
	for u := m.unfoldings; u != nil && u.lambdas == m.lambdas; u = u.outer {
		if u.group == group {
			return true
		}
	}
	return false
}

// groupsAround lists the recursive groups whose bodies def is part of, and that it calls, each by its first member. Its own is last.
func (m *machine) groupsAround(def *core.Def) []*core.Def {
	groups, known := m.around[def]
	if known {
		return groups
	}
	seen := map[*core.Def]bool{def: true}
	var visit core.Inspector
	visit.Term = func(t core.Term) {
		global, ok := t.(*core.Global)
		if !ok || seen[global.Def] {
			return
		}
		callee := global.Def
		if seen[callee] = true; slices.ContainsFunc(callee.Group, func(member *core.Def) bool { return encloses(member, def) }) {
			groups = append(groups, callee.Group[0])
		}
		if callee.Role == core.Nested {
			visit.VisitDef(callee)
		}
	}
	if def.Role == core.Nested {
		visit.VisitDef(def)
	}
	if def.Group != nil {
		groups = append(groups, def.Group[0])
	}
	remember(&m.around, def, groups)
	return groups
}

func encloses(outer, local *core.Def) (found bool) {
	core.Inspector{Term: func(t core.Term) {
		group, ok := t.(*core.LetRec)
		found = found || ok && slices.Contains(group.Defs, local)
	}}.VisitDef(outer)
	return found
}

// reentersAsTerm reports whether a call of def leads to a group from within a term that the group's own body made.
func (m *machine) reentersAsTerm(def *core.Def) bool {
	for u := m.unfoldings; u != nil && m.lambdas > 0; u = u.outer {
		if u.lambdas < m.lambdas && !m.endsAnywhere(u.group) && leadsTo(def, u.group, map[*core.Def]bool{}) {
			return true
		}
	}
	return false
}

// leadsTo reports whether def is in a group, or is a local function that may call it.
func leadsTo(def, group *core.Def, seen map[*core.Def]bool) bool {
	found := slices.Contains(def.Group, group)
	if !found && def.Role == core.Nested && !seen[def] {
		seen[def] = true
		core.Inspector{Term: func(t core.Term) {
			if global, ok := t.(*core.Global); ok {
				found = found || leadsTo(global.Def, group, seen)
			}
		}}.VisitDef(def)
	}
	return found
}

// junk is the value of a function outside its domain.
func (m *machine) junk(sort *smt.Sort) *smt.Term {
	if m.junks[sort] == nil {
		m.junks[sort] = m.Const("junk", sort)
	}
	return m.junks[sort]
}
