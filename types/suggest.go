package types

import (
	"slices"
	"strings"

	"dm4f/internal/diag"
)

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
	case "char", "float":
		return "use `int` or `string`", true
	case "range", "labeled":
		return "obligations carry their own places, so leave it out", true
	}
	return "", false
}
