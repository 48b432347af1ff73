package dm4f_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f"
)

func ExampleCheck() {
	report, err := dm4f.Check(context.Background(), dm4f.Options{
		NoCache: true,
		Sources: map[string]string{"Steps.dm": `
let next (n:nat) : pos = n + 1
let previous (n:nat) : nat = n - 1`},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range report.Definitions {
		fmt.Println(d.Name, d.Status)
	}
	for _, d := range report.Diagnostics {
		input := d.Counterexample.Inputs[0]
		fmt.Printf("%s error on line %d, when %s = %s\n", d.Code, d.Span.From().Line, input.Name, input.Value)
	}
	// Output:
	// next verified
	// previous failed
	// refinement error on line 3, when n = 0
}

func TestSourcesImportEachOtherAndPathsChooseAmongThem(t *testing.T) {
	r, err := dm4f.Check(t.Context(), dm4f.Options{
		NoCache: true, Paths: []string{"B.dm"},
		Sources: map[string]string{"A.dm": "let one : pos = 1", "B.dm": "let zero : pos = A.one - 1", "C.dm": "not checked"},
	})
	require.NoError(t, err)
	assert.False(t, r.OK())
	assert.Len(t, r.Files, 2)
	assert.Contains(t, r.String(), "--> B.dm:1:18")

	var annotations strings.Builder
	require.NoError(t, dm4f.Write(&annotations, r, dm4f.GitHub))
	assert.Contains(t, annotations.String(), "file=B.dm,line=1")
}

func TestCheckingNothingIsAnError(t *testing.T) {
	_, err := dm4f.Check(t.Context(), dm4f.Options{})
	assert.Error(t, err)
}

func TestACancelledCheckHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := dm4f.Check(ctx, dm4f.Options{NoCache: true, Sources: map[string]string{"A.dm": "let one : pos = 1"}})
	assert.ErrorIs(t, err, context.Canceled)
}
