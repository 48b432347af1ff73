package smt

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// A sexp is an S-expression of a solver's output: an atom, a string or a list.
type sexp struct {
	kind sexpKind
	text string
	list []sexp
}

type sexpKind uint8

const (
	atomSexp sexpKind = iota
	stringSexp
	listSexp
)

func (e sexp) is(atom string) bool { return e.kind == atomSexp && e.text == atom }

// isForm reports whether e is a list of that length that begins with the atom head.
func (e sexp) isForm(head string, length int) bool {
	return len(e.list) == length && e.list[0].is(head)
}

// Limits on one reply, so that a solver gone wrong cannot exhaust memory or the stack.
const (
	maxReplyBytes = 16 << 20
	maxReplyDepth = 100_000
)

var errMalformed = errors.New("malformed output")

// A sexpReader reads S-expressions, and never waits for input beyond the end of one.
type sexpReader struct {
	in    *bufio.Reader
	spent int
}

func newSexpReader(in io.Reader) *sexpReader { return &sexpReader{in: bufio.NewReader(in)} }

func (r *sexpReader) read() (sexp, error) {
	r.spent = 0
	c, err := r.skipSpace()
	if err != nil {
		return sexp{}, err
	}
	return r.expression(c, 0)
}

func (r *sexpReader) next() (byte, error) {
	if r.spent++; r.spent > maxReplyBytes {
		return 0, errMalformed
	}
	return r.in.ReadByte()
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func (r *sexpReader) skipSpace() (byte, error) {
	for inComment := false; ; {
		c, err := r.next()
		inComment = c == ';' || inComment && c != '\n'
		if err != nil || !inComment && !isSpace(c) {
			return c, err
		}
	}
}

func (r *sexpReader) expression(first byte, depth int) (sexp, error) {
	switch {
	case first == ')' || depth > maxReplyDepth:
		return sexp{}, errMalformed
	case first == '"' || first == '|':
		return r.quoted(first)
	case first != '(':
		return r.atom(first)
	}
	list := sexp{kind: listSexp}
	for {
		c, err := r.skipSpace()
		if err != nil || c == ')' {
			return list, err
		}
		item, err := r.expression(c, depth+1)
		if err != nil {
			return sexp{}, err
		}
		list.list = append(list.list, item)
	}
}

// atom needs a delimiter after it: "unsat" at the end of the output may be half of something else.
func (r *sexpReader) atom(first byte) (sexp, error) {
	text := []byte{first}
	for {
		c, err := r.next()
		if err != nil {
			return sexp{}, err
		}
		if isSpace(c) || strings.IndexByte(`()";|`, c) >= 0 {
			return sexp{text: string(text)}, r.in.UnreadByte()
		}
		text = append(text, c)
	}
}

// quoted reads a string, in which "" is a quote, or a symbol between bars.
func (r *sexpReader) quoted(delimiter byte) (sexp, error) {
	var text []byte
	for {
		c, err := r.next()
		switch {
		case err != nil:
			return sexp{}, err
		case c == '|' && delimiter == '|':
			return sexp{text: string(text)}, nil
		case c == delimiter:
			if c, err = r.next(); err != nil {
				return sexp{}, err
			}
			if c != '"' {
				return sexp{kind: stringSexp, text: string(text)}, r.in.UnreadByte()
			}
		}
		text = append(text, c)
	}
}
