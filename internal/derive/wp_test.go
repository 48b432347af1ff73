package derive_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"dm4f/core"
	"dm4f/internal/derive"
	"dm4f/internal/diag"
	"dm4f/internal/load"
	"dm4f/internal/stacks"
	"dm4f/parser"
)

// pasteBack copies each function of a module that has no recursion, once under each form of its
// inferred contract, and requires that the copies verify. It gives how many functions there were.
func pasteBack(t *testing.T, m *load.Module) int {
	text, count := m.File.Text, 0
	for _, decl := range m.Syntax.Decls {
		let, ok := decl.(*parser.LetDecl)
		if !ok || let.Rec || !hasTypedParams(let.Bindings[0]) {
			continue
		}
		binding := let.Bindings[0]
		name := binding.Pattern.At().Text()
		if def := m.Lookup(name); def == nil || !binding.Contains(def.Span) || !isProgram(def) {
			continue
		}
		printed, err := derive.WP(m.Module, name)
		require.NoError(t, err)
		params := binding.Params[0].To(binding.Params[len(binding.Params)-1].Span).Text()
		for i, form := range strings.Split(printed, "\n\n") {
			text += fmt.Sprintf("\nlet pasted_%s_%d %s :\n  %s\n  = %s\n", name, i, params, strings.ReplaceAll(form, "\n", "\n  "), binding.Body.At().Text())
		}
		count++
	}
	problems := errorsIn(t, write(t, t.TempDir(), m.Name, text), filepath.Dir(m.File.Path))
	require.Empty(t, describe(slices.DeleteFunc(problems, func(p *diag.Diagnostic) bool { return int(p.Span.Start) < len(m.File.Text) })))
	return count
}

func hasTypedParams(binding *parser.Binding) bool {
	return len(binding.Params) > 0 && !slices.ContainsFunc(binding.Params, func(param parser.Binder) bool {
		_, isName := param.Pattern.(*parser.VarPattern)
		return isName && param.Type == nil
	})
}

// isProgram is false of a lemma, and of the definitions of an effect.
func isProgram(def *core.Def) bool {
	_, comp := def.Signature()
	return len(def.Params) > 0 && comp.Kind != core.Lemma && !core.IsComputation(def.Type)
}

func TestWPReadsAsAPersonWouldWriteIt(t *testing.T) {
	m := typeCheck(t, "testdata/Programs.dm")
	for name, want := range map[string][2]string{
		"incr": {"COUNTER unit (fun s p -> p ((), s + 1))", "COUNTER unit (ensures fun s (_, s') -> s' = s + 1)"},
		"share": {
			`COUNTER int (fun s p -> s <> 0 /\ p (total / s, s))`,
			`COUNTER int (requires fun s -> s <> 0) (ensures fun s (r, s') -> r = total / s /\ s' = s)`,
		},
		"bail": {
			"KONT int (fun k p -> if x < 0 then p 0 else k (x + 1) p)",
			"KONT int\n  (requires fun k -> x >= 0 ==> k (x + 1) (fun _ -> True))\n  (ensures fun k r -> if x < 0 then r = 0 else ~(k (x + 1) (fun x' -> x' =!= r)))",
		},
		"head": {`PURE int (fun p -> Cons? l /\ p (Cons?.hd l))`, "Pure int (requires Cons? l) (ensures fun r -> r = Cons?.hd l)"},
	} {
		got, err := derive.WP(m.Module, name)
		require.NoError(t, err)
		require.Equal(t, fmt.Sprintf("// The WP of %s:\n%s\n\n// As a precondition and a postcondition:\n%s\n", name, want[0], want[1]), got)
	}
}

func TestALemmaIsAHypothesisWhereATermNeedsIt(t *testing.T) {
	m := typeCheck(t, "testdata/Lemmas.dm")
	for name, want := range map[string]string{
		"divided":            "PURE int (fun p -> fact n > 0 ==> p (x / fact n))",
		"unneeded":           "PURE int (fun p -> p (fact n + 1))",
		"through_a_body":     "Pure int (ensures fun r -> fact n <> 0 /\\ r = 3 / fact n + 1)",
		"each":               "(requires forall (x:nat). fact x <> 0)",
		"through_a_function": "PURE int (fun p -> p (List.length (each l)))",
	} {
		got, err := derive.WP(m.Module, name)
		require.NoError(t, err)
		require.Contains(t, got, want)
	}
}

