package stacks

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A Program is an integer computation in a stack's effect, written twice.
type Program struct {
	// Direct is the computation in direct style.
	Direct string
	// WP is its weakest precondition, spelled with the derived members and nothing else.
	WP string
}

// Options shape a random program.
type Options struct {
	// Steps is roughly how many actions it has.
	Steps int
	// Variables names the integers that are in scope.
	Variables []string
	// Asserts lets it assert things, which may be false.
	Asserts bool
}

// Program writes a random program, with binds nested either way, conditionals and handlers.
func (s *Stack) Program(random *rand.Rand, options Options) Program {
	g := &generator{stack: s, random: random, asserts: options.Asserts}
	return g.program(options.Steps, scope{variables: options.Variables})
}

type generator struct {
	stack   *Stack
	random  *rand.Rand
	asserts bool
	names   int
}

// A scope lists the integers and the escape continuations that a program may name.
type scope struct{ variables, escapes []string }

func (g *generator) fresh(stem string) string {
	g.names++
	return stem + strconv.Itoa(g.names)
}

// write formats a program. In the formats, E stands for the effect.
func (g *generator) write(direct, wp string, parts ...Program) Program {
	var directs, wps []any
	for _, part := range parts {
		directs, wps = append(directs, part.Direct), append(wps, part.WP)
	}
	effect := strings.NewReplacer("E?", g.stack.Effect+"?")
	return Program{Direct: fmt.Sprintf(effect.Replace(direct), directs...), WP: fmt.Sprintf(effect.Replace(wp), wps...)}
}

// plain is text that reads the same in a program and in its WP.
func plain(text string) Program { return Program{Direct: text, WP: text} }

func (g *generator) program(steps int, in scope) Program {
	if steps == 0 {
		return g.write("%s", "E?.return_wp int %s", g.integer(in))
	}
	left := g.random.IntN(steps)
	right := steps - 1 - left
	switch choice := g.random.IntN(10); {
	case choice < 2:
		return g.bind(g.program(left, in), right, in)
	case choice < 4:
		return g.write("if %s then (%s) else (%s)", "E?.if_then_else int (%s) (%s) (%s)",
			g.condition(in), g.program(left, in), g.program(right, in))
	case choice == 4 && g.asserts:
		return g.write("assert (%s); %s", "E?.assert_p int (%s) (%s)", g.condition(in), g.program(steps-1, in))
	case choice == 5 && len(in.escapes) > 0:
		return g.after(g.write("%s %s", "%s %s", plain(pick(g, in.escapes)), g.integer(in)), steps-1, in)
	default:
		return g.action(pick(g, g.stack.Actions), left, right, in)
	}
}

// action calls an action, and goes on. The steps are split between its arguments and what follows.
func (g *generator) action(action Action, inside, rest int, in scope) Program {
	name := plain(action.Name)
	switch action.Kind {
	case Query:
		return g.bind(g.write("E?.%s ()", "E?.%s_wp ()", name), inside+rest, in)
	case Command:
		return g.after(g.write("E?.%s %s", "E?.%s_wp %s", name, g.integer(in)), inside+rest, in)
	case Exit:
		return g.after(g.write("(if %s then E?.%s %s)", "E?.if_then_else unit (%s) (E?.%s_wp unit %s) (E?.return_wp unit ())",
			g.condition(in), name, g.integer(in)), inside+rest, in)
	case Catch:
		return g.bind(g.write("E?.%s (fun () -> %s) (fun () -> %s)", "E?.%s_wp int (fun () -> %s) (fun () -> %s)",
			name, g.program(inside-inside/2, in), g.program(inside/2, in)), rest, in)
	case Local:
		return g.bind(g.write("E?.%s %s (fun () -> %s)", "E?.%s_wp int %s (fun () -> %s)", name, g.integer(in), g.program(inside, in)), rest, in)
	case CallCC:
	}
	escape := g.fresh("escape")
	body := g.program(inside, scope{in.variables, append(slices.Clip(in.escapes), escape)})
	return g.bind(g.write("E?.%s (fun %s -> %s)", "E?.%s_wp int (fun %s -> %s)", name, plain(escape), body), rest, in)
}

// bind names the result of first, and goes on.
func (g *generator) bind(first Program, steps int, in scope) Program {
	x := g.fresh("x")
	rest := g.program(steps, scope{append(slices.Clip(in.variables), x), in.escapes})
	return g.write("let %[2]s = (%[1]s) in %[3]s", "E?.bind_wp int int (%s) (fun %s -> %s)", first, plain(x), rest)
}

// after runs first, which gives (), and goes on.
func (g *generator) after(first Program, steps int, in scope) Program {
	return g.write("%s; %s", "E?.bind_wp unit int (%s) (fun () -> %s)", first, g.program(steps, in))
}

func (g *generator) condition(in scope) Program {
	return g.write("%s %s %s", "%s %s %s", g.integer(in), plain(pick(g, []string{"<", "<=", "<>", "="})), g.integer(in))
}

func (g *generator) integer(in scope) Program {
	constant := strconv.Itoa(g.random.IntN(4))
	if len(in.variables) == 0 || g.random.IntN(5) == 0 {
		return plain(constant)
	}
	latest := in.variables[max(0, len(in.variables)-3):]
	if g.random.IntN(2) == 0 {
		return plain(pick(g, latest))
	}
	return plain("(" + pick(g, latest) + pick(g, []string{" + ", " - "}) + pick(g, []string{constant, pick(g, in.variables)}) + ")")
}

func pick[T any](g *generator, choices []T) T { return choices[g.random.IntN(len(choices))] }
