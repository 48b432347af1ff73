package driver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/dmtest"
	"dm4f/internal/interp"
	"dm4f/internal/load"
	"dm4f/internal/source"
	"dm4f/internal/stacks"
	"dm4f/parser"
	"dm4f/types"
)

const (
	doublings = 40
	many      = 20_000
)

// series writes a format n times, with # as 1..n and $ as the number before.
func series(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "#", strconv.Itoa(i+1)), "$", strconv.Itoa(i)))
	}
	return text.String()
}

func nested(n int, before, middle, after string) string {
	return series(n, before) + middle + series(n, after)
}

func record(fields int) string {
	return "type r = { f0 : nat" + series(fields-1, "; f# : nat") + " }\nlet v = { f0 = 0" + series(fields-1, "; f# = #") +
		" }\nlet g (x:r) : pos = { x with f7 = 1 }.f7 + x.f99"
}

func variant(constructors int) string {
	return "type t =\n" + series(constructors, "  | C#\n") + "let f (x:t) : nat = match x with\n" + series(constructors, "  | C# -> #\n")
}

// stackOf has sorts that are exponential in its depth. Its text is quadratic, and each definition has limits of its own.
func stackOf(layer stacks.Layer) string {
	const depth = 12
	return stacks.New(slices.Repeat([]stacks.Layer{layer}, depth)...).Source
}

const (
	stateEffect = `let st (a:Type) = int -> M (a * int)
let ret (a:Type) (x:a) : st a = fun s -> x, s
let seq (a b:Type) (m:st a) (f:a -> st b) : st b = fun s -> let x, s' = m s in f x s'
let add (n:int) : st unit = fun s -> (), s + n
new_effect { ST : a:Type -> Effect with repr = st; return = ret; bind = seq; add = add }
`
	choiceEffect = `let k (a:Type) = (a -> M int) -> M int
let ret (a:Type) (x:a) : k a = fun c -> c x
let seq (a b:Type) (m:k a) (f:a -> k b) : k b = fun c -> m (fun x -> f x c)
let flip (_:unit) : k int = fun c -> let x = c 0 in let y = c 1 in x + y
new_effect { K : a:Type -> Effect with repr = k; return = ret; bind = seq; flip = flip }
`
	slowFunctions = `let rec fib (n:nat) : nat = if n < 2 then n else fib (n - 1) + fib (n - 2)
let rec spin (n:nat) : nat = if n = 0 then 0 else spin (n - 1)
let rec deep (n:nat) : nat = if n = 0 then 0 else 1 + deep (n - 1)
let rec ack (m n:nat) : nat = if m = 0 then n + 1 else if n = 0 then ack (m - 1) 1 else ack (m - 1) (ack m (n - 1))
let rec square (n:nat) (x:int) : int = if n = 0 then x else square (n - 1) (x * x)
let rec echo (n:nat) (s:string) : string = if n = 0 then s else echo (n - 1) (s ^ s)
let rec grow (n:nat) (l:list int) : list int = if n = 0 then l else grow (n - 1) (l @ l)
let rec widen (n:nat) (s:Seq.t int) : Seq.t int = if n = 0 then s else widen (n - 1) (Seq.append s s)
let rec collatz (n:nat) (x:int) : int = if n = 0 then x else collatz (n - 1) (if x % 2 = 0 then x / 2 else 3 * x + 1)
type tree = | Leaf | Node of tree * tree
let rec full (n:nat) : tree = if n = 0 then Leaf else let t = full (n - 1) in Node (t, t)
`
)

