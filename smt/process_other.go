//go:build !unix

package smt

import (
	"os"
	"syscall"
)

func childAttributes() *syscall.SysProcAttr { return nil }

// killGroup can only fail if the process has ended already.
func killGroup(leader *os.Process) { _ = leader.Kill() }
