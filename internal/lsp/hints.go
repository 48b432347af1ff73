package lsp

import (
	"context"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"dm4f/core"
	"dm4f/internal/diag"
)

const (
	// hintPatience is how long a request for hints waits for proofs. Not every client can be told to ask again.
	hintPatience = time.Second
	longestHint  = 100
)

// inlayHints shows each counterexample at the end of the line that fails,
// and the first of a declaration also beside the parameters.
func (s *snapshot) inlayHints(ctx context.Context, params *protocol.InlayHintParams) (hints []protocol.InlayHint, err error) {
	m, err := s.load(pathOf(params.TextDocument.URI))
	if err != nil || m.Standard {
		return nil, err
	}
	select {
	case <-m.finished:
	case <-ctx.Done():
	case <-time.After(hintPatience):
	}
	r := s.ruler(m.File)
	from, to := r.offset(params.Range.Start), r.offset(params.Range.End)
	add := func(offset int, label string) {
		if from <= offset && offset <= to {
			hints = append(hints, protocol.InlayHint{
				Position: r.position(offset), Label: protocol.String(clip(label)), Tooltip: protocol.String(label), PaddingLeft: new(true),
			})
		}
	}
	for _, decl := range m.Decls {
		outcome, _ := m.outcome(decl)
		first := true
		for _, d := range outcome.Diagnostics {
			example := d.Counterexample
			if example == nil || len(example.Inputs)+len(example.Values) == 0 {
				continue
			}
			for _, param := range paramsOf(decl, d.Definition) {
				i := slices.IndexFunc(example.Inputs, func(input diag.Binding) bool { return input.Name == param.Name })
				if first && i >= 0 && param.Span.File == m.File {
					add(int(param.Span.End), "= "+example.Inputs[i].Value)
				}
			}
			first = false
			values := slices.DeleteFunc(slices.Clone(example.Values), func(value diag.Binding) bool { return slices.Contains(example.Inputs, value) })
			add(r.lineEnd(int(placeOf(d, decl.Span).Start)), exampleHeading(example)+equations(slices.Concat(example.Inputs, values)))
		}
	}
	return hints, nil
}

func paramsOf(decl *core.Decl, name string) []*core.Var {
	for _, def := range decl.Defs {
		if def.Name == name {
			return def.Params
		}
	}
	return nil
}

func clip(label string) string {
	if chars := []rune(label); len(chars) > longestHint {
		return string(chars[:longestHint]) + "…"
	}
	return label
}
