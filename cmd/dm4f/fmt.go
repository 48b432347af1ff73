package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"dm4f/internal/diag"
	"dm4f/internal/driver"
	"dm4f/internal/format"
	"dm4f/internal/report"
	"dm4f/internal/source"
	"dm4f/parser"
)

type fmtCommand struct {
	Paths []string `arg:"" name:"path" help:"A file, or a folder to search for .dm files."`
	Check bool     `help:"Change nothing, and exit 1 with a diff if a file is not formatted."`
}

func (*fmtCommand) Help() string {
	return `There is one style, 100 columns wide. Comments are kept. A file with a syntax error is left alone.

Examples:

	dm4f fmt .
	dm4f fmt --check .`
}

func (cmd *fmtCommand) Run(ctx context.Context, c *console) error {
	files, err := driver.Files(cmd.Paths, nil)
	if err != nil {
		return err
	}
	base := report.Plain().BaseDir
	var problems []*diag.Diagnostic
	for _, file := range files {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		found, err := cmd.format(c, report.Relative(base, file))
		problems = append(problems, found...)
		c.complain(err)
	}
	c.reject(problems...)
	return nil
}

func (cmd *fmtCommand) format(c *console, path string) ([]*diag.Diagnostic, error) {
	before, err := readSource(path)
	if err != nil {
		return nil, cannot("read", path, err)
	}
	after, problems := format.Source(source.NewFile(path, before))
	switch {
	case len(problems) > 0 || after == before:
		return problems, nil
	case cmd.Check:
		c.raise(rejected)
		c.out.print(format.Diff(filepath.ToSlash(path), before, after))
	default:
		if err := replace(path, after); err != nil {
			return nil, cannot("write", path, err)
		}
	}
	return nil, nil
}

// readSource reads no more than the parser needs in order to refuse a file as too large.
func readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	const byteOrderMark = 3
	text, err := io.ReadAll(io.LimitReader(file, parser.MaxFileSize+byteOrderMark+1))
	return string(text), err
}

// replace gives a file new text in one step, and keeps its mode. A link stays a link.
func replace(path, text string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	const writable = 0o222
	if !info.Mode().IsRegular() || info.Mode()&writable == 0 {
		return fmt.Errorf("it is read-only, or not a plain file")
	}
	return maybe.WriteFile(target, []byte(text), info.Mode().Perm())
}
