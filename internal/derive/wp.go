package derive

import (
	"fmt"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/derive/surface"
	"dm4f/internal/diag"
	"dm4f/internal/format"
	"dm4f/types"
	"dm4f/wp"
)

// WP prints the contract that a function's body amounts to: as a WP, and as a pre- and a postcondition.
// Each is a computation type that can stand after the function's parameters.
func WP(m *types.Module, name string) (string, error) {
	def := m.Lookup(name)
	if def == nil {
		return "", fmt.Errorf("%s has no function `%s`", m.Name, name)
	}
	switch _, comp := def.Signature(); {
	case def.Body == nil:
		return "", fmt.Errorf("`%s` has no body to infer a WP from", name)
	case len(def.Params) == 0:
		return "", fmt.Errorf("`%s` has no parameters before its `=`, so it has no place for a WP", name)
	case comp.Kind == core.Lemma:
		return "", fmt.Errorf("`%s` is a lemma, whose statement is all that it says", name)
	}
	unfolds := false
	text, problem := contracts(m, def, func(*core.Def) bool {
		unfolds = true
		return false
	})
	// Unfolded calls simplify best, until they bury the function's own logic.
	const page = 24
	if unfolds && (problem != nil || strings.Count(text, "\n") > page) {
		view := m.Inside()
		folded, failure := contracts(m, def, func(callee *core.Def) bool { return view.Def(callee) != nil })
		if failure == nil && (problem != nil || 2*len(folded) < len(text)) {
			return folded, nil
		}
	}
	if problem != nil {
		return "", problem
	}
	return text, nil
}

func contracts(m *types.Module, def *core.Def, byName func(*core.Def) bool) (text string, problem *diag.Diagnostic) {
	problem = diag.Catch(func() {
		canWrite := func(t core.Type) bool {
			return diag.Catch(func() { surface.Comp(&names{view: m.Inside(), locals: boundBy(def)}, nil, core.Tot(t)) }) == nil
		}
		asWP, asPair := wp.Describe(def, wp.Site{Option: m.Option(), ByName: byName, CanWrite: canWrite})
		written := func(comp *core.Comp) string {
			return format.Expr(surface.Comp(&names{view: m.Inside(), locals: boundBy(def)}, def.Params, comp))
		}
		text = fmt.Sprintf("// The WP of %s:\n%s\n\n// As a precondition and a postcondition:\n%s\n", def.Name, written(asWP), written(asPair))
	})
	return text, problem
}

// boundBy lists the names that a function's parameters bring into scope, those in their patterns included.
func boundBy(def *core.Def) (bound []string) {
	core.Inspector{Binder: func(v *core.Var) {
		if slices.ContainsFunc(def.Params, func(param *core.Var) bool { return param.Span.Contains(v.Span) }) {
			bound = append(bound, v.Name)
		}
	}}.VisitTerm(def.Term())
	return bound
}
