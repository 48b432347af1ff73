package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// harmless spells out whatever could move a terminal's cursor or reorder its text. A tab becomes spaces.
func harmless(text string) string {
	if isPrintableASCII(text) {
		return text
	}
	var safe strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			safe.WriteString("    ")
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&safe, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return safe.String()
}

// Harmless is text that is safe to print on a terminal. It keeps its line breaks.
func Harmless(text string) string { return strings.Join(harmlessLines(text), "\n") }

// harmlessLines splits text into lines that are safe to print.
func harmlessLines(text string) []string {
	return convert(strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), harmless)
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// widthOf is the number of columns that harmless text fills.
func widthOf(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

func spaces(n int) string { return strings.Repeat(" ", n) }

// wrap breaks text at spaces into harmless lines. The first has `first` columns and the others `rest`.
// The text's own line breaks and indentation stay.
func wrap(text string, first, rest int) []string {
	var lines []string
	room := first
	for _, given := range harmlessLines(text) {
		body := strings.TrimLeft(given, " ")
		indent := given[:len(given)-len(body)]
		var filled []string
		used := len(indent)
		for _, word := range words(body, rest-len(indent)) {
			width := widthOf(word)
			if len(filled) > 0 && used+width > room {
				lines = append(lines, strings.TrimRight(indent+strings.Join(filled, " "), " "))
				filled, used, room = nil, len(indent), rest
			}
			filled, used = append(filled, word), used+width+1
		}
		lines = append(lines, strings.TrimRight(indent+strings.Join(filled, " "), " "))
		room = rest
	}
	return lines
}

// words splits at spaces, but keeps `quoted code` together if it fits in room.
func words(text string, room int) []string {
	var all []string
	for {
		word, _, _ := strings.Cut(text, " ")
		if strings.Count(word, "`")%2 == 1 {
			ahead := text[len(word):min(len(text), max(room, len(word)))]
			if closing := strings.IndexByte(ahead, '`'); closing >= 0 {
				last, _, _ := strings.Cut(text[len(word)+closing:], " ")
				if length := len(word) + closing + len(last); length <= room {
					word = text[:length]
				}
			}
		}
		all = append(all, word)
		if len(word) == len(text) {
			return all
		}
		text = text[len(word)+1:]
	}
}