func TestWPKeepsWhatFormulasLose(t *testing.T) {
	for _, c := range []struct{ module, name, want string }{
		{"Refined", "narrow", `(exists (x:list nat). x == l) /\ p (total l)`},
		{"Refined", "narrow_map", `(exists (x:Map.t pos nat). x == m) /\ p m`},
		{"Refined", "weighed", "p (s / List.fold_left (fun (sum:pos) (x:nat) -> x + sum) 1 l + 1, s)"},
		{"Refined", "doubled", "p (List.map #nat #nat (fun (x:nat) -> 2 * x) l)"},
		{"Refined", "squares", "p (Seq.init n (fun (i:nat{i < n}) -> 100 / (n - i)))"},
		{"Refined", "next_in_queue", "forall (s:Map.t pos (list nat)). Cons? (Map.sel s 1) ==> p (total (Map.sel s 1), s)"},
		{"Contracts", "when_asked", "if asked then (forall (r:a) (s':int). s' > s ==> p (Some r, s')) else p (None, s)"},
		{"Contracts", "if_positive", "if s <= 0 then p (0, s) else wp s p"},
		{"Unknown", "inverse", `(forall (x:pos). k (100 / x) (fun _ -> True)) /\ (forall (r:int). p r)`},
		{"Conditional", "push", "p (Inr (), { s with stack = x :: s.stack })"},
		{"Conditional", "sliced", `let v = String.sub s i 2 ^ String.sub s 0 i ^ "!" in p (v ^ v, v)`},
	} {
		got, err := derive.WP(typeCheck(t, "testdata/"+c.module+".dm").Module, c.name)
		require.NoError(t, err)
		require.Contains(t, strings.Join(strings.Fields(got), " "), c.want)
	}
}

func TestAPrivateRefinementIsSpelledOut(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "Inner", `
private let small (x:int) : bool = x < 100
private type secret = x:int{small x}
assume val peek : unit -> State.STATE int secret (ensures fun _ (r, _) -> r > 0)
`)
	require.Equal(t, 1, pasteBack(t, typeCheck(t, write(t, dir, "Outer", "let use () : State.STATE int int = 10 / Inner.peek ()\n"))))
}

func TestAnAssumptionIsAHypothesis(t *testing.T) {
	m := typeCheck(t, write(t, t.TempDir(), "Assumes", "let inverse (x:int) : int = assume (x <> 0); 1 / x\n"))
	got, err := derive.WP(m.Module, "inverse")
	require.NoError(t, err)
	require.Contains(t, got, "PURE int (fun p -> x <> 0 ==> p (1 / x))")
}

func TestALongPureFunctionIsNamed(t *testing.T) {
	long := "step (x:int) : int =\n" + strings.Repeat("  let x = if x % 2 = 0 then x / 2 else 3 * x + 1 in\n", 20) + "  x\n"
	dir := t.TempDir()
	write(t, dir, "Inner", "private let "+long+"let outer (x:int) : int = if x > 0 then step x else 0\n")
	m := typeCheck(t, write(t, dir, "Outer", "open Inner\nlet use (x:int) : int = outer x + 1\n"))
	got, err := derive.WP(m.Module, "use")
	require.NoError(t, err)
	require.Contains(t, got, "PURE int (fun p -> p (outer x + 1))")
	require.Equal(t, 1, pasteBack(t, m))
}

func TestAParameterMayHideWhatTheWPNames(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "Inner", "let rec size (n:nat) : nat = if n = 0 then 0 else size (n - 1)\nlet measure (n:nat) : nat = size n\n")
	require.Equal(t, 1, pasteBack(t, typeCheck(t, write(t, dir, "Outer", "open Inner\nlet hides (size:nat) : nat = measure size\n"))))
}

func TestPastingBackVerifies(t *testing.T) {
	var count atomic.Int64
	t.Cleanup(func() { t.Log(count.Load(), "functions") })
	for _, pattern := range []string{"testdata/*.dm", "../../examples/*.dm", "../../examples/*/*.dm"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			t.Run(strings.TrimPrefix(path, "../../"), func(t *testing.T) {
				t.Parallel()
				count.Add(int64(pasteBack(t, typeCheck(t, path))))
			})
		}
	}
}

