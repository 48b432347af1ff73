package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dm4f/internal/source"
	"dm4f/parser"
)

func (p *printer) expr(e parser.Expr, where place) {
	if p.needsParens(e, where) {
		p.paren(&parser.Paren{X: e})
		return
	}
	switch e := e.(type) {
	case *parser.Name:
		p.token(qualified(e))
	case *parser.Member:
		p.token(strings.TrimSuffix(qualified(e.Owner)+"?."+e.Field.Text, "."))
	case *parser.Hole:
		p.token("_")
	case *parser.Unit:
		p.token("(")
		p.token(")")
	case *parser.Bool:
		p.token(fmt.Sprint(e.Value))
	case *parser.Int:
		p.integer(e)
	case *parser.String:
		p.token(stringLiteral(e))
	case *parser.Paren:
		p.paren(e)
	case *parser.App:
		p.application(e)
	case *parser.Unary:
		p.unary(e)
	case *parser.Binary:
		p.chain(e)
	case *parser.Section:
		p.section(e)
	case *parser.Tuple:
		p.tuple(len(e.Elems), func(i int) { p.expr(e.Elems[i], at(parser.LevelTuple+1)) })
	case *parser.List:
		p.list(e)
	case *parser.Record:
		p.record(e)
	case *parser.Select:
		p.selection(e)
	case *parser.Named:
		p.named(e)
	case *parser.Arrow:
		p.open(atLine)
		p.arrows(e, func(first func()) { first() })
		p.close()
	case *parser.Clause:
		p.word(string(e.Kind))
		p.expr(e.X, at(parser.LevelOpen))
	case *parser.Fun:
		p.fun(e, where.next)
	case *parser.Function:
		p.open(atColumn)
		p.token("function")
		p.arms(e.Arms)
		p.close()
	case *parser.Let, *parser.Sequence:
		p.open(atColumn)
		p.steps(e, where.next, 0)
		p.close()
	case *parser.If:
		p.conditional(e, where.next)
	case *parser.Match:
		p.match(e)
	case *parser.Ascribe:
		p.ascription(e)
	case *parser.Quantifier:
		p.quantifier(e, where.next)
	case *parser.Keyword:
		p.word(string(e.Kind))
		p.expr(e.X, at(parser.LevelAtom))
	}
}

func qualified(name *parser.Name) string {
	if name.Module == "" {
		return name.Text
	}
	return name.Module + "." + name.Text
}

func (p *printer) integer(e *parser.Int) {
	text := e.Text()
	if e.IsZero() {
		text = e.Value.String()
	}
	if text[0] == '-' {
		p.token("-")
		text = text[strings.LastIndexFunc(text, func(r rune) bool { return r < '0' })+1:]
	}
	p.token(text)
}

func stringLiteral(e *parser.String) string {
	if !e.IsZero() {
		return unixLines(e.Text())
	}
	const special, letters = "\"\\\n\t\r", `"\ntr`
	text := []byte{'"'}
	for rest := e.Value; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch i := strings.IndexRune(special, r); {
		case i >= 0:
			text = append(text, '\\', letters[i])
		case r != utf8.RuneError && unicode.IsPrint(r):
			text = append(text, rest[:size]...)
		default:
			text, size = fmt.Appendf(text, `\x%02x`, rest[0]), 1
		}
		rest = rest[size:]
	}
	return string(append(text, '"'))
}

func (p *printer) paren(e *parser.Paren) {
	if !e.Begin {
		p.bracket("(", ")", func() { p.expr(e.X, anywhere) })
		return
	}
	p.open(atLine)
	p.bracket("begin", "end", func() {
		p.gap(line, step)
		p.steps(e.X, nothing, step)
		p.gap(line, 0)
	})
	p.close()
}

func (p *printer) unary(e *parser.Unary) {
	p.token(string(e.Op))
	if e.Op == parser.Minus {
		p.expr(e.X, at(parser.LevelInfix))
	} else {
		p.expr(e.X, at(parser.LevelAtom))
	}
}

func (p *printer) section(e *parser.Section) {
	if e.Op == parser.Times { // `(*` opens a comment
		p.word("(")
		p.word("*")
	} else {
		p.token("(")
		p.token(string(e.Op))
	}
	p.token(")")
}

