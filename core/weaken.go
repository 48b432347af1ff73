package core

import "slices"

// Erase drops the refinements and contracts of a type, but not those that reach an effect's arguments.
func Erase(t Type) Type { return (&weakener{}).weaken(t) }

// Confine drops the refinements and contracts of a type that mention a variable which is not in scope.
func Confine(t Type, inScope func(*Var) bool) Type {
	return ConfineTo(t, inScope, func(Term) bool { return true })
}

// ConfineTo is Confine, but also drops the refinements and contracts that are not allowed.
func ConfineTo(t Type, inScope func(*Var) bool, allowed func(Term) bool) Type {
	return (&weakener{inScope: inScope, allowed: allowed}).weaken(t)
}

type weakener struct {
	inScope func(*Var) bool // nil keeps nothing
	allowed func(Term) bool
	bound   []*Var
}

func (w *weakener) weaken(t Type) Type {
	switch t := t.(type) {
	case Base, *TypeVar:
	case *Meta:
		if t.Solution != nil {
			return w.weaken(t.Solution)
		}
	case *Alias:
		if w.inScope != nil && len(t.Args)+len(t.Values) == 0 {
			return t
		}
		if expansion := w.weaken(t.Expansion); expansion != t.Expansion {
			return expansion
		}
	case *Tuple:
		if elems := mapped(t.Elems, w.weaken); !slices.Equal(elems, t.Elems) {
			return &Tuple{Elems: elems}
		}
	case *Named:
		args := slices.Clone(t.Args)
		for i, arg := range args {
			if !t.Decl.Exact[i] {
				args[i] = w.weaken(arg)
			}
		}
		if !slices.Equal(args, t.Args) {
			return &Named{Decl: t.Decl, Args: args}
		}
	case *Refined:
		v, renaming := w.enter(t.Var)
		defer w.leave()
		if w.kept(t.Prop) == nil {
			return v.Type
		}
		if v != t.Var {
			return &Refined{Var: v, Prop: renaming.Term(t.Prop)}
		}
	case *Arrow:
		param, renaming := w.enter(t.Param)
		defer w.leave()
		if result := w.comp(t.Result); param != t.Param || result != t.Result {
			return &Arrow{Param: param, Result: renaming.Comp(result), Implicit: t.Implicit, WP: t.WP}
		}
	case *Repr:
		if comp := w.comp(t.Comp); comp != t.Comp {
			return &Repr{Comp: comp}
		}
	}
	return t
}

func (w *weakener) comp(c *Comp) *Comp {
	return c.replacedBy(Comp{
		Kind: c.Kind, Effect: c.Effect, Result: w.weaken(c.Result),
		Requires: w.kept(c.Requires), Ensures: w.kept(c.Ensures), WP: w.kept(c.WP),
	})
}

// enter steps below a binder, which is copied if its type changes.
func (w *weakener) enter(v *Var) (*Var, *Subst) {
	t := w.weaken(v.Type)
	w.bound = append(w.bound, v)
	if t == v.Type {
		return v, &Subst{}
	}
	fresh := NewVar(v.Name, v.Span, t)
	return fresh, (&Subst{}).And(v, Ref(v.Span, fresh))
}

func (w *weakener) leave() { w.bound = w.bound[:len(w.bound)-1] }

// kept is t if it may stay, and otherwise nil.
func (w *weakener) kept(t Term) Term {
	if t == nil || w.inScope == nil || !w.allowed(t) {
		return nil
	}
	for _, v := range FreeVars(t) {
		if !slices.Contains(w.bound, v) && !w.inScope(v) {
			return nil
		}
	}
	return t
}
