package explain_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/diag"
	"dm4f/internal/dmtest"
	"dm4f/internal/explain"
)

func TestEachExampleFailsAndItsRepairVerifies(t *testing.T) {
	program := regexp.MustCompile(`(?m)^    .*\n(\n?    .*\n)*`)
	indent := regexp.MustCompile(`(?m)^    `)
	for _, entry := range diag.Catalog() {
		t.Run(string(entry.Code), func(t *testing.T) {
			t.Parallel()
			page := explain.Page(entry.Code)
			require.Contains(t, page, entry.Description)
			assert.Contains(t, explain.Index(), entry.Description)
			for line := range strings.Lines(page) {
				assert.LessOrEqual(t, len(line), len("\n")+80, line)
			}
			programs := program.FindAllString(page, -1)
			if entry.Code == diag.Internal {
				assert.Empty(t, programs, "a program that crashes dm4f is a fault to mend")
				return
			}
			require.Len(t, programs, 2)

			failed := dmtest.Check(t, dmtest.Options(t, "Example.dm", indent.ReplaceAllString(programs[0], "")))
			require.NotEmpty(t, failed.Diagnostics)
			for _, d := range failed.Diagnostics {
				assert.Equal(t, entry.Code, d.Code, dmtest.Show(t, d))
			}
			repaired := dmtest.Check(t, dmtest.Options(t, "Example.dm", indent.ReplaceAllString(programs[1], "")))
			assert.True(t, repaired.OK() && len(repaired.Diagnostics) == 0, repaired.String())
		})
	}
}
