package report_test

import (
	"fmt"
	"strings"
	"time"

	"dm4f/internal/diag"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

const counterText = `module Counter
open St
assume val limit : nat

let incr () : COUNTER unit = COUNTER?.put (COUNTER?.get () + 1)

let backwards () : COUNTER unit (ensures fun n0 (_, n1) -> n1 > n0) =
  COUNTER?.put (COUNTER?.get () - 1)

let twice () : COUNTER unit (requires fun n -> n > 0) = take (); take ()

let cubes (x y z:pos) : Lemma (x*x*x + y*y*y <> z*z*z) = ()

let never (x:int) : Pure int (requires x < x) = x
let ) = 1
`

// find is the span of the first occurrence of a text.
func find(file *source.File, text string) source.Span {
	start := strings.Index(file.Text, text)
	if start < 0 {
		panic("no " + text + " in " + file.Path)
	}
	return source.Span{File: file, Start: int32(start), End: int32(start + len(text))}
}

func bindings(namesAndValues ...string) []diag.Binding {
	var all []diag.Binding
	for i := 0; i < len(namesAndValues); i += 2 {
		all = append(all, diag.Binding{Name: namesAndValues[i], Value: namesAndValues[i+1]})
	}
	return all
}

func obligation(d *diag.Diagnostic, definition string, verdict diag.Verdict, example *diag.Counterexample) *diag.Diagnostic {
	d.Definition, d.Verdict, d.Counterexample = definition, verdict, example
	return d
}

func definition(file *source.File, name string, status report.Status) report.Definition {
	return report.Definition{Name: name, Span: find(file, name), Status: status, Took: 12 * time.Millisecond}
}

func success() *report.Report {
	file := source.NewFile("/project/Counter.dm", counterText)
	cached := definition(file, "twice", report.Verified)
	cached.Cached = true
	return &report.Report{
		Files:       []*source.File{file},
		Definitions: []report.Definition{definition(file, "limit", report.Assumed), definition(file, "incr", report.Verified), cached},
		Axioms:      []report.Axiom{{Name: "limit", Span: find(file, "limit")}},
	}
}

func backwards(file *source.File) *diag.Diagnostic {
	body := find(file, "COUNTER?.put (COUNTER?.get () - 1)")
	d := diag.New(diag.Postcondition, body, "`backwards` does not meet its postcondition").Also(find(file, "n1 > n0"), "this clause is false")
	return obligation(d, "backwards", diag.Refuted, &diag.Counterexample{
		Inputs:    bindings("n0", "0", "l", "[3; -1]"),
		Confirmed: true,
		Path:      []diag.Label{{Span: find(file, "COUNTER?.get () -"), Message: "`get` gives 0"}, {Span: body, Message: "the state becomes -1"}},
		Values:    bindings("n1", "-1"),
	})
}

func failure() *report.Report {
	file := source.NewFile("/project/Counter.dm", counterText)
	library := source.NewFile("/project/lib/St.dm", "let take () : COUNTER unit (requires fun n -> n > 0) = decr ()\n")
	call := diag.New(diag.Precondition, find(file, "take ()\n"), "this call may not meet the precondition of `take`").
		Also(find(library, "n > 0"), "required here").
		Note("The code may be right: the contract of `take` does not say what `n1 = n0 - 1` leaves in the state.").
		Hint("Add an `ensures` to `take`.")
	never := diag.New(diag.Vacuous, find(file, "x < x"), "nothing satisfies this precondition")
	never.Definition = "never"
	return &report.Report{
		Files: []*source.File{file, library},
		Definitions: []report.Definition{
			definition(file, "incr", report.Verified), definition(file, "backwards", report.Failed),
			definition(file, "twice", report.Failed), definition(file, "cubes", report.Unknown),
			definition(file, "never", report.Verified), definition(library, "take", report.Verified),
		},
		Diagnostics: []*diag.Diagnostic{
			diag.New(diag.Limit, source.Span{}, "there are too many modules"),
			backwards(file),
			obligation(call, "twice", diag.Refuted, &diag.Counterexample{Inputs: bindings("n", "1")}),
			obligation(diag.New(diag.Postcondition, find(file, "x*x*x + y*y*y <> z*z*z"), "`cubes` was not proved"), "cubes", diag.Unknown, nil),
			never,
			diag.New(diag.Syntax, find(file, ") = 1"), "expected a name, found `)`"),
		},
	}
}

func tested() *report.Report {
	file := source.NewFile("/project/Counter.dm", counterText)
	return &report.Report{
		Files:       []*source.File{file},
		Definitions: []report.Definition{definition(file, "incr", report.Passed)},
		Untested:    []report.Untested{{Name: "never", Span: find(file, "never"), Reason: "no input met its precondition"}},
		Testing:     &report.Testing{Seed: 1<<63 + 1, Runs: 100},
	}
}

func testFailure() *report.Report {
	r := tested()
	r.Testing.Seed = 7
	r.Definitions = append(r.Definitions, definition(r.Files[0], "backwards", report.Failed))
	r.Diagnostics = append(r.Diagnostics, backwards(r.Files[0]))
	return r
}

// awkward is text that has a meaning in one of the formats, or to a terminal.
const awkward = "a\"<b>&]]>%0A,{0}[x](1)\\\x1b[2J\x00\xff\u202e\r\n::error::b"

func escapes() *report.Report {
	file := source.NewFile("/project/a:b c,%#?é\n.dm", "let x = \""+awkward+"\"\n")
	span := find(file, awkward)
	d := diag.New(diag.Assertion, span, "%s", awkward).Also(span, awkward).Note("%s", awkward)
	example := &diag.Counterexample{Inputs: bindings(awkward, awkward, "_", "1", "_", "2"), Confirmed: true, Path: d.Related}
	return &report.Report{
		Files:       []*source.File{file},
		Definitions: []report.Definition{{Name: awkward, Span: span, Status: report.Failed}},
		Diagnostics: []*diag.Diagnostic{obligation(d, awkward, diag.Refuted, example)},
		Axioms:      []report.Axiom{{Name: awkward, Span: span}},
	}
}

// layouts has a diagnostic for each way in which source lines are hard to show.
func layouts() *report.Report {
	r := &report.Report{}
	add := func(message, text, marked string, related ...string) {
		file := source.NewFile("A.dm", text)
		d := diag.New(diag.Type, find(file, marked), "%s", message)
		for _, other := range related {
			d.Also(find(file, other), "a related place")
		}
		r.Diagnostics = append(r.Diagnostics, d)
	}
	last := func() *diag.Diagnostic { return r.Diagnostics[len(r.Diagnostics)-1] }
	add("tabs", "let f x =\n\tif x\tthen 1 else 2", "then")
	add("wide and combining characters", "let 名前 = \"e\u0301👩‍👩‍👧\" ^ 変数 ^ y", "変数", "y")
	add("two lines", "let f x = g (x +\n    1) 2\n", "(x +\n    1)", "g")
	arms := "match x with\n  | A -> 1\n\n  | B -> 2\n  | C -> 3\n  | D -> 4"
	add("many lines", "let f x =\n  "+arms+"\n", arms, "f x")
	add("near and far", "let a = 1\nlet b = 2\nlet c = 3\n"+strings.Repeat("\n", 100)+"let d = 4\n", "c", "a", "d")
	long := "let l = [first; " + strings.Repeat("0; ", 500) + "middle; near; " + strings.Repeat("0; ", 500) + "last]"
	add("a long line", long, "middle", "first", "near", "last")
	add("a long span", long, long[8:])
	add("the end of a file", "let x =", "=")
	last().Span.Start++
	add("an empty file", "", "")
	add("a message that is too long for one line is wrapped, but `code in quotes` is kept together", "x", "x")
	last().Note("expected:\n  int -> int\nfound:\n  bool")
	add("a long path", "x", "x")
	d := last()
	d.Counterexample = &diag.Counterexample{Confirmed: true}
	for i := range 1000 {
		d.Counterexample.Path = append(d.Counterexample.Path, diag.Label{Span: d.Span, Message: fmt.Sprint("the state becomes ", i+1)})
	}
	add("refuted with no counterexample", "x", "x")
	last().Verdict = diag.Refuted
	return r
}
