// Package surface turns core terms and types back into the surface tree.
//
// Variables keep the user's names. One is renamed only if it would hide another that is in scope, or
// a global that the text mentions, so nothing is ever captured. The sugar that the type checker took
// off goes back on: a variable that is only taken apart becomes a pattern where it is bound, and a
// match on a part of what an arm has just matched joins that arm.
package surface

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"dm4f/core"
	"dm4f/internal/derive/normal"
	"dm4f/parser"
)

// Names spells the globals of other modules, as the text that is being written must.
// A method that gives a Name panics with a diagnostic if there is no way to name its argument.
type Names interface {
	// Declares is true of a definition that [Defs] wrote into the same text.
	Declares(*core.Def) bool
	Def(*core.Def) *parser.Name
	Type(*core.TypeDecl) *parser.Name
	Constructor(*core.Constructor) *parser.Name
	Effect(*core.Effect) *parser.Name
	// Abbreviation is a name for t and the types to apply it to, or nil if t is best spelled out.
	// If t is an alias of that name, its values follow the types.
	Abbreviation(t core.Type) (parser.Expr, []core.Type)
}

// A Definition is one with the type of its body.
type Definition struct {
	*core.Def
	Result *core.Comp
}

// Defs writes a definition, or a recursive group. Each takes its type parameters first, and explicitly.
func Defs(names Names, defs []Definition) *parser.LetDecl {
	decl := &parser.LetDecl{Rec: defs[0].Group != nil}
	for _, def := range defs {
		p := newPrinter(names, func(in core.Inspector) {
			in.VisitTerm(def.Term())
			in.VisitComp(def.Result)
			for _, measure := range def.Decreases {
				in.VisitTerm(measure)
			}
		})
		decl.Bindings = append(decl.Bindings, p.binding(def, p.signature(def.TypeParams, def.Params)))
	}
	return decl
}

// binding writes a definition whose parameters have been declared.
func (p *printer) binding(def Definition, params []parser.Binder) *parser.Binding {
	binding := &parser.Binding{Pattern: varPattern(def.Name), Params: params, Result: p.comp(def.Result), Body: p.term(def.Body)}
	if def.Decreases == nil {
		return binding
	}
	if def.Result.Kind == core.Total && !def.Result.HasContract() {
		binding.Result = apply(word("Tot"), binding.Result)
	}
	measure := p.term(def.Decreases[0])
	if len(def.Decreases) > 1 {
		measure = &parser.List{Lexicographic: true, Elems: p.terms(def.Decreases)}
	}
	binding.Result = apply(binding.Result, &parser.Clause{Kind: parser.Decreases, X: measure})
	return binding
}

// Alias writes an abbreviation for a type.
func Alias(names Names, name string, typeParams []*core.TypeVar, params []*core.Var, t core.Type) *parser.LetDecl {
	p := newPrinter(names, func(in core.Inspector) { in.VisitType(t) })
	return &parser.LetDecl{Bindings: []*parser.Binding{{Pattern: varPattern(name), Params: p.signature(typeParams, params), Body: p.typ(t)}}}
}

// Term writes a term. Its free variables keep their names.
func Term(names Names, t core.Term) parser.Expr {
	p := newPrinter(names, func(in core.Inspector) { in.VisitTerm(t) })
	for _, v := range core.FreeVars(t) {
		p.reserved[v.Name] = true
	}
	return p.term(t)
}

// Comp writes a computation type that is to stand after the given parameters.
func Comp(names Names, params []*core.Var, comp *core.Comp) parser.Expr {
	p := newPrinter(names, func(in core.Inspector) { in.VisitComp(comp) })
	for _, v := range slices.Concat(params, core.FreeVars(&core.Ensure{Comp: comp})) {
		p.reserved[v.Name] = true
	}
	return p.comp(comp)
}

type printer struct {
	names Names
	uses  map[*core.Var]int
	// reserved holds the names of the globals that the text mentions.
	reserved map[string]bool
	// spelled says what stands for each variable. taken lists the names in scope, the innermost last.
	spelled map[*core.Binder]parser.Expr
	taken   []string
	// inScope counts each name in taken. variants is, for each stem, a number below which its variants are all taken.
	inScope, variants map[string]int
	// takenApart gives the irrefutable match on a variable. It is absorbed once its pattern is written elsewhere.
	takenApart map[*core.Var]*core.Match
	absorbed   map[*core.Match]bool
}

func newPrinter(names Names, visit func(core.Inspector)) *printer {
	p := &printer{
		names: names, uses: map[*core.Var]int{}, reserved: map[string]bool{"fst": true, "snd": true, "not": true},
		inScope: map[string]int{}, variants: map[string]int{},
		spelled: map[*core.Binder]parser.Expr{}, takenApart: map[*core.Var]*core.Match{}, absorbed: map[*core.Match]bool{},
	}
	visit(core.Inspector{Term: p.surveyTerm, Type: p.surveyType})
	return p
}

