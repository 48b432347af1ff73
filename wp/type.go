package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/smt"
)

type kind uint8

const (
	scalarKind kind = iota
	opaqueKind      // the values of a type variable, whatever its refinement
	tupleKind
	namedKind
	arrowKind
	computationKind
	refinedKind
)

// A ty is an evaluated type. Its terms are not evaluated, but closed over env.
//
// Each has a blank form, with nothing but its shape. Blank types are interned, one for each sort.
// As the type of a function or of data that holds one, blank means "not known": it neither promises nor demands.
type ty struct {
	kind kind
	// open is true if a value of the right shape may yet miss the type, and constrained if having it says anything.
	open, constrained bool
	// delicate is true if a term alone does not tell how a value may be used, as with functions.
	delicate bool
	// scoped is true if it holds a term, which may mention the variables around it.
	scoped bool
	// lazy is true of DM's types: a computation of one is checked where it runs.
	lazy  bool
	blank *ty
	// args are those of a tuple or named type, or the domain and result of an arrow.
	args []*ty
	decl *core.TypeDecl

	// base is refined by refinement, or else by predicate.
	base       *ty
	refinement *core.Refined
	predicate  *smt.Term
	// written is the type as a message should show it.
	written core.Type

	// arrow is nil if the type is blank. Of its args, the result is only good for its flags and its blank.
	arrow *core.Arrow
	// comp is that of a computation, whose base is its repr. isRepr is set if it is a pure value.
	comp   *core.Comp
	isRepr bool
	env    *env

	// sort and fields belong to blank types, and are filled in on demand.
	sort   *smt.Sort
	fields [][]*ty
}

// A typeTable interns blank types.
type typeTable struct {
	bools, ints, strings, unit *ty
	root                       *env
	interned                   map[typeKey]*ty
	aliases                    map[core.Type]*ty
	unitValue                  *con
}

// A typeKey is a type by its last argument, and the key of the same type without it.
type typeKey struct {
	kind       kind
	decl       *core.TypeDecl
	rest, last *ty
}

func (m *machine) initTypes() {
	scalarOf := func(sort *smt.Sort) *ty {
		t := &ty{sort: sort}
		t.blank = t
		return t
	}
	m.bools, m.ints, m.strings = scalarOf(m.BoolSort()), scalarOf(m.IntSort()), scalarOf(m.StringSort())
	m.root, m.interned, m.aliases = &env{}, map[typeKey]*ty{}, map[core.Type]*ty{}
	m.unit = m.blankOf(tupleKind, nil, nil)
	m.unitValue = &con{ty: m.unit}
}

func (t *ty) isBlank() bool { return t == t.blank }

// shape is t without its outermost refinements.
func (t *ty) shape() *ty {
	for t.kind == refinedKind {
		t = t.base
	}
	return t
}

// blankOf interns the blank type with the blanks of args.
func (m *machine) blankOf(k kind, decl *core.TypeDecl, args []*ty) *ty {
	key := typeKey{kind: k, decl: decl}
	if n := len(args); n > 1 {
		key.rest, key.last = m.blankOf(tupleKind, nil, args[:n-1]), args[n-1].blank
	} else if n == 1 {
		key.last = args[0].blank
	}
	t := m.interned[key]
	if t == nil {
		if len(m.interned) > MaxTypes {
			panic(m.limit("involves more than %d types", MaxTypes))
		}
		t = &ty{kind: k, decl: decl, args: make([]*ty, len(args))}
		t.delicate = k == arrowKind || decl != nil && (decl.HoldsFunctions || decl.TypeSensitive)
		t.constrained = decl != nil && decl.Refines
		for i, arg := range args {
			t.args[i] = arg.blank
			t.delicate, t.constrained = t.delicate || arg.delicate, t.constrained || arg.blank.constrained
		}
		t.constrained = t.constrained && !t.delicate
		t.blank, m.interned[key] = t, t
	}
	return t
}

// compound is a tuple or a named type.
func (m *machine) compound(k kind, decl *core.TypeDecl, args []*ty) *ty {
	blank := m.blankOf(k, decl, args)
	ownDelicacy := decl != nil && (decl.HoldsFunctions || decl.TypeSensitive)
	// A blank type that is delicate promises nothing, not even its datatype's own refinements.
	refines := decl != nil && decl.Refines || slices.ContainsFunc(args, func(arg *ty) bool { return arg.constrained })
	if !ownDelicacy && slices.Equal(args, blank.args) && (!refines || !blank.delicate) {
		return blank
	}
	t := &ty{kind: k, decl: decl, args: args, blank: blank, delicate: blank.delicate, open: ownDelicacy, constrained: decl != nil && decl.Refines}
	for _, arg := range args {
		t.scoped = t.scoped || arg.scoped
		t.open, t.constrained, t.lazy = t.open || arg.open, t.constrained || arg.constrained, t.lazy || arg.lazy && k == tupleKind
	}
	return t
}

