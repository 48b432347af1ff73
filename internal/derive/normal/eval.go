package normal

import (
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/parser"
)

// A scope gives the values of variables. One that it lacks is residual.
type scope struct {
	// uses counts mentions in the whole term that is being evaluated.
	uses  map[*core.Var]int
	types *core.Subst
	vars  *binding
	path  *step
	// unfoldsOnce is true if that term has one definition to unfold, which may then be of any size.
	unfoldsOnce bool
	// borrowed is true within a definition that has been unfolded.
	borrowed bool
}

// A binding gives a variable its value, or else a local recursive function its lifted form.
type binding struct {
	name   *core.Var
	value  value
	def    *core.Def
	lifted *lifted
	outer  *binding
}

func (n *Normalizer) rootScope(t core.Term) scope {
	uses, unfoldings := map[*core.Var]int{}, 0
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Local:
			uses[t.Var]++
		case *core.Global:
			if n.unfolds(t.Def) {
				unfoldings++
			}
		default:
		}
	}}.VisitTerm(t)
	return scope{uses: uses, types: &core.Subst{}, unfoldsOnce: unfoldings == 1}
}

// normalScope is for a normal form, in which any definition has been found too large to unfold.
func (n *Normalizer) normalScope(t core.Term) scope {
	s := n.rootScope(t)
	s.unfoldsOnce = false
	return s
}

func (s scope) with(name *core.Var, v value) scope {
	s.vars = &binding{name: name, value: v, outer: s.vars}
	return s
}

func (s scope) lookup(name *core.Var) value {
	for b := s.vars; b != nil; b = b.outer {
		if b.name == name {
			return b.value
		}
	}
	return nil
}

func (s scope) shape(t core.Type) core.Type { return s.types.Type(core.Erase(t)) }

// bind gives a variable its value, which is shared if the variable occurs more than once.
func (n *Normalizer) bind(s scope, name *core.Var, v value) scope {
	if s.uses[name] > 1 {
		v = n.share(name.Name, v)
	}
	return s.with(name, v)
}

// substitution replaces the variables of a scope in whatever visit inspects.
func (n *Normalizer) substitution(s scope, visit func(core.Inspector)) *core.Subst {
	subst := s.types
	visit(core.Inspector{Term: func(t core.Term) {
		if local, ok := t.(*core.Local); ok && !slices.Contains(subst.Vars, local.Var) {
			if v := s.lookup(local.Var); v != nil {
				subst = subst.And(local.Var, n.quote(v))
			}
		}
	}})
	return subst
}

// typeIn reads a type in a scope. The refinements of an inferred type are only a guess, and are dropped.
func (n *Normalizer) typeIn(s scope, t core.Type) core.Type {
	if _, inferred := t.(*core.Meta); inferred {
		return s.shape(t)
	}
	return n.substitution(s, func(in core.Inspector) { in.VisitType(t) }).Type(t)
}

func (n *Normalizer) typesIn(s scope, types []core.Type) []core.Type {
	return mapped(types, func(t core.Type) core.Type { return n.typeIn(s, t) })
}

// opaque reads a term in a scope without evaluating it.
func (n *Normalizer) opaque(s scope, t core.Term) value {
	return residual{n.substitution(s, func(in core.Inspector) { in.VisitTerm(t) }).Term(t)}
}

