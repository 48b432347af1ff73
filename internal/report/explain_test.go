package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"dm4f/internal/diag"
	"dm4f/internal/report"
)

func TestACounterexampleIsWordedForItsKind(t *testing.T) {
	x, y := diag.Binding{Name: "x", Value: "0"}, diag.Binding{Name: "y", Value: "1"}
	proofOnly := diag.Counterexample{Inputs: []diag.Binding{x}}
	for _, c := range []struct {
		code           diag.Code
		verdict        diag.Verdict
		example        diag.Counterexample
		says, andNever string
	}{
		{diag.MonadLaw, diag.Refuted, proofOnly, "refuted: the law fails on these inputs\n      x = 0\n", "confirm"},
		{diag.Termination, diag.Refuted, proofOnly, "refuted: the call cannot be shown to decrease", "confirm"},
		{diag.WP, diag.Refuted, diag.Counterexample{}, "refuted: no such pair agrees with it\n", "confirm"},
		{diag.LiftLaw, diag.Unknown, proofOnly, "candidate: the proof is stuck on these inputs", "refuted:"},
		{diag.Assertion, diag.Refuted, proofOnly, "unconfirmed: the proof fails on these inputs", "refuted:"},
		{diag.Assertion, diag.Refuted, diag.Counterexample{Confirmed: true, Inputs: []diag.Binding{x}, Values: []diag.Binding{x}}, "x = 0", "values:"},
		{diag.Assertion, diag.Refuted, diag.Counterexample{Confirmed: true, Inputs: []diag.Binding{x}, Values: []diag.Binding{x, y}}, "fails with\n      y = 1\n", "unconfirmed"},
	} {
		d := &diag.Diagnostic{Code: c.code, Verdict: c.verdict, Counterexample: &c.example}
		text := written(t, &report.Report{Diagnostics: []*diag.Diagnostic{d}}, report.Text)
		assert.Contains(t, text, c.says)
		assert.NotContains(t, text, c.andNever)
	}
}
