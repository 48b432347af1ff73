package wp

import (
	"maps"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// A scribe writes formulas back as core terms, which a user could have written.
type scribe struct {
	*machine
	// option is the standard type of that name.
	option *core.TypeDecl
	// known says what stands for each parameter and input, and for their parts.
	known map[*smt.Term]core.Term
	// inputs are the effect's, as far as they have been given.
	inputs []*core.Var
	// typeVars gives the type parameter behind each sort.
	typeVars map[*ty]*core.TypeVar
	// anyValue gives the predicate of each type parameter as source has it: whatever has that shape has that type.
	anyValue map[*smt.Term]*smt.Term
	// equals has the symbol that keeps an equation as it is written, for each sort.
	equals map[*smt.Sort]*smt.Symbol
	// expected gives the type of the place where a term was last written.
	expected map[*smt.Term]core.Type
	traits   map[*smt.Term]traits
	plains   map[*smt.Term]*smt.Term
	reasoner
	draft
}

// traits are what must be known of a term before it is written.
type traits struct {
	// size counts its nodes as a tree, up to a little above smallTerm.
	size int
	// partial is true if it may raise an obligation, and logical if it is a prop that is no bool.
	partial, logical bool
}

// A term is repeated rather than named up to the size smallTerm, and rather than guarded up to briefTerm.
const smallTerm, briefTerm = 5, 8

func newScribe(m *machine, c *callee, option *core.TypeDecl) *scribe {
	r := &scribe{
		machine: m, option: option, known: map[*smt.Term]core.Term{}, typeVars: map[*ty]*core.TypeVar{}, anyValue: map[*smt.Term]*smt.Term{},
		equals: map[*smt.Sort]*smt.Symbol{}, traits: map[*smt.Term]traits{}, expected: map[*smt.Term]core.Type{}, reasoner: newReasoner(m),
	}
	for i, t := range c.typeArgs {
		r.typeVars[t.blank], r.anyValue[t.predicate] = c.def.TypeParams[i], m.Lambda(m.Const("x", m.sortOf(t)), m.True())
	}
	r.plains = maps.Clone(r.anyValue)
	return r
}

// name says what stands for an unknown value, and so for each of its parts.
func (r *scribe) name(v value, as core.Term) {
	switch v := v.(type) {
	case scalar:
		r.known[v.Term] = as
	case *sym:
		r.known[v.term] = as
	case *typed:
		r.name(v.inner, as)
	case *con:
		for i, field := range v.fields {
			r.name(field, &core.Project{X: as, Con: v.ctor, Index: i})
		}
		if len(v.fields) > 0 && !v.ty.delicate {
			r.known[r.termOf(v, v.ty)] = as
		}
	default:
	}
}

// rebuild forgets the names of a tuple or a record and of those within it, so that they are written from their parts.
func (r *scribe) rebuild(v value) {
	if built, ok := v.(*con); ok && built.term != nil {
		delete(r.known, built.term)
		for _, field := range built.fields {
			r.rebuild(field)
		}
	}
}

// equation is `a == b`, safe from the simplifier.
func (r *scribe) equation(a, b *smt.Term) *smt.Term {
	if r.equals[a.Sort] == nil {
		r.equals[a.Sort] = r.Symbol("equals", []*smt.Sort{a.Sort, a.Sort}, r.BoolSort())
	}
	return r.App(r.equals[a.Sort], a, b)
}

func (r *scribe) isEquation(t *smt.Term) bool {
	return t.Op == smt.OpEq || t.Op == smt.OpApp && len(t.Args) == 2 && t.Symbol == r.equals[t.Args[0].Sort]
}

// symbolName is the name of one of the machine's own symbols at the head of t, such as "pre", or else "".
func (r *scribe) symbolName(t *smt.Term) string {
	if t.Op != smt.OpApp || r.functions[t.Symbol] != nil {
		return ""
	}
	return t.Symbol.Hint
}

func (r *scribe) traitsOf(t *smt.Term) traits {
	found, known := r.traits[t]
	if known {
		return found
	}
	found = traits{size: 1, partial: r.mayFail(t), logical: r.isLogical(t)}
	for _, arg := range t.Args {
		if r.known[t] == nil && arg.Op != smt.OpTrigger {
			inner := r.traitsOf(arg)
			found.size, found.partial = min(found.size+inner.size, smallTerm+1), found.partial || inner.partial
			found.logical = found.logical || inner.logical && t.Sort.Kind == smt.BoolKind
		}
	}
	r.traits[t] = found
	return found
}

func (r *scribe) mayFail(t *smt.Term) bool {
	switch t.Op {
	case smt.OpDiv, smt.OpMod:
		return t.Args[1].Op != smt.OpInt
	case smt.OpField:
		return len(t.Args[0].Sort.Constructors) > 1
	case smt.OpApp:
		return !r.isEquation(t) && r.notes.binders[t.Symbol] == nil
	default:
		return t.Op == smt.OpApply || t.Op == smt.OpSubstr
	}
}

// isLogical reports whether the head of t makes it a prop.
func (r *scribe) isLogical(t *smt.Term) bool {
	switch {
	case r.notes.binders[t.Symbol] != nil:
		return false
	case r.known[t] != nil:
		return endsInProp(core.TypeOf(r.known[t]))
	case r.isEquation(t):
		// A sort does not tell a prop from a bool, but a name's type does.
		return !hasEquality(r.typeOfSort(t.Args[0].Sort)) || slices.ContainsFunc(t.Args, func(side *smt.Term) bool {
			return r.known[side] != nil && !hasEquality(core.Erase(core.TypeOf(r.known[side])))
		})
	case t.Op == smt.OpApply:
		return r.isLogical(t.Args[0])
	case t.Op == smt.OpApp && r.functions[t.Symbol] != nil:
		return endsInProp(r.functions[t.Symbol].def.Type)
	}
	return t.Op == smt.OpForall || t.Op == smt.OpApp && t.Sort.Kind == smt.BoolKind && r.symbolName(t) != "index"
}

func endsInProp(t core.Type) bool {
	if arrow, ok := core.Shape(t).(*core.Arrow); ok {
		return endsInProp(arrow.Result.Result)
	}
	return core.Shape(t) == core.Prop
}

func hasEquality(t core.Type) bool {
	has := true
	core.Inspector{Type: func(t core.Type) {
		switch t := t.(type) {
		case *core.TypeVar:
			has = has && t.Eq
		case *core.Named:
			has = has && t.Decl.Eq
		case *core.Arrow:
			has = false
		case core.Base:
			has = has && t != core.Prop
		default:
		}
	}}.VisitType(t)
	return has
}

// coreType is the shape of t.
func (r *scribe) coreType(t *ty) core.Type { return r.writtenType(t.blank) }

// writtenType is a closed type as source.
func (r *scribe) writtenType(t *ty) core.Type {
	args := make([]core.Type, len(t.args))
	for i, arg := range t.args {
		args[i] = r.writtenType(arg)
	}
	switch {
	case t.refinement != nil:
		return t.written
	case t.kind == refinedKind:
		return r.writtenType(t.base)
	case t.kind == scalarKind:
		return map[*ty]core.Base{r.bools: core.Bool, r.ints: core.Int, r.strings: core.String}[t]
	case t.kind == opaqueKind:
		return r.typeVars[t]
	case t.kind == arrowKind:
		return core.Func(args[0], args[1])
	case t.kind == namedKind:
		return &core.Named{Decl: t.decl, Args: args}
	case t == r.unit:
		return core.Unit
	}
	return &core.Tuple{Elems: args}
}

func (r *scribe) typeOfSort(sort *smt.Sort) core.Type {
	if sort.Kind == smt.FuncKind {
		return core.Func(r.typeOfSort(sort.Args[0]), r.typeOfSort(sort.Args[1]))
	}
	return r.coreType(r.blankOfSort(sort))
}

func (r *scribe) blankOfSort(sort *smt.Sort) *ty {
	candidates := slices.Concat([]*ty{r.bools, r.ints, r.strings}, slices.Collect(maps.Keys(r.typeVars)), slices.Collect(maps.Values(r.interned)))
	candidates = slices.DeleteFunc(candidates, func(t *ty) bool { return t.sort != sort })
	// A set and a map to bool have one sort.
	if i := slices.IndexFunc(candidates, func(t *ty) bool { return t.decl != nil && t.decl.Kind == core.SetType }); i >= 0 {
		return candidates[i]
	}
	return candidates[0]
}

func (r *scribe) refusal(what string) *diag.Diagnostic {
	return diag.New(diag.Unsupported, r.entry.span, "the WP of `%s` cannot be written as source: it depends on %s", r.entry.name, what)
}
