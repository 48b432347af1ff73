package stacks

import (
	"fmt"
	"slices"
	"strings"
)

// Inputs writes all the inputs of one run: as the arguments of a reified computation, and of a WP.
// Each environment and state is the given integer. Each continuation answers with a Score of what it gets.
func (s *Stack) Inputs(integer string) Program {
	layers := s.allLayers()
	var direct, wp []string
	for i, layer := range slices.Backward(layers) {
		input := plain("(" + integer + ")")
		switch layer {
		case Reader, State:
		case Writer, Exceptions:
			continue
		case identity:
			input = plain("()")
		case Continuations:
			answer := score(layers[i+1:], "v")
			input = Program{Direct: "(fun v -> " + returned(layers[:i], answer, "%s") + ")", WP: "(fun v -> " + returned(layers[:i], answer, "fun p -> p %s") + ")"}
		}
		direct, wp = append(direct, input.Direct), append(wp, input.WP)
	}
	return Program{Direct: strings.Join(direct, " "), WP: strings.Join(wp, " ")}
}

// Score writes an integer that depends on every part of the outcome of an integer computation.
func (s *Stack) Score(outcome string) string { return score(s.Layers, outcome) }

// score is for a value that the given layers, the innermost first, have wrapped around an integer.
func score(layers []Layer, value string) string {
	if len(layers) == 0 || layers[0] == Continuations {
		return value
	}
	switch layers[0] {
	case Writer, State:
		return fmt.Sprintf("(let v, n = %s in n + 3 * %s)", value, score(layers[1:], "v"))
	case Exceptions:
		return fmt.Sprintf("(match %s with | Inl e -> e - 7 | Inr v -> %s)", value, score(layers[1:], "v"))
	default:
		return score(layers[1:], value)
	}
}

// returned is `return value` in the given layers. The format innermost writes the return of `M`.
func returned(layers []Layer, value, innermost string) string {
	if len(layers) == 0 {
		return fmt.Sprintf(innermost, value)
	}
	below, input := layers[:len(layers)-1], fmt.Sprint("input", len(layers))
	switch layers[len(layers)-1] {
	case Writer:
		return returned(below, "("+value+", 0)", innermost)
	case Exceptions:
		return returned(below, "(Inr "+value+")", innermost)
	case State:
		return "fun " + input + " -> " + returned(below, "("+value+", "+input+")", innermost)
	case Continuations:
		return "fun " + input + " -> " + input + " " + value
	default:
		return "fun _ -> " + returned(below, value, innermost)
	}
}
