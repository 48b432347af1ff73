package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"dm4f/internal/stacks"
)

// An effect is how to write programs in one. In its texts, #N stands for an integer, and BODY and HANDLER for computations.
type effect struct {
	name string
	// prelude defines it, and label goes before the result in a computation type.
	prelude, label string
	// requires is what its actions need, if anything.
	requires string
	// read gives an integer that a proof cannot know, and write is an action that gives ().
	read, write string
	// raise and handle are "" if it has no such actions.
	raise, handle string
}

func standardEffects() []effect {
	const (
		read, write = "get ()", "put (#N)"
		raise       = "raise 1"
		catch       = "catch (fun () -> BODY) (fun _ -> HANDLER)"
	)
	return []effect{
		{name: "State", prelude: "open State\n", label: "STATE int", read: read, write: write},
		{name: "Exn", prelude: "open Exn\n", label: "EXN int", read: "y", write: "require (#N <> 7) 2", raise: raise, handle: catch},
		{name: "StateExn", prelude: "open StateExn\n", label: "STEXN int int", read: read, write: write, raise: raise, handle: catch},
		{name: "Transaction", prelude: "open Transaction\n", label: "TXN int int", read: read, write: write, raise: raise, handle: catch},
		{name: "Reader", prelude: "open Reader\n", label: "READER int", read: "ask ()", write: "(let _ = ask () + #N in ())", handle: "local (fun e -> e + 1) (fun () -> BODY)"},
		{name: "Writer", prelude: "open Writer\n", label: "WRITER int", read: "y", write: "tell (#N)", handle: "fst (capture #int (fun () -> BODY))"},
		{name: "Cont", prelude: "open Cont\n", label: "CONT int", read: "CONT?.reset (fun () -> y)", write: "CONT?.callcc (fun k -> if #N > 7 then k ())", raise: "halt 1", handle: "CONT?.callcc (fun _ -> BODY)"},
		{name: "Cost", prelude: "open Cost\n", label: "COST", read: "y", write: "pay (abs (#N))"},
		{name: "Choice", prelude: "open Choice\n", label: "CHOICE", read: "any_int ()", write: "(let _ = any_int () + #N in ())"},
		{name: "Heap", prelude: "open Heap\n", label: "HEAP int", requires: " (requires fun h -> contains h 0)", read: "read #int 0", write: "write 0 (#N)"},
		{name: "Ifc", prelude: "open Ifc\n", label: "IFC int", read: `read #int High "a"`, write: `write High "a" (#N)`},
	}
}

// stackedEffects are random stacks of three transformers. Every other one has continuations.
func stackedEffects(seed uint64) (effects []effect) {
	const count, depth = 4, 3
	for random := rand.New(rand.NewPCG(seed, 0)); len(effects) < count; {
		s := stacks.Random(random, depth)
		e := effectOf(s)
		if slices.Contains(s.Layers, stacks.Continuations) == (len(effects)%2 == 1) &&
			!slices.ContainsFunc(effects, func(other effect) bool { return other.name == e.name }) {
			effects = append(effects, e)
		}
	}
	return effects
}

func effectOf(s *stacks.Stack) effect {
	call := func(kind stacks.Kind, args string) string {
		for _, action := range s.Actions {
			if action.Kind == kind {
				return s.Effect + "?." + action.Name + " " + args
			}
		}
		return ""
	}
	e := effect{name: strings.ReplaceAll(s.String(), " ", "-"), prelude: s.Source, label: s.Effect, raise: call(stacks.Exit, "1")}
	e.read = cmp.Or(call(stacks.Query, "()"), "y")
	e.handle = cmp.Or(call(stacks.Catch, "(fun () -> BODY) (fun () -> HANDLER)"), call(stacks.Local, "3 (fun () -> BODY)"), call(stacks.CallCC, "(fun _ -> BODY)"))
	if e.write = call(stacks.Command, "(#N)"); e.write == "" {
		e.write = "(let _ = " + e.read + " + #N in ())"
	}
	return e
}

// step reads, and writes a sum.
func (e effect) step(k int) string {
	return strings.ReplaceAll(e.write, "#N", fmt.Sprint(e.read, " + ", k))
}

// function is the head of a definition from the integers x and y to an integer.
func (e effect) function(name string) string {
	return fmt.Sprintf("let %s (x y:int) : %s int%s =\n", name, e.label, e.requires)
}
