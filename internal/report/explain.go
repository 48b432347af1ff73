package report

import (
	"fmt"
	"slices"
	"strings"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// A paragraph is one part of what follows a diagnostic's message.
type paragraph struct {
	heading string
	text    string
	// rows are harmless lines that stand under the text, and are never wrapped: a value can be copied whole.
	rows []string
}

// A long path shows its first steps and, as they lead to the failure, more of its last.
const (
	firstSteps = 3
	lastSteps  = 6
)

func (p *printer) explain(d *diag.Diagnostic) []paragraph {
	var all []paragraph
	example := d.Counterexample
	switch {
	case example != nil && example.Confirmed:
		all = p.confirmed(d.Span.File, example)
	case d.Verdict == diag.Unknown:
		all = []paragraph{{heading: "undecided", text: "the solver gave up, so this is neither proved nor refuted"}}
	case d.Verdict == diag.Refuted && example == nil:
		all = []paragraph{{heading: "refuted", text: "this does not follow from what is known here"}}
	}
	if example != nil && !example.Confirmed && (d.Verdict != diag.Unknown || len(example.Inputs) > 0) {
		all = append(all, unconfirmed(d))
	}
	if example != nil && p.testing != nil {
		all = append(all, paragraph{heading: "seed", text: fmt.Sprint(p.testing.Seed)})
	}
	for _, note := range d.Notes {
		all = append(all, paragraph{heading: "note", text: note})
	}
	for _, hint := range d.Hints {
		all = append(all, paragraph{heading: "hint", text: hint})
	}
	return all
}

func (p *printer) confirmed(file *source.File, example *diag.Counterexample) []paragraph {
	text := "running the program breaks it"
	if len(example.Inputs) > 0 {
		text = "running the program on these inputs breaks it"
	}
	all := []paragraph{{"refuted", text, convert(example.Inputs, equation)}}
	if len(example.Path) > 0 {
		all = append(all, paragraph{"path", "the run takes these steps", p.steps(file, example.Path)})
	}
	news := slices.DeleteFunc(slices.Clone(example.Values), func(b diag.Binding) bool { return slices.Contains(example.Inputs, b) })
	if len(news) > 0 {
		all = append(all, paragraph{"values", "it then fails with", convert(news, equation)})
	}
	return all
}

// unconfirmed words a counterexample that comes from the proof alone.
func unconfirmed(d *diag.Diagnostic) paragraph {
	inputs, where := convert(d.Counterexample.Inputs, equation), ""
	if len(inputs) > 0 {
		where = " on these inputs"
	}
	switch failure := beyondRuns(d.Code); {
	case failure == "":
		return paragraph{"unconfirmed", "the proof fails" + where + ", but no run confirms it", inputs}
	case d.Verdict == diag.Refuted:
		return paragraph{"refuted", failure + where, inputs}
	}
	return paragraph{"candidate", "the proof is stuck" + where, inputs}
}

// beyondRuns words the failure of an obligation that no run could confirm. It is empty for the others.
func beyondRuns(code diag.Code) string {
	switch code {
	case diag.MonadLaw, diag.LiftLaw:
		return "the law fails"
	case diag.Termination:
		return "the call cannot be shown to decrease"
	case diag.WP:
		return "no such pair agrees with it"
	default:
		return ""
	}
}

func equation(b diag.Binding) string { return harmless(b.Name + " = " + b.Value) }

// steps gives a step in the diagnostic's own file by its line alone.
func (p *printer) steps(file *source.File, path []diag.Label) []string {
	hidden := len(path) - firstSteps - lastSteps
	if hidden > 1 {
		gap := diag.Label{Message: "... " + count(hidden, "more step")}
		path = append(append(path[:firstSteps:firstSteps], gap), path[firstSteps+hidden:]...)
	}
	return table(convert(path, func(step diag.Label) [2]string {
		at := p.place(step.Span)
		if !step.Span.IsZero() && step.Span.File == file {
			return [2]string{fmt.Sprint("line ", at.Line), harmless(step.Message)}
		}
		return [2]string{at.String(), harmless(step.Message)}
	}))
}

// table lines up pairs of harmless texts in two columns.
func table(pairs [][2]string) []string {
	widest := 0
	for _, pair := range pairs {
		widest = max(widest, widthOf(pair[0]))
	}
	return convert(pairs, func(pair [2]string) string {
		return strings.TrimRight(pair[0]+spaces(widest-widthOf(pair[0])+2)+pair[1], " ")
	})
}

// prose is a whole diagnostic without source lines, for tools that show those themselves.
func (p *printer) prose(d *diag.Diagnostic) string {
	lines := harmlessLines(d.Message)
	for _, related := range d.Related {
		lines = append(lines, p.place(related.Span).String()+": "+harmless(related.Message))
	}
	for _, part := range p.explain(d) {
		lines = append(lines, harmlessLines(part.heading+": "+part.text)...)
		for _, row := range part.rows {
			lines = append(lines, "  "+row)
		}
	}
	return strings.Join(lines, "\n")
}
