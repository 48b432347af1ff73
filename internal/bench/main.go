// Command bench times dm4f, whole process, on generated programs and on some of the examples.
//
// A row is one job at two sizes, the second ten times the first, so the table shows how cost grows.
// Every run must give the right answer, or it has no time. Where a job is also written for Why3,
// Dafny or Z3, and that tool is installed, it runs too.
//
//	go run ./internal/bench [flags] [PATTERN...]
//
// A pattern is a regular expression that selects rows by name. The output is Markdown.
package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// A bench is one run of the benchmark, and its flags.
type bench struct {
	Patterns []string      `arg:"" optional:"" help:"Regular expressions for the names of the rows to run."`
	Binary   string        `help:"The dm4f to time. By default it is built from this checkout." type:"existingfile"`
	Seed     uint64        `help:"Chooses the constants in the programs, and the random stacks." default:"1"`
	Limit    time.Duration `help:"The longest that one run may take." default:"20s"`
	NoPeers  bool          `help:"Time dm4f alone."`
	Worst    bool          `help:"Show each shape in only the effect whose time grows most."`
	Keep     string        `help:"Leave the generated files in this folder." type:"path"`
	List     bool          `help:"Name the rows, and run nothing."`

	// root is the folder of the checkout.
	root string
}

// A row is one kind of job.
type row struct {
	name string
	// sizes has two elements, or one for a job that is not generated.
	sizes []int
	job   func(n int, random *rand.Rand) job
}

// A section is the rows of one table.
type section struct {
	title string
	rows  []row
	// compared is true if its jobs are written for other tools too.
	compared bool
}

func tenfold(n int) []int { return []int{n, 10 * n} }

func main() {
	var b bench
	command := kong.Parse(&b, kong.Name("bench"), kong.Description("Time dm4f, and its peers where they are installed."))
	command.FatalIfErrorf(b.run())
}

func (b *bench) sections() []section {
	return []section{
		{"Beside other tools", slices.Concat(raceRows(), exampleRows(b.root)), true},
		{"A project", projectRows(), false},
		{"Commands", commandRows(), false},
		{"Shapes", shapeRows(b.Seed), false},
	}
}

func (b *bench) run() (err error) {
	wanted, err := regexp.Compile(strings.Join(b.Patterns, "|"))
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "dm4f-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if err := b.prepare(scratch); err != nil {
		return err
	}
	var selected int
	var wrong []error
	for _, s := range b.sections() {
		s.rows = slices.DeleteFunc(s.rows, func(r row) bool { return !wanted.MatchString(r.name) })
		selected += len(s.rows)
		wrong = append(wrong, b.table(s))
	}
	if selected == 0 {
		return errors.New("no row has such a name: see --list")
	}
	return errors.Join(wrong...)
}

// prepare finds the checkout, and builds dm4f as a release does.
func (b *bench) prepare(scratch string) error {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return err
	}
	if b.root = filepath.Dir(strings.TrimSpace(string(module))); b.Keep == "" {
		b.Keep = scratch
	}
	if b.Binary != "" || b.List {
		b.Binary, err = filepath.Abs(b.Binary)
		return err
	}
	b.Binary = filepath.Join(scratch, "dm4f")
	build := exec.Command("go", "build", "-trimpath", "-o", b.Binary, "./cmd/dm4f")
	build.Dir, build.Env = b.root, append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build dm4f: %w\n%s", err, output)
	}
	return nil
}
