package lsp

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"dm4f/internal/source"
	"dm4f/internal/stdlib"
	"dm4f/parser"
	"dm4f/types"
)

// givenWords are those that the language gives, and no module declares.
const givenWords = `admit and assert assume begin decreases effect else end ensures exists false forall fun function if in let
	match module new_effect of open private rec reify requires sub_effect then true type val when with
	bool eqtype fst int not prop snd string unit Effect False GTot Lemma M PURE Pure SMTPat Tot True Type`

func (s *snapshot) complete(_ context.Context, params *protocol.CompletionParams) (items []protocol.CompletionItem, err error) {
	m, offset, err := s.locate(params.TextDocumentPositionParams)
	if err != nil || m.Standard || m.isProse(offset) {
		return nil, err
	}
	before := strings.TrimRightFunc(m.File.Text[:offset], types.IsNameChar)
	after := strings.TrimLeftFunc(m.File.Text[offset:], types.IsNameChar)
	entities, err := s.candidates(m.File.Path, before, after)
	slices.SortStableFunc(entities, func(a, b types.Entity) int { return cmp.Compare(a.Name, b.Name) })
	entities = slices.CompactFunc(entities, func(a, b types.Entity) bool { return a.Name == b.Name })
	typed := s.ruler(m.File).between(len(before), offset)
	for _, entity := range entities {
		kind, rank := presentation(entity)
		item := protocol.CompletionItem{
			Label: entity.Name, Kind: kind, SortText: protocol.NewOptional(rank + entity.Name),
			TextEdit: &protocol.TextEdit{Range: typed, NewText: entity.Name},
		}
		if entity.Type != nil {
			item.Detail = protocol.NewOptional(typeOf(entity))
		}
		items = append(items, item)
	}
	return items, err
}

// isProse reports whether an offset is in a comment or a string.
func (m *module) isProse(offset int) bool {
	return slices.ContainsFunc(slices.Concat(m.Syntax.Comments, parser.Tokens(m.File)), func(at source.Span) bool {
		if offset <= int(at.Start) || offset > int(at.End) {
			return false
		}
		text := at.Text()
		return strings.HasPrefix(text, "//") || offset < int(at.End) && (text[0] == '"' || strings.HasPrefix(text, "(*"))
	})
}

// candidates lists the names that may stand between two parts of a file's text.
func (s *snapshot) candidates(path, before, after string) ([]types.Entity, error) {
	stem, dotted := strings.CutSuffix(before, ".")
	stem, isMember := strings.CutSuffix(stem, "?")
	qualifier := stem[len(strings.TrimRightFunc(stem, func(char rune) bool { return char == '.' || types.IsNameChar(char) })):]
	if !dotted && endsInWord(before, "open") {
		return s.moduleNames(path), nil
	}
	// Of these readings of the declaration, the first is the more faithful and the second the more likely to parse.
	whole, cut := isolate(path, before+types.Cursor, after)
	var scope *types.Scope
	var reached bool
	for _, text := range []string{whole, cut.File.Text[:cut.End] + closers(cut)} {
		m, err := s.with(map[string]string{path: text}).load(path)
		if err != nil {
			return nil, err
		}
		switch scope, reached = m.AtCursor(); {
		case dotted && isMember:
			dot := strings.LastIndexByte(qualifier, '.')
			return scope.Members(qualifier[:max(dot, 0)], qualifier[dot+1:]), nil
		case dotted && isCapitalised(qualifier) && !strings.Contains(qualifier, "."):
			return scope.Exports(qualifier), nil
		}
		if reached {
			break
		}
	}
	if outer, first := strings.CutSuffix(strings.TrimRight(before, " \t\r\n"), "{"); first && scope.WantsField() {
		// A record starts with a field, or with the term before `with`.
		names, err := s.candidates(path, outer+"(", "")
		return append(scope.Fields(), names...), err
	}
	if scope.WantsField() || dotted && !reached {
		return scope.Fields(), nil
	}
	names := slices.Concat(scope.Names(), s.moduleNames(path))
	for word := range strings.FieldsSeq(givenWords) {
		names = append(names, types.Entity{Name: word})
	}
	if !reached {
		// An error stands before the cursor, so any word of the declaration may be a variable.
		for _, token := range parser.Tokens(source.NewFile(path, cut.Text())) {
			if word := token.Text(); word != types.Cursor && requireLike("x", word) == nil {
				names = append(names, types.Entity{Name: word, Kind: types.VariableName})
			}
		}
	}
	return names, nil
}

func endsInWord(text, word string) bool {
	text = strings.TrimRight(text, " \t")
	return text[len(strings.TrimRightFunc(text, types.IsNameChar)):] == word
}

func (w *workspace) moduleNames(path string) (modules []types.Entity) {
	names := modulesIn(stdlib.Files)
	for _, folder := range slices.Concat([]string{filepath.Dir(path)}, w.include) {
		names = append(names, modulesIn(os.DirFS(folder))...)
	}
	for _, name := range names {
		if name != moduleName(path) && requireLike("M", name) == nil {
			modules = append(modules, types.Entity{Name: name, Kind: types.ModuleName})
		}
	}
	return modules
}

// presentation gives an entity's icon, and a rank that puts the nearest names first.
func presentation(entity types.Entity) (kind protocol.CompletionItemKind, rank string) {
	switch entity.Kind {
	case types.VariableName:
		return protocol.CompletionItemKindVariable, "0"
	case types.TypeVariableName:
		return protocol.CompletionItemKindTypeParameter, "0"
	case types.FieldName:
		return protocol.CompletionItemKindField, "0"
	case types.ActionName:
		return protocol.CompletionItemKindMethod, "0"
	case types.DefinitionName, types.MemberName:
		return protocol.CompletionItemKindFunction, "1"
	case types.ConstructorName:
		return protocol.CompletionItemKindConstructor, "1"
	case types.TypeName:
		return protocol.CompletionItemKindStruct, "1"
	case types.EffectName:
		return protocol.CompletionItemKindInterface, "1"
	case types.ModuleName:
		return protocol.CompletionItemKindModule, "2"
	case types.BrokenName:
	}
	if entity.Decl.IsZero() {
		return protocol.CompletionItemKindKeyword, "3"
	}
	return protocol.CompletionItemKindText, "1"
}
