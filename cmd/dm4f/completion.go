package main

import (
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Each script hands the words typed so far to `dm4f completion SHELL -- WORD...`, so that the grammar is read in one place.
//
//go:embed completion.bash completion.zsh completion.fish
var completionScripts embed.FS

type completionCommand struct {
	Shell string   `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	Words []string `arg:"" optional:"" sep:"none" help:"For the script's own use: the words to complete."`
}

func (*completionCommand) Help() string {
	return `Put one of these in the shell's start-up file:

	eval "$(dm4f completion bash)"
	eval "$(dm4f completion zsh)"    # after compinit
	dm4f completion fish | source`
}

func (cmd *completionCommand) Run(c *console) error {
	if len(cmd.Words) == 0 {
		script, err := completionScripts.ReadFile("completion." + cmd.Shell)
		c.out.print(string(script))
		return err
	}
	last := len(cmd.Words) - 1
	for _, choice := range completions(cmd.Words[:last], cmd.Words[last]) {
		if strings.HasPrefix(choice, cmd.Words[last]) {
			c.out.print(choice, "\n")
		}
	}
	return nil
}

// completions lists what can follow some words. If it is nothing, the shell offers files.
func completions(before []string, partial string) (choices []string) {
	node := newParser(&globalFlags{}, commands()).Model.Node
	name := commandName(before)
	if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == name }); i >= 0 {
		node = node.Children[i]
	}
	previous := ""
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		long := "--" + flag.Name
		switch {
		case flag.IsBool():
		case previous == long || previous == "-"+string(flag.Short):
			return valuesOf(flag.Value)
		case strings.HasPrefix(partial, long+"="):
			return prefixed(long+"=", valuesOf(flag.Value))
		}
		choices = append(choices, long)
	}
	if strings.HasPrefix(partial, "-") {
		return choices
	}
	if previous == node.Name && len(node.Positional) > 0 {
		return valuesOf(node.Positional[0])
	}
	choices = nil
	for _, child := range node.Children {
		choices = append(choices, child.Name)
	}
	return choices
}

func valuesOf(v *kong.Value) []string {
	switch {
	case v.Enum != "":
		return v.EnumSlice()
	case v.Name == "solver":
		return []string{"z3", "cvc5"}
	case v.Name == "code":
		return codes()
	}
	return nil
}

func prefixed(prefix string, words []string) (all []string) {
	for _, word := range words {
		all = append(all, prefix+word)
	}
	return all
}
