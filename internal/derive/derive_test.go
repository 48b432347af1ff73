package derive_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"dm4f/internal/derive"
	"dm4f/internal/stacks"
)

const counter = `
let st (a:Type) = int -> M (a * int)
let ret (a:Type) (x:a) : st a = fun s -> x, s
let seq (a b:Type) (m:st a) (f:a -> st b) : st b = fun s -> let x, s' = m s in f x s'
`

func counterWith(definitions, actions string) string {
	return counter + definitions + "\nnew_effect { E : a:Type -> Effect with repr = st; return = ret; bind = seq" + actions + " }\n"
}

func TestStateIsTheCalculusWrittenByHand(t *testing.T) {
	require.Empty(t, describe(errorsIn(t, "testdata/HandWritten.dm")))
}

func TestStateReadsAsAPersonWouldWriteIt(t *testing.T) {
	text := roundTrip(t, typeCheck(t, lib+"/St.dm"), "STATE", false)
	require.Contains(t, text, `
let state_bind_wp (h a b:Type) (w1:STATE?.wp h a) (w2:a -> STATE?.wp h b) : STATE?.wp h b =
  fun s p -> w1 s (fun (x, s') -> w2 x s' p)
`)
	require.NotContains(t, text, "COUNTER")
}

func TestStepsShowEachStage(t *testing.T) {
	require.Contains(t, roundTrip(t, typeCheck(t, lib+"/St.dm"), "", true), `
// Source:
//   let st_put (h:Type) (s:h) : st h unit = fun _ -> (), s
// With bind and return:
//   fun s _ -> return ((), s)
// Starred:
//   fun s _ p -> p ((), s)
// Normal form:
let state_put_wp (h:Type) (s:h) : STATE?.wp h unit = fun _ p -> p ((), s)
`)
}

func TestEveryEffectInTheRepositoryRoundTrips(t *testing.T) {
	for _, path := range sources(t) {
		if m := loadSource(t, path); len(m.Effects) > 0 && len(m.Problems) == 0 {
			t.Run(m.Name, func(t *testing.T) {
				t.Parallel()
				for line := range strings.Lines(roundTrip(t, m, "", true)) {
					// A comment quotes the source as it is.
					require.True(t, len([]rune(line)) <= 101 || strings.HasPrefix(line, "//"), line)
				}
			})
		}
	}
}

func TestRandomStacksRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 32 {
		stack := stacks.Random(random, 1+i%4)
		t.Run(stack.String(), func(t *testing.T) {
			t.Parallel()
			path := write(t, t.TempDir(), "Stack", stack.Source)
			require.Empty(t, describe(errorsIn(t, path)))
			roundTrip(t, typeCheck(t, path), "", i%3 == 0)
		})
	}
}

func TestCallccReadsAsAPersonWouldWriteIt(t *testing.T) {
	text := roundTrip(t, typeCheck(t, lib+"/Kont.dm"), "", false)
	require.Contains(t, text, `
let kont_repr (a:Type) (w:KONT?.wp a) =
  k_wp:(a -> PURE?.wp int) -> (x:a -> PURE int (k_wp x)) -> PURE int (w k_wp)

let kont_callcc_elab (a b:Type) (body_wp:(a -> KONT?.wp b) -> KONT?.wp a)
  (body:(w:(a -> KONT?.wp b) -> (x:a -> kont_repr b (w x)) -> kont_repr a (body_wp w)))
  : kont_repr a (kont_callcc_wp a b body_wp) =
  fun k_wp k -> body (fun x _ -> k_wp x) (fun x _ _ -> k x) k_wp k
`)
	require.Contains(t, text, ": KONT?.repr b (kont_bind_wp a b w1 w2) =")
}

func TestAWrongWPForCallccFailsTheCheck(t *testing.T) {
	text, err := derive.Module(typeCheck(t, lib+"/Kont.dm").Module, "", false)
	require.NoError(t, err)
	wrong := strings.Replace(text, "body_wp (fun x _ -> k x) k p", "body_wp (fun _ _ p -> p 0) k p", 1)
	require.NotEqual(t, text, wrong)
	require.Contains(t, describe(errorsIn(t, write(t, t.TempDir(), "KontDerived", wrong), "testdata")), "kont_callcc_elab")
}

// These hand on a continuation that branches, whose WP the checker cannot find for itself.
func TestLayersOverContinuationsRoundTrip(t *testing.T) {
	for _, stack := range []*stacks.Stack{
		stacks.New(stacks.Continuations, stacks.Exceptions, stacks.Exceptions),
		stacks.New(stacks.Continuations, stacks.Exceptions, stacks.State, stacks.State),
		stacks.New(stacks.Continuations, stacks.Exceptions, stacks.State, stacks.Exceptions),
	} {
		t.Run(stack.String(), func(t *testing.T) {
			t.Parallel()
			text := roundTrip(t, typeCheck(t, write(t, t.TempDir(), "Stack", stack.Source)), "", false)
			require.Contains(t, text, "let stack_bind_elab")
		})
	}
}

func TestAHelperTooLargeToUnfoldIsElaboratedOnce(t *testing.T) {
	helper := "let long (m:unit -> st int) : st int = fun s -> let x, s = m () s in x" + strings.Repeat(" + s", 250) + ", s\n"
	source := counterWith(helper+"let act (m:unit -> st int) : st int = seq int int (long m) (fun _ -> long m)", "; act = act")
	text := roundTrip(t, typeCheck(t, write(t, t.TempDir(), "Long", source)), "", false)
	require.Equal(t, 1, strings.Count(text, "let long_wp"))
	require.Equal(t, 1, strings.Count(text, "let long_elab"))
	require.Contains(t, text, "long_elab m_wp m s")
}

