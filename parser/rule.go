package parser

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A syntax is the participle grammar of one kind of declaration, after its keyword.
type syntax interface {
	// decl builds the tree from what was captured.
	decl(p *parser, head header) Decl
	// form shows a reader how the declaration is written.
	form() string
}

// A rule is a built grammar. Participle gives its callbacks no context,
// so they find the parser here, and a rule serves one parser at a time.
type rule[S syntax] struct {
	grammar *participle.Parser[S]

	mutex  sync.Mutex
	parser *parser
	first  int // the index, among the parser's tokens, of the first that participle sees
}

// lazyRule builds a grammar on first use, so that a process pays only for the ones that it needs.
func lazyRule[S syntax]() func() *rule[S] {
	return sync.OnceValue(func() *rule[S] {
		r := &rule[S]{}
		r.grammar = participle.MustBuild[S](
			participle.Lexer(definition{}),
			participle.UseLookahead(0),
			callback(r, func(p *parser) Expr { return p.nested(LevelOpen, 0) }),
			callback(r, func(p *parser) typeTerm { return p.annotation() }),
			callback(r, func(p *parser) braced { return p.refinement() }),
			callback(r, (*parser).aliasTerm),
			callback(r, (*parser).params),
			callback(r, (*parser).leadingParams),
		)
		return r
	})
}

// callback lets a grammar capture a T with a hand-written rule. A nil result is no match.
func callback[T comparable, S syntax](r *rule[S], read func(*parser) T) participle.Option {
	return participle.ParseTypeWith(func(lex *lexer.PeekingLexer) (T, error) {
		var nothing T
		r.parser.at = r.first + lex.Cursor()
		result := read(r.parser)
		if result == nothing {
			return nothing, participle.NextMatch
		}
		lex.FastForward(lexer.RawCursor(r.parser.at - r.first - 1))
		return result, nil
	})
}

// read parses the declaration whose keyword is the next token.
func (r *rule[S]) read(p *parser, head header) Decl {
	r.mutex.Lock()
	defer func() {
		r.parser = nil
		r.mutex.Unlock()
	}()
	p.advance()
	r.parser, r.first = p, p.at
	lex, _ := lexer.Upgrade(&stream{text: p.file.Text, tokens: p.tokens[p.at:]}) // a stream never fails
	captured, err := r.grammar.ParseFromLexer(lex, participle.AllowTrailing(true))
	p.at = r.first + lex.Cursor()
	if err != nil {
		panic(p.grammarError(err, r.first).Note("%s", (*captured).form()))
	}
	head.Span = p.since(head.Span)
	return (*captured).decl(p, head)
}

// grammarError puts participle's complaint, which is about Go types, in the user's terms.
func (p *parser) grammarError(err error, first int) *diag.Diagnostic {
	var unexpected *participle.UnexpectedTokenError
	if !errors.As(err, &unexpected) {
		return diag.New(diag.Limit, p.here(), "this declaration has too many parts")
	}
	for p.at = first; p.peek() != tEOF && int(p.ahead(0).start) < unexpected.Unexpected.Pos.Offset; {
		p.at++
	}
	unexpected.Unexpected.Value = "" // so that the user's text cannot be taken for the expectation
	_, expectation, _ := strings.Cut(unexpected.Message(), "(expected ")
	if quoted, err := strconv.QuotedPrefix(expectation); err == nil {
		if quoted == `"}"` {
			return p.missing(tRBrace, p.openBrace(first))
		}
		return p.expected(quote(strings.Trim(quoted, `"`)))
	}
	return p.expected(p.wanted(expectation, first))
}

// wanted says what the grammar needs at the next token, where that is not one fixed token.
func (p *parser) wanted(expectation string, first int) string {
	switch keyword := p.tokens[first-1].kind; {
	case strings.HasPrefix(expectation, `(("{"`):
		return "`{` or `=`"
	case keyword == tType && p.previous().kind == tBar:
		return "the name of a constructor, which starts with a capital letter"
	case keyword.is(tVal, tType), p.previous().kind.is(tWith, tEffectActions):
		return "a name that starts with a small letter"
	}
	return "a name that starts with a capital letter"
}

// openBrace finds the innermost `{` from tokens[first] on that is still open.
func (p *parser) openBrace(first int) source.Span {
	for i, closed := p.at-1, 0; i >= first; i-- {
		if k := p.tokens[i].kind; k == tRBrace {
			closed++
		} else if k == tLBrace {
			if closed--; closed < 0 {
				return p.span(p.tokens[i])
			}
		}
	}
	return source.Span{}
}

// definition presents the scanner to participle.
type definition struct{}

func (definition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF":    lexer.EOF,
		"Lower":  lexer.TokenType(tLower),
		"Upper":  lexer.TokenType(tUpper),
		"Dotted": lexer.TokenType(tQualUpper),
	}
}

func (definition) Lex(path string, reader io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(reader)
	if err != nil {
		return nil, err
	}
	file := source.NewFile(path, string(text))
	tokens, _ := scan(file)
	return &stream{text: file.Text, tokens: tokens}, nil
}

// A stream yields tokens up to the start of the next declaration.
type stream struct {
	text   string
	tokens []token
}

func (s *stream) Next() (lexer.Token, error) {
	t := s.tokens[0]
	at := lexer.Position{Offset: int(t.start)}
	if t.kind == tEOF || t.kind.startsDecl() {
		return lexer.EOFToken(at), nil
	}
	s.tokens = s.tokens[1:]
	return lexer.Token{Type: lexer.TokenType(t.kind), Value: s.text[t.start:t.end], Pos: at}, nil
}