// excessivePrograms are past a limit, however they are checked.
func excessivePrograms() map[string]string {
	const million = 1_000_000
	return map[string]string{
		"file":            "//" + strings.Repeat("x", parser.MaxFileSize),
		"parentheses":     "let x = " + nested(million, "(", "1", ")"),
		"open brackets":   "let x = " + strings.Repeat("[", million),
		"operators":       "let f (x:int) = x" + strings.Repeat(" + x", million),
		"negations":       "let f (x:int) : Lemma (" + strings.Repeat("~", million) + "True) = ()",
		"lambdas":         "let f = " + strings.Repeat("fun x -> ", million) + "1",
		"arrows":          "type t = " + strings.Repeat("int -> ", million) + "int",
		"digits":          "let x = " + strings.Repeat("9", million),
		"nested ifs":      "let f (x:int) : int = " + nested(parser.MaxNesting+1, "if x > # then ", "0", " else 1"),
		"fields":          record(many),
		"constructors":    variant(many),
		"alias":           "type t0 = int\n" + series(doublings, "type t# = t$ * t$\n") + "let f (x:t40) : t40 = x",
		"alias of arrows": "type t0 = int\n" + series(doublings, "type t# = t$ -> t$\n") + "let f (x:t40) : t40 = x",
		"generic alias":   "type t0 (a:Type) = a * a\n" + series(doublings, "type t# (a:Type) = t$ (t$ a)\n") + "let f (x:t40 int) = x",
		"tuple":           "let f (x0:int) =\n" + series(doublings, "  let x# = (x$, x$) in\n") + "  x40",
		"inferred type":   "let f0 x = (x, x)\n" + series(doublings, "let f# x = f$ (f$ x)\n"),
		"spec for years":  slowFunctions + "let l () : Lemma (collatz 1000000000000 27 >= 0) = ()",
		"loop for years":  slowFunctions + "let l () = assert (spin 1000000000000000000 + 1 = 1)",
		"deep recursion":  slowFunctions + "let l () = assert (deep 1000000000 = 1000000000)",
		"ackermann":       slowFunctions + "let l () = assert (ack 4 3 > 100)",
		"two-shot":        choiceEffect + "let f () : K int =\n  let x0 = 0 in\n" + series(doublings, "  let x# = x$ + x$ + K?.flip () in\n") + "  assert (x40 * x40 <> 2); x40",
	}
}

