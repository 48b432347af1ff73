// Package explain holds a page for each diagnostic code: what it means, a program that has it, and the repair.
//
// A page is plain text, printed as it is. Its two programs are its indented parts, and the tests check both.
package explain

import (
	"embed"
	"fmt"
	"strings"

	"dm4f/internal/diag"
)

//go:embed codes/*.txt
var pages embed.FS

// Page explains a code. It is empty if there is no such code.
func Page(code diag.Code) string {
	for _, entry := range diag.Catalog() {
		if page, err := pages.ReadFile("codes/" + string(code) + ".txt"); entry.Code == code && err == nil {
			return fmt.Sprintf("%s[%s]\n%s\n\n%s", code.Severity(), code, entry.Description, page)
		}
	}
	return ""
}

// Index lists the codes, each with its meaning.
func Index() string {
	var index strings.Builder
	for _, entry := range diag.Catalog() {
		fmt.Fprintf(&index, "%-14s %s\n", entry.Code, entry.Description)
	}
	return index.String()
}
