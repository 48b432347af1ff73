package stacks_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"dm4f/internal/source"
	"dm4f/internal/stacks"
	"dm4f/parser"
)

func TestHandlersLiftThroughEveryLayerButContinuations(t *testing.T) {
	lifted := stacks.New(stacks.Exceptions, stacks.State)
	require.Equal(t, "state over exceptions", lifted.String())
	require.Contains(t, lifted.Actions, stacks.Action{Name: "catch2", Kind: stacks.Catch})

	hidden := stacks.New(stacks.Exceptions, stacks.Continuations)
	require.Contains(t, hidden.Actions, stacks.Action{Name: "raise2", Kind: stacks.Exit})
	require.NotContains(t, hidden.Actions, stacks.Action{Name: "catch2", Kind: stacks.Catch})
}

func TestStacksAndProgramsParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 100 {
		stack := stacks.Random(random, 1+i%4)
		program := stack.Program(random, stacks.Options{Steps: 8, Variables: []string{"n"}, Asserts: true})
		text := fmt.Sprintf("%slet program (n:int) : %s int (%s) = %s\n", stack.Source, stack.Effect, program.WP, program.Direct)
		_, problems := parser.Parse(source.NewFile("Stack.dm", text))
		require.Empty(t, problems, text)
	}
}
