package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dm4f/internal/source"
)

// Tokens lists the places of a file's tokens, comments aside.
// A qualified name such as `M.x` or `E?.get` is one token.
func Tokens(file *source.File) []source.Span {
	tokens, _ := scan(file)
	spans := make([]source.Span, len(tokens)-1)
	for i := range spans {
		spans[i] = source.Span{File: file, Start: tokens[i].start, End: tokens[i].end}
	}
	return spans
}

// scan cuts a file into tokens, of which the last is tEOF, and comments.
// It never fails: bad text becomes a token of a kind that no rule accepts.
func scan(file *source.File) (tokens []token, comments []source.Span) {
	s := scanner{text: file.Text}
	tokens = make([]token, 0, len(s.text)/3+1)
	last := 0 // the end of the last token, which is where a missing one is reported
	for s.skipSpace(); s.at < len(s.text); s.skipSpace() {
		start := s.at
		k, isComment := s.next()
		if isComment {
			comments = append(comments, source.Span{File: file, Start: int32(start), End: int32(s.at)})
			continue
		}
		margin := start == 0 || isLineEnd(s.text[start-1])
		tokens = append(tokens, token{kind: k, start: int32(start), end: int32(s.at), margin: margin})
		last = s.at
	}
	tokens = append(tokens, token{kind: tEOF, start: int32(last), end: int32(last), margin: true})
	outline(file.Text, tokens)
	return tokens, comments
}

type scanner struct {
	text string
	at   int
}

// peek is the byte n places ahead, or zero past the end.
func (s *scanner) peek(n int) byte {
	if s.at+n < len(s.text) {
		return s.text[s.at+n]
	}
	return 0
}

func (s *scanner) skipSpace() {
	for c := s.peek(0); c == ' ' || '\t' <= c && c <= '\r'; c = s.peek(0) {
		s.at++
	}
}

func (s *scanner) next() (k kind, isComment bool) {
	switch c := s.peek(0); {
	case s.atName(0):
		return s.name(), false
	case isDigit(c):
		return s.number(), false
	case c == '/' && s.peek(1) == '/':
		for s.at < len(s.text) && !isLineEnd(s.text[s.at]) {
			s.at++
		}
		return tEOF, true
	case c == '(' && s.peek(1) == '*':
		return tOpenComment, s.blockComment()
	case c == '"':
		return s.quoted(), false
	case c == '\'':
		return s.typeVariable(), false
	default:
		return s.symbol(), false
	}
}

// blockComment skips a comment and those nested in it, and reports whether it was closed.
func (s *scanner) blockComment() bool {
	for depth := 0; s.at < len(s.text); {
		switch {
		case s.peek(0) == '(' && s.peek(1) == '*':
			s.at += 2
			depth++
		case s.peek(0) == '*' && s.peek(1) == ')':
			s.at += 2
			if depth--; depth == 0 {
				return true
			}
		default:
			s.at++
		}
	}
	return false
}

// atName reports whether a name starts n bytes ahead.
func (s *scanner) atName(n int) bool {
	if c := s.peek(n); c < utf8.RuneSelf {
		return isLetter(c)
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.at+n:])
	return unicode.IsLetter(r)
}

// word skips the characters that a name may hold, and returns them.
func (s *scanner) word() string {
	start := s.at
	for {
		c := s.peek(0)
		if isLetter(c) || isDigit(c) || c == '\'' {
			s.at++
			continue
		}
		if c < utf8.RuneSelf {
			return s.text[start:s.at]
		}
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) {
			return s.text[start:s.at]
		}
		s.at += size
	}
}

func (s *scanner) name() kind {
	word := s.word()
	if !isCapitalised(word) {
		if k, reserved := spelled(word); reserved {
			return k
		}
		return tLower
	}
	k := tUpper
	for s.peek(0) == '.' && s.atName(1) {
		s.at++
		if !isCapitalised(s.word()) {
			return tQualLower
		}
		k = tQualUpper
	}
	if s.peek(0) != '?' {
		return k
	}
	if s.at++; s.peek(0) == '.' && s.atName(1) {
		s.at++
		s.word()
	}
	return tMember
}

