package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"dm4f/types"
)

func (s *snapshot) definition(_ context.Context, params *protocol.DefinitionParams) ([]protocol.Location, error) {
	target, err := s.referenceAt(params.TextDocumentPositionParams)
	if target == nil || target.Decl.IsZero() {
		return nil, err
	}
	location, err := s.location(target.Decl)
	return []protocol.Location{location}, err
}

func (s *snapshot) findReferences(ctx context.Context, params *protocol.ReferenceParams) (found []protocol.Location, err error) {
	target, err := s.referenceAt(params.TextDocumentPositionParams)
	if target == nil || target.Decl.IsZero() {
		return nil, err
	}
	for _, m := range s.audience(ctx, target) {
		for _, mention := range m.mentions(target.Entity) {
			if mention.Span == target.Decl && !params.Context.IncludeDeclaration {
				continue
			}
			location, err := s.location(mention.Span)
			if err != nil {
				return nil, err
			}
			found = append(found, location)
		}
	}
	return found, nil
}

func (s *snapshot) highlights(_ context.Context, params *protocol.DocumentHighlightParams) (found []protocol.DocumentHighlight, err error) {
	target, err := s.referenceAt(params.TextDocumentPositionParams)
	if target == nil {
		return nil, err
	}
	for _, mention := range s.moduleOf(target.File).mentions(target.Entity) {
		found = append(found, protocol.DocumentHighlight{Range: s.rangeOf(mention.Span)})
	}
	return found, nil
}

// audience lists the modules that could mention what a reference does.
func (s *snapshot) audience(ctx context.Context, target *types.Reference) []*module {
	if s.isLocal(target.Entity) {
		return []*module{s.moduleOf(target.File)}
	}
	return s.dependents(ctx, target.Decl.File.Path)
}

// mentions lists the references to an entity, one for each place.
func (m *module) mentions(entity types.Entity) (found []types.Reference) {
	for _, reference := range m.references() {
		if reference.Name == entity.Name && reference.Decl == entity.Decl && (len(found) == 0 || found[len(found)-1].Span != reference.Span) {
			found = append(found, reference)
		}
	}
	return found
}
