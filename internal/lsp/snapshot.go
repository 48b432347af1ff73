package lsp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"dm4f/core"
	"dm4f/internal/load"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/types"
)

// A snapshot is a workspace at one moment, with the modules that have been loaded from it.
// It is safe for concurrent use.
type snapshot struct {
	workspace
	overlay map[string]string

	// loading guards the loader and what it has loaded.
	loading sync.Mutex
	loader  *load.Loader
	modules map[*source.File]*module

	measuring sync.Mutex
	rulers    map[*source.File]*ruler
}

// A module is a loaded file, with its references in order, and its verdicts as they come in.
type module struct {
	*load.Module
	references func() []types.Reference
	verdicts
}

func newSnapshot(w workspace) *snapshot {
	overlay := map[string]string{}
	for path, open := range w.documents {
		overlay[path] = open.text
	}
	return &snapshot{workspace: w, overlay: overlay, modules: map[*source.File]*module{}, rulers: map[*source.File]*ruler{}}
}

// with is a snapshot in which some files have other texts. It reads those that are not open afresh.
func (s *snapshot) with(texts map[string]string) *snapshot {
	changed := newSnapshot(s.workspace)
	maps.Copy(changed.overlay, texts)
	return changed
}

// load gives the module at a path.
func (s *snapshot) load(path string) (m *module, err error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.loader == nil {
		s.loader = &load.Loader{Include: s.include, Overlay: s.overlay, Index: true, Loaded: s.adopt}
	}
	defer func() {
		if cause := recover(); cause != nil {
			s.loader, err = nil, fmt.Errorf("dm4f failed on this file or one that it imports: %v", cause)
		}
	}()
	var loaded *load.Module
	if isStandard(path) {
		loaded, err = s.loader.Standard(moduleName(path))
	} else {
		loaded, err = s.loader.Load(path)
	}
	if err != nil {
		return nil, err
	}
	return s.modules[loaded.File], nil
}

func (s *snapshot) adopt(m *load.Module) {
	s.modules[m.File] = &module{
		Module: m, references: sync.OnceValue(func() []types.Reference { return m.References(m.Syntax) }),
		verdicts: verdicts{finished: make(chan struct{})},
	}
}

func (s *snapshot) moduleOf(file *source.File) *module {
	s.loading.Lock()
	defer s.loading.Unlock()
	return s.modules[file]
}

// closure lists a module, and then all that it imports at any remove.
func (s *snapshot) closure(m *module) []*module {
	all, seen := []*module{m}, map[*core.Module]bool{}
	for i := 0; i < len(all); i++ {
		for _, imported := range all[i].Imports {
			if !seen[imported] {
				seen[imported], all = true, append(all, s.moduleOf(imported.File))
			}
		}
	}
	return all
}

// locate finds the module and the offset that a request is about.
func (s *snapshot) locate(at protocol.TextDocumentPositionParams) (*module, int, error) {
	m, err := s.load(pathOf(at.TextDocument.URI))
	if err != nil {
		return nil, 0, err
	}
	return m, s.ruler(m.File).offset(at.Position), nil
}

// referenceAt finds the name that a request is about. It is nil if there is none.
func (s *snapshot) referenceAt(at protocol.TextDocumentPositionParams) (*types.Reference, error) {
	m, offset, err := s.locate(at)
	if err != nil {
		return nil, err
	}
	all := m.references()
	i, _ := slices.BinarySearchFunc(all, offset, func(r types.Reference, offset int) int { return cmp.Compare(int(r.End), offset) })
	if i == len(all) || int(all[i].Start) > offset {
		return nil, nil
	}
	// Where a field is declared it is also a variable, for the fields after it.
	if i+1 < len(all) && all[i+1].Span == all[i].Span && all[i+1].Decl == all[i].Decl {
		i++
	}
	return &all[i], nil
}

func (s *snapshot) ruler(file *source.File) *ruler {
	s.measuring.Lock()
	defer s.measuring.Unlock()
	if s.rulers[file] == nil {
		s.rulers[file] = newRuler(file.Text)
		// An editor drops the mark of a file that it reads, so only one that it has sent takes up room.
		if open := s.documents[file.Path]; open != nil && strings.HasPrefix(open.text, byteOrderMark) {
			s.rulers[file].indent = 1
		}
	}
	return s.rulers[file]
}

func (s *snapshot) rangeOf(at source.Span) protocol.Range {
	return s.ruler(at.File).between(int(at.Start), int(at.End))
}

func (s *snapshot) location(at source.Span) (protocol.Location, error) {
	u, err := s.uriOf(at.File.Path)
	return protocol.Location{URI: u, Range: s.rangeOf(at)}, err
}

// written is the declaration in whose text a span starts, or nil if it starts in none.
func (m *module) written(at source.Span) parser.Decl {
	decls := m.Syntax.Decls
	i := sort.Search(len(decls), func(i int) bool { return decls[i].At().Start > at.Start }) - 1
	if i < 0 || decls[i].At().End < at.Start {
		return nil
	}
	return decls[i]
}

// spanAt is the empty span at an offset.
func (m *module) spanAt(offset int) source.Span {
	return source.Span{File: m.File, Start: int32(offset), End: int32(offset)}
}
