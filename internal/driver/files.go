package driver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files lists the given files, and the `.dm` files under the given folders, hidden folders aside.
// A path that yields none is an error, so that a gate cannot pass by checking nothing.
func Files(paths []string, overlay map[string]string) ([]string, error) {
	var files []string
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		if _, unsaved := overlay[absolute]; unsaved {
			files = append(files, absolute)
			continue
		}
		found, err := filesUnder(path, absolute)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	if len(files) == 0 {
		return nil, errors.New("no .dm file was given")
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func filesUnder(path, absolute string) (files []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !info.IsDir() {
		return []string{absolute}, nil
	}
	err = fs.WalkDir(os.DirFS(absolute), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return unreadable(filepath.Join(path, name), err)
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && strings.HasSuffix(name, ".dm") && !strings.HasPrefix(entry.Name(), "."):
			files = append(files, filepath.Join(absolute, name))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no .dm file in %s", path)
	}
	return files, err
}

func unreadable(path string, err error) error {
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}
