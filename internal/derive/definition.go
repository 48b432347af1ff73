package derive

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive/surface"
	"dm4f/internal/format"
	"dm4f/internal/source"
)

// A definition is one that is ready to print.
type definition struct {
	*core.Def
	// result is the type of its body.
	result         *core.Comp
	comment, steps string
}

// normalise is def in normal form, with so many parameters left of the `=`. It passes its types explicitly.
func (w *writer) normalise(name string, def *core.Def, arity int, inputs []string) definition {
	own := append(dmff.ParamNames(def.Term()), slices.Repeat([]string{"_"}, arity)...)
	body := w.normalizer.Expanded(def.Term(), def.Type, append(own[:arity], inputs...))
	d := definition{Def: &core.Def{Name: name, Span: def.Span, TypeParams: def.TypeParams, Type: def.Type, Body: body}, result: core.Tot(def.Type)}
	d.take(arity)
	return d
}

// measureAs gives d the written measure of a definition whose parameters it has taken.
func (d *definition) measureAs(def *core.Def) {
	renaming := &core.Subst{}
	for i, param := range def.Params[:measuredArity(def)] {
		renaming = renaming.And(param, ref(d.Params[i]))
	}
	for _, measure := range def.Decreases {
		d.Decreases = append(d.Decreases, renaming.Term(measure))
	}
}

// take moves parameters from the body's `fun` to the left of the `=`, where they have their declared types.
func (d *definition) take(count int) {
	fun, ok := d.Body.(*core.Lambda)
	if !ok {
		return
	}
	d.Params, d.Body = slices.Concat(d.Params, fun.Params[:count]), core.Fun(fun.Span, fun.Params[count:], fun.Body)
	for _, param := range fun.Params[:count] {
		arrow, _ := core.Shape(d.result.Result).(*core.Arrow)
		param.Type, d.result = arrow.Param.Type, arrow.ResultFor(param)
	}
}

func ref(v *core.Var) core.Term { return core.Ref(source.Span{}, v) }

func call(fn core.Term, args ...core.Term) core.Term { return core.Call(source.Span{}, fn, args...) }

// define prints a definition or a recursive group, after those that stay folded in it.
func (w *writer) define(group ...definition) {
	written := make([]surface.Definition, len(group))
	for i, d := range group {
		w.declared[d.Def], written[i] = true, surface.Definition{Def: d.Def, Result: d.result}
	}
	// The steps show the way to all of them.
	first := len(w.paragraphs)
	for _, d := range group {
		for _, shared := range w.folded(&core.Ensure{X: d.Term(), Comp: d.result}) {
			w.defineFolded(shared)
		}
	}
	for _, d := range group {
		d.Name = w.claim(d.Name)
	}
	w.paragraph(group[0].comment + format.Decl(surface.Defs(w.names, written)))
	w.paragraphs[first] = group[0].steps + w.paragraphs[first]
}

// defineFolded prints a definition that the normalizer made, with its group, unless that is done.
func (w *writer) defineFolded(def *core.Def) {
	if w.declared[def] {
		return
	}
	defer w.alsoAtParamsOf(def)()
	var group []definition
	for _, member := range membersOf(def) {
		group = append(group, w.withNamedResult(member))
	}
	w.define(group...)
}

// alsoAtParamsOf has the types of a helper written in terms of the effects at its first type parameters,
// until the function that it gives is called.
func (w *writer) alsoAtParamsOf(def *core.Def) (restore func()) {
	outer := w.effects
	for _, instance := range outer {
		if count := len(instance.Args); count > 0 && count <= len(def.TypeParams) {
			w.effects = append(slices.Clip(w.effects), &core.Instance{Effect: instance.Effect, Args: core.TypesOf(def.TypeParams[:count])})
		}
	}
	return func() { w.effects = outer }
}

// withNamedResult leaves parameters to a `fun` from where the rest of the type has a name. Only by that is a WP known as one.
func (w *writer) withNamedResult(def *core.Def) definition {
	d, count := definition{Def: def, result: core.Tot(def.Type)}, 0
	for ; count < len(def.Params); count++ {
		if name, _ := w.Abbreviation(d.result.Result); name != nil && count >= measuredArity(def) {
			break
		}
		arrow, _ := core.Shape(d.result.Result).(*core.Arrow)
		d.result = arrow.ResultFor(def.Params[count])
	}
	w.nameInputs(def.Params[count:])
	for _, param := range def.Params[count:] {
		param.Type = core.Inferred(param.Type)
	}
	def.Params, def.Body = def.Params[:count], core.Fun(def.Span, def.Params[count:], def.Body)
	return d
}

// nameInputs names those parameters of a WP that have no name, as the effect does.
func (w *writer) nameInputs(params []*core.Var) {
	names := append(dmff.InputNames(w.effects[len(w.effects)-1].Effect), "p")
	for i, param := range params {
		if at := len(names) - len(params) + i; param.Name == "_" && at >= 0 {
			param.Name = names[at]
		}
	}
}

// measuredArity counts the parameters up to the last that a written measure mentions.
func measuredArity(def *core.Def) (count int) {
	for i, param := range def.Params {
		if slices.ContainsFunc(def.Decreases, func(measure core.Term) bool { return core.Mentions(measure, param) }) {
			count = i + 1
		}
	}
	return count
}

func membersOf(def *core.Def) []*core.Def {
	if def.Group == nil {
		return []*core.Def{def}
	}
	return def.Group
}

// folded lists the definitions in a normal form that the normalizer made, and that are not printed yet.
func (w *writer) folded(t core.Term) []*core.Def {
	var defs []*core.Def
	core.Inspector{Term: func(t core.Term) {
		if global, ok := t.(*core.Global); ok && global.Def.Role == core.Derived && !w.declared[global.Def] {
			defs = append(defs, global.Def)
		}
	}}.VisitTerm(t)
	return defs
}

// claim takes a name for a declaration: the given one, with primes if need be.
func (w *writer) claim(name string) string {
	for w.taken[name] {
		name += "'"
	}
	w.taken[name] = true
	w.view.Hide(name)
	return name
}
