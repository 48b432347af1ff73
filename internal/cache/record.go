package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Records are files in 64 folders of at most 512 KiB each. A file starts with the SHA-256 of its
// key and its data, so one that is damaged, half written or misplaced is no record at all.
const (
	recordsDir  = "records-v1"
	folders     = 64
	folderSize  = 512 << 10
	minFileSize = 4 << 10 // what a small file takes on disk
)

// Get is the data that was last put under key, or nil.
func (c *Cache) Get(key Key) []byte {
	if c == nil {
		return nil
	}
	path := c.recordPath(key)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > folderSize {
		return nil
	}
	stored, err := os.ReadFile(path)
	if err != nil || len(stored) < sha256.Size || !bytes.Equal(stored[:sha256.Size], checksum(key, stored[sha256.Size:])) {
		return nil
	}
	return stored[sha256.Size:]
}

// Put keeps data under key, if there is room. The oldest records make way for it.
func (c *Cache) Put(key Key, data []byte) {
	size := int64(sha256.Size + len(data))
	if c == nil || size > folderSize {
		return
	}
	// Whatever fails here costs only a record.
	path := c.recordPath(key)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	_ = os.Remove(path)
	trim(filepath.Dir(path), folderSize-max(size, minFileSize))
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err == nil {
		_, _ = file.Write(append(checksum(key, data), data...))
		_ = file.Close()
	}
}

func (c *Cache) recordPath(key Key) string {
	return filepath.Join(filepath.Dir(c.file.Name()), recordsDir, hex.EncodeToString([]byte{key[0] % folders}), hex.EncodeToString(key[:]))
}

func checksum(key Key, data []byte) []byte {
	sum := sha256.Sum256(append(key[:], data...))
	return sum[:]
}

// trim removes the oldest records of a folder until the rest fit in room. It leaves other files alone.
func trim(folder string, room int64) {
	entries, _ := os.ReadDir(folder)
	var records []fs.FileInfo
	for _, entry := range entries {
		name, err := hex.DecodeString(entry.Name())
		if err != nil || len(name) != len(Key{}) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			records = append(records, info)
		}
	}
	slices.SortFunc(records, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, record := range records {
		if room -= max(record.Size(), minFileSize); room < 0 {
			_ = os.Remove(filepath.Join(folder, record.Name()))
		}
	}
}
