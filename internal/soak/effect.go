package soak

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"dm4f/internal/stacks"
)

// An effect is the stack that one file's programs share. Its lower layers are a second effect, which lifts into it.
type effect struct {
	*stacks.Stack
	source string
	rules  []rule
}

func newEffect(random *rand.Rand) *effect {
	const deepest, contracts = 3, 2
	stack := stacks.Random(random, 1+random.IntN(deepest))
	e := &effect{Stack: stack, source: stack.Source, rules: actionRules(stack.Effect, stack.Actions, true)}
	if n := len(stack.Layers); n > 1 {
		lower := stacks.New(stack.Layers[:n-1]...)
		declaration := lower.Source[strings.LastIndex(lower.Source, "new_effect"):]
		lift := strings.Fields(stack.Source[strings.LastIndex(stack.Source, "let lift"):])[1]
		e.source += strings.Replace(declaration, lower.Effect, "LOWER", 1) + fmt.Sprintf("sub_effect LOWER ~> STACK { lift = %s }\n", lift)
		e.rules = append(e.rules, actionRules("LOWER", lower.Actions, false)...)
	}
	e.rules = append(e.rules, parseRules(effectful, `
		T: let $f ($x:@A) : STACK @T = «~T x:A» in if «bool» then $f «A» else $f «A»
		int: let $f ($g:int -> STACK int) : STACK int = $g ($g 1) in $f (fun $x -> «~int x:int»)
		int: STACK?.reflect (reify («~int» <: STACK int))`)...)
	e.rules = append(e.rules, parseRules(effectful|hard, `
		unit: let rec $f ($n:nat) : STACK unit = if $n > 0 then («~unit n:int»; $f ($n - 1)) in $f («int» % 3)`)...)
	if i := slices.Index(stack.Layers, stacks.Continuations); i >= 0 && slices.Contains(stack.Layers[i+1:], stacks.Continuations) {
		return e // a WP over two layers of continuations takes seconds to check
	}
	for range contracts {
		p := stack.Program(random, stacks.Options{Steps: 1 + random.IntN(2), Variables: []string{"w"}, Asserts: true})
		const format = "int: let $f (w:int) : STACK int (%s) = %s %s in $f «int»"
		e.rules = slices.Concat(e.rules,
			parseRules(effectful|risky, fmt.Sprintf(format, p.WP, "", p.Direct)),
			parseRules(effectful|risky|modular, fmt.Sprintf(format, p.WP, "let w = if w = «!int» then w + 1 else w in", p.Direct)))
	}
	return e
}

// actionRules call each action, those that take computations only if handlers is set.
func actionRules(effect string, actions []stacks.Action, handlers bool) (rules []rule) {
	for _, action := range actions {
		template := [...]string{
			stacks.Query:   "int: ACTION ()\nT: let $x = ACTION () in «T x:int»",
			stacks.Command: "unit: ACTION «int»\nT: ACTION «int»; «T»",
			stacks.Exit:    "unit: if «bool» then ACTION «int»\nT: if «bool» then ACTION #@T «int» else «T»",
			stacks.Catch:   "T: ACTION #@T (fun () -> «T») (fun () -> «T»)",
			stacks.Local:   "T: ACTION #@T «int» (fun () -> «T»)",
			stacks.CallCC:  "T: ACTION #@T (fun $k -> (if «bool» then $k «T»); «T»)\nint: ACTION #int (fun $k -> «int» + ((if «bool» then $k «int»); «int»))",
		}[action.Kind]
		if handlers || !strings.Contains(template, "fun") {
			rules = append(rules, parseRules(effectful, strings.ReplaceAll(template, "ACTION", effect+"?."+action.Name))...)
		}
	}
	return rules
}

// reified is the rule that runs a computation inside pure code.
func (e *effect) reified() rule {
	return rule{sort: "int", template: "let $s = «int» in let $r = reify («+int» <: STACK int) " + e.Inputs("$s").Direct + " in " + e.Score("$r")}
}

// inputs lists what a computation is run on. There are none to list if one is a continuation.
func (e *effect) inputs() (inputs []parameter) {
	if slices.Contains(e.Layers, stacks.Continuations) {
		return nil
	}
	for i, argument := range strings.Fields(e.Inputs("0").Direct) {
		input := parameter{fmt.Sprint("s", i), domain{sort: "int", text: "int", samples: []string{"0", "1", "-1", "3"}}}
		if argument == "()" {
			input.domain = unitDomain()
		}
		inputs = append(inputs, input)
	}
	return inputs
}
