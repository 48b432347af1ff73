package format_test

import (
	"flag"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dm4f/internal/format"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/parser/parsertest"
)

// TestMain seeds the property tests. Run them with -rapid.seed=0 for fresh cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// content is what formatting must keep: the trees, and the comments in order.
func content(t require.TestingT, text string) []string {
	tree, problems := parser.Parse(source.NewFile("A.dm", text))
	require.Empty(t, problems, text)
	var parts []string
	for _, d := range tree.Decls {
		parts = append(parts, parsertest.Shape(d))
	}
	for _, c := range tree.Comments {
		parts = append(parts, strings.Join(strings.Fields(c.Text()), " "))
	}
	return parts
}

// formatted formats text, and checks that this keeps its content and that a second time changes nothing.
func formatted(t require.TestingT, text string) string {
	once, problems := format.Source(source.NewFile("A.dm", text))
	require.Empty(t, problems, text)
	require.Equal(t, content(t, text), content(t, once), "%s\n=>\n%s", text, once)
	twice, _ := format.Source(source.NewFile("A.dm", once))
	require.Equal(t, once, twice, text)
	return once
}

func read(t require.TestingT, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func samples(t require.TestingT) []string {
	paths, err := filepath.Glob("testdata/*.dm")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

// Each sample is in the style, and comes back from being disturbed.
func TestSamples(t *testing.T) {
	for _, path := range samples(t) {
		text := read(t, path)
		assert.Equal(t, text, formatted(t, text), path)
		assert.Equal(t, text, formatted(t, "\ufeff\n\n"+strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n")), path)
		assert.Equal(t, text, formatted(t, squeezed(text)), path)
	}
}

// squeezed joins the lines of each declaration, apart from those next to a comment or a blank line.
func squeezed(text string) string {
	var out strings.Builder
	at := int32(0)
	for _, token := range parser.Tokens(source.NewFile("A.dm", text)) {
		gap := text[at:token.Start]
		if strings.TrimSpace(gap) == "" && strings.HasSuffix(gap, " ") && strings.Count(gap, "\n") < 2 {
			gap = "\t "
		}
		out.WriteString(gap + token.Text())
		at = token.End
	}
	return out.String() + text[at:]
}

func TestRewrites(t *testing.T) {
	for before, after := range map[string]string{
		"":                                       "",
		"\n\n// only\n\n\n":                      "// only\n",
		"let a=1 let b=0x_FF\n\n\n\nlet c=2":     "let a = 1\nlet b = 0x_FF\n\nlet c = 2\n",
		"\n(* a *) let x = 1":                    "(* a *) let x = 1\n",
		"type t=A|B":                             "type t = | A | B\n",
		"let ((a),(b))=[1;2;]":                   "let a, b = [1; 2]\n",
		"let f #(a : Type) = forall x:a. p":      "let f (#a:Type) = forall (x:a). p\n",
		"let x =\n\n  1   // one  \n":            "let x = 1 // one\n",
		"let x = ( (*a*)1(*b*) )":                "let x = ((*a*) 1 (*b*))\n",
		"let p = a /\\ // first\n b":             "let p =\n  a // first\n  /\\ b\n",
		"let f = function\n// why\nA -> 1":       "let f =\n  function\n  // why\n  | A -> 1\n",
		"let r = { a = 1; // one\n b; // two\n}": "let r = {\n  a = 1; // one\n  b // two\n}\n",
	} {
		assert.Equal(t, after, formatted(t, before))
	}
}

func TestSyntaxErrorsAreLeftAlone(t *testing.T) {
	const text = "let  a = 1\nlet b = ("
	out, problems := format.Source(source.NewFile("A.dm", text))
	assert.Equal(t, text, out)
	assert.Len(t, problems, 1)
}

func TestBuiltTreesGetTheParenthesesThatTheyNeed(t *testing.T) {
	a, minusOne := &parser.Name{Text: "a"}, &parser.Int{Value: big.NewInt(-1)}
	sum := &parser.Binary{Op: parser.Plus, Left: a, Right: a}
	steps := &parser.Sequence{Steps: []parser.Expr{a, a}}
	for text, e := range map[string]parser.Expr{
		"a + a - (a + a)":                &parser.Binary{Op: parser.Minus, Left: sum, Right: sum},
		"(-1) / a":                       &parser.Binary{Op: parser.Divide, Left: minusOne, Right: a},
		"a (-1) (requires a + a)":        &parser.App{Fn: a, Args: []parser.Arg{{X: minusOne}, {X: &parser.Clause{Kind: parser.Requires, X: sum}}}},
		"if a then (if a then a) else a": &parser.If{Cond: a, Then: &parser.If{Cond: a, Then: a}, Else: a},
		"if a then begin a; a end":       &parser.If{Cond: a, Then: steps},
	} {
		assert.Equal(t, text, format.Expr(e))
	}
}

func TestBuiltTreesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			d := builder{t: t, depth: 3}.decl()
			text := format.Decl(d)
			tree, problems := parser.Parse(source.NewFile("A.dm", text))
			require.Empty(t, problems, text)
			require.Len(t, tree.Decls, 1, text)
			require.Equal(t, parsertest.BareShape(d), parsertest.BareShape(tree.Decls[0]), text)
			formatted(t, text)
		}
	})
}