// genericType stands for every type: any subset, perhaps empty, of a sort of which nothing is known.
func (m *machine) genericType(v *core.TypeVar) *ty {
	sort := &ty{kind: opaqueKind, sort: m.OpaqueSort(v.Name), written: v}
	sort.blank = sort
	t := m.satisfying(sort, m.Const("is_"+v.Name, m.FuncSort(sort.sort, m.BoolSort())))
	t.open = false // only a value of the type can stand where one is expected
	return t
}

// satisfying is the type of the values of base on which a predicate holds.
func (m *machine) satisfying(base *ty, predicate *smt.Term) *ty {
	return &ty{kind: refinedKind, base: base, blank: base.blank, predicate: predicate, open: true, constrained: true, delicate: base.delicate}
}

func (m *machine) evalTypes(types []core.Type, e *env) []*ty {
	if len(types) == 0 {
		return nil
	}
	evaluated := make([]*ty, len(types))
	for i, t := range types {
		evaluated[i] = m.evalType(t, e)
	}
	return evaluated
}

func (m *machine) evalType(t core.Type, e *env) *ty { return m.evalTypeAs(t, e, false) }

// evalTypeAs evaluates a type. If lazy, it is one of DM's.
func (m *machine) evalTypeAs(t core.Type, e *env, lazy bool) *ty {
	switch t := t.(type) {
	case core.Base:
		return [...]*ty{core.Unit: m.unit, core.Bool: m.bools, core.Int: m.ints, core.String: m.strings, core.Prop: m.bools}[t]
	case *core.TypeVar:
		return e.lookup(&t.Binder).(*ty)
	case *core.Meta:
		if _, plain := t.Solution.(core.Base); !plain {
			e = e.in(guessed)
		}
		return m.evalTypeAs(t.Solution, e, lazy)
	case *core.Alias:
		return m.evalAlias(t, e, lazy)
	case *core.Tuple:
		m.spend()
		elems := make([]*ty, len(t.Elems))
		for i, elem := range t.Elems {
			elems[i] = m.evalTypeAs(elem, e, lazy)
		}
		return m.compound(tupleKind, nil, elems)
	case *core.Named:
		m.spend()
		return m.compound(namedKind, t.Decl, m.evalTypes(t.Args, e))
	case *core.Refined:
		refined := m.satisfying(m.evalType(t.Var.Type, e), nil)
		refined.refinement, refined.written, refined.env, refined.scoped = t, t, e.hushed(), true
		return refined
	case *core.Arrow:
		return m.evalArrow(t, e.hushed(), lazy)
	case *core.Repr:
		computation := m.computation(t.Comp, e.hushed())
		computation.isRepr = true
		return computation
	}
	panic("unknown type")
}

func (m *machine) evalAlias(alias *core.Alias, e *env, lazy bool) *ty {
	closed := len(alias.Args)+len(alias.Values) == 0 && !lazy
	if closed {
		if t := m.aliases[alias.Expansion]; t != nil {
			return t
		}
		e = m.root
	}
	t := m.evalTypeAs(alias.Expansion, e, lazy)
	if t.refinement == alias.Expansion {
		t.written = alias
	}
	if closed {
		m.aliases[alias.Expansion], t.scoped = t, false
	}
	return t
}

func (m *machine) evalArrow(arrow *core.Arrow, e *env, lazy bool) *ty {
	m.spend()
	comp := arrow.Result
	t := &ty{kind: arrowKind, arrow: arrow, env: e, open: true, delicate: true, args: make([]*ty, 2)}
	t.args[0] = m.evalTypeAs(arrow.Param.Type, e, lazy)
	t.args[1] = m.resultOf(comp, e, lazy)
	t.lazy = lazy && (comp.Kind == core.Monadic || t.args[1].lazy)
	t.constrained = t.args[1].constrained || comp.HasContract() || arrow.WP
	t.scoped = t.args[0].scoped || t.args[1].scoped || comp.HasContract()
	t.blank = m.blankOf(arrowKind, nil, t.args)
	return t
}

// resultOf is the type of what a call yields.
func (m *machine) resultOf(comp *core.Comp, e *env, lazy bool) *ty {
	if comp.Effect != nil {
		return m.computation(comp, e)
	}
	return m.evalTypeAs(comp.Result, e, lazy && comp.Kind != core.Monadic)
}

