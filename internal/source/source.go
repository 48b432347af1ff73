// Package source holds the text of .dm files and places within it.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// A File is the text of one module.
type File struct {
	Path string
	Text string

	indexOnce  sync.Once
	lineStarts []int
}

// NewFile wraps text that was read from path. A byte-order mark is dropped.
func NewFile(path, text string) *File {
	return &File{Path: path, Text: strings.TrimPrefix(text, "\ufeff")}
}

// A Position counts lines and characters from 1.
type Position struct{ Line, Column int }

// Position locates a byte offset.
func (f *File) Position(offset int) Position {
	starts := f.lines()
	line := sort.SearchInts(starts, offset+1)
	return Position{Line: line, Column: utf8.RuneCountInString(f.Text[starts[line-1]:offset]) + 1}
}

// LineStart is the offset at which a line begins, or the end of the text if there is no such line.
func (f *File) LineStart(line int) int {
	if starts := f.lines(); line <= len(starts) {
		return starts[line-1]
	}
	return len(f.Text)
}

// Line is the text of a line, without its ending.
func (f *File) Line(line int) string {
	return strings.TrimRight(f.Text[f.LineStart(line):f.LineStart(line+1)], "\r\n")
}

func (f *File) lines() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}

// A Span is a half-open range of bytes. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int32
}

// At returns the span itself, so that a tree node which embeds one can say where it is.
func (s Span) At() Span { return s }

// IsZero reports whether the span is nowhere.
func (s Span) IsZero() bool { return s.File == nil }

// To stretches s to the end of last.
func (s Span) To(last Span) Span { return Span{File: s.File, Start: s.Start, End: last.End} }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// Text is the source text that the span covers.
func (s Span) Text() string {
	if s.IsZero() {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// From is the position of the first character.
func (s Span) From() Position { return s.File.Position(int(s.Start)) }

// Until is the position just after the last character.
func (s Span) Until() Position { return s.File.Position(int(s.End)) }