func (p *printer) surveyTerm(t core.Term) {
	switch t := t.(type) {
	case *core.Local:
		p.uses[t.Var]++
	case *core.Global:
		if t.Def.Role != core.Nested {
			p.reserved[t.Def.Name] = true
		}
	case *core.Match:
		if local, ok := t.Scrutinee.(*core.Local); ok && isDestructuring(t) {
			p.takenApart[local.Var] = t
		}
	default:
	}
}

func (p *printer) surveyType(t core.Type) {
	switch t := t.(type) {
	case core.Base:
		p.reserved[t.String()] = true
	case *core.Named:
		p.reserved[t.Decl.Name] = true
	case *core.Alias:
		p.reserved[t.Name] = true
	default:
	}
}

// scope is the function that takes out of scope whatever is declared from now on.
func (p *printer) scope() func() {
	depth := len(p.taken)
	return func() {
		if len(p.taken) > depth {
			clear(p.variants)
		}
		for _, name := range p.taken[depth:] {
			p.inScope[name]--
		}
		p.taken = p.taken[:depth]
	}
}

// declare brings a variable into scope, under its own name if that is free and otherwise a variant.
func (p *printer) declare(b *core.Binder, fallback string) string {
	stem := strings.TrimPrefix(b.Name, "'")
	if !normal.IsPlainName(stem) {
		stem = fallback
	}
	name := stem
	for n := max(1, p.variants[stem]); !p.isFree(name); n++ {
		p.variants[stem] = n
		if name = strings.TrimRight(stem, "'") + "'"; n > 1 {
			name = strings.TrimRight(stem, "'0123456789") + strconv.Itoa(n)
		}
	}
	p.take(name)
	p.spelled[b] = word(name)
	return name
}

func (p *printer) take(name string) {
	p.taken = append(p.taken, name)
	p.inScope[name]++
}

func (p *printer) isFree(name string) bool {
	return !p.reserved[name] && p.inScope[name] == 0
}

func (p *printer) mention(b *core.Binder) parser.Expr {
	if spelling := p.spelled[b]; spelling != nil {
		return spelling
	}
	return word(b.Name)
}

// signature writes typed parameters, and groups neighbours of one type.
func (p *printer) signature(typeParams []*core.TypeVar, params []*core.Var) []parser.Binder {
	var binders []parser.Binder
	add := func(binder parser.Binder) {
		if len(binders) > 0 && binder.Type != nil && binder.Refinement == nil {
			last := binders[len(binders)-1]
			binder.Grouped = last.Refinement == nil && reflect.DeepEqual(last.Type, binder.Type)
		}
		binders = append(binders, binder)
	}
	for _, param := range typeParams {
		kind := "Type"
		if param.Eq {
			kind = "eqtype"
		}
		add(parser.Binder{Pattern: varPattern(p.declare(&param.Binder, "a")), Type: word(kind)})
	}
	for _, param := range params {
		add(p.typedBinder(param))
	}
	return binders
}

// typedBinder declares a variable, and writes `(x:t)`, `(x:t{phi})` or `()`.
func (p *printer) typedBinder(v *core.Var) parser.Binder {
	if core.Resolve(v.Type) == core.Unit && p.uses[v] == 0 {
		return parser.Binder{Pattern: &parser.LiteralPattern{Value: &parser.Unit{}}}
	}
	named := p.named(v)
	if arrow, ok := named.Type.(*parser.Arrow); ok {
		if _, dependent := arrow.Domain.(*parser.Named); dependent {
			named.Type = &parser.Paren{X: arrow}
		}
	}
	return parser.Binder{Pattern: varPattern(named.Name.Text), Type: named.Type, Refinement: named.Refinement}
}

func word(text string) *parser.Name { return &parser.Name{Text: text} }

func varPattern(name string) parser.Pattern {
	return &parser.VarPattern{Ident: parser.Ident{Text: name}}
}

func member(owner *parser.Name, field string) parser.Expr {
	return &parser.Member{Owner: owner, Field: parser.Ident{Text: field}}
}

func apply(fn parser.Expr, args ...parser.Expr) parser.Expr {
	if len(args) == 0 {
		return fn
	}
	app := &parser.App{Fn: fn}
	if inner, ok := fn.(*parser.App); ok {
		app = &parser.App{Fn: inner.Fn, Args: slices.Clone(inner.Args)}
	}
	for _, arg := range args {
		app.Args = append(app.Args, parser.Arg{X: arg})
	}
	return app
}

func mapped[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
