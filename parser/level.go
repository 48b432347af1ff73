package parser

// A Level is a precedence. A higher one binds tighter.
type Level uint8

// The levels, loosest first.
const (
	LevelSequence Level = iota + 1 // ;
	LevelOpen                      // let if match fun forall
	LevelAscribe                   // <:
	LevelIff                       // <==>
	LevelImplies                   // ==>
	LevelArrow                     // ->
	LevelOr                        // \/
	LevelAnd                       // /\
	LevelTuple                     // ,
	LevelOrElse                    // ||
	LevelAndAlso                   // &&
	LevelCompare                   // = <> < <= > >= == =!=
	LevelPipe                      // |>
	LevelAppend                    // @ ^
	LevelCons                      // ::
	LevelSum                       // + -
	LevelProduct                   // * & / %
	LevelInfix                     // a `f` b
	LevelApp                       // f x, ~p
	LevelAtom                      // r.f
)

// Level is the precedence of op between two operands, or zero if it cannot stand there.
func (op Operator) Level() Level {
	switch op {
	case Iff:
		return LevelIff
	case Implies:
		return LevelImplies
	case Or:
		return LevelOr
	case And:
		return LevelAnd
	case OrElse:
		return LevelOrElse
	case AndAlso:
		return LevelAndAlso
	case Equal, NotEqual, Less, LessEq, Greater, GreaterEq, Same, NotSame:
		return LevelCompare
	case Pipe:
		return LevelPipe
	case Append, Concat:
		return LevelAppend
	case Cons:
		return LevelCons
	case Plus, Minus:
		return LevelSum
	case Times, Ampersand, Divide, Modulo:
		return LevelProduct
	case Not:
	}
	return 0
}

// GroupsRight reports whether `a op b op c` is `a op (b op c)` at this level.
func (l Level) GroupsRight() bool {
	return l == LevelIff || l == LevelImplies || l == LevelArrow || l == LevelAppend || l == LevelCons
}
