package parser

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// expected reports that the next token is not what the grammar needs.
func (p *parser) expected(what string) *diag.Diagnostic {
	if problem := p.badToken(); problem != nil {
		panic(problem) // thrown past the caller, whose labels and hints would not fit it
	}
	found := p.ahead(0)
	if len(p.tokens) == 1 {
		return diag.New(diag.Syntax, p.here(), "expected %s, but the text is empty", what)
	}
	if found.kind == tEOF {
		return diag.New(diag.Syntax, p.span(p.previous()), "expected %s after this, but the text ends here", what)
	}
	if p.at > 0 && p.resumesAt(p.at) {
		// The mistake is in the unfinished declaration, so that is where the diagnostic stands.
		return diag.New(diag.Syntax, p.span(p.previous()), "expected %s after this, found the start of the next declaration", what).
			Also(p.here(), "this is in the first column, so it starts a new declaration")
	}
	problem := diag.New(diag.Syntax, p.here(), "expected %s, found %s", what, p.describe(found))
	if hint := p.slip(what); hint != "" {
		problem.Hint("%s", hint)
	}
	return problem
}

// missing reports that the construct begun at opening lacks the token k.
func (p *parser) missing(k kind, opening source.Span) *diag.Diagnostic {
	wanted := quote(spellings[k])
	problem := p.expected(wanted)
	problem.Also(opening, fmt.Sprintf("this %s has no %s", quote(opening.Text()), wanted))
	if len(problem.Hints) > 0 {
		return problem
	}
	switch found := p.peek(); {
	case k == tIn:
		problem.Hint("a local definition is written `let x = ... in ...`")
	case k == tThen:
		problem.Hint("a conditional is written `if ... then ... else ...`")
	case k == tWith && opening.Text() == "match":
		problem.Hint("a match is written `match ... with | pattern -> ...`")
	case k == tRBrace && found == tColon:
		problem.Hint("fields are separated by `;`")
	case k == tDot:
		problem.Hint("a quantifier is written `%s (x:t). ...`", opening.Text())
	case k == tArrow && found == tColon:
		problem.Hint("a name and its type go in parentheses: `(x:t)`")
	case k == tArrow && opening.Text() == "fun":
		problem.Hint("a function is written `fun x -> ...`")
	case k == tArrow:
		problem.Hint("an arm is written `| pattern -> ...`")
	}
	return problem
}

// slip guesses, from the token that was found, which common mistake was made.
func (p *parser) slip(wanted string) string {
	found, before := p.peek(), p.previous().kind
	word := p.text(p.ahead(0))
	switch {
	case IsReserved(word) && (strings.Contains(wanted, "name") || wanted == "a pattern" || wanted == "a parameter" ||
		p.ahead(1).kind == tColon || found.startsDecl()):
		return quote(word) + " is a reserved word; as a name, try " + quote(word+"_")
	case before == tSemicolon && wanted == "a term":
		return "`;` goes between two steps: remove the last one"
	case found == tElse && wanted != "`then`":
		return "a branch ends at the first `;`: put several steps between `begin` and `end`"
	case word == string(Same) && wanted == "`=`":
		return "a definition is written with a single `=`"
	case found.is(tRequires, tEnsures, tDecreases):
		return "each clause goes in its own parentheses: `(" + word + " ...)`"
	case !before.endsAtom() || wanted == "`in`" && found == tLet || wanted == "`then`" || wanted == "`=`":
		return ""
	case found.is(tLet, tIf, tMatch, tAssert, tAssume, tAdmit, tReify, tFunction, tForall, tExists):
		if onOneLine(p.file.Text, p.previous(), p.ahead(0)) {
			return "as an argument, `" + word + " ...` needs parentheses"
		}
		return "is a `;` or an `in` missing at the end of the line before?"
	}
	return ""
}

func (p *parser) describe(t token) string {
	if t.kind == tString {
		return "a string"
	}
	return quote(p.text(t))
}

// quote sets source text off in a message, cutting it short if it is long.
func quote(text string) string {
	const longest = 40
	if text == "`" {
		return "a backtick"
	}
	if utf8.RuneCountInString(text) > longest {
		return fmt.Sprintf("`%.*s...`", longest, text)
	}
	return "`" + text + "`"
}

