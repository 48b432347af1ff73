package types

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// A Kind says what sort of thing a name stands for.
type Kind uint8

// The kinds. BrokenName is that of a declaration with an error.
const (
	BrokenName Kind = iota
	VariableName
	DefinitionName
	TypeVariableName
	TypeName
	ConstructorName
	FieldName
	EffectName
	ActionName
	MemberName
	ModuleName
)

// An Entity is something that has a name. Two mentions are of the same one if their Name and Decl agree.
type Entity struct {
	Name string
	Kind Kind
	// Decl is where the name is declared. It is empty, at the start of the file, for a module.
	Decl source.Span
	// Type is that of a variable, a definition, a constructor, a field or an action.
	Type core.Type
	// Def is set for a definition and an action, and Effect for an effect, an action and a member.
	Def    *core.Def
	Effect *core.Effect
}

// A Reference is one mention of an entity, its declaration included.
type Reference struct {
	// Span leaves out any qualifier. In `E?.get_wp`, which mentions the action `get`, it is longer than the name.
	source.Span
	Entity
}

// Cursor is a name to write into a text in order to learn, from [Module.AtCursor], what may stand there.
const Cursor = "the'cursor"

// An index records what the names of a module mean. The checker has none unless [Config] asks for it.
type index struct {
	// mentions has a namespace in its key because a pun, `{ r with f }`, is a field and a value at once.
	mentions map[mention]Entity
	cursor   *Scope
}

type mention struct {
	at    source.Span
	space namespace
}

func newIndex(config Config) *index {
	if !config.Index {
		return nil
	}
	return &index{mentions: map[mention]Entity{}}
}

// References lists the mentions in the module, in order. A declaration with an error has only those before the error.
func (m *Module) References(file *parser.File) []Reference {
	mentions := m.checker.index.mentions
	references := make([]Reference, 0, len(mentions))
	for mention, entity := range mentions {
		references = append(references, Reference{mention.at, entity})
	}
	// The name in a `val` means what its `let` declares.
	vals := map[string]source.Span{}
	for _, decl := range file.Decls {
		if val, ok := decl.(*parser.ValDecl); ok && !val.Qualifiers.Has("assume") {
			vals[val.Name.Text] = val.Name.Span
		} else if let, ok := decl.(*parser.LetDecl); ok {
			for _, binding := range let.Bindings {
				at := binding.Pattern.At()
				entity := cmp.Or(mentions[mention{at, values}], mentions[mention{at, typeNames}])
				if val, waits := vals[entity.Name]; waits {
					references = append(references, Reference{val, entity})
					delete(vals, entity.Name)
				}
			}
		}
	}
	slices.SortFunc(references, func(a, b Reference) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Kind, b.Kind)) })
	return references
}

// note records that the name which ends at has a meaning. A term that is read twice keeps its second reading.
func (c *checker) note(space namespace, name string, at, decl source.Span, m meaning) {
	if c.index != nil {
		c.keep(space, at, entityOf(key{space, name}, decl, m))
	}
}

// keep leaves out the names that the checker makes up, which are not spelled where they stand.
func (c *checker) keep(space namespace, at source.Span, entity Entity) {
	qualifier, spelled := strings.CutSuffix(at.Text(), entity.Name)
	if !spelled || at.File != c.module.File || !isName(entity.Name) {
		return
	}
	if qualifier != "" {
		module := c.modules[strings.TrimSuffix(qualifier, ".")]
		if qualifier == c.config.Name+"." {
			module = cmp.Or(module, c.module)
		}
		if module == nil {
			return
		}
		c.noteModule(source.Span{File: at.File, Start: at.Start, End: at.Start + int32(len(qualifier)) - 1}, module)
		at.Start += int32(len(qualifier))
	}
	c.index.mentions[mention{at, space}] = entity
}

// isName is false of what the checker calls a variable that has no name: a reserved word, or the text of its pattern.
func isName(name string) bool {
	return !parser.IsReserved(name) && !strings.ContainsFunc(name, func(char rune) bool { return !IsNameChar(char) })
}

// IsNameChar reports whether a name may hold a character.
func IsNameChar(char rune) bool {
	return char == '_' || char == '\'' || unicode.In(char, unicode.Letter, unicode.Mark, unicode.Number)
}

func (c *checker) noteModule(at source.Span, m *Module) {
	if c.index != nil {
		c.index.mentions[mention{at, values}] = Entity{Name: at.Text(), Kind: ModuleName, Decl: source.Span{File: m.File}}
	}
}

// noteField records a mention of a field that con ought to have.
func (c *checker) noteField(con *core.Constructor, name string, at source.Span) {
	if c.index == nil {
		return
	}
	if name == Cursor {
		c.index.cursor = &Scope{checker: c, record: con}
	} else if i := fieldIndex(con, name); i >= 0 {
		c.keep(fields, at, fieldEntity(con.Fields[i]))
	}
}

// noteMember records a mention of an effect's action or derived member, or the declaration of an action.
func (c *checker) noteMember(e *effect, name parser.Ident) {
	if c.index != nil {
		c.index.mentions[mention{name.Span, effects}] = memberEntity(e, name.Text)
	}
}

// noteCursor keeps the scope in which the cursor is looked up.
func (c *checker) noteCursor(space namespace, name *parser.Name) {
	if c.index != nil && name.Text == Cursor {
		here := *c
		here.symbols = maps.Clone(c.symbols)
		c.index.cursor = &Scope{checker: &here, wantsField: space == fields}
	}
}

