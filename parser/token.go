package parser

import "slices"

// A kind classifies a token.
type kind uint8

const (
	tEOF kind = iota

	// Names and literals.
	tLower     // x
	tUpper     // C
	tQualLower // M.x
	tQualUpper // M.C
	tMember    // C?, C?.x, M.E?.x
	tTypeVar   // 'a
	tInt
	tString

	// Text that is no part of the language. The parser says why when it gets there.
	tStray
	tOpenComment
	tOpenString
	tBadNumber
	tFloat
	tMachineInt
	tChar
	tForeignOperator

	// The starts of declarations. The outline pass tells the first three from their look-alikes.
	tQualifier
	tForeignDecl
	tTopLet
	tModule
	tOpen
	tVal
	tType
	tEffect
	tNewEffect
	tNewEffectForFree
	tSubEffect

	// The other reserved words.
	tPrivate
	tEffectActions
	tLet
	tRec
	tAnd
	tIn
	tOf
	tFun
	tFunction
	tIf
	tThen
	tElse
	tMatch
	tWith
	tWhen
	tBegin
	tEnd
	tForall
	tExists
	tTrue
	tFalse
	tRequires
	tEnsures
	tDecreases
	tAssert
	tAssume
	tAdmit
	tReify
	tUnderscore

	// Punctuation.
	tLParen
	tRParen
	tLBracket
	tLexBracket
	tRBracket
	tLBrace
	tRBrace
	tSemicolon
	tComma
	tDot
	tColon
	tHash
	tBar
	tBacktick
	tArrow
	tLiftArrow
	tSubtype
	tTilde

	// Operators. Those that the grammar does not single out share tOperator.
	tEqual
	tMinus
	tOperator
)

// spellings gives the text of each kind that has only one.
var spellings = [...]string{
	tModule: "module", tOpen: "open", tVal: "val", tType: "type", tEffect: "effect",
	tNewEffect: "new_effect", tNewEffectForFree: "new_effect_for_free", tSubEffect: "sub_effect",
	tPrivate: "private", tEffectActions: "effect_actions",
	tLet: "let", tRec: "rec", tAnd: "and", tIn: "in", tOf: "of", tFun: "fun", tFunction: "function",
	tIf: "if", tThen: "then", tElse: "else", tMatch: "match", tWith: "with", tWhen: "when",
	tBegin: "begin", tEnd: "end", tForall: "forall", tExists: "exists", tTrue: "true", tFalse: "false",
	tRequires: "requires", tEnsures: "ensures", tDecreases: "decreases",
	tAssert: "assert", tAssume: "assume", tAdmit: "admit", tReify: "reify", tUnderscore: "_",
	tLParen: "(", tRParen: ")", tLBracket: "[", tLexBracket: "%[", tRBracket: "]", tLBrace: "{", tRBrace: "}",
	tSemicolon: ";", tComma: ",", tDot: ".", tColon: ":", tHash: "#", tBar: "|", tBacktick: "`",
	tArrow: "->", tLiftArrow: "~>", tSubtype: "<:", tTilde: "~", tEqual: "=", tMinus: "-",
}

// spelledWith lists, for each first byte, the kinds in spellings that start with it.
var spelledWith = func() (table [128][]kind) {
	for k, spelling := range spellings {
		if spelling != "" {
			table[spelling[0]] = append(table[spelling[0]], kind(k))
		}
	}
	return table
}()

// spelled finds the reserved word or punctuation that text spells.
func spelled(text string) (kind, bool) {
	if text != "" && int(text[0]) < len(spelledWith) {
		for _, k := range spelledWith[text[0]] {
			if spellings[k] == text {
				return k, true
			}
		}
	}
	return tEOF, false
}

// IsReserved reports whether word is a keyword, and so cannot be a name.
func IsReserved(word string) bool {
	k, found := spelled(word)
	return found && k <= tUnderscore
}

// A token is a kind and a place. It holds no pointer, so a file's tokens cost the collector nothing.
type token struct {
	start, end int32
	kind       kind
	margin     bool // it stands in the first column
	local      bool // a `let` that has an `in`
	domain     bool // a `(` whose `)` is followed by `->`
}

func (k kind) is(kinds ...kind) bool { return slices.Contains(kinds, k) }

// startsDecl reports whether k can only be the start of a declaration.
func (k kind) startsDecl() bool { return tQualifier <= k && k <= tSubEffect }

// startsAtom reports whether k starts a term that needs no parentheses as an argument.
func (k kind) startsAtom() bool {
	return tLower <= k && k <= tString ||
		k.is(tLParen, tLBracket, tLBrace, tLexBracket, tBegin, tTrue, tFalse, tUnderscore)
}

// endsAtom reports whether k can be the last token of a term.
func (k kind) endsAtom() bool {
	return tLower <= k && k <= tString || k.is(tRParen, tRBracket, tRBrace, tEnd, tTrue, tFalse, tUnderscore)
}

// isVariable reports whether k can be bound by a binder.
func (k kind) isVariable() bool { return k == tLower || k == tUnderscore || k == tTypeVar }

// startsPattern reports whether k starts a pattern that needs no parentheses as an argument.
func (k kind) startsPattern() bool {
	return k.isVariable() || k.is(tLParen, tUpper, tQualUpper, tInt, tString, tTrue, tFalse, tLBracket, tLBrace)
}
