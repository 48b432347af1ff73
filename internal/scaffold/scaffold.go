// Package scaffold writes a new project: a copy of the folder project/.
package scaffold

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

//go:embed all:project
var files embed.FS

// Write puts the project in a folder, and tells of each file. One that is there already is kept.
func Write(folder string, tell func(path string, kept bool)) error {
	const root = "project"
	return fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(folder, strings.TrimPrefix(name, root))
		if entry.IsDir() {
			return os.MkdirAll(path, 0o777)
		}
		err = create(path, name)
		if kept := errors.Is(err, fs.ErrExist); kept || err == nil {
			tell(path, kept)
			return nil
		}
		return err
	})
}

func create(path, name string) error {
	text, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // or a second try would keep half a file
	}
	return err
}
