package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive"
	"dm4f/internal/format"
	"dm4f/internal/report"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/types"
)

// longestListing is how many lines of code a hover shows in one block, or an inserted contract may have.
const longestListing = 40

func (s *snapshot) hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	target, err := s.referenceAt(params.TextDocumentPositionParams)
	if target == nil || target.Kind == types.BrokenName {
		return nil, err
	}
	var parts []string
	switch home := s.moduleOf(target.Decl.File); {
	case target.Kind == types.MemberName || target.Text() != target.Name:
		parts = []string{listing(derivedMember(target.Effect, target.Text()))}
	case target.Kind == types.ActionName:
		parts = []string{listing(heading(target.Entity)), home.comment(target.Entity), "Derived WP:", listing(derivedMember(target.Effect, target.Name+"_wp"))}
	case target.Kind == types.TypeName || target.Kind == types.EffectName:
		parts = []string{listing(home.written(target.Decl).At().Text()), home.comment(target.Entity)}
		if target.Effect != nil {
			parts = append(parts, "Derived WP type:", listing(derivedMember(target.Effect, "wp")))
		}
	case target.Kind == types.DefinitionName && target.Def.Role != core.Nested:
		parts = []string{listing(heading(target.Entity)), home.comment(target.Entity), home.status(target.Def)}
		if inferred := home.inferred(target.Def); inferred != "" && !home.Standard {
			parts = append(parts, listing(inferred))
		}
	default:
		parts = []string{listing(heading(target.Entity)), home.comment(target.Entity)}
	}
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}, Range: new(s.rangeOf(target.Span))}, nil
}

// listing is a block of code in Markdown, with a fence that nothing in it can close.
func listing(code string) string {
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(code), "\r\n", "\n"), "\n")
	if len(lines) > longestListing {
		lines = append(lines[:longestListing], "...")
	}
	fence := "```"
	for code = strings.Join(lines, "\n"); strings.Contains(code, fence); {
		fence += fence
	}
	return fence + "dm4f\n" + code + "\n" + fence
}

// heading is an entity's name with its type and contract.
func heading(entity types.Entity) string {
	switch {
	case entity.Kind == types.ModuleName:
		return "module " + moduleName(entity.Decl.File.Path)
	case entity.Kind == types.TypeVariableName:
		return entity.Name + " : Type"
	case entity.Def == nil:
		return entity.Name + " : " + typeOf(entity)
	}
	laidOut, _ := format.Source(source.NewFile("", "val "+entity.Name+" : "+typeOf(entity)))
	return laidOut
}

// typeOf is an entity's type, with the type parameters that it is declared with. It is empty if there is none.
func typeOf(entity types.Entity) string {
	switch {
	case entity.Type == nil:
		return ""
	case entity.Def == nil || entity.Def.Role == core.Nested:
		return core.Show(entity.Type)
	}
	named := slices.DeleteFunc(slices.Clone(entity.Def.TypeParams), func(v *core.TypeVar) bool {
		return strings.HasPrefix(v.Name, "'") || v.Passing == core.Optional
	})
	return core.Show(withTypeParams(named, entity.Type, 0))
}

// withTypeParams writes type parameters among the arrows of a type, the first of which is at some position.
func withTypeParams(params []*core.TypeVar, t core.Type, position int) core.Type {
	if len(params) == 0 {
		return t
	}
	first := params[0]
	if arrow, ok := t.(*core.Arrow); ok && first.Position > position {
		if !arrow.Implicit {
			position++
		}
		copied, result := *arrow, *arrow.Result
		copied.Result, result.Result = &result, withTypeParams(params, result.Result, position)
		return &copied
	}
	kind := &core.TypeVar{Binder: core.Binder{Name: "Type"}}
	if first.Eq {
		kind.Name = "eqtype"
	}
	return &core.Arrow{
		Param: core.NewVar(first.Name, first.Span, kind), Implicit: first.Passing == core.Implicit,
		Result: core.Tot(withTypeParams(params[1:], t, position)),
	}
}

// status says what has become of a definition. It says nothing until the proof has ended.
func (m *module) status(def *core.Def) string {
	for _, decl := range m.Decls {
		if outcome, settled := m.outcome(decl); settled && slices.Contains(decl.Defs, def) {
			return map[report.Status]string{
				report.Verified: "Verified.", report.Failed: "Not verified: it has an error.",
				report.Unknown: "Not verified: a proof is undecided.", report.Assumed: "Assumed, not proved.",
			}[outcome.Status]
		}
	}
	return ""
}

// inferred is the WP and the contract that a function's body amounts to. It is empty if those are written, or there are none.
func (m *module) inferred(def *core.Def) string {
	if _, comp := def.Signature(); comp.HidesBody() || m.Lookup(def.Name) != def {
		return ""
	}
	text, _ := derive.WP(m.Module.Module, def.Name)
	return text
}

// comment is the text of the comments on the lines just above an entity's `val`, or else above its declaration.
func (m *module) comment(entity types.Entity) string {
	switch entity.Kind {
	case types.VariableName, types.TypeVariableName, types.MemberName:
		return ""
	case types.ModuleName:
		if len(m.Syntax.Decls) > 0 {
			if header, ok := m.Syntax.Decls[0].(*parser.ModuleDecl); ok {
				return m.commentAbove(header.Span)
			}
		}
		return ""
	case types.EffectName:
		return m.commentAbove(m.written(entity.Decl).At())
	default:
	}
	if mentions := m.mentions(entity); len(mentions) > 0 && mentions[0].Start < entity.Decl.Start {
		if val, ok := m.written(mentions[0].Span).(*parser.ValDecl); ok && m.commentAbove(val.Span) != "" {
			return m.commentAbove(val.Span)
		}
	}
	return m.commentAbove(entity.Decl)
}

func (m *module) commentAbove(at source.Span) string {
	var lines []string
	line := at.From().Line
	for _, comment := range slices.Backward(m.Syntax.Comments) {
		if comment.Start > at.Start {
			continue
		}
		before := m.File.Text[m.File.LineStart(comment.From().Line):comment.Start]
		if comment.Until().Line != line-1 || strings.TrimSpace(before) != "" {
			break
		}
		text, isBlock := strings.CutPrefix(comment.Text(), "(*")
		if isBlock {
			text = strings.TrimSuffix(text, "*)")
		}
		for _, part := range slices.Backward(strings.Split(strings.TrimLeft(text, "/*"), "\n")) {
			lines = append(lines, strings.TrimSpace(part))
		}
		line = comment.From().Line
	}
	slices.Reverse(lines)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// derivedMember is `E?.name` with its definition, if it has one.
func derivedMember(effect *core.Effect, name string) string {
	head := effect.Name + "?." + name
	applied := head + strings.TrimPrefix(effect.Generic().String(), effect.Name)
	switch name {
	case "pre":
		return applied + " = " + core.Show(dmff.PreType(effect.Generic().Repr(core.Unit)))
	case "post":
		return applied + " a = " + core.Show(dmff.PostType(effect.Repr))
	case "wp":
		return applied + " a = " + core.Show(dmff.WPType(effect.Repr))
	case "repr":
		return applied + " a wp = " + core.Show(effect.Repr) + " // that meets wp"
	case "reflect":
		return head + " : (" + core.Show(effect.Repr) + ") -> " + effect.Generic().String() + " a"
	}
	if member := dmff.Member(effect, name); member != nil {
		return head + " =\n  " + strings.ReplaceAll(normalForm(effect, member), "\n", "\n  ")
	}
	return head
}
