package stdlib_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/core"
	"dm4f/internal/dmtest"
	"dm4f/internal/report"
	"dm4f/internal/source"
	"dm4f/internal/stdlib"
	"dm4f/parser"
)

// modules names every embedded module.
func modules(t *testing.T) []string {
	names, err := fs.Glob(stdlib.Files, "*.dm")
	require.NoError(t, err)
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".dm")
	}
	return names
}

func parse(t *testing.T, module string) *parser.File {
	text, err := stdlib.Files.ReadFile(module + ".dm")
	require.NoError(t, err)
	file, problems := parser.Parse(source.NewFile(module+".dm", string(text)))
	require.Empty(t, problems)
	return file
}

// assumed lists the qualified names that a module declares with `assume`.
func assumed(t *testing.T, module string) (names []string) {
	for _, decl := range parse(t, module).Decls {
		if val, ok := decl.(*parser.ValDecl); ok && val.Qualifiers.Has("assume") {
			names = append(names, module+"."+val.Name.Text)
		}
		if group, ok := decl.(*parser.TypeDecl); ok && group.Qualifiers.Has("assume") {
			for _, binding := range group.Types {
				names = append(names, module+"."+binding.Name.Text)
			}
		}
	}
	return names
}

// namesAnAction is true of `let catch = EXN?.catch`, which defines nothing to prove.
func namesAnAction(binding *parser.Binding) bool {
	return isConstant(binding) && strings.HasSuffix(binding.Body.At().Text(), "?."+binding.Pattern.At().Text())
}

// A user's run trusts the library, so this test is its only proof. An `admit` or an `assume` is a diagnostic.
func TestEveryModuleVerifies(t *testing.T) {
	for _, module := range modules(t) {
		t.Run(module, func(t *testing.T) {
			options := dmtest.Options(t, module, "")
			options.Paths, options.Standard = nil, []string{module}
			r := dmtest.Check(t, options)
			for _, d := range r.Diagnostics {
				assert.Fail(t, "unexpected diagnostic", dmtest.Show(t, d))
			}
			assert.True(t, r.OK())
			var verified []string
			for _, def := range r.Definitions {
				if def.Status == report.Verified {
					verified = append(verified, def.Name)
				}
			}
			require.NotEmpty(t, verified)
			for _, decl := range parse(t, module).Decls {
				if group, ok := decl.(*parser.LetDecl); ok && !namesAnAction(group.Bindings[0]) {
					assert.Contains(t, verified, group.Bindings[0].Pattern.At().Text())
				}
			}
		})
	}
}

func TestOnlyThePrimitivesAreAssumed(t *testing.T) {
	var got []core.Builtin
	for _, module := range modules(t) {
		for _, name := range assumed(t, module) {
			got = append(got, core.Builtin(name))
		}
	}
	assert.ElementsMatch(t, []core.Builtin{
		core.StringOfInt, core.StringLength, core.StringSub,
		"Map.t", core.MapConst, core.MapSel, core.MapUpd,
		"Set.t", core.SetEmpty, core.SetAdd, core.SetRemove, core.SetMem, core.SetUnion, core.SetIntersect, core.SetSubset,
		"Seq.t", core.SeqLength, core.SeqIndex, core.SeqEmpty, core.SeqCreate, core.SeqUpd, core.SeqAppend, core.SeqSlice,
	}, got)
}

func TestEveryModuleHasAUsageTest(t *testing.T) {
	for _, module := range modules(t) {
		assert.FileExists(t, filepath.Join("testdata", "Use"+module+".dm"))
	}
}

func TestUsage(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.dm")
	require.NoError(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { dmtest.Expect(t, dmtest.Options(t, path, "")) })
	}
}
