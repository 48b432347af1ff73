package diag

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCatalogDescribesEveryCodeOnce(t *testing.T) {
	text, err := os.ReadFile("diag.go")
	require.NoError(t, err)
	var declared, described []Code
	for _, match := range regexp.MustCompile(`Code = "(.+)"`).FindAllSubmatch(text, -1) {
		declared = append(declared, Code(match[1]))
	}
	for _, entry := range Catalog() {
		require.NotEmpty(t, entry.Description, entry.Code)
		described = append(described, entry.Code)
	}
	require.ElementsMatch(t, declared, described)
}
