package driver_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/dmtest"
	"dm4f/internal/driver"
	"dm4f/internal/report"
)

// A cachedProject is a folder that is checked again and again with one cache.
type cachedProject struct {
	*testing.T
	dir string
	driver.Options
}

// newCachedProject writes files, given as a name and a text in turn.
func newCachedProject(t *testing.T, files ...string) *cachedProject {
	p := &cachedProject{T: t, dir: t.TempDir()}
	p.Paths, p.CacheDir = []string{p.dir}, t.TempDir()
	for i := 0; i < len(files); i += 2 {
		p.write(files[i], files[i+1])
	}
	return p
}

func (p *cachedProject) path(name string) string { return filepath.Join(p.dir, name) }

func (p *cachedProject) write(name, text string) {
	require.NoError(p, os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	require.NoError(p, os.WriteFile(p.path(name), []byte(text), 0o600))
}

func (p *cachedProject) edit(name, old, replacement string) {
	text, err := os.ReadFile(p.path(name))
	require.NoError(p, err)
	require.Contains(p, string(text), old)
	p.write(name, strings.Replace(string(text), old, replacement, 1))
}

// A cachedRun says what a check with the cache had to do.
type cachedRun struct {
	ok bool
	// proved lists the definitions that did not come from the cache.
	proved          string
	parsed, queries string
}

// check runs with the cache, and fails unless the report is the one that a run without it gives.
func (p *cachedProject) check() cachedRun {
	p.Helper()
	uncached := p.Options
	uncached.NoCache = true
	want, got := dmtest.Check(p, uncached), dmtest.Check(p, p.Options)
	var proved []string
	for _, d := range got.Definitions {
		if !d.Cached {
			proved = append(proved, d.Name)
		}
	}
	require.Equal(p, p.rendered(want), p.rendered(got))
	return cachedRun{got.OK(), strings.Join(proved, " "), got.Phases[0].Detail, got.Phases[2].Detail}
}

// rendered leaves out what a cache may change, and the counterexamples, which depend on what a solver was asked before.
func (p *cachedProject) rendered(r *report.Report) string {
	var out bytes.Buffer
	for _, file := range r.Files {
		fmt.Fprintln(&out, file.Path, len(file.Text))
	}
	for _, d := range r.Definitions {
		fmt.Fprintln(&out, d.Span.File.Path, d.Span.From(), d.Span.Until(), d.Name, d.Status)
	}
	for _, a := range r.Axioms {
		fmt.Fprintln(&out, a.Span.File.Path, a.Span.From(), a.Span.Until(), a.Name)
	}
	for _, d := range r.Diagnostics {
		fmt.Fprintln(&out, d.Span.File.Path, d.Span.From(), d.Code, d.Definition, d.Message)
	}
	return out.String()
}

const (
	oneIsOne = "let one : int = 1\n"
	oneIsTwo = "let one : int = 2\n"
	usesOne  = "let claim (_:unit) : unit = assert (Lib.one = 1)\n"
	// Only a solver can prove this.
	nonLinear = "let square (x y:int) : unit = assert (x * x + y * y >= 2 * x * y)\n"
)

func TestAnUnchangedProjectIsNotEvenParsed(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", "assume val k : int\ntype t = | A | B\n"+oneIsOne+nonLinear, "Main.dm", usesOne)
	cold := p.check()
	assert.Equal(t, "k one square claim", cold.proved)
	assert.NotEqual(t, "0 queries", cold.queries)
	assert.Equal(t, cachedRun{true, "", "0 files", "0 queries"}, p.check())
}

func TestOnlyWhatDependsOnAnEditIsProvedAgain(t *testing.T) {
	p := newCachedProject(t,
		"Lib.dm", "type t = | A | B\n"+oneIsOne+"let two : int = one + one\nlet ten : int = 10\n",
		"Main.dm", "open Lib\nlet even (_:unit) : unit = assert (two = 2)\nlet round (_:unit) : unit = assert (ten = 10)\n",
		"Other.dm", nonLinear)
	p.check()
	p.edit("Lib.dm", "= 1\n", "= 3 - 2\n")
	assert.Equal(t, cachedRun{true, "one two even", "2 files", "0 queries"}, p.check())
	p.edit("Lib.dm", "type", "// Lines move.\n\ntype")
	assert.Equal(t, cachedRun{true, "", "2 files", "0 queries"}, p.check())
	p.edit("Lib.dm", "3 - 2", "3")
	assert.Equal(t, cachedRun{false, "one two even", "2 files", "0 queries"}, p.check())
	assert.Equal(t, cachedRun{false, "even", "2 files", "0 queries"}, p.check())
}

func TestAnEditThatBreaksAProofIsNoticed(t *testing.T) {
	const lemma = "let rec up (n:nat) : int = if n = 0 then 0 else up (n - 1)\n" +
		"let rec flat (n:nat) : Lemma (ensures up n = 0) [SMTPat (up n)] = if n = 0 then () else flat (n - 1)\n"
	const tick = "let m (a:Type) = int -> M (a * int)\nlet ret (a:Type) (x:a) : m a = fun n -> x, n\n" +
		"let seq (a b:Type) (f:m a) (g:a -> m b) : m b = fun n -> let x, k = f n in g x k\n" +
		"let step (_:unit) : m unit = fun n -> (), n + 1\n" +
		"new_effect { T : a:Type -> Effect with repr = m; return = ret; bind = seq; go = step }\n"
	for name, c := range map[string]struct{ lib, main, old, replacement string }{
		"a body":             {oneIsOne, "let f (_:unit) = assert (one = 1)", "= 1", "= 2"},
		"a later namesake":   {oneIsOne + "//", "let f (_:unit) = assert (one = 1)", "//", oneIsTwo},
		"a val":              {"val g : nat -> int\nlet g x = 0\n", "let f (_:unit) = g 0", "nat", "pos"},
		"a let under a val":  {"val g : int -> int\nlet g x = 0\n", "let f (_:unit) = assert (g 1 = 0)", "= 0", "= x"},
		"an axiom":           {"assume val k : pos\n", "let f (_:unit) = assert (k > 0)", "pos", "nat"},
		"a type":             {"type t = | A | B\n", "let f (x:t) = match x with | A -> 0 | B -> 1", "| B", "| B | C"},
		"a type's predicate": {oneIsOne + "type t = x:int{x >= one}\n", "let f (x:t) : pos = x", "= 1", "= 0"},
		"a type by let":      {"let t = x:int{x > 0}\n", "let f (x:t) : pos = x", "> 0", ">= 0"},
		"a backtick":         {"let op (x y:int) = x + y\n", "let f (_:unit) = assert (1 `op` 1 = 2)", "+", "-"},
		"a group":            {"let rec e (n:nat) : bool = n = 0 || o (n - 1)\nand o (n:nat) : bool = n > 0 && e (n - 1)\n", "let f (_:unit) = assert (o 1)", "n = 0 ||", "n > 0 &&"},
		"a pattern":          {lemma, "let f (n:nat) = assert (up n = 0)", " [SMTPat (up n)]", ""},
		"a lemma that fails": {lemma, "let f (n:nat) = assert (up n = 0)", "else flat (n - 1)", "else flat n"},
		"an action":          {tick, "let f () : T unit (ensures fun a (_, b) -> b > a) = T?.go ()", "n + 1", "n - 1"},
		"a syntax error":     {oneIsOne, "let f (_:unit) = assert (one = 1)", "= 1", "= ("},
	} {
		t.Run(name, func(t *testing.T) {
			for _, apart := range []bool{true, false} {
				p := newCachedProject(t, "Lib.dm", c.lib+"\n"+c.main)
				if apart {
					p = newCachedProject(t, "Lib.dm", c.lib, "Main.dm", "open Lib\n"+c.main)
				}
				require.True(t, p.check().ok)
				p.edit("Lib.dm", c.old, c.replacement)
				after := p.check()
				assert.False(t, after.ok)
			}
		})
	}
}

func TestAModuleThatHidesAnotherIsNoticed(t *testing.T) {
	p := newCachedProject(t, "src/Main.dm", usesOne, "good/Lib.dm", oneIsOne, "bad/Lib.dm", oneIsTwo)
	p.Paths, p.Include = []string{p.path("src/Main.dm")}, []string{p.path("good"), p.path("bad")}
	require.True(t, p.check().ok)
	p.Include = []string{p.path("bad"), p.path("good")}
	assert.False(t, p.check().ok, "another order of -I")
	p.Include = nil
	assert.False(t, p.check().ok, "no -I")
	p.Include = []string{p.path("good")}
	assert.Equal(t, cachedRun{true, "", "0 files", "0 queries"}, p.check())
	p.Overlay = map[string]string{p.path("good/Lib.dm"): oneIsTwo}
	assert.False(t, p.check().ok, "unsaved text")
	p.Overlay = nil
	p.write("src/Lib.dm", oneIsTwo)
	assert.False(t, p.check().ok, "a new file beside the importer")
}

func TestAModuleThatHidesAStandardOneIsNoticed(t *testing.T) {
	p := newCachedProject(t, "Main.dm", "let f (_:unit) = assert (List.length [1] = 1)\n")
	p.Paths = []string{p.path("Main.dm")}
	require.True(t, p.check().ok)
	p.write("List.dm", "let length (_:list int) = 0\n")
	assert.False(t, p.check().ok)
}

func TestACopyOfAModuleIsAnotherModule(t *testing.T) {
	const unknown = "assume val k : int\n"
	p := newCachedProject(t, "Main.dm", "let f (_:unit) = assert (Left.k = Right.k)\n",
		"left/Left.dm", "let k = Base.k\n", "right/Right.dm", "let k = Base.k\n", "left/Base.dm", unknown)
	p.Paths, p.Include = []string{p.path("Main.dm")}, []string{p.path("left"), p.path("right")}
	require.True(t, p.check().ok)
	p.write("right/Base.dm", unknown)
	assert.False(t, p.check().ok)
}

func TestALinkedModuleIsLoadedAsWithoutTheCache(t *testing.T) {
	p := newCachedProject(t, "a/Lib.dm", "let one = Base.one\n", "a/Base.dm", oneIsOne, "b/Base.dm", oneIsTwo, "b/Main.dm", usesOne)
	require.NoError(t, os.Symlink(p.path("a/Lib.dm"), p.path("b/Lib.dm")))
	p.Paths = []string{p.path("a"), p.path("b/Main.dm")}
	require.True(t, p.check().ok)
	p.edit("b/Main.dm", "claim", "renamed")
	assert.True(t, p.check().ok)
}

func TestACycleIsNoticed(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", oneIsOne, "Main.dm", usesOne)
	require.True(t, p.check().ok)
	p.edit("Lib.dm", "let", "open Main\nlet")
	assert.False(t, p.check().ok)
}

func TestAdmitsAreAllowedOnlyWhileAskedFor(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", "let one : int = assume (1 < 2); 1\n", "Main.dm", usesOne)
	p.AllowAdmit = true
	require.True(t, p.check().ok)
	assert.Equal(t, cachedRun{true, "", "0 files", "0 queries"}, p.check())
	p.AllowAdmit = false
	assert.False(t, p.check().ok)
}

func TestOnlyVouchesForNothingElse(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", oneIsOne+"let wrong : nat = -1\n")
	p.Only = "one"
	require.True(t, p.check().ok)
	p.Only = ""
	assert.Equal(t, cachedRun{false, "wrong", "1 file", "0 queries"}, p.check())
	p.edit("Lib.dm", "-1", "1")
	require.True(t, p.check().ok)
	p.Only = "one"
	assert.True(t, p.check().ok)
}

func TestErrorsAndWarningsInImportsAreRepeated(t *testing.T) {
	for _, remark := range []string{"let wrong : nat = -1", "let idle (x:int) : Pure int (requires x < 0 /\\ x > 0) (ensures fun _ -> True) = x", "val lone : int"} {
		p := newCachedProject(t, "Lib.dm", oneIsOne+remark, "Main.dm", usesOne)
		p.Paths = []string{p.path("Main.dm")}
		p.check()
		assert.Equal(t, "2 files", p.check().parsed, remark)
	}
}

func TestAnotherSolverOrNoSimplifierProvesAgain(t *testing.T) {
	p := newCachedProject(t, "Lib.dm", oneIsOne)
	p.check()
	p.Solver = "cvc5"
	assert.Equal(t, "one", p.check().proved)
	p.NoSimplify = true
	assert.Equal(t, "one", p.check().proved)
}

func TestRandomEditsGiveTheSameVerdictsWithTheCache(t *testing.T) {
	files, err := driver.Files([]string{filepath.Join(dmtest.Root(t), "testdata", "corpus")}, nil)
	require.NoError(t, err)
	random, operator := rand.New(rand.NewPCG(1, 1)), regexp.MustCompile(` [+<>] `)
	for _, i := range random.Perm(len(files))[:12] {
		text, err := os.ReadFile(files[i])
		require.NoError(t, err)
		name := filepath.Base(files[i])
		p := newCachedProject(t, name, string(text))
		p.Include = []string{filepath.Dir(files[i]), filepath.Join(dmtest.Root(t), "testdata", "lib")}
		p.check()
		if places := operator.FindAllIndex(text, -1); len(places) > 0 {
			at := places[random.IntN(len(places))][0] + 1
			text[at] = map[byte]byte{'+': '-', '<': '>', '>': '<'}[text[at]]
			p.write(name, string(text))
			p.check()
		}
	}
}
