// Command dm4f verifies programs in effects that their authors define.
package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"dm4f/internal/driver"
	"dm4f/internal/interp"
	"dm4f/internal/load"
	"dm4f/internal/report"
	"dm4f/internal/source"
	"dm4f/internal/value"
	"dm4f/parser"
)

type cli struct {
	Include []string `short:"I"`
	Check   struct {
		Paths      []string `arg:""`
		Format     string   `default:"text"`
		NoCache    bool
		NoSimplify bool
		AllowAdmit bool
		Solver     string
		Only       string
		Timeout    float64
		Jobs       int
	} `cmd:""`
	VC struct {
		File string `arg:""`
		Name string `arg:""`
	} `cmd:""`
	Run struct {
		File string `arg:""`
		Expr string `arg:""`
	} `cmd:""`
}

func must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "dm4f:", err)
		os.Exit(2)
	}
}

func main() {
	var c cli
	switch kong.Parse(&c).Selected().Name {
	case "check":
		k := c.Check
		r, err := driver.Check(context.Background(), driver.Options{
			Paths: k.Paths, Include: c.Include, NoCache: k.NoCache, NoSimplify: k.NoSimplify, AllowAdmit: k.AllowAdmit,
			Solver: k.Solver, Only: k.Only, Jobs: k.Jobs, Timeout: time.Duration(k.Timeout * float64(time.Second)),
		})
		must(err)
		dir, _ := os.Getwd()
		must(report.Write(os.Stdout, r, report.Format(k.Format), report.Options{BaseDir: dir}))
		if !r.OK() {
			os.Exit(1)
		}
	case "vc":
		script, _, err := driver.Script(context.Background(), driver.Options{Paths: []string{c.VC.File}, Include: c.Include, Only: c.VC.Name, NoCache: true})
		must(err)
		fmt.Print(script)
	case "run":
		m, err := (&load.Loader{Include: c.Include}).Load(c.Run.File)
		must(err)
		e, _ := parser.ParseExpr(source.NewFile("expr", c.Run.Expr))
		term, _ := m.Term(e)
		v, _ := interp.Run(term, interp.Options{})
		fmt.Println(value.Show(v))
	}
}
