// Package watch runs a job again whenever a .dm file changes.
//
// It watches folders and not files, so that it sees new files, and editors that save by renaming.
// A module is looked for only beside its importer and in the included folders, so the folders that
// matter are known before a run starts, and no change falls between reading a file and watching it.
// Each folder's parent is watched as well, for the folder's own removal and return.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settling is how long the files must be quiet before a run: one save is several events.
const settling = 40 * time.Millisecond

// Run calls job at once, and again after each change under paths or in the included folders.
// A change cancels the job in flight. Run ends when ctx does, or when a job that was not cancelled fails.
func Run(ctx context.Context, paths, include []string, job func(context.Context) error) error {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch for changes: %w", err)
	}
	defer func() { _ = notifier.Close() }()
	for ctx.Err() == nil {
		w := &watcher{notifier: notifier, folders: map[string]bool{}, trees: map[string]bool{}, linked: map[string]bool{}}
		if err := w.cover(paths, include); err != nil {
			return err
		}
		if err := w.round(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

// A watcher knows which events matter to one run. Its paths are absolute, with links resolved.
type watcher struct {
	notifier *fsnotify.Watcher
	// Any .dm file in one of folders matters. In those that are trees, so does a new folder.
	folders, trees map[string]bool
	// linked holds files that matter wherever they are, and whatever they are called.
	linked map[string]bool
}

// round runs the job, and returns once it has ended and the files have changed and settled.
func (w *watcher) round(ctx context.Context, job func(context.Context) error) error {
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	var failure error
	ended := make(chan struct{})
	stop, abandon := context.WithCancel(ctx)
	defer abandon()
	go func() {
		defer close(ended)
		if err := job(running); err != nil && running.Err() == nil {
			failure = err
			abandon()
		}
	}()
	var settled <-chan time.Time
	for changed := false; ; {
		select {
		case event := <-w.notifier.Events:
			changed = w.matters(event)
		case err := <-w.notifier.Errors:
			changed = err != nil // events may have been lost
		case <-settled:
			<-ended
			return failure
		case <-stop.Done():
			<-ended
			return failure
		}
		if changed {
			cancel()
			settled = time.After(settling)
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	folder, name := filepath.Dir(event.Name), filepath.Base(event.Name)
	switch {
	case w.linked[event.Name]:
		return true
	case w.folders[event.Name]:
		return !event.Has(fsnotify.Chmod) && !event.Has(fsnotify.Write)
	case isSource(name):
		return w.folders[folder]
	}
	return w.trees[folder] && event.Has(fsnotify.Create) && !isHidden(name) && isFolder(event.Name)
}

func (w *watcher) cover(paths, include []string) error {
	var failures []error
	for _, path := range paths {
		if isFolder(path) || !isSource(path) && !exists(path) {
			failures = append(failures, w.addTree(resolve(path)))
		} else {
			failures = append(failures, w.addFolder(resolve(filepath.Dir(path))), w.addFile(resolve(path)))
		}
	}
	for _, folder := range include {
		failures = append(failures, w.addFolder(resolve(folder)))
	}
	return errors.Join(failures...)
}

func (w *watcher) addTree(root string) error {
	w.trees[root] = true
	if err := w.addFolder(root); err != nil {
		return err
	}
	for _, entry := range list(root) {
		if entry.IsDir() && !isHidden(entry.Name()) {
			if err := w.addTree(filepath.Join(root, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *watcher) addFolder(folder string) error {
	w.folders[folder] = true
	if err := errors.Join(w.subscribe(filepath.Dir(folder)), w.subscribe(folder)); err != nil {
		return err
	}
	for _, entry := range list(folder) {
		if entry.Type()&fs.ModeSymlink != 0 && isSource(entry.Name()) {
			if err := w.addFile(resolve(filepath.Join(folder, entry.Name()))); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *watcher) addFile(path string) error {
	w.linked[path] = true
	return w.subscribe(filepath.Dir(path))
}

// subscribe passes over a folder that is missing or closed to us. If that matters, the job will say so.
func (w *watcher) subscribe(folder string) error {
	err := w.notifier.Add(folder)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return fmt.Errorf("cannot watch %s: %w", folder, err)
}

// resolve is the one name of a path. If it is missing, it is the name that it would have.
func resolve(path string) string {
	path, _ = filepath.Abs(path) // with no working folder, the job fails too
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// list is what can be read of a folder.
func list(folder string) []fs.DirEntry {
	entries, _ := os.ReadDir(folder)
	return entries
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isSource(path string) bool {
	return filepath.Ext(path) == ".dm" && !isHidden(filepath.Base(path))
}
