package report

import (
	"fmt"
	"strings"

	"dm4f/internal/source"
)

// github writes a workflow command for each finding. The runner obeys any line that looks like
// a command, so the user's text appears only inside these, escaped onto one line.
func (p *printer) github(r *Report) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	annotate := func(level string, span source.Span, title, message string) {
		properties := "title=" + property.Replace("dm4f: "+title)
		if at := p.place(span); !span.IsZero() {
			properties += fmt.Sprintf(",file=%s,line=%d,endLine=%d", property.Replace(at.File), at.Line, at.EndLine)
			// The runner takes columns only within one line.
			if at.Line == at.EndLine {
				properties += fmt.Sprintf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
			}
			// The job's log shows the message alone.
			message = at.String() + ": " + message
		}
		p.line("::", level, " ", properties, "::", data.Replace(message))
	}
	for _, d := range r.Diagnostics {
		annotate(d.Code.Severity(), d.Span, string(d.Code), p.prose(d))
	}
	for _, a := range r.Axioms {
		annotate("notice", a.Span, "axiom", "assumed without proof: "+harmless(a.Name))
	}
	for _, u := range r.Untested {
		annotate("notice", u.Span, "untested", "not tested: "+harmless(u.Name+": "+u.Reason))
	}
	outcome, counts := summary(r)
	p.line(outcome, " ", counts)
}
