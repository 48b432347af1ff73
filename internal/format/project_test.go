package format_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/format"
)

func TestEveryFileOfTheProjectIsFormatted(t *testing.T) {
	const root = "../.."
	seen := 0
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		// The parser's inputs are mistakes, and the acceptance suite is kept as it was given.
		if err != nil || filepath.Ext(path) != ".dm" || strings.HasPrefix(path, "parser/testdata/") || strings.HasPrefix(path, "testdata/corpus/") {
			return err
		}
		seen++
		if text := read(t, filepath.Join(root, path)); !strings.Contains(text, "// expect: syntax") {
			assert.Empty(t, format.Diff(path, text, formatted(t, text)))
		}
		return nil
	}))
	assert.Greater(t, seen, 100)
}
