// Package soak looks for wrong verdicts, by comparing the verifier with the interpreter on random programs.
//
// A random contract is nearly always plainly false, and tests nothing. So a case begins as a function
// with no contract, written by typed rules over a random effect. It is run at a few points, which are
// all of its inputs where that can be arranged. Then a contract is fitted to what happened: the
// precondition shuts out just the points that failed, and the postcondition states the results. Half
// of the contracts are then spoiled at a single point. A verifier that misjudges one value, loses one
// path or forgets one obligation gets one of the two kinds wrong.
//
// The truth is not taken from that construction: the finished case is run again, with its contracts
// checked. Many cases share a file, and so a solver process. Some files get a second opinion, from
// another solver or without the simplifier. A case on which any two disagree is made small.
package soak

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/trial"
)

// FileSize is how many cases share an effect and a solver process.
const FileSize = 200

// Of every secondOpinionEvery files, one also goes to cvc5, and one is also checked without the simplifier.
const secondOpinionEvery = 10

// A Batch is one file's worth of cases, which its seed and its number determine.
type Batch struct {
	Seed   uint64
	Number int
	// Folder is where its modules are taken to be. Nothing is written there.
	Folder string
}

// A Tally counts cases by what became of them.
type Tally map[string]int

// A Finding is a disagreement.
type Finding struct {
	// Case counts from the start of the run. Kind says who disagrees, and Detail what they said.
	Case         int
	Kind, Detail string
	// Source is a file that shows it.
	Source string
}

// An opinion is a way to run the verifier.
type opinion struct {
	name    string
	options driver.Options
}

func (b Batch) opinions() []opinion {
	first := driver.Options{NoCache: true, Jobs: 1, Timeout: time.Second}
	second := first
	switch b.Number % secondOpinionEvery {
	case 0:
		second.Solver = "cvc5"
		return []opinion{{"z3", first}, {"cvc5", second}}
	case 1:
		second.NoSimplify = true
		return []opinion{{"z3", first}, {"unsimplified", second}}
	}
	return []opinion{{"z3", first}}
}

// Run checks the first few cases of a batch, and adds them to a tally. The first finding of each kind is made small.
func (b Batch) Run(ctx context.Context, cases int, tally Tally) ([]Finding, error) {
	g := newGenerator(rand.New(rand.NewPCG(b.Seed, uint64(b.Number))))
	programs := make([]*program, cases)
	for i := range programs {
		programs[i] = g.program()
	}
	findings, err := b.judge(ctx, g.effect, programs, tally)
	for i, found := range findings {
		if err == nil && slices.IndexFunc(findings, func(other Finding) bool { return other.Kind == found.Kind }) == i {
			findings[i], err = b.shrink(ctx, g.effect, programs[found.Case], found)
		}
		findings[i].Case = b.Number*FileSize + found.Case
	}
	return findings, err
}

// judge gives at most one finding for each program, with its index as the case.
func (b Batch) judge(ctx context.Context, e *effect, programs []*program, tally Tally) (findings []Finding, err error) {
	f, err := newFile(b.Folder, e, programs)
	if err != nil {
		return nil, err
	}
	opinions := b.opinions()
	verdicts := make([][]verdict, len(opinions))
	for i, o := range opinions {
		if verdicts[i], err = f.verify(ctx, o.options); err != nil {
			return nil, fmt.Errorf("%s, on %s: %w", o.name, e, err)
		}
	}
	for i, c := range f.cases {
		said := each(verdicts, func(all []verdict) verdict { return all[i] })
		if c.malformed == nil && c.failure == nil && c.main.extent == unbounded && len(said[0]) == 0 {
			c.failure = f.tryAtRandom(ctx, i, b.Seed)
		}
		tally.add(c, opinions, said)
		if kind, evidence := c.disagreement(opinions, said); kind != "" {
			detail := fmt.Sprintf("%v, at %#q. %s", evidence, evidence.Span.Text(), strings.Join(evidence.Notes, " "))
			findings = append(findings, Finding{Case: i, Kind: kind, Detail: detail, Source: f.standalone(i)})
		}
	}
	return findings, nil
}

// tryAtRandom looks beyond the points for an input on which a case fails.
func (f *file) tryAtRandom(ctx context.Context, index int, seed uint64) *diag.Diagnostic {
	const runs = 20
	decls := slices.DeleteFunc(slices.Clone(f.module.Decls), func(decl *core.Decl) bool { return caseAt(decl.Span) != index })
	r := trial.Run(ctx, []*core.Module{{File: f.module.File, Decls: decls}}, trial.Options{Seed: seed, Runs: runs, Jobs: 1})
	return cmp.Or(r.Diagnostics...)
}

// isExhaustive reports whether the runs cover all that the verifier is asked.
func (c *outcome) isExhaustive() bool {
	return c.main.extent != unbounded && c.traits()&modular == 0 && !c.undecided
}

func (c *outcome) disagreement(opinions []opinion, said []verdict) (kind string, evidence *diag.Diagnostic) {
	if c.malformed != nil {
		return "a generated program is refused as " + string(c.malformed.Code), c.malformed
	}
	verifiedBy := slices.IndexFunc(said, func(v verdict) bool { return len(v) == 0 })
	if verifiedBy >= 0 && c.failure != nil {
		return "UNSOUND: a run fails, yet it is verified by " + opinions[verifiedBy].name, c.failure
	}
	isTrue := c.isExhaustive() && c.failure == nil
	for i, v := range said {
		for _, d := range v {
			switch name := opinions[i].name; {
			case d.Verdict == "" && (d.Code != diag.Limit || c.traits()&hard == 0):
				return "the verifier breaks down with " + name, d
			case d.Verdict == diag.Refuted && verifiedBy >= 0:
				return opinions[verifiedBy].name + " verifies what is refuted by " + name, d
			case d.Verdict == diag.Refuted && isTrue:
				return "every run passes, yet it is refuted by " + name, d
			case isTrue && i == 0 && c.traits()&hard == 0 && !ranOutOfTime(d):
				return "every run passes, yet it is left open by " + name, d
			}
		}
	}
	return "", nil
}

// ranOutOfTime tells of the machine's load, and not of the verifier.
func ranOutOfTime(d *diag.Diagnostic) bool {
	return slices.ContainsFunc(d.Notes, func(note string) bool { return strings.Contains(note, "did not answer within") })
}

func (t Tally) add(c *outcome, opinions []opinion, said []verdict) {
	t["cases"]++
	for name, holds := range map[string]bool{
		"fail when run": c.failure != nil, "run on all inputs": c.isExhaustive(), "undecided when run": c.undecided,
		"effectful":                    c.traits()&effectful != 0,
		"true and exhausted, but open": c.isExhaustive() && c.failure == nil && len(said[0]) > 0,
	} {
		if holds {
			t[name]++
		}
	}
	for i, v := range said {
		switch name := opinions[i].name; {
		case len(v) == 0:
			t[name+" verified"]++
		case v.isRefuted():
			t[name+" refuted"]++
		default:
			t[name+" unknown"]++
		}
	}
}
