package driver_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/dmtest"
	"dm4f/internal/driver"
	"dm4f/internal/report"
)

func TestOutputIgnoresJobsAndTheOrderOfFiles(t *testing.T) {
	testdata := filepath.Join(dmtest.Root(t), "testdata")
	files, err := driver.Files([]string{filepath.Join(testdata, "corpus")}, nil)
	require.NoError(t, err)
	output := func(jobs int) string {
		options := dmtest.Options(t, testdata, "")
		options.Paths, options.Include, options.Jobs = files, []string{filepath.Join(testdata, "lib")}, jobs
		var text strings.Builder
		require.NoError(t, report.Write(&text, dmtest.Check(t, options), "text", report.Options{}))
		return text.String()
	}
	want, random := output(1), rand.New(rand.NewPCG(1, 1))
	require.Contains(t, want, "error[postcondition]")
	for _, jobs := range []int{2, 8} {
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		assert.Equal(t, want, output(jobs), "with %d jobs", jobs)
	}
}
