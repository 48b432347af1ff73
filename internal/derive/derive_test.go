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
	text := roundTrip(t, typeCheck(t, "testdata/St.dm"), "STATE", false)
	require.Contains(t, text, `
let state_bind_wp (h a b:Type) (w1:STATE?.wp h a) (w2:a -> STATE?.wp h b) : STATE?.wp h b =
  fun s p -> w1 s (fun (x, s') -> w2 x s' p)
`)
	require.NotContains(t, text, "COUNTER")
}

func TestStepsShowEachStage(t *testing.T) {
	require.Contains(t, roundTrip(t, typeCheck(t, "testdata/St.dm"), "", true), `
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
				for line := range strings.Lines(roundTrip(t, m, "", false)) {
					require.LessOrEqual(t, len([]rune(line)), 101, line)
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
			require.Less(t, len(strings.Fields(text)), 60*100)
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