// result is the type of what a function of type t yields for arg, and the scope of its contract.
func (m *machine) result(t *ty, arg value) (*ty, *env) {
	e := t.env.bind(&t.arrow.Param.Binder, arg)
	if result := t.args[1]; !result.scoped || t.arrow.Param.Name == "_" {
		return result, e
	}
	return m.resultOf(t.arrow.Result, e, t.lazy), e
}

func (m *machine) computation(comp *core.Comp, e *env) *ty {
	repr := m.repr(comp.Effect, m.evalType(comp.Result, e), e)
	return &ty{
		kind: computationKind, comp: comp, env: e, base: repr, blank: repr.blank,
		open: true, delicate: true, scoped: repr.scoped || comp.HasContract(), constrained: repr.constrained || comp.HasContract(),
	}
}

func (m *machine) repr(effect *core.Instance, result *ty, e *env) *ty {
	scope := m.root.bindTypes(effect.Effect.Params, m.evalTypes(effect.Args, e)).bind(&effect.Effect.Result.Binder, result)
	return m.evalTypeAs(effect.Effect.Repr, scope, true)
}

// same reports whether two types surely have the same values. It may miss that they do.
func same(a, b *ty) bool {
	if a == b {
		return true
	}
	if a.kind != b.kind || a.blank != b.blank || a.isBlank() || b.isBlank() {
		return false
	}
	switch a.kind {
	case tupleKind, namedKind:
		return slices.EqualFunc(a.args, b.args, same)
	case refinedKind:
		return a.refinement == b.refinement && a.predicate == b.predicate && a.env == b.env && same(a.base, b.base)
	case arrowKind:
		return a.arrow == b.arrow && a.env == b.env && a.lazy == b.lazy || a.isInert() && b.isInert()
	default:
		return false
	}
}

// isInert reports whether t is a function type that says nothing beyond its shape, to either side.
func (t *ty) isInert() bool {
	if t.kind != arrowKind || t.arrow == nil || t.arrow.Result.HasContract() || t.lazy {
		return false
	}
	plain := func(t *ty) bool { return !t.open && !t.delicate }
	return plain(t.args[0]) && (plain(t.args[1]) || t.args[1].isInert())
}

// checkedParam is the parameter of an arrow, or nil if nobody has checked the specifications in its type.
func (t *ty) checkedParam() *core.Var {
	if t.env.voice == guessed {
		return nil
	}
	return t.arrow.Param
}

// endsInWP reports whether t is the type of an effect's WPs.
func (t *ty) endsInWP() bool {
	t = t.shape()
	return t.arrow != nil && (t.arrow.WP || t.args[1].endsInWP())
}

// constructors lists those of a datatype. A tuple has one, which is nil.
func (t *ty) constructors() []*core.Constructor {
	if t.kind == tupleKind {
		return []*core.Constructor{nil}
	}
	return t.decl.Constructors
}

func (t *ty) isData() bool {
	return t.kind == tupleKind || t.kind == namedKind && t.decl.Kind == core.Data
}

func (t *ty) isRecursive() bool { return t != nil && t.blank.decl != nil && t.blank.decl.Recursive }

// isProduct reports whether every value of t has one known constructor, so that it is best kept apart.
func (t *ty) isProduct() bool {
	return t.kind == tupleKind || t.isData() && len(t.decl.Constructors) == 1 && !t.decl.Recursive
}

// eachField calls visit on the fields of a constructor of t with their types. A later type sees the values that visit gave.
func (m *machine) eachField(t *ty, ctor *core.Constructor, visit func(i int, field *ty) value) {
	if ctor == nil || t.isBlank() && !t.constrained {
		for i, field := range m.blankFields(t, ctor) {
			if ctor == nil {
				field = t.args[i]
			}
			visit(i, field)
		}
		return
	}
	e := m.root.bindTypes(t.decl.Params, t.args)
	for i, field := range ctor.Fields {
		e = e.bind(&field.Binder, visit(i, m.evalType(field.Type, e)))
	}
}

func (m *machine) blankFields(t *ty, ctor *core.Constructor) []*ty {
	if t = t.blank; ctor == nil {
		return t.args
	}
	if t.fields == nil {
		t.fields = make([][]*ty, len(t.decl.Constructors))
	}
	if t.fields[ctor.Index] == nil {
		e := m.root.bindTypes(t.decl.Params, t.args)
		for _, field := range ctor.Fields {
			t.fields[ctor.Index] = append(t.fields[ctor.Index], m.evalType(field.Type, e).blank)
		}
	}
	return t.fields[ctor.Index]
}
