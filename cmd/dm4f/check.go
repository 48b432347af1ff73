package main

import (
	"context"
	"time"

	"dm4f"
	"dm4f/internal/driver"
	"dm4f/internal/report"
)

// reportFlags are those of the commands that end in a report.
type reportFlags struct {
	Paths  []string      `arg:"" name:"path" help:"A file, or a folder to search for .dm files."`
	Format report.Format `enum:"text,json,sarif,junit,github" default:"text" placeholder:"FORMAT" help:"One of text (the default), json, sarif, junit and github."`
	Only   string        `placeholder:"NAME" help:"Take just this definition: name or Module.name."`
	Jobs   count         `short:"j" placeholder:"N" help:"Work on this many definitions at once. The default is one for each processor."`
}

// proofFlags are those of the commands that make obligations.
type proofFlags struct {
	Solver     string  `placeholder:"SOLVER" help:"z3 (the default), cvc5, or the path of either."`
	Timeout    seconds `placeholder:"SECONDS" help:"Stop the solver after this long on one query. The default is 10."`
	NoSimplify bool    `help:"Leave every obligation to the solver."`
}

type checkCommand struct {
	reportFlags
	proofFlags
	AllowAdmit bool   `help:"Take admit () and assume as axioms, not as errors."`
	NoCache    bool   `help:"Neither read nor write the proof cache."`
	CacheDir   string `placeholder:"DIR" help:"Keep the proof cache in this folder."`
}

func (*checkCommand) Help() string {
	return `Examples:

	dm4f check .
	dm4f check --watch -I lib src
	dm4f check --only pop Stack.dm
	dm4f check --format sarif . > dm4f.sarif`
}

func (cmd *checkCommand) Run(ctx context.Context, c *console, include includes) error {
	r, err := dm4f.Check(ctx, dm4f.Options{
		Paths: cmd.Paths, Include: include, Only: cmd.Only, Jobs: int(cmd.Jobs),
		Solver: cmd.Solver, Timeout: time.Duration(cmd.Timeout), NoSimplify: cmd.NoSimplify,
		AllowAdmit: cmd.AllowAdmit, NoCache: cmd.NoCache, CacheDir: cmd.CacheDir,
	})
	if err != nil {
		return err
	}
	return c.report(r, cmd.Format)
}

type vcCommand struct {
	File string `arg:"" help:"A .dm file."`
	Name string `arg:"" help:"A definition in it, or in a module that it imports."`
	proofFlags
}

func (*vcCommand) Help() string {
	return `The script runs on its own, and "unsat" means that every obligation holds.

Example:

	dm4f vc Stack.dm pop | z3 -in`
}

func (cmd *vcCommand) Run(ctx context.Context, c *console, include includes) error {
	script, failed, err := driver.Script(ctx, driver.Options{
		Paths: []string{cmd.File}, Include: include, Only: cmd.Name, NoCache: true,
		Solver: cmd.Solver, Timeout: time.Duration(cmd.Timeout), NoSimplify: cmd.NoSimplify,
	})
	if failed != nil {
		c.reject(blame(failed.Diagnostics, cmd.Name)...)
	}
	c.out.print(script)
	return err
}