func (n *Normalizer) eval(t core.Term, s scope) value {
	switch t := t.(type) {
	case *core.Literal:
		return residual{t}
	case *core.Local:
		if v := s.lookup(t.Var); v != nil {
			return v
		}
		return residual{t}
	case *core.Global:
		return n.global(t, s)
	case *core.Lambda:
		return n.lambda(t.Params, t.Body, s)
	case *core.App:
		v := n.eval(t.Fn, s)
		for _, arg := range n.evalAll(t.Args, s) {
			v = n.apply(v, arg)
		}
		return v
	case *core.Prim:
		return n.prim(t, s)
	case *core.Construct:
		return &data{con: t.Con, typeArgs: n.typesIn(s, t.TypeArgs), fields: n.evalAll(t.Args, s)}
	case *core.Project:
		return n.project(n.eval(t.X, s), t.Con, t.Index)
	case *core.Is:
		x := n.eval(t.X, s)
		if known, ok := x.(*data); ok {
			return residual{&core.Literal{Type: core.Bool, Bool: known.con == t.Con}}
		}
		return residual{&core.Is{X: n.quote(x), Con: t.Con}}
	case *core.Let:
		v := n.eval(t.Value, s)
		return n.eval(t.Body, n.let(s.after(step{name: t.Var, value: t.Value}), t.Var, v, isProofStep(v)))
	case *core.Bind:
		return n.eval(t.Rest, n.let(s.after(step{name: t.Var, outcome: outcomeOf(t)}), t.Var, n.eval(t.First, s), true))
	case *core.LetRec:
		return n.eval(t.Body, n.letRec(t, s))
	case *core.If:
		return n.conditional(t, s)
	case *core.Match:
		return n.match(t, s)
	case *core.Where:
		return n.eval(t.Body, n.where(t.Subst, s))
	case *core.Quantifier:
		return n.quantifier(t, s)
	case *core.Assert:
		return residual{&core.Assert{Prop: n.guarded(t.Prop, s)}}
	case *core.Reflect:
		return residual{&core.Reflect{Effect: t.Effect, X: n.guarded(t.X, s)}}
	default:
		if inner := unwrapped(t); inner != nil {
			return n.eval(inner, s)
		}
		return n.opaque(s, t)
	}
}

// outcomeOf is the type of what a bind binds. That of a call still has its refinements.
func outcomeOf(t *core.Bind) core.Type {
	if call, ok := t.First.(*core.Perform); ok {
		return core.TypeOf(call.X)
	}
	return t.Var.Type
}

// unwrapped is the term within one that only marks it, and nil for any other.
func unwrapped(t core.Term) core.Term {
	var inner core.Term
	switch t := t.(type) {
	case *core.Check:
		inner = t.X
	case *core.Ensure:
		inner = t.X
	case *core.Given:
		inner = t.X
	case *core.Return:
		inner = t.X
	case *core.Perform:
		inner = t.X
	case *core.Do:
		if t.Effect == nil {
			inner = t.Body
		}
	default:
	}
	return inner
}

func (n *Normalizer) evalAll(terms []core.Term, s scope) []value {
	return mapped(terms, func(t core.Term) value { return n.eval(t, s) })
}

func (n *Normalizer) global(t *core.Global, s scope) value {
	def, typeArgs := t.Def, n.typesIn(s, t.TypeArgs)
	for b := s.vars; b != nil; b = b.outer {
		if b.def == def {
			context := mapped(b.lifted.context.params, func(v *core.Var) core.Term { return n.quote(s.lookup(v)) })
			return residual{core.Call(t.Span, b.lifted.def.At(t.Span, typeArgs...), context...)}
		}
	}
	if def.Group != nil && (def.Role == core.Star || def.Role == core.Derived) {
		def = n.Definition(def)
	} else if n.unfolds(def) {
		if def = n.Definition(def); s.unfoldsOnce || size(def.Body, smallDefinition) <= smallDefinition {
			inner := n.normalScope(def.Body)
			inner.types, inner.borrowed = core.Types(def.TypeParams, typeArgs), true
			return n.eval(def.Body, inner)
		}
	}
	return residual{def.At(t.Span, typeArgs...)}
}

func (n *Normalizer) lambda(params []*core.Var, body core.Term, s scope) value {
	if len(params) == 0 {
		return n.eval(body, s)
	}
	param := variable(params[0].Name, s.shape(params[0].Type))
	if isWrittenRefinement(params[0].Type) {
		// It may be all that tells the checker the type argument of the function that this one is given to.
		param.Type = n.typeIn(s, params[0].Type)
	}
	n.borrowed[param] = s.borrowed
	return &function{param: param, apply: func(arg value) value {
		if v := variableOf(arg); v != nil && n.borrowed[v] && !s.borrowed && IsPlainName(param.Name) {
			// What the user calls a result says more than what `bind` does.
			v.Name, n.borrowed[v] = param.Name, false
		}
		return n.lambda(params[1:], body, n.bind(s, params[0], arg))
	}}
}

