package main

import (
	"os"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/derive"
	"dm4f/internal/format"
	"dm4f/internal/load"
	"dm4f/internal/source"
	"dm4f/parser"
)

type deriveCommand struct {
	File   string `arg:"" help:"A .dm file."`
	Effect string `arg:"" optional:"" help:"An effect that it declares or imports. The default is all that it declares."`
	Steps  bool   `help:"Show, in comments, how each definition is translated."`
	Check  string `placeholder:"FILE" help:"Compare with this copy, and exit 1 with a diff if it is out of date."`
}

func (*deriveCommand) Help() string {
	return `The output is a module that opens the file's own, and passes dm4f check.

Examples:

	dm4f derive Counter.dm > CounterDerived.dm
	dm4f derive Counter.dm --check CounterDerived.dm
	dm4f derive Counter.dm COUNTER --steps`
}

func (cmd *deriveCommand) Run(c *console, include includes) error {
	m, problems, err := loadFile(cmd.File, include)
	if err != nil {
		return err
	}
	if broken := brokenEffects(m, cmd.Effect); len(broken) > 0 {
		c.reject(blame(problems, broken...)...)
		return nil
	}
	text, err := derive.Module(m.Module, cmd.Effect, cmd.Steps)
	switch {
	case err != nil:
		return err
	case cmd.Check != "":
		return cmd.compare(c, text)
	}
	c.out.print(text)
	return nil
}

// brokenEffects names the declarations whose errors would leave a gap in what is derived.
func brokenEffects(m *load.Module, wanted string) (names []string) {
	if wanted != "" {
		if isBroken(m, wanted) {
			return []string{wanted}
		}
		return nil
	}
	for _, written := range m.Syntax.Decls {
		if !declaresEffect(written) {
			continue
		}
		if i := slices.IndexFunc(m.Decls, func(d *core.Decl) bool { return d.Broken && written.At().Contains(d.Span) }); i >= 0 {
			names = append(names, m.Decls[i].Name)
		}
	}
	return names
}

func declaresEffect(decl parser.Decl) bool {
	switch decl.(type) {
	case *parser.EffectDecl, *parser.InstanceDecl, *parser.LiftDecl:
		return true
	case *parser.BadDecl:
		return strings.Contains(decl.At().Text(), "new_effect") || strings.Contains(decl.At().Text(), "sub_effect")
	default:
		return false
	}
}

func (cmd *deriveCommand) compare(c *console, derived string) error {
	stored, err := os.ReadFile(cmd.Check)
	if err != nil {
		return cannot("read", cmd.Check, err)
	}
	// A checkout may have changed the line endings.
	clean := strings.ReplaceAll(source.NewFile(cmd.Check, string(stored)).Text, "\r\n", "\n")
	if diff := format.Diff(cmd.Check, strings.TrimSuffix(clean, "\n")+"\n", derived); diff != "" {
		c.raise(rejected)
		c.out.print(diff)
		c.err.print(cmd.Check, " is out of date: write it again, with this command less its --check\n")
	}
	return nil
}

type wpCommand struct {
	File string `arg:"" help:"A .dm file."`
	Name string `arg:"" help:"A function in it."`
}

func (*wpCommand) Help() string {
	return `It comes as a WP, and as the requires and ensures that the WP amounts to, ready to paste.

Example:

	dm4f wp Counter.dm incr`
}

func (cmd *wpCommand) Run(c *console, include includes) error {
	m, problems, err := loadFile(cmd.File, include)
	if err != nil {
		return err
	}
	if isBroken(m, cmd.Name) {
		c.reject(blame(problems, cmd.Name)...)
		return nil
	}
	text, err := derive.WP(m.Module, cmd.Name)
	c.out.print(text)
	return err
}