var commentForms = []string{
	" (* c *) ", " // c\n ", "\n // c\n ", "\n\n // c\n\n ", " (* c *)\n ", "\n (* c *) ", " (* c\n c *) ", " (* c *) (* c *) // c\n (* c *) ",
}

// wordsBefore gives, for each comment, how many words precede it.
// Punctuation and operators are not words: a comment may cross one.
func wordsBefore(text string) []int {
	file := source.NewFile("A.dm", text)
	tree, _ := parser.Parse(file)
	tokens, words := parser.Tokens(file), 0
	var places []int
	for _, c := range tree.Comments {
		for ; len(tokens) > 0 && tokens[0].Start < c.Start; tokens = tokens[1:] {
			if strings.Trim(tokens[0].Text(), `()|;#:<=>\/&!@^+-*%`) != "" {
				words++
			}
		}
		places = append(places, words)
	}
	return places
}

var blankLines = regexp.MustCompile(`\n\s*\n`)

func blankRuns(text string) int { return len(blankLines.FindAllString(strings.TrimSpace(text), -1)) }

func TestACommentInEveryGap(t *testing.T) {
	for paragraph := range strings.SplitSeq(read(t, "testdata/Forms.dm"), "\n\n") {
		for _, token := range parser.Tokens(source.NewFile("A.dm", paragraph)) {
			for _, comment := range commentForms {
				text := paragraph[:token.End] + comment + paragraph[token.End:]
				if strings.HasPrefix(paragraph[token.End:], " let") || strings.HasPrefix(paragraph[token.End:], " new_effect") {
					text = paragraph[:token.End] + " (* a qualifier stays on the line of its keyword *)" + paragraph[token.End:]
				}
				out := formatted(t, text)
				require.Equal(t, wordsBefore(text), wordsBefore(out), text)
				require.Equal(t, blankRuns(text), blankRuns(out), text)
			}
		}
	}
}

func TestCommentsInBuiltTrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := builder{t: t, depth: 2}
		plain := format.Decl(&parser.LetDecl{Bindings: some(b, 1, 2, b.binding)})
		var text strings.Builder
		at := int32(0)
		for _, token := range parser.Tokens(source.NewFile("A.dm", plain)) {
			text.WriteString(plain[at:token.End])
			if at = token.End; pick(b, false, false, true) {
				text.WriteString(pick(b, commentForms...))
			}
		}
		require.Equal(t, wordsBefore(text.String()), wordsBefore(formatted(t, text.String())))
	})
}

func TestOutputIsLinearInDeepPrograms(t *testing.T) {
	for _, link := range []string{"f (); ", "let x = 1 in ", "if a then b else ", "1 :: ", "1 + ", `p /\ `, "a -> ", "fun x -> ", "match x with _ -> "} {
		text := "let f = " + strings.Repeat(link, 20_000) + "x"
		out, problems := format.Source(source.NewFile("A.dm", text))
		require.Empty(t, problems)
		assert.Less(t, len(out), 10*len(text), link)
		for line := range strings.Lines(out) {
			require.LessOrEqual(t, len(line), 101, link)
		}
	}
}

func TestDiff(t *testing.T) {
	assert.Empty(t, format.Diff("A.dm", "a\n", "a\n"))
	assert.Contains(t, format.Diff("A.dm", "a\nb\n", "a\nc\n"), "--- A.dm.orig\n+++ A.dm\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n")
}

func FuzzSource(f *testing.F) {
	for paragraph := range strings.SplitSeq(read(f, "testdata/Forms.dm")+"\n"+read(f, "testdata/Comments.dm"), "\n\n") {
		f.Add(paragraph)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, problems := parser.Parse(source.NewFile("A.dm", text)); len(problems) == 0 {
			formatted(t, text)
		}
	})
}

func BenchmarkSource(b *testing.B) {
	file := source.NewFile("A.dm", strings.Repeat(read(b, "testdata/Search.dm"), 200))
	b.SetBytes(int64(len(file.Text)))
	for b.Loop() {
		format.Source(file)
	}
}
