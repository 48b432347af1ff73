package dmtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"dm4f/internal/dmtest"
	"dm4f/internal/driver"
)

func eachProgram(t *testing.T, folder string, test func(*testing.T, driver.Options)) {
	root := dmtest.Root(t)
	files, err := driver.Files([]string{filepath.Join(root, folder)}, nil)
	require.NoError(t, err)
	for _, path := range files {
		t.Run(strings.TrimPrefix(path, filepath.Join(root, folder)+"/"), func(t *testing.T) {
			t.Parallel()
			options := dmtest.Options(t, path, "")
			if folder != "examples" {
				options.Include = []string{filepath.Join(root, "testdata", "lib")}
			}
			test(t, options)
		})
	}
}

func TestPrograms(t *testing.T) { eachProgram(t, "testdata", dmtest.Expect) }

func TestExamples(t *testing.T) { eachProgram(t, "examples", dmtest.Expect) }

// The simplifier and the built-in prover only save time: the solver alone gives the same verdicts.
func TestProgramsWithoutSimplifying(t *testing.T) {
	eachProgram(t, "testdata/corpus", func(t *testing.T, options driver.Options) {
		options.NoSimplify = true
		dmtest.Expect(t, options)
	})
}

func TestDocs(t *testing.T) {
	root := dmtest.Root(t)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	block, named := regexp.MustCompile("(?s)\n```dm\n(.*?)```\n"), regexp.MustCompile(`(?m)^module (\w+)$`)
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		folder := t.TempDir()
		for i, found := range block.FindAllStringSubmatch(string(text), -1) {
			name := fmt.Sprintf("Block%d", i+1)
			if module := named.FindStringSubmatch(found[1]); module != nil {
				name = module[1]
			}
			path := filepath.Join(folder, name+".dm")
			require.NoError(t, os.WriteFile(path, []byte(found[1]), 0o600))
			t.Run(filepath.Base(page)+"/"+name, func(t *testing.T) { dmtest.Expect(t, dmtest.Options(t, path, "")) })
		}
	}
}
