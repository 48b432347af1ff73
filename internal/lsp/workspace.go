package lsp

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dm4f/parser"
)

// A workspace is what the client has said of its files. It never changes: an edit makes another.
type workspace struct {
	folders []folder
	include []string
	// documents holds the open buffers by path, and focus is the path of the last to change.
	documents map[string]*document
	focus     string
}

// A folder has the path that the client gave, and the one that links lead to.
type folder struct{ given, real string }

// files lists the open files, those beside them or in an included folder, and those under a workspace folder.
func (w *workspace) files(ctx context.Context) []string {
	var files []string
	flat := slices.Clone(w.include)
	for path := range w.documents {
		if !isStandard(path) {
			files, flat = append(files, path), append(flat, filepath.Dir(path))
		}
	}
	slices.Sort(flat)
	for _, folder := range slices.Compact(flat) {
		for _, name := range modulesIn(os.DirFS(folder)) {
			files = append(files, filepath.Join(folder, name+".dm"))
		}
	}
	for _, root := range w.folders {
		// A folder that cannot be read is passed over, so that it does not hide the others.
		_ = fs.WalkDir(os.DirFS(root.real), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case strings.HasSuffix(name, ".dm"):
				files = append(files, filepath.Join(root.real, name))
			}
			return ctx.Err()
		})
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// read is the text of a buffer or of a regular file that dm4f could load, or else empty.
func (s *snapshot) read(path string) string {
	if text, open := s.overlay[path]; open {
		return text
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > parser.MaxFileSize {
		return ""
	}
	text, _ := os.ReadFile(path)
	return string(text)
}

// dependents lists the modules of the workspace that are among some files, or import one of them at any remove.
func (s *snapshot) dependents(ctx context.Context, paths ...string) (found []*module) {
	texts := map[string]string{}
	for _, path := range s.files(ctx) {
		texts[path] = s.read(path)
	}
	// A file imports a module only by spelling its name, so most need not be loaded. All import the prelude.
	candidates := slices.Clone(paths)
	for _, path := range paths {
		delete(texts, path)
	}
	for i := 0; i < len(candidates) && ctx.Err() == nil; i++ {
		for _, path := range slices.Sorted(maps.Keys(texts)) {
			if isStandard(candidates[i]) || strings.Contains(texts[path], moduleName(candidates[i])) {
				candidates = append(candidates, path)
				delete(texts, path)
			}
		}
	}
	isTarget := func(m *module) bool { return slices.Contains(paths, m.File.Path) }
	for _, path := range candidates {
		if ctx.Err() != nil {
			break
		}
		if m, err := s.load(path); err == nil && !slices.Contains(found, m) && slices.ContainsFunc(s.closure(m), isTarget) {
			found = append(found, m)
		}
	}
	return found
}
