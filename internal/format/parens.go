package format

import "dm4f/parser"

// A place is what surrounds a term, as far as parentheses depend on it.
type place struct {
	level parser.Level // the loosest that can stand here
	next  follower
}

// A follower is a token after a term that the term might take for its own.
type follower uint8

const (
	nothing follower = iota
	semicolon
	bar
	elseWord
)

var anywhere = place{level: parser.LevelSequence}

func at(level parser.Level) place { return place{level: level} }

// element is the place of the i-th of count terms that `;` separates.
func element(i, count int, last follower) place {
	if i < count-1 {
		last = semicolon
	}
	return place{level: parser.LevelOpen, next: last}
}

func (p *printer) needsParens(e parser.Expr, where place) bool {
	if p.original != nil {
		return false
	}
	if levelOf(e) < where.level {
		return true
	}
	switch e := e.(type) {
	case *parser.Match, *parser.Function:
		return where.next != nothing
	case *parser.Let, *parser.Fun, *parser.Quantifier:
		return where.next == semicolon || where.next == elseWord
	case *parser.If:
		return where.next == elseWord
	case *parser.Clause:
		return where != anywhere
	case *parser.Binary:
		return p.inType && e.Op == parser.Equal
	case *parser.Record:
		return p.inType
	default:
		return false
	}
}

func levelOf(e parser.Expr) parser.Level {
	switch e := e.(type) {
	case *parser.Sequence:
		return parser.LevelSequence
	case *parser.Let, *parser.If, *parser.Match, *parser.Function, *parser.Fun, *parser.Quantifier, *parser.Clause:
		return parser.LevelOpen
	case *parser.Ascribe:
		return parser.LevelAscribe
	case *parser.Arrow, *parser.Named:
		return parser.LevelArrow
	case *parser.Tuple:
		return parser.LevelTuple
	case *parser.Binary:
		return e.Op.Level()
	case *parser.Unary:
		if e.Op == parser.Minus {
			return parser.LevelSum // not tighter, because `-a / b` is refused
		}
		return parser.LevelApp
	case *parser.Int:
		if e.Value.Sign() < 0 {
			return parser.LevelSum
		}
	case *parser.App:
		if e.Infix {
			return parser.LevelInfix
		}
		return parser.LevelApp
	case *parser.Keyword:
		if e.Kind == parser.Assert || e.Kind == parser.Assume {
			return parser.LevelAscribe // not tighter, because `assert a = b` is refused
		}
		return parser.LevelApp
	case *parser.Name, *parser.Member, *parser.Hole, *parser.Unit, *parser.Bool, *parser.String,
		*parser.Paren, *parser.Section, *parser.List, *parser.Record, *parser.Select:
	}
	return parser.LevelAtom
}

// unwrapped looks through one pair of round brackets.
func unwrapped(e parser.Expr) parser.Expr {
	if paren, ok := e.(*parser.Paren); ok && !paren.Begin {
		return paren.X
	}
	return e
}
