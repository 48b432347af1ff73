package core

import "slices"

// Sequence makes a direct-style body into a computation. In the body, a Perform may stand wherever its
// result may. In the computation, each one is bound, in the order of evaluation, and each pure leaf is returned.
//
// For PURE, which is the nil effect, returns are pushed inside `let`, `if` and `match`, as DM has it.
func Sequence(body Term, effect *Instance, result Type) *Do {
	s := &sequencer{effect: effect, performs: map[Term]bool{}}
	s.mark(body)
	return &Do{Span: body.At(), Effect: effect, Result: result, Body: s.computation(body, result)}
}

type sequencer struct {
	effect   *Instance
	performs map[Term]bool
}

// A block is the bindings that come before a term, each with its body still to be filled in.
type block []Term

// mark finds the terms whose evaluation performs something.
func (s *sequencer) mark(t Term) bool {
	found := false
	switch t := t.(type) {
	case *Lambda, *Do, *Quantifier, *Where, *Assert, *Assume:
		return false
	case *Perform:
		found = true
	case *Lift:
		found = s.mark(lifted(t).X)
	default:
	}
	Children(t, func(child Term) { found = s.mark(child) || found })
	if found {
		s.performs[t] = true
	}
	return found
}

func (s *sequencer) computation(t Term, result Type) Term {
	var before block
	last := s.tail(t, result, &before)
	for _, binding := range slices.Backward(before) {
		switch binding := binding.(type) {
		case *Let:
			binding.Body = last
		case *LetRec:
			binding.Body = last
		case *Bind:
			binding.Result, binding.Rest = result, last
		default:
		}
		last = binding
	}
	return last
}

// tail is the computation that t ends in, once its earlier steps are in before.
func (s *sequencer) tail(t Term, result Type, before *block) Term {
	if s.performs[t] || s.effect == nil {
		switch t := t.(type) {
		case *Let, *LetRec:
			return s.tail(s.bindings(t, before), result, before)
		case *Perform:
			return &Perform{Span: t.Span, Effect: t.Effect, Result: t.Result, X: s.value(t.X, before)}
		case *If:
			cond := s.value(t.Cond, before)
			return &If{Span: t.Span, Cond: cond, Then: s.computation(t.Then, result), Else: s.computation(t.Else, result), Type: result}
		case *Match:
			scrutinee := s.value(t.Scrutinee, before)
			return &Match{Span: t.Span, Scrutinee: scrutinee, Type: result, Arms: mapped(t.Arms, func(arm Arm) Arm {
				arm.Body = s.computation(arm.Body, result)
				return arm
			})}
		case *Prim:
			if choice := s.shortCircuit(t); choice != nil {
				return s.tail(choice, result, before)
			}
		default:
		}
	}
	return &Return{Span: t.At(), Effect: s.effect, Result: result, X: s.value(t, before)}
}

// bindings moves the binding at the head of t into before, and gives its body.
func (s *sequencer) bindings(t Term, before *block) Term {
	if rec, ok := t.(*LetRec); ok {
		*before = append(*before, &LetRec{Span: rec.Span, Defs: rec.Defs})
		return rec.Body
	}
	let, _ := t.(*Let)
	if s.resultOf(let.Value) != nil && let.Var.Type != nil {
		s.bind(let.Var, let.Value, before)
	} else {
		value := s.value(let.Value, before)
		*before = append(*before, &Let{Span: let.Span, Var: let.Var, Value: value})
	}
	return let.Body
}

// resultOf is the result type of t if it must be run as a computation, and otherwise nil.
func (s *sequencer) resultOf(t Term) Type {
	switch t := t.(type) {
	case *Perform:
		return t.Result
	case *If:
		if s.performs[t.Then] || s.performs[t.Else] {
			return t.Type
		}
	case *Match:
		if slices.ContainsFunc(t.Arms, func(arm Arm) bool { return s.performs[arm.Body] }) {
			return t.Type
		}
	case *Prim:
		if s.shortCircuit(t) != nil {
			return Bool
		}
	default:
	}
	return nil
}

