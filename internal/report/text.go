package report

import (
	"slices"
	"strings"

	"dm4f/internal/diag"
)

// A style is the parameters of an ANSI colour sequence.
type style string

const (
	bold   style = "1"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
)

func (p *printer) paint(s style, text string) string {
	if !p.Color || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *printer) text(r *Report) {
	p.problems(r.Diagnostics)
	p.list("assumed without proof:", convert(r.Axioms, func(a Axiom) [2]string {
		return [2]string{p.place(a.Span).String(), harmless(a.Name)}
	}))
	p.list("not tested:", convert(r.Untested, func(u Untested) [2]string {
		return [2]string{p.place(u.Span).String(), harmless(u.Name + ": " + u.Reason)}
	}))
	outcome, counts := summary(r)
	colour := green
	if !r.OK() {
		colour = red
	}
	p.line(p.paint(colour, outcome), " ", counts)
}

// problems writes diagnostics, and then says once where their codes are explained.
func (p *printer) problems(all []*diag.Diagnostic) {
	for _, d := range all {
		p.diagnostic(d)
		p.line()
	}
	if len(all) > 0 {
		first := all[max(0, slices.IndexFunc(all, isError))]
		p.line("For an example and its repair, run `dm4f explain ", string(first.Code), "`.")
	}
}

func (p *printer) list(heading string, entries [][2]string) {
	if len(entries) > 0 {
		p.line(p.paint(yellow, heading))
	}
	for _, row := range table(entries) {
		p.line("  ", row)
	}
}

func (p *printer) diagnostic(d *diag.Diagnostic) {
	colour := red
	if d.Code.IsWarning() {
		colour = yellow
	}
	heading := title(d) + ":"
	message := wrap(d.Message, p.Width-len(heading)-1, p.Width-2)
	p.line(p.paint(colour, heading), " ", p.paint(bold, message[0]))
	for _, more := range message[1:] {
		p.line("  ", p.paint(bold, more))
	}

	excerpts := p.excerpts(d, colour)
	margin := marginFor(excerpts)
	for i, e := range excerpts {
		p.excerpt(e, margin, i == 0)
	}
	explanation := p.explain(d)
	if len(excerpts) > 0 && len(explanation) > 0 {
		p.gutter(margin, "", "")
	}
	for _, part := range explanation {
		p.paragraph(part, margin)
	}
}

// title reads "error[postcondition]".
func title(d *diag.Diagnostic) string { return d.Code.Severity() + "[" + string(d.Code) + "]" }

func (p *printer) paragraph(part paragraph, margin int) {
	indent := margin + len(" = ")
	hanging := indent + len(part.heading+": ")
	lines := wrap(part.text, p.Width-hanging, p.Width-hanging)
	p.line(spaces(margin), p.paint(blue, " = "), p.paint(bold, part.heading+":"), " ", lines[0])
	for _, more := range lines[1:] {
		p.line(strings.TrimRight(spaces(hanging)+more, " "))
	}
	for _, row := range part.rows {
		p.line(spaces(indent+2), row)
	}
}
