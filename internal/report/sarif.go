package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	ColumnKind string          `json:"columnKind"`
	Results    []sarifResult   `json:"results"`
	Properties sarifProperties `json:"properties"`
}

type sarifProperties struct {
	OK      bool        `json:"ok"`
	Summary string      `json:"summary"`
	Axioms  []jsonNamed `json:"axioms"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version,omitempty"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID                   diag.Code    `json:"id"`
	ShortDescription     sarifMessage `json:"shortDescription"`
	Help                 sarifMessage `json:"help"`
	DefaultConfiguration struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifMessage struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID           diag.Code       `json:"ruleId"`
	RuleIndex        int             `json:"ruleIndex"`
	Level            string          `json:"level"`
	Message          sarifMessage    `json:"message"`
	Locations        []sarifLocation `json:"locations,omitempty"`
	RelatedLocations []sarifLocation `json:"relatedLocations,omitempty"`
	CodeFlows        []sarifCodeFlow `json:"codeFlows,omitempty"`
}

type sarifLocation struct {
	ID       int            `json:"id,omitempty"`
	Physical *sarifPhysical `json:"physicalLocation,omitempty"`
	Logical  []sarifLogical `json:"logicalLocations,omitempty"`
	Message  sarifMessage   `json:"message,omitzero"`
}

type sarifPhysical struct {
	Artifact sarifArtifact `json:"artifactLocation"`
	Region   sarifRegion   `json:"region"`
}

type sarifArtifact struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId,omitempty"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

type sarifLogical struct {
	Name string `json:"name"`
}

type sarifCodeFlow struct {
	ThreadFlows []sarifThreadFlow `json:"threadFlows"`
}

type sarifThreadFlow struct {
	Steps []sarifStep `json:"locations"`
}

type sarifStep struct {
	Location sarifLocation `json:"location"`
}

func (p *printer) sarif(r *Report) error {
	rules := convert(diag.Catalog(), sarifRuleFor)
	outcome, counts := summary(r)
	run := sarifRun{
		ColumnKind: "unicodeCodePoints",
		Results:    convert(r.Diagnostics, func(d *diag.Diagnostic) sarifResult { return p.sarifResult(d, rules) }),
		Properties: sarifProperties{r.OK(), outcome + " " + counts, convert(r.Axioms, p.jsonAxiom)},
	}
	run.Tool.Driver = sarifDriver{"dm4f", p.Version, rules}
	return newEncoder(p.out).Encode(sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func sarifRuleFor(entry diag.Entry) sarifRule {
	rule := sarifRule{
		ID:               entry.Code,
		ShortDescription: sarifText(entry.Description),
		Help:             sarifText("Run `dm4f explain " + string(entry.Code) + "` for an example and its repair."),
	}
	rule.DefaultConfiguration.Level = entry.Code.Severity()
	return rule
}

func (p *printer) sarifResult(d *diag.Diagnostic, rules []sarifRule) sarifResult {
	result := sarifResult{
		RuleID:    d.Code,
		RuleIndex: slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == d.Code }),
		Level:     d.Code.Severity(),
		Message:   sarifText(p.prose(d)),
	}
	if !d.Span.IsZero() {
		result.Locations = []sarifLocation{p.sarifLocation(d.Span, "")}
		if d.Definition != "" {
			result.Locations[0].Logical = []sarifLogical{{d.Definition}}
		}
	}
	for i, related := range d.Related {
		location := p.sarifLocation(related.Span, related.Message)
		location.ID = i + 1
		result.RelatedLocations = append(result.RelatedLocations, location)
	}
	if example := d.Counterexample; example != nil && len(example.Path) > 0 {
		path := append(slices.Clip(example.Path), diag.Label{Span: d.Span, Message: d.Message})
		steps := convert(path, func(step diag.Label) sarifStep { return sarifStep{p.sarifLocation(step.Span, step.Message)} })
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{{steps}}}}
	}
	return result
}

func (p *printer) sarifLocation(span source.Span, message string) sarifLocation {
	location := sarifLocation{Message: sarifText(message)}
	if at := p.place(span); !span.IsZero() {
		location.Physical = &sarifPhysical{sarifArtifactFor(at.File), sarifRegion{at.Line, at.Column, at.EndLine, at.EndColumn}}
	}
	return location
}

func sarifArtifactFor(path string) sarifArtifact {
	if filepath.IsAbs(path) {
		uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
		return sarifArtifact{URI: uri.String()}
	}
	uri := url.URL{Path: path}
	return sarifArtifact{URI: uri.String(), Base: "%SRCROOT%"}
}

// sarifText escapes what a viewer would read as a placeholder, {0}, or as a link, [text](target).
func sarifText(text string) sarifMessage {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifMessage{strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}
