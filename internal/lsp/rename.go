package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/types"
)

// A replacement changes one mention. The old text of a pun, `f`, becomes `f = g` or `g = f`.
type replacement struct {
	source.Span
	text string
	// valueAt is where in text the value of a pun starts, and grown is how much longer the file is from here on.
	valueAt, grown int32
}

// A renaming holds the replacements in each file, in order.
type renaming map[*source.File][]replacement

func (s *snapshot) prepareRename(_ context.Context, params *protocol.PrepareRenameParams) (*protocol.Range, error) {
	target, err := s.renameable(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	return new(s.rangeOf(nameOf(*target))), nil
}

func (s *snapshot) rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s = s.with(nil) // a closed file is about to be edited, so it must be as it is on disk now
	target, err := s.renameable(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if err := requireLike(target.Name, params.NewName); err != nil {
		return nil, err
	}
	modules, changes := s.audience(ctx, target), renaming{}
	for _, m := range modules {
		if err := s.requireUnderstood(m, target.Entity); err != nil {
			return nil, err
		}
		changes[m.File] = replacements(m, target.Entity, params.NewName)
	}
	renamed := s.with(changes.texts())
	edit := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{}}
	for _, m := range modules {
		after, err := renamed.load(m.File.Path)
		if err != nil {
			return nil, err
		}
		if at := changes.firstDifference(m, after); !at.IsZero() {
			return nil, fmt.Errorf("the name `%s` would change the meaning of the code at %s", params.NewName, describePlace(at))
		}
		for _, change := range changes[m.File] {
			location, err := s.location(change.Span)
			if err != nil {
				return nil, err
			}
			edit.Changes[location.URI] = append(edit.Changes[location.URI], protocol.TextEdit{Range: location.Range, NewText: change.text})
		}
	}
	return edit, nil
}

func (s *snapshot) renameable(at protocol.TextDocumentPositionParams) (*types.Reference, error) {
	switch target, err := s.referenceAt(at); {
	case err != nil:
		return nil, err
	case target == nil:
		return nil, errors.New("there is no name to rename here")
	case target.Kind == types.ModuleName:
		return nil, errors.New("a module is named after its file")
	case target.Decl.IsZero() || !strings.HasSuffix(target.Decl.Text(), target.Name) && target.Kind != types.TypeVariableName:
		return nil, fmt.Errorf("the name `%s` is given by dm4f", target.Name)
	case isStandard(target.Decl.File.Path):
		return nil, fmt.Errorf("`%s` belongs to the standard library", target.Name)
	default:
		return target, nil
	}
}

// nameOf is the part of a reference that spells its entity's name: `get` in `get_wp`.
func nameOf(reference types.Reference) source.Span {
	reference.End = reference.Start + int32(len(reference.Name))
	return reference.Span
}

// requireLike refuses a new name that could not stand where the old one does.
func requireLike(old, name string) error {
	parsed, _ := parser.ParseExpr(source.NewFile("", name))
	switch word, ok := parsed.(*parser.Name); {
	case parser.IsReserved(name):
		return fmt.Errorf("`%s` is a reserved word", name)
	case !ok || word.Text != name:
		return fmt.Errorf("`%s` is not a name", name)
	case initialOf(name) != initialOf(old):
		return fmt.Errorf("the new name must start with %s, as `%s` does", initialOf(old), old)
	}
	return nil
}

func initialOf(name string) string {
	switch {
	case isCapitalised(name):
		return "a capital"
	case name[0] == '\'':
		return "a quote"
	}
	return "a small letter"
}

