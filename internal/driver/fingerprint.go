package driver

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/internal/cache"
	"dm4f/internal/load"
	"dm4f/internal/source"
	"dm4f/parser"
)

// A declaration that was proved without a remark is not evaluated again while its fingerprint stays the same.
//
// A fingerprint is taken from the source, and errs on the side of covering too much. A plain `let` or
// `val` can matter to later code only by being named, so a fingerprint covers the declaration's own
// text, and the fingerprints of all earlier ones that have a name which occurs in that text. Everything
// else can act unnamed: types, effects, lifts, `open`s, imports and lemmas with patterns. Those make up
// the background, which every later fingerprint covers.

// A digest is the input of a hash. Each part has its length, so that no two lists of parts give one input.
type digest []byte

func (d digest) text(part string) digest {
	return append(binary.AppendUvarint(d, uint64(len(part))), part...)
}

func (d digest) key(part cache.Key) digest { return d.text(string(part[:])) }

func (d digest) sum() cache.Key { return sha256.Sum256(d) }

// setting covers all that a verdict depends on besides the source: this very program, the solver and the options.
// It is zero if the program cannot find itself.
func (c *Checker) setting(options Options, solver string) cache.Key {
	// A program that runs for long may be replaced on disk, so it looks only once.
	c.identify.Do(func() { c.program = programIdentity() })
	if c.program == "" {
		return cache.Key{}
	}
	return digest{}.text(c.program).text(solver).text(fmt.Sprint(options.AllowAdmit, options.NoSimplify)).sum()
}

func programIdentity() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	file, err := os.Stat(path)
	if err != nil {
		return ""
	}
	build, _ := debug.ReadBuildInfo()
	return fmt.Sprintln(path, file.Size(), file.ModTime().UnixNano(), build)
}

// The fingerprints of a module, so far.
type fingerprints struct {
	background cache.Key
	// named holds the latest declaration of each name. It has that name in its text, so it covers the earlier ones.
	named map[string]cache.Key
	// imported holds what the modules imported so far have under each name.
	imported map[string][]cache.Key
}

// fingerprint takes those of a module's declarations, which it gives by the span of their text.
func (r *run) fingerprint(m *load.Module) map[source.Span]cache.Key {
	if r.setting == (cache.Key{}) {
		return nil
	}
	f := &fingerprints{
		background: digest{}.key(r.setting).text(m.File.Path).sum(),
		named:      map[string]cache.Key{}, imported: map[string][]cache.Key{},
	}
	patterned := map[source.Span]bool{}
	for _, decl := range m.Decls {
		patterned[decl.Extent] = slices.ContainsFunc(decl.Defs, func(def *core.Def) bool { return len(def.Triggers) > 0 })
	}
	keys, tokens, imports := map[source.Span]cache.Key{}, parser.Tokens(m.File), m.Imported
	var input digest
	for _, decl := range m.Syntax.Decls {
		extent := decl.At()
		for ; len(imports) > 0 && (imports[0].At.Start < extent.End || imports[0].At.File != m.File); imports = imports[1:] {
			f.take(imports[0], r.fingerprints[imports[0].Module])
		}
		input = input[:0].key(f.background).text(extent.Text())
		for ; len(tokens) > 0 && tokens[0].Start < extent.End; tokens = tokens[1:] {
			input = f.mention(input, tokens[0].Text())
		}
		keys[extent] = input.sum()
		names, plain := plainNames(decl)
		for _, name := range names {
			f.named[name] = keys[extent]
		}
		if !plain || patterned[extent] {
			f.background = keys[extent]
		}
	}
	f.imported, r.fingerprints[m] = nil, f
	return keys
}

// take brings in an import. A standard module has no fingerprints, as it is part of this program.
func (f *fingerprints) take(imported load.Import, theirs *fingerprints) {
	input := digest{}.key(f.background).text(imported.Name).text(imported.Module.File.Path)
	if theirs != nil {
		input = input.key(theirs.background)
		for name, key := range theirs.named {
			f.imported[name] = append(f.imported[name], key)
		}
	}
	f.background = input.sum()
}

// mention adds all that a token may name, with or without a module before it.
func (f *fingerprints) mention(input digest, token string) digest {
	name := token[strings.LastIndexByte(token, '.')+1:]
	own, declared := f.named[name]
	if declared || len(f.imported[name]) > 0 {
		input = input.text(name).key(own)
	}
	for _, key := range f.imported[name] {
		input = input.key(key)
	}
	return input
}

// plainNames lists what a `let` or a `val` declares. Any other declaration is not plain.
func plainNames(decl parser.Decl) (names []string, plain bool) {
	if val, ok := decl.(*parser.ValDecl); ok {
		return []string{val.Name.Text}, true
	}
	let, ok := decl.(*parser.LetDecl)
	if !ok {
		return nil, false
	}
	for _, binding := range let.Bindings {
		name, ok := binding.Pattern.(*parser.VarPattern)
		if !ok {
			return nil, false
		}
		names = append(names, name.Text)
	}
	return names, true
}

// recall gives a task the result that an earlier run left, if one did.
func (r *run) recall(t *task) bool {
	for obligations := 1; obligations >= 0 && t.fingerprint != (cache.Key{}); obligations-- {
		if r.prover.Cache.Has(t.proofKey(obligations)) {
			t.result.Cached, t.result.Obligations = true, obligations
			return true
		}
	}
	return false
}

func (r *run) remember(t *task) {
	if t.fingerprint != (cache.Key{}) && t.isClean() {
		r.prover.Cache.Add(t.proofKey(t.result.Obligations))
	}
}

// proofKey says whether there was anything to prove, as that decides whether a type is in the report.
func (t *task) proofKey(obligations int) cache.Key {
	return append(digest{}.text("proved").key(t.fingerprint), byte(min(obligations, 1))).sum()
}

// isClean reports whether a finished task was proved without so much as a warning.
func (t *task) isClean() bool {
	return !t.decl.Broken && t.err == nil && len(t.result.Diagnostics) == 0
}
