package main

import (
	"context"
	"errors"
	"os"

	"dm4f/internal/lsp"
)

type lspCommand struct {
	solverFlag
	Stdio bool `help:"Accepted for the editors that send it. There is no other channel."`
}

func (*lspCommand) Help() string {
	return "An editor starts it, and speaks the Language Server Protocol on its standard input and output."
}

func (cmd *lspCommand) Run(ctx context.Context, c *console, include includes) error {
	err := lsp.Serve(ctx, os.Stdin, c.out.to, lsp.Options{Include: include, Solver: cmd.Solver, Version: release()})
	if errors.Is(err, lsp.ErrNoShutdown) {
		c.raise(rejected) // as the protocol asks
		return nil
	}
	return err
}
