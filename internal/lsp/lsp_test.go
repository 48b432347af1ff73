package lsp

import (
	"context"
	"io"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"pgregory.net/rapid"
)

func requireCode(t *testing.T, code jsonrpc2.Code, err error) {
	var failure *jsonrpc2.Error
	require.ErrorAs(t, err, &failure)
	require.Equal(t, code, failure.Code)
}

func TestLifecycle(t *testing.T) {
	c := connect(t.Context(), newServer(Options{Version: "1.2"}))
	requireCode(t, jsonrpc2.ServerNotInitialized, c.call(protocol.MethodTextDocumentHover, &protocol.HoverParams{}, nil))
	var result protocol.InitializeResult
	require.NoError(t, c.call(protocol.MethodInitialize, &protocol.InitializeParams{}, &result))
	assert.Equal(t, protocol.NewOptional("1.2"), result.ServerInfo.Version)
	requireCode(t, jsonrpc2.InvalidRequest, c.call(protocol.MethodInitialize, &protocol.InitializeParams{}, nil))
	requireCode(t, jsonrpc2.MethodNotFound, c.call("textDocument/moniker", nil, nil))
	require.NoError(t, c.call(protocol.MethodShutdown, nil, nil))
	requireCode(t, jsonrpc2.InvalidRequest, c.call(protocol.MethodTextDocumentHover, &protocol.HoverParams{}, nil))
	c.notify(protocol.MethodExit, struct{}{})
	<-c.ctx.Done()
	require.NoError(t, c.close())
}

func TestExitWithoutShutdown(t *testing.T) {
	e := newEditor(t, nil)
	e.notify(protocol.MethodExit, struct{}{})
	<-e.ctx.Done()
	require.ErrorIs(t, e.close(), ErrNoShutdown)
}

func TestInputThatIsNoSession(t *testing.T) {
	assert.NoError(t, Serve(t.Context(), strings.NewReader(""), io.Discard, Options{}))
	assert.Error(t, Serve(t.Context(), strings.NewReader("hello\r\n\r\n"), io.Discard, Options{}))
}

func TestSurvivesPanicsAndBadMessages(t *testing.T) {
	s := newServer(Options{})
	s.routes["crash/query"] = query(s, func(*snapshot, context.Context, *struct{}) (int, error) { panic("in a query") })
	s.routes["crash/notification"] = notification(func(*struct{}) error { panic("in a notification") })
	e := start(t, s, nil, "{}")
	requireCode(t, jsonrpc2.InternalError, e.call("crash/query", nil, nil))
	e.notify("crash/notification", struct{}{})
	e.notify(protocol.MethodTextDocumentDidOpen, []int{1})
	e.notify(protocol.MethodCancelRequest, []int{1})
	e.change(e.uri("Closed.dm"), &protocol.TextDocumentContentChangeWholeDocument{})
	requireCode(t, jsonrpc2.InvalidParams, e.call(protocol.MethodTextDocumentHover, []int{1}, nil))
	missing := protocol.TextDocumentIdentifier{URI: e.uri("Missing.dm")}
	require.Error(t, e.call(protocol.MethodTextDocumentDocumentSymbol, &protocol.DocumentSymbolParams{TextDocument: missing}, nil))
	assert.Equal(t, []string{"name"}, codes(e.check("A.dm", "let x = y")))
}

func TestPositionsCountUTF16(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringOf(rapid.RuneFrom([]rune("a é語😀\t")))
		lines := rapid.SliceOfN(words, 1, 4).Draw(t, "lines")
		before := strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending"))
		r := newRuler(before + words.Draw(t, "after"))
		want := protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))}
		require.Equal(t, want, r.position(len(before)))
		require.Equal(t, len(before), r.offset(want))
		require.Equal(t, r.lineEnd(0), r.offset(protocol.Position{Character: 1 << 20}))
		require.Equal(t, len(r.text), r.offset(protocol.Position{Line: 9}))
	})
}

func TestPositionsPastUnusualText(t *testing.T) {
	e := newEditor(t, nil)
	found := e.check("A.dm", "\ufefflet é = \"😀\" ^ nope\r\nlet b = \"語😀\" ^ gone\r\n")
	require.Len(t, found, 2)
	assert.Equal(t, protocol.Range{Start: protocol.Position{Character: 16}, End: protocol.Position{Character: 20}}, found[0].Range)
	assert.Equal(t, protocol.Position{Line: 1, Character: 16}, found[1].Range.Start)

	verdict, err := e.verdict(e.change(e.uri("A.dm"),
		&protocol.TextDocumentContentChangePartial{Range: found[1].Range, Text: "é"},
		&protocol.TextDocumentContentChangePartial{Range: found[0].Range, Text: `"x"`}))
	require.NoError(t, err)
	assert.True(t, verdict.OK)
}
