package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"dm4f/internal/diag"
)

// A Format is a way to write a report.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	JUnit  Format = "junit"
	GitHub Format = "github"
)

// Options adjust how a report is written. The zero value gives plain text at 80 columns.
type Options struct {
	// Color adds ANSI colour to the text format.
	Color bool
	// Width is the number of columns that the text format may fill.
	Width int
	// BaseDir is the absolute folder to which paths are made relative. Without it they stay as given.
	BaseDir string
	// Version is that of dm4f, for the formats that record it.
	Version string
}

const (
	defaultWidth = 80
	minWidth     = 40
	// logWidth holds a formatted line of source and its margin.
	logWidth = 110
)

// Plain is the options for a file or a log: no colour, whole lines, and paths from the working folder.
func Plain() Options {
	dir, _ := os.Getwd() // without one, paths stay absolute
	return Options{Width: logWidth, BaseDir: dir}
}

// String is the report in the text format.
func (r *Report) String() string {
	var text strings.Builder
	_ = Write(&text, r, Text, Plain()) // a Builder does not fail
	return text.String()
}

// Write writes a report, in the order of its lists.
func Write(w io.Writer, r *Report, format Format, options Options) error {
	p := newPrinter(w, options)
	p.testing = r.Testing
	var err error
	switch format {
	case Text:
		p.text(r)
	case JSON:
		err = p.json(r)
	case SARIF:
		err = p.sarif(r)
	case JUnit:
		err = p.junit(r)
	case GitHub:
		p.github(r)
	default:
		err = fmt.Errorf("unknown format %q", format)
	}
	return cmp.Or(err, p.out.Flush())
}

// WriteDiagnostic writes one diagnostic in the text format.
func WriteDiagnostic(w io.Writer, d *diag.Diagnostic, options Options) error {
	p := newPrinter(w, options)
	p.diagnostic(d)
	return p.out.Flush()
}

// WriteProblems writes diagnostics in the text format, with no summary.
func WriteProblems(w io.Writer, problems []*diag.Diagnostic, options Options) error {
	p := newPrinter(w, options)
	p.problems(problems)
	return p.out.Flush()
}

// A printer writes one report.
type printer struct {
	*locator
	Options
	out     *bufio.Writer
	testing *Testing
}

func newPrinter(w io.Writer, options Options) *printer {
	options.Width = max(cmp.Or(options.Width, defaultWidth), minWidth)
	return &printer{locator: newLocator(options.BaseDir), Options: options, out: bufio.NewWriter(w)}
}

// line writes its parts and ends the line. A failed write is reported by the final Flush.
func (p *printer) line(parts ...string) {
	for _, part := range parts {
		_, _ = p.out.WriteString(part)
	}
	_ = p.out.WriteByte('\n')
}

// convert maps a list. The result is never nil, which JSON would write as null.
func convert[A, B any](items []A, f func(A) B) []B {
	converted := make([]B, len(items))
	for i, item := range items {
		converted[i] = f(item)
	}
	return converted
}
