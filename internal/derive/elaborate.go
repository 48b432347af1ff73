package derive

import (
	"fmt"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive/surface"
	"dm4f/internal/format"
	"dm4f/internal/source"
)

// elaborate prints a field at its elaborated type, where wp is its translation.
func (w *writer) elaborate(name string, field, wp *core.Def, effect *core.Effect) {
	d := w.normalise(name, field.Starred, arity(field, effect), dmff.InputNames(effect))
	// The effect that a lift ends in comes last.
	w.define(w.meeting(d, wp, w.effects[len(w.effects)-1:], w.namesContinuationWPs(d)))
}

// helper is the elaboration of a computation that stays folded, which it prints the first time.
func (w *writer) helper(def *core.Def) *core.Def {
	if w.helpers[def] != nil {
		return w.helpers[def]
	}
	defer w.alsoAtParamsOf(def)()
	members := slices.DeleteFunc(slices.Clone(membersOf(def)), func(member *core.Def) bool { return !isElaborated(member) })
	group := make([]definition, len(members))
	for i, member := range members {
		group[i] = w.normaliseHelper(member)
		group[i].Group, w.helpers[member] = member.Group, group[i].Def
	}
	for i, member := range members {
		wp := w.normalizer.Definition(dmff.Unfold(dmff.Star(member)))
		w.defineFolded(wp)
		group[i] = w.meeting(group[i], wp, w.effects, true)
	}
	w.define(group...)
	return w.helpers[def]
}

// isElaborated reports whether a definition that stays folded has a WP of its own. A recursive one that takes only values is pure.
func isElaborated(def *core.Def) bool {
	return def.Role == core.Derived && core.IsComputation(def.Type) && (def.Group == nil || core.TakesComputation(def.Type))
}

// normaliseHelper takes the parameters that come before a repr. A recursive one takes the inputs too, as its measure may read them.
func (w *writer) normaliseHelper(def *core.Def) definition {
	all, _ := core.Inputs(def.Type)
	count, inputs := 0, []string(nil)
	for t := def.Type; ; count++ {
		if repr := asRepr(w.effects, t); repr != nil {
			inputs = dmff.InputNames(repr.Effect.Effect)
			break
		}
		arrow, ok := core.Shape(t).(*core.Arrow)
		if !ok || arrow.Result.Kind == core.Monadic {
			break
		}
		t = arrow.Result.Result
	}
	d := w.normalise(def.Name+"_elab", def, count, inputs)
	if def.Group != nil {
		d.take(len(all) - count)
		d.measureAs(def)
	}
	return d
}

// meeting is d, such that each computation that it takes comes after a WP and meets it, and its
// result, which may be a repr of one of results, meets wp applied to those.
func (w *writer) meeting(d definition, wp *core.Def, results []*core.Instance, continuationWPs bool) definition {
	p := &passer{normalizer: w.normalizer, helper: w.helper, wps: map[*core.Var]core.Term{}}
	params, repr := p.withWPs(d.Params), func(c *core.Comp) core.Type { return &core.Repr{Comp: c} }
	if continuationWPs {
		d.Body, repr = p.term(d.Body, d.result.Result), w.reprWithWPs
	}
	described := core.Term(wp.At(source.Span{}, core.TypesOf(d.TypeParams)...))
	for i, param := range d.Params {
		own, ok := p.wps[param].(*core.Local)
		if !ok {
			described = call(described, argument(param))
			continue
		}
		if i < len(wp.Params) && wp.Group == nil {
			own.Var.Name = wp.Params[i].Name
		}
		param.Type, described = elaboration{w.effects, repr}.of(param.Type, own), call(described, own)
	}
	if d.Params = params; d.result.Kind == core.Monadic {
		d.result = &core.Comp{Result: d.result.Result, WP: described}
	} else {
		d.result = core.Tot(elaboration{results, repr}.of(d.result.Result, described))
	}
	return d
}

// namesContinuationWPs reports whether every computation that d hands on must come with its WP. An
// `E?.repr` takes its continuations without one, so the checker has to find each WP and prove it equal to
// the printed one. It does that only for a function of one value that goes straight on to one call.
func (w *writer) namesContinuationWPs(d definition) bool {
	if !slices.ContainsFunc(w.effects, func(effect *core.Instance) bool { return takesComputation(nil, effect.Effect.Repr) }) {
		return true
	}
	isComputation := func(v *core.Var) bool { return core.IsComputation(v.Type) }
	handsOn := slices.ContainsFunc(d.Params, isComputation)
	inputs, outcome := core.Inputs(d.result.Result)
	for _, input := range inputs {
		own, _ := core.Inputs(input.Type)
		if takesComputation(nil, input.Type) || handsOn && isComputation(input) && len(own) != 1 {
			return true
		}
	}
	return outcome == nil || len(w.folded(d.Body)) > 0 || handsOn && !passesStraightCalls(d.Body) ||
		slices.ContainsFunc(d.Params, func(param *core.Var) bool { return takesComputation(w.effects, param.Type) })
}

