package lsp

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// EditToVerdict opens a text as the file at path, in a server of its own, and then replaces it by each of edits in turn.
// For each it gives the time from sending the edit to receiving the file's last diagnostics, and whether all was proved.
func EditToVerdict(ctx context.Context, options Options, path, text string, edits ...string) (took []time.Duration, proved []bool, err error) {
	c := connect(ctx, newServer(options))
	defer func() { err = errors.Join(err, c.close()) }()
	if err := c.call(protocol.MethodInitialize, &protocol.InitializeParams{}, nil); err != nil {
		return nil, nil, err
	}
	for _, text := range slices.Concat([]string{text}, edits) {
		started := time.Now()
		verdict, err := c.verdict(c.write(uri.File(path), text))
		if err != nil {
			return nil, nil, err
		}
		took, proved = append(took, time.Since(started)), append(proved, verdict.OK)
	}
	return took[1:], proved[1:], nil
}

// A client drives a server over pipes, as an editor does. It is for one goroutine.
type client struct {
	peer
	close    func() error
	versions map[uri.URI]int32

	mutex sync.Mutex
	// inbox holds what the server has sent unasked, and arrived has a token if it has grown.
	inbox   []notice
	arrived chan struct{}
}

type notice struct {
	method string
	params []byte
}

func connect(ctx context.Context, s *server) *client {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ctx, stop := context.WithCancel(ctx)
	served := make(chan error, 1)
	go func() {
		served <- s.serve(ctx, serverIn, serverOut)
		stop()
		_, _ = serverIn.Close(), serverOut.Close()
	}()
	c := &client{
		peer: peer{ctx, jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes{clientIn, clientOut}))}, versions: map[uri.URI]int32{},
		close:   sync.OnceValue(func() error { return errors.Join(clientOut.Close(), <-served) }),
		arrived: make(chan struct{}, 1),
	}
	c.conn.Go(context.WithoutCancel(ctx), func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		kept := request.Clone()
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.inbox = append(c.inbox, notice{kept.Method(), kept.Params()})
		select {
		case c.arrived <- struct{}{}:
		default:
		}
		return nil, nil
	})
	return c
}

// write opens a document or replaces its text, and gives the new version.
func (c *client) write(u uri.URI, text string) protocol.VersionedTextDocumentIdentifier {
	if c.versions[u] > 0 {
		return c.change(u, &protocol.TextDocumentContentChangeWholeDocument{Text: text})
	}
	c.notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: u, LanguageID: "dm4f", Version: 1, Text: text},
	})
	return c.nextVersion(u)
}

func (c *client) change(u uri.URI, changes ...protocol.TextDocumentContentChangeEvent) protocol.VersionedTextDocumentIdentifier {
	version := c.nextVersion(u)
	c.notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{TextDocument: version, ContentChanges: changes})
	return version
}

func (c *client) nextVersion(u uri.URI) protocol.VersionedTextDocumentIdentifier {
	c.versions[u]++
	return protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: u}, Version: c.versions[u]}
}

func (c *client) verdict(of protocol.VersionedTextDocumentIdentifier) (checkedParams, error) {
	return await(c, methodChecked, func(checked checkedParams) bool { return checked.URI == of.URI && checked.Version == of.Version })
}

// await finds the first notice that fits, and waits for it if need be.
func await[P any](c *client, method string, fits func(P) bool) (P, error) {
	for read := 0; ; {
		c.mutex.Lock()
		unread := c.inbox[read:]
		c.mutex.Unlock()
		var none P
		for _, n := range unread {
			var params P
			if read++; n.method == method && protocol.Unmarshal(n.params, &params) == nil && fits(params) {
				return params, nil
			}
		}
		select {
		case <-c.arrived:
		case <-c.ctx.Done():
			return none, c.ctx.Err()
		}
	}
}
