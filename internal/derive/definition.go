package derive

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/derive/surface"
	"dm4f/internal/format"
	"dm4f/internal/source"
)

// A definition is one that is ready to print.
type definition struct {
	*core.Def
	// result is the type of its body.
	result  *core.Comp
	comment string
}

// normalise is def in normal form, with so many parameters left of the `=`. It passes its types explicitly.
func (w *writer) normalise(name string, def *core.Def, arity int, inputs []string) definition {
	body := w.normalizer.Expanded(def.Term(), def.Type, append(slices.Repeat([]string{"_"}, arity), inputs...))
	d := definition{Def: &core.Def{Name: name, Span: def.Span, TypeParams: def.TypeParams, Type: def.Type, Body: body}, result: core.Tot(def.Type)}
	d.take(arity)
	if def.Decreases != nil {
		renaming := &core.Subst{}
		for i, param := range def.Params[:min(arity, len(def.Params))] {
			renaming = renaming.And(param, ref(d.Params[i]))
		}
		for _, measure := range def.Decreases {
			d.Decreases = append(d.Decreases, renaming.Term(measure))
		}
	}
	return d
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
	for _, d := range group {
		for _, shared := range w.folded(&core.Ensure{X: d.Term(), Comp: d.result}) {
			w.defineFolded(shared)
		}
	}
	for _, d := range group {
		d.Name = w.claim(d.Name)
	}
	w.paragraph(group[0].comment + format.Decl(surface.Defs(w.names, written)))
}

// defineFolded prints a definition that the normalizer made, with its group, unless that is done.
func (w *writer) defineFolded(def *core.Def) {
	if w.declared[def] {
		return
	}
	var group []definition
	for _, member := range membersOf(def) {
		group = append(group, w.withNamedResult(member))
	}
	w.define(group...)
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
	for _, param := range def.Params[count:] {
		param.Type = core.Inferred(param.Type)
	}
	def.Params, def.Body = def.Params[:count], core.Fun(def.Span, def.Params[count:], def.Body)
	return d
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
