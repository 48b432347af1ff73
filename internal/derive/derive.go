// Package derive prints what dm4f has worked out for itself, as source that a user can read and check:
// the calculus of an effect, and the WP of a function.
//
// Package dmff derives a calculus as core terms. Here each is normalised (package normal), turned back
// into the surface tree (package surface) and laid out (package format). Nothing printed is trusted.
// Return, bind, each action and each lift are printed again at their elaborated types, which say that
// the definition meets its own WP, so checking the output proves the translation right for that effect.
package derive

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive/normal"
	"dm4f/internal/derive/surface"
	"dm4f/internal/diag"
	"dm4f/internal/format"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/types"
)

// Module prints the calculus of the named effect, or else of every effect and lift that m declares,
// as a module that opens m. With steps, comments show how each definition was translated.
func Module(m *types.Module, effect string, steps bool) (string, error) {
	if err := requireOpenable(m); err != nil {
		return "", err
	}
	effects, lifts, err := choose(m, effect)
	if err != nil {
		return "", err
	}
	w := newWriter(m, steps)
	w.paragraph(fmt.Sprintf("// Derived from %[1]s.dm by `dm4f derive`.\nmodule %[1]sDerived\n\nopen %[1]s", m.Name))
	if problem := diag.Catch(func() {
		for _, effect := range effects {
			w.effect(effect)
		}
		for _, lift := range lifts {
			w.lift(lift)
		}
	}); problem != nil {
		return "", problem
	}
	return strings.Join(w.paragraphs, "\n\n") + "\n", nil
}

func requireOpenable(m *types.Module) error {
	file := filepath.Base(m.File.Path)
	opening, problems := parser.Parse(source.NewFile(file, "open "+m.Name))
	if len(problems) > 0 || file != m.Name+".dm" || len(opening.Decls) != 1 || opening.Decls[0].At().Text() != "open "+m.Name {
		return fmt.Errorf("the derived module cannot open %s: name the file as a module, such as Effects.dm", file)
	}
	tree, _ := parser.Parse(m.File)
	for _, decl := range tree.Decls {
		if declared, ok := decl.(*parser.ModuleDecl); ok && declared.Name.Text != m.Name {
			return fmt.Errorf("the derived module cannot open %s, which says `module %[2]s`: name the file %[2]s.dm", file, declared.Name.Text)
		}
	}
	return nil
}

// choose finds what to print. A named effect comes with the module's lifts into it.
func choose(m *types.Module, name string) ([]*core.Effect, []*core.SubEffect, error) {
	if name == "" {
		if len(m.Effects)+len(m.Lifts) == 0 {
			return nil, nil, fmt.Errorf("%s declares no effect: to derive one that it imports, give its name", m.Name)
		}
		return m.Effects, m.Lifts, nil
	}
	effect := m.Outside().FindEffect(name)
	if effect == nil {
		return nil, nil, fmt.Errorf("%s neither declares nor imports an effect `%s`", m.Name, name)
	}
	into := slices.DeleteFunc(slices.Clone(m.Lifts), func(lift *core.SubEffect) bool { return lift.To.Effect != effect })
	return []*core.Effect{effect}, into, nil
}

// A writer collects the paragraphs of a derived module.
type writer struct {
	*names
	normalizer *normal.Normalizer
	paragraphs []string
	// taken holds the names of the module's own declarations.
	taken map[string]bool
	// helpers gives the elaboration of each folded computation, and reprs the name for each effect's reprWithWPs.
	helpers map[*core.Def]*core.Def
	reprs   map[*core.Effect]string
	// steps is nil unless they are wanted.
	steps *steps
}

func newWriter(m *types.Module, showSteps bool) *writer {
	w := &writer{names: &names{view: m.Outside(), declared: map[*core.Def]bool{}}, taken: map[string]bool{}}
	w.wpTypes, w.abbreviated = map[*core.Instance]core.Type{}, map[*core.Alias]bool{}
	w.helpers, w.reprs = map[*core.Def]*core.Def{}, map[*core.Effect]string{}
	w.normalizer = normal.New(func(def *core.Def) bool {
		// A function that cannot be named can still be written out.
		generated := def.Role == core.Derived || def.Role == core.Star
		return def.Body != nil && def.Group == nil && (generated || def.Role == core.Ordinary && w.view.Def(def) == nil)
	})
	if showSteps {
		w.steps = newSteps(m)
	}
	return w
}

func (w *writer) paragraph(text string) { w.paragraphs = append(w.paragraphs, text) }

