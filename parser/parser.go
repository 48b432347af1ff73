// Package parser turns the text of a module into its surface tree.
//
// There are three passes, each linear. The scanner cuts the text into tokens and sets the comments
// aside. The outline pass pairs each `let` with its `in` and each `(` with its `)`, which settles
// the few questions that would need unbounded lookahead, such as where a declaration ends. Then the
// parser descends without ever backtracking.
//
// Terms, types and computation types share one grammar, read by precedence climbing (term.go,
// level.go). Declarations are participle grammars (grammar.go) that call back into the climber for
// the terms inside them. A top-level `let` is the exception: it is a local one without the `in`,
// and is read by the same code.
//
// A rule that cannot go on panics with a diagnostic. Parse catches it, leaves a BadDecl, and
// resumes at the next declaration that starts in the first column.
package parser

import (
	"strings"
	"unicode/utf8"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// Input past one of these limits is refused with the code `limit`.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = 16 << 20
	// MaxNesting bounds brackets, and terms between two keywords such as `if` and `then`.
	MaxNesting = 1000
	// MaxDepth bounds the depth of a tree, so that later phases may recurse over it.
	// Each step, element, argument or arm counts as one level below the one before it.
	MaxDepth = 100_000
	// MaxDigits bounds the length of a number.
	MaxDigits = 10_000
)

// Parse reads a module. It always returns a tree, with a BadDecl for each diagnostic.
func Parse(file *source.File) (*File, []*diag.Diagnostic) {
	if problem := unreadable(file); problem != nil {
		return &File{Source: file, Decls: []Decl{&BadDecl{Span: problem.Span}}}, []*diag.Diagnostic{problem}
	}
	tokens, comments := scan(file)
	tree := &File{Source: file, Comments: comments}
	var problems []*diag.Diagnostic
	for first := 0; tokens[first].kind != tEOF; {
		p := &parser{file: file, tokens: tokens, at: first}
		var decl Decl
		if problem := p.attempt(func() { decl = p.decl() }); problem != nil {
			decl = p.skipDecl(first, problem)
			problems = append(problems, problem)
		}
		tree.Decls = append(tree.Decls, decl)
		first = p.at
	}
	return tree, problems
}

// ParseExpr reads a file that holds one term.
func ParseExpr(file *source.File) (Expr, *diag.Diagnostic) {
	if problem := unreadable(file); problem != nil {
		return nil, problem
	}
	tokens, _ := scan(file)
	p := &parser{file: file, tokens: tokens}
	var e Expr
	problem := p.attempt(func() {
		if e = p.term(LevelSequence); p.peek() != tEOF {
			panic(p.expected("the end of the term"))
		}
	})
	if problem != nil {
		return nil, problem
	}
	return e, nil
}

// unreadable refuses a file that is too large, or is not UTF-8.
func unreadable(file *source.File) *diag.Diagnostic {
	text, at := file.Text, source.Span{File: file}
	switch {
	case len(text) > MaxFileSize:
		return diag.New(diag.Limit, at, "this file is larger than %d MB", MaxFileSize>>20).
			Hint("split it into modules")
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"),
		len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0 && text[2] == 0 || text[1] == 0 && text[3] == 0):
		return diag.New(diag.Syntax, at, "this file is encoded as UTF-16, but dm4f reads UTF-8").
			Hint("save it as UTF-8")
	case utf8.ValidString(text):
		return nil
	}
	for {
		r, size := utf8.DecodeRuneInString(text[at.Start:])
		if r == utf8.RuneError && size == 1 {
			return diag.New(diag.Syntax, firstBytes(at, 1), "this file is not valid UTF-8: it has the byte 0x%02X here", text[at.Start]).
				Hint("save it as UTF-8")
		}
		at.Start += int32(size)
	}
}

// A parser reads one declaration or term.
type parser struct {
	file   *source.File
	tokens []token
	at     int // the index of the next token

	stops   stops
	nesting int
	depth   int // of the node being read
	deepest int // the greatest depth within the innermost unfinished term
}

// stops is a set of tokens that end the current term although they could continue it.
// Brackets clear it.
type stops uint8

const (
	stopAtEqual stops = 1 << iota // let x : t = e
	stopAtBrace                   // x:t{phi}
	stopAtArrow                   // | p when g -> e
	stopAtDot                     // forall x:t. e
)

// attempt runs a rule, and returns the best account of its failure.
func (p *parser) attempt(rule func()) *diag.Diagnostic {
	first := p.at
	problem := diag.Catch(rule)
	if problem != nil && problem.Code == diag.Syntax {
		if foreign := p.foreignTerm(first); foreign != nil {
			return foreign
		}
	}
	return problem
}

func (p *parser) peek() kind { return p.tokens[p.at].kind }

func (p *parser) ahead(n int) token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) previous() token { return p.tokens[max(p.at-1, 0)] }

func (p *parser) text(t token) string { return p.file.Text[t.start:t.end] }

func (p *parser) span(t token) source.Span {
	return source.Span{File: p.file, Start: t.start, End: t.end}
}

// here is the place of the next token.
func (p *parser) here() source.Span { return p.span(p.tokens[p.at]) }

// since stretches from start to the last token read.
func (p *parser) since(start source.Span) source.Span {
	start.End = p.previous().end
	return start
}

// advance reads the next token, which the caller knows not to be the end of the file.
func (p *parser) advance() source.Span {
	p.at++
	return p.span(p.tokens[p.at-1])
}

func (p *parser) accept(k kind) bool {
	if p.peek() != k {
		return false
	}
	p.at++
	return true
}

func (p *parser) ident() Ident {
	at := p.advance()
	return Ident{Span: at, Text: at.Text()}
}

// expect reads a token that the construct begun at opening needs.
func (p *parser) expect(k kind, opening source.Span) {
	if !p.accept(k) {
		panic(p.missing(k, opening))
	}
}

// deeper counts one more level of the tree, until the enclosing term ends.
func (p *parser) deeper() {
	p.depth++
	p.reach(p.depth)
}

// sink counts a new node above all that the current term has read so far.
func (p *parser) sink() { p.reach(p.deepest + 1) }

func (p *parser) reach(depth int) {
	if p.deepest = max(p.deepest, depth); depth > MaxDepth {
		panic(diag.New(diag.Limit, p.here(), "this term is more than %d steps, elements or operators deep", MaxDepth).
			Hint("split it into several definitions"))
	}
}

// A scope is what enter saves and leave restores.
type scope struct {
	stops stops
	depth int
}

// enter begins a nested part, which ends at the given stops.
func (p *parser) enter(inner stops) scope {
	if p.nesting++; p.nesting > MaxNesting {
		panic(diag.New(diag.Limit, p.span(p.previous()), "this is nested more than %d levels deep", MaxNesting).
			Hint("name the inner parts with `let`"))
	}
	outer := scope{stops: p.stops, depth: p.depth}
	p.stops = inner
	return outer
}

func (p *parser) leave(outer scope) {
	p.nesting--
	p.stops, p.depth = outer.stops, outer.depth
}

// nested reads a term that something else will follow.
func (p *parser) nested(level Level, inner stops) Expr {
	outer := p.enter(inner)
	e := p.term(level)
	p.leave(outer)
	return e
}

// items reads `item; item; ...` and the closing bracket. A last `;` is allowed.
func (p *parser) items(opening source.Span, closing kind, item func()) {
	outer := p.enter(0)
	for p.peek() != closing {
		p.deeper()
		if item(); !p.accept(tSemicolon) {
			break
		}
	}
	p.leave(outer)
	p.expect(closing, opening)
}
