package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

func commandRows() (rows []row) {
	state := standardEffects()[0]
	command := func(name string, small int, program func(n int, random *rand.Rand) string, says string, args ...string) row {
		return row{"command/" + name, tenfold(small), func(n int, random *rand.Rand) job {
			j := checking(program(n, random))
			j.args, j.says = args, says
			return j
		}}
	}
	in := func(shape func(effect, int, *rand.Rand) string) func(int, *rand.Rand) string {
		return func(n int, random *rand.Rand) string { return state.prelude + shape(state, n, random) }
	}
	for _, format := range []string{"text", "json", "sarif", "junit", "github"} {
		rows = append(rows, row{"command/check-" + format, tenfold(30), func(n int, random *rand.Rand) job {
			j := refuting(failing(n, random) + definitions(state, n, random))
			j.args, j.says = append(j.args, "--format", format), "postcondition"
			return j
		}})
	}
	effects := func(n int, random *rand.Rand) string { return manyEffects(n, random).files[mainFile] }
	loop := func(n int, _ *rand.Rand) string {
		return fmt.Sprintf("%slet rec count (n:nat) : STATE int unit = if n > 0 then (put (get () + 1); count (n - 1))\nlet main = reify (count %d) 0\n", dmState, n)
	}
	return append(rows,
		editorRow(),
		command("derive", 10, effects, "bind_wp", "derive", mainFile),
		command("wp", 100, in(conditionals), "fun s p", "wp", mainFile, "f"),
		command("vc", 100, func(n int, random *rand.Rand) string { return raceConditionals(n, random, 0).files[mainFile] }, "(check-sat)", "vc", mainFile, "f"),
		command("run", 2000, loop, "(), ", "run", mainFile, "main"),
		command("test", 10, in(definitions), "passed", "test", mainFile),
		row{"command/fmt", tenfold(1000), func(n int, random *rand.Rand) job {
			j := checking(in(definitions)(n, random))
			j.args, j.says = []string{"fmt", mainFile}, ""
			j.before = func(dir string, _ int) error {
				return os.WriteFile(filepath.Join(dir, mainFile), []byte(j.files[mainFile]), 0o600)
			}
			return j
		}})
}
