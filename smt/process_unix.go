//go:build unix

package smt

import (
	"os"
	"syscall"
)

// killGroup also ends what a wrapper script has started. It can only fail if all have ended already.
func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
