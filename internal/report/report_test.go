package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func formats() []report.Format {
	return []report.Format{report.Text, report.JSON, report.SARIF, report.JUnit, report.GitHub}
}

func reports() map[string]*report.Report {
	return map[string]*report.Report{
		"empty": {}, "success": success(), "failure": failure(), "escapes": escapes(),
		"tested": tested(), "test-failure": testFailure(), "layouts": layouts(),
	}
}

func written(t require.TestingT, r *report.Report, format report.Format) string {
	var out strings.Builder
	require.NoError(t, report.Write(&out, r, format, report.Options{Version: "1.2.3", BaseDir: "/project"}))
	return out.String()
}

func TestGolden(t *testing.T) {
	all := reports()
	for _, name := range []string{
		"failure.text", "failure.json", "failure.sarif", "failure.junit", "failure.github",
		"escapes.text", "escapes.json", "escapes.junit", "escapes.github",
		"success.text", "success.json", "success.junit", "success.github",
		"tested.text", "tested.json", "tested.junit", "test-failure.text", "empty.json",
	} {
		t.Run(name, func(t *testing.T) {
			fixture, format, _ := strings.Cut(name, ".")
			golden(t, name, written(t, all[fixture], report.Format(format)))
		})
	}
}

func TestLayouts(t *testing.T) {
	var out strings.Builder
	for _, d := range layouts().Diagnostics {
		require.NoError(t, report.WriteDiagnostic(&out, d, report.Options{}))
	}
	golden(t, "layouts.text", out.String())
}

func golden(t *testing.T, name, got string) {
	path := filepath.Join("testdata", name)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, string(want), got)
}

func TestOK(t *testing.T) {
	for status, ok := range map[report.Status]bool{
		report.Verified: true, report.Assumed: true, report.Passed: true, report.Failed: false, report.Unknown: false, "": false,
	} {
		r := &report.Report{Definitions: []report.Definition{{Name: "f", Status: status}}}
		assert.Equal(t, ok, r.OK(), status)
		assert.Equal(t, !ok, strings.Contains(written(t, r, report.JUnit), "<failure"), status)
		assert.Equal(t, !ok, strings.HasPrefix(written(t, r, report.Text), "failed"), status)
	}
	for _, entry := range diag.Catalog() {
		r := &report.Report{Diagnostics: []*diag.Diagnostic{{Code: entry.Code}}}
		assert.Equal(t, entry.Code == diag.Vacuous, r.OK(), entry.Code)
		assert.Equal(t, !r.OK(), strings.Contains(written(t, r, report.JUnit), "<failure"), entry.Code)
	}
}

func TestUntestedNeverPasses(t *testing.T) {
	r := tested()
	r.Definitions = nil
	assert.NotContains(t, written(t, r, report.Text), "passed")
}

func TestSort(t *testing.T) {
	r := failure()
	slices.Reverse(r.Files)
	slices.Reverse(r.Definitions)
	slices.Reverse(r.Diagnostics)
	r.Sort()
	assert.Equal(t, "/project/Counter.dm", r.Files[0].Path)
	assert.Equal(t, written(t, failure(), report.JSON), written(t, r, report.JSON))
}

func TestColourAddsNothingElse(t *testing.T) {
	var out strings.Builder
	require.NoError(t, report.Write(&out, failure(), report.Text, report.Options{Color: true, BaseDir: "/project"}))
	assert.Contains(t, out.String(), "\x1b[1;31merror[postcondition]:\x1b[0m")
	assert.Equal(t, written(t, failure(), report.Text), regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(out.String(), ""))
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-schema-2.1.0.json")
	require.NoError(t, err)
	for name, r := range reports() {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(written(t, r, report.SARIF)))
		require.NoError(t, err, name)
		assert.NoError(t, schema.Validate(log), name)
	}
}

func TestSARIFEscapes(t *testing.T) {
	log := written(t, escapes(), report.SARIF)
	assert.Contains(t, log, `"uri": "./a:b%20c,%25%23%3F%C3%A9%0A.dm"`)
	assert.Contains(t, log, `{{0}}\\[x\\](1)`)
	outside := &report.Report{Diagnostics: []*diag.Diagnostic{{Code: diag.Type, Span: source.Span{File: source.NewFile("/else where/A.dm", "")}}}}
	assert.Contains(t, written(t, outside, report.SARIF), `"uri": "file:///else%20where/A.dm"`)
}

func TestEveryReportIsWellFormed(t *testing.T) {
	for name, r := range reports() {
		text := written(t, r, report.JSON)
		assert.True(t, json.Valid([]byte(text)), name)
		assert.NotContains(t, text, "null", name)

		var suites struct {
			Failures []struct{} `xml:"testsuite>testcase>failure"`
		}
		require.NoError(t, xml.Unmarshal([]byte(written(t, r, report.JUnit)), &suites), name)
		assert.Equal(t, r.OK(), len(suites.Failures) == 0, name)

		lines := strings.Count(written(t, r, report.GitHub), "\n")
		assert.Equal(t, len(r.Diagnostics)+len(r.Axioms)+len(r.Untested)+1, lines, name)
	}
}

func TestJUnitTellsShadowedDefinitionsApart(t *testing.T) {
	file := source.NewFile("A.dm", "let f = 1\nlet f = 1 / 0\n")
	r := &report.Report{
		Definitions: []report.Definition{
			{Name: "f", Span: find(file, "let f = 1"), Status: report.Verified},
			{Name: "f", Span: find(file, "let f = 1 /"), Status: report.Failed},
		},
		Diagnostics: []*diag.Diagnostic{{Code: diag.Division, Span: find(file, "0"), Definition: "f"}},
	}
	text := written(t, r, report.JUnit)
	assert.Contains(t, text, `tests="2" failures="1"`)
	assert.Regexp(t, `name="f \(2\)".*\s+<failure message="" type="division"`, text)
}

func TestWriteReportsErrors(t *testing.T) {
	require.ErrorContains(t, report.Write(&bytes.Buffer{}, success(), "yaml", report.Options{}), `unknown format "yaml"`)
	closed, err := os.Create(filepath.Join(t.TempDir(), "out"))
	require.NoError(t, err)
	require.NoError(t, closed.Close())
	for _, format := range formats() {
		assert.ErrorIs(t, report.Write(closed, success(), format, report.Options{}), os.ErrClosed, format)
	}
}
