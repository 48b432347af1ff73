package report

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

// A junitSuite is one file.
type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
	names distinctNames
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// A subject is what one test case is about: a definition, or a diagnostic that belongs to none.
type subject struct {
	Definition
	diagnostics []*diag.Diagnostic
	// skipped is set if the case is neither a success nor, unless it has an error, a failure.
	skipped *junitOutcome
}

func (p *printer) junit(r *Report) error {
	whole := junitReport{Name: "dm4f"}
	var suite *junitSuite
	for _, s := range subjects(r) {
		test := p.junitCase(s)
		if suite == nil || suite.Name != test.Class {
			suite = &junitSuite{Name: test.Class, names: distinctNames{}}
			whole.Suites = append(whole.Suites, suite)
		}
		test.Name = suite.names.claim(test.Name)
		suite.Cases = append(suite.Cases, test)
		suite.count(test)
		whole.count(test)
	}
	p.line(strings.TrimSpace(xml.Header))
	encoder := xml.NewEncoder(p.out)
	encoder.Indent("", "  ")
	err := encoder.Encode(whole)
	p.line()
	return err
}

func (c *junitCounts) count(test junitCase) {
	c.Tests++
	if test.Failure != nil {
		c.Failures++
	}
	if test.Skipped != nil {
		c.Skipped++
	}
}

// subjects gives every diagnostic to a test case, so that none can be lost.
func subjects(r *Report) []*subject {
	type key struct {
		file *source.File
		name string
	}
	spanOf := func(s *subject) source.Span { return s.Span }
	all := convert(r.Definitions, func(d Definition) *subject { return &subject{Definition: d} })
	sortBySpan(all, spanOf)
	named := map[key][]*subject{}
	for _, s := range all {
		k := key{s.Span.File, s.Name}
		named[k] = append(named[k], s)
		if s.Status == Assumed {
			s.skipped = &junitOutcome{Message: "assumed without proof"}
		}
	}
	for _, d := range r.Diagnostics {
		owner := latest(named[key{d.Span.File, d.Definition}], d.Span)
		if owner == nil {
			name := cmp.Or(d.Definition, title(d))
			owner = &subject{Definition: Definition{Name: name, Span: d.Span}, skipped: &junitOutcome{Message: d.Message}}
			all = append(all, owner)
		}
		owner.diagnostics = append(owner.diagnostics, d)
	}
	for _, u := range r.Untested {
		all = append(all, &subject{Definition: Definition{Name: u.Name, Span: u.Span}, skipped: &junitOutcome{Message: u.Reason}})
	}
	sortBySpan(all, spanOf)
	return all
}

// latest picks, among definitions that shadow one another, the one in force at a place.
func latest(namesakes []*subject, at source.Span) *subject {
	if len(namesakes) == 0 {
		return nil
	}
	next, _ := slices.BinarySearchFunc(namesakes, at.Start+1, func(s *subject, offset int32) int {
		return cmp.Compare(s.Span.Start, offset)
	})
	return namesakes[max(next-1, 0)]
}

func (p *printer) junitCase(s *subject) junitCase {
	at := p.place(s.Span)
	test := junitCase{
		Name:  s.Name,
		Class: cmp.Or(at.File, "dm4f"),
		File:  at.File,
		Line:  at.Line,
		Time:  strconv.FormatFloat(s.Took.Seconds(), 'f', 3, 64),
	}
	text := p.plainText(s.diagnostics)
	switch i := slices.IndexFunc(s.diagnostics, isError); {
	case i >= 0:
		test.Failure = &junitOutcome{s.diagnostics[i].Message, string(s.diagnostics[i].Code), text}
		return test
	case s.skipped != nil:
		test.Skipped = s.skipped
	case !s.Status.ok():
		test.Failure = &junitOutcome{Message: "the definition was not verified", Type: string(s.Status)}
	}
	test.Output = text
	return test
}

// plainText is the text format of some diagnostics, without colour.
func (p *printer) plainText(diagnostics []*diag.Diagnostic) string {
	if len(diagnostics) == 0 {
		return ""
	}
	var text strings.Builder
	plain := newPrinter(&text, Options{})
	plain.locator, plain.testing = p.locator, p.testing
	for _, d := range diagnostics {
		plain.diagnostic(d)
		plain.line()
	}
	_ = plain.out.Flush() // A Builder takes every write.
	return strings.TrimSpace(text.String())
}
