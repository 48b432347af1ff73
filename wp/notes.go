package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

// notes keep what source has and formulas lack: the names and the refined types of variables.
// Only Describe takes them. When a program is checked they are nil, and each function here does nothing.
//
// A binder's note travels within its term, and so survives substitution. That of a quantifier is a trigger.
// That of a lambda is a symbol around its body, applied to what else its parameter must meet, and to the body.
type notes struct {
	// variables describes the unknowns, and binders the variables of each symbol that is a note.
	variables map[*smt.Term]variable
	binders   map[*smt.Symbol][]variable
	symbols   []*smt.Symbol
	canWrite  func(core.Type) bool
	// running is false while the function's own inputs are made, whose parts have names.
	running bool
}

type variable struct {
	name string
	ty   *ty
	// follows is true of a part of a tuple other than the first.
	follows bool
	// ofRun is true if it stands for an unknown of the run, and not for a variable of some specification.
	ofRun bool
}

// keepsWhole reports whether an unknown record is to be one variable, and not one for each field.
func (n *notes) keepsWhole(t *ty) bool {
	return n != nil && n.running && t.kind == namedKind && !t.delicate
}

func (n *notes) named(constant *smt.Term, name string) *smt.Term {
	if n != nil {
		n.variables[constant] = variable{name: name}
	}
	return constant
}

// noteType records the type of a new unknown.
func (m *machine) noteType(v value, t *ty) {
	if m.notes == nil {
		return
	}
	amend := func(v value, change func(*variable)) {
		var term *smt.Term
		switch v := v.(type) {
		case scalar:
			term = v.Term
		case *sym:
			term = v.term
		case *con:
			if v.ctor == nil || v.ty.delicate {
				return
			}
			term = m.termOf(v, v.ty)
		default:
			return
		}
		noted := m.notes.variables[term]
		change(&noted)
		m.notes.variables[term] = noted
	}
	amend(v, func(noted *variable) { noted.ty = t })
	if tuple, ok := v.(*con); ok && tuple.ctor == nil {
		for i, part := range tuple.fields {
			amend(part, func(noted *variable) { noted.follows = i > 0 })
		}
	}
}

// readsBetterWhole reports whether two records are best merged as terms: one has no known fields, and they share none.
func (m *machine) readsBetterWhole(a, b value) bool {
	if m.notes == nil || !isPlainData(a) || !isPlainData(b) || !m.notes.keepsWhole(tagOf(a).blank) || !tagOf(a).blank.isProduct() {
		return false
	}
	x, y := m.termOf(a, tagOf(a)), m.termOf(b, tagOf(b))
	ctor := x.Sort.Constructors[0]
	for i := range ctor.Fields {
		if m.Field(ctor, i, x) == m.Field(ctor, i, y) {
			return false
		}
	}
	return x.Op != smt.OpConstruct || y.Op != smt.OpConstruct
}

// note applies the symbol for some variables.
func (m *machine) note(variables []variable, result *smt.Sort, args ...*smt.Term) *smt.Term {
	sorts := make([]*smt.Sort, len(args))
	for i, arg := range args {
		sorts[i] = arg.Sort
	}
	alike := func(a, b variable) bool {
		t := a.ty
		a.ty = b.ty
		return a == b && same(t, b.ty)
	}
	n := m.notes
	i := slices.IndexFunc(n.symbols, func(s *smt.Symbol) bool {
		return slices.Equal(s.Args, sorts) && slices.EqualFunc(n.binders[s], variables, alike)
	})
	if i < 0 {
		i, n.symbols = len(n.symbols), append(n.symbols, m.Symbol("note", sorts, result))
		n.binders[n.symbols[i]] = variables
	}
	return m.App(n.symbols[i], args...)
}

// noteBinders is the triggers for a quantifier over vars. Source has no use for those that were written.
func (m *machine) noteBinders(vars []*smt.Term, written [][]*smt.Term) [][]*smt.Term {
	if m.notes == nil {
		return written
	}
	variables := make([]variable, len(vars))
	for i, v := range vars {
		variables[i] = m.notes.variables[v]
		if t := variables[i].ty; t != nil {
			variables[i].ty = m.notes.closedPart(t)
		} else {
			variables[i].ty = m.unit
		}
	}
	return [][]*smt.Term{{m.note(variables, m.BoolSort(), vars...)}}
}

// noteParameters gives the term of a function the domains within which it was checked.
func (m *machine) noteParameters(fn *smt.Term, v value) *smt.Term {
	if m.notes == nil || fn.Op != smt.OpLambda {
		return fn
	}
	switch v := v.(type) {
	case *closure:
		param := v.lambda.Params[v.bound]
		if _, inferred := param.Type.(*core.Meta); !inferred && v.env.voice != starred {
			vars, body := m.Open(fn)
			return m.notedLambda(vars[0], param.Name, m.evalType(param.Type, v.env), body)
		}
	case *typed:
		return m.noteDomainsOf(fn, v.ty, parameterNames(v))
	default:
	}
	return fn
}

func (m *machine) noteDomainsOf(fn *smt.Term, t *ty, params []*core.Var) *smt.Term {
	if t = t.shape(); fn.Op != smt.OpLambda || t.arrow == nil || t.lazy || t.arrow.WP {
		return fn
	}
	vars, body := m.Open(fn)
	name := t.arrow.Param.Name
	if len(params) > 0 {
		name, params = params[0].Name, params[1:]
	}
	result, _ := m.result(t, m.valueOf(vars[0], t.args[0]))
	if m.notes.binders[body.Symbol] != nil {
		return m.Lambda(vars[0], m.App(body.Symbol, body.Args[0], m.noteDomainsOf(body.Args[1], result, params)))
	}
	return m.notedLambda(vars[0], name, t.args[0], m.noteDomainsOf(body, result, params))
}

func parameterNames(v value) []*core.Var {
	switch v := v.(type) {
	case *closure:
		return v.lambda.Params[v.bound:]
	case *typed:
		if len(v.got) == 0 {
			return parameterNames(v.inner)
		}
	default:
	}
	return nil
}

func (m *machine) notedLambda(x *smt.Term, name string, domain *ty, body *smt.Term) *smt.Term {
	closed, condition := m.notes.closedPart(domain), m.True()
	if !domain.open || domain.delicate && closed != domain || domain.isInert() {
		return m.Lambda(x, body)
	}
	if closed != domain {
		condition, _ = m.hasType(x, domain)
	}
	return m.Lambda(x, m.note([]variable{{name: name, ty: closed}}, body.Sort, condition, body))
}

// closedPart is as much of a type as can be written anywhere.
func (n *notes) closedPart(t *ty) *ty {
	for t.kind == refinedKind && !n.isClosed(t) {
		t = t.base
	}
	if !n.isClosed(t) {
		return t.blank
	}
	return t
}

func (n *notes) isClosed(t *ty) bool {
	switch {
	case t.isBlank():
		return true
	case t.predicate != nil:
		return !t.open
	case t.kind == refinedKind:
		closed := len(core.FreeVars(&core.Check{Type: t.refinement})) == 0
		core.Inspector{Type: func(t core.Type) {
			_, isVariable := t.(*core.TypeVar)
			closed = closed && !isVariable
		}}.VisitType(t.refinement)
		return closed && n.canWrite(t.written)
	case t.kind == computationKind, t.lazy, t.arrow != nil && (t.arrow.WP || t.arrow.Result.HasContract()):
		return false
	}
	return !slices.ContainsFunc(t.args, func(arg *ty) bool { return !n.isClosed(arg) })
}
