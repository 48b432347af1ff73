package lsp

import (
	"context"
	"fmt"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A peer is the other end of a connection, for as long as ctx lasts.
type peer struct {
	ctx  context.Context
	conn jsonrpc2.Conn
}

// notify sends a notification. If that fails the connection ends, which is how the failure is reported.
func (p peer) notify(method string, params any) {
	if encoded, err := protocol.Marshal(params); err == nil {
		_ = p.conn.Notify(p.ctx, method, jsonrpc2.RawMessage(encoded))
	}
}

// call sends a request and waits for the answer, so the goroutine that reads messages must not use it.
// Params and result may be nil.
func (p peer) call(method string, params, result any) error {
	if params != nil {
		encoded, err := protocol.Marshal(params)
		if err != nil {
			return err
		}
		params = jsonrpc2.RawMessage(encoded)
	}
	var answer jsonrpc2.RawMessage
	if _, err := p.conn.Call(p.ctx, method, params, &answer); err != nil || result == nil || len(answer) == 0 {
		return err
	}
	return protocol.Unmarshal(answer, result)
}

// ask sends a request in the background, for something that the session can do without.
func (p peer) ask(method string, params any) {
	go func() { _ = p.call(method, params, nil) }()
}

func (p peer) log(message string) {
	p.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: message})
}

// crashed logs a panic that is being recovered from, and describes it.
func (p peer) crashed(doing string, cause any) string {
	message := fmt.Sprintf("dm4f failed in %s: %v", doing, cause)
	p.log(message + "\n" + string(debug.Stack()))
	return message
}