// IsPlainName reports whether a variable has a name of its own. A parameter that is a pattern is named
// by its source text, and that of a `function` after that word.
func IsPlainName(name string) bool {
	return name != "_" && !parser.IsReserved(name) && !strings.ContainsAny(name, ",({[: \t\n")
}

func isWrittenRefinement(t core.Type) bool {
	_, inferred := t.(*core.Meta)
	_, refined := core.Resolve(t).(*core.Refined)
	return refined && !inferred && !holdsFunction(t)
}

// let binds a variable. If kept, a residual call stays where it is, whether or not the variable occurs.
func (n *Normalizer) let(s scope, name *core.Var, v value, kept bool) scope {
	if call, ok := v.(residual); ok && kept && !isCheap(call.Term) {
		v = n.name(name.Name, call.Term)
		n.borrowed[variableOf(v)] = s.borrowed
	}
	return n.bind(s, name, v)
}

// isProofStep is true of what is there for what it tells a proof, such as the call of a lemma.
// It asks the value, because a temporary in the source has no type.
func isProofStep(v value) bool {
	step, ok := v.(residual)
	return ok && core.Shape(core.TypeOf(step.Term)) == core.Unit
}

func (n *Normalizer) where(subst *core.Subst, s scope) scope {
	inner := s
	inner.types = core.Types(slices.Concat(subst.TypeVars, s.types.TypeVars), slices.Concat(n.typesIn(s, subst.Types), s.types.Types))
	for i, v := range n.evalAll(subst.Terms, s) {
		inner = n.bind(inner, subst.Vars[i], v)
	}
	return inner
}

func (n *Normalizer) quantifier(t *core.Quantifier, s scope) value {
	result := &core.Quantifier{Exists: t.Exists}
	for _, v := range t.Vars {
		s = s.with(v, quantify(result, v, n.typeIn(s, v.Type)))
	}
	for _, trigger := range t.Triggers {
		result.Triggers = append(result.Triggers, mapped(trigger, func(t core.Term) core.Term { return n.guarded(t, s) }))
	}
	if result.Body = n.guarded(t.Body, s); len(result.Vars) == 0 {
		return residual{result.Body}
	}
	return residual{result}
}

// quantify has q range over any value of type t. A quantifier may range over WPs but not over a tuple of them,
// so that gets a variable for each part.
func quantify(q *core.Quantifier, v *core.Var, t core.Type) value {
	if tuple, ok := core.Resolve(t).(*core.Tuple); ok && holdsFunction(tuple) {
		return &data{fields: mapped(tuple.Elems, func(part core.Type) value { return quantify(q, v, part) })}
	}
	fresh := core.NewVar(v.Name, v.Span, t)
	if t == core.Unit {
		return unknown(fresh)
	}
	q.Vars = append(q.Vars, fresh)
	return residual{ref(fresh)}
}

// guarded is the normal form of a term that keeps its own bindings, as they may be safe only where it stands.
func (n *Normalizer) guarded(t core.Term, s scope) core.Term {
	return n.block(func() value { return n.eval(t, s) })
}

func (n *Normalizer) prim(t *core.Prim, s scope) value {
	result := &core.Prim{Op: t.Op, Args: []core.Term{n.quote(n.eval(t.Args[0], s))}}
	if t.Type != nil {
		result.Type = s.shape(t.Type)
	}
	if len(t.Args) == 1 {
		return residual{result}
	}
	switch t.Op {
	case core.AndAlso:
		result.Args = append(result.Args, n.guarded(t.Args[1], s.knowing(t.Args[0], t.Args[1])))
	case core.OrElse:
		result.Args = append(result.Args, n.guarded(t.Args[1], s.knowing(negation(t.Args[0]), t.Args[1])))
	case core.And, core.Or, core.Implies:
		result.Args = append(result.Args, n.guarded(t.Args[1], s))
	default:
		result.Args = append(result.Args, n.quote(n.eval(t.Args[1], s)))
	}
	for i, arg := range result.Args {
		if zero, ok := arg.(*core.Literal); ok && t.Op == core.Add && zero.Int.Sign() == 0 {
			return residual{result.Args[1-i]}
		}
	}
	return residual{result}
}
