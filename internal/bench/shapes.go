package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A shape is a way for a program to grow. Each one threads an integer x through the actions of an
// effect, and asserts a bound on it at the end, so that the proof needs every step.
type shape struct {
	name  string
	small int
	// write gives "" if the effect lacks an action that the shape needs.
	write func(e effect, n int, random *rand.Rand) string
}

const shapePrefix = "shape/"

func isShape(r row) bool { return strings.HasPrefix(r.name, shapePrefix) }

func shapeRows(seed uint64) (rows []row) {
	effects := slices.Concat(standardEffects(), stackedEffects(seed))
	for _, s := range []shape{
		{"sequence", 300, sequence},
		{"conditionals", 100, conditionals},
		{"nested", 30, nestedConditionals},
		{"match", 100, wideMatch},
		{"asserts", 200, asserts},
		{"raises", 100, raises},
		{"handlers", 20, handlers},
		{"chain", 100, chain},
		{"definitions", 200, definitions},
	} {
		for _, e := range effects {
			if s.write(e, 1, rand.New(rand.NewPCG(seed, 0))) != "" {
				rows = append(rows, row{shapePrefix + s.name + "/" + e.name, tenfold(s.small), func(n int, random *rand.Rand) job {
					return checking(e.prelude + s.write(e, n, random))
				}})
			}
		}
	}
	return append(rows,
		row{"record", tenfold(200), wideRecord},
		row{"effects", tenfold(20), manyEffects},
		row{"failures", tenfold(30), manyFailures})
}

// repeat joins n pieces of text.
func repeat(n int, piece func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(piece(i))
	}
	return text.String()
}

func digit(random *rand.Rand) int { return 1 + random.IntN(9) }

// gaining is a function whose steps each rebind x, and raise it by the gain in all.
func gaining(e effect, steps string, gain int) string {
	return fmt.Sprintf("%s  let start = x in\n%s  assert (x >= start + %d);\n  x\n", e.function("f"), steps, gain)
}

func sequence(e effect, n int, random *rand.Rand) string {
	return gaining(e, repeat(n, func(int) string { return fmt.Sprintf("  %s; let x = x + 1 in\n", e.step(digit(random))) }), n)
}

func conditionals(e effect, n int, random *rand.Rand) string {
	return gaining(e, repeat(n, func(int) string {
		return fmt.Sprintf("  let x = if %s > %d then (%s; x + 1) else (%s; x + 2) in\n", e.read, random.IntN(5*n), e.step(1), e.step(digit(random)))
	}), n)
}

func nestedConditionals(e effect, n int, random *rand.Rand) string {
	opening := repeat(n, func(i int) string { return fmt.Sprintf("    if %s > %d then (%s;\n", e.read, i, e.step(digit(random))) })
	closing := repeat(n, func(int) string { return fmt.Sprintf("    ) else x + %d\n", digit(random)) })
	return gaining(e, "  let x =\n"+opening+"    x + 1\n"+closing+"  in\n", 1)
}

func wideMatch(e effect, n int, random *rand.Rand) string {
	cases := repeat(n, func(i int) string { return fmt.Sprintf("  | Case%d of nat\n", i) })
	arms := repeat(n, func(i int) string {
		return fmt.Sprintf("    | Case%d k -> %s; x + k + %d\n", i, e.step(digit(random)), digit(random))
	})
	return "type wide =\n" + cases + strings.Replace(gaining(e, "  let x = match w with\n"+arms+"  in\n", 1), "let f ", "let f (w:wide) ", 1)
}

func asserts(e effect, n int, random *rand.Rand) string {
	return gaining(e, repeat(n, func(i int) string {
		return fmt.Sprintf("  let x = x + max 1 (%s) in %s; assert (x > start + %d);\n", e.read, e.step(digit(random)), i)
	}), n)
}

func raises(e effect, n int, random *rand.Rand) string {
	if e.raise == "" {
		return ""
	}
	return gaining(e, repeat(n, func(i int) string {
		return fmt.Sprintf("  let x = if %s = %d then %s else x + 1 in %s;\n", e.read, i, e.raise, e.step(digit(random)))
	}), n)
}

