package report

import (
	"slices"
	"strings"

	"dm4f/internal/source"
)

const (
	// maxRows is how many rows of the screen one source line may take. A longer one is shown through a window.
	maxRows = 3
	// hang is how much further in than the line itself its later rows start.
	hang = 4
)

// fold breaks the whole line of some marks into rows of room columns, at spaces. It is nil if the line is too long for that.
func fold(file *source.File, marks []mark, room int) []window {
	line := marks[0].line
	room-- // A mark may stand just past the end of the line.
	text, start := file.Line(line), file.LineStart(line)
	if len(text) > maxRows*room*bytesPerColumn {
		return nil
	}
	rest := window{line: line, cells: cellsOf(file.Text, start, start+len(text))}
	indent := min(room/2, hang+widthOf(harmless(text[:len(text)-len(strings.TrimLeft(text, " \t"))])))
	var rows []window
	for rest.width() > room {
		cut := breakIn(rest.cells, marks, room)
		if len(rows) == maxRows-1 || cut == 0 {
			return nil
		}
		rows = append(rows, window{line: line, cells: rest.cells[:cut]})
		next := rest.cells[cut].start
		rest.cells = append([]cell{{next, next, spaces(indent), indent}}, rest.cells[cut:]...)
	}
	return append(rows, rest)
}

// breakIn is the index of the cell that starts the next row, or 0 if no space in the second half of the row allows one.
// Of those that do, it takes the last that is within the fewest brackets and marks.
func breakIn(cells []cell, marks []mark, room int) (cut int) {
	column, depth, shallowest := 0, 0, 0
	for i, c := range cells {
		if column > room/2 && cells[i-1].text == " " && c.text != " " {
			here := depth
			if slices.ContainsFunc(marks, func(m mark) bool { return m.start < c.start && c.start < m.end }) {
				here++
			}
			if cut == 0 || here <= shallowest {
				cut, shallowest = i, here
			}
		}
		switch c.text {
		case "(", "[":
			depth++
		case ")", "]":
			depth--
		}
		if column += c.width; column > room {
			break
		}
	}
	return cut
}

// within gives the parts of marks that fall in rows[i]. A label goes with the last part of its mark.
func within(rows []window, i int, marks []mark) (parts []mark) {
	for _, m := range marks {
		if i > 0 {
			from := rows[i].cells[0].start
			if m.start < from && m.end <= from {
				continue
			}
			m.start = max(m.start, from)
		}
		if i < len(rows)-1 {
			until := rows[i+1].cells[0].start
			if m.start >= until {
				continue
			}
			if m.end > until {
				m.end, m.label = max(m.start, until-len(" ")), ""
			}
		}
		parts = append(parts, m)
	}
	return parts
}