// explosivePrograms are true, and exponential if sharing is lost. A proof and a limit are both good answers.
func explosivePrograms() map[string]string {
	return map[string]string{
		"call":            "let f0 (x:int) = x + 1\n" + series(doublings, "let f# (x:int) = f$ (f$ x)\n") + "let l (x:int) = assert (f40 x > x)",
		"closed call":     "let f0 (x:int) = x + 1\n" + series(doublings, "let f# (x:int) = f$ (f$ x)\n") + "let l () = assert (f40 0 > 0)",
		"shared call":     "let f0 (x:int) = x\n" + series(doublings, "let f# (x:int) = f$ x + f$ x\n") + "let l (x:nat) = assert (f40 x >= 0)",
		"effectful call":  stateEffect + "let f0 () : ST unit = ST?.add 1\n" + series(doublings, "let f# () : ST unit = f$ (); f$ ()\n") + "let g () : ST unit (ensures fun s (_, t) -> t > s) = f40 ()",
		"closure":         "let l (x:int) =\n  let f0 (y:int) = y + 1 in\n" + series(doublings, "  let f# (y:int) = f$ (f$ y) in\n") + "  assert (f40 x > x)",
		"twice":           "let twice (f:int -> int) (x:int) = f (f x)\nlet l (x:int) = assert (" + nested(doublings, "twice (", "fun y -> y + 1", ")") + " x > x)",
		"string":          "let l () =\n  let s0 = \"ab\" in\n" + series(doublings, "  let s# = s$ ^ s$ in\n") + "  assert (String.length s40 > 0)",
		"unknown string":  "let l (s0:string) =\n" + series(doublings, "  let s# = s$ ^ s$ in\n") + "  assert (String.length s40 >= String.length s0)",
		"integer":         "let l () =\n  let x0 = 3 in\n" + series(doublings, "  let x# = x$ * x$ in\n") + "  assert (x40 > 0)",
		"unknown integer": "let l (x0:int) =\n" + series(doublings, "  let x# = x$ * x$ in\n") + "  assert (x40 >= 0)",
		"sum":             "let l (x0:nat) =\n" + series(doublings, "  let x# = x$ + x$ in\n") + "  assert (x40 >= x0)",
		"list":            "let l () =\n  let l0 = [1] in\n" + series(doublings, "  let l# = l$ @ l$ in\n") + "  assert (List.length l40 > 0)",
		"sequence":        "let l () =\n  let s0 = Seq.create 1 7 in\n" + series(doublings, "  let s# = Seq.append s$ s$ in\n") + "  assert (Seq.index s40 5 = 7)",
		"set":             "let l (s0:Set.t int) =\n" + series(doublings, "  let s# = Set.union s$ (Set.add # s$) in\n") + "  assert (Set.mem 1 s40)",
		"tree":            slowFunctions + "let l (t0:tree) =\n" + series(doublings, "  let t# = Node (t$, t$) in\n") + "  assert (t40 <> t39)",
		"equal trees":     slowFunctions + "let l () = assert (full 40 = full 40)",
		"squares":         slowFunctions + "let l () = assert (square 40 3 > 0)",
		"echoes":          slowFunctions + "let l () = assert (String.length (echo 40 \"ab\") > 0)",
		"growing list":    slowFunctions + "let l () = assert (Cons? (grow 40 [1]))",
		"fibonacci":       slowFunctions + "let l () : Lemma (fib 100 = 354224848179261915075) = ()",
		"code for years":  slowFunctions + "let x : nat = fib 100\nlet f (y:nat) : nat = y + x + ack 4 3",
		"proposition":     "let p0 (x:int) : prop = x * x >= 0\n" + series(doublings, "let p# (x:int) : prop = p$ (2 * x) /\\ p$ (2 * x + 1)\n") + "let l (x:int) = assert (p40 x)",
		"refinement":      "type t0 = x:int{x >= 0}\n" + series(doublings, "type t# = x:t${forall (y:t$). x + y >= 0}\n") + "let f (x:t40) : nat = x",
		"records":         "type t0 = { a0 : nat }\n" + series(doublings, "type t# = { a# : t$; b# : t$ }\n") + "let f (x y:t40) : r:t40{r = x \\/ r = y} = if x = y then x else y",
		"variants":        "type t0 = | A0 of nat\n" + series(doublings, "type t# = | A# of t$ | B# of t$ * t$\n") + "let f (x y:t40) : r:t40{r = x \\/ r = y} = if A40? x then x else y",
		"sorts":           "type t0 (a:Type) = | A0 of a\n" + series(doublings, "type t# (a:Type) = | A# of t$ (option a) | B# of t$ (list a)\n") + "let f (x y:t40 nat) (n:int) = assert (x = y ==> n * n >= 0 /\\ A40? x = A40? y)",
		"squared sorts":   "type t0 (a:Type) = | A0 of a\n" + series(doublings, "type t# (a:Type) = | A# of t$ (t$ a) | B#\n") + "let f (x y:t40 nat) (n:int) = assert (x = y ==> n * n >= 0 /\\ A40? x = A40? y)",
		"or-patterns":     "let f (x:" + series(doublings, "bool * ") + "int) : nat = match x with | " + series(doublings, "(true | false), ") + "n -> abs n",
		"continuations":   stackOf(stacks.Continuations),
		"writers":         stackOf(stacks.Writer),
		"exceptions":      stackOf(stacks.Exceptions),
		"states":          stackOf(stacks.State),
	}
}

