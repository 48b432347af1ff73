package dmff

import (
	"slices"

	"dm4f/core"
)

// A memberRule derives one member of the calculus of any effect.
type memberRule struct {
	name   string
	derive func() *core.Def
}

// Member is the derived member of an effect's calculus with the given name, or nil if there is none.
func Member(effect *core.Effect, name string) *core.Def {
	for _, rule := range memberRules(effect) {
		if rule.name == name {
			def := rule.derive()
			def.Name, def.Module, def.Role = name, effect.Module, core.Derived
			return def
		}
	}
	return nil
}

// MemberNames lists the names that Member knows for an effect.
func MemberNames(effect *core.Effect) []string {
	var names []string
	for _, rule := range memberRules(effect) {
		if !slices.Contains(names, rule.name) {
			names = append(names, rule.name)
		}
	}
	return names
}

func memberRules(effect *core.Effect) []memberRule {
	combinator := func(name string, define func(*calculus) *core.Def) memberRule {
		return memberRule{name, func() *core.Def { return define(newCalculus(effect)) }}
	}
	rules := []memberRule{
		{"return_wp", func() *core.Def { return fieldWP(effect, effect.Return) }},
		{"bind_wp", func() *core.Def { return fieldWP(effect, effect.Bind) }},
		combinator("if_then_else", (*calculus).ifThenElse),
		combinator("ite_wp", (*calculus).iteWP),
		combinator("stronger", (*calculus).stronger),
		combinator("close_wp", (*calculus).closeWP),
		combinator("assert_p", (*calculus).assertP),
		combinator("assume_p", (*calculus).assumeP),
		combinator("null_wp", (*calculus).nullWP),
		combinator("trivial", (*calculus).trivial),
	}
	for _, action := range effect.Actions {
		rules = append(rules, memberRule{action.Name + "_wp", func() *core.Def { return fieldWP(effect, action) }})
	}
	return rules
}

// fieldWP is the WP of an effect's return, its bind or an action: the field's own *-translation.
func fieldWP(effect *core.Effect, field *core.Def) *core.Def {
	def := Unfold(field.Starred)
	params := make([]*core.TypeVar, len(def.TypeParams))
	for i, param := range def.TypeParams {
		copied := *param
		switch {
		case i < len(effect.Params):
			copied.Passing, copied.Position = core.Optional, 0
		case field == effect.Return || field == effect.Bind:
			copied.Passing, copied.Position = core.Explicit, 0
		case param.Passing == core.Implicit:
			copied.Passing = core.Optional
		}
		params[i] = &copied
	}
	renaming := core.Types(def.TypeParams, core.TypesOf(params))
	return &core.Def{
		Span: field.Span, TypeParams: params, TypeSensitive: field.TypeSensitive, Repeats: def.Repeats,
		Type: renaming.Type(def.Type), Body: renaming.Term(def.Body),
	}
}

// InputNames lists what the user calls the inputs of an effect's computations, as far as its repr,
// its bind or its return says. An input that has no name anywhere is "s", or "k" if it is a computation.
func InputNames(effect *core.Effect) []string {
	inputs, _ := core.Inputs(effect.Repr)
	inBind, inReturn := ParamNames(effect.Bind.Starred.Body), ParamNames(effect.Return.Starred.Body)
	names := make([]string, len(inputs))
	for i, input := range inputs {
		names[i] = input.Name
		if names[i] == "_" && i+2 < len(inBind) {
			names[i] = inBind[i+2]
		}
		if names[i] == "_" && i+1 < len(inReturn) {
			names[i] = inReturn[i+1]
		}
		if names[i] == "_" && core.IsComputation(input.Type) {
			names[i] = "k"
		} else if names[i] == "_" {
			names[i] = "s"
		}
	}
	return names
}

// ParamNames lists the names of the parameters that a function visibly takes.
func ParamNames(fn core.Term) []string {
	switch fn := fn.(type) {
	case *core.Lambda:
		var names []string
		for _, param := range fn.Params {
			names = append(names, param.Name)
		}
		return append(names, ParamNames(fn.Body)...)
	case *core.Global:
		if fn.Def.Group != nil {
			return ParamNames(core.Fun(fn.Span, fn.Def.Params, nil))
		}
		return ParamNames(fn.Def.Term())
	case *core.App:
		names := ParamNames(fn.Fn)
		return names[min(len(fn.Args), len(names)):]
	case *core.Where:
		return ParamNames(fn.Body)
	default:
		return nil
	}
}
