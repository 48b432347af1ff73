package cache

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// key makes keys that differ by as little as one bit, which is harder on the store than real hashes are.
func key(n int) (k Key) {
	binary.LittleEndian.PutUint64(k[:], uint64(n))
	return k
}

func add(c *Cache, from, to int) {
	for n := from; n < to; n++ {
		c.Add(key(n))
	}
}

func hits(c *Cache, from, to int) (count int) {
	for n := from; n < to; n++ {
		if c.Has(key(n)) {
			count++
		}
	}
	return count
}

func open(t testing.TB, dir string) *Cache {
	c := Open(dir)
	t.Cleanup(c.Close)
	return c
}

func TestRemembersExactlyWhatWasAdded(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	first, second := open(t, dir), open(t, dir)
	assert.Zero(t, hits(first, 0, 1000))
	add(first, 1, 20_001)
	first.Close()
	assert.False(t, first.Has(key(1)))
	assert.Equal(t, 20_000, hits(second, 1, 20_001))
	assert.False(t, second.Has(Key{}))
	assert.Zero(t, hits(second, 20_001, 40_000))
}

func TestNilHoldsNothing(t *testing.T) {
	var c *Cache
	c.Add(key(1))
	assert.False(t, c.Has(key(1)))
	c.Close()
}

func TestDefaultFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", home)
	open(t, "").Add(key(1))
	assert.True(t, open(t, filepath.Join(home, "dm4f")).Has(key(1)))
}

func TestUnusablePlaces(t *testing.T) {
	precious := filepath.Join(t.TempDir(), "precious")
	require.NoError(t, os.WriteFile(precious, []byte("keep"), 0o644))
	linked, blocked := t.TempDir(), t.TempDir()
	require.NoError(t, os.Symlink(precious, filepath.Join(linked, fileName)))
	require.NoError(t, os.Mkdir(filepath.Join(blocked, fileName), 0o755))
	for _, dir := range []string{precious, linked, blocked} {
		assert.Nil(t, open(t, dir), dir)
	}
}

func TestDamageMakesNothingUpAndHeals(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for name, damage := range map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"truncated": func(data []byte) []byte { return data[:len(data)/2+7] },
		"shifted":   func(data []byte) []byte { return data[5:] },
		"zeros":     func(data []byte) []byte { return make([]byte, len(data)) },
		"ones":      func(data []byte) []byte { return bytes.Repeat([]byte{0xff}, len(data)) },
		"noise":     func(data []byte) []byte { _, _ = random.Read(data); return data },
		"flipped": func(data []byte) []byte {
			for i := 0; i < len(data); i += entrySize {
				data[i+1] ^= 0x10
			}
			return data
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			c, path := open(t, dir), filepath.Join(dir, fileName)
			add(c, 1, 1000)
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(path, damage(data), 0o644))
			assert.False(t, c.Has(Key{}))
			assert.Zero(t, hits(c, 1000, 6000))
			add(c, 0, 1000)
			assert.Equal(t, 1000, hits(c, 0, 1000))
		})
	}
}

func TestOldEntriesGoAndThoseInUseStay(t *testing.T) {
	const capacity, step = buckets * slots, 4096
	dir := t.TempDir()
	c := open(t, dir)
	add(c, -2000, 0)
	for n := 0; n < 2*capacity; n += step {
		add(c, n, n+step)
		require.Equal(t, 1000, hits(c, -1000, 0), "in use")
	}
	assert.Less(t, hits(c, -2000, -1000), 10, "never used")
	assert.Equal(t, 20_000, hits(c, 2*capacity-20_000, 2*capacity), "recent")
	info, err := os.Stat(filepath.Join(dir, fileName))
	require.NoError(t, err)
	assert.LessOrEqual(t, info.Size(), int64(8<<20))
}

func TestGoroutinesLoseNothing(t *testing.T) {
	c := open(t, t.TempDir())
	var workers sync.WaitGroup
	for from := 0; from < 40_000; from += 5000 {
		workers.Go(func() {
			add(c, from, from+5000)
			assert.Equal(t, 5000, hits(c, from, from+5000))
		})
	}
	workers.Wait()
	assert.Equal(t, 40_000, hits(c, 0, 50_000))
}

func BenchmarkFullCache(b *testing.B) {
	const added = 2 * buckets * slots
	dir := b.TempDir()
	add(open(b, dir), 0, added)
	for name, lookups := range map[string]int{"open+1": 1, "open+20000": 20_000} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c := Open(dir)
				require.Equal(b, lookups, hits(c, added-lookups, added))
				c.Close()
			}
		})
	}
}

func BenchmarkAdd20000(b *testing.B) {
	for b.Loop() {
		add(open(b, b.TempDir()), 0, 20_000)
	}
}
