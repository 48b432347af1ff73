package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// commandLine is the grammar of the arguments.
type commandLine struct {
	Include includes         `short:"I" placeholder:"DIR" sep:"none" help:"Look for modules in this folder too. May be repeated."`
	Version kong.VersionFlag `help:"Show the version."`

	Check  checkCommand  `cmd:"" help:"Prove files and all that they import."`
	Test   testCommand   `cmd:"" help:"Try contracts on random inputs, with no solver."`
	Run    runCommand    `cmd:"" help:"Evaluate a pure term."`
	VC     vcCommand     `cmd:"" help:"Print the SMT-LIB script for a definition."`
	Fmt    fmtCommand    `cmd:"" help:"Format files in place."`
}

const overview = `Prove programs in effects that you define as plain monads.

Examples:

	dm4f init hello
	dm4f check hello
	dm4f run hello/Counter.dm 'reify (incr ()) 41'

The exit status is 0 if all is well, 1 if a program is rejected or a proof is undecided, and 2 if dm4f could not do its job.`

// dispatch parses the arguments, and runs the command that they name.
func dispatch(ctx context.Context, c *console, args []string) error {
	var line commandLine
	answered := false // by --help or --version
	parser := kong.Must(&line,
		kong.Name("dm4f"), kong.Description(overview), kong.Vars{"version": "dm4f " + release()},
		kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100},
		kong.Writers(c.out, c.err), kong.Exit(func(int) { answered = true }),
	)
	if len(args) == 0 {
		parser.Stdout, args = c.err, []string{"--help"}
		c.raise(trouble)
	}
	parsed, err := parser.Parse(shieldExpression(args))
	if answered {
		return nil
	}
	if misuse, ok := errors.AsType[*kong.ParseError](err); ok {
		command := "dm4f"
		if selected := misuse.Context.Selected(); selected != nil {
			command = selected.FullPath()
		}
		return fmt.Errorf("%w\nFor usage, run `%s --help`.", err, command) //nolint:staticcheck // the user reads it as it is
	}
	if err := line.Include.check(); err != nil {
		return err
	}
	parsed.BindTo(ctx, (*context.Context)(nil))
	return parsed.Run(c, line.Include)
}

// shield marks an argument as no flag. No real argument can hold it.
const shield = "\x00"

// shieldExpression keeps the `-1` of `dm4f run FILE -1` from being read as a flag.
func shieldExpression(args []string) []string {
	args, running := slices.Clone(args), false
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-I" || arg == "--include":
			i++
		case arg == "-h" || strings.HasPrefix(arg, "-I") || strings.HasPrefix(arg, "--"):
		case !running && arg != "run":
			return args
		case strings.HasPrefix(arg, "-") && !strings.HasSuffix(arg, ".dm"):
			args[i] = shield + arg
		default:
			running = true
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

// A count is a whole number above zero. It is zero if its flag is left out.
type count int

func (n *count) UnmarshalText(text []byte) error {
	value, err := strconv.ParseInt(string(text), 10, 32)
	if err != nil || value < 1 {
		return fmt.Errorf("expected a whole number from 1 to %d, not %q", math.MaxInt32, text)
	}
	*n = count(value)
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
