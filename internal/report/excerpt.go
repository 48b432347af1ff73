package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// An excerpt is what a diagnostic shows of one file.
type excerpt struct {
	file  *source.File
	at    place
	marks []mark
}

// A mark underlines a range of bytes within one line. A span of several lines has a mark on each line shown.
type mark struct {
	line, start, end int
	glyph, label     string
	colour           style
}

// maxMarkedLines is the most lines that a span shows. A longer one shows its first two and its last.
const maxMarkedLines = 4

// excerpts groups a diagnostic's places by file, its own file first.
func (p *printer) excerpts(d *diag.Diagnostic, colour style) []*excerpt {
	var all []*excerpt
	add := func(span source.Span, pen mark) {
		if span.IsZero() {
			return
		}
		i := slices.IndexFunc(all, func(e *excerpt) bool { return e.file == span.File })
		if i < 0 {
			i, all = len(all), append(all, &excerpt{file: span.File, at: p.place(span)})
		}
		all[i].marks = append(all[i].marks, p.marks(span, pen)...)
	}
	add(d.Span, mark{glyph: "^", colour: colour})
	for _, related := range d.Related {
		add(related.Span, mark{glyph: "-", colour: blue, label: related.Message})
	}
	for _, e := range all {
		slices.SortStableFunc(e.marks, func(a, b mark) int { return cmp.Compare(a.start, b.start) })
	}
	return all
}

// marks cuts a span into lines, each drawn like pen. The last one carries the label.
func (p *printer) marks(span source.Span, pen mark) []mark {
	file := span.File
	start, end := bounds(span)
	end = start + len(strings.TrimRight(file.Text[start:end], "\r\n"))
	first, last := p.position(file, start).Line, p.position(file, end).Line
	var all []mark
	for line := first; line <= last; line++ {
		if line == first+2 && last-first >= maxMarkedLines {
			line = last
		}
		text := file.Line(line)
		lineEnd := file.LineStart(line) + len(text)
		m := pen
		m.line, m.start, m.end = line, min(start, lineEnd), min(end, lineEnd)
		if line > first {
			m.start = min(m.end, lineEnd-len(strings.TrimLeft(text, " \t")))
		}
		if line < last {
			m.label = ""
		}
		if m.start < m.end || line == first || line == last {
			all = append(all, m)
		}
	}
	return all
}

// marginFor is the width of the widest line number.
func marginFor(excerpts []*excerpt) int {
	margin := 1
	for _, e := range excerpts {
		margin = max(margin, len(strconv.Itoa(e.marks[len(e.marks)-1].line)))
	}
	return margin
}

func (p *printer) excerpt(e *excerpt, margin int, first bool) {
	arrow := "-->"
	if !first {
		arrow = ":::"
		p.gutter(margin, "", "")
	}
	p.line(spaces(margin), p.paint(blue, arrow), " ", e.at.String())
	p.gutter(margin, "", "")
	room := p.Width - margin - len(" | ")
	var shown window
	for i, m := range e.marks {
		switch skipped := m.line - shown.line - 1; {
		case i > 0 && skipped == 1:
			start := e.file.LineStart(m.line - 1)
			p.sourceLine(margin, windowOn(e.file, mark{line: m.line - 1, start: start, end: start}, room))
		case i > 0 && skipped > 1:
			p.line(p.paint(blue, ellipsis))
		}
		if !shown.holds(m) {
			shown = windowOn(e.file, m, room)
			p.sourceLine(margin, shown)
		}
		p.underline(margin, room, shown, m)
	}
}

func (p *printer) sourceLine(margin int, w window) {
	p.gutter(margin, strconv.Itoa(w.line), w.String())
}

// underline draws a mark. Its label goes where there is room: after it, before it, or beneath.
func (p *printer) underline(margin, room int, w window, m mark) {
	draw := func(column int, text string) { p.gutter(margin, "", spaces(column)+p.paint(m.colour, text)) }
	column, width := w.columns(m)
	stroke := strings.Repeat(m.glyph, width)
	label := wrap(m.label, room, room)
	widest := slices.Max(convert(label, widthOf))
	switch {
	case widest == 0:
		draw(column, stroke)
	case len(label) == 1 && column+width+1+widest <= room:
		draw(column, stroke+" "+label[0])
	case len(label) == 1 && widest < column:
		draw(column-widest-1, label[0]+" "+stroke)
	default:
		draw(column, stroke)
		for _, text := range label {
			draw(max(0, min(column, room-widest)), text)
		}
	}
}

func (p *printer) gutter(margin int, number, text string) {
	p.line(p.paint(blue, spaces(margin-len(number))+number+" |"), strings.TrimRight(" "+text, " "))
}
