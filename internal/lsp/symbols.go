package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"dm4f/internal/source"
	"dm4f/parser"
)

func (s *snapshot) documentSymbols(_ context.Context, params *protocol.DocumentSymbolParams) ([]protocol.DocumentSymbol, error) {
	m, err := s.load(pathOf(params.TextDocument.URI))
	if err != nil {
		return nil, err
	}
	return s.outline(m.Syntax), nil
}

func (s *snapshot) workspaceSymbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (found []protocol.SymbolInformation, err error) {
	s = s.with(nil) // so that the files read here are not kept
	for _, path := range s.files(ctx) {
		u, err := s.uriOf(path)
		if err != nil {
			return nil, err
		}
		var search func(container string, symbols []protocol.DocumentSymbol)
		search = func(container string, symbols []protocol.DocumentSymbol) {
			for _, symbol := range symbols {
				if hasInOrder(strings.ToLower(symbol.Name), strings.ToLower(params.Query)) {
					found = append(found, protocol.SymbolInformation{
						BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbol.Kind, ContainerName: &container},
						Location:              protocol.Location{URI: u, Range: symbol.SelectionRange},
					})
				}
				search(symbol.Name, symbol.Children)
			}
		}
		tree, _ := parser.Parse(source.NewFile(path, s.read(path)))
		search(moduleName(path), s.outline(tree))
	}
	return found, nil
}

func hasInOrder(name, chars string) bool {
	for _, char := range chars {
		var found bool
		if _, name, found = strings.Cut(name, string(char)); !found {
			return false
		}
	}
	return true
}

// outline lists what a file declares. It needs no types, so a declaration with an error has its entry too.
func (s *snapshot) outline(tree *parser.File) (symbols []protocol.DocumentSymbol) {
	symbol := func(kind protocol.SymbolKind, name, whole source.Span) protocol.DocumentSymbol {
		return protocol.DocumentSymbol{
			Name: strings.Join(strings.Fields(name.Text()), " "), Kind: kind, Range: s.rangeOf(whole), SelectionRange: s.rangeOf(name),
		}
	}
	for _, decl := range tree.Decls {
		switch d := decl.(type) {
		case *parser.ModuleDecl, *parser.OpenDecl, *parser.AliasDecl:
		case *parser.ValDecl:
			if d.Qualifiers.Has("assume") {
				symbols = append(symbols, symbol(protocol.SymbolKindFunction, d.Name.Span, d.Span))
			}
		case *parser.LetDecl:
			for _, binding := range d.Bindings {
				kind := protocol.SymbolKindFunction
				if len(binding.Params) == 0 {
					kind = protocol.SymbolKindConstant
				}
				symbols = append(symbols, symbol(kind, binding.Pattern.At(), binding.Span))
			}
		case *parser.TypeDecl:
			for _, binding := range d.Types {
				parent := symbol(protocol.SymbolKindStruct, binding.Name.Span, binding.Span)
				for _, con := range binding.Constructors {
					parent.Kind = protocol.SymbolKindEnum
					parent.Children = append(parent.Children, symbol(protocol.SymbolKindConstructor, con.Name.Span, con.Span))
				}
				for _, field := range binding.Fields {
					parent.Children = append(parent.Children, symbol(protocol.SymbolKindField, field.Name.Span, field.Span))
				}
				symbols = append(symbols, parent)
			}
		case *parser.EffectDecl:
			parent := symbol(protocol.SymbolKindInterface, d.Name.Span, d.Span)
			for _, field := range d.Fields {
				parent.Children = append(parent.Children, symbol(protocol.SymbolKindMethod, field.Name.Span, field.Span))
			}
			symbols = append(symbols, parent)
		case *parser.InstanceDecl:
			symbols = append(symbols, symbol(protocol.SymbolKindInterface, d.Name.Span, d.Span))
		case *parser.AbbrevDecl:
			symbols = append(symbols, symbol(protocol.SymbolKindInterface, d.Name.Span, d.Span))
		case *parser.LiftDecl:
			symbols = append(symbols, symbol(protocol.SymbolKindOperator, d.From.At().To(d.To.At()), d.Span))
		case *parser.BadDecl:
			if len(d.Names) > 0 {
				symbols = append(symbols, symbol(protocol.SymbolKindFunction, d.Names[0].Span, d.Span))
			}
		}
	}
	return symbols
}
