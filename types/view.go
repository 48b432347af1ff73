package types

import (
	"maps"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/parser"
)

// A View says how text that is generated for some place must name what has been declared.
// Each of its methods gives nil for what is private there, or hidden by a later declaration.
type View struct {
	symbols map[key]*symbol
	// modules lists those that a qualified name can reach.
	modules []*Module
}

// Inside is the view from within the module, at its end.
func (m *Module) Inside() *View {
	return &View{symbols: maps.Clone(m.checker.symbols), modules: m.reachable(nil)[1:]}
}

// Outside is the view from a module that opens this one and no other.
func (m *Module) Outside() *View {
	c := &checker{scope: newScope()}
	if prelude := m.checker.config.Prelude; prelude != nil {
		c.open(prelude)
	}
	c.open(m)
	return &View{symbols: c.symbols, modules: m.reachable(nil)}
}

// Option is the prelude's type of that name.
func (m *Module) Option() *core.TypeDecl {
	option, _ := m.checker.fromPrelude(typeNames, "option").(namedType)
	return option.TypeDecl
}

// reachable adds the module, and all that it imports at any remove, to found.
func (m *Module) reachable(found []*Module) []*Module {
	if m == nil || slices.Contains(found, m) {
		return found
	}
	found = m.checker.config.Prelude.reachable(append(found, m))
	for _, name := range slices.Sorted(maps.Keys(m.checker.modules)) {
		found = m.checker.modules[name].reachable(found)
	}
	return found
}

// Hide notes that the generated text declares a value or a type with this name.
func (v *View) Hide(name string) {
	delete(v.symbols, key{values, name})
	delete(v.symbols, key{typeNames, name})
}

func (v *View) spell(space namespace, name string, fits func(meaning) bool) *parser.Name {
	k := key{space, name}
	if s := v.symbols[k]; s != nil && fits(s.meaning) {
		return &parser.Name{Text: name}
	}
	for _, m := range v.modules {
		if s := m.exports[k]; s != nil && !s.private && fits(s.meaning) {
			return &parser.Name{Module: m.Name, Text: name}
		}
	}
	return nil
}

func is(wanted meaning) func(meaning) bool { return func(m meaning) bool { return m == wanted } }

// Def names a definition.
func (v *View) Def(def *core.Def) *parser.Name { return v.spell(values, def.Name, is(definition{def})) }

// Type names a datatype or an abstract type.
func (v *View) Type(decl *core.TypeDecl) *parser.Name {
	return v.spell(typeNames, decl.Name, is(namedType{decl}))
}

// Constructor names a constructor.
func (v *View) Constructor(con *core.Constructor) *parser.Name {
	return v.spell(constructors, con.Name, is(constructor{con}))
}

// Effect names an effect.
func (v *View) Effect(e *core.Effect) *parser.Name {
	return v.spell(effects, e.Name, func(m meaning) bool {
		named, ok := m.(*effect)
		return ok && named.Effect == e
	})
}

// Alias names the abbreviation that a type was written with, if that takes only types.
func (v *View) Alias(alias *core.Alias) *parser.Name {
	return v.spell(typeNames, alias.Name[strings.LastIndex(alias.Name, ".")+1:], func(m meaning) bool {
		a, ok := m.(*abbreviation)
		if !ok || len(alias.Values) > 0 || len(a.params) != len(alias.Args) {
			return false
		}
		var params []*core.TypeVar
		for _, param := range a.params {
			params = append(params, param.typeVar)
		}
		return identical(core.Types(params, alias.Args).Type(a.body.Result), alias.Expansion)
	})
}

// FindEffect is the effect that a name such as `STATE` or `St.STATE` means, or nil if there is none.
// An unqualified name may also be that of an effect in a module that is not open.
func (v *View) FindEffect(name string) *core.Effect {
	module, local, qualified := strings.Cut(name, ".")
	candidates := []*symbol{v.symbols[key{effects, name}]}
	for _, m := range v.modules {
		if !qualified {
			candidates = append(candidates, m.exports[key{effects, name}])
		} else if m.Name == module {
			candidates = append(candidates, m.exports[key{effects, local}])
		}
	}
	for _, s := range candidates {
		if s != nil {
			if e, ok := s.meaning.(*effect); ok {
				return e.Effect
			}
		}
	}
	return nil
}

// Identical reports whether two types in one scope are the same, refinements included.
func Identical(a, b core.Type) bool { return comparison{steps: new(int), inOneScope: true}.types(a, b) }
