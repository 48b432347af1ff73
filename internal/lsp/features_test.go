package lsp

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"
)

func (e *editor) hover() string {
	hover := request[*protocol.Hover](e, protocol.MethodTextDocumentHover, &protocol.HoverParams{TextDocumentPositionParams: e.cursor})
	if hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func TestHover(t *testing.T) {
	e := newEditor(t, files{"St.dm": counter})
	for text, wanted := range map[string][]string{
		"let f (x:nat) = $x":                              {"x : nat"},
		"let f l = match l with | [] -> 0 | h :: $t -> h": {"t : list int"},
		"// Halves.\n// Rounds down.\nval half : x:int -> Pure int (requires x > 0)\nlet half x = x / 2\nlet y = ha$lf 4": {
			"val half : x:int -> Pure int (requires x > 0)", "Halves.\nRounds down.", "Verified.",
		},
		"(* One. *)\nlet $one : pos = 0":                             {"One.", "Not verified"},
		"assume val $magic : int":                                    {"Assumed"},
		"let $f (n:int) (a:Type) (x:a) = x":                          {"val f : n:int -> a:Type -> x:a -> a"},
		"let n = List.len$gth [1]":                                   {"#a:Type -> l:list a -> nat", "The number of elements."},
		"open S$t":                                                   {"module St", "A counter."},
		"type r = {\n  // How wide.\n  w : nat }\nlet f x = x.$w":    {"w : nat", "How wide."},
		"type t = | A of int\nlet f (x:$t) = x":                      {"type t = | A of int"},
		"let x = $Some 1":                                            {"Some : v:a -> option a"},
		"open St\nlet f () : $ST int = 1":                            {"State that is one integer.", "ST?.wp a = int -> (a * int -> prop) -> prop"},
		"open St\nlet f () = ST?.$put 1":                             {"v:int -> ST unit", "ST?.put_wp =", "p ((), v)"},
		"open St\nlet w = ST?.$get_wp":                               {"ST?.get_wp =", "p (n, n)"},
		"open St\nlet w = ST?.$bind_wp int int":                      {"ST?.bind_wp =", "fun"},
		"open St\nlet $incr () : ST unit = ST?.put (ST?.get () + 1)": {"ST unit", "n + 1", "ensures"},
	} {
		e.check("A.dm", text)
		for _, part := range wanted {
			assert.Contains(t, e.hover(), part, text)
		}
	}
	e.open("A.dm", "let x = 1 $+ 2")
	assert.Empty(t, e.hover())
}

func (e *editor) definition() protocol.Location {
	found := request[[]protocol.Location](e, protocol.MethodTextDocumentDefinition, &protocol.DefinitionParams{TextDocumentPositionParams: e.cursor})
	require.Len(e.t, found, 1)
	return found[0]
}

func (e *editor) place(at protocol.Location) string {
	return fmt.Sprintf("%s:%d:%d", e.name(at.URI), at.Range.Start.Line, at.Range.Start.Character)
}

func TestDefinition(t *testing.T) {
	e := newEditor(t, files{"St.dm": counter})
	for text, wanted := range map[string]string{
		"let f x = let x = x in $x":                              "A.dm:0:14",
		"let f x = let x = $x in x":                              "A.dm:0:6",
		"val $f : int\nlet f = 1":                                "A.dm:1:4",
		"let x = St.g$et ()":                                     "St.dm:6:4",
		"module S = St\nlet x = $S.get ()":                       "St.dm:0:0",
		"new_effect C = St.ST\nlet f () = C?.get$ ()":            "St.dm:10:77",
		"type a = {v:int}\ntype b = {v:int}\nlet f (x:a) = x.$v": "A.dm:0:10",
		"let bad = nope\nlet y = $bad":                           "A.dm:0:4",
	} {
		e.open("A.dm", text)
		assert.Equal(t, wanted, e.place(e.definition()), text)
	}
}

func TestDefinitionInStandardLibrary(t *testing.T) {
	e := newEditor(t, nil)
	e.open("A.dm", "let n = List.$length [1]")
	found := e.definition()
	info, err := os.Stat(found.URI.FsPath())
	require.NoError(t, err)
	assert.Zero(t, info.Mode()&0o222)
	text, err := os.ReadFile(found.URI.FsPath())
	require.NoError(t, err)
	e.texts["List.dm"] = string(text)
	assert.Equal(t, "length", e.covered("List.dm", found.Range))

	// The copy is the same module, not a second one.
	e.write(found.URI, string(text))
	e.cursor = protocol.TextDocumentPositionParams{TextDocument: protocol.TextDocumentIdentifier{URI: found.URI}, Position: found.Range.Start}
	assert.Contains(t, e.references(false), "A.dm:0:13")
}

func (e *editor) references(declaration bool) (places []string) {
	for _, at := range request[[]protocol.Location](e, protocol.MethodTextDocumentReferences,
		&protocol.ReferenceParams{TextDocumentPositionParams: e.cursor, Context: protocol.ReferenceContext{IncludeDeclaration: declaration}}) {
		places = append(places, e.place(at))
	}
	return places
}

func TestReferences(t *testing.T) {
	e := newEditor(t, files{"B.dm": "open A\nlet g f = f + A.f", "C.dm": "let f = B.g 1"})
	e.open("A.dm", "let f = 1\nlet h = $f")
	assert.ElementsMatch(t, []string{"A.dm:1:8", "B.dm:1:16"}, e.references(false))
	assert.ElementsMatch(t, []string{"A.dm:0:4", "A.dm:1:8", "B.dm:1:16"}, e.references(true))
	assert.Len(t, request[[]protocol.DocumentHighlight](e, protocol.MethodTextDocumentDocumentHighlight,
		&protocol.DocumentHighlightParams{TextDocumentPositionParams: e.cursor}), 2)
}

func TestCompletion(t *testing.T) {
	e := newEditor(t, files{"St.dm": counter, "Lib.dm": "let shown = 1\nprivate let hidden = 2"})
	const records = "type r = { w : int; h : int }\ntype s = { other : int }\n"
	for text, wanted := range map[string]string{
		"let top = 1\nlet f param = let local = 1 in $\nlet later = 2":                       "top param local abs match List Lib -later -f",
		"let f x = (let gone = 1 in gone) + $":                                               "x -gone",
		"let f x =\n  let y = (if x then [max 1 (pa$\nlet z = 1":                             "x max -y -z",
		"let f o : int = match o with | None -> let a = 1 in a | Some v -> if v > 0 then ($": "v o -a",
		"let f (n:int) : Pure int (ensures fun res -> $":                                     "n res",
		"let f (a, b) = $":                     "a b",
		"let f (a:Type) (x:$":                  "a nat int",
		"let f first = let second = nope in $": "first second abs",
		"let n = List.$":                       "length map -abs -match",
		"let n = (1 + Lib.sh$own":              "shown -hidden",
		"module L = Lib\nlet n = L.$":          "shown",
		"let n = Nowhere.$":                    "-abs",
		"open St\nlet f () : ST unit =\n  let n = ST?.$\nlet g = 1": "get put get_wp bind_wp reflect -abs",
		"let f (w:St.ST?.$":                  "wp pre post",
		"let f o = Some?.$":                  "v -hd",
		records + "let f (x:r) = 1 + (x.$":   "w h -other -abs",
		records + "let f x = x.$":            "w other -abs",
		records + "let f (x:r) = { x with $": "w h -other",
		records + "let f (x:r) : r = { $":    "x w -other",
		"open $":                             "St List -abs -A",
		"let x = 1 // List.$":                "-length -abs",
		"let x = \"List.$\"":                 "-length -abs",
		"$":                                  "let",
	} {
		e.open("A.dm", text)
		var labels []string
		for _, item := range request[[]protocol.CompletionItem](e, protocol.MethodTextDocumentCompletion, &protocol.CompletionParams{TextDocumentPositionParams: e.cursor}) {
			labels = append(labels, item.Label)
		}
		for name := range strings.FieldsSeq(wanted) {
			if absent, ok := strings.CutPrefix(name, "-"); ok {
				assert.NotContains(t, labels, absent, text)
			} else {
				assert.Contains(t, labels, name, text)
			}
		}
	}
}

func TestSymbols(t *testing.T) {
	e := newEditor(t, files{"deep/St.dm": counter})
	e.open("A.dm", "type t = | A | B\nval f : int -> int\nlet f x = x\nlet broken = (\nassume val g : int")
	symbols := request[[]protocol.DocumentSymbol](e, protocol.MethodTextDocumentDocumentSymbol, &protocol.DocumentSymbolParams{TextDocument: e.cursor.TextDocument})
	var names []string
	for _, symbol := range symbols {
		names = append(names, e.covered("A.dm", symbol.SelectionRange))
	}
	assert.Equal(t, []string{"t", "f", "broken", "g"}, names)
	assert.Len(t, symbols[0].Children, 2)
	found := request[[]protocol.SymbolInformation](e, protocol.MethodWorkspaceSymbol, &protocol.WorkspaceSymbolParams{Query: "Sq"})
	require.Len(t, found, 1)
	assert.Equal(t, "deep/St.dm:5:4", e.place(found[0].Location))
}

func TestFormatting(t *testing.T) {
	e := newEditor(t, nil)
	for text, wanted := range map[string]string{
		"let   x=\"😀\"":           "let x = \"😀\"\n",
		"\ufefflet   x=1\r\n\r\n": "\ufefflet x = 1\r\n",
		"let   x=(":               "let   x=(",
	} {
		e.open("A.dm", text)
		for _, edit := range request[[]protocol.TextEdit](e, protocol.MethodTextDocumentFormatting, &protocol.DocumentFormattingParams{TextDocument: e.cursor.TextDocument}) {
			text = applyEdit(text, edit)
		}
		assert.Equal(t, wanted, text)
	}
}

func TestInsertContract(t *testing.T) {
	e := newEditor(t, files{"St.dm": counter})
	actions := func(text string) []protocol.CodeAction {
		e.open("A.dm", "open St\n"+text)
		return request[[]protocol.CodeAction](e, protocol.MethodTextDocumentCodeAction,
			&protocol.CodeActionParams{TextDocument: e.cursor.TextDocument, Range: protocol.Range{Start: e.cursor.Position, End: e.cursor.Position}})
	}
	// Once the contract is there, it is all that this caller knows.
	const caller = "\nlet use () : ST unit (ensures fun n (_, n') -> n' = n + 3) = add 1 2\n"
	for _, text := range []string{
		"let $add (j k:int) : ST unit = ST?.put (ST?.get () + j + k)",
		"let add (j k:int)$ = // both\n  ST?.put (ST?.get () + j + k)",
		"val $add : j:int -> k:int -> ST unit\nlet add j k = ST?.put (ST?.get () + j + k)",
		"let $add (j k:int) : ST unit (requires fun _ -> j > 0) = ST?.put (ST?.get () + j + k)",
	} {
		offered := actions(text + caller)
		require.Len(t, offered, 1, text)
		edited := e.apply(offered[0].Edit)["A.dm"]
		assert.Equal(t, 2, strings.Count(edited, "ensures"), edited)
		assert.Equal(t, strings.Count(text, "//"), strings.Count(edited, "//"), edited)
		assert.Empty(t, e.check("A.dm", edited), edited)
	}
	for _, text := range []string{
		"let $f () : ST unit (ensures fun _ _ -> True) = ()",
		"let f () : ST unit = ST?.put $1",
		"let $f = 1",
		"let $f () = nope",
		"val f : j:int -> k:int -> ST unit\nlet $f k j = ST?.put (j - k)",
	} {
		assert.Empty(t, actions(text), text)
	}
}