func (s *sequencer) bind(v *Var, t Term, before *block) {
	first := s.tail(t, s.resultOf(t), before)
	*before = append(*before, &Bind{Span: t.At(), Effect: s.effect, Var: v, First: first})
}

// shortCircuit is the `if` that t stands for, when its right operand performs something only sometimes.
func (s *sequencer) shortCircuit(t *Prim) *If {
	if t.Op != AndAlso && t.Op != OrElse || !s.performs[t.Args[1]] {
		return nil
	}
	decided := &Literal{Span: t.Args[0].At(), Type: Bool, Bool: t.Op == OrElse}
	choice := &If{Span: t.Span, Cond: t.Args[0], Then: t.Args[1], Else: decided, Type: Bool}
	if t.Op == OrElse {
		choice.Then, choice.Else = choice.Else, choice.Then
	}
	s.performs[choice] = true
	return choice
}

// value is a pure term for t, once all that t performs is in before.
func (s *sequencer) value(t Term, before *block) Term {
	if !s.performs[t] {
		return t
	}
	if result := s.resultOf(t); result != nil {
		v := NewVar("_", t.At(), result)
		s.bind(v, t, before)
		return Ref(t.At(), v)
	}
	switch t := t.(type) {
	case *Let, *LetRec:
		return s.value(s.bindings(t, before), before)
	case *If:
		return &If{Span: t.Span, Cond: s.value(t.Cond, before), Then: t.Then, Else: t.Else, Type: t.Type}
	case *Match:
		return &Match{Span: t.Span, Scrutinee: s.value(t.Scrutinee, before), Arms: t.Arms, Type: t.Type}
	case *App:
		parts := s.operands(append([]Term{t.Fn}, t.Args...), before)
		return &App{Span: t.Span, Fn: parts[0], Args: parts[1:]}
	case *Prim:
		return &Prim{Span: t.Span, Op: t.Op, Args: s.operands(t.Args, before), Type: t.Type}
	case *Construct:
		return &Construct{Span: t.Span, Con: t.Con, TypeArgs: t.TypeArgs, Args: s.operands(t.Args, before)}
	case *Project:
		return &Project{Span: t.Span, X: s.value(t.X, before), Con: t.Con, Index: t.Index}
	case *Is:
		return &Is{Span: t.Span, X: s.value(t.X, before), Con: t.Con}
	case *Check:
		return &Check{Span: t.Span, X: s.value(t.X, before), Type: t.Type}
	case *Reflect:
		return &Reflect{Span: t.Span, Effect: t.Effect, Result: t.Result, X: s.value(t.X, before)}
	case *Lift:
		call, do := *lifted(t), *t.X
		call.X, do.Body = s.value(call.X, before), &call
		return &Lift{Span: t.Span, By: t.By, X: &do}
	default:
	}
	panic("an effect stands where the type checker allows none")
}

// lifted is the call that a Lift stands around. Its arguments still belong to the enclosing body.
func lifted(t *Lift) *Perform {
	call, _ := t.X.Body.(*Perform)
	return call
}

// operands evaluates terms in order: one that comes before an effect is named first, so that its
// obligations do not depend on that effect.
func (s *sequencer) operands(terms []Term, before *block) []Term {
	last := len(terms) - 1
	for !s.performs[terms[last]] {
		last--
	}
	values := slices.Clone(terms)
	for i, t := range terms[:last+1] {
		values[i] = s.value(t, before)
		if i < last && !IsAtom(values[i]) {
			v := NewVar("_", t.At(), nil)
			*before = append(*before, &Let{Span: t.At(), Var: v, Value: values[i]})
			values[i] = Ref(t.At(), v)
		}
	}
	return values
}

// IsAtom reports whether evaluating t does nothing.
func IsAtom(t Term) bool {
	switch t.(type) {
	case *Literal, *Local, *Global, *Lambda, *Given:
		return true
	default:
		return false
	}
}

// Last is the expression that t ends with, after all its bindings.
func Last(t Term) Term {
	for {
		switch u := t.(type) {
		case *Do:
			t = u.Body
		case *Let:
			t = u.Body
		case *LetRec:
			t = u.Body
		case *Bind:
			t = u.Rest
		default:
			return t
		}
	}
}
