package main

import (
	"context"
	"time"

	"dm4f"
	"dm4f/internal/driver"
	"dm4f/internal/report"
	"dm4f/internal/watch"
)

// reportFlags are those of the commands that end in a report.
type reportFlags struct {
	Paths  []string      `arg:"" name:"path" help:"A file, or a folder to search for .dm files."`
	Format report.Format `enum:"text,json,sarif,junit,github" default:"text" placeholder:"FORMAT" help:"One of text (the default), json, sarif, junit and github."`
	Only   string        `placeholder:"NAME" help:"Take just this definition: name or Module.name."`
	Jobs   jobCount      `short:"j" placeholder:"N" help:"Work on this many definitions at once. The default is one for each processor."`
}

type solverFlag struct {
	Solver string `placeholder:"SOLVER" help:"z3 (the default), cvc5, or the path of either."`
}

// proofFlags are those of the commands that make obligations.
type proofFlags struct {
	solverFlag
	Timeout    seconds `placeholder:"SECONDS" help:"Stop the solver after this long on one query. The default is 10."`
	NoSimplify bool    `help:"Leave every obligation to the solver."`
}

type checkCommand struct {
	reportFlags
	proofFlags
	AllowAdmit bool   `help:"Take admit () and assume as axioms, not as errors."`
	NoCache    bool   `help:"Neither read nor write the proof cache."`
	CacheDir   string `placeholder:"DIR" help:"Keep the proof cache in this folder."`
	Timings    bool   `help:"Show the time of each phase, and the slowest definitions."`
	Watch      bool   `short:"w" help:"Check again whenever a file changes, until interrupted."`
}

func (*checkCommand) Help() string {
	return `Examples:

	dm4f check .
	dm4f check --watch -I lib src
	dm4f check --only pop Stack.dm
	dm4f check --format sarif . > dm4f.sarif`
}

func (cmd *checkCommand) Run(ctx context.Context, c *console, include includes) error {
	if cmd.Watch {
		return cmd.watch(ctx, c, include)
	}
	return cmd.once(ctx, c, include, dm4f.Check)
}

type checkFunc func(context.Context, dm4f.Options) (*dm4f.Report, error)

func (cmd *checkCommand) once(ctx context.Context, c *console, include includes, check checkFunc) error {
	progress, erase := showProgress(c.err)
	r, err := check(ctx, dm4f.Options{
		Paths: cmd.Paths, Include: include, Only: cmd.Only, Jobs: int(cmd.Jobs),
		Solver: cmd.Solver, Timeout: time.Duration(cmd.Timeout), NoSimplify: cmd.NoSimplify,
		AllowAdmit: cmd.AllowAdmit, NoCache: cmd.NoCache, CacheDir: cmd.CacheDir, Progress: progress,
	})
	if erase(); err != nil {
		return err
	}
	if err := c.report(r, cmd.Format); err != nil || !cmd.Timings {
		return err
	}
	return report.WriteTimings(c.err, r, c.err.style())
}

func (cmd *checkCommand) watch(ctx context.Context, c *console, include includes) error {
	_, onScreen := c.out.terminal()
	started := false
	var checker dm4f.Checker
	defer checker.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return watch.Run(ctx, cmd.Paths, include, func(ctx context.Context) error {
		if onScreen && started {
			c.out.print(clearScreen)
		}
		err := guarded(func() error { return cmd.once(ctx, c, include, checker.Check) })
		// Trouble at the start is a mistake in the command. Later, it is a file on the move.
		if ctx.Err() != nil || err != nil && !started {
			return err
		}
		started = true
		c.complain(err)
		if c.out.broken != nil {
			stop()
			return nil
		}
		c.err.print("[", time.Now().Format(time.TimeOnly), "] watching for changes; Ctrl-C stops\n")
		return nil
	})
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
	if err := requireFile(cmd.File); err != nil {
		return err
	}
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