// largePrograms are within the limits, and true.
func largePrograms() map[string]string {
	return map[string]string{
		"statements":     stateEffect + "let f () : ST unit (ensures fun s (_, t) -> t = s + 20000) =\n" + strings.Repeat("  ST?.add 1;\n", many) + "  ()",
		"assertions":     "let f (x:nat) =\n" + series(many, "  assert (x + # > 0);\n") + "  ()",
		"lets":           "let f (x0:nat) : r:int{r = x0 + 20000} =\n" + series(many, "  let x# = x$ + 1 in\n") + "  x20000",
		"elements":       "let l : list nat = [0" + series(many-1, "; #") + "]\nlet n () = assert (List.length l = 20000)",
		"open elements":  "let l (x:nat) : list nat = [x" + series(many-1, "; x + #") + "]",
		"arms":           "let f (x:int) : nat = match x with\n" + series(many, "  | # -> $\n") + "  | _ -> 0",
		"else ifs":       "let f (x:int) : nat =\n" + series(many, "  if x = # then $ else\n") + "  0",
		"fields":         record(types.MaxMembers),
		"constructors":   variant(types.MaxMembers),
		"conjuncts":      "let l (x:nat) : Lemma (True" + series(many, " /\\ x + # > 0") + ") = ()",
		"hypotheses":     "let l (x:int) : Lemma (requires True" + series(many, " /\\ x <> #") + ") (ensures x <> 77) = ()",
		"summands":       "let f (x:nat) : nat = x" + series(many, " + x"),
		"definitions":    series(many, "let f# (x:nat) : pos = x + #\n"),
		"chain of calls": "let f0 (x:nat) : nat = x\n" + series(many, "let f# (x:nat) : nat = f$ x + 1\n"),
		"constants":      "let c0 = 0\n" + series(many, "let c# = c$ + 1\n") + "let l () = assert (c20000 = 20000)",
		"types":          series(many, "type t# = | A# | B# of int\n"),
		"string":         "let l () = assert (String.length \"" + strings.Repeat("x", 50*many) + "\" = 1000000)",
		"comments":       nested(50*many, "(*", " ", "*)") + "\nlet x : nat = 1",
		"nested ifs":     "let f (x:int) : nat = " + nested(parser.MaxNesting-1, "if x > # then ", "x", " else 1"),
		"parentheses":    "let x : nat = " + nested(parser.MaxNesting-1, "(", "1", ")"),
	}
}

// excessiveRuns are expressions over slowFunctions that no machine could evaluate and print.
func excessiveRuns() []string {
	return []string{
		"fib 100", "spin 1000000000000000000", "deep 1000000000", "ack 4 3", "square 40 3", `echo 40 "ab"`,
		"grow 40 [1]", "widen 40 (Seq.create 1 0)", "Seq.create 1000000000000 0", "full 40", "full 40 = full 40",
	}
}

func limitsOf(t *testing.T, text string) (limits int) {
	r := dmtest.Check(t, dmtest.Options(t, "Large.dm", text))
	for _, d := range r.Diagnostics {
		require.Equal(t, diag.Limit, d.Code, d.Message)
		require.False(t, d.Span.IsZero(), "the error has no place")
	}
	require.Equal(t, len(r.Diagnostics) == 0, r.OK())
	return len(r.Diagnostics)
}

func TestExcessiveProgramsMeetALimit(t *testing.T) {
	for name, text := range excessivePrograms() {
		t.Run(name, func(t *testing.T) { assert.Positive(t, limitsOf(t, text)) })
	}
}

func TestExplosiveProgramsVerifyOrMeetALimit(t *testing.T) {
	for name, text := range explosivePrograms() {
		t.Run(name, func(t *testing.T) { limitsOf(t, text) })
	}
}

func TestLargeProgramsVerify(t *testing.T) {
	for name, text := range largePrograms() {
		t.Run(name, func(t *testing.T) { assert.Zero(t, limitsOf(t, text)) })
	}
}

func TestLongImportChainVerifies(t *testing.T) {
	const length = 2000
	folder, text := t.TempDir(), "let f0 (x:nat) : nat = x"
	for i := range length {
		require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("M%d.dm", i)), []byte(text), 0o600))
		text = fmt.Sprintf("open M%[1]d\nlet f%[2]d (x:nat) : nat = f%[1]d x + 1", i, i+1)
	}
	r := dmtest.Check(t, dmtest.Options(t, filepath.Join(folder, "Top.dm"), text))
	assert.True(t, r.OK())
	assert.Len(t, r.Definitions, length+1)
}

func TestExcessiveRunsMeetALimit(t *testing.T) {
	options := dmtest.Options(t, "Slow.dm", slowFunctions)
	m, err := (&load.Loader{Overlay: options.Overlay}).Load(options.Paths[0])
	require.NoError(t, err)
	for _, expr := range excessiveRuns() {
		parsed, problem := parser.ParseExpr(source.NewFile("expression", expr))
		require.Nil(t, problem)
		term, problem := m.Term(parsed)
		require.Nil(t, problem)
		_, problem = interp.Run(term, interp.Options{})
		require.NotNil(t, problem, expr)
		assert.Equal(t, diag.Limit, problem.Code, expr)
		assert.False(t, problem.Span.IsZero(), expr)
	}
}
