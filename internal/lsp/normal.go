package lsp

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive/normal"
	"dm4f/internal/derive/surface"
	"dm4f/internal/diag"
	"dm4f/internal/format"
	"dm4f/parser"
	"dm4f/types"
)

// normalForm writes out a derived member of an effect's calculus, for reading only.
func normalForm(effect *core.Effect, member *core.Def) (text string) {
	all, _ := core.Inputs(member.Type)
	own, _ := core.Inputs(dmff.WPType(effect.Repr))
	names := append(slices.Repeat([]string{"_"}, max(len(member.Params), len(all)-len(own))), dmff.InputNames(effect)...)
	normalizer := normal.New(func(def *core.Def) bool {
		return def.Body != nil && def.Group == nil && (def.Role == core.Derived || def.Role == core.Star)
	})
	if problem := diag.Catch(func() {
		text = format.Expr(surface.Term(plainNames{}, normalizer.Expanded(member.Term(), member.Type, names)))
	}); problem != nil {
		return "// " + problem.Message
	}
	return text
}

// plainNames spells each name as it is declared, whether or not it is in scope.
type plainNames struct{}

func (plainNames) Declares(*core.Def) bool { return false }

func (plainNames) Def(def *core.Def) *parser.Name {
	if file := def.Span.File; file != nil && isStandard(file.Path) && def.Module != types.Prelude {
		return &parser.Name{Module: def.Module, Text: def.Name}
	}
	return &parser.Name{Text: def.Name}
}

func (plainNames) Type(decl *core.TypeDecl) *parser.Name {
	return &parser.Name{Text: decl.QualifiedName()}
}

func (plainNames) Constructor(con *core.Constructor) *parser.Name {
	return &parser.Name{Text: con.Name}
}

func (plainNames) Effect(effect *core.Effect) *parser.Name { return &parser.Name{Text: effect.Name} }

func (plainNames) Abbreviation(core.Type) (parser.Expr, []core.Type) { return nil, nil }
