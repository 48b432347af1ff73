// Package types turns the surface tree of a module into the typed core.
//
// It is one bidirectional pass: [checker.check] pushes a wanted type in, and [checker.infer] reads one
// out. Unification compares shapes only, as in ML. Refinements are never compared here: they stay in
// the signatures, and become obligations where the verifier sees a value meet one. They matter to this
// pass in one way, as guesses for type arguments (see instantiate.go).
//
// Each function body has a sink that collects the effects performed in it. When the body ends, lifts
// are inserted and [core.Sequence] makes its binds and returns explicit.
//
// The first error in a declaration abandons it, by a panic that [checker.declare] catches. Its names
// are then marked as broken, so that their later uses raise no further errors.
package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// Prelude names the standard module that every other one opens.
const Prelude = "Prims"

// A Module is a type-checked file, and what its names mean.
type Module struct {
	*core.Module
	exports map[key]*symbol
	checker *checker
}

// Config says where a module stands among the others.
type Config struct {
	// Name is the module's name, which is that of its file.
	Name string
	// Standard is true of the standard library, whose `assume`s are the primitives.
	Standard bool
	// Index asks for a record of what each name means, which an editor needs.
	Index bool
	// Prelude is nil only for the prelude itself.
	Prelude *Module
	// Import finds another module, or says why it cannot.
	Import func(name string, at source.Span) (*Module, *diag.Diagnostic)
}

type checker struct {
	config Config
	module *Module
	scope
	// vals holds each `val` that still waits for its `let`.
	vals map[string]*signature
	// lemmas and lifts are those of the module so far, and of all that it imports at any remove.
	lemmas  []*core.Def
	lifts   []*core.SubEffect
	reached map[*core.Module]bool
	// weights has what weigh found for the module's abbreviations, by their expansions.
	weights map[core.Type]int
	// blind is set once an `open` has failed: any unknown name may be from that module.
	blind    bool
	problems []*diag.Diagnostic
	index    *index
	*declaration
}

// A declaration is the state that lasts for one top-level declaration.
type declaration struct {
	decl *core.Decl
	// name is what diagnostics call it.
	name string
	inference
	localPolymorphism
	sink *sink
	// ghost is true where no code will run, so that propositions and GTot functions may steer.
	ghost     bool
	ghostUses int
	// inArgument counts the lambdas around the term at hand that are arguments.
	inArgument int
	// inArm is true in a `match` that is the whole body of another's case.
	inArm bool
	// quoted lists the 'a variables met so far.
	quoted []*core.TypeVar
	nested []*core.LetRec
}

// Check type-checks a parsed file. It always gives a module, in which the declarations at fault are Broken.
func Check(file *parser.File, config Config) (*Module, []*diag.Diagnostic) {
	c := &checker{
		config: config, scope: newScope(), vals: map[string]*signature{}, reached: map[*core.Module]bool{}, weights: map[core.Type]int{},
		module: &Module{Module: &core.Module{Name: config.Name, File: file.Source}, exports: map[key]*symbol{}},
	}
	c.module.checker, c.index = c, newIndex(config)
	if config.Prelude != nil {
		c.reach(config.Prelude.Module)
		c.open(config.Prelude)
	}
	for _, decl := range file.Decls {
		c.declare(decl)
	}
	for _, val := range c.vals {
		c.reportLoneVal(val)
	}
	return c.module, c.problems
}

// Term type-checks a pure term in the scope at the end of the module.
func (m *Module) Term(e parser.Expr) (term core.Term, problem *diag.Diagnostic) {
	c := m.checker
	c.declaration = &declaration{decl: &core.Decl{}, sink: pureSink("here: use `reify` to run it")}
	defer c.restore(c.mark())
	problem = diag.Catch(func() {
		term, _ = c.infer(e)
		c.finish()
	})
	if problem != nil && problem.Message == "" {
		problem = diag.New(diag.Name, e.At(), "this names a declaration that has an error")
	}
	return term, problem
}

// Lookup finds the definition that a name means at the end of the module.
func (m *Module) Lookup(name string) *core.Def {
	if s := m.checker.symbols[key{values, name}]; s != nil {
		if def, ok := s.meaning.(definition); ok {
			return def.Def
		}
	}
	return nil
}

