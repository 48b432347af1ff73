package report

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"dm4f/internal/source"
)

// A place is a span as the formats show it. The zero place is nowhere.
type place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

// String is path:line:column, safe to print.
func (p place) String() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", harmless(p.File), p.Line, p.Column)
}

// A locator turns spans into places.
type locator struct {
	baseDir    string
	paths      map[*source.File]string
	milestones map[milestone]source.Position
}

// A milestone is an offset in a long line whose position is remembered,
// so that many places in that line do not each count from its start.
type milestone struct {
	file   *source.File
	offset int
}

const milestoneGap = 1024

func newLocator(baseDir string) *locator {
	return &locator{baseDir: baseDir, paths: map[*source.File]string{}, milestones: map[milestone]source.Position{}}
}

func (l *locator) place(s source.Span) place {
	if s.IsZero() {
		return place{}
	}
	start, end := bounds(s)
	from, until := l.position(s.File, start), l.position(s.File, end)
	return place{l.path(s.File), from.Line, from.Column, until.Line, until.Column}
}

// bounds keeps a span within its file: a wrong span must not cost the user the message.
func bounds(s source.Span) (start, end int) {
	start = min(max(int(s.Start), 0), len(s.File.Text))
	return start, min(max(int(s.End), start), len(s.File.Text))
}

func (l *locator) position(file *source.File, offset int) source.Position {
	if offset < 2*milestoneGap {
		return file.Position(offset)
	}
	last := milestone{file, runeStart(file.Text, (offset/milestoneGap-1)*milestoneGap+utf8.UTFMax)}
	since := file.Text[last.offset:offset]
	if strings.Contains(since, "\n") {
		return file.Position(offset)
	}
	at, known := l.milestones[last]
	if !known {
		at = l.position(file, last.offset)
		l.milestones[last] = at
	}
	at.Column += utf8.RuneCountInString(since)
	return at
}

// runeStart moves an offset back out of the middle of a character.
func runeStart(text string, offset int) int {
	for i := offset; i >= 0 && i > offset-utf8.UTFMax; i-- {
		if i == len(text) || utf8.RuneStart(text[i]) {
			return i
		}
	}
	return offset
}

func (l *locator) path(file *source.File) string {
	if file == nil {
		return ""
	}
	path, known := l.paths[file]
	if !known {
		path = filepath.ToSlash(Relative(l.baseDir, file.Path))
		l.paths[file] = path
	}
	return path
}

// Relative is a path as reports show it. An absolute one outside baseDir stays as it is.
func Relative(baseDir, path string) string {
	absolute, err := filepath.Abs(path)
	if baseDir == "" || err != nil {
		return path
	}
	inside, err := filepath.Rel(baseDir, absolute)
	if err != nil || filepath.IsAbs(path) && !filepath.IsLocal(inside) {
		return path
	}
	return inside
}
