package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// A short run is spared the garbage collector: the first collection waits until the heap has grown to
// a size that any machine can afford. From then on it works as usual. GOGC overrides this.
func init() {
	const (
		usualPercent = 100
		// The first collection comes at this percentage of 4 MiB.
		firstPercent = 800
	)
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}
