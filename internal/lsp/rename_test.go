package lsp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"
)

func (e *editor) rename(name string) (files, error) {
	var edit protocol.WorkspaceEdit
	err := e.call(protocol.MethodTextDocumentRename, &protocol.RenameParams{TextDocumentPositionParams: e.cursor, NewName: name}, &edit)
	return e.apply(&edit), err
}

func TestRename(t *testing.T) {
	e := newEditor(t, nil)
	const record = "type r = { f : int; g : int{g > f} }\n"
	for _, c := range []struct{ text, name, wanted string }{
		{"val f : nat -> int\nlet rec $f n = if n = 0 then 0 else f (n - 1)", "go", "val go : nat -> int\nlet rec go n = if n = 0 then 0 else go (n - 1)"},
		{"val $t : Type\nlet t = int\nlet x : t = 1", "u", "val u : Type\nlet u = int\nlet x : u = 1"},
		{"let f ($x:int{x > 0}) = (fun x -> x) x", "語", "let f (語:int{語 > 0}) = (fun x -> x) 語"},
		{"let f e = match e with | Inl x | Inr x -> $x", "y", "let f e = match e with | Inl y | Inr y -> y"},
		{"let f (_, (x, z)) = $x + z", "y", "let f (_, (y, z)) = y + z"},
		{"let f (x, _) : Pure int (requires x > 0) = $x", "y", "let f (y, _) : Pure int (requires y > 0) = y"},
		{"val f : a:Type -> a -> a\nlet f a (x:$a) = x", "b", "val f : b:Type -> b -> b\nlet f b (x:b) = x"},
		{"let f (x:$'a) : 'a = x", "'b", "let f (x:'b) : 'b = x"},
		{"type t = | $C : v:int -> t\nlet f (C x) = C? (C (C?.v (C x)))", "D", "type t = | D : v:int -> t\nlet f (D x) = D? (D (D?.v (D x)))"},
		{"type t = | C : $v:int -> t\nlet f x = C?.v x", "w", "type t = | C : w:int -> t\nlet f x = C?.w x"},
		{record + "let a f = { f; g = f + 1 }.$f\nlet b { f } = f", "h", "type r = { h : int; g : int{g > h} }\nlet a f = { h = f; g = f + 1 }.h\nlet b { h = f } = f"},
		{record + "let a $f = { f; g = f + 1 }", "v", record + "let a v = { f = v; g = v + 1 }"},
		{record + "let b { f } = $f", "v", record + "let b { f = v } = v"},
		{"let f $x = x |> abs\nlet g x = nope x", "y", "let f y = y |> abs\nlet g x = nope x"},
	} {
		e.open("A.dm", c.text)
		changed, err := e.rename(c.name)
		if assert.NoError(t, err, c.text) {
			assert.Equal(t, files{"A.dm": c.wanted}, changed)
		}
	}
}

func TestRenameAcrossFiles(t *testing.T) {
	e := newEditor(t, files{"St.dm": counter, "Copy.dm": "new_effect C = St.ST", "Far.dm": "open Copy\r\nlet w = C?.get_wp\r\n", "Open.dm": ""})
	e.open("Open.dm", "let f () = St.ST?.$get ()\nlet g = St.get")
	assert.Equal(t, "get", e.covered("Open.dm", request[protocol.Range](e, protocol.MethodTextDocumentPrepareRename, &protocol.PrepareRenameParams{TextDocumentPositionParams: e.cursor})))
	changed, err := e.rename("read")
	require.NoError(t, err)
	assert.Equal(t, files{
		"St.dm":   strings.Replace(counter, "get = get", "read = get", 1),
		"Far.dm":  "open Copy\r\nlet w = C?.read_wp\r\n",
		"Open.dm": "let f () = St.ST?.read ()\nlet g = St.get",
	}, changed)
}

func TestRenameRefuses(t *testing.T) {
	e := newEditor(t, files{"User.dm": "let taken = 1\nopen A\nlet y = taken"})
	for _, c := range []struct{ text, name, reason string }{
		{"let f $x y = x + y", "y", "change the meaning"},
		{"let y = 1\nlet f $x = y", "y", "change the meaning"},
		{"let f $x = fst (x, x)", "fst", "change the meaning"},
		{"let $x = 1", "taken", "User.dm:3:9"},
		{"type r = { $f : int; g : int }", "g", "change the meaning"},
		{"let $f = 1\nlet g = nope + f", "h", "has an error"},
		{"let $f = 1\nlet g = (f", "h", "has an error"},
		{"let $f = 1", "then", "reserved"},
		{"let $f = 1", "a b", "not a name"},
		{"let $f = 1", "", "not a name"},
		{"let $f = 1", "F", "small letter"},
		{"let f = $abs 1", "g", "standard library"},
		{"open $List", "L", "named after its file"},
		{"type t = | C of int\nlet f = C?.$_0", "v", "given by dm4f"},
		{"let f = $1", "g", "no name"},
	} {
		e.open("A.dm", c.text)
		_, err := e.rename(c.name)
		assert.ErrorContains(t, err, c.reason, c.text)
	}
}
