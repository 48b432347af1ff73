package parser

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// splitBase takes the `0x`, `0o` or `0b` off a number.
func splitBase(number string) (digits string, base int) {
	if len(number) > 1 && number[0] == '0' {
		switch number[1] {
		case 'x', 'X':
			return number[2:], 16
		case 'o', 'O':
			return number[2:], 8
		case 'b', 'B':
			return number[2:], 2
		}
	}
	return number, 10
}

// digitValue is 16 for a character that is a digit in no base.
func digitValue(r rune) int {
	switch {
	case '0' <= r && r <= '9':
		return int(r - '0')
	case 'a' <= r && r <= 'f':
		return int(r-'a') + 10
	case 'A' <= r && r <= 'F':
		return int(r-'A') + 10
	}
	return 16
}

// literal reads a boolean, a number or a string.
func (p *parser) literal() Expr {
	k, at := p.peek(), p.advance()
	if k == tInt {
		return &Int{Span: at, Value: integer(at)}
	}
	if k == tString {
		return &String{Span: at, Value: unquote(at)}
	}
	return &Bool{Span: at, Value: k == tTrue}
}

func integer(at source.Span) *big.Int {
	digits, base := splitBase(at.Text())
	digits = strings.ReplaceAll(digits, "_", "")
	if len(digits) > MaxDigits {
		panic(diag.New(diag.Limit, firstBytes(at, 1), "this number has more than %d digits", MaxDigits))
	}
	if small, err := strconv.ParseInt(digits, base, 64); err == nil {
		return big.NewInt(small)
	}
	value, _ := new(big.Int).SetString(digits, base) // the scanner has checked every digit
	return value
}

func unquote(at source.Span) string {
	rest := at.Text()[1 : at.End-at.Start-1]
	if !strings.ContainsAny(rest, "\\\r") {
		return rest
	}
	var value []byte
	for rest != "" {
		switch {
		case strings.HasPrefix(rest, "\r\n"):
			rest = rest[1:]
		case rest[0] != '\\':
			value, rest = append(value, rest[0]), rest[1:]
		default:
			decoded, after, ok := unescape(rest)
			if !ok {
				_, size := utf8.DecodeRuneInString(rest[1:])
				at.Start = at.End - 1 - int32(len(rest))
				panic(diag.New(diag.Syntax, firstBytes(at, 1+size), "this is not a valid escape").
					Note(`the escapes are \n \t \r \b \f \v \0 \\ \" \' \xHH \uHHHH and \u{H...}`).
					Hint(`for a backslash itself, write \\`))
			}
			value, rest = append(value, decoded...), after
		}
	}
	return string(value)
}

// unescape decodes the escape at the start of text.
func unescape(text string) (decoded, rest string, ok bool) {
	const letters, meanings = `ntrbfv0\"'`, "\n\t\r\b\f\v\x00\\\"'"
	letter, rest := text[1], text[2:]
	if i := strings.IndexByte(letters, letter); i >= 0 {
		return meanings[i : i+1], rest, true
	}
	var digits string
	switch {
	case isLineEnd(letter):
		if letter == '\r' {
			rest = strings.TrimPrefix(rest, "\n")
		}
		return "", strings.TrimLeft(rest, " \t"), true
	case letter == 'x' && len(rest) >= 2:
		code, err := strconv.ParseUint(rest[:2], 16, 8)
		return string([]byte{byte(code)}), rest[2:], err == nil
	case letter == 'u' && strings.HasPrefix(rest, "{"):
		digits, rest, ok = strings.Cut(rest[1:], "}")
	case letter == 'u' && len(rest) >= 4:
		digits, rest, ok = rest[:4], rest[4:], true
	}
	code, err := strconv.ParseUint(digits, 16, 21)
	return string(rune(code)), rest, ok && err == nil && utf8.ValidRune(rune(code))
}

func firstBytes(at source.Span, n int) source.Span {
	at.End = at.Start + int32(n)
	return at
}
