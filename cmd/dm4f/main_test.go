package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/report"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"dm4f": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await},
	})
}

// exits is the script command `exits STATUS PROGRAM ARG...`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// await is the script command `await PATTERN FILE`.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		if text, err := os.ReadFile(ts.MkAbs(args[1])); err == nil && pattern.Match(text) {
			return
		}
	}
	ts.Fatalf("%s never matched %s:\n%s", args[1], args[0], ts.ReadFile(args[1]))
}

func TestAPanicIsAShortReportAndTrouble(t *testing.T) {
	var stderr strings.Builder
	c := newConsole(io.Discard, &stderr)
	c.complain(guarded(func() error { panic("out of range") }))
	assert.Equal(t, trouble, c.status)
	assert.Contains(t, stderr.String(), "error[internal]")
	assert.NotContains(t, stderr.String(), "goroutine")
}

func TestAnInternalDiagnosticIsTroubleInAReport(t *testing.T) {
	c := newConsole(io.Discard, io.Discard)
	require.NoError(t, c.report(&report.Report{Diagnostics: []*diag.Diagnostic{{Code: diag.Internal}, {Code: diag.Type}}}, report.JSON))
	assert.Equal(t, trouble, c.status)
}

func TestOutputThatIsLostIsTrouble(t *testing.T) {
	closed, err := os.Create(filepath.Join(t.TempDir(), "out"))
	require.NoError(t, err)
	require.NoError(t, closed.Close())
	assert.Equal(t, trouble, execute(t.Context(), newConsole(closed, io.Discard), []string{"explain"}))
}

func TestAClosedPipeLeavesTheVerdict(t *testing.T) {
	file := filepath.Join(t.TempDir(), "A.dm")
	require.NoError(t, os.WriteFile(file, []byte("let x : pos = 0"), 0o644))
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, reader.Close())
	var stderr strings.Builder
	command := exec.Command("dm4f", "check", "--no-cache", file)
	command.Stdout, command.Stderr = writer, &stderr
	require.Error(t, command.Run())
	assert.Equal(t, rejected, command.ProcessState.ExitCode())
	assert.Empty(t, stderr.String())
}

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	require.NoError(t, err)
	for _, command := range newParser(&globalFlags{}, commands()).Model.Children {
		assert.Contains(t, string(manual), "dm4f "+command.Name)
		for _, flag := range command.Flags {
			assert.Contains(t, string(manual), "--"+flag.Name)
		}
	}
}

// A transcript is a ```console block of the docs: lines of `$ command`, each with what it prints.
// Those of one page run in one folder. A ```dm block that starts `module Name` is the file Name.dm there.
func TestTheTranscriptsInTheDocs(t *testing.T) {
	block := regexp.MustCompile("(?s)```(console|dm)\n(.*?\n)```")
	for _, page := range []string{"cli.md", "ci.md", "testing.md"} {
		text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
		require.NoError(t, err)
		dir := t.TempDir()
		for _, found := range block.FindAllStringSubmatch(string(text), -1) {
			if found[1] == "dm" {
				require.NoError(t, os.WriteFile(filepath.Join(dir, strings.Fields(found[2])[1]+".dm"), []byte(found[2]), 0o644))
				continue
			}
			for _, step := range strings.Split("\n"+strings.TrimSuffix(found[2], "\n"), "\n$ ")[1:] {
				line, want, _ := strings.Cut(step, "\n")
				command := exec.Command("sh", "-c", line)
				command.Dir, command.Env = dir, append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(dir, ".cache"))
				got, _ := command.CombinedOutput() // some show a failure
				assert.Equal(t, want, strings.TrimSuffix(string(got), "\n"), "%s: %s", page, line)
			}
		}
	}
}