func (p *printer) selection(e *parser.Select) {
	p.expr(e.X, at(parser.LevelAtom))
	if wouldQualify(e.X) {
		p.space()
	}
	p.token(".")
	p.token(qualified(&parser.Name{Module: e.Module, Text: e.Field.Text}))
}

// wouldQualify reports whether e and a `.f` right after it would be read as one name.
func wouldQualify(e parser.Expr) bool {
	if name, ok := e.(*parser.Name); ok {
		first, _ := utf8.DecodeRuneInString(name.Text)
		return unicode.IsUpper(first)
	}
	member, ok := e.(*parser.Member)
	return ok && member.Field.Text == ""
}

func (p *printer) ascription(e *parser.Ascribe) {
	p.open(atLine)
	p.expr(e.X, at(parser.LevelAscribe))
	p.fill(step, func() {
		if p.original != nil && p.original.nextWord() == ":" {
			p.word(":")
		} else {
			p.word("<:")
		}
		p.expr(e.Type, at(parser.LevelIff))
	})
	p.close()
}

// chain prints a run of operators of one level. When it is too long, a formula or a pipeline
// takes a line for each operand, and anything else fills its lines.
func (p *printer) chain(e *parser.Binary) {
	level := e.Op.Level()
	operands, operators := flatten(e)
	stacked := level <= parser.LevelAndAlso || level == parser.LevelPipe
	if stacked {
		p.open(atColumn)
	} else {
		p.open(atLine)
	}
	p.expr(operands[0], at(level+1))
	for i, op := range operators {
		link := func() {
			p.leader(string(op))
			p.expr(operands[i+1], at(level+1))
		}
		if stacked {
			p.gap(line, 0)
			link()
		} else {
			p.fill(step, link)
		}
	}
	p.close()
}

// flatten lists the operands and operators of a run that needs no parentheses.
func flatten(e *parser.Binary) (operands []parser.Expr, operators []parser.Operator) {
	level := e.Op.Level()
	for {
		end, rest := e.Right, e.Left
		if level.GroupsRight() {
			end, rest = rest, end
		}
		operands, operators = append(operands, end), append(operators, e.Op)
		next, ok := rest.(*parser.Binary)
		if !ok || next.Op.Level() != level || level == parser.LevelCompare {
			operands = append(operands, rest)
			break
		}
		e = next
	}
	if !level.GroupsRight() {
		slices.Reverse(operands)
		slices.Reverse(operators)
	}
	return operands, operators
}

func (p *printer) tuple(count int, component func(i int)) {
	p.open(atColumn)
	component(0)
	for i := 1; i < count; i++ {
		p.token(",")
		p.fill(0, func() { component(i) })
	}
	p.close()
}

func (p *printer) list(e *parser.List) {
	opening := "["
	if e.Lexicographic {
		opening = "%["
	}
	packed := !slices.ContainsFunc(e.Elems, func(elem parser.Expr) bool { return !isWord(elem) })
	p.collection(opening, "]", len(e.Elems), packed, func(i int) { p.expr(e.Elems[i], element(i, len(e.Elems), nothing)) })
}

// isWord reports whether e is a name or a literal.
func isWord(e parser.Expr) bool {
	switch e := e.(type) {
	case *parser.Name, *parser.Int, *parser.Bool, *parser.String, *parser.Unit:
		return true
	case *parser.Unary:
		_, number := e.X.(*parser.Int)
		return number
	default:
		return false
	}
}

func (p *printer) record(e *parser.Record) {
	p.collection("{", "}", len(e.Fields), false, func(i int) {
		if i == 0 && e.Base != nil {
			p.expr(e.Base, at(parser.LevelApp))
			p.then("with")
			p.gap(line, step)
		}
		field := e.Fields[i]
		p.open(atColumn)
		p.token(qualified(field.Name))
		if !samePlace(field.Name.Span, field.Value.At()) {
			p.then("=")
			p.body(field.Value, element(i, len(e.Fields), nothing))
		}
		p.close()
	})
}

// samePlace reports whether one word of the source gave two nodes, as the pun `{ f }` does.
func samePlace(a, b source.Span) bool { return !a.IsZero() && a == b }
