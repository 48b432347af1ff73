package lsp

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/uri"

	"dm4f/internal/load"
	"dm4f/internal/stdlib"
)

// pathOf is the path under which a document is loaded.
// A buffer that is no file stands in the working folder, under a name that no module can have.
func pathOf(u uri.URI) string {
	path := u.FsPath()
	if !u.IsFile() {
		path = url.QueryEscape(string(u))
	}
	path = filepath.Join(realFolder(filepath.Dir(path)), filepath.Base(path))
	if strings.HasPrefix(filepath.Base(filepath.Dir(path)), standardPrefix) {
		if copied, _, err := standardCopy(filepath.Base(path)); err == nil && realFolder(filepath.Dir(copied)) == filepath.Dir(path) {
			return load.StandardDir + "/" + filepath.Base(path)
		}
	}
	return path
}

// realFolder follows links, so that an import meets an open buffer under the same path.
func realFolder(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// uriOf is what the client calls a file.
func (w *workspace) uriOf(path string) (uri.URI, error) {
	if open := w.documents[path]; open != nil {
		return open.uri, nil
	}
	if isStandard(path) {
		copied, err := materialise(filepath.Base(path))
		return uri.File(copied), err
	}
	return w.fileURI(path), nil
}

// fileURI names a file by way of the workspace folder that holds it, which may be a link.
func (w *workspace) fileURI(path string) uri.URI {
	for _, f := range w.folders {
		if rest, err := filepath.Rel(f.real, path); err == nil && filepath.IsLocal(rest) {
			return uri.File(filepath.Join(f.given, rest))
		}
	}
	return uri.File(path)
}

func isStandard(path string) bool { return strings.HasPrefix(path, load.StandardDir) }

func moduleName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".dm") }

const standardPrefix = "stdlib-"

// standardCopy is the place on disk for a file of the standard library.
// The folder is named after the text, so that two versions of dm4f never share a copy.
func standardCopy(name string) (path string, text []byte, err error) {
	if text, err = stdlib.Files.ReadFile(name); err != nil {
		return "", nil, err
	}
	home, err := os.UserCacheDir()
	sum := sha256.Sum256(text)
	return filepath.Join(home, "dm4f", fmt.Sprintf("%s%x", standardPrefix, sum[:8]), name), text, err
}

// materialise writes out a file of the standard library, read-only, for the editor to open.
func materialise(name string) (string, error) {
	path, text, err := standardCopy(name)
	if err != nil {
		return "", err
	}
	if present, err := os.ReadFile(path); err == nil && string(present) == string(text) {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	// Another server may be reading the file, so it appears whole or not at all.
	draft, err := os.CreateTemp(filepath.Dir(path), "draft")
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // it is gone unless something has failed already
	_, err = draft.Write(text)
	if err := errors.Join(err, draft.Chmod(0o444), draft.Close()); err != nil {
		return "", err
	}
	return path, os.Rename(draft.Name(), path)
}

// modulesIn lists the names of the `.dm` files in a folder.
func modulesIn(folder fs.FS) []string {
	names, _ := fs.Glob(folder, "*.dm") // only a bad pattern is an error
	for i, name := range names {
		names[i] = moduleName(name)
	}
	return names
}
