package stdlib_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"dm4f/internal/dmtest"
	"dm4f/internal/format"
	"dm4f/parser"
)

const introduction = `# The standard library

<!-- Generated from internal/stdlib/*.dm by: DM4F_UPDATE=1 go test ./internal/stdlib -run Reference -->

The library is ~.dm~ source inside the binary. Write ~List.length l~, or ~open List~ first; a module
is loaded only if you name it, and a file of yours with the same name hides it. ~Prims~ is always
open. dm4f's own tests verify every definition, so your runs do not.

- A lemma with ~[SMTPat e]~ is automatic: the solver uses it wherever a term like ~e~ occurs. Call
  the others.
- A proof sees the definition of each pure function, and the exact behaviour of each effectful one
  that has no ~ensures~.
- A module's functions and loops serve its effect and any abbreviation of it, such as
  ~effect Counter (a:Type) = STATE int a~. ~new_effect COUNTER = STATE int~ makes a distinct effect,
  which has the actions (~COUNTER?.get ()~) and nothing else.

~~~dm
open State

effect Counter (a:Type) = STATE int a

let add_twice (n:nat) : Counter unit (ensures fun before (_, after) -> after = before + 2 * n) =
  let start = get () in
  for_range (fun i s -> s = start + 2 * i) 0 n (fun _ -> put (get () + 2))
~~~
`

const primitives = `
## What is assumed

These primitives are the library's only axioms. dm4f itself gives them their meaning.

| Module | Assumed |
|---|---|
`

func TestReferenceIsCurrent(t *testing.T) {
	path, want := filepath.Join(dmtest.Root(t), "docs", "library.md"), reference(t)
	if os.Getenv("DM4F_UPDATE") != "" {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o600))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Empty(t, format.Diff(path, string(got), want), "run this test with DM4F_UPDATE=1")
}

func reference(t *testing.T) string {
	var index, axioms, sections strings.Builder
	for _, module := range modules(t) {
		entries := entriesOf(t, parse(t, module))
		summary, _, _ := strings.Cut(strings.ReplaceAll(entries[0].comment, "\n", " "), ". ")
		fmt.Fprintf(&index, "| [%s](#%s) | %s |\n", module, strings.ToLower(module), strings.TrimSuffix(summary, "."))
		if names := assumed(t, module); len(names) > 0 {
			fmt.Fprintf(&axioms, "| %s | `%s` |\n", module, strings.ReplaceAll(strings.Join(names, "`, `"), module+".", ""))
		}
		fmt.Fprintf(&sections, "\n## %s\n\n%s\n\n```text\n", module, entries[0].comment)
		var blocks []string
		for _, e := range entries[1:] {
			blocks = append(blocks, "// "+strings.ReplaceAll(e.comment, "\n", "\n// ")+"\n"+e.signatures)
		}
		sections.WriteString(strings.ReplaceAll(strings.Join(blocks, "\n"), "// \n", "//\n") + "```\n")
	}
	return strings.ReplaceAll(introduction, "~", "`") + "\n| Module | Holds |\n|---|---|\n" + index.String() +
		primitives + axioms.String() + sections.String()
}

// An entry is a comment, and the public declarations between it and the next blank line.
type entry struct{ comment, signatures string }

// entriesOf starts with the entry of the module itself. It fails the test if a public declaration has no comment.
func entriesOf(t *testing.T, file *parser.File) (entries []entry) {
	text, end := file.Source.Text, 0
	for _, decl := range file.Decls {
		gap := text[end:decl.At().Start]
		end = int(decl.At().End)
		shown, public := signature(decl)
		if !public {
			continue
		}
		if gap != "\n" {
			comment := strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll("\n"+gap, "\n// ", "\n"), "\n//", "\n"))
			require.NotEmpty(t, comment, "%s: %s has no comment", file.Source.Path, shown)
			entries = append(entries, entry{comment: comment})
		}
		entries[len(entries)-1].signatures += shown + "\n"
	}
	return entries
}

// signature is a declaration without what its users need not read. A proposition is shown whole, since contracts rely on its meaning.
func signature(decl parser.Decl) (shown string, public bool) {
	whole := decl.At()
	upTo := func(part parser.Expr) string { return whole.File.Text[whole.Start:part.At().End] }
	switch decl := decl.(type) {
	case *parser.LetDecl:
		if result := decl.Bindings[0].Result; result != nil && result.At().Text() != "prop" && !isConstant(decl.Bindings[0]) {
			return upTo(result), !decl.Qualifiers.Has("private")
		}
		return whole.Text(), !decl.Qualifiers.Has("private")
	case *parser.EffectDecl:
		var actions []string
		for _, field := range decl.Fields {
			if !slices.Contains([]string{"repr", "return", "bind"}, field.Name.Text) && !decl.Qualifiers.Has("private") {
				actions = append(actions, field.Name.Text)
			}
		}
		head := strings.Join(strings.Fields(upTo(decl.Signature)), " ")
		return head + " with " + strings.Join(append([]string{"..."}, actions...), "; ") + " }", true
	case *parser.LiftDecl:
		return upTo(decl.To), true
	default:
		return whole.Text(), true
	}
}

func isConstant(binding *parser.Binding) bool { return len(binding.Params) == 0 }
