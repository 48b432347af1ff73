// Package format prints the surface tree, in one style, 100 columns wide.
//
// The printer walks the tree and emits tokens, the gaps between them, and groups. A group goes on
// one line if it fits; otherwise each of its own gaps that may break does. Widths come from running
// sums, as in Oppen's algorithm, so layout is linear (layout.go).
//
// The tree holds no comments. When a file is formatted, each token printed is matched with the next
// token of the source, and the comments between two source tokens go into the gap between their
// printed twins (comments.go). No rule of the style knows of comments, so none can lose one.
//
// A parsed tree has the parentheses that it needs, and gets no more. A tree that a program built
// gets them by precedence (parens.go).
package format

import (
	"github.com/rogpeppe/go-internal/diff"

	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// Source formats a file. If it does not parse, its text comes back unchanged, with the reasons.
func Source(file *source.File) (string, []*diag.Diagnostic) {
	tree, problems := parser.Parse(file)
	if len(problems) > 0 {
		return file.Text, problems
	}
	p := &printer{original: &original{file: file, tokens: parser.Tokens(file), comments: tree.Comments}}
	problem := diag.Catch(func() {
		for _, d := range tree.Decls {
			p.paragraph(hard)
			p.decl(d)
			p.flush()
		}
		p.gap(hard, 0)
		p.token(endOfFile)
	})
	if problem != nil {
		return file.Text, []*diag.Diagnostic{problem}
	}
	return p.finish(), nil
}

// Decl prints a declaration, with no newline after it. The tree needs no spans and no Paren nodes.
func Decl(d parser.Decl) string {
	p := &printer{}
	p.decl(d)
	return p.finish()
}

// Expr prints a term or a type. The tree needs no spans and no Paren nodes, except around
// the `a * b` of `(a * b) * c`, where they change the meaning.
func Expr(e parser.Expr) string { return Indented(e, 0) }

// Indented is Expr for lines that will each get a margin of so many columns.
func Indented(e parser.Expr, margin int) string {
	p := &printer{page: page{prefix: margin}}
	p.expr(e, anywhere)
	return p.finish()
}

// Diff is the unified diff between two versions of the file at path. It is empty if they are equal.
func Diff(path, before, after string) string {
	return string(diff.Diff(path+".orig", []byte(before), path, []byte(after)))
}
