package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dm4f/internal/lsp"
)

// editorRow times the language server from an edit of the first definition to the whole file's verdict.
// The server runs in this process, so it is this checkout's, and has no figure for memory.
func editorRow() row {
	return row{"command/lsp-edit", tenfold(100), func(n int, random *rand.Rand) job {
		state := standardEffects()[0]
		text := state.prelude + definitions(state, n, random)
		j := checking(text)
		j.timer = func(c command) (measurement, error) {
			if err := os.Setenv("XDG_CACHE_HOME", filepath.Join(c.dir, cacheFolder)); err != nil {
				return measurement{}, err
			}
			ctx, cancel := context.WithTimeout(context.Background(), c.limit)
			defer cancel()
			edits := make([]string, mostRuns)
			for i := range edits {
				edits[i] = strings.Replace(text, "x + 2", fmt.Sprint("x + ", 3+i), 1)
			}
			took, proved, err := lsp.EditToVerdict(ctx, lsp.Options{}, filepath.Join(c.dir, mainFile), text, edits...)
			if err != nil {
				return measurement{}, err
			}
			if slices.Contains(proved, false) {
				return measurement{}, errWrong
			}
			return median(func(run int) (measurement, error) { return measurement{wall: took[run]}, nil })
		}
		return j
	}}
}
