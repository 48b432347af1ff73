package format

import (
	"strings"
	"unicode/utf8"
)

const (
	pageWidth = 100
	step      = 2 // of indentation
	// maxIndent keeps room on the line, and the output linear, however deep the nesting.
	maxIndent = 60
)

// An item is one instruction to the page.
type item struct {
	kind itemKind

	text string // of a token

	spacing spacing // of a gap
	offset  int     // from the group's margin, if the gap breaks
	trivia  *trivia // what the source had in the gap; may be nil

	anchor anchor // of a group
	width  int    // of the group on one line, with what follows it up to the next chance to break
}

type itemKind uint8

const (
	tokenItem itemKind = iota
	gapItem
	openItem
	closeItem
)

// A spacing says what stands between two tokens.
type spacing uint8

const (
	tight spacing = iota // nothing
	space                // a space
	soft                 // nothing, or a new line if the group is broken
	line                 // a space, or a new line if the group is broken
	hard                 // a new line
)

// An anchor says where a group's margin is.
type anchor uint8

const (
	atLine   anchor = iota // the indentation of the line on which the group starts
	atColumn               // the column at which the group starts
	atParent               // the margin of the enclosing group
	// inFill is like atParent, for a group that starts with a gap.
	// It is also broken if the one before it took several lines, so that nothing trails a tall part.
	inFill
)

// never is a width that fits on no line.
const never = pageWidth + 1

// measure sets the width of each group.
func measure(items []item) {
	var open, closed []int // groups; the closed ones wait for the next chance to break
	total := 0
	settle := func() {
		for _, i := range closed {
			items[i].width += total
		}
		closed = closed[:0]
	}
	for i := range items {
		switch it := &items[i]; it.kind {
		case tokenItem:
			first, _, multiline := strings.Cut(it.text, "\n")
			if total += utf8.RuneCountInString(first); multiline {
				settle()
				total += never
			}
		case gapItem:
			total += it.trivia.trailingWidth()
			forced := it.spacing == hard || it.trivia.spansLines()
			if forced || it.spacing >= soft {
				settle()
			}
			if forced {
				total += never
			} else if it.spacing == space || it.spacing == line {
				total++
			}
		case openItem:
			it.width = -total
			open = append(open, i)
		case closeItem:
			closed = append(closed, open[len(open)-1])
			open = open[:len(open)-1]
		}
	}
	settle()
}

// A page is the text so far.
type page struct {
	out    strings.Builder
	prefix int // the width of what will stand before each line
	column int
	indent int // of the current line
	breaks int // how many gaps have become new lines
}

// A frame is a group that is being laid out.
type frame struct {
	margin int
	broken bool

	filling   bool
	firstLine int  // page.breaks after the leading gap, when filling
	afterTall bool // the last part filled into this group took several lines
}

func (pg *page) render(items []item) {
	measure(items)
	frames := []frame{{broken: true}}
	for i := range items {
		top := &frames[len(frames)-1]
		switch it := &items[i]; it.kind {
		case tokenItem:
			pg.write(it.text)
		case gapItem:
			pg.gap(it, top)
			if top.filling && items[i-1].kind == openItem {
				top.firstLine = pg.breaks
			}
		case openItem:
			filling := it.anchor == inFill
			broken := top.broken && (pg.prefix+pg.column+it.width > pageWidth || filling && top.afterTall)
			frames = append(frames, frame{margin: pg.margin(it.anchor, top), broken: broken, filling: filling})
		case closeItem:
			frames = frames[:len(frames)-1]
			frames[len(frames)-1].afterTall = top.filling && pg.breaks > top.firstLine
		}
	}
}

func (pg *page) margin(a anchor, parent *frame) int {
	switch {
	case a == atParent, a == inFill:
		return parent.margin
	case a == atLine:
		return pg.indent
	case pg.column > maxIndent:
		return pg.indent + step
	}
	return pg.column
}

func (pg *page) gap(it *item, group *frame) {
	indent := min(group.margin+it.offset, maxIndent)
	newlines, spaced := 0, it.spacing == space || it.spacing == line
	if it.spacing == hard || it.spacing >= soft && group.broken {
		newlines = 1
	}
	if t := it.trivia; t != nil {
		ownLine := pg.comments(t, indent)
		if ownLine || t.newlinesAfter > 0 {
			newlines = t.newlinesAfter
		}
		spaced = spaced || !t.beforeCloser
	}
	pg.separate(newlines, indent, spaced)
}

// comments writes those of a gap, and reports whether one of them started a line.
func (pg *page) comments(t *trivia, indent int) (ownLine bool) {
	if t.beforeBlockEnd {
		indent += step
	}
	for i, c := range t.comments {
		ownLine = ownLine || c.newlinesBefore > 0 || pg.out.Len() == 0
		pg.separate(c.newlinesBefore, indent, i > 0 || !t.afterOpener || c.endsLine())
		pg.write(c.text)
	}
	return ownLine
}

func (pg *page) separate(newlines, indent int, spaced bool) {
	switch {
	case pg.out.Len() == 0:
	case newlines > 0:
		pg.out.WriteString("\n\n"[:newlines])
		pg.out.WriteString(strings.Repeat(" ", indent))
		pg.column, pg.indent = indent, indent
		pg.breaks++
	case spaced:
		pg.write(" ")
	}
}

func (pg *page) write(text string) {
	pg.out.WriteString(text)
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		pg.column, text = 0, text[i+1:]
	}
	pg.column += utf8.RuneCountInString(text)
}
