package report_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dm4f/internal/diag"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

// TestMain fixes the seed. Pass -rapid.seed=0 for a random one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func sourceText(extra ...string) *rapid.Generator[string] {
	pieces := append([]string{"x", " ", "\t", "名", "e\u0301", "\x1b", "\xff", "\x80", "\u202e", "let y = 1 in "}, extra...)
	run := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(rapid.SampledFrom(pieces).Draw(t, "piece"), rapid.SampledFrom([]int{1, 1, 1, 7, 30, 900}).Draw(t, "times"))
	})
	return rapid.Map(rapid.SliceOfN(run, 0, 12), func(runs []string) string { return strings.Join(runs, "") })
}

func anySpan(t *rapid.T, file *source.File) source.Span {
	offsets := rapid.Int32Range(0, int32(len(file.Text)))
	a, b := offsets.Draw(t, "one end"), offsets.Draw(t, "other end")
	return source.Span{File: file, Start: min(a, b), End: max(a, b)}
}

func shown(t *rapid.T, d *diag.Diagnostic) string {
	var out strings.Builder
	require.NoError(t, report.WriteDiagnostic(&out, d, report.Options{}))
	return out.String()
}

func TestAnySpanFitsTheScreenHarmlessly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := source.NewFile("A.dm", sourceText("\n", "\r\n", "\r", "\u0301").Draw(t, "text"))
		text := shown(t, diag.New(diag.Type, anySpan(t, file), "wrong").Also(anySpan(t, file), "because of this"))
		require.True(t, utf8.ValidString(text))
		require.Contains(t, text, "^")
		require.Contains(t, text, "because of this")
		for line := range strings.SplitSeq(text, "\n") {
			require.LessOrEqual(t, uniseg.StringWidth(line), 80, line)
			require.False(t, strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }), line)
		}
	})
}

func TestTheMarkStandsUnderItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := source.NewFile("A.dm", sourceText().Draw(t, "before")+"HERE"+sourceText().Draw(t, "after"))
		lines := strings.Split(shown(t, diag.New(diag.Type, find(file, "HERE"), "wrong")), "\n")
		row := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "HERE") })
		require.Positive(t, row)
		before, _, _ := strings.Cut(lines[row], "HERE")
		require.Equal(t, "  |"+strings.Repeat(" ", uniseg.StringWidth(before)-3)+"^^^^", lines[row+1])
	})
}

func TestAFoldedLineKeepsAllItsTextAndMarks(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"x", "(f", "y)", "ensures", "[1;", "2]"}), 1, 20)
	rapid.Check(t, func(t *rapid.T) {
		line := strings.Join(words.Draw(t, "words"), " ")
		marked := strings.Repeat("Z ", rapid.IntRange(0, 12).Draw(t, "marked")) + "Z"
		line = line[:min(len(line), 80)] + " " + marked + " " + line[:min(len(line), 20)]
		file := source.NewFile("A.dm", line)
		var text, under string
		rows := strings.Split(shown(t, diag.New(diag.Type, find(file, marked), "wrong")), "\n")[3:]
		for i, row := range rows {
			if !strings.Contains(row, "^") {
				text += row[min(len(row), len("1 |")):]
			}
			for column, glyph := range row {
				if glyph == '^' {
					under += rows[i-1][column : column+1]
				}
			}
		}
		require.Equal(t, strings.Fields(line), strings.Fields(text))
		require.Equal(t, strings.ReplaceAll(marked, " ", ""), strings.ReplaceAll(under, " ", ""))
	})
}

func TestPositionsAgreeWithTheSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		span := anySpan(t, source.NewFile("A.dm", sourceText("\n").Draw(t, "text")))
		var got struct{ Diagnostics []source.Position }
		r := &report.Report{Diagnostics: []*diag.Diagnostic{{Code: diag.Type, Span: span}}}
		require.NoError(t, json.Unmarshal([]byte(written(t, r, report.JSON)), &got))
		require.Equal(t, []source.Position{span.From()}, got.Diagnostics)
	})
}

func TestLineEndingsDoNotMatter(t *testing.T) {
	render := func(ending, last string) string {
		file := source.NewFile("A.dm", "let f x ="+ending+"  x +"+ending+"  1"+last)
		d := diag.New(diag.Type, find(file, "x +"+ending+"  1"), "wrong").Also(find(file, "="+ending), "here")
		return written(t, &report.Report{Diagnostics: []*diag.Diagnostic{d}}, report.Text)
	}
	require.Equal(t, render("\n", "\n"), render("\r\n", "\r\n"))
	require.Equal(t, render("\n", "\n"), render("\n", ""))
}

func BenchmarkManyDiagnostics(b *testing.B) {
	for _, layout := range []struct{ name, separator string }{{"lines", "\n"}, {"one-line", " "}} {
		for _, size := range []int{2_000, 20_000} {
			statement := "assert (x > 0);" + layout.separator
			file := source.NewFile("A.dm", strings.Repeat(statement, size))
			r := &report.Report{}
			for i := range size {
				start := int32(i * len(statement))
				r.Diagnostics = append(r.Diagnostics, diag.New(diag.Assertion, source.Span{File: file, Start: start, End: start + 14}, "not proved"))
			}
			for _, format := range formats() {
				b.Run(fmt.Sprint(layout.name, "/", format, "/", size), func(b *testing.B) {
					for b.Loop() {
						require.NoError(b, report.Write(io.Discard, r, format, report.Options{}))
					}
				})
			}
		}
	}
}
