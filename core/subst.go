package core

import (
	"slices"

	"dm4f/internal/source"
)

// A Subst replaces type variables by types and variables by terms, all at once.
type Subst struct {
	TypeVars []*TypeVar
	Types    []Type
	Vars     []*Var
	Terms    []Term
	// Unfolds drops the names of aliases that have arguments, which would otherwise pile up in each other's expansions.
	Unfolds bool
}

// Types is the substitution of types for vars.
func Types(vars []*TypeVar, types []Type) *Subst { return &Subst{TypeVars: vars, Types: types} }

// And extends the substitution with a variable.
func (s *Subst) And(v *Var, t Term) *Subst {
	return &Subst{s.TypeVars, s.Types, append(slices.Clip(s.Vars), v), append(slices.Clip(s.Terms), t), s.Unfolds}
}

// Term applies the substitution to a term, which may be nil.
func (s *Subst) Term(t Term) Term {
	if t == nil || len(s.TypeVars)+len(s.Vars) == 0 {
		return t
	}
	needed := &Subst{}
	Inspector{
		Term: func(t Term) {
			local, ok := t.(*Local)
			if !ok {
				return
			}
			if i := slices.Index(s.Vars, local.Var); i >= 0 && !slices.Contains(needed.Vars, local.Var) {
				needed = needed.And(local.Var, s.Terms[i])
			}
		},
		Type: func(t Type) {
			v, isVar := t.(*TypeVar)
			if meta, isMeta := t.(*Meta); isVar && slices.Contains(s.TypeVars, v) || isMeta && meta.Solution == nil {
				needed.TypeVars, needed.Types = s.TypeVars, s.Types
			}
		},
	}.VisitTerm(t)
	if len(needed.TypeVars)+len(needed.Vars) == 0 {
		return t
	}
	return &Where{Span: t.At(), Subst: needed, Body: t}
}

// Type applies the substitution to a type. Parts that it does not touch are shared.
func (s *Subst) Type(t Type) Type {
	switch t := t.(type) {
	case Base:
	case *TypeVar:
		if i := slices.Index(s.TypeVars, t); i >= 0 {
			return s.Types[i]
		}
	case *Meta:
		if t.Solution != nil {
			if solution := s.Type(t.Solution); solution != t.Solution {
				return Inferred(solution)
			}
		}
	case *Alias:
		if len(t.Args)+len(t.Values) > 0 && s.Unfolds {
			return s.Type(t.Expansion)
		}
		if len(t.Args)+len(t.Values) > 0 {
			return &Alias{Name: t.Name, Args: s.all(t.Args), Values: mapped(t.Values, s.Term), Expansion: s.Type(t.Expansion)}
		}
	case *Tuple:
		if elems := s.all(t.Elems); !slices.Equal(elems, t.Elems) {
			return &Tuple{Elems: elems}
		}
	case *Named:
		if args := s.all(t.Args); !slices.Equal(args, t.Args) {
			return &Named{Decl: t.Decl, Args: args}
		}
	case *Refined:
		v, inner := s.under(t.Var, true)
		if prop := inner.Term(t.Prop); v != t.Var || prop != t.Prop {
			return &Refined{Var: v, Prop: prop}
		}
	case *Arrow:
		param, inner := s.under(t.Param, t.Param.Name != "_")
		if result := inner.Comp(t.Result); param != t.Param || result != t.Result {
			return &Arrow{Param: param, Result: result, Implicit: t.Implicit, WP: t.WP}
		}
	case *Repr:
		return &Repr{Comp: s.Comp(t.Comp)}
	}
	return t
}

// ResultFor is the result of an arrow, in terms of another variable than its own.
func (t *Arrow) ResultFor(param *Var) *Comp {
	return (&Subst{}).And(t.Param, Ref(source.Span{}, param)).Comp(t.Result)
}

// Comp applies the substitution to a computation type.
func (s *Subst) Comp(c *Comp) *Comp {
	return c.replacedBy(Comp{
		Kind: c.Kind, Effect: s.Instance(c.Effect), Result: s.Type(c.Result),
		Requires: s.Term(c.Requires), Ensures: s.Term(c.Ensures), WP: s.Term(c.WP),
	})
}

// replacedBy is changed, or c itself if nothing changed.
func (c *Comp) replacedBy(changed Comp) *Comp {
	if changed == *c {
		return c
	}
	copied := changed
	return &copied
}

// Instance applies the substitution to an effect's arguments. The instance may be nil.
func (s *Subst) Instance(i *Instance) *Instance {
	if i == nil || len(i.Args) == 0 {
		return i
	}
	return &Instance{Effect: i.Effect, Args: s.all(i.Args)}
}

// under steps below a binder, which is copied if its type changes or it might capture a replacement.
func (s *Subst) under(v *Var, mentioned bool) (*Var, *Subst) {
	t := s.Type(v.Type)
	if t == v.Type && !slices.ContainsFunc(s.Terms, func(t Term) bool { return Mentions(t, v) }) {
		return v, s
	}
	fresh := NewVar(v.Name, v.Span, t)
	if !mentioned {
		return fresh, s
	}
	return fresh, s.And(v, Ref(v.Span, fresh))
}

func (s *Subst) all(types []Type) []Type { return mapped(types, s.Type) }

func mapped[A, B any](items []A, f func(A) B) []B {
	if len(items) == 0 {
		return nil
	}
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