func (s *scanner) number() kind {
	word := s.word()
	if s.peek(0) == '.' && isDigit(s.peek(1)) {
		s.at++
		s.word()
		return tFloat
	}
	digits, base := splitBase(word)
	suffix := strings.TrimLeftFunc(digits, func(r rune) bool { return r == '_' || digitValue(r) < base })
	switch {
	case strings.Trim(digits[:len(digits)-len(suffix)], "_") == "":
		return tBadNumber
	case suffix == "":
		return tInt
	case isMachineSuffix(suffix):
		return tMachineInt
	case base == 10 && (suffix[0] == 'e' || suffix[0] == 'E') && strings.Trim(suffix[1:], "0123456789") == "":
		return tFloat
	}
	return tBadNumber
}

// quoted skips a string. One may run over several lines, but not into a declaration:
// that is a missing quote, and the declarations after it should still be read.
func (s *scanner) quoted() kind {
	for s.at++; s.at < len(s.text); s.at++ {
		switch s.text[s.at] {
		case '"':
			s.at++
			return tString
		case '\\':
			if next := s.peek(1); next == '"' || next == '\\' {
				s.at++
			}
		case '\n':
			ahead := scanner{text: s.text, at: s.at + 1}
			if k, _ := spelled(ahead.word()); k.startsDecl() || k.is(tLet, tPrivate, tAssume) {
				return tOpenString
			}
		}
	}
	return tOpenString
}

func (s *scanner) typeVariable() kind {
	s.at++
	rest := s.text[s.at:]
	_, size := utf8.DecodeRuneInString(rest)
	if strings.HasPrefix(rest, `\`) {
		size++
	}
	switch {
	case s.peek(size) == '\'':
		s.at += size + 1
		return tChar
	case s.atName(0):
		s.word()
		return tTypeVar
	}
	return tStray
}

// longestSymbol is the length of `<==>`.
const longestSymbol = 4

// symbol skips punctuation or an operator, taking the longest that is known.
func (s *scanner) symbol() kind {
	length := 1
	if first := s.peek(0); isOperatorByte(first) || first == ':' {
		for length < longestSymbol && (isOperatorByte(s.peek(length)) || s.peek(length) == ':' || s.peek(length) == '[') {
			length++
		}
	}
	for ; length > 0; length-- {
		text := s.text[s.at : s.at+length]
		k, known := spelled(text)
		if !known && Operator(text).Level() != 0 {
			k, known = tOperator, true
		}
		if known && s.endsSymbol(text) {
			s.at += length
			return k
		}
	}
	if c := s.peek(0); isOperatorByte(c) || c == ':' {
		for s.at++; isOperatorByte(s.peek(0)); {
			s.at++
		}
		return tForeignOperator
	}
	_, size := utf8.DecodeRuneInString(s.text[s.at:])
	s.at += size
	return tStray
}

// endsSymbol tells `x=-1` and `p/\~q`, where one symbol follows another, from `>>=` and `:=`.
func (s *scanner) endsSymbol(text string) bool {
	last, next, after := text[len(text)-1], s.peek(len(text)), s.peek(len(text)+1)
	switch {
	case text == ":":
		return next != '='
	case !isOperatorByte(last) || !isOperatorByte(next):
		return true
	case next == '-':
		return after != '>' && (text != "<" || after != ' ')
	}
	return next == '~' || next == '/' && after == '/' || next == '%' && after == '[' || text == "=" && next == '|'
}

func isLetter(c byte) bool  { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func isOperatorByte(c byte) bool {
	switch c {
	case '!', '$', '%', '&', '*', '+', '-', '/', '<', '=', '>', '?', '@', '\\', '^', '|', '~':
		return true
	}
	return false
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func isMachineSuffix(suffix string) bool {
	switch suffix {
	case "y", "uy", "s", "us", "l", "ul", "L", "uL", "UL", "z", "sz":
		return true
	}
	return false
}