func (w *writer) effect(effect *core.Effect) {
	prefix := strings.ToLower(effect.Name) + "_"
	w.paragraph("// The WPs of " + effect.Name + ".")
	w.types(prefix, effect)
	fields, wps := slices.Concat([]*core.Def{effect.Return, effect.Bind}, effect.Actions), map[*core.Def]*core.Def{}
	translate := func(field *core.Def) {
		w.within(effect, field)
		wps[field] = w.fieldWP(prefix+field.Name+"_wp", field, effect, field == effect.Bind)
	}
	translate(effect.Return)
	translate(effect.Bind)
	// An action such as `close` has a WP with the name of a combinator, so the combinators are listed without the actions.
	bare := *effect
	bare.Actions = nil
	for _, name := range dmff.MemberNames(&bare) {
		if name != "return_wp" && name != "bind_wp" {
			member := dmff.Member(effect, name)
			w.within(effect, member)
			w.define(w.normalise(prefix+name, member, len(member.Params), dmff.InputNames(effect)))
		}
	}
	for _, action := range effect.Actions {
		translate(action)
	}
	w.paragraph("// Each definition of " + effect.Name + " meets its WP.")
	for _, field := range fields {
		w.within(effect, field)
		w.elaborate(prefix+field.Name+"_elab", field, wps[field], effect)
	}
}

// within has types written in terms of the effect, at the parameters that one of its definitions takes for it.
func (w *writer) within(effect *core.Effect, def *core.Def) {
	w.effects = []*core.Instance{{Effect: effect, Args: core.TypesOf(def.TypeParams[:len(effect.Params)])}}
}

func (w *writer) lift(lift *core.SubEffect) {
	from, to := lift.From.Effect, lift.To.Effect
	name := strings.ToLower(from.Name + "_to_" + to.Name)
	w.paragraph("// The lift from " + from.Name + " to " + to.Name + ".")
	w.effects = []*core.Instance{lift.From, lift.To}
	w.elaborate(name+"_elab", lift.Def, w.fieldWP(name+"_wp", lift.Def, to, true), to)
}

// types spells out the effect's `pre`, `post` and `wp`.
func (w *writer) types(prefix string, effect *core.Effect) {
	w.plainWPs = true
	params := append(slices.Clip(effect.Params), effect.Result)
	alias := func(name string, params []*core.TypeVar, t core.Type) string {
		decl := surface.Alias(w.names, w.claim(prefix+name), params, nil, t)
		return format.Decl(decl)
	}
	w.paragraph(strings.Join([]string{
		alias("pre", effect.Params, dmff.PreType(effect.Generic().Repr(core.Unit))),
		alias("post", params, dmff.PostType(effect.Repr)),
		alias("wp", params, dmff.WPType(effect.Repr)),
	}, "\n"))
	w.plainWPs = false
}

// fieldWP prints the translation of a field that ends in the effect's repr.
// The WPs that it takes are numbered, or else named after the computations that they describe.
func (w *writer) fieldWP(name string, field *core.Def, effect *core.Effect, numbered bool) *core.Def {
	d := w.normalise(name, dmff.Unfold(w.starred(field)), arity(field, effect), dmff.InputNames(effect))
	inputs, _ := core.Inputs(field.Type)
	for i, param := range d.Params {
		switch {
		case !core.IsComputation(inputs[i].Type):
		case numbered && len(d.Params) > 1:
			param.Name = fmt.Sprint("w", i+1)
		case numbered || param.Name == "_":
			param.Name = "w"
		default:
			param.Name += "_wp"
		}
	}
	if w.taken[name] {
		d.comment = "// The WP of `" + field.Name + "`, whose usual name is taken.\n"
	}
	if w.steps != nil {
		d.steps = w.steps.of(field)
	}
	w.define(d)
	return d.Def
}

// starred is the translation of a field. If that has a local recursive function, it is first moved
// to the top level, where the field's WP and its elaboration can both name it.
func (w *writer) starred(field *core.Def) *core.Def {
	if hasLocalRecursion(field.Starred, map[*core.Def]bool{}) {
		return dmff.Star(w.normalizer.Definition(field.Starred))
	}
	return field.Starred
}

func hasLocalRecursion(def *core.Def, seen map[*core.Def]bool) (found bool) {
	seen[def] = true
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.LetRec:
			found = true
		case *core.Global:
			found = found || t.Def.Role == core.Star && !seen[t.Def] && hasLocalRecursion(t.Def, seen)
		default:
		}
	}}.VisitTerm(def.Body)
	return found
}

// arity counts the parameters of a field that come before the effect's repr.
func arity(field *core.Def, effect *core.Effect) int {
	all, _ := core.Inputs(field.Type)
	inputs, _ := core.Inputs(effect.Repr)
	return len(all) - len(inputs)
}
