//go:build linux || darwin

package cache

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const roleVariable = "DM4F_CACHE_TEST_ROLE"

// rerun runs the calling test again in a process of its own, in dir, with a role to play.
func rerun(t *testing.T, dir, role string) {
	self, err := os.Executable()
	assert.NoError(t, err)
	child := exec.Command(self, "-test.v", "-test.run=^"+t.Name()+"$")
	child.Dir, child.Env = dir, append(os.Environ(), roleVariable+"="+role)
	// The child may have given up the right to write its coverage, so its exit status says little.
	output, _ := child.CombinedOutput()
	assert.Contains(t, string(output), "--- PASS: "+t.Name())
}

func TestParallelProcesses(t *testing.T) {
	const processes, each = 4, 5000
	if from, err := strconv.Atoi(os.Getenv(roleVariable)); err == nil {
		c := open(t, ".")
		add(c, from, from+each)
		assert.Zero(t, hits(c, -each, 0))
		return
	}
	dir := t.TempDir()
	var children sync.WaitGroup
	for i := range processes {
		children.Go(func() { rerun(t, dir, strconv.Itoa(i*each)) })
	}
	children.Wait()
	// Two processes that rewrite one bucket at the same moment may lose an entry.
	assert.Greater(t, hits(open(t, dir), 0, processes*each), processes*each*99/100)
}

func TestReadOnly(t *testing.T) {
	if os.Getenv(roleVariable) != "" {
		if os.Geteuid() == 0 { // Permissions do not bind root.
			const nobody = 65534
			require.NoError(t, syscall.Setuid(nobody))
		}
		c := open(t, ".")
		add(c, 100, 200)
		assert.Equal(t, 100, hits(c, 0, 100))
		assert.Zero(t, hits(c, 100, 200))
		return
	}
	dir := t.TempDir()
	add(open(t, dir), 0, 100)
	require.NoError(t, os.Chmod(dir, 0o755))
	require.NoError(t, os.Chmod(filepath.Join(dir, fileName), 0o444))
	rerun(t, dir, "reader")
}

func TestFullDisk(t *testing.T) {
	if os.Getenv(roleVariable) == "" {
		rerun(t, t.TempDir(), "writer")
		return
	}
	const room = buckets*bucketSize/2 + entrySize/2
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: room}))
	c := open(t, ".")
	add(c, 0, 1000)
	assert.InDelta(t, 500, hits(c, 0, 1000), 100, "the buckets that fit")
	assert.Zero(t, hits(c, 1000, 5000))
}
