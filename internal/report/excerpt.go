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
	for marks := e.marks; len(marks) > 0; {
		line := marks[0].line
		next := slices.IndexFunc(marks, func(m mark) bool { return m.line != line })
		if next < 0 {
			p.markedLine(e.file, marks, margin, room)
			return
		}
		p.markedLine(e.file, marks[:next], margin, room)
		switch marks = marks[next:]; marks[0].line - line {
		case 1:
		case 2:
			start := e.file.LineStart(line + 1)
			p.gutter(margin, strconv.Itoa(line+1), windowOn(e.file, mark{line: line + 1, start: start, end: start}, room).String())
		default:
			p.line(p.paint(blue, ellipsis))
		}
	}
}

// markedLine shows a line with its marks: all of it if it is of a usual length, and otherwise what is near each mark.
func (p *printer) markedLine(file *source.File, marks []mark, margin, room int) {
	number := strconv.Itoa(marks[0].line)
	if rows := fold(file, marks, room); rows != nil {
		for i, row := range rows {
			p.gutter(margin, number, row.String())
			p.underline(margin, room, row, within(rows, i, marks))
			number = ""
		}
		return
	}
	for len(marks) > 0 {
		w, held := windowOn(file, marks[0], room), 1
		for held < len(marks) && w.holds(marks[held]) {
			held++
		}
		p.gutter(margin, number, w.String())
		p.underline(margin, room, w, marks[:held])
		marks = marks[held:]
	}
}

// underline draws marks. One with no label shares its row with the next, if they are apart.
// A label goes where there is room: after its mark, before it, or beneath.
func (p *printer) underline(margin, room int, w window, marks []mark) {
	row, used := "", 0
	flush := func() {
		if row != "" {
			p.gutter(margin, "", row)
		}
		row, used = "", 0
	}
	for _, m := range marks {
		draw := func(column int, text string) {
			if column <= used {
				flush()
			}
			row, used = row+spaces(column-used)+p.paint(m.colour, text), column+widthOf(text)
		}
		column, width := w.columns(m)
		stroke := strings.Repeat(m.glyph, width)
		label := wrap(m.label, room, room)
		widest := slices.Max(convert(label, widthOf))
		switch {
		case widest == 0:
			draw(column, stroke)
			continue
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
		flush()
	}
	flush()
}

func (p *printer) gutter(margin int, number, text string) {
	p.line(p.paint(blue, spaces(margin-len(number))+number+" |"), strings.TrimRight(" "+text, " "))
}
