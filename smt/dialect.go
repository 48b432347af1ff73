package smt

import "fmt"

// An Effort is how hard a solver should try. It is counted in the solver's own steps, so a
// verdict does not depend on the machine's load.
type Effort uint8

// The efforts.
const (
	Quick  Effort = iota // about a tenth of a second, for a first try
	Glance               // as long, but with quantifiers instantiated by their patterns alone, so it proves other things and gives up sooner
	Afresh               // Quick, after the solver has forgotten all earlier queries, so that its model does not depend on them
	Full                 // seconds, and then again in a fresh process on the solver's strongest engine
)

// An attempt is one way of putting a script to a process.
type attempt struct {
	script    *Script
	effort    Effort
	wantModel bool
	alone     bool // in a fresh process and with no push, which gets Z3's stronger engine
}

// steps picks the limit for the attempt's effort. A long script gets more, as any proof of it is long.
func (a attempt) steps(quick, full int) int {
	const bytesPerShare, mostShares = 64 << 10, 100
	shares := min(1+len(a.script.assertions)/bytesPerShare, mostShares)
	return shares * [...]int{Quick: quick, Glance: quick, Afresh: quick, Full: full}[a.effort]
}

// A dialect is how one kind of solver is driven.
type dialect struct {
	flags []string
	// startup is sent once, and preamble after it and after each reset.
	startup, preamble string
	fillsArrays       bool
	// check is the commands that decide what is asserted.
	check func(attempt) string
	// recheck, if there is one, is a shallower check that leaves a candidate model where check left none.
	recheck func(attempt) string
}

// z3Bytes makes a character one byte, so that a quantifier ranges over no other strings than ours. The
// option's name depends on the release, so the complaint about the other name is sent out of the way.
const z3Bytes = `(set-option :regular-output-channel "stderr")
(set-option :unicode false)
(set-option :encoding ascii)
(set-option :regular-output-channel "stdout")
`

func z3Dialect() *dialect {
	return &dialect{
		flags:       []string{"-in", "-smt2"},
		startup:     z3Bytes,
		preamble:    "(set-option :error-behavior immediate-exit)\n(set-option :produce-models true)\n",
		fillsArrays: true,
		check:       func(a attempt) string { return z3Check(a, true) },
		recheck: func(a attempt) string {
			a.effort = Quick
			return z3Check(a, false)
		},
	}
}

// z3Check sets each option that any attempt changes, so that none is left over from the last.
// Model-based instantiation proves most goals in a few rounds or never, and giving up early leaves
// a candidate model. The complete procedure for non-linear reals hardly heeds rlimit in Z3 4.8.12,
// so it is kept for the last attempt.
func z3Check(a attempt, modelBased bool) string {
	if (a.script.quantified || a.effort == Glance) && modelBased && (a.effort == Glance || a.effort == Full) && !a.alone {
		// Splitting only on what is relevant suits long chains of instances, and the older arithmetic
		// is better at polynomial identities. The tactic also owes nothing to earlier queries.
		return fmt.Sprintf(`(set-option :smt.arith.nl.nra false)
(set-option :rlimit %d)
(check-sat-using (using-params smt :auto_config false :case_split 3 :mbqi false :arith.solver 2))
(set-option :rlimit 0)
`, a.steps(300_000, 3_000_000))
	}
	rounds := [...]int{Quick: 10, Glance: 10, Afresh: 10, Full: 100}[a.effort]
	return fmt.Sprintf(`(set-option :smt.mbqi %t)
(set-option :smt.mbqi.max_iterations %d)
(set-option :smt.arith.nl.nra %t)
(set-option :rlimit %d)
(check-sat)
(set-option :rlimit 0)
`, modelBased, rounds, a.alone, a.steps(300_000, 5_000_000))
}

func cvc5Dialect() *dialect {
	return &dialect{
		flags:    []string{"--lang=smt2", "--incremental", "--strings-exp", "--strings-alpha-card=256", "--dt-nested-rec"},
		preamble: "(set-option :produce-models true)\n(set-logic ALL)\n",
		check: func(a attempt) string {
			return fmt.Sprintf("(set-option :reproducible-resource-limit %d)\n(check-sat)\n", a.steps(50_000, 800_000))
		},
	}
}
