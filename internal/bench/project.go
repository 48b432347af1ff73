package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const cacheFolder = ".cache"

func projectRows() []row {
	cached := func(n int, random *rand.Rand) job {
		return job{files: project(n, random), args: []string{"check", "--cache-dir", cacheFolder, "."}, says: "verified"}
	}
	return []row{
		{"project/no-cache", tenfold(20), func(n int, random *rand.Rand) job {
			j := cached(n, random)
			j.args = append(j.args, "--no-cache")
			return j
		}},
		{"project/cold", tenfold(20), func(n int, random *rand.Rand) job {
			j := cached(n, random)
			j.before = func(dir string, _ int) error { return os.RemoveAll(filepath.Join(dir, cacheFolder)) }
			return j
		}},
		{"project/unchanged", tenfold(20), func(n int, random *rand.Rand) job {
			j := cached(n, random)
			j.primed = true
			return j
		}},
		{"project/edited", tenfold(20), func(n int, random *rand.Rand) job {
			j, edited := cached(n, random), moduleName(n/2)+".dm"
			j.primed, j.before = true, func(dir string, run int) error {
				text := strings.Replace(j.files[edited], "(get () + x)", fmt.Sprintf("(get () + x + %d)", run+1), 1)
				return os.WriteFile(filepath.Join(dir, edited), []byte(text), 0o600)
			}
			return j
		}},
	}
}

func moduleName(i int) string { return fmt.Sprintf("Part%03d", i) }

// project is n modules of 250 lines. Each calls into two earlier ones, and has one goal that needs a solver.
func project(n int, random *rand.Rand) map[string]string {
	const sections = 8
	files := map[string]string{}
	for m := range n {
		files[moduleName(m)+".dm"] = "open State\n" + product(m, random) + repeat(sections, func(i int) string {
			call := "()"
			if m > 0 {
				call = fmt.Sprintf("%s.raise%d x", moduleName([]int{m / 2, m * 3 / 4}[i%2]), random.IntN(sections))
			}
			return fmt.Sprintf(projectSection, i, digit(random), call)
		})
	}
	return files
}

// projectSection takes its own number, a constant, and a call into another module.
const projectSection = `let raise%[1]d (x:nat) : STATE int unit
  (requires fun s -> s >= 0)
  (ensures fun old (_, s) -> s >= old + %[2]d) =
  %[3]s;
  if x > %[2]d then put (get () + x)
  else put (get () + %[2]d)
let rec total%[1]d (l:list int) : int =
  match l with
  | [] -> 0
  | x :: rest -> %[2]d * x + total%[1]d rest
let rec add%[1]d (l:list int) : STATE int unit
  (ensures fun old (_, s) -> s = old + total%[1]d l) =
  match l with
  | [] -> ()
  | x :: rest ->
    put (get () + %[2]d * x);
    add%[1]d rest
let clamp%[1]d (lo:int) (hi:int{lo <= hi}) (x:int) : r:int{lo <= r /\ r <= hi} =
  if x < lo then lo
  else if x > hi then hi
  else x
let charge%[1]d (amount:int) : StateExn.STEXN int string int
  (requires fun s -> s >= 0)
  (ensures fun _ (_, s) -> s >= 0) =
  let fee = clamp%[1]d 1 %[2]d (amount / 100) in
  if amount < 0 then StateExn.raise "negative";
  let left = StateExn.get () - amount - fee in
  if left < 0 then StateExn.raise "overdrawn";
  StateExn.put left;
  left

`
