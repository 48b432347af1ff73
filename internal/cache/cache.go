// Package cache remembers what has been proved.
//
// The store is one sparse file of at most 8 MiB: a hash table whose buckets hold sixteen
// entries each, the most recently used first. A look-up reads one bucket, so its cost does not
// depend on how full the table is. An addition rewrites one bucket, and its last entry falls off.
// A hit in the older half of a bucket moves to the front, so entries in use stay, and a run that
// only repeats recent work writes nothing.
//
// An entry is the SHA-256 of its key, and so is its own checksum. The file has no header,
// index or lock that could go stale. Damage, a torn write, or two processes that rewrite
// one bucket at once can lose an entry, which costs a proof, but cannot make one up.
// For the same reason every error is taken as a miss. Whoever can write the file can add
// to it, so it must be trusted as far as the dm4f binary is.
//
// Beside the table are records, which hold a little data under a key, in at most 32 MiB (record.go).
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path/filepath"
	"sync"
)

// A Key is the SHA-256 of everything that a verdict depends on.
type Key [32]byte

// A Cache is a set of proved keys, safe for goroutines and for parallel processes. A nil Cache holds nothing.
type Cache struct {
	file *os.File
	// mu keeps this process from losing its own entries.
	mu sync.RWMutex
}

const (
	fileName   = "proofs-v1"
	buckets    = 1 << 14
	slots      = 16
	entrySize  = sha256.Size
	bucketSize = slots * entrySize
)

type (
	entry  [entrySize]byte
	bucket [bucketSize]byte
)

// Open opens the cache in dir, or in the user's cache folder if dir is "".
// It returns nil if the cache can be neither written nor read.
func Open(dir string) *Cache {
	if dir == "" {
		home, err := userCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(home, "dm4f")
	}
	path := filepath.Join(dir, fileName)
	if info, err := os.Lstat(path); err != nil {
		_ = os.MkdirAll(dir, 0o755) // If this fails, so does the open.
	} else if !info.Mode().IsRegular() {
		return nil // Writing through a link could damage another file, and a pipe could block.
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		if file, err = os.Open(path); err != nil {
			return nil
		}
	}
	return &Cache{file: file}
}

// userCacheDir honours XDG_CACHE_HOME on macOS and Windows too, where os.UserCacheDir does not.
func userCacheDir() (string, error) {
	if dir := os.Getenv("XDG_CACHE_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	return os.UserCacheDir()
}

// Has reports whether key was added, and counts as a use of it.
func (c *Cache) Has(key Key) bool {
	if c == nil {
		return false
	}
	e := entryFor(key)
	var b bucket
	c.mu.RLock()
	c.read(&b, e.offset())
	c.mu.RUnlock()
	slot, found := b.find(e)
	if found && slot >= slots/2 {
		c.Add(key)
	}
	return found
}

// Add records that key was proved. Other processes see it at once.
func (c *Cache) Add(key Key) {
	if c == nil {
		return
	}
	e := entryFor(key)
	var b bucket
	c.mu.Lock()
	defer c.mu.Unlock()
	c.read(&b, e.offset())
	b.moveToFront(e)
	_, _ = c.file.WriteAt(b[:], e.offset()) // A full or read-only cache just stops learning.
}

// Close releases the file. A closed cache holds nothing.
func (c *Cache) Close() {
	if c != nil {
		_ = c.file.Close()
	}
}

// read leaves empty whatever part of a bucket is unreadable or past the end of the file.
func (c *Cache) read(b *bucket, offset int64) { _, _ = c.file.ReadAt(b[:], offset) }

func entryFor(key Key) entry { return sha256.Sum256(key[:]) }

// offset is where the entry's bucket starts in the file.
func (e entry) offset() int64 { return int64(binary.BigEndian.Uint32(e[:])%buckets) * bucketSize }

// find gives the slot that holds e or, failing that, the last slot.
func (b *bucket) find(e entry) (slot int, found bool) {
	for slot := range slots {
		if entry(b[slot*entrySize:]) == e {
			return slot, true
		}
	}
	return slots - 1, false
}

func (b *bucket) moveToFront(e entry) {
	slot, _ := b.find(e)
	copy(b[entrySize:], b[:slot*entrySize])
	copy(b[:], e[:])
}
