package types

import (
	"reflect"
	"slices"

	"dm4f/core"
)

// identical reports whether two types surely have the same values: they are built alike, up to the names
// of bound variables, and mention no others. It may miss that they do.
func identical(a, b core.Type) bool {
	return comparison{steps: new(int)}.types(a, b)
}

// A comparison is of two things, each in its own scope.
type comparison struct {
	left, right *binding
	steps       *int
	// inOneScope is true if a variable that neither binds means the same to both.
	inOneScope bool
}

// A binding says what a variable, a type variable or a local definition stands for. The next one is further out.
type binding struct {
	name any
	next *binding
	// twin is the other side's binding, for a name that both sides bind at the same place.
	twin *binding
	// A name that is substituted stands for term or for t, as read in scope.
	term  core.Term
	t     core.Type
	scope *binding
}

func (b *binding) find(name any) *binding {
	for b != nil && b.name != name {
		b = b.next
	}
	return b
}

// bareTerm looks through substitutions.
func (b *binding) bareTerm(t core.Term) (core.Term, *binding) {
	switch u := t.(type) {
	case *core.Where:
		inner := b
		for i, v := range u.Subst.TypeVars {
			inner = &binding{name: v, next: inner, t: u.Subst.Types[i], scope: b}
		}
		for i, v := range u.Subst.Vars {
			inner = &binding{name: v, next: inner, term: u.Subst.Terms[i], scope: b}
		}
		return inner.bareTerm(u.Body)
	case *core.Local:
		if found := b.find(u.Var); found != nil && found.term != nil {
			return found.scope.bareTerm(found.term)
		}
	default:
	}
	return t, b
}

// bareType looks through substitutions, metas and aliases.
func (b *binding) bareType(t core.Type) (core.Type, *binding) {
	switch u := t.(type) {
	case *core.Meta:
		if u.Solution != nil {
			return b.bareType(u.Solution)
		}
	case *core.Alias:
		return b.bareType(u.Expansion)
	case *core.TypeVar:
		if found := b.find(u); found != nil {
			return found.scope.bareType(found.t)
		}
	default:
	}
	return t, b
}

func (c comparison) bind(a, b any) comparison {
	c.left, c.right = &binding{name: a, next: c.left}, &binding{name: b, next: c.right}
	c.left.twin = c.right
	return c
}

func (c comparison) boundAlike(a, b any) bool {
	left, right := c.left.find(a), c.right.find(b)
	if left == nil || right == nil {
		return c.inOneScope && left == right && a == b
	}
	return left.twin == right
}

// bindTyped binds variables whose types must agree.
func (c comparison) bindTyped(as, bs []*core.Var) (comparison, bool) {
	same := slices.EqualFunc(as, bs, func(a, b *core.Var) bool {
		same := c.types(a.Type, b.Type)
		c = c.bind(a, b)
		return same
	})
	return c, same
}

func (c comparison) spend() bool {
	// Substitutions are followed at each mention, so nested ones can double the work.
	const maxSteps = 100 * MaxTypeSize
	*c.steps++
	return *c.steps <= maxSteps
}

func (c comparison) types(a, b core.Type) bool {
	if sameClosedAlias(a, b) {
		return true
	}
	a, c.left = c.left.bareType(a)
	b, c.right = c.right.bareType(b)
	if !c.spend() {
		return false
	}
	switch a := a.(type) {
	case *core.Tuple:
		b, ok := b.(*core.Tuple)
		return ok && c.allTypes(a.Elems, b.Elems)
	case *core.Named:
		b, ok := b.(*core.Named)
		return ok && a.Decl == b.Decl && c.allTypes(a.Args, b.Args)
	case *core.Refined:
		b, ok := b.(*core.Refined)
		return ok && c.types(a.Var.Type, b.Var.Type) && c.bind(a.Var, b.Var).terms(a.Prop, b.Prop)
	case *core.Arrow:
		b, ok := b.(*core.Arrow)
		return ok && a.WP == b.WP && c.types(a.Param.Type, b.Param.Type) && c.bind(a.Param, b.Param).comps(a.Result, b.Result)
	case *core.Repr:
		b, ok := b.(*core.Repr)
		return ok && c.comps(a.Comp, b.Comp)
	case core.Base, *core.TypeVar, *core.Meta, *core.Alias:
	}
	return a == b
}

func sameClosedAlias(a, b core.Type) bool {
	x, isAlias := a.(*core.Alias)
	y, both := b.(*core.Alias)
	return isAlias && both && len(x.Args)+len(x.Values)+len(y.Args)+len(y.Values) == 0 && x.Expansion == y.Expansion
}

func (c comparison) allTypes(as, bs []core.Type) bool { return slices.EqualFunc(as, bs, c.types) }

func (c comparison) effects(a, b *core.Instance) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Effect == b.Effect && c.allTypes(a.Args, b.Args)
}

func (c comparison) comps(a, b *core.Comp) bool {
	return c.effects(a.Effect, b.Effect) && c.types(a.Result, b.Result) &&
		c.terms(a.Requires, b.Requires) && c.terms(a.Ensures, b.Ensures) && c.terms(a.WP, b.WP)
}

