package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
)

const byteOrderMark = "\ufeff"

// A ruler converts between offsets in a text and the protocol's positions,
// which count UTF-16 code units on lines that end in LF, CRLF or a lone CR.
type ruler struct {
	text   string
	starts []int
	// indent is the width of what the editor has before the text: a byte-order mark, or nothing.
	indent uint32
}

func newRuler(text string) *ruler {
	r := &ruler{text: text, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			r.starts = append(r.starts, i+1)
		}
	}
	return r
}

func (r *ruler) position(offset int) protocol.Position {
	line := sort.SearchInts(r.starts, offset+1) - 1
	position := protocol.Position{Line: uint32(line)}
	if line == 0 {
		position.Character = r.indent
	}
	for _, char := range r.text[r.starts[line]:offset] {
		position.Character += uint32(utf16.RuneLen(char))
	}
	return position
}

// offset takes a position past the end of its line, or of the text, for that end.
func (r *ruler) offset(position protocol.Position) int {
	if int(position.Line) >= len(r.starts) {
		return len(r.text)
	}
	start, column := r.starts[position.Line], uint32(0)
	if position.Line == 0 {
		column = r.indent
	}
	for i, char := range r.text[start:] {
		if column += uint32(utf16.RuneLen(char)); column > position.Character || char == '\r' || char == '\n' {
			return start + i
		}
	}
	return len(r.text)
}

func (r *ruler) between(start, end int) protocol.Range {
	return protocol.Range{Start: r.position(start), End: r.position(end)}
}

// lineEnd is the offset at which the line that holds offset ends.
func (r *ruler) lineEnd(offset int) int {
	if length := strings.IndexAny(r.text[offset:], "\r\n"); length >= 0 {
		return offset + length
	}
	return len(r.text)
}

// withLineEndings gives new text the line endings of the ruler's.
func (r *ruler) withLineEndings(text string) string {
	if !strings.HasPrefix(r.text[r.lineEnd(0):], "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
}

func applyEdit(text string, edit protocol.TextEdit) string {
	r := newRuler(text)
	start := r.offset(edit.Range.Start)
	return text[:start] + edit.NewText + text[max(start, r.offset(edit.Range.End)):]
}
