package report

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"dm4f/internal/source"
)

// A window is as much of one source line as fits on the screen.
type window struct {
	line              int
	cells             []cell
	cutLeft, cutRight bool
}

// A cell is one character as the eye sees it, and the bytes that it stands for.
type cell struct {
	start, end int
	text       string
	width      int
}

const (
	ellipsis = "..."
	// context is the number of columns kept on each side of a mark in a line that is cut.
	context = 12
	// bytesPerColumn bounds how much of a line is read to fill the screen.
	bytesPerColumn = 8
)

// windowOn shows the line of m in room columns, from as far left as still shows m.
func windowOn(file *source.File, m mark, room int) window {
	room-- // A mark may stand just past the end of the line.
	lineStart := file.LineStart(m.line)
	lineEnd := lineStart + len(file.Line(m.line))
	from := runeStart(file.Text, max(lineStart, m.start-room*bytesPerColumn))
	to := runeStart(file.Text, min(lineEnd, m.start+room*bytesPerColumn))
	w := window{line: m.line, cells: cellsOf(file.Text, from, to), cutLeft: from > lineStart, cutRight: to < lineEnd}

	column, width := w.columns(m)
	wanted := min(w.width(), column+width+context+len(ellipsis))
	if excess := min(wanted-room, column-context-len(ellipsis)); excess > 0 {
		if !w.cutLeft {
			excess += len(ellipsis)
		}
		for w.cutLeft = true; excess > 0 && w.cells[0].end <= m.start; w.cells = w.cells[1:] {
			excess -= w.cells[0].width
		}
	}
	if w.width() > room {
		w.cutRight = true
		for excess := w.width() - room; excess > 0; w.cells = w.cells[:len(w.cells)-1] {
			excess -= w.cells[len(w.cells)-1].width
		}
	}
	return w
}

func cellsOf(text string, from, to int) []cell {
	cells := make([]cell, 0, to-from)
	plain := isPrintableASCII(text[from:to])
	for from < to {
		size := 1
		if !plain {
			cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text[from:to], -1)
			size = len(cluster)
		}
		shown := harmless(text[from : from+size])
		cells = append(cells, cell{from, from + size, shown, widthOf(shown)})
		from += size
	}
	return cells
}

// holds reports whether the window shows all of m.
func (w window) holds(m mark) bool {
	if w.line != m.line {
		return false
	}
	return (!w.cutLeft || slices.ContainsFunc(w.cells, func(c cell) bool { return c.start <= m.start })) &&
		(!w.cutRight || slices.ContainsFunc(w.cells, func(c cell) bool { return c.end > m.start && c.end >= m.end }))
}

// columns says where the visible part of m starts and how wide it is. An empty mark is one column wide.
func (w window) columns(m mark) (column, width int) {
	column = len(ellipsisIf(w.cutLeft))
	for _, c := range w.cells {
		if c.end <= m.start {
			column += c.width
		} else if c.start < m.end {
			width += c.width
		}
	}
	return column, max(width, 1)
}

func (w window) width() int {
	width := len(ellipsisIf(w.cutLeft)) + len(ellipsisIf(w.cutRight))
	for _, c := range w.cells {
		width += c.width
	}
	return width
}

func (w window) String() string {
	return ellipsisIf(w.cutLeft) + strings.Join(convert(w.cells, func(c cell) string { return c.text }), "") + ellipsisIf(w.cutRight)
}

func ellipsisIf(cut bool) string {
	if cut {
		return ellipsis
	}
	return ""
}
