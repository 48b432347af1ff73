package smt

import "fmt"

// An Effort is how hard a solver should try. It is counted in the solver's own steps, so a
// verdict does not depend on the machine's load.
type Effort uint8

// The efforts.
const (
	Quick Effort = iota // a fraction of a second, for a first try
	Full                // seconds, and then again in a fresh process on the solver's strongest engine
)

// A dialect is how one kind of solver is driven.
type dialect struct {
	name        string
	flags       []string
	preamble    string
	fillsArrays bool
	steps       [Full + 1]int
	// check is the commands that decide what is asserted within a number of steps.
	check func(steps int) string
}

func z3Dialect() *dialect {
	return &dialect{
		name:        "z3",
		flags:       []string{"-in", "-smt2"},
		preamble:    "(set-option :error-behavior immediate-exit)\n(set-option :produce-models true)\n",
		fillsArrays: true,
		steps:       [...]int{Quick: 300_000, Full: 10_000_000},
		check: func(steps int) string {
			return fmt.Sprintf("(set-option :rlimit %d)\n(check-sat)\n(set-option :rlimit 0)\n", steps)
		},
	}
}

func cvc5Dialect() *dialect {
	return &dialect{
		name:     "cvc5",
		flags:    []string{"--lang=smt2", "--incremental", "--strings-exp", "--dt-nested-rec"},
		preamble: "(set-option :produce-models true)\n(set-logic ALL)\n",
		steps:    [...]int{Quick: 50_000, Full: 1_000_000},
		check: func(steps int) string {
			return fmt.Sprintf("(set-option :reproducible-resource-limit %d)\n(check-sat)\n", steps)
		},
	}
}
