package types

import (
	"maps"
	"slices"
	"strings"

	"dm4f/internal/diag"
	"dm4f/parser"
)

// unknown gives up on a name that is not in scope, with the best help that it can find.
func (c *checker) unknown(space namespace, name *parser.Name) {
	if c.blind {
		c.abandon()
	}
	problem, visible := diag.New(diag.Name, name.Span, "unknown %s `%s`", space, name.Span.Text()), c.symbols
	if name.Module != "" {
		visible = c.moduleNamed(name.Module, name.Span).exports
	}
	if feature, lacking := missingFeature(name.Text); lacking && name.Module == "" {
		panic(diag.New(diag.Unsupported, name.Span, "dm4f does not support F*'s `%s`", name.Text).Hint("%s", feature))
	}
	if val := c.vals[name.Text]; val != nil && space == values {
		panic(problem.Also(val.name.Span, "a `val` binds nothing until its `let`").
			Hint("move the `let` of `%s` above this use, or join the two with `let rec ... and`", name.Text))
	}
	if name.Text == c.name && name.Module == "" && space == values {
		panic(problem.Hint("to call `%s` from its own body, write `let rec`", name.Text))
	}
	var candidates []string
	for k, s := range visible {
		if k.name == name.Text && s.meaning != (broken{}) {
			problem.Also(s.span, "`"+k.name+"` is declared here, as "+k.space.withArticle())
		} else if k.space == space && (!s.private || name.Module == "") {
			candidates = append(candidates, k.name)
		}
	}
	if name.Module == "" {
		if found := c.elsewhere(problem, key{space, name.Text}); len(found) > 0 {
			panic(problem.Hint("did you mean %s?", strings.Join(found, " or ")))
		}
	}
	panic(suggest(problem, name.Text, candidates))
}

func (n namespace) withArticle() string {
	return [...]string{"a value", "a type", "a constructor", "a field", "an effect"}[n]
}

// elsewhere lists the qualified names that an unknown one may be short for. It notes one that is private.
func (c *checker) elsewhere(problem *diag.Diagnostic, k key) (found []string) {
	modules := maps.Clone(c.modules)
	for _, name := range []string{"List", "Seq", "Map", "Set", "String"} {
		if modules[name] == nil && k.space == values && !c.config.Standard {
			modules[name], _ = c.config.Import(name, problem.Span)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		if modules[name] == nil || modules[name].exports[k] == nil {
			continue
		}
		if s := modules[name].exports[k]; s.private {
			problem.Also(s.span, "it is private to the module "+name)
		} else {
			found = append(found, "`"+name+"."+k.name+"`")
		}
	}
	for named, s := range c.symbols {
		if e, ok := s.meaning.(*effect); ok && k.space == values && e.actions[k.name].def != nil {
			found = append(found, "`"+named.name+"?."+k.name+"`")
		}
	}
	slices.Sort(found)
	return found
}

// suggest adds "did you mean" to a problem, if one of the candidates is near the name.
func suggest(problem *diag.Diagnostic, name string, candidates []string) *diag.Diagnostic {
	slices.Sort(candidates)
	best, nearest := "", (len(name)+3)/3
	for _, candidate := range candidates {
		if d := distance(strings.ToLower(name), strings.ToLower(candidate)); d < nearest && candidate != "_" {
			best, nearest = candidate, d
		}
	}
	if best != "" {
		problem.Hint("did you mean `%s`?", best)
	}
	return problem
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	const longest = 64 // beyond it, names are not worth comparing
	if len(a) > longest || len(b) > longest {
		return len(a) + len(b)
	}
	var cost [longest + 1][longest + 1]uint8
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = uint8(i + j)
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return int(cost[len(a)][len(b)])
}

// missingFeature says what to do in place of a name of F*'s that dm4f lacks.
func missingFeature(name string) (advice string, lacking bool) {
	switch name {
	case "Div", "Dv", "DIV", "ML", "All", "ALL":
		return "everything terminates here: add a parameter that counts down, or a `decreases` clause", true
	case "ref", "alloc":
		return "no effect but PURE is built in: the standard library has a heap of references", true
	case "squash", "normalize", "normalize_term", "assert_norm":
		return "closed terms are always computed, so state the proposition as it is, with `assert`", true
	case "while", "for":
		return "write a loop as a `let rec`, or use one of the standard library's", true
	case "char", "float":
		return "use `int` or `string`", true
	case "range", "labeled":
		return "obligations carry their own places, so leave it out", true
	}
	return "", false
}
