package report

import (
	"fmt"
	"strings"

	"dm4f/internal/diag"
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
		all = p.confirmed(example)
	case d.Verdict == diag.Unknown:
		all = []paragraph{{heading: "undecided", text: "the solver gave up, so this is neither proved nor refuted"}}
	case d.Verdict == diag.Refuted && example == nil:
		all = []paragraph{{heading: "refuted", text: "this does not follow from what is known here"}}
	}
	if example != nil && !example.Confirmed {
		all = append(all, unconfirmed(example))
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

func (p *printer) confirmed(example *diag.Counterexample) []paragraph {
	text := "running the program breaks it"
	if len(example.Inputs) > 0 {
		text = "running the program on these inputs breaks it"
	}
	all := []paragraph{{"refuted", text, convert(example.Inputs, equation)}}
	if len(example.Path) > 0 {
		all = append(all, paragraph{"path", "the run takes these steps", p.steps(example.Path)})
	}
	if len(example.Values) > 0 {
		all = append(all, paragraph{"values", "it then fails with", convert(example.Values, equation)})
	}
	return all
}

func unconfirmed(example *diag.Counterexample) paragraph {
	text := "the proof fails, but no run confirms it"
	if len(example.Inputs) > 0 {
		text = "the proof fails on these inputs, but no run confirms it"
	}
	return paragraph{"unconfirmed", text, convert(example.Inputs, equation)}
}

func equation(b diag.Binding) string { return harmless(b.Name + " = " + b.Value) }

func (p *printer) steps(path []diag.Label) []string {
	hidden := len(path) - firstSteps - lastSteps
	if hidden > 1 {
		gap := diag.Label{Message: "... " + count(hidden, "more step")}
		path = append(append(path[:firstSteps:firstSteps], gap), path[firstSteps+hidden:]...)
	}
	return table(convert(path, func(step diag.Label) [2]string {
		return [2]string{p.place(step.Span).String(), harmless(step.Message)}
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
