package load

import (
	"sort"

	"dm4f/internal/source"
	"dm4f/parser"
)

// Written is the declaration in whose text a span of the module starts, or nil if it starts in none.
func (m *Module) Written(at source.Span) parser.Decl {
	decls := m.Syntax.Decls
	i := sort.Search(len(decls), func(i int) bool { return decls[i].At().Start > at.Start }) - 1
	if i < 0 || decls[i].At().End < at.Start {
		return nil
	}
	return decls[i]
}
