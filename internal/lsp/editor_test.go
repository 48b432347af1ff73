package lsp

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// counter is a module that declares an effect.
const counter = `// A counter.
module St

let st (a:Type) = int -> M (a * int)
let ret (a:Type) (x:a) : st a = fun n -> x, n
let seq (a b:Type) (m:st a) (f:a -> st b) : st b = fun n -> let x, n' = m n in f x n'
let get (_:unit) : st int = fun n -> n, n
let put (v:int) : st unit = fun _ -> (), v

// State that is one integer.
new_effect { ST : a:Type -> Effect with repr = st; return = ret; bind = seq; get = get; put = put }
`

type files map[string]string

// An editor is a client on a workspace of its own. In the texts that it opens, `$` marks the cursor.
type editor struct {
	*client
	t      *testing.T
	folder string
	texts  files
	cursor protocol.TextDocumentPositionParams
}

func newEditor(t *testing.T, onDisk files) *editor {
	return start(t, newServer(Options{}), onDisk, "{}")
}

func start(t *testing.T, s *server, onDisk files, capabilities string) *editor {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	e := &editor{client: connect(ctx, s), t: t, folder: t.TempDir(), texts: files{}}
	t.Cleanup(func() {
		_ = e.close()
		cancel()
	})
	for name, text := range onDisk {
		e.save(name, text)
	}
	var params protocol.InitializeParams
	require.NoError(t, protocol.Unmarshal([]byte(`{"rootUri": "`+string(uri.File(e.folder))+`", "capabilities": `+capabilities+`}`), &params))
	require.NoError(t, e.call(protocol.MethodInitialize, &params, nil))
	e.notify(protocol.MethodInitialized, &protocol.InitializedParams{})
	return e
}

func (e *editor) uri(name string) uri.URI { return uri.File(filepath.Join(e.folder, name)) }

func (e *editor) name(u uri.URI) string {
	name, err := filepath.Rel(e.folder, u.FsPath())
	require.NoError(e.t, err)
	return filepath.ToSlash(name)
}

func (e *editor) save(name, text string) {
	path := filepath.Join(e.folder, name)
	require.NoError(e.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(e.t, os.WriteFile(path, []byte(text), 0o644))
	e.texts[name] = text
}

func (e *editor) open(name, text string) protocol.VersionedTextDocumentIdentifier {
	before, after, _ := strings.Cut(text, "$")
	e.texts[name] = before + after
	e.cursor = protocol.TextDocumentPositionParams{
		TextDocument: protocol.TextDocumentIdentifier{URI: e.uri(name)}, Position: newRuler(before + after).position(len(before)),
	}
	return e.write(e.uri(name), before+after)
}

// check opens a text and gives its last diagnostics.
func (e *editor) check(name, text string) []protocol.Diagnostic {
	verdict, err := e.verdict(e.open(name, text))
	require.NoError(e.t, err)
	published := e.published(name)
	last := published[len(published)-1].Diagnostics
	require.Equal(e.t, verdict.OK, !slices.ContainsFunc(last, func(d protocol.Diagnostic) bool { return d.Severity == protocol.DiagnosticSeverityError }))
	return last
}

func (e *editor) published(name string) (all []protocol.PublishDiagnosticsParams) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, n := range e.inbox {
		var params protocol.PublishDiagnosticsParams
		if n.method == protocol.MethodTextDocumentPublishDiagnostics && protocol.Unmarshal(n.params, &params) == nil && params.URI == e.uri(name) {
			all = append(all, params)
		}
	}
	return all
}

// expect waits until a file is shown with exactly these codes, and forgets all that has been sent.
func (e *editor) expect(name string, wanted ...string) {
	_, err := await(e.client, protocol.MethodTextDocumentPublishDiagnostics, func(params protocol.PublishDiagnosticsParams) bool {
		return params.URI == e.uri(name) && slices.Equal(codes(params.Diagnostics), wanted)
	})
	require.NoError(e.t, err)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.inbox = nil
}

func codes(diagnostics []protocol.Diagnostic) (all []string) {
	for _, d := range diagnostics {
		code, _ := d.Code.(protocol.String)
		all = append(all, string(code))
	}
	return all
}

func request[R any](e *editor, method string, params any) R {
	var result R
	require.NoError(e.t, e.call(method, params, &result))
	return result
}

// covered is the text in a range of a file.
func (e *editor) covered(name string, at protocol.Range) string {
	r := newRuler(e.texts[name])
	return r.text[r.offset(at.Start):r.offset(at.End)]
}

// apply gives the new text of each file that an edit changes.
func (e *editor) apply(edit *protocol.WorkspaceEdit) files {
	changed := files{}
	for u, edits := range edit.Changes {
		text := e.texts[e.name(u)]
		for _, edit := range slices.Backward(edits) {
			text = applyEdit(text, edit)
		}
		changed[e.name(u)] = text
	}
	return changed
}
