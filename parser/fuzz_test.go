package parser

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/participle/v2/lexer"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/source"
)

func seed(f *testing.F) {
	text, err := os.ReadFile("testdata/errors.dm")
	require.NoError(f, err)
	for line := range strings.Lines(string(text)) {
		code, _, _ := strings.Cut(line, " //")
		f.Add(code)
	}
}

// The tokens and comments cover the text, apart from white space, and never overlap.
func FuzzScan(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		file := source.NewFile("A.dm", text)
		_, pieces := scan(file)
		pieces = append(pieces, Tokens(file)...)
		slices.SortFunc(pieces, func(a, b source.Span) int { return int(a.Start - b.Start) })
		at := int32(0)
		for _, piece := range pieces {
			require.Less(t, piece.Start, piece.End)
			require.Empty(t, strings.TrimSpace(file.Text[at:piece.Start]))
			at = piece.End
		}
		require.Empty(t, strings.TrimSpace(file.Text[at:]))
	})
}

// Every diagnostic is located and leaves a BadDecl, and every term lies within its parent.
func FuzzParse(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		file := source.NewFile("A.dm", text)
		whole := source.Span{File: file, End: int32(len(file.Text))}
		tree, problems := Parse(file)
		bad := 0
		for _, d := range tree.Decls {
			require.True(t, whole.Contains(d.At()))
			if _, isBad := d.(*BadDecl); isBad {
				bad++
			}
		}
		require.Len(t, problems, bad)
		for _, problem := range problems {
			require.True(t, whole.Contains(problem.Span) && problem.Span.Start <= problem.Span.End)
		}
		if e, problem := ParseExpr(file); problem == nil {
			Inspect(e, func(inner Expr) bool {
				require.True(t, e.At().Contains(inner.At()))
				return true
			})
		}
	})
}

func TestLexerDefinition(t *testing.T) {
	tokens, err := definition{}.Lex("A.dm", strings.NewReader("M.N (* c *) x\nval"))
	require.NoError(t, err)
	all, err := lexer.ConsumeAll(tokens)
	require.NoError(t, err)
	symbols := definition{}.Symbols()
	assert.Equal(t, []lexer.Token{
		{Type: symbols["Dotted"], Value: "M.N"},
		{Type: symbols["Lower"], Value: "x", Pos: lexer.Position{Offset: 12}},
		lexer.EOFToken(lexer.Position{Offset: 14}),
	}, all)
}
