package lsp

import (
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

// longestPath is how many steps of a counterexample's run are shown: the last, as they lead to the failure.
const longestPath = 20

// A display is what the client has been told about a file.
type display struct {
	uri         uri.URI
	version     protocol.Optional[int32]
	diagnostics []protocol.Diagnostic
	// failures holds the diagnostics from proofs again, by the text of their declaration.
	failures map[string]failures
}

// failures are the diagnostics of a declaration that starts on some line.
type failures struct {
	line        uint32
	diagnostics []protocol.Diagnostic
}

// movedTo is the diagnostics for the same text on another line. Their related places need not have moved with them.
func (f failures) movedTo(line uint32) failures {
	if line == f.line {
		return f
	}
	moved := failures{line, slices.Clone(f.diagnostics)}
	for i := range moved.diagnostics {
		d := &moved.diagnostics[i]
		d.Range.Start.Line += line - f.line
		d.Range.End.Line += line - f.line
		d.RelatedInformation = nil
	}
	return moved
}

// publish sends what is known of a module. So that errors do not flicker,
// a declaration that has not changed keeps its old ones until its proof ends.
func (r *round) publish(m *module, more ...protocol.Diagnostic) {
	next := &display{diagnostics: more, failures: map[string]failures{}}
	for _, problem := range m.Problems {
		next.diagnostics = append(next.diagnostics, r.diagnostic(problem, m.spanAt(0)))
	}
	for _, decl := range m.Decls {
		written := decl.Extent
		found := failures{line: r.ruler(m.File).position(int(written.Start)).Line}
		if outcome, settled := m.outcome(decl); settled {
			for _, d := range outcome.Diagnostics {
				found.diagnostics = append(found.diagnostics, r.diagnostic(d, decl.Span))
			}
		} else if last := r.shown[m.File.Path]; last != nil && !decl.Broken {
			found = last.failures[written.Text()].movedTo(found.line)
		}
		if len(found.diagnostics) > 0 {
			next.failures[written.Text()] = found
			next.diagnostics = append(next.diagnostics, found.diagnostics...)
		}
	}
	r.send(m.File.Path, next)
}

// send publishes a display, unless it is stale or says nothing new.
func (r *round) send(path string, next *display) {
	if r.ctx.Err() != nil {
		return
	}
	last := r.shown[path]
	if open := r.documents[path]; open != nil {
		next.uri, next.version = open.uri, protocol.NewOptional(open.version)
	} else if next.uri = r.fileURI(path); last != nil {
		next.uri = last.uri
	}
	r.shown[path] = next
	changed := last == nil || !reflect.DeepEqual(last.diagnostics, next.diagnostics)
	if changed || last.version != next.version {
		r.peer.notify(protocol.MethodTextDocumentPublishDiagnostics,
			&protocol.PublishDiagnosticsParams{URI: next.uri, Version: next.version, Diagnostics: next.diagnostics})
	}
	if r.refreshesHints && last != nil && len(last.failures)+len(next.failures) > 0 && changed {
		r.peer.ask(protocol.MethodWorkspaceInlayHintRefresh, nil)
	}
}

// failure is the display for a file that dm4f could not do its job on.
func failure(err error) *display {
	return &display{diagnostics: []protocol.Diagnostic{{
		Severity: protocol.DiagnosticSeverityError, Source: protocol.NewOptional("dm4f"),
		Message: protocol.String("nothing here is proved: " + err.Error()),
	}}}
}

// diagnostic converts d. It stands at home if it has no place in the same file.
func (s *snapshot) diagnostic(d *diag.Diagnostic, home source.Span) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: s.rangeOf(placeOf(d, home)), Severity: protocol.DiagnosticSeverityError, Code: protocol.String(d.Code),
		Source: protocol.NewOptional("dm4f"), Message: protocol.String(message(d)),
	}
	if d.Code.IsWarning() {
		converted.Severity = protocol.DiagnosticSeverityWarning
	}
	labels := slices.Clone(d.Related)
	if example := d.Counterexample; example != nil && example.Confirmed {
		for _, step := range example.Path[max(0, len(example.Path)-longestPath):] {
			labels = append(labels, diag.Label{Span: step.Span, Message: "in the failing run: " + step.Message})
		}
	}
	for _, label := range labels {
		if label.Span.IsZero() {
			continue
		}
		if location, err := s.location(label.Span); err == nil {
			converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: location, Message: label.Message})
		}
	}
	return converted
}

func placeOf(d *diag.Diagnostic, home source.Span) source.Span {
	if d.Span.IsZero() || d.Span.File.Path != home.File.Path {
		return home
	}
	return d.Span
}

func message(d *diag.Diagnostic) string {
	lines := []string{d.Message}
	example := d.Counterexample
	if d.Verdict == diag.Unknown {
		lines = append(lines, "undecided: this is neither proved nor refuted")
	}
	if example != nil && len(example.Inputs) > 0 {
		lines = append(lines, exampleHeading(example)+equations(example.Inputs))
	}
	if example != nil && len(example.Values) > 0 {
		lines = append(lines, "it fails with: "+equations(example.Values))
	}
	for _, note := range d.Notes {
		lines = append(lines, "note: "+note)
	}
	for _, hint := range d.Hints {
		lines = append(lines, "hint: "+hint)
	}
	return strings.Join(lines, "\n")
}

func exampleHeading(example *diag.Counterexample) string {
	if example.Confirmed {
		return "counterexample: "
	}
	return "unconfirmed counterexample: "
}

func equations(bindings []diag.Binding) string {
	parts := make([]string, len(bindings))
	for i, binding := range bindings {
		parts[i] = binding.Name + " = " + binding.Value
	}
	return strings.Join(parts, ", ")
}
