// Package trial tests definitions on seeded random inputs, with no solver.
//
// The interpreter draws inputs that meet a definition's types and precondition, and runs it with its
// contract checked. This package decides what to try and for how long. Sizes cycle from small to large,
// and are capped once a run takes too long. Some runs are steered: they pick a path through the body
// first, which finds the branch that one input in a million takes. Each definition has a random stream
// of its own, so its result depends on the seed alone, and not on the other definitions or on Jobs.
package trial

import (
	"cmp"
	"context"
	"hash/fnv"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/report"
)

// DefaultRuns is how many times a definition must pass.
const DefaultRuns = 1000

// Options say what to test.
type Options struct {
	Seed uint64
	// Runs is the number of runs for each definition. Zero means DefaultRuns.
	Runs int
	// Only is the name of the one definition to test, with or without its module. Empty means all.
	Only string
	// Jobs is how many definitions are tested at once. Zero means one for each processor.
	Jobs int
}

// A finding is what testing one definition showed: a problem, or a reason why it is untested, or neither.
type finding struct {
	def      *core.Def
	passes   int
	problem  *diag.Diagnostic
	untested string
	took     time.Duration
}

// Run tests each definition of the modules that has something to check. Their imports are not tested.
func Run(ctx context.Context, modules []*core.Module, options Options) *report.Report {
	findings := plan(modules, options.Only)
	var group errgroup.Group
	group.SetLimit(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)))
	for _, f := range findings {
		if f.untested == "" {
			group.Go(func() error {
				f.test(ctx, options)
				return nil
			})
		}
	}
	_ = group.Wait() // a problem is a finding, not an error

	r := &report.Report{Testing: &report.Testing{Seed: options.Seed}}
	for _, module := range modules {
		r.Files = append(r.Files, module.File)
	}
	for _, f := range findings {
		f.addTo(r)
	}
	r.Sort()
	return r
}

func plan(modules []*core.Module, only string) []*finding {
	var findings []*finding
	for _, module := range modules {
		for _, decl := range module.Decls {
			for _, def := range decl.Defs {
				named := only == def.Name || only == def.Module+"."+def.Name
				written := def.Role == core.Ordinary || def.Role == core.Axiom && def.Builtin == ""
				if written && (named || only == "" && (decl.Broken || hasObligations(def))) {
					findings = append(findings, &finding{def: def, untested: obstacle(decl, def)})
				}
			}
		}
	}
	return findings
}

func (f *finding) test(ctx context.Context, options Options) {
	start := time.Now()
	defer func() {
		f.took = time.Since(start)
		if thrown := recover(); thrown != nil {
			f.problem = diag.New(diag.Internal, f.def.Span, "dm4f failed while it tested `%s`: %v", f.def.Name, thrown)
			f.problem.Definition = f.def.Name
		}
	}()
	subject := interp.NewSubject(f.def, stream(options.Seed, f.def))
	c := newCampaign(subject, cmp.Or(options.Runs, DefaultRuns), f.def)
	for ctx.Err() == nil && c.goesOn() {
		if outcome, found := c.next(c.size(), interp.ThoroughShrink, func(interp.Trial) bool { return true }); found {
			outcome = c.least(ctx, outcome)
			f.problem = outcome.Problem
			f.problem.Definition = f.def.Name
			f.problem.Counterexample = &diag.Counterexample{
				Inputs: interp.Inputs(f.def, outcome.Args), Confirmed: true, Path: outcome.Path, Values: outcome.Values,
			}
			return
		}
	}
	if f.passes, f.untested = c.passes, c.whyUntested(); ctx.Err() != nil {
		f.untested = "testing was interrupted"
	}
}

func stream(seed uint64, def *core.Def) *rand.PCG {
	name := fnv.New64a()
	name.Write([]byte(def.Name))
	return rand.NewPCG(seed, name.Sum64())
}

func (f *finding) addTo(r *report.Report) {
	if f.untested != "" {
		r.Untested = append(r.Untested, report.Untested{Name: f.def.Name, Span: f.def.Span, Reason: f.untested})
		return
	}
	status := report.Passed
	if f.problem != nil {
		status = report.Failed
		// A fault in a callee fails its callers too, but is told once.
		if !slices.ContainsFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return d.Code == f.problem.Code && d.Span == f.problem.Span }) {
			r.Diagnostics = append(r.Diagnostics, f.problem)
		}
	}
	r.Testing.Runs += f.passes
	r.Definitions = append(r.Definitions, report.Definition{Name: f.def.Name, Span: f.def.Span, Status: status, Took: f.took})
}
