//go:build !unix

package main

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

// peakBytes is not known here.
func peakBytes(*os.ProcessState) int64 { return 0 }
