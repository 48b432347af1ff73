package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func write(t *testing.T, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

// Each job here runs until it is cancelled, so a second one also shows that a change cancels the first.
func TestEveryKindOfChangeStartsARun(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"src/A.dm", "lib/L.dm", "one/One.dm", "far/Far.dm"} {
		write(t, path, "old")
	}
	require.NoError(t, os.Symlink("../far/Far.dm", "src/Link.dm"))
	ctx, cancel := context.WithCancel(t.Context())
	started, ended := make(chan context.Context, 100), make(chan error)
	go func() {
		ended <- Run(ctx, []string{"src", "one/One.dm"}, []string{"lib"}, func(ctx context.Context) error {
			started <- ctx
			<-ctx.Done()
			return ctx.Err()
		})
	}()
	awaitRun := func(change string) {
		for {
			select {
			case run := <-started:
				// Let the last change's events drain, so that they cannot stand in for the next one's.
				if time.Sleep(settling); run.Err() == nil {
					return
				}
			case <-time.After(time.Minute):
				require.Fail(t, "no run after "+change)
			}
		}
	}
	awaitRun("the start")
	for _, change := range []struct {
		name string
		make func()
	}{
		{"an edit", func() { write(t, "src/A.dm", "new") }},
		{"a save by rename", func() { write(t, "src/.swap", "newer"); require.NoError(t, os.Rename("src/.swap", "src/A.dm")) }},
		{"a new folder", func() { write(t, "src/deep/er/B.dm", "new") }},
		{"an edit in that folder", func() { write(t, "src/deep/er/B.dm", "newer") }},
		{"an included module", func() { write(t, "lib/L.dm", "new") }},
		{"a module beside a file", func() { write(t, "one/Two.dm", "new") }},
		{"the target of a link", func() { write(t, "far/Far.dm", "new") }},
		{"the folder's removal", func() { require.NoError(t, os.RemoveAll("src")) }},
		{"its return", func() { write(t, "src/A.dm", "back") }},
		{"an edit after that", func() { write(t, "src/A.dm", "again") }},
	} {
		change.make()
		awaitRun(change.name)
	}
	cancel()
	assert.NoError(t, <-ended)
}

func TestOtherFilesDoNotMatter(t *testing.T) {
	root := resolve(t.TempDir())
	write(t, filepath.Join(root, "src", ".git", "x"), "")
	src := filepath.Join(root, "src")
	w := &watcher{folders: map[string]bool{src: true}, trees: map[string]bool{src: true}}
	for _, path := range []string{"src/log.txt", "src/.#A.dm", "src/A.dm~", "src/.git", "Outside.dm"} {
		assert.False(t, w.matters(fsnotify.Event{Name: filepath.Join(root, path), Op: fsnotify.Create}), path)
	}
}

func TestAFailedJobEndsTheWatch(t *testing.T) {
	failure := errors.New("no solver")
	assert.ErrorIs(t, Run(t.Context(), []string{t.TempDir()}, nil, func(context.Context) error { return failure }), failure)
}