func TestPastingBackVerifiesOnRandomPrograms(t *testing.T) {
	const programs = 4
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 6))
		stack := stacks.Random(random, 1+int(seed%4))
		t.Run(stack.String(), func(t *testing.T) {
			t.Parallel()
			text := stack.Source
			for i := range programs {
				program := stack.Program(random, stacks.Options{Steps: 7, Variables: []string{"n"}, Asserts: true})
				text += fmt.Sprintf("let program%d (n:int) : STACK int = %s\n", i, program.Direct)
			}
			require.Equal(t, programs, pasteBack(t, typeCheck(t, write(t, t.TempDir(), "Stack", text))))
		})
	}
}

func TestWPStaysLinear(t *testing.T) {
	for _, step := range []string{
		"(if E?.get () > 3 then E?.put (E?.get () * n) else E?.put (E?.get () + 1))",
		"(if n > 0 then E?.put (E?.get () / n + E?.get () % n) else E?.put 0)",
		"(if n > 0 then E?.put (E?.get () / n + E?.get () % n))",
	} {
		program := func(steps int) *load.Module {
			text := counterWith("let get () : st int = fun s -> s, s\nlet put (n:int) : st unit = fun _ -> (), n", "; get = get; put = put")
			return typeCheck(t, write(t, t.TempDir(), "Long", text+"let long (n:int) : E unit = "+strings.Repeat(step+"; ", steps)+"()\n"))
		}
		require.Equal(t, 1, pasteBack(t, program(4)))
		printed, err := derive.WP(program(200).Module, "long")
		require.NoError(t, err)
		require.Less(t, len(strings.Fields(printed)), 200*100)
	}
}

func TestManyCallsWithContractsShareOneQuantifier(t *testing.T) {
	const bump = "let bump () : E unit (requires fun s -> s < 1000) (ensures fun s (_, t) -> t > s) = E?.put (E?.get () + 1)\n"
	for _, step := range []string{"bump (); ", "(if E?.get () > n then bump ()); "} {
		text := counterWith("let get () : st int = fun s -> s, s\nlet put (n:int) : st unit = fun _ -> (), n", "; get = get; put = put")
		m := typeCheck(t, write(t, t.TempDir(), "Long", text+bump+"let long (n:int) : E unit = "+strings.Repeat(step, 18)+"()\n"))
		printed, err := derive.WP(m.Module, "long")
		require.NoError(t, err)
		asWP, _, _ := strings.Cut(printed, "\n\n")
		require.Equal(t, 1, strings.Count(asWP, "forall"))
		require.Equal(t, 2, pasteBack(t, m))
	}
}

func TestAChainOfConditionallySafeValuesStaysLinear(t *testing.T) {
	program := func(steps int) *load.Module {
		return typeCheck(t, write(t, t.TempDir(), "Long", `open StateExn
let pop () : STEXN (list int) unit int = match get () with | [] -> raise () | x :: rest -> put rest; x
let long (n:int) : STEXN (list int) unit int = `+strings.Repeat("let n = max n (pop ()) in ", steps)+"n\n"))
	}
	require.Equal(t, 2, pasteBack(t, program(24)))
	printed, err := derive.WP(program(100).Module, "long")
	require.NoError(t, err)
	require.NotContains(t, printed, "fun () ->")
	require.Less(t, len(strings.Fields(printed)), 100*200)
}

func TestWPErrors(t *testing.T) {
	m := typeCheck(t, write(t, t.TempDir(), "Odd", `
let constant = 1
assume val axiom : int -> int
let lemma (n:int) : Lemma (n = n) = ()
let local (n:nat) : int = let rec go (i:nat) : int = if i = 0 then 0 else go (i - 1) in go n
let paths (#a:Type) (c:int -> bool) (f:(unit -> State.STATE int a (ensures fun _ _ -> True))) : State.STATE int unit =
  let maybe (i:int) = if c i then ignore (f ()) in maybe 1; maybe 2; maybe 3; maybe 4; maybe 5; maybe 6; maybe 7
`))
	for name, want := range map[string]string{
		"missing": "has no function `missing`", "constant": "no parameters", "axiom": "no body", "lemma": "is a lemma",
		"local": "depends on the local function `go`", "paths": "of a type that may be empty",
	} {
		_, err := derive.WP(m.Module, name)
		require.ErrorContains(t, err, want)
	}
}