// declare checks one declaration, and goes on whatever becomes of it.
func (c *checker) declare(d parser.Decl) {
	c.declaration = &declaration{decl: &core.Decl{Span: d.At()}, sink: pureSink("in a specification")}
	mark := c.mark()
	problem := diag.Catch(func() {
		defer diag.Blame(d.At())
		c.dispatch(d)
		c.exposeGuesses()
	})
	c.restore(mark)
	if problem != nil {
		c.report(problem)
		c.decl = &core.Decl{Name: c.name, Span: d.At(), Broken: true}
		c.breakNames(d)
	}
	if c.decl.Name != "" || len(c.decl.Defs) > 0 {
		c.decl.Extent, c.decl.Lemmas = d.At(), slices.Clip(c.lemmas)
		c.module.Decls = append(c.module.Decls, c.decl)
		c.lemmas = append(c.lemmas, patterned(c.decl)...)
	}
}

// reread forgets all that has been inferred about the declaration at hand.
func (c *checker) reread(decl *core.Decl, generalises bool) {
	c.declaration = &declaration{decl: decl, name: c.name, sink: pureSink("in a specification")}
	c.generalises = generalises
}

func (c *checker) dispatch(d parser.Decl) {
	switch d := d.(type) {
	case *parser.ModuleDecl:
	case *parser.OpenDecl:
		c.openDecl(d)
	case *parser.AliasDecl:
		c.aliasDecl(d)
	case *parser.ValDecl:
		c.valDecl(d)
	case *parser.LetDecl:
		c.letDecl(d)
	case *parser.TypeDecl:
		c.typeDecl(d)
	case *parser.EffectDecl:
		c.effectDecl(d)
	case *parser.InstanceDecl:
		c.instanceDecl(d)
	case *parser.AbbrevDecl:
		c.abbrevDecl(d)
	case *parser.LiftDecl:
		c.liftDecl(d)
	case *parser.BadDecl:
		if len(d.Names) > 0 {
			c.name = d.Names[0].Text
		}
		c.abandon()
	}
}

func (c *checker) report(problem *diag.Diagnostic) {
	if problem.Message != "" {
		problem.Definition = c.name
		c.problems = append(c.problems, problem)
	}
}

// abandon gives up on the declaration without a word, because the cause has been reported already.
func (c *checker) abandon() { panic(&diag.Diagnostic{}) }

func patterned(decl *core.Decl) []*core.Def {
	var lemmas []*core.Def
	for _, def := range decl.Defs {
		if len(def.Triggers) > 0 && !decl.Broken {
			lemmas = append(lemmas, def)
		}
	}
	return lemmas
}

// breakNames marks all that a failed declaration would have declared.
func (c *checker) breakNames(d parser.Decl) {
	breakName := func(name parser.Ident, spaces ...namespace) {
		for _, space := range spaces {
			c.export(space, name, broken{}, false)
		}
	}
	switch d := d.(type) {
	case *parser.ValDecl:
		if d.Qualifiers.Has("assume") {
			breakName(d.Name, values)
		} else {
			c.vals[d.Name.Text] = &signature{name: d.Name, broken: true}
		}
	case *parser.LetDecl:
		for _, binding := range d.Bindings {
			if name, ok := binding.Pattern.(*parser.VarPattern); ok {
				delete(c.vals, name.Text)
				breakName(name.Ident, typeNames)
			}
			for _, name := range parser.PatternNames(binding.Pattern) {
				breakName(name, values)
			}
		}
	case *parser.TypeDecl:
		for _, binding := range d.Types {
			breakName(binding.Name, typeNames)
			for _, con := range binding.Constructors {
				breakName(con.Name, constructors)
			}
			for _, field := range binding.Fields {
				breakName(field.Name, fields)
			}
		}
	case *parser.EffectDecl:
		breakName(d.Name, effects)
	case *parser.InstanceDecl:
		breakName(d.Name, effects)
	case *parser.AbbrevDecl:
		breakName(d.Name, effects)
	case *parser.BadDecl:
		for _, name := range d.Names {
			breakName(name, values, typeNames, constructors, fields, effects)
			c.vals[name.Text] = &signature{name: name, broken: true}
		}
	case *parser.ModuleDecl, *parser.OpenDecl, *parser.AliasDecl, *parser.LiftDecl:
	}
}

// named says what the declaration at hand is called.
func (c *checker) named(name string, at source.Span) {
	c.name, c.decl.Name, c.decl.Span = name, name, at
}

// addForm asks for the specifications within a type to be checked.
func (c *checker) addForm(name parser.Ident, typeParams []*core.TypeVar, t core.Type) {
	c.decl.Defs = append(c.decl.Defs, &core.Def{
		Name: name.Text, Module: c.config.Name, Span: name.Span, TypeParams: typeParams, Type: t, Role: core.Form,
	})
}
