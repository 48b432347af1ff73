package derive_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/load"
	"dm4f/internal/source"
	"dm4f/internal/stacks"
	"dm4f/internal/value"
	"dm4f/parser"
)

// evaluate runs a closed term with the interpreter, which shares no logic with the verifier.
// It gives "" if the run breaks an obligation.
func evaluate(t *testing.T, m *load.Module, text string) string {
	e, problems := parser.ParseExpr(source.NewFile("reference", text))
	require.Empty(t, problems)
	term, problem := m.Term(e)
	require.Nil(t, problem, text)
	result, problem := interp.Run(term, interp.Options{})
	if problem != nil {
		require.Equal(t, diag.Assertion, problem.Code, problem.Message)
		return ""
	}
	return value.Show(result)
}

// The verifier never builds a WP. Here its verdicts are compared with those of the derived WPs,
// unfolded naively on every input that a claim covers.
func TestVerdictsAgreeWithTheUnfoldedWPs(t *testing.T) {
	const programs = 6
	for seed := range uint64(32) {
		random := rand.New(rand.NewPCG(seed, 5))
		stack := stacks.Random(random, 1+int(seed%4))
		t.Run(stack.String(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			m, inputs := typeCheck(t, write(t, dir, "Stack", stack.Source)), stack.Inputs("2 - n")
			text, wanted := "open Stack\n", map[string]bool{}
			for i := range programs {
				program := stack.Program(random, stacks.Options{Steps: 7, Variables: []string{"n"}, Asserts: i%2 == 0})
				score := fmt.Sprintf("(let r = reify ((%s) <: STACK int) %s in %s)", program.Direct, inputs.Direct, stack.Score("r"))
				// The highest score and the bound below it are the hardest to tell apart.
				highest, _ := strconv.Atoi(evaluate(t, m, "let at (n:int) = "+score+" in max (max (at 0) (at 1)) (max (at 2) (at 3))"))
				for j, bound := range []int{highest, highest - 1} {
					reference := evaluate(t, m, fmt.Sprintf(`let at (n:int) = (%s) %s (fun r -> %s <= (%d)) in at 0 /\ at 1 /\ at 2 /\ at 3`,
						program.WP, inputs.WP, stack.Score("r"), bound))
					name := fmt.Sprintf("claim_%d_%d", i, j)
					holds, err := strconv.ParseBool(reference)
					require.NoError(t, err)
					wanted[name] = holds
					text += fmt.Sprintf("let %s (n:int{0 <= n /\\ n <= 3}) : Lemma (%s <= (%d)) = ()\n", name, score, bound)
				}
				// To check that a term is a WP takes time exponential in the order of its type.
				if strings.Count(stack.String(), string(stacks.Continuations)) <= 2 {
					name := fmt.Sprint("meets_its_wp_", i)
					wanted[name] = true
					text += fmt.Sprintf("let %s (n:int) : STACK int (%s) = %s\n", name, program.WP, program.Direct)
				}
			}
			path := write(t, dir, "Claims", text)
			typeCheck(t, path)
			problems := errorsIn(t, path)
			for name, verified := range wanted {
				own := slices.DeleteFunc(slices.Clone(problems), func(p *diag.Diagnostic) bool { return p.Definition != name })
				require.Equal(t, verified, len(own) == 0, "%s %s\n%s", name, describe(own), text)
			}
		})
	}
}
