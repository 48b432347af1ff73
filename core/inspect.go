package core

// An Inspector visits every term and type within another, parents first. Any of its functions may be nil.
type Inspector struct {
	Term func(Term)
	Type func(Type)
	// Binder is called on each variable where its scope starts, and Unbind where that ends.
	Binder, Unbind func(*Var)
}

// VisitTerm inspects t, which may be nil.
func (in Inspector) VisitTerm(t Term) {
	if t == nil {
		return
	}
	if in.Term != nil {
		in.Term(t)
	}
	switch t := t.(type) {
	case *Global:
		in.types(t.TypeArgs...)
	case *Lambda:
		in.typedBinders(t.Params...)
		in.terms(t.Body)
		in.unbind(t.Params...)
		return
	case *Prim:
		in.types(t.Type)
	case *Construct:
		in.types(t.TypeArgs...)
	case *Let:
		in.terms(t.Value)
		in.scoped([]*Var{t.Var}, t.Body)
		return
	case *LetRec:
		for _, def := range t.Defs {
			// It is defined at the types around it, whether or not it is called.
			in.types(TypesOf(def.TypeParams)...)
			in.VisitDef(def)
		}
	case *Match:
		in.terms(t.Scrutinee)
		for _, arm := range t.Arms {
			in.scoped(PatternVars(arm.Pattern), arm.Guard, arm.Body)
		}
		return
	case *Where:
		in.types(t.Subst.Types...)
		in.terms(t.Subst.Terms...)
		in.scoped(t.Subst.Vars, t.Body)
		return
	case *Quantifier:
		in.typedBinders(t.Vars...)
		Children(t, in.VisitTerm)
		in.unbind(t.Vars...)
		return
	case *Check:
		in.types(t.Type)
	case *Ensure:
		in.VisitComp(t.Comp)
	case *Do:
		in.effect(t.Effect, t.Result)
	case *Bind:
		in.types(t.Var.Type)
		in.terms(t.First)
		in.scoped([]*Var{t.Var}, t.Rest)
		return
	case *Reflect:
		in.effect(t.Effect, t.Result)
	case *Literal, *Local, *App, *Project, *Is, *If, *Assert, *Assume, *WPOf, *Given, *Return, *Perform, *Lift, *Reify:
	}
	Children(t, in.VisitTerm)
}

// VisitDef inspects a definition's signature and body.
func (in Inspector) VisitDef(def *Def) {
	in.types(def.Type)
	in.typedBinders(def.Params...)
	in.terms(def.Decreases...)
	in.terms(def.Body)
	in.unbind(def.Params...)
}

// VisitType inspects t. It does not enter an alias without arguments, which is closed.
func (in Inspector) VisitType(t Type) {
	if in.Type != nil {
		in.Type(t)
	}
	switch t := t.(type) {
	case Base, *TypeVar:
	case *Meta:
		in.types(t.Solution)
	case *Alias:
		if len(t.Args)+len(t.Values) > 0 {
			in.types(t.Expansion)
		}
	case *Tuple:
		in.types(t.Elems...)
	case *Named:
		in.types(t.Args...)
	case *Refined:
		in.typedBinders(t.Var)
		in.VisitTerm(t.Prop)
		in.unbind(t.Var)
	case *Arrow:
		in.typedBinders(t.Param)
		in.VisitComp(t.Result)
		in.unbind(t.Param)
	case *Repr:
		in.VisitComp(t.Comp)
	}
}

// VisitComp inspects a computation type.
func (in Inspector) VisitComp(c *Comp) {
	in.effect(c.Effect, c.Result)
	in.VisitTerm(c.Requires)
	in.VisitTerm(c.Ensures)
	in.VisitTerm(c.WP)
}

func (in Inspector) effect(effect *Instance, result Type) {
	if effect != nil {
		in.types(effect.Args...)
	}
	in.types(result)
}

func (in Inspector) types(types ...Type) {
	for _, t := range types {
		if t != nil {
			in.VisitType(t)
		}
	}
}

func (in Inspector) binders(vars ...*Var) {
	if in.Binder != nil {
		for _, v := range vars {
			in.Binder(v)
		}
	}
}

