package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"dm4f/internal/diag"
	"dm4f/internal/explain"
	"dm4f/internal/scaffold"
)

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The folder to write in. The default is this one."`
}

func (*initCommand) Help() string {
	return `The project has an effect, two proved functions, and a workflow for GitHub Actions. No file is overwritten.

Example:

	dm4f init hello && dm4f check hello`
}

func (cmd *initCommand) Run(c *console) error {
	err := scaffold.Write(cmd.Dir, func(path string, kept bool) {
		if kept {
			c.out.print("kept ", path, ", which was there already\n")
		} else {
			c.out.print("wrote ", path, "\n")
		}
	})
	if err != nil {
		return cannot("write a project in", cmd.Dir, err)
	}
	c.out.print("Next, run `dm4f check ", filepath.Clean(cmd.Dir), "`.\n")
	return nil
}

type explainCommand struct {
	Code string `arg:"" optional:"" help:"What an error has in brackets. Without it, the codes are listed."`
}

func (*explainCommand) Help() string {
	return `Examples:

	dm4f explain
	dm4f explain termination`
}

func (cmd *explainCommand) Run(c *console) error {
	if cmd.Code == "" {
		c.out.print(explain.Index())
		return nil
	}
	if page := explain.Page(diag.Code(strings.ToLower(cmd.Code))); page != "" {
		c.out.print(page)
		return nil
	}
	return fmt.Errorf("there is no code `%s`. The codes are:\n%s", cmd.Code, strings.Join(codes(), ", "))
}

func codes() (all []string) {
	for _, entry := range diag.Catalog() {
		all = append(all, string(entry.Code))
	}
	return all
}