func handlers(e effect, n int, random *rand.Rand) string {
	before, after, found := strings.Cut(e.handle, "BODY")
	if !found {
		return ""
	}
	opening := repeat(n, func(int) string { return fmt.Sprintf("    %s%s;\n", before, e.step(digit(random))) })
	closing := repeat(n, func(i int) string {
		recovery := "x + 2"
		if e.raise != "" {
			recovery = fmt.Sprintf("if y = %d then %s else x + 2", i, e.raise)
		}
		return "    " + strings.ReplaceAll(after, "HANDLER", recovery) + "\n"
	})
	innermost := "    x + 1\n"
	if e.raise != "" {
		innermost = fmt.Sprintf("    if %s > 0 then %s else x + 1\n", e.read, e.raise)
	}
	return gaining(e, "  let x =\n"+opening+innermost+closing+"  in\n", 1)
}

// chain has no contracts, so the one assertion is about all its functions.
func chain(e effect, n int, random *rand.Rand) string {
	return e.function("link0") + "  x\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("%s  %s; link%d (x + 1) y\n", e.function(fmt.Sprint("link", i+1)), e.step(digit(random)), i)
	}) + gaining(e, fmt.Sprintf("  let x = link%d x y in\n", n), n)
}

func definitions(e effect, n int, random *rand.Rand) string {
	return repeat(n, func(i int) string {
		return strings.Replace(conditionals(e, 1, random), "let f ", fmt.Sprintf("let f%d ", i), 1)
	})
}

// wideRecord updates, half the time conditionally, the fields of a state that has fifty.
func wideRecord(n int, random *rand.Rand) job {
	const fields = 50
	steps := repeat(n, func(i int) string {
		update := fmt.Sprintf("put { s with f%[1]d = s.f%[1]d + %d }", random.IntN(fields), digit(random))
		if i%2 == 1 {
			update = fmt.Sprintf("if s.f%d > %d then %s", random.IntN(fields), i, update)
		}
		return "  (let s = get () in " + update + ");\n"
	})
	return checking("open State\ntype wide = {\n" + repeat(fields, func(i int) string { return fmt.Sprintf("  f%d : int;\n", i) }) +
		"}\nlet f (_:unit) : STATE wide unit (ensures fun old (_, s) -> True" +
		repeat(fields, func(i int) string { return fmt.Sprintf(` /\ s.f%[1]d >= old.f%[1]d`, i) }) + ") =\n" + steps + "  ()\n")
}

// manyEffects defines state with exceptions again and again, and proves a function in each.
func manyEffects(n int, random *rand.Rand) job {
	return checking(repeat(n, func(i int) string {
		return fmt.Sprintf(`let m%[1]d (a:Type) = int -> M (option a * int)
let return%[1]d (a:Type) (x:a) : m%[1]d a = fun s -> Some x, s
let bind%[1]d (a b:Type) (m:m%[1]d a) (f:a -> m%[1]d b) : m%[1]d b = fun s -> match m s with | None, s' -> None, s' | Some x, s' -> f x s'
let spend%[1]d (k:int) : m%[1]d unit = fun s -> if s < k then None, s else Some (), s - k
new_effect { E%[1]d : a:Type -> Effect with repr = m%[1]d; return = return%[1]d; bind = bind%[1]d; spend = spend%[1]d }
let f%[1]d (_:unit) : E%[1]d unit (requires fun s -> s >= 0) (ensures fun _ (_, s) -> s >= 0) = E%[1]d?.spend %[2]d; E%[1]d?.spend 1
`, i, digit(random))
	}))
}

func failing(n int, random *rand.Rand) string {
	return "open State\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("let f%d (x:int) : STATE int unit (ensures fun old (_, s) -> s > old) =\n  if x > %d then put (get () + x) else put (get () - 1)\n", i, digit(random))
	})
}

func manyFailures(n int, random *rand.Rand) job {
	j := refuting(failing(n, random))
	j.says = fmt.Sprint(n, " error")
	return j
}