// terms compares two terms, either of which may be nil.
func (c comparison) terms(a, b core.Term) bool {
	if a == nil || b == nil {
		return a == b
	}
	a, c.left = c.left.bareTerm(a)
	b, c.right = c.right.bareTerm(b)
	if !c.spend() {
		return false
	}
	switch a := a.(type) {
	case *core.Lambda:
		b, ok := b.(*core.Lambda)
		if ok {
			c, ok = c.bindTyped(a.Params, b.Params)
		}
		return ok && c.terms(a.Body, b.Body)
	case *core.Quantifier:
		b, ok := b.(*core.Quantifier)
		if ok {
			c, ok = c.bindTyped(a.Vars, b.Vars)
		}
		return ok && a.Exists == b.Exists && c.terms(a.Body, b.Body)
	case *core.Let:
		b, ok := b.(*core.Let)
		return ok && c.terms(a.Value, b.Value) && c.bind(a.Var, b.Var).terms(a.Body, b.Body)
	case *core.Bind:
		b, ok := b.(*core.Bind)
		return ok && c.terms(a.First, b.First) && c.bind(a.Var, b.Var).terms(a.Rest, b.Rest)
	case *core.LetRec:
		b, ok := b.(*core.LetRec)
		return ok && c.groups(a, b)
	case *core.Match:
		b, ok := b.(*core.Match)
		return ok && c.terms(a.Scrutinee, b.Scrutinee) && slices.EqualFunc(a.Arms, b.Arms, c.arms)
	default:
		return c.heads(a, b) && slices.EqualFunc(children(a), children(b), c.terms)
	}
}

func children(t core.Term) (terms []core.Term) {
	core.Children(t, func(child core.Term) { terms = append(terms, child) })
	return terms
}

// heads compares two terms that bind nothing, but for the terms within them.
func (c comparison) heads(a, b core.Term) bool {
	switch a := a.(type) {
	case *core.Literal:
		b, ok := b.(*core.Literal)
		return ok && sameLiteral(a, b)
	case *core.Local:
		b, ok := b.(*core.Local)
		return ok && c.boundAlike(a.Var, b.Var)
	case *core.Global:
		b, ok := b.(*core.Global)
		if ok && a.Def.Role == core.Nested {
			return c.boundAlike(a.Def, b.Def) // from outside, it is as open as the variables that it captures
		}
		return ok && a.Def == b.Def && c.allTypes(a.TypeArgs, b.TypeArgs)
	case *core.Prim:
		b, ok := b.(*core.Prim)
		return ok && a.Op == b.Op
	case *core.Construct:
		b, ok := b.(*core.Construct)
		return ok && a.Con == b.Con && c.allTypes(a.TypeArgs, b.TypeArgs)
	case *core.Project:
		b, ok := b.(*core.Project)
		return ok && a.Con == b.Con && a.Index == b.Index
	case *core.Is:
		b, ok := b.(*core.Is)
		return ok && a.Con == b.Con
	case *core.Check:
		b, ok := b.(*core.Check)
		return ok && c.types(a.Type, b.Type)
	case *core.Ensure:
		b, ok := b.(*core.Ensure)
		return ok && c.comps(a.Comp, b.Comp)
	case *core.Do:
		// Its returns, binds and calls are all of this effect.
		b, ok := b.(*core.Do)
		return ok && c.effects(a.Effect, b.Effect) && c.types(a.Result, b.Result)
	case *core.Reflect:
		b, ok := b.(*core.Reflect)
		return ok && c.effects(a.Effect, b.Effect) && c.types(a.Result, b.Result)
	case *core.WPOf:
		b, ok := b.(*core.WPOf)
		return ok && a.Declared == b.Declared
	case *core.App, *core.If, *core.Assert, *core.Assume, *core.Given, *core.Return, *core.Perform, *core.Lift, *core.Reify:
		return reflect.TypeOf(a) == reflect.TypeOf(b)
	default:
		return false
	}
}

func sameLiteral(a, b *core.Literal) bool {
	return a.Type == b.Type && a.Bool == b.Bool && a.String == b.String && (a.Type != core.Int || a.Int.Cmp(b.Int) == 0)
}

func (c comparison) groups(a, b *core.LetRec) bool {
	if len(a.Defs) != len(b.Defs) {
		return false
	}
	for i, def := range a.Defs {
		c = c.bind(def, b.Defs[i])
	}
	return c.terms(a.Body, b.Body) && slices.EqualFunc(a.Defs, b.Defs, func(a, b *core.Def) bool {
		return c.types(a.Type, b.Type) && c.terms(a.Term(), b.Term())
	})
}

func (c comparison) arms(a, b core.Arm) bool {
	as, bs := core.PatternVars(a.Pattern), core.PatternVars(b.Pattern)
	if len(as) != len(bs) {
		return false
	}
	for i, v := range as {
		c = c.bind(v, bs[i])
	}
	return c.patterns(a.Pattern, b.Pattern) && c.terms(a.Guard, b.Guard) && c.terms(a.Body, b.Body)
}

// patterns compares two patterns whose variables are bound already.
func (c comparison) patterns(a, b core.Pattern) bool {
	switch a := a.(type) {
	case *core.VarPattern:
		b, ok := b.(*core.VarPattern)
		return ok && (a.Var == nil && b.Var == nil || c.boundAlike(a.Var, b.Var))
	case *core.LiteralPattern:
		b, ok := b.(*core.LiteralPattern)
		return ok && sameLiteral(a.Value, b.Value)
	case *core.ConPattern:
		b, ok := b.(*core.ConPattern)
		return ok && a.Con == b.Con && slices.EqualFunc(a.Args, b.Args, c.patterns)
	case *core.OrPattern:
		b, ok := b.(*core.OrPattern)
		return ok && slices.EqualFunc(a.Alternatives, b.Alternatives, c.patterns)
	}
	return false
}
