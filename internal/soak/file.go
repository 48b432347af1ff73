package soak

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/interp"
	"dm4f/internal/load"
	"dm4f/internal/report"
	"dm4f/internal/source"
	"dm4f/internal/value"
	"dm4f/parser"
)

//go:embed Lib.dm
var library string

// runSteps is far more than any generated program takes, unless it never ends.
const runSteps = 50_000

// A file is some programs over one effect, each with its contract and with what running it showed.
type file struct {
	// texts holds the modules by path. They are never on disk.
	texts  map[string]string
	folder string
	loader *load.Loader
	runner *interp.Runner
	// samples holds the value of each text that a point may have.
	samples map[string]value.Value
	module  *load.Module
	cases   []*outcome
}

// An outcome is a program with its contract.
type outcome struct {
	*program
	text string
	// failure is from a run that the contract admits. undecided is true if some run could not tell.
	failure   *diag.Diagnostic
	undecided bool
	// malformed is an error that the front end found.
	malformed *diag.Diagnostic
}

func named(text string, index int) string {
	return strings.ReplaceAll(text, self, "c"+strconv.Itoa(index))
}

// newFile runs drafts of the programs, fits a contract to each, and runs them again with those checked.
func newFile(folder string, e *effect, programs []*program) (*file, error) {
	f := &file{folder: folder, samples: map[string]value.Value{}, runner: interp.NewRunner(interp.Options{Steps: runSteps, Contracts: true, Shared: true})}
	f.texts = map[string]string{f.path("Lib"): library + "\n" + e.source}
	f.loader = &load.Loader{Overlay: f.texts}
	f.cases = each(programs, func(p *program) *outcome {
		return &outcome{program: p, text: strings.Join(each(p.definitions(), (*definition).draft), "")}
	})
	defs, err := f.load("Draft")
	if err != nil {
		return nil, err
	}
	mains := make([]contract, len(programs))
	for i, c := range f.cases {
		if c.malformed != nil {
			continue
		}
		c.text = ""
		for _, d := range c.definitions() {
			mains[i] = d.fit(each(d.points, func(point []string) observation {
				result, _ := f.run(defs[named(d.name(), i)], point)
				return observation{point, result}
			}), c.flawed && d == c.main)
			c.text += mains[i].text
		}
	}
	if defs, err = f.load("Cases"); err != nil {
		return nil, err
	}
	for i, c := range f.cases {
		for _, point := range mains[i].points {
			if c.malformed != nil || c.failure != nil {
				break
			}
			if _, problem := f.run(defs[named(mains[i].entry, i)], point); problem != nil && problem.Code == diag.Unsupported {
				c.undecided = true
			} else if problem != nil {
				c.failure = problem.Note("The inputs are %s.", strings.Join(point, ", "))
			}
		}
	}
	return f, nil
}

func (f *file) path(module string) string { return filepath.Join(f.folder, module+".dm") }

// load makes a module of the cases as they stand, and gives its definitions by name.
func (f *file) load(name string) (defs map[string]*core.Def, err error) {
	var text strings.Builder
	text.WriteString("open Lib\n")
	for i, c := range f.cases {
		text.WriteString(named(c.text, i))
	}
	f.texts[f.path(name)] = text.String()
	if f.module, err = f.loader.Load(f.path(name)); err != nil {
		return nil, err
	}
	for _, problem := range f.module.Problems {
		c := f.cases[caseAt(problem.Span)]
		c.malformed = cmp.Or(c.malformed, problem)
	}
	defs = map[string]*core.Def{}
	for _, decl := range f.module.Decls {
		for _, def := range decl.Defs {
			defs[def.Name] = def
		}
	}
	return defs, nil
}

// caseAt is the index of the case that a place is in, which its definitions have in their names.
func caseAt(at source.Span) (index int) {
	const start = "\nlet c"
	text := at.File.Text
	text = text[strings.LastIndex(text[:min(len(text), int(at.Start)+len(start)-1)], start)+len(start):]
	digits, _, _ := strings.Cut(text, "_")
	index, _ = strconv.Atoi(digits)
	return index
}

func (f *file) run(def *core.Def, point []string) (value.Value, *diag.Diagnostic) {
	return f.runner.Apply(def, each(point, f.sample))
}

func (f *file) sample(text string) value.Value {
	if f.samples[text] == nil {
		f.samples[text] = must(f.runner.Run(must(f.module.Term(must(parser.ParseExpr(source.NewFile("sample", text)))))))
	}
	return f.samples[text]
}

func must[T any](result T, problem *diag.Diagnostic) T {
	if problem != nil {
		panic("a sample is ill-formed: " + problem.Error())
	}
	return result
}

// A verdict is what the verifier said of a case: nothing, or the errors in it.
type verdict []*diag.Diagnostic

func (v verdict) isRefuted() bool {
	return slices.ContainsFunc(v, func(d *diag.Diagnostic) bool { return d.Verdict == diag.Refuted })
}

// verify gives a verdict for each case.
func (f *file) verify(ctx context.Context, options driver.Options) ([]verdict, error) {
	options.Paths, options.Overlay = []string{f.path("Cases")}, f.texts
	r, err := driver.Check(ctx, options)
	if err != nil {
		return nil, err
	}
	verdicts := make([]verdict, len(f.cases))
	for _, d := range r.Diagnostics {
		switch {
		case d.Code.IsWarning():
		case d.Span.File.Path == f.path("Cases"):
			i := caseAt(d.Span)
			verdicts[i] = append(verdicts[i], d)
		case d.Verdict != diag.Unknown:
			return nil, fmt.Errorf("the library is rejected at `%s`: %w", d.Span.Text(), d)
		}
	}
	for _, d := range r.Definitions {
		if d.Span.File.Path == f.path("Cases") && d.Status != report.Verified && len(verdicts[caseAt(d.Span)]) == 0 {
			return nil, fmt.Errorf("`%s` is %s, with no error", d.Name, d.Status)
		}
	}
	return verdicts, nil
}

// standalone is a case as a file of its own.
func (f *file) standalone(index int) string {
	return strings.Replace(f.texts[f.path("Lib")], "module Lib\n", "", 1) + "\n" + named(f.cases[index].text, index)
}
