package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// A namespace is a kind of name. Its value is what messages call one.
type namespace uint8

const (
	values namespace = iota
	typeNames
	constructors
	fields
	effects
)

func (n namespace) String() string {
	return [...]string{"name", "type", "constructor", "field", "effect"}[n]
}

type key struct {
	space namespace
	name  string
}

// A symbol is a declared name.
type symbol struct {
	meaning meaning
	span    source.Span
	private bool
	// shadows is the symbol that had the name before, which a field may still be resolved to.
	shadows *symbol
}

// A meaning is what a name stands for.
//
//sumtype:decl
type meaning interface{ isMeaning() }

type (
	// A variable is a local name. In a signature, a part of a tuple parameter is a projection.
	variable struct {
		term func(at source.Span) core.Term
		*core.Var
	}
	definition   struct{ *core.Def }
	typeVariable struct{ *core.TypeVar }
	namedType    struct{ *core.TypeDecl }
	// A constructor is also what a record's field means: the record's one constructor.
	constructor struct{ *core.Constructor }
	// broken is the meaning of a name whose declaration has an error.
	broken struct{}
)

func (variable) isMeaning()      {}
func (definition) isMeaning()    {}
func (typeVariable) isMeaning()  {}
func (namedType) isMeaning()     {}
func (constructor) isMeaning()   {}
func (action) isMeaning()        {}
func (broken) isMeaning()        {}
func (*abbreviation) isMeaning() {}
func (*scheme) isMeaning()       {}
func (*effect) isMeaning()       {}

// A scope maps names to symbols. Local names are undone in the order that they were made.
type scope struct {
	symbols map[key]*symbol
	locals  []key
	modules map[string]*Module
}

func newScope() scope {
	return scope{symbols: make(map[key]*symbol, 64), modules: map[string]*Module{}}
}

func (c *checker) mark() int { return len(c.locals) }

// restore ends the scope of the local names that were made since mark.
func (c *checker) restore(mark int) {
	for _, k := range slices.Backward(c.locals[mark:]) {
		s := c.symbols[k]
		if v, ok := s.meaning.(variable); ok && v.term == nil {
			c.leave(v.Var)
		}
		if c.symbols[k] = s.shadows; s.shadows == nil {
			delete(c.symbols, k)
		}
	}
	c.locals = c.locals[:mark]
}

func (c *checker) bindLocal(space namespace, name string, at source.Span, m meaning) {
	k := key{space, name}
	c.symbols[k] = &symbol{meaning: m, span: at, shadows: c.symbols[k]}
	c.locals = append(c.locals, k)
	c.note(space, name, at, at, m)
}

// bindVar brings a variable into scope. One named `_` is in scope too, but cannot be spelled.
func (c *checker) bindVar(v *core.Var) { c.bindVarAs(v.Name, v) }

func (c *checker) bindVarAs(name string, v *core.Var) {
	c.enter(v)
	c.bindLocal(values, name, v.Span, variable{Var: v})
}

func (c *checker) bindTypeVar(name string, v *core.TypeVar) {
	c.bindLocal(typeNames, name, v.Span, typeVariable{v})
}

// export declares a top-level name. No local name may be in scope.
func (c *checker) export(space namespace, name parser.Ident, m meaning, private bool) {
	k := key{space, name.Text}
	s := &symbol{meaning: m, span: name.Span, private: private, shadows: c.symbols[k]}
	c.symbols[k], c.module.exports[k] = s, s
	c.note(space, name.Text, name.Span, name.Span, m)
}

// find looks a name up, and gives nil if it is not there.
func (c *checker) find(space namespace, name *parser.Name) *symbol {
	c.noteCursor(space, name)
	k := key{space, name.Text}
	if name.Module == "" {
		return c.symbols[k]
	}
	owner := c.moduleNamed(name.Module, name.Span)
	s := owner.exports[k]
	if s != nil && s.private && owner != c.module {
		panic(diag.New(diag.Name, name.Span, "`%s` is private to the module %s", name.Text, name.Module).Also(s.span, "declared here"))
	}
	return s
}

// lookup is what a name means. It gives up on the declaration if the name is unknown or broken.
func (c *checker) lookup(space namespace, name *parser.Name) meaning {
	s := c.find(space, name)
	if s == nil {
		c.unknown(space, name)
	}
	c.note(space, name.Text, name.Span, s.span, s.meaning)
	return c.meaningOf(s)
}

func (c *checker) meaningOf(s *symbol) meaning {
	if s.meaning == (broken{}) {
		c.abandon()
	}
	return s.meaning
}

// moduleNamed imports a module the first time that it is named.
func (c *checker) moduleNamed(name string, at source.Span) *Module {
	if name == c.config.Name && c.modules[name] == nil {
		return c.module
	}
	m, known := c.modules[name]
	if known {
		return m
	}
	m, problem := c.config.Import(name, at)
	if problem != nil {
		if c.blind {
			c.abandon()
		}
		panic(problem)
	}
	c.modules[name] = m
	c.reach(m.Module)
	return m
}

// reach takes in the lemmas with patterns and the lifts of an imported module, and of all that it imports.
func (c *checker) reach(m *core.Module) {
	if !slices.Contains(c.module.Imports, m) {
		c.module.Imports = append(c.module.Imports, m)
	}
	var visit func(*core.Module)
	visit = func(m *core.Module) {
		if c.reached[m] {
			return
		}
		c.reached[m] = true
		for _, imported := range m.Imports {
			visit(imported)
		}
		if len(m.Decls) > 0 {
			last := m.Decls[len(m.Decls)-1]
			for _, lemma := range slices.Concat(last.Lemmas, patterned(last)) {
				if lemma.Span.File == m.File {
					c.lemmas = append(c.lemmas, lemma)
				}
			}
		}
		for _, sub := range m.Lifts {
			c.importLift(sub)
		}
	}
	visit(m)
}

func (c *checker) open(m *Module) {
	for k, s := range m.exports {
		if !s.private {
			c.symbols[k] = &symbol{meaning: s.meaning, span: s.span, shadows: c.symbols[k]}
		}
	}
}

func (c *checker) openDecl(d *parser.OpenDecl) {
	if m := c.importDecl(d.Name); m != nil {
		c.open(m)
	}
}

func (c *checker) aliasDecl(d *parser.AliasDecl) {
	if m := c.importDecl(d.Target); m != nil {
		c.modules[d.Name.Text] = m
	}
}

func (c *checker) importDecl(name parser.Ident) *Module {
	m, problem := c.config.Import(name.Text, name.Span)
	if problem != nil {
		c.report(problem)
		c.blind = true
		return nil
	}
	c.modules[name.Text] = m
	c.noteModule(name.Span, m)
	c.reach(m.Module)
	return m
}

// fromPrelude is the prelude's meaning of a name, however the user has shadowed it.
func (c *checker) fromPrelude(space namespace, name string) meaning {
	prelude := c.config.Prelude
	if prelude == nil {
		prelude = c.module
	}
	return prelude.exports[key{space, name}].meaning
}
