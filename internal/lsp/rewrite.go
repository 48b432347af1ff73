package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dm4f/core"
	"dm4f/internal/format"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/types"
)

// format leaves a file with a syntax error alone, without complaint: editors format on every save.
func (s *snapshot) format(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	m, err := s.load(pathOf(params.TextDocument.URI))
	if err != nil || m.Standard {
		return nil, err
	}
	formatted, problems := format.Source(m.File)
	r := s.ruler(m.File)
	if formatted = r.withLineEndings(formatted); len(problems) > 0 || formatted == m.File.Text {
		return nil, nil
	}
	return []protocol.TextEdit{{Range: r.between(0, len(m.File.Text)), NewText: formatted}}, nil
}

// codeActions offers the inferred contract of the function whose header or `val` the cursor is in.
func (s *snapshot) codeActions(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	m, offset, err := s.locate(protocol.TextDocumentPositionParams{TextDocument: params.TextDocument, Position: params.Range.Start})
	if err != nil || m.Standard {
		return nil, err
	}
	def := m.definitionHeadedAt(offset)
	if def == nil {
		return nil, nil
	}
	inferred := m.inferred(def)
	if inferred == "" {
		return nil, nil
	}
	// The pre- and postcondition come last, after a comment.
	_, contract, _ := strings.Cut(inferred[strings.LastIndex(inferred, "\n//")+1:], "\n")
	at, text := m.withContract(def, strings.TrimSpace(contract))
	if at.IsZero() || strings.Count(contract, "\n") > longestListing {
		return nil, nil
	}
	// The contract may need a name that is not in scope at its place.
	text = s.ruler(m.File).withLineEndings(text)
	edited, err := s.with(map[string]string{m.File.Path: m.File.Text[:at.Start] + text + m.File.Text[at.End:]}).load(m.File.Path)
	if err != nil || len(edited.Problems) > len(m.Problems) {
		return nil, err
	}
	return []protocol.CodeAction{{
		Title: "Insert the inferred contract of `" + def.Name + "`", Kind: new(protocol.CodeActionKindRefactorRewrite),
		Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{params.TextDocument.URI: {{Range: s.rangeOf(at), NewText: text}}}},
	}}, nil
}

func (m *module) definitionHeadedAt(offset int) *core.Def {
	var name source.Span
	switch decl := m.written(m.spanAt(offset)).(type) {
	case *parser.ValDecl:
		name = decl.Name.Span
	case *parser.LetDecl:
		start := decl.Start
		for _, binding := range decl.Bindings {
			if int(start) <= offset && offset <= int(binding.Body.At().Start) {
				name = binding.Pattern.At()
			}
			start = binding.End
		}
	default:
	}
	if i := slices.IndexFunc(m.references(), func(r types.Reference) bool { return r.Span == name }); i >= 0 {
		return m.references()[i].Def
	}
	return nil
}

// withContract gives the declaration that holds a function's result type, and its text with a contract in that place.
// The span is nowhere if the contract has no such place.
func (m *module) withContract(def *core.Def, contract string) (source.Span, string) {
	decl := m.written(m.mentions(types.Entity{Name: def.Name, Decl: def.Span})[0].Span)
	var result parser.Expr
	var at source.Span
	switch decl := decl.(type) {
	case *parser.ValDecl:
		result = resultAfter(decl, def)
	case *parser.LetDecl:
		binding := decl.Bindings[slices.IndexFunc(decl.Bindings, func(b *parser.Binding) bool { return b.Pattern.At() == def.Span })]
		if result = binding.Result; result == nil && len(binding.Params) > 0 {
			// A group of parameters may end after its last binder does, so the place is found from the `=`.
			tokens := parser.Tokens(source.NewFile("", m.File.Text[binding.Start:binding.Body.At().Start]))
			at, contract = m.spanAt(int(binding.Start+tokens[len(tokens)-1].Start)), ": "+contract+" "
		}
	default:
	}
	if result != nil {
		at = result.At()
		parser.Inspect(result, func(e parser.Expr) bool {
			if clause, ok := e.(*parser.Clause); ok && clause.Kind == parser.Decreases {
				contract += " (" + clause.Text() + ")"
			}
			return true
		})
	}
	if at.IsZero() {
		return at, ""
	}
	whole := decl.At()
	text, _ := format.Source(source.NewFile("", m.File.Text[whole.Start:at.Start]+contract+m.File.Text[at.End:whole.End]))
	return whole, strings.TrimSuffix(text, "\n")
}

// resultAfter is what a `val` ends in, or nil if it does not give a definition's parameters the same names.
func resultAfter(val *parser.ValDecl, def *core.Def) parser.Expr {
	declared, _ := def.Signature()
	if !slices.EqualFunc(declared, def.Params, func(a, b *core.Var) bool { return a.Name == b.Name || a.Name == "_" }) {
		return nil
	}
	result := val.Type
	for arrow, ok := result.(*parser.Arrow); ok; arrow, ok = result.(*parser.Arrow) {
		result = arrow.Result
	}
	return result
}
