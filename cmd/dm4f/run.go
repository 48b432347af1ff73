package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/interp"
	"dm4f/internal/source"
	"dm4f/internal/trial"
	"dm4f/internal/value"
	"dm4f/parser"
)

type runCommand struct {
	File string `arg:"" help:"A .dm file."`
	Expr string `arg:"" help:"A pure term, in the scope at the end of the file."`
}

func (*runCommand) Help() string {
	return `The value is printed as source. Preconditions and assertions are checked on the way. To run an effectful function, reify it and give it the effect's inputs.

Examples:

	dm4f run Counter.dm 'reify (incr ()) 41'
	dm4f run Counter.dm 'List.rev [1; 2; 3]'`
}

func (cmd *runCommand) Run(c *console, include includes) error {
	m, problems, err := loadFile(cmd.File, include)
	if err != nil {
		return err
	}
	text := source.NewFile("<expression>", strings.TrimPrefix(cmd.Expr, shield))
	expr, problem := parser.ParseExpr(text)
	if problem != nil {
		return problem
	}
	term, problem := m.Term(expr)
	if problem != nil {
		var causes []*diag.Diagnostic
		// A hint means that the name is misspelt, and not that its declaration has an error.
		if problem.Code == diag.Name && len(problem.Hints) == 0 {
			causes = blame(problems, strings.FieldsFunc(text.Text, func(r rune) bool { return strings.ContainsRune(" ()[];,", r) })...)
		}
		c.reject(append(causes, problem)...)
		return nil
	}
	result, problem := interp.Run(term, interp.Options{})
	if problem != nil {
		problem.Verdict = "" // no proof was tried
		return problem
	}
	c.out.print(value.Show(result), "\n")
	return nil
}

type testCommand struct {
	reportFlags
	Seed *uint64  `placeholder:"N" help:"Repeat the inputs of an earlier run. The default is a fresh seed."`
	Runs runCount `placeholder:"N" help:"Run each definition this many times. The default is 1000."`
}

func (*testCommand) Help() string {
	return `A failure is shrunk to a small input, and printed with the seed that finds it again. A pass is not a proof.

Examples:

	dm4f test .
	dm4f test --only pop --runs 100000 Stack.dm
	dm4f test --seed 7 Stack.dm`
}

func (cmd *testCommand) Run(ctx context.Context, c *console, include includes) error {
	p, err := loadProgram(cmd.Paths, include)
	if err != nil {
		return err
	}
	options := trial.Options{Seed: uint64(rand.Uint32()), Runs: int(cmd.Runs), Only: cmd.Only, Jobs: int(cmd.Jobs)}
	if cmd.Seed != nil {
		options.Seed = *cmd.Seed
	}
	var modules []*core.Module
	named := cmd.Only == ""
	for _, m := range p.given {
		modules, named = append(modules, m.Module.Module), named || isBroken(m, cmd.Only)
	}
	r := trial.Run(ctx, modules, options)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if !named && len(r.Definitions)+len(r.Untested) == 0 {
		return fmt.Errorf("no definition is named `%s`", cmd.Only)
	}
	r.Diagnostics = append(r.Diagnostics, p.problems...)
	r.Sort()
	return c.report(r, cmd.Format)
}
