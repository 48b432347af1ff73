package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARecordIsWhatWasLastPut(t *testing.T) {
	dir := t.TempDir()
	c := open(t, dir)
	assert.Nil(t, c.Get(key(1)))
	c.Put(key(1), []byte("a longer first record"))
	c.Put(key(1), []byte("second"))
	c.Put(key(2), make([]byte, folderSize))
	assert.Equal(t, "second", string(open(t, dir).Get(key(1))))
	assert.Nil(t, c.Get(key(2)), "too large")

	var none *Cache
	none.Put(key(1), []byte("lost"))
	assert.Nil(t, none.Get(key(1)))
}

func TestADamagedRecordIsNone(t *testing.T) {
	c := open(t, t.TempDir())
	c.Put(key(1), []byte("verified"))
	path := c.recordPath(key(1))
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			require.NoError(t, os.WriteFile(path, damaged, 0o644))
			require.Nil(t, c.Get(key(1)))
		}
	}
	require.NoError(t, os.WriteFile(c.recordPath(key(1+folders)), whole, 0o644))
	assert.Nil(t, c.Get(key(1+folders)), "under another key")
}

func TestARecordIsNotWrittenThroughALink(t *testing.T) {
	c, precious := open(t, t.TempDir()), filepath.Join(t.TempDir(), "precious")
	require.NoError(t, os.WriteFile(precious, []byte("keep"), 0o644))
	require.NoError(t, os.MkdirAll(filepath.Dir(c.recordPath(key(1))), 0o755))
	require.NoError(t, os.Symlink(precious, c.recordPath(key(1))))
	c.Put(key(1), []byte("record"))
	kept, err := os.ReadFile(precious)
	require.NoError(t, err)
	assert.Equal(t, "keep", string(kept))
}

func TestRecordsAreBounded(t *testing.T) {
	c, data := open(t, t.TempDir()), make([]byte, folderSize/5)
	for n := range 20 {
		c.Put(key(n*folders), data)
		require.NotNil(t, c.Get(key(n*folders)))
	}
	kept, err := os.ReadDir(filepath.Dir(c.recordPath(key(0))))
	require.NoError(t, err)
	assert.Len(t, kept, 4)
}
