package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	wrong = "let wrong (x:int) : Pure int (ensures fun r -> r <> 8) = x + 1\n"
	// endless keeps the solver busy until its limit.
	endless = "let cubes (x y z:pos) : Lemma (x * x * x + y * y * y <> z * z * z) = ()\n"
)

func TestStaticErrorsComeBeforeVerdicts(t *testing.T) {
	e := newEditor(t, nil)
	found := e.check("A.dm", wrong+"let typo = wrnog 1\n")
	require.Equal(t, []string{"name", "postcondition"}, codes(found))
	assert.Equal(t, []string{"name"}, codes(e.published("A.dm")[0].Diagnostics))
	assert.Contains(t, found[0].Message, "did you mean `wrong`?")
	assert.Contains(t, found[1].Message, "counterexample: x = 7")
	assert.Contains(t, e.covered("A.dm", found[1].RelatedInformation[0].Location.Range), "r <> 8")
	assert.Empty(t, e.check("A.dm", "let square (x:int) : nat = x * x\n"))
	assert.Empty(t, e.check("A.dm", ""))
}

func TestWarning(t *testing.T) {
	found := newEditor(t, nil).check("A.dm", "let f (x:int) : Pure int (requires x < 0 /\\ x > 0) = x")
	require.Equal(t, []string{"vacuous"}, codes(found))
	assert.Equal(t, protocol.DiagnosticSeverityWarning, found[0].Severity)
}

func TestOldResultsStandOnlyWhileTheyAreTrue(t *testing.T) {
	e := newEditor(t, nil)
	claim := "let claim () : Lemma (limit > 0) = ()\n"
	assert.Empty(t, e.check("A.dm", "let limit = 1\n"+claim))
	assert.Equal(t, []string{"postcondition"}, codes(e.check("A.dm", "let limit = 0\n"+claim)))
	assert.Equal(t, []string{"postcondition"}, codes(e.check("A.dm", "let limit = 0\n"+claim+"let more = 1\n")))
	assert.Empty(t, e.check("A.dm", "let limit = 1\n"+claim))
}

func TestRelatedPlacesFollowAnEditInAnotherFile(t *testing.T) {
	e := newEditor(t, nil)
	const lib = "let half (x:int) : Pure int (requires x > 0) = x / 2\n"
	for line, text := range []string{lib, "// Halves.\n" + lib} {
		e.check("Lib.dm", text)
		found := e.check("A.dm", "let y = Lib.half 0")
		require.Len(t, found, 1)
		assert.EqualValues(t, line, found[0].RelatedInformation[0].Location.Range.Start.Line)
	}
}

func TestImportCycle(t *testing.T) {
	e := newEditor(t, files{"B.dm": "open A\nlet b = 1"})
	e.open("A.dm", "open B\nlet a = b")
	e.expect("B.dm", "name")
}

func TestErrorsMoveAndDoNotFlicker(t *testing.T) {
	e := newEditor(t, nil)
	e.check("A.dm", wrong)
	e.expect("A.dm", "postcondition")
	e.check("A.dm", "let before = 1\n\n"+wrong)
	for _, published := range e.published("A.dm") {
		require.Len(t, published.Diagnostics, 1)
		assert.EqualValues(t, 2, published.Diagnostics[0].Range.Start.Line)
	}
}

func TestImportersFollowAnUnsavedBuffer(t *testing.T) {
	user := "let check () : Lemma (Lib.size > 0) = ()\n"
	for _, importer := range []string{"Open.dm", "Closed.dm"} {
		// Each has its own editor, since a report that the client still has is not sent again.
		e := newEditor(t, files{"Lib.dm": "let size = 1\n", "Closed.dm": user, "Other.dm": "// Lib\nlet x = nope\n"})
		assert.Empty(t, e.check("Open.dm", user))
		e.open("Lib.dm", "let size = 0\n")
		e.expect(importer, "postcondition")
		e.notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: e.cursor.TextDocument})
		delete(e.versions, e.uri("Lib.dm"))
		e.expect(importer)
		assert.Empty(t, e.published("Other.dm"))
	}
}

func TestChangesOnDisk(t *testing.T) {
	e := start(t, newServer(Options{}), nil, `{"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}`)
	_, err := await(e.client, protocol.MethodClientRegisterCapability, func(p protocol.RegistrationParams) bool { return len(p.Registrations) == 1 })
	require.NoError(t, err)
	e.open("A.dm", "let x = Lib.wrong 1")
	e.expect("A.dm", "name")
	e.save("Lib.dm", wrong)
	e.notify(protocol.MethodWorkspaceDidChangeWatchedFiles, &protocol.DidChangeWatchedFilesParams{})
	e.expect("Lib.dm", "postcondition")
}

func TestIncludedFolderAndUntitledBuffer(t *testing.T) {
	library := newEditor(t, files{"Lib.dm": "let size = 1\n"})
	e := start(t, newServer(Options{Include: []string{library.folder}}), nil, "{}")
	verdict, err := e.verdict(e.write(uri.MustParse("untitled:Untitled-1"), "let x : pos = Lib.size"))
	require.NoError(t, err)
	assert.True(t, verdict.OK)
}

