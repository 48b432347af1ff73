package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// A command has its flags and arguments as the fields of grammar, which also has the methods Run and Help.
type command struct {
	name, summary string
	grammar       kong.HelpProvider
}

func commands() []command {
	return []command{
		{"check", "Prove files and all that they import.", &checkCommand{}},
		{"test", "Try contracts on random inputs, with no solver.", &testCommand{}},
		{"run", "Evaluate a pure term.", &runCommand{}},
		{"derive", "Print the WP calculus of an effect.", &deriveCommand{}},
		{"wp", "Print the inferred contract of a function.", &wpCommand{}},
		{"vc", "Print the SMT-LIB script for a definition.", &vcCommand{}},
		{"fmt", "Format files in place.", &fmtCommand{}},
		{"init", "Write a small project, with a CI workflow.", &initCommand{}},
		{"explain", "Explain an error code, with an example and its repair.", &explainCommand{}},
		{"lsp", "Serve an editor.", &lspCommand{}},
		{"completion", "Print a completion script for bash, zsh or fish.", &completionCommand{}},
	}
}

// globalFlags work with every command, before or after its name.
type globalFlags struct {
	Include includes         `short:"I" placeholder:"DIR" sep:"none" help:"Look for modules in this folder too. May be repeated."`
	Version kong.VersionFlag `help:"Show the version."`
}

const overview = `Prove programs in effects that you define as plain monads.

Examples:

	dm4f init hello
	dm4f check hello
	dm4f run hello/Counter.dm 'reify (incr ()) 41'

The exit status is 0 if all is well, 1 if a program is rejected or a proof is undecided, and 2 if dm4f could not do its job.`

func newParser(globals *globalFlags, offered []command) *kong.Kong {
	options := []kong.Option{
		kong.Name("dm4f"), kong.Description(overview), kong.Vars{"version": "dm4f " + release()},
		kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100},
	}
	for _, c := range offered {
		options = append(options, kong.DynamicCommand(c.name, c.summary, "", c.grammar))
	}
	return kong.Must(globals, options...)
}

// dispatch parses the arguments, and runs the command that they name.
func dispatch(ctx context.Context, c *console, args []string) error {
	offered, name := commands(), commandName(args)
	// Reading the grammars of all commands takes as long as a small check.
	if i := slices.IndexFunc(offered, func(c command) bool { return c.name == name }); i >= 0 {
		offered = offered[i : i+1]
	}
	var globals globalFlags
	parser := newParser(&globals, offered)
	answered := false // by --help or --version
	parser.Stdout, parser.Exit = c.out.to, func(int) { answered = true }
	switch {
	case len(args) == 0:
		parser.Stdout, args = c.err.to, []string{"--help"}
		c.raise(trouble)
	case args[0] == "help":
		return dispatch(ctx, c, slices.Concat(args[1:], []string{"--help"}))
	case name == "run":
		args = shieldExpression(args)
	}
	parsed, err := parser.Parse(args)
	switch {
	case answered:
		return nil
	case err != nil:
		return misuse(err, offered)
	}
	if err := globals.Include.check(); err != nil {
		return err
	}
	parsed.BindTo(ctx, (*context.Context)(nil))
	return parsed.Run(c, globals.Include)
}

// commandName is the first argument that is neither a flag nor the folder of an -I.
func commandName(args []string) string {
	for i := 0; i < len(args); i++ {
		if args[i] == "-I" || args[i] == "--include" {
			i++
		} else if !strings.HasPrefix(args[i], "-") {
			return args[i]
		}
	}
	return ""
}

func misuse(err error, offered []command) error {
	help := "dm4f --help"
	if len(offered) == 1 {
		help = "dm4f " + offered[0].name + " --help"
	}
	return fmt.Errorf("%s\nFor usage, see `%s`", strings.ReplaceAll(err.Error(), shield, ""), help)
}

// shield marks an argument as no flag. No real argument can hold it.
const shield = "\x00"

// shieldExpression keeps the `-1` of `dm4f run FILE -1` from being read as a flag.
func shieldExpression(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		isFlag := arg == "-h" || strings.HasPrefix(arg, "-I") || strings.HasPrefix(arg, "--")
		if strings.HasPrefix(arg, "-") && !isFlag && !strings.HasSuffix(arg, ".dm") {
			args[i] = shield + arg
		}
	}
	return args
}

// includes are the -I folders.
type includes []string

func (folders includes) check() error {
	for _, folder := range folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return fmt.Errorf("-I: there is no folder %q", folder)
		}
	}
	return nil
}

// A runCount or a jobCount is zero only if its flag is left out.
type (
	runCount int
	jobCount int
)

func (n *runCount) UnmarshalText(text []byte) error { return parseCount(n, text, 1_000_000_000) }

// UnmarshalText keeps a slip of the finger from filling the machine with workers and solvers.
func (n *jobCount) UnmarshalText(text []byte) error { return parseCount(n, text, 1024) }

func parseCount[N ~int](n *N, text []byte, most int) error {
	value, err := strconv.Atoi(string(text))
	if err != nil || value < 1 || value > most {
		return fmt.Errorf("expected a whole number from 1 to %d, not %q", most, text)
	}
	*n = N(value)
	return nil
}

// seconds is a time above zero. It is zero if its flag is left out.
type seconds time.Duration

func (s *seconds) UnmarshalText(text []byte) error {
	const least, most = 0.001, 1_000_000
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || math.IsNaN(value) || value < least || value > most {
		return fmt.Errorf("expected a number of seconds from %g to %d, not %q", least, most, text)
	}
	*s = seconds(value * float64(time.Second))
	return nil
}
