package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"syscall"

	"golang.org/x/term"

	"dm4f/internal/diag"
	"dm4f/internal/report"
)

// A console is where a command writes. What it produces goes to out, and all else to err.
type console struct {
	out, err *stream
	// status is the worst that has happened so far.
	status int
}

func newConsole(stdout, stderr io.Writer) *console {
	return &console{out: &stream{to: stdout}, err: &stream{to: stderr}}
}

func (c *console) raise(status int) { c.status = max(c.status, status) }

// judge sets the exit status that some diagnostics call for.
func (c *console) judge(problems []*diag.Diagnostic) {
	for _, d := range problems {
		switch {
		case d.Code == diag.Internal:
			c.raise(trouble)
		case !d.Code.IsWarning():
			c.raise(rejected)
		}
	}
}

// report writes the result of a check or a test.
func (c *console) report(r *report.Report, format report.Format) error {
	if c.judge(r.Diagnostics); r.TestedNothing() {
		c.raise(trouble)
	} else if !r.OK() {
		c.raise(rejected)
	}
	return report.Write(c.out, r, format, c.out.style())
}

// reject says why a command has nothing to write.
func (c *console) reject(problems ...*diag.Diagnostic) {
	c.judge(problems)
	_ = report.WriteProblems(c.err, problems, c.err.style()) // the stream keeps its own failure
}

// complain tells of an error, if there is one.
func (c *console) complain(err error) {
	if problem, located := errors.AsType[*diag.Diagnostic](err); located {
		c.reject(problem)
	} else if err != nil {
		c.raise(trouble)
		c.err.print("dm4f: ", report.Harmless(err.Error()), "\n")
	}
}

// A stream is standard output or standard error. It keeps its first failure for the end of the run.
type stream struct {
	to     io.Writer
	broken error
}

func (s *stream) Write(text []byte) (int, error) {
	if s.broken == nil {
		_, s.broken = s.to.Write(text)
	}
	return len(text), nil
}

func (s *stream) print(parts ...string) {
	for _, part := range parts {
		_, _ = io.WriteString(s, part)
	}
}

// failure is nil if the reader has only gone away, as `head` does.
func (s *stream) failure() error {
	if s.broken == nil || errors.Is(s.broken, syscall.EPIPE) {
		return nil
	}
	return fmt.Errorf("the output is incomplete: %w", s.broken)
}

// terminal reports whether the stream is a terminal that obeys escape sequences, and how wide.
func (s *stream) terminal() (width int, ok bool) {
	file, isFile := s.to.(*os.File)
	if !isFile || os.Getenv("TERM") == "dumb" {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}

func (s *stream) style() report.Options {
	options := report.Plain()
	options.Version = release()
	if width, ok := s.terminal(); ok {
		options.Width, options.Color = width, os.Getenv("NO_COLOR") == ""
	}
	return options
}

// release is the linker's version, or else the one that `go install` recorded.
func release() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "dev"
}