func entityOf(k key, decl source.Span, m meaning) Entity {
	entity := Entity{Name: k.name, Decl: decl}
	switch m := m.(type) {
	case variable:
		entity.Kind, entity.Type = VariableName, m.Type
	case *scheme:
		entity.Kind, entity.Type = VariableName, m.t
	case definition:
		entity.Kind, entity.Type, entity.Def = DefinitionName, m.Type, m.Def
	case action:
		entity.Kind, entity.Type, entity.Def = DefinitionName, m.def.Type, m.def
	case typeVariable:
		entity.Kind = TypeVariableName
	case constructor:
		if k.space == fields {
			return fieldEntity(m.Fields[fieldIndex(m.Constructor, k.name)])
		}
		entity.Kind, entity.Type = ConstructorName, core.Funcs(m.Fields, genericData(m.Decl))
	case *effect:
		entity.Kind, entity.Effect = EffectName, m.Effect
	case namedType, *abbreviation:
		if entity.Kind = TypeName; k.space == effects {
			entity.Kind = EffectName
		}
	case broken:
	}
	return entity
}

func fieldEntity(field *core.Var) Entity {
	return Entity{Name: field.Name, Kind: FieldName, Decl: field.Span, Type: field.Type}
}

// memberEntity takes `act_wp` for a mention of the action `act`.
func memberEntity(e *effect, name string) Entity {
	action := cmp.Or(e.actions[name], e.actions[strings.TrimSuffix(name, "_wp")])
	if action.def == nil {
		return Entity{Name: name, Kind: MemberName, Decl: e.Span, Effect: e.Effect}
	}
	// The actions of `new_effect A = B` are declared in B.
	origin := action.def
	for copied, ok := origin.Body.(*core.Global); ok && copied.Def.Role == core.Action; copied, ok = origin.Body.(*core.Global) {
		origin = copied.Def
	}
	decl := origin.Span
	decl.End = decl.Start + int32(len(origin.Name))
	return Entity{Name: origin.Name, Kind: ActionName, Decl: decl, Type: action.surface.Result, Def: action.def, Effect: e.Effect}
}

// A Scope lists the names that may be written at some place.
type Scope struct {
	checker    *checker
	wantsField bool
	// record is the one whose field is wanted, if that is known.
	record *core.Constructor
}

// AtCursor is the scope where [Cursor] stands. If checking did not get that far, it is the scope at the module's end.
func (m *Module) AtCursor() (scope *Scope, reached bool) {
	cursor := m.checker.index.cursor
	return cmp.Or(cursor, &Scope{checker: m.checker}), cursor != nil
}

// WantsField reports whether the place is known to be that of a record's field.
func (s *Scope) WantsField() bool { return s.wantsField || s.record != nil }

// Fields lists those of the record in question, or else of every record.
func (s *Scope) Fields() []Entity {
	if s.record != nil {
		return fieldsOf(s.record)
	}
	return entitiesOf(s.checker.symbols, func(k key, _ *symbol) bool { return k.space == fields })
}

// Names lists what needs no qualifier, fields aside, and the modules that have been named.
func (s *Scope) Names() []Entity {
	names := entitiesOf(s.checker.symbols, func(k key, _ *symbol) bool { return k.space != fields })
	for name, m := range s.checker.modules {
		names = append(names, Entity{Name: name, Kind: ModuleName, Decl: source.Span{File: m.File}})
	}
	return names
}

// Exports lists what may follow `module.`. It imports the module if need be.
func (s *Scope) Exports(module string) (names []Entity) {
	c := s.checker
	_ = diag.Catch(func() { // a module that is not there has no names
		m := c.moduleNamed(module, source.Span{File: c.module.File})
		names = entitiesOf(m.exports, func(_ key, s *symbol) bool { return !s.private || m == c.module })
	})
	return names
}

// Members lists what may follow `owner?.`: an effect's actions and derived members, or a constructor's fields.
func (s *Scope) Members(module, owner string) (members []Entity) {
	c := s.checker
	name := &parser.Name{Span: source.Span{File: c.module.File}, Module: module, Text: owner}
	_ = diag.Catch(func() { // an owner that is not there has no members
		if found := c.find(constructors, name); found != nil {
			if con, ok := found.meaning.(constructor); ok {
				members = fieldsOf(con.Constructor)
			}
		}
		e := c.effectNamed(name)
		names := slices.Concat(typeMembers(), dmff.MemberNames(e.Effect))
		if e.privateTo == nil || e.privateTo == c.module.File {
			names = slices.AppendSeq(append(names, "reflect"), maps.Keys(e.actions))
		}
		for _, name := range names {
			member := memberEntity(e, name)
			if member.Name != name {
				member = Entity{Name: name, Kind: MemberName, Decl: e.Span, Effect: e.Effect}
			}
			members = append(members, member)
		}
	})
	return members
}

func fieldsOf(con *core.Constructor) (entities []Entity) {
	for _, field := range con.Fields {
		entities = append(entities, fieldEntity(field))
	}
	return entities
}

func entitiesOf(symbols map[key]*symbol, wanted func(key, *symbol) bool) (entities []Entity) {
	for k, s := range symbols {
		if wanted(k, s) && k.name == s.span.Text() && isName(k.name) {
			entities = append(entities, entityOf(k, s.span, s.meaning))
		}
	}
	return entities
}
