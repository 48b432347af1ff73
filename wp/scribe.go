package wp

import (
	"maps"
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// A scribe writes formulas back as core terms, which a user could have written.
//
// A term that occurs twice is named by a `let`. Specifications are checked too, so a term that is
// only safe where it stands, such as a division, may not be named further out than that. If it turns
// up again elsewhere, it is named as a function of `()`, which is checked where it is called.
type scribe struct {
	*machine
	// known says what stands for each parameter and input, and for their parts.
	known map[*smt.Term]core.Term
	// typeVars gives the type parameter behind each sort, and typeTests lists their predicates.
	typeVars  map[*ty]*core.TypeVar
	typeTests []*smt.Term
	// equals has the symbol that keeps an equation as it is written, for each sort.
	equals map[*smt.Sort]*smt.Symbol

	region *region
	// mentions counts the parents of each term, and written holds those that some region has named.
	mentions map[*smt.Term]int
	written  map[*smt.Term]bool
	homes    map[*smt.Term]*region
	traits   map[*smt.Term]traits
}

// A region is a place for `let`s: the body of a binder, or a term that is only read under a condition.
type region struct {
	outer *region
	depth int
	names map[*smt.Term]core.Term
	lets  []*core.Let
}

// traits are what must be known of a term before it is written.
type traits struct {
	// size counts its nodes as a tree, up to a little above smallTerm.
	size int
	// partial is true if it may raise an obligation, and logical if it is a prop that is no bool.
	partial, logical bool
}

// smallTerm is the size up to which a term is repeated rather than named.
const smallTerm = 5

func newScribe(m *machine, c *callee) *scribe {
	r := &scribe{
		machine: m, known: map[*smt.Term]core.Term{}, typeVars: map[*ty]*core.TypeVar{},
		equals: map[*smt.Sort]*smt.Symbol{}, traits: map[*smt.Term]traits{},
	}
	for i, t := range c.typeArgs {
		r.typeVars[t.blank], r.typeTests = c.def.TypeParams[i], append(r.typeTests, t.predicate)
	}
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

// read writes a closed formula.
func (r *scribe) read(formula *smt.Term) core.Term {
	r.mentions, r.written, r.homes = map[*smt.Term]int{}, map[*smt.Term]bool{}, map[*smt.Term]*region{}
	// In source, whatever has the shape of a type parameter has that type.
	for _, test := range r.typeTests {
		formula = r.Substitute(formula, []*smt.Term{test}, []*smt.Term{r.Lambda(r.Const("x", test.Sort.Args[0]), r.True())})
	}
	return r.under(nil, formula, func() core.Term { return r.formula(formula, true, true) })
}

func (r *scribe) count(t *smt.Term) {
	if r.mentions[t]++; r.mentions[t] == 1 && len(t.Vars) == 0 || t.Op == smt.OpNot {
		for _, arg := range t.Args {
			r.count(arg)
		}
	}
}

// within writes a term in a region of its own.
func (r *scribe) within(write func() core.Term) core.Term {
	inner := &region{outer: r.region, names: map[*smt.Term]core.Term{}}
	if r.region != nil {
		inner.depth = r.region.depth + 1
	}
	r.region = inner
	body := write()
	r.region = inner.outer
	for _, let := range slices.Backward(inner.lets) {
		if local, ok := body.(*core.Local); ok && local.Var == let.Var {
			body = let.Value
		} else {
			let.Body, body = body, let
		}
	}
	return body
}

// under writes the body of a binder, whose variables have become the constants vars.
func (r *scribe) under(vars []*smt.Term, body *smt.Term, write func() core.Term) core.Term {
	r.count(body)
	return r.within(func() core.Term {
		for _, v := range vars {
			r.homes[v] = r.region
		}
		return write()
	})
}

// home is the outermost region in which all the variables of t are in scope.
func (r *scribe) home(t *smt.Term) *region {
	if r.homes[t] == nil {
		home := r.region
		for home.outer != nil {
			home = home.outer
		}
		for _, arg := range t.Args {
			if inner := r.home(arg); inner.depth > home.depth {
				home = inner
			}
		}
		r.homes[t] = home
	}
	return r.homes[t]
}

func (r *scribe) isShared(t *smt.Term) bool {
	return r.mentions[t] > 1 && r.traitsOf(t).size > smallTerm
}

// value writes any term. A formula becomes a bool if it can.
func (r *scribe) value(t *smt.Term) core.Term {
	if known := r.known[t]; known != nil {
		return known
	}
	if !r.isShared(t) {
		return r.spell(t)
	}
	for scope := r.region; scope != nil; scope = scope.outer {
		if name := scope.names[t]; name != nil {
			return name
		}
	}
	here, partial := r.region, r.traitsOf(t).partial
	defer func() { r.region = here }()
	if !partial || r.written[t] {
		r.region = r.home(t)
	}
	let := &core.Let{Var: core.NewVar(nameFor(t.Sort), r.entry.span, r.typeOfSort(t.Sort))}
	name := core.Term(core.Ref(let.Span, let.Var))
	if partial && r.written[t] {
		let.Var.Type, name = core.Func(core.Unit, let.Var.Type), core.Call(let.Span, name, &core.Literal{Type: core.Unit})
		let.Value = core.Fun(let.Span, []*core.Var{core.NewVar("_", let.Span, core.Unit)}, r.guarded(t))
	} else {
		let.Value = r.spell(t)
	}
	r.written[t], r.region.names[t], r.region.lets = true, name, append(r.region.lets, let)
	return name
}

func (r *scribe) guarded(t *smt.Term) core.Term {
	return r.within(func() core.Term { return r.spell(t) })
}

func nameFor(sort *smt.Sort) string {
	switch sort.Kind {
	case smt.BoolKind:
		return "c"
	case smt.IntKind:
		return "n"
	default:
		return "v"
	}
}

func (r *scribe) traitsOf(t *smt.Term) traits {
	found, known := r.traits[t]
	if known {
		return found
	}
	found = traits{size: 1, partial: r.mayFail(t), logical: r.isLogical(t)}
	for _, arg := range t.Args {
		if r.known[t] == nil {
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
		return !r.isEquation(t)
	default:
		return t.Op == smt.OpApply || t.Op == smt.OpSubstr
	}
}

// isLogical reports whether the head of t makes it a prop.
func (r *scribe) isLogical(t *smt.Term) bool {
	switch {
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
func (r *scribe) coreType(t *ty) core.Type {
	t = t.blank
	args := make([]core.Type, len(t.args))
	for i, arg := range t.args {
		args[i] = r.coreType(arg)
	}
	switch {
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