// badToken explains the next token if it is no part of the language.
func (p *parser) badToken() *diag.Diagnostic {
	at := p.here()
	switch text := at.Text(); p.peek() {
	case tOpenComment:
		problem := diag.New(diag.Syntax, firstBytes(at, 2), "this comment is never closed")
		if strings.HasPrefix(text, "(*)") {
			return problem.Hint("multiplication as a function is written with spaces: `( * )`")
		}
		return problem.Hint("comments nest, so each `(*` needs its own `*)`")
	case tOpenString:
		return diag.New(diag.Syntax, firstBytes(at, 1), "this string is never closed").Hint("end it with `\"`")
	case tBadNumber:
		return diag.New(diag.Syntax, at, "%s is not a number", quote(text)).Hint("a name cannot start with a digit")
	case tFloat:
		return unsupported(at, "floating-point numbers").Hint("the only numbers are unbounded integers")
	case tMachineInt:
		return unsupported(at, "machine integers").Hint("drop the suffix, and refine `int` to the range that you need")
	case tChar:
		return unsupported(at, "character literals").Hint("use a string of one character")
	case tForeignOperator:
		return foreignOperator(at)
	case tStray:
		return strayCharacter(at)
	default:
		return nil
	}
}

func foreignOperator(at source.Span) *diag.Diagnostic {
	problem := diag.New(diag.Syntax, at, "%s is not an operator", quote(at.Text()))
	switch at.Text() {
	case "!=", "/=", "!==":
		return problem.Hint("\"not equal\" is `<>`, or `=!=` as a proposition")
	case "=>":
		return problem.Hint("use `->` after a pattern or parameters, and `==>` for implication")
	case "<=>", "<->":
		return problem.Hint("\"if and only if\" is `<==>`")
	case "=<":
		return problem.Hint("\"at most\" is `<=`")
	case "++":
		return problem.Hint("`@` joins lists, and `^` joins strings")
	case `\`:
		return problem.Hint("a function is written `fun x -> ...`, and \"or\" is `\\/`")
	case "?":
		return problem.Hint("`?` directly follows a constructor or an effect, as in `Some? x`")
	case "!", ":=", "<-":
		return unsupported(at, "references and assignment ("+quote(at.Text())+")").
			Hint("keep state in an effect, and call its actions; the negation of a `bool` is `not`")
	case "<<", "===", "<|", "$":
		return unsupported(at, "the operator "+quote(at.Text()))
	}
	return userOperator(at)
}

func userOperator(at source.Span) *diag.Diagnostic {
	return unsupported(at, "user-defined operators such as "+quote(at.Text())).
		Hint("name the function; between backticks it can be used infix")
}

func strayCharacter(at source.Span) *diag.Diagnostic {
	r, _ := utf8.DecodeRuneInString(at.Text())
	if !unicode.IsPrint(r) {
		return diag.New(diag.Syntax, at, "unexpected invisible character %U", r).Hint("delete it, or use a plain space")
	}
	problem := diag.New(diag.Syntax, at, "unexpected character %s", quote(at.Text()))
	plain := map[rune]string{
		'∀': "forall", '∃': "exists", '∧': `/\`, '∨': `\/`, '¬': "~", '→': "->", '⇒': "==>", '⟹': "==>",
		'⇔': "<==>", '⟺': "<==>", '≤': "<=", '≥': ">=", '≠': "<>", '×': "*", '−': "-", '–': "-",
		'“': `"`, '”': `"`, '‘': "'", '’': "'",
	}
	if spelling, known := plain[r]; known {
		problem.Hint("write `%s`", spelling)
	} else if r == '\'' {
		problem.Hint("a string goes between double quotes")
	}
	return problem
}

func ambiguousNegation(at source.Span, op Operator) *diag.Diagnostic {
	return diag.New(diag.Syntax, at, "`-a %s b` is ambiguous, and needs parentheses", op).
		Note("F* negates the result and OCaml negates `a`, and the two can differ").
		Hint("write `(-a) %s b` or `-(a %s b)`", op, op)
}

func (p *parser) chainedComparison(first source.Span) *diag.Diagnostic {
	return diag.New(diag.Syntax, p.here(), "comparisons do not chain").
		Also(first, "the first comparison is here").
		Hint("join two comparisons, as in `a %s b && b %s c` (or with `/\\`), or put one in parentheses",
			first.Text(), p.here().Text())
}
