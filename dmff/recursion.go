package dmff

import (
	"slices"

	"dm4f/core"
)

// A recursive function that takes only values is pure, and so is its own translation but for a return.
// One that is given a computation is translated with its group, and its WP is recursive too.

// starGroup translates those of a top-level group that take a computation.
func starGroup(group []*core.Def) {
	takers := slices.DeleteFunc(slices.Clone(group), func(def *core.Def) bool {
		return !classify(def.Type, def.Span).takesComputation()
	})
	r := newRechecker()
	starred := r.group(takers, core.Star)
	for _, def := range takers {
		r.requirePureSpecs(def)
	}
	for i, def := range takers {
		def.Starred = starred[i]
	}
}

// localGroup translates local recursive functions, if they take a computation or name one.
func (r *rechecker) localGroup(defs []*core.Def) []*core.Def {
	if !slices.ContainsFunc(defs, func(def *core.Def) bool {
		return core.TakesComputation(def.Type) || slices.ContainsFunc(def.Captured, r.isComputation)
	}) {
		return defs
	}
	for _, v := range defs[0].Captured {
		if r.isComputation(v) && (v.Type == nil || !sameClass(classify(v.Type, v.Span), r.classes[v])) {
			refuse(defs[0].Span, "the recursive `"+defs[0].Name+"` names the computation `"+v.Name+"`, whose type does not say where its `M` is",
				"write the type of `"+v.Name+"`")
		}
	}
	return r.group(defs, core.Nested)
}

func (r *rechecker) group(defs []*core.Def, role core.Role) []*core.Def {
	starred := make([]*core.Def, len(defs))
	for i, def := range defs {
		starred[i] = shell(def, role)
		starred[i].Type = withM(def.Type, len(def.Params))
		starred[i].Source, starred[i].Captured, starred[i].Repeats, starred[i].Recurses = def, def.Captured, true, true
		if r.members[def] = starred[i]; def.Group != nil {
			starred[i].Group = starred
		}
	}
	for i, def := range defs {
		takeParams(starred[i], r.check(def.Term(), classify(starred[i].Type, def.Span)), def.Decreases)
		for _, measure := range def.Decreases {
			r.requireNoComputation(measure)
		}
	}
	r.repeats, r.recurses = true, true
	return starred
}

// withM puts an `M` on the result of a function with so many parameters, if that was inferred and has none.
func withM(t core.Type, arity int) core.Type {
	arrow, ok := core.Shape(t).(*core.Arrow)
	if !ok || core.IsComputation(t) {
		return t
	}
	result := *arrow.Result
	if arity > 1 {
		result.Result = withM(result.Result, arity-1)
	} else if _, inferred := result.Result.(*core.Meta); inferred && result.Kind == core.Total {
		result.Kind = core.Monadic
	}
	return &core.Arrow{Param: arrow.Param, Result: &result}
}

// takeParams defines a recursive function by a term, all of whose visible parameters it takes before it runs.
func takeParams(def *core.Def, t core.Term, decreases []core.Term) {
	for fun, ok := t.(*core.Lambda); ok; fun, ok = t.(*core.Lambda) {
		def.Params, t = append(def.Params, fun.Params...), fun.Body
	}
	def.Body, def.Decreases = t, decreases
	for _, measure := range decreases {
		// What stands after an `M` is no longer a parameter.
		if slices.ContainsFunc(core.FreeVars(measure), func(v *core.Var) bool { return !slices.Contains(slices.Concat(def.Params, def.Captured), v) }) {
			def.Decreases = nil
		}
	}
}

// group unfolds recursive definitions. Each takes its inputs and its post at once, so that a call is a proposition.
func (u *unfolder) group(starred []*core.Def, role core.Role) []*core.Def {
	wps := make([]*core.Def, len(starred))
	for i, def := range starred {
		wps[i] = wpShell(def, role)
		for _, v := range def.Captured {
			wps[i].Captured = append(wps[i].Captured, u.renamed(v))
		}
		if u.defs[def] = wps[i]; def.Group != nil {
			wps[i].Group = wps
		}
	}
	for i, def := range starred {
		takeParams(wps[i], u.term(def.Term(), wps[i].Type), def.Decreases)
		saturate(wps[i])
	}
	return wps
}

// saturate gives a definition a parameter for each arrow of its type.
func saturate(def *core.Def) {
	t := def.Type
	for i := 0; ; i++ {
		arrow, ok := core.Shape(t).(*core.Arrow)
		if !ok {
			return
		}
		if t = arrow.Result.Result; i >= len(def.Params) {
			param := core.NewVar(arrow.Param.Name, def.Span, unchecked(arrow.Param.Type))
			if arrow.WP {
				param.Name = "p"
			}
			def.Params, def.Body = append(def.Params, param), extend(def.Body, core.Ref(def.Span, param))
		}
	}
}
