package format

import (
	"strings"
	"unicode/utf8"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// trivia is what the source has between two tokens and the output must keep.
// A count of newlines is 0, 1, or 2 for any number of blank lines.
type trivia struct {
	comments      []comment
	newlinesAfter int

	afterOpener, beforeCloser bool // no space is needed on that side
	beforeBlockEnd            bool // the comments belong inside the block
}

type comment struct {
	text           string
	newlinesBefore int
}

func (c comment) endsLine() bool { return strings.HasPrefix(c.text, "//") }

// spansLines reports whether the gap holds a line break, whatever the layout.
func (t *trivia) spansLines() bool {
	if t == nil {
		return false
	}
	for _, c := range t.comments {
		if c.newlinesBefore > 0 || strings.Contains(c.text, "\n") {
			return true
		}
	}
	return t.newlinesAfter > 0
}

// trailingWidth is the room needed after the token before the gap.
// A `//` comment may overhang: code is not rearranged to make it fit.
func (t *trivia) trailingWidth() int {
	if t == nil {
		return 0
	}
	width := 0
	for _, c := range t.comments {
		if c.newlinesBefore > 0 || c.endsLine() || strings.Contains(c.text, "\n") {
			break
		}
		width += 1 + utf8.RuneCountInString(c.text)
	}
	return width
}

// An original is the part of the source that has not been printed yet.
type original struct {
	file     *source.File
	tokens   []source.Span
	comments []source.Span
	at       int    // the offset up to which the text is accounted for
	last     string // the last token printed
}

// optional reports whether the style may add or drop this token:
// a first `|`, a last `;`, and the parentheses of a pattern or binder, which a `#` may cross.
func optional(token string) bool { return isOneOf(token, "()|;#") }

func isOneOf(token, punctuation string) bool {
	return len(token) == 1 && strings.ContainsAny(token, punctuation)
}

func (o *original) token(i int) string {
	if i >= len(o.tokens) {
		return endOfFile
	}
	return o.tokens[i].Text()
}

func (o *original) start(i int) int {
	if i >= len(o.tokens) {
		return len(o.file.Text)
	}
	return int(o.tokens[i].Start)
}

// nextWord is the next token that the style cannot drop.
func (o *original) nextWord() string {
	i := 0
	for optional(o.token(i)) {
		i++
	}
	return o.token(i)
}

// advance moves past the source's twin of a printed token, and returns the trivia before it, if any.
func (o *original) advance(printed string, keepBlank, leads bool) *trivia {
	i := 0
	for o.token(i) != printed && optional(o.token(i)) {
		i++
	}
	var until, resume int
	switch found := o.token(i); {
	case found == printed || unixLines(found) == printed:
		until, resume = o.start(i), o.start(i)+len(found)
		o.tokens = o.tokens[min(i+1, len(o.tokens)):]
		if leads {
			if next, ok := o.afterLineEndComment(resume); ok {
				until, resume = next, next
			}
		}
	case printed == ")":
		until, resume = o.at, o.at
	case optional(printed):
		until, resume = o.start(0), o.start(0)
	default:
		at := source.Span{File: o.file, Start: int32(o.start(i)), End: int32(o.start(i))}
		panic(diag.New(diag.Internal, at, "formatting would change the program here, so the file is left as it is"))
	}
	t := o.trivia(until, keepBlank)
	if t != nil {
		t.afterOpener = isOneOf(o.last, "([")
		t.beforeCloser = isOneOf(printed, ")]};,")
		t.beforeBlockEnd = printed == "end" || printed == "}" || printed == "]"
		if printed == endOfFile {
			t.newlinesAfter = 1
		}
	}
	o.at, o.last = resume, printed
	return t
}

// afterLineEndComment finds the next token, and reports whether a comment and a line break lie between offset and it.
func (o *original) afterLineEndComment(offset int) (next int, ok bool) {
	i := 0
	for o.token(i) == ";" {
		i++
	}
	between := o.file.Text[offset:o.start(i)]
	return o.start(i), newlines(between) > 0 && strings.ContainsAny(between, "(/")
}

// trivia collects what lies before the offset until.
func (o *original) trivia(until int, keepBlank bool) *trivia {
	var comments []comment
	for len(o.comments) > 0 && int(o.comments[0].Start) < until {
		c := o.comments[0]
		comments = append(comments, comment{
			text:           strings.TrimRight(unixLines(c.Text()), " \t"),
			newlinesBefore: newlines(o.file.Text[o.at:c.Start]),
		})
		o.at, o.comments = int(c.End), o.comments[1:]
	}
	if comments == nil && !keepBlank {
		return nil
	}
	after := newlines(o.file.Text[o.at:until])
	if comments == nil && after < 2 {
		return nil
	}
	return &trivia{comments: comments, newlinesAfter: after}
}

// newlines is 2 if text holds a blank line, 1 if it holds a line break, and otherwise 0.
func newlines(text string) int {
	count, blank := 0, false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n' || c == '\r' && !strings.HasPrefix(text[i:], "\r\n"):
			if blank {
				return 2
			}
			count, blank = 1, true
		case c > ' ':
			blank = false
		}
	}
	return count
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