func TestBufferReachedThroughALink(t *testing.T) {
	library := newEditor(t, files{"Lib.dm": "let size = 1\n"})
	e := start(t, newServer(Options{Include: []string{library.folder}}), nil, "{}")
	require.NoError(t, os.Symlink(library.folder, filepath.Join(e.folder, "linked")))
	e.check("linked/Lib.dm", "let size = 0\n")
	assert.Equal(t, []string{"refinement"}, codes(e.check("A.dm", "let x : pos = Lib.size")))
}

func TestAddedWorkspaceFolder(t *testing.T) {
	other := newEditor(t, files{"User.dm": "let x = Lib.size\n"})
	e := newEditor(t, nil)
	added := []protocol.WorkspaceFolder{{URI: uri.File(other.folder)}}
	e.notify(protocol.MethodWorkspaceDidChangeWorkspaceFolders, &protocol.DidChangeWorkspaceFoldersParams{Event: protocol.WorkspaceFoldersChangeEvent{Added: added}})
	assert.Len(t, request[[]protocol.SymbolInformation](e, protocol.MethodWorkspaceSymbol, &protocol.WorkspaceSymbolParams{Query: "x"}), 1)
}

func TestSlowProofHoldsUpNothing(t *testing.T) {
	e := start(t, newServer(Options{}), nil, `{"window": {"workDoneProgress": true}}`)
	slow := e.open("A.dm", endless+wrong)
	_, err := await(e.client, protocol.MethodProgress, func(p protocol.ProgressParams) bool { return strings.Contains(string(p.Value), "begin") })
	require.NoError(t, err)
	assert.NotContains(t, e.hover(), "Verified")
	assert.Empty(t, e.check("A.dm", "let square (x:int) : nat = x * x\n"))
	first, err := await(e.client, methodChecked, func(checkedParams) bool { return true })
	require.NoError(t, err)
	assert.Greater(t, first.Version, slow.Version, "the stale proof ran to its end")
}

func TestMissingSolverIsNoSuccess(t *testing.T) {
	e := start(t, newServer(Options{Solver: filepath.Join(t.TempDir(), "none")}), nil, "{}")
	found := e.check("A.dm", "let square (x:int) : nat = x * x\nlet y = z")
	require.Len(t, found, 2)
	assert.Contains(t, found[0].Message, "cannot start the SMT solver")
}

func TestInlayHints(t *testing.T) {
	e := start(t, newServer(Options{}), files{"St.dm": counter}, `{"workspace": {"inlayHint": {"refreshSupport": true}}}`)
	e.check("A.dm", "open St\nlet f (é:int) : ST unit =\n  assert (é <> 3 \\/ 0 = 1)\n")
	labels := map[protocol.Position]string{}
	for _, hint := range request[[]protocol.InlayHint](e, protocol.MethodTextDocumentInlayHint,
		&protocol.InlayHintParams{TextDocument: e.cursor.TextDocument, Range: protocol.Range{End: protocol.Position{Line: 9}}}) {
		labels[hint.Position] = fmt.Sprint(hint.Label)
	}
	require.Len(t, labels, 2)
	assert.Equal(t, "= 3", labels[protocol.Position{Line: 1, Character: 8}])
	assert.Contains(t, labels[protocol.Position{Line: 2, Character: 26}], "counterexample: é = 3")
}

func TestEditToVerdict(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	took, proved, err := EditToVerdict(t.Context(), Options{}, filepath.Join(t.TempDir(), "A.dm"), "let x = 1", wrong, "let x = 2")
	require.NoError(t, err)
	assert.Len(t, took, 2)
	assert.Equal(t, []bool{false, true}, proved)
}

// BenchmarkEdit times new edits to one function in a file of 1,000 lines, where half of the proofs need the solver.
func BenchmarkEdit(b *testing.B) {
	const functions = 198
	text := func(edited, amount int) string {
		var text strings.Builder
		text.WriteString(counter)
		for i := range functions {
			step := i + 1
			if i == edited {
				step = amount
			}
			factor := []string{"1", "k"}[i%2]
			fmt.Fprintf(&text, "\nlet f%d (k:int) : ST unit (ensures fun n (_, n') -> n' >= n) =\n  let n = ST?.get () in\n", i)
			fmt.Fprintf(&text, "  if k > %d then ST?.put (n + %s * (k - %[1]d))\n  else ST?.put (n + %[1]d)\n", step, factor)
		}
		return text.String()
	}
	for name, edited := range map[string]int{"top": 1, "bottom": functions - 1} {
		b.Run(name, func(b *testing.B) {
			b.Setenv("XDG_CACHE_HOME", b.TempDir())
			edits := make([]string, b.N)
			for i := range edits {
				edits[i] = text(edited, 1000+i)
			}
			took, proved, err := EditToVerdict(b.Context(), Options{}, filepath.Join(b.TempDir(), "St.dm"), text(-1, 0), edits...)
			require.NoError(b, err)
			require.NotContains(b, proved, false)
			slices.Sort(took)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(took[len(took)-1].Seconds()*1000, "worst-ms")
		})
	}
}
