package dm4f_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"
	"time"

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

func ExampleChecker() {
	var checker dm4f.Checker
	defer checker.Close()
	for _, text := range []string{"let limit : pos = 0", "let limit : pos = 1"} {
		_, err := checker.Check(context.Background(), dm4f.Options{
			NoCache: true,
			Sources: map[string]string{"Limits.dm": text},
			Settled: func(o dm4f.Outcome) { fmt.Println(o.Name, o.Status) },
		})
		if err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// limit failed
	// limit verified
}

func TestTheManualShowsTheCheckerExample(t *testing.T) {
	manual, err := os.ReadFile("docs/ci.md")
	require.NoError(t, err)
	tests, err := os.ReadFile("dm4f_test.go")
	require.NoError(t, err)
	_, example, _ := strings.Cut(string(tests), "func ExampleChecker() {")
	example, _, _ = strings.Cut(example, "\n}\n")
	assert.Contains(t, string(manual), "```go"+strings.ReplaceAll(example, "\n\t", "\n")+"\n```")
}

func TestACheckerKeepsAFailureOnlyWhileItStands(t *testing.T) {
	const wrong = "let wrong (x:int) : Pure int (ensures fun r -> r * r <> 49) = x + 1"
	var checker dm4f.Checker
	defer checker.Close()
	options := dm4f.Options{CacheDir: t.TempDir()}
	for _, step := range []struct {
		text    string
		timeout time.Duration
		kept    bool
	}{
		{text: wrong},
		{text: wrong + " // shown in the report", kept: true},
		{text: "\n" + wrong},
		{text: "\n" + wrong, timeout: time.Minute},
	} {
		options.Sources, options.Timeout = map[string]string{"A.dm": step.text}, step.timeout
		r, err := checker.Check(t.Context(), options)
		require.NoError(t, err)
		require.Len(t, r.Diagnostics, 1)
		assert.Equal(t, step.kept, r.Definitions[0].Took == 0, step)
		assert.Contains(t, r.String(), strings.TrimSpace(step.text))
	}
}

func TestACheckerSettlesEveryDeclarationAfterACancelledCheck(t *testing.T) {
	var checker dm4f.Checker
	defer checker.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := dm4f.Options{
		CacheDir: t.TempDir(), Settled: func(dm4f.Outcome) { cancel() }, EditedAt: map[string]int{"B.dm": 30},
		Sources: map[string]string{"A.dm": "let one : pos = 1", "B.dm": "let zero : pos = A.one - 1\nlet typo = nope"},
	}
	_, err := checker.Check(ctx, options)
	require.ErrorIs(t, err, context.Canceled)
	for range 2 {
		settled := map[string]dm4f.Status{}
		options.Settled = func(o dm4f.Outcome) { settled[o.Name] = o.Status }
		_, err = checker.Check(t.Context(), options)
		require.NoError(t, err)
		assert.Equal(t, map[string]dm4f.Status{"one": dm4f.Verified, "zero": dm4f.Failed, "typo": dm4f.Failed}, settled)
	}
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
