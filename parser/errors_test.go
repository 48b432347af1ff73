package parser_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/parser/parsertest"
)

// wording is all that a diagnostic says.
func wording(d *diag.Diagnostic) string {
	parts := append(append([]string{d.Message}, d.Notes...), d.Hints...)
	for _, label := range d.Related {
		parts = append(parts, label.Message)
	}
	return strings.Join(parts, "\n")
}

func TestErrors(t *testing.T) {
	text, err := os.ReadFile("testdata/errors.dm")
	require.NoError(t, err)
	file := source.NewFile("errors.dm", string(text))
	_, problems := parser.Parse(file)
	byLine := map[int][]*diag.Diagnostic{}
	for _, problem := range problems {
		line := problem.Span.From().Line
		byLine[line] = append(byLine[line], problem)
	}
	marker := regexp.MustCompile(`// (syntax|unsupported): (.*)`)
	for i, line := range strings.Split(file.Text, "\n") {
		found, want := byLine[i+1], marker.FindStringSubmatch(line)
		if want == nil {
			assert.Empty(t, found, line)
		} else if assert.Len(t, found, 1, line) {
			assert.Equal(t, diag.Code(want[1]), found[0].Code, line)
			assert.Contains(t, wording(found[0]), want[2], line)
		}
	}
}

func TestBadDeclarationsKeepTheirNames(t *testing.T) {
	for text, want := range map[string]struct{ names, definition string }{
		"let rec f x = let y = 1 and z = 2 in y\nand g y = )": {"[f g]", "g"},
		"private\nlet f = (\n  let x = 1 in x":                {"[f]", "f"},
		"type t = A of ) | B\nand u = | C":                    {"[t A B u C]", "t"},
		"new_effect { E : ) with repr = r }":                  {"[E]", "E"},
		"assume val v : )":                                    {"[v]", "v"},
		"module N = )":                                        {"[N]", "N"},
	} {
		tree, problems := parser.Parse(source.NewFile("A.dm", text+"\nlet next = 1"))
		require.Len(t, problems, 1, text)
		require.Len(t, tree.Decls, 2, text)
		assert.Equal(t, want.definition, problems[0].Definition, text)
		assert.Equal(t, "(BadDecl "+want.names+")", parsertest.Shape(tree.Decls[0]))
		assert.Equal(t, text, tree.Decls[0].At().Text())
		assert.Equal(t, "(LetDecl [(Binding next 1)])", parsertest.Shape(tree.Decls[1]))
	}
}

func TestEncodings(t *testing.T) {
	for text, message := range map[string]string{
		"\xff\xfel\x00e\x00t\x00": "UTF-16",
		"\x00l\x00e\x00t":         "UTF-16",
		"l\x00e\x00t\x00":         "UTF-16",
		"// caf\xe9\nlet x = 1":   "not valid UTF-8: it has the byte 0xE9",
	} {
		_, problems := parser.Parse(source.NewFile("A.dm", text))
		require.Len(t, problems, 1)
		assert.Contains(t, problems[0].Message, message)
	}
}

func TestParseExprWantsOneTerm(t *testing.T) {
	for text, message := range map[string]string{
		"":    "expected a term, but the text is empty",
		"1 +": "expected a term after this, but the text ends here",
		"1)":  "expected the end of the term, found `)`",
	} {
		e, problem := parser.ParseExpr(source.NewFile("term", text))
		assert.Nil(t, e)
		require.NotNil(t, problem)
		assert.Equal(t, message, problem.Message)
	}
}

// chains are long programs that are not nested: a start, a link to repeat, and an end.
var chains = [][3]string{
	{"", "f (); ", "x"},
	{"", "let x = 1 in ", "x"},
	{"", "f (); let x = 1 in ", "x"},
	{"", "if a then b else ", "c"},
	{"", "1 :: ", "[]"},
	{"", "1 + ", "1"},
	{"", `p /\ `, "p"},
	{"", "a -> ", "a"},
	{"", "fun x -> ", "x"},
	{"", "match x with A -> 1 | B -> ", "2"},
	{"[", "1; ", "]"},
	{"r", ".f", ""},
	{"f", " x", ""},
	{"match x with", " | 1 -> 2", ""},
	{"fun (", "_ :: ", "_) -> 1"},
}

func TestLongIsNotDeep(t *testing.T) {
	for _, chain := range chains {
		program := func(links int) *source.File {
			return source.NewFile("A.dm", "let f = "+chain[0]+strings.Repeat(chain[1], links)+chain[2])
		}
		_, problems := parser.Parse(program(20_000))
		assert.Empty(t, problems, chain[1])
		_, problems = parser.Parse(program(parser.MaxDepth + 1))
		require.Len(t, problems, 1, chain[1])
		assert.Equal(t, diag.Limit, problems[0].Code, chain[1])
	}
}

func TestLimits(t *testing.T) {
	nest := func(opening, closing string, n int) string {
		return "let x = " + strings.Repeat(opening, n) + "1" + strings.Repeat(closing, n)
	}
	_, problems := parser.Parse(source.NewFile("A.dm", nest("(", ")", parser.MaxNesting-1)))
	assert.Empty(t, problems)
	for name, text := range map[string]string{
		"parentheses":          nest("(", ")", 1_000_000),
		"lists":                nest("[", "]", parser.MaxNesting),
		"conditions":           nest("if ", " then 1", parser.MaxNesting),
		"patterns":             "let " + strings.Repeat("(", 2*parser.MaxNesting),
		"chains within chains": nest("(", strings.Repeat(" + 1", 1000)+")", 101),
		"digits":               "let x = " + strings.Repeat("9", parser.MaxDigits+1),
		"size":                 strings.Repeat(" ", parser.MaxFileSize+1),
	} {
		_, problems := parser.Parse(source.NewFile("A.dm", text))
		require.Len(t, problems, 1, name)
		assert.Equal(t, diag.Limit, problems[0].Code, name)
	}
}