// passesStraightCalls reports whether no function within a definition's own branches or binds.
func passesStraightCalls(body core.Term) bool {
	straight := true
	var visit func(t core.Term, inFunction bool)
	visit = func(t core.Term, inFunction bool) {
		switch t.(type) {
		case *core.Lambda:
			inFunction = inFunction || t != body
		case *core.If, *core.Match, *core.Let:
			straight = straight && !inFunction
		default:
		}
		core.Children(t, func(child core.Term) { visit(child, inFunction) })
	}
	visit(body, false)
	return straight
}

// takesComputation reports whether t takes a computation, other than as an input of a repr of some effects.
func takesComputation(effects []*core.Instance, t core.Type) bool {
	if !core.IsComputation(t) || asRepr(effects, t) != nil {
		return false
	}
	arrow, ok := core.Shape(t).(*core.Arrow)
	return ok && core.IsComputation(arrow.Param.Type) ||
		slices.ContainsFunc(parts(t), func(part core.Type) bool { return takesComputation(effects, part) })
}

// reprWithWPs is the repr that c describes, with a WP before each continuation that it takes.
// That is not `E?.repr` if there is one, and gets an abbreviation, which it prints the first time.
func (w *writer) reprWithWPs(c *core.Comp) core.Type {
	effect := c.Effect.Effect
	if !takesComputation(nil, effect.Repr) {
		return &core.Repr{Comp: c}
	}
	if w.reprs[effect] == "" {
		w.reprs[effect] = w.claim(strings.ToLower(effect.Name) + "_repr")
		outer, wp := w.effects, core.NewVar("w", effect.Span, dmff.WPType(effect.Repr))
		w.effects = []*core.Instance{effect.Generic()}
		decl := surface.Alias(w.names, w.reprs[effect], append(slices.Clip(effect.Params), effect.Result), []*core.Var{wp},
			elaboration{}.of(withInputNames(effect.Repr, dmff.InputNames(effect)), ref(wp)))
		w.effects = outer
		w.paragraph(fmt.Sprintf("// Like `%s?.repr`, but each continuation comes after its WP.\n%s",
			effect.Name, format.Decl(decl)))
	}
	alias := &core.Alias{Name: w.reprs[effect], Args: c.Effect.With(c.Result), Values: []core.Term{c.WP}, Expansion: &core.Repr{Comp: c}}
	w.abbreviated[alias] = true
	return alias
}

// withInputNames gives names to the parameters of a computation type that have none.
func withInputNames(t core.Type, names []string) core.Type {
	arrow, ok := core.Shape(t).(*core.Arrow)
	if !ok || len(names) == 0 {
		return t
	}
	param := core.NewVar(names[0], arrow.Param.Span, arrow.Param.Type)
	rest := *arrow.ResultFor(param)
	rest.Result = withInputNames(rest.Result, names[1:])
	return &core.Arrow{Param: param, Result: &rest}
}

// asRepr reads t as the repr of one of some effects. It is nil if t is none.
func asRepr(effects []*core.Instance, t core.Type) *core.Comp {
	for _, effect := range effects {
		if result := resultIn(t, effect.Repr); result != nil {
			return &core.Comp{Kind: core.Effectful, Effect: effect, Result: result}
		}
	}
	return nil
}

func argument(param *core.Var) core.Term {
	if core.Resolve(param.Type) == core.Unit {
		return &core.Literal{Type: core.Unit}
	}
	return ref(param)
}

// An elaboration of types keeps the reprs of some effects whole, and leaves it to repr to write them.
type elaboration struct {
	effects []*core.Instance
	repr    func(*core.Comp) core.Type
}

// of is the type of the computations of type t that meet a WP.
func (e elaboration) of(t core.Type, wp core.Term) core.Type {
	if comp := asRepr(e.effects, t); comp != nil {
		comp.WP = wp
		return e.repr(comp)
	}
	arrow, ok := core.Shape(t).(*core.Arrow)
	if !ok {
		pair := &core.Tuple{}
		for i, part := range parts(t) {
			pair.Elems = append(pair.Elems, e.of(part, &core.Project{X: wp, Index: i}))
		}
		return pair
	}
	param := core.NewVar(arrow.Param.Name, arrow.Param.Span, arrow.Param.Type)
	rest, params := arrow.ResultFor(param), []*core.Var{param}
	if core.IsComputation(param.Type) {
		own := core.NewVar(wpName(param), param.Span, dmff.WPType(param.Type))
		param.Type, params = e.of(param.Type, ref(own)), []*core.Var{own, param}
	}
	if wp = call(wp, argument(params[0])); rest.Kind == core.Monadic {
		return core.Funcs(params[:len(params)-1], &core.Arrow{Param: param, Result: &core.Comp{Result: rest.Result, WP: wp}})
	}
	return core.Funcs(params, e.of(rest.Result, wp))
}

// wpName is the name for the WP of a computation.
func wpName(v *core.Var) string {
	if v.Name == "_" {
		return "w"
	}
	return v.Name + "_wp"
}
