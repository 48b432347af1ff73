package main

import (
	"embed"
	"math/rand/v2"
	"path"
	"path/filepath"
	"strings"
)

// Each of these files does the job of the example that has its name.
//
//go:embed peers
var translations embed.FS

func exampleRows(root string) (rows []row) {
	files, _ := translations.ReadDir("peers") // what is embedded can be read
	for _, file := range files {
		suffix := path.Ext(file.Name())
		name := strings.TrimSuffix(file.Name(), suffix)
		text, _ := translations.ReadFile("peers/" + file.Name())
		rows = append(rows, row{"example/" + name, []int{1}, func(int, *rand.Rand) job {
			return job{
				files: map[string]string{"job" + suffix: string(text)},
				args:  []string{"check", "--no-cache", filepath.Join(root, "examples", name+".dm")}, says: "verified",
			}
		}})
	}
	return rows
}