func (in Inspector) unbind(vars ...*Var) {
	if in.Unbind != nil {
		for _, v := range vars {
			in.Unbind(v)
		}
	}
}

func (in Inspector) terms(terms ...Term) {
	for _, t := range terms {
		in.VisitTerm(t)
	}
}

// scoped inspects terms in the scope of vars.
func (in Inspector) scoped(vars []*Var, terms ...Term) {
	in.binders(vars...)
	in.terms(terms...)
	in.unbind(vars...)
}

func (in Inspector) typedBinders(vars ...*Var) {
	for _, v := range vars {
		in.types(v.Type)
		in.binders(v)
	}
}

// Children calls visit on the terms directly within t, in order. It enters neither types nor local definitions.
func Children(t Term, visit func(Term)) {
	each := func(terms ...Term) {
		for _, child := range terms {
			if child != nil {
				visit(child)
			}
		}
	}
	switch t := t.(type) {
	case *Literal, *Local, *Global:
	case *Lambda:
		visit(t.Body)
	case *App:
		visit(t.Fn)
		each(t.Args...)
	case *Prim:
		each(t.Args...)
	case *Construct:
		each(t.Args...)
	case *Project:
		visit(t.X)
	case *Is:
		visit(t.X)
	case *Let:
		each(t.Value, t.Body)
	case *LetRec:
		visit(t.Body)
	case *If:
		each(t.Cond, t.Then, t.Else)
	case *Match:
		visit(t.Scrutinee)
		for _, arm := range t.Arms {
			each(arm.Guard, arm.Body)
		}
	case *Where:
		each(t.Subst.Terms...)
		visit(t.Body)
	case *Quantifier:
		for _, trigger := range t.Triggers {
			each(trigger...)
		}
		visit(t.Body)
	case *Check:
		visit(t.X)
	case *Ensure:
		visit(t.X)
	case *Assert:
		visit(t.Prop)
	case *Assume:
		each(t.Prop)
	case *WPOf:
		visit(t.X)
	case *Given:
		visit(t.X)
	case *Do:
		visit(t.Body)
	case *Return:
		visit(t.X)
	case *Bind:
		each(t.First, t.Rest)
	case *Perform:
		visit(t.X)
	case *Lift:
		each(t.By, t.X)
	case *Reify:
		visit(t.X)
	case *Reflect:
		visit(t.X)
	}
}

// PatternVars lists the variables that a pattern binds, from left to right.
func PatternVars(p Pattern) []*Var {
	switch p := p.(type) {
	case *VarPattern:
		if p.Var != nil {
			return []*Var{p.Var}
		}
	case *LiteralPattern:
	case *ConPattern:
		var vars []*Var
		for _, arg := range p.Args {
			vars = append(vars, PatternVars(arg)...)
		}
		return vars
	case *OrPattern:
		return PatternVars(p.Alternatives[0])
	}
	return nil
}

// FreeVars lists the variables that t mentions and does not bind. Naming a local recursive function
// mentions all that it captures.
func FreeVars(t Term) []*Var {
	var free []*Var
	// One variable may be bound in several places, as by a signature and by a substitution, and be free in others.
	seen, bound := map[*Var]bool{}, map[*Var]int{}
	mention := func(vars ...*Var) {
		for _, v := range vars {
			if bound[v] == 0 && !seen[v] {
				seen[v], free = true, append(free, v)
			}
		}
	}
	Inspector{
		Binder: func(v *Var) { bound[v]++ },
		Unbind: func(v *Var) { bound[v]-- },
		Term: func(t Term) {
			switch t := t.(type) {
			case *Local:
				mention(t.Var)
			case *Global:
				mention(t.Def.Captured...)
			default:
			}
		},
	}.VisitTerm(t)
	return free
}

// Mentions reports whether v occurs in t.
func Mentions(t Term, v *Var) bool {
	found := false
	Inspector{Term: func(t Term) {
		local, ok := t.(*Local)
		found = found || ok && local.Var == v
	}}.VisitTerm(t)
	return found
}
