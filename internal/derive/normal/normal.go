// Package normal normalises pure core terms for people to read.
//
// It works by evaluation: a function becomes a Go closure, and whatever depends on an unknown stays a
// residual term. Left at that, a post that two branches call would be copied into both, and n
// conditionals would give 2^n copies. So evaluation is affine. A variable that occurs once takes its
// value as it is. Any other value is read back first: if it is small it may be copied, and otherwise
// it is named by a residual `let`. No closure is entered twice unless it is small, and a normal form
// is never much larger than its source.
//
// DM's binds and returns may occur. A bind stays a `let` even if nothing reads its result, because
// a proof learns something from each call.
package normal

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
)

// The sizes, in nodes, up to which a shared value and a definition are copied rather than named.
const (
	smallValue      = 24
	smallDefinition = 400
)

// A Normalizer remembers the normal form of each definition that it has met.
type Normalizer struct {
	unfolds func(*core.Def) bool
	defs    map[identity]*core.Def
	// normal holds the values of defs.
	normal map[*core.Def]bool
	// lifts gives the lifted forms of each local group, by where it is declared.
	lifts map[source.Span][][]*lifted
	// borrowed is true of a residual variable that still has its name from a definition that was unfolded.
	borrowed map[*core.Var]bool
	// owner is the name of the definition at hand, after which its local functions are named.
	owner string
	// pending holds the residual bindings of the body at hand, each with its own body still to come.
	pending []core.Term
}

// New makes a normalizer that unfolds the definitions that unfolds picks. None may be recursive.
// In place of one too large to copy, of a local recursive function, and of a recursive translation,
// a normal form mentions a new definition with the role Derived.
func New(unfolds func(*core.Def) bool) *Normalizer {
	return &Normalizer{
		unfolds: unfolds, defs: map[identity]*core.Def{}, normal: map[*core.Def]bool{},
		lifts: map[source.Span][][]*lifted{}, borrowed: map[*core.Var]bool{},
	}
}

// Term is the normal form of t. Its free variables stay as they are.
func (n *Normalizer) Term(t core.Term) core.Term {
	return n.block(func() value { return n.eval(t, n.rootScope(t)) })
}

// Expanded is the normal form of t with a `fun` for every arrow of its type.
// Where t gives its parameters no names, names does, and then the type.
func (n *Normalizer) Expanded(t core.Term, of core.Type, names []string) core.Term {
	return n.block(func() value {
		v := n.expand(n.eval(t, n.rootScope(t)), of, names)
		fn, ok := v.(*function)
		if !ok {
			return v
		}
		// The bindings made so far go inside too.
		early, apply := n.pending, fn.apply
		n.pending, fn.apply = nil, func(arg value) value {
			n.pending = early
			return apply(arg)
		}
		return fn
	})
}

func (n *Normalizer) expand(v value, t core.Type, names []string) value {
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		name := "_"
		if fn, ok := v.(*function); ok {
			name = fn.param.Name
		}
		for _, other := range []string{first(names), t.Param.Name, postName(t)} {
			if name == "_" {
				name = other
			}
		}
		return &function{param: variable(name, t.Param.Type), expanded: true, apply: func(arg value) value {
			return n.expand(n.apply(v, arg), t.Result.Value(), names[min(1, len(names)):])
		}}
	case *core.Tuple:
		if holdsFunction(t) {
			return n.eachPart(n.share("pair", v), t, func(part value, t core.Type) value { return n.expand(part, t, nil) })
		}
	default:
	}
	return v
}

func first(names []string) string {
	if len(names) == 0 {
		return "_"
	}
	return names[0]
}

func postName(t *core.Arrow) string {
	if t.WP {
		return "p"
	}
	return "_"
}

func (n *Normalizer) eachPart(v value, t *core.Tuple, f func(value, core.Type) value) value {
	parts := make([]value, len(t.Elems))
	for i, elem := range t.Elems {
		parts[i] = f(n.project(v, nil, i), elem)
	}
	return &data{fields: parts}
}

func holdsFunction(t core.Type) bool {
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		return true
	case *core.Tuple:
		return slices.ContainsFunc(t.Elems, holdsFunction)
	default:
		return false
	}
}

// An identity tells definitions apart. Their addresses do not: each translation of one is a new copy.
type identity struct {
	name string
	at   source.Span
	// computation tells an action `get_wp` from the WP of `get`, which an effect's instance declares in one place.
	computation bool
}

func identityOf(def *core.Def) identity {
	return identity{def.Name, def.Span, core.IsComputation(def.Type)}
}

// Definition is def with its body in normal form: what a normal form mentions if def is too large to copy.
func (n *Normalizer) Definition(def *core.Def) *core.Def {
	if n.normal[def] {
		return def
	}
	defer func(outer string) { n.owner = outer }(n.owner)
	id := identityOf(def)
	n.owner = def.Name
	switch {
	case n.defs[id] != nil:
	case def.Group != nil:
		n.group(def.Group)
	default:
		n.defs[id] = &core.Def{
			Name: def.Name, Module: def.Module, Span: def.Span, Role: core.Derived,
			TypeParams: def.TypeParams, Type: def.Type, Body: n.Term(def.Term()),
		}
		n.normal[n.defs[id]] = true
	}
	return n.defs[id]
}

// variable is a residual variable. Only the shape of its type counts.
func variable(name string, t core.Type) *core.Var {
	return core.NewVar(name, source.Span{}, core.Inferred(t))
}

func ref(v *core.Var) core.Term { return core.Ref(source.Span{}, v) }

// size counts the nodes of t, and stops counting soon after limit.
func size(t core.Term, limit int) int {
	count := 1
	core.Children(t, func(child core.Term) {
		if count <= limit {
			count += size(child, limit-count)
		}
	})
	return count
}
