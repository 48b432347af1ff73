package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A document is one version of an open buffer.
type document struct {
	uri     uri.URI
	version int32
	text    string
	// editedAt is the offset of the last change.
	editedAt int
}

func (s *server) initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	var start workspace
	for _, folder := range s.options.Include {
		start.include = append(start.include, realFolder(folder))
	}
	folders, _ := params.WorkspaceFolders.Get()
	//nolint:staticcheck // a client without workspace folders sends only this
	if root := params.RootURI; len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	start.folders = foldersOf(folders)
	s.current = newSnapshot(start)
	if can := params.Capabilities.Workspace; can != nil {
		s.watches = can.DidChangeWatchedFiles != nil && isSet(can.DidChangeWatchedFiles.DynamicRegistration)
		s.checker.refreshesHints = can.InlayHint != nil && isSet(can.InlayHint.RefreshSupport)
	}
	s.checker.showsProgress = params.Capabilities.Window != nil && isSet(params.Capabilities.Window.WorkDoneProgress)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "dm4f", Version: protocol.NewOptional(s.options.Version)}, Capabilities: capabilities(),
	}, nil
}

func isSet(flag *bool) bool { return flag != nil && *flag }

func capabilities() protocol.ServerCapabilities {
	const yes = protocol.Boolean(true)
	return protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes,
		},
		CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
		RenameProvider:     &protocol.RenameOptions{PrepareProvider: new(true)},
		HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, DocumentHighlightProvider: yes,
		DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes, DocumentFormattingProvider: yes,
		InlayHintProvider: yes, CodeActionProvider: yes,
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
}

func (s *server) initialized(*struct{}) error {
	if s.watches {
		s.peer.ask(protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{Registrations: []protocol.Registration{{
			ID: "dm4f", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
			RegisterOptions: protocol.LSPAny(`{"watchers": [{"globPattern": "**/*.dm"}]}`),
		}}})
	}
	return nil
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	opened := params.TextDocument
	s.put(&document{uri: opened.URI, version: opened.Version, text: opened.Text})
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	old := s.current.documents[pathOf(params.TextDocument.URI)]
	if old == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	text := old.text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			text = applyEdit(text, protocol.TextEdit{Range: change.Range, NewText: change.Text})
		}
	}
	same := 0
	for same < min(len(text), len(old.text)) && text[same] == old.text[same] {
		same++
	}
	s.put(&document{uri: old.uri, version: params.TextDocument.Version, text: text, editedAt: same})
	return nil
}

func (s *server) put(d *document) {
	s.update(func(w *workspace) {
		w.focus = pathOf(d.uri)
		w.documents[w.focus] = d
	})
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	s.update(func(w *workspace) { delete(w.documents, pathOf(params.TextDocument.URI)) })
	return nil
}

func (s *server) diskChanged(*struct{}) error {
	s.update(func(*workspace) {})
	return nil
}

func (s *server) foldersChanged(params *protocol.DidChangeWorkspaceFoldersParams) error {
	removed := foldersOf(params.Event.Removed)
	s.update(func(w *workspace) {
		kept := slices.DeleteFunc(slices.Clone(w.folders), func(f folder) bool { return slices.Contains(removed, f) })
		w.folders = slices.Concat(kept, foldersOf(params.Event.Added))
	})
	return nil
}

// update makes the next snapshot, and has it checked.
func (s *server) update(change func(*workspace)) {
	next := s.current.workspace
	next.documents = map[string]*document{}
	maps.Copy(next.documents, s.current.documents)
	change(&next)
	s.current = newSnapshot(next)
	s.checker.submit(s.current)
}

func foldersOf(given []protocol.WorkspaceFolder) (folders []folder) {
	for _, f := range given {
		if f.URI.IsFile() {
			folders = append(folders, folder{f.URI.FsPath(), realFolder(f.URI.FsPath())})
		}
	}
	return folders
}