func isCapitalised(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// isLocal reports whether only its own declaration, or the `let` of its `val`, can mention an entity.
func (s *snapshot) isLocal(entity types.Entity) bool {
	if entity.Kind == types.VariableName {
		_, isField := s.moduleOf(entity.Decl.File).written(entity.Decl).(*parser.TypeDecl)
		return !isField
	}
	return entity.Kind == types.TypeVariableName || entity.Def != nil && entity.Def.Role == core.Nested
}

// requireUnderstood refuses a rename if the name stands in a declaration with an error, where its meaning is not known.
func (s *snapshot) requireUnderstood(m *module, entity types.Entity) error {
	faulty := map[parser.Decl]bool{}
	for _, problem := range m.Problems {
		faulty[m.written(problem.Span)] = true
	}
	for _, decl := range m.Decls {
		faulty[m.written(decl.Span)] = faulty[m.written(decl.Span)] || decl.Broken
	}
	for _, reference := range m.references() {
		faulty[m.written(reference.Span)] = faulty[m.written(reference.Span)] || reference.Kind == types.BrokenName
	}
	local := s.isLocal(entity)
	for _, token := range parser.Tokens(m.File) {
		decl := m.written(token)
		if _, unparsed := decl.(*parser.BadDecl); !faulty[decl] && !unparsed || local && decl != m.written(entity.Decl) {
			continue
		}
		words := strings.FieldsFunc(token.Text(), func(char rune) bool { return char == '.' || char == '?' })
		if slices.Contains(words, entity.Name) || entity.Kind == types.ActionName && slices.Contains(words, entity.Name+"_wp") {
			return fmt.Errorf("`%s` is used at %s, in a declaration that has an error: fix that first", entity.Name, describePlace(token))
		}
	}
	return nil
}

func describePlace(at source.Span) string {
	return fmt.Sprintf("%s:%d:%d", filepath.Base(at.File.Path), at.From().Line, at.From().Column)
}

func replacements(m *module, entity types.Entity, name string) (all []replacement) {
	puns, references := map[source.Span]bool{}, m.references()
	for i := 1; i < len(references); i++ {
		puns[references[i].Span] = references[i].Span == references[i-1].Span && references[i].Decl != references[i-1].Decl
	}
	var grown int32
	for _, mention := range m.mentions(entity) {
		change := replacement{Span: nameOf(mention), text: name}
		if field, value := entity.Name, name; puns[mention.Span] {
			if mention.Kind == types.FieldName {
				field, value = value, field
			}
			change.text = field + " = " + value
			change.valueAt = int32(len(change.text) - len(value))
		}
		grown += int32(len(change.text) - len(entity.Name))
		change.grown = grown
		all = append(all, change)
	}
	return all
}

func (r renaming) texts() map[string]string {
	texts := map[string]string{}
	for file, changes := range r {
		var text strings.Builder
		var copied int32
		for _, change := range changes {
			text.WriteString(file.Text[copied:change.Start] + change.text)
			copied = change.End
		}
		texts[file.Path] = text.String() + file.Text[copied:]
	}
	return texts
}

// A place is the start of a name, in whichever version of its file.
type place struct {
	path   string
	offset int32
}

// moved is where a name starts after the renaming.
func (r renaming) moved(at source.Span, isField bool) place {
	if at.IsZero() {
		return place{}
	}
	changes, moved := r[at.File], place{at.File.Path, at.Start}
	i := sort.Search(len(changes), func(i int) bool { return changes[i].Start >= at.Start })
	if i > 0 {
		moved.offset += changes[i-1].grown
	}
	if i < len(changes) && changes[i].Start == at.Start && !isField {
		moved.offset += changes[i].valueAt
	}
	return moved
}

// links maps each use in a module and its declaration, at their places after the renaming, to the use as it is now.
func (r renaming) links(m *module) map[[2]place]source.Span {
	links := map[[2]place]source.Span{}
	for _, reference := range m.references() {
		links[[2]place{r.moved(reference.Span, reference.Kind == types.FieldName), r.moved(reference.Decl, false)}] = reference.Span
	}
	return links
}

// firstDifference is a place where a module does not mean after the renaming what it did before, or else nowhere.
func (r renaming) firstDifference(before, after *module) source.Span {
	expected, found := r.links(before), renaming{}.links(after)
	for link := range expected {
		if _, kept := found[link]; kept {
			delete(expected, link)
			delete(found, link)
		}
	}
	// A name that the language gives, such as `fst`, has no link until the new name captures it.
	differences := slices.AppendSeq(slices.Collect(maps.Values(expected)), maps.Values(found))
	if len(differences) == 0 && len(after.Problems) > len(before.Problems) {
		return after.Problems[0].Span
	}
	if len(differences) == 0 {
		return source.Span{}
	}
	return slices.MinFunc(differences, func(a, b source.Span) int { return a.From().Line - b.From().Line })
}
