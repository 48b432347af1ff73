package derive

import (
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/derive/surface"
	"dm4f/internal/format"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/types"
)

// steps writes the comments that show how definitions were translated.
type steps struct {
	names *names
	shown map[*core.Def]bool
	trees map[*source.File]*parser.File
}

func newSteps(m *types.Module) *steps {
	return &steps{names: &names{view: m.Inside(), loose: true}, shown: map[*core.Def]bool{}, trees: map[*source.File]*parser.File{}}
}

// of shows a field, and before it each computation that it names and that has not been shown yet.
func (s *steps) of(field *core.Def) string {
	var text strings.Builder
	s.show(&text, field)
	return text.String() + "// Normal form:\n"
}

func (s *steps) show(text *strings.Builder, def *core.Def) {
	if s.shown[def] {
		return
	}
	for _, member := range membersOf(def) {
		s.shown[member] = true
	}
	for _, member := range membersOf(def) {
		core.Inspector{Term: func(t core.Term) {
			if global, ok := t.(*core.Global); ok && global.Def.Starred != nil {
				s.show(text, global.Def)
			}
		}}.VisitTerm(member.Body)
	}
	if def.Role == core.Action {
		// A field that only names a definition adds nothing to it.
		if _, isName := def.Starred.Body.(*core.Global); isName {
			if text.Len() == 0 {
				section(text, "Source, translated above", firstLine(s.source(def)))
			}
			return
		}
	}
	section(text, "Source", s.source(def))
	for _, member := range membersOf(def.Starred) {
		of := ""
		if len(member.Group) > 1 {
			of = ", `" + member.Name + "`"
		}
		section(text, "With bind and return"+of, s.written(member))
		section(text, "Starred"+of, s.written(dmff.Unfold(member)))
	}
}

func (s *steps) written(def *core.Def) string {
	return format.Indented(surface.Term(s.names, def.Term()), len(commentMargin))
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

const commentMargin = "//   "

func section(text *strings.Builder, title, body string) {
	text.WriteString("// " + title + ":\n")
	for line := range strings.Lines(body) {
		text.WriteString(strings.TrimRight(commentMargin+line, " \t\r\n") + "\n")
	}
}

// source is the text that declares def.
func (s *steps) source(def *core.Def) string {
	file := def.Span.File
	if def.Role == core.Action {
		return def.Span.Text()
	}
	if s.trees[file] == nil {
		s.trees[file], _ = parser.Parse(file)
	}
	decls := s.trees[file].Decls
	return decls[slices.IndexFunc(decls, func(d parser.Decl) bool { return d.At().Contains(def.Span) })].At().Text()
}
