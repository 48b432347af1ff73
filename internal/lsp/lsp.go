// Package lsp is the language server.
//
// Each edit makes a new snapshot: the open buffers, and the modules loaded from them on demand. A request
// takes the snapshot that is current when it arrives and then runs beside later messages, so an answer
// never mixes two versions of a text, and a slow one holds up nothing.
//
// One goroutine checks the latest snapshot, and the next edit cancels it (check.go). It reports the edited
// file's syntax and type errors, proves from the edited declaration onwards, and then turns to the other
// open files and to those that import one. Solver processes and results outlive the edit, in a [dm4f.Checker].
// It gives every verdict; the modules that a snapshot loads are for requests, and for syntax and type errors.
//
// The server has no scoping rules of its own. The type checker says what each name means, and the rest
// follows from asking it about a changed text: completion writes a marker at the cursor, and a rename or
// an inserted contract is offered only if the edited files still mean what they should.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"dm4f"
)

// Options are those of `dm4f lsp`.
type Options struct {
	// Include lists further folders in which to look for modules.
	Include []string
	// Solver is "z3", "cvc5" or a path.
	Solver string
	// Version is that of dm4f, which the client is told.
	Version string
}

// ErrNoShutdown is the result of a session that the client ended with `exit` but without `shutdown`.
var ErrNoShutdown = errors.New("the editor sent `exit` without `shutdown`")

// A server is one session. Its fields belong to the goroutine that reads messages.
type server struct {
	options Options
	peer    peer
	routes  map[string]route
	checker *checker
	// current is nil until the client has sent `initialize`.
	current *snapshot
	// watches is true if the client can be asked to report changes on disk.
	watches  bool
	shutDown bool
	exit     context.CancelCauseFunc
}

// Serve speaks the Language Server Protocol until the client exits, the input ends or ctx does.
// It leaves no solver running.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	return newServer(options).serve(ctx, in, out)
}

func newServer(options Options) *server {
	s := &server{options: options}
	s.routes = map[string]route{
		protocol.MethodInitialize:                         command(s.initialize),
		protocol.MethodInitialized:                        notification(s.initialized),
		protocol.MethodTextDocumentDidOpen:                notification(s.didOpen),
		protocol.MethodTextDocumentDidChange:              notification(s.didChange),
		protocol.MethodTextDocumentDidClose:               notification(s.didClose),
		protocol.MethodTextDocumentDidSave:                notification(s.diskChanged),
		protocol.MethodWorkspaceDidChangeWatchedFiles:     notification(s.diskChanged),
		protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification(s.foldersChanged),
		protocol.MethodTextDocumentHover:                  query(s, (*snapshot).hover),
		protocol.MethodTextDocumentDefinition:             query(s, (*snapshot).definition),
		protocol.MethodTextDocumentReferences:             query(s, (*snapshot).findReferences),
		protocol.MethodTextDocumentDocumentHighlight:      query(s, (*snapshot).highlights),
		protocol.MethodTextDocumentPrepareRename:          query(s, (*snapshot).prepareRename),
		protocol.MethodTextDocumentRename:                 query(s, (*snapshot).rename),
		protocol.MethodTextDocumentCompletion:             query(s, (*snapshot).complete),
		protocol.MethodTextDocumentDocumentSymbol:         query(s, (*snapshot).documentSymbols),
		protocol.MethodWorkspaceSymbol:                    query(s, (*snapshot).workspaceSymbols),
		protocol.MethodTextDocumentFormatting:             query(s, (*snapshot).format),
		protocol.MethodTextDocumentInlayHint:              query(s, (*snapshot).inlayHints),
		protocol.MethodTextDocumentCodeAction:             query(s, (*snapshot).codeActions),
	}
	return s
}

func (s *server) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, s.exit = context.WithCancelCause(ctx)
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes{in, out}))
	s.peer = peer{ctx, conn}
	s.checker = newChecker(s.peer, dm4f.Options{Solver: s.options.Solver})
	var checking sync.WaitGroup
	checking.Go(func() { s.checker.run(ctx) })
	defer checking.Wait()
	defer s.exit(nil)

	conn.Go(ctx, s.guard(protocol.CancelHandler(s.handle)))
	select {
	case <-conn.Done():
	case <-ctx.Done():
	}
	if cause := context.Cause(ctx); errors.Is(cause, ErrNoShutdown) {
		return cause
	}
	return conn.Err()
}

// pipes makes a connection of two streams that belong to the caller.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// guard keeps the session alive: the connection would end on a panic, or on an error from a notification.
func (s *server) guard(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, jsonrpc2.NewError(jsonrpc2.InternalError, s.peer.crashed(request.Method(), cause))
			} else if err != nil && !request.IsCall() {
				s.peer.log(fmt.Sprintf("%s: %v", request.Method(), err))
			}
			if !request.IsCall() {
				err = nil
			}
		}()
		// The connection recycles ctx, and a context that still watched it would crash the process.
		return handle(context.WithoutCancel(ctx), request)
	}
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	switch method := request.Method(); {
	case method == protocol.MethodExit && s.shutDown:
		s.exit(nil)
	case method == protocol.MethodExit:
		s.exit(ErrNoShutdown)
	case s.shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case s.current == nil && method != protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be `initialize`")
	case s.current != nil && method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case method == protocol.MethodShutdown:
		s.shutDown = true
	case s.routes[method] == nil:
		return jsonrpc2.MethodNotFoundHandler(ctx, request)
	default:
		return s.routes[method](ctx, request.Params())
	}
	return nil, nil
}

// A route answers one method.
type route func(ctx context.Context, params []byte) (jsonrpc2.RawMessage, error)

// command is the route for a handler that runs before the next message is read.
func command[P, R any](handle func(context.Context, *P) (R, error)) route {
	return func(ctx context.Context, encoded []byte) (jsonrpc2.RawMessage, error) {
		var params P
		if len(encoded) > 0 {
			if err := protocol.Unmarshal(encoded, &params); err != nil {
				return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
			}
		}
		result, err := handle(ctx, &params)
		if ctx.Err() != nil {
			return nil, jsonrpc2.NewError(protocol.CodeRequestCancelled, "the request was cancelled")
		} else if err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
		}
		return protocol.Marshal(result)
	}
}

func notification[P any](handle func(*P) error) route {
	return command(func(_ context.Context, params *P) (*struct{}, error) { return nil, handle(params) })
}

// query is the route for a handler that only reads a snapshot, and so may run beside later messages.
func query[P, R any](s *server, handle func(*snapshot, context.Context, *P) (R, error)) route {
	return command(func(ctx context.Context, params *P) (R, error) {
		current := s.current
		jsonrpc2.Async(ctx)
		return handle(current, ctx, params)
	})
}