func TestARecursiveActionIsCalledByItsWP(t *testing.T) {
	text := roundTrip(t, typeCheck(t, "testdata/Actions.dm"), "LOOP", true)
	require.Contains(t, text, "let loop_bump_wp (n:nat) : LOOP?.wp unit = fun s p -> p (bump n s)\n")
}

func TestAnActionMayBeNamedLikeACombinator(t *testing.T) {
	text := roundTrip(t, typeCheck(t, "testdata/Actions.dm"), "IO", false)
	require.Contains(t, text, "let io_close_wp (a b:Type)")
	require.Contains(t, text, "// The WP of `close`, whose usual name is taken.\nlet io_close_wp' (n:int)")
}

func TestALocalRecursiveFunctionMovesToTheTopLevel(t *testing.T) {
	sum := "let sum (d:int) : st int = fun s -> if d = 0 then 0, s else let rec go (i:nat) : int = if i = 0 then s / d else go (i - 1) in go 9, s"
	text := roundTrip(t, typeCheck(t, write(t, t.TempDir(), "Local", counterWith(sum, "; sum = sum"))), "", true)
	require.Contains(t, text, "let rec sum_go (d:int{not (d = 0)}) (s:int) (i:nat) : int =")
	require.Contains(t, text, "if d = 0 then p (0, s) else p (sum_go d s 9, s)")
}

func TestALocalFunctionThatCallsTheOneAroundItIsRefused(t *testing.T) {
	knot := `let knot (n:nat) : st int = fun s ->
  let rec outer (i:nat) : int = let rec inner (j:nat) : int = if j > 0 then inner (j - 1) else if i > 0 then outer (i - 1) else 0 in inner i in
  outer n, s`
	_, err := derive.Module(typeCheck(t, write(t, t.TempDir(), "Local", counterWith(knot, "; knot = knot"))).Module, "", false)
	require.ErrorContains(t, err, "`knot_inner` cannot be printed apart from `knot_outer`")
}

func TestARecursiveActionThatTakesAComputationHasARecursiveWP(t *testing.T) {
	text := roundTrip(t, typeCheck(t, lib+"/Loops.dm"), "SUM", true)
	require.Contains(t, text, "let rec each_wp (a:Type) (l:list a) : SUM?.wp a =")
	require.Contains(t, text, "k x (fun r -> each_wp a rest k (fun r' -> p (r + r')))")
}

func TestARecursiveWPKeepsTheUsersNames(t *testing.T) {
	text := roundTrip(t, typeCheck(t, "testdata/recursion/InState.dm"), "CELL", false)
	require.Contains(t, text, "let rec fold_wp (h a b:Type) (f:b -> a -> CELL?.wp h b) (total:b) (l:list a) : CELL?.wp h b =\n  fun state p ->")
	require.Contains(t, text, "f total x state (fun (more, next) -> fold_wp h a b f more rest next p)")
}

func TestAnImportedEffectIsNamedWithItsModule(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "Inner", counterWith("type mood = | Low | High\nlet feel () : st mood = fun s -> (if s > 0 then High else Low), s", "; feel = feel"))
	text := roundTrip(t, typeCheck(t, write(t, dir, "Outer", "open Inner\n")), "E", false)
	require.Contains(t, text, "let e_feel_wp () : Inner.E?.wp Inner.mood")
	require.Contains(t, text, "if s > 0 then Inner.High else Inner.Low")
}

func TestOutputStaysLinear(t *testing.T) {
	branches := func(n int) string {
		body := strings.Repeat("let s = if s > 0 then snd (m () s) else s + 1 in ", n)
		return counterWith("let act (m:unit -> st unit) : st unit = fun s -> "+body+"(), s", "; act = act")
	}
	doubling := func(n int) string {
		text := "let act0 (m:unit -> st unit) : st unit = m ()\n"
		for i := range n {
			text += fmt.Sprintf("let act%d (m:unit -> st unit) : st unit = seq unit unit (act%[2]d m) (fun _ -> act%[2]d m)\n", i+1, i)
		}
		return counterWith(text, fmt.Sprint("; act = act", n))
	}
	for name, source := range map[string]func(int) string{"branches": branches, "doubling": doubling} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			roundTrip(t, typeCheck(t, write(t, dir, "Small", source(3))), "", false)
			text, err := derive.Module(typeCheck(t, write(t, dir, "Large", source(60))).Module, "", false)
			require.NoError(t, err)
			require.Less(t, len(strings.Fields(text)), 60*300)
			typeCheck(t, write(t, dir, "LargeDerived", text))
		})
	}
}

func TestPlainErrors(t *testing.T) {
	hidden := counterWith("private let rec down (n:nat) : int = if n = 0 then 0 else down (n - 1)\nlet act (n:nat) : st int = fun s -> down n, s", "; act = act")
	for _, c := range []struct{ file, text, effect, want string }{
		{"my-effects", counterWith("", ""), "", "cannot open my-effects.dm"},
		{"Renamed", "module Other\n" + counterWith("", ""), "", "name the file Other.dm"},
		{"Empty", counter, "", "Empty declares no effect"},
		{"Plain", counterWith("", ""), "F", "neither declares nor imports an effect `F`"},
		{"Hidden", hidden, "", "has to name `down`, which is private"},
	} {
		_, err := derive.Module(typeCheck(t, write(t, t.TempDir(), c.file, c.text)).Module, c.effect, false)
		require.ErrorContains(t, err, c.want)
	}
}

func BenchmarkStacksOfDepthFour(b *testing.B) {
	random, dir := rand.New(rand.NewPCG(4, 4)), b.TempDir()
	for b.Loop() {
		_, err := derive.Module(typeCheck(b, write(b, dir, "Stack", stacks.Random(random, 4).Source)).Module, "", false)
		require.NoError(b, err)
	}
}
