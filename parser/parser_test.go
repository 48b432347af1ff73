package parser_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/parser/parsertest"
)

func term(t *testing.T, text string) parser.Expr {
	t.Helper()
	e, problem := parser.ParseExpr(source.NewFile("term", text))
	require.Nil(t, problem, text)
	return e
}

func shapes(t *testing.T, text string) string {
	t.Helper()
	tree, problems := parser.Parse(source.NewFile("A.dm", text))
	require.Empty(t, problems, text)
	var parts []string
	for _, d := range tree.Decls {
		parts = append(parts, parsertest.Shape(d))
	}
	return strings.Join(parts, " ")
}

func TestPrecedence(t *testing.T) {
	for text, explicit := range map[string]string{
		`a; b <: c <==> d ==> e -> f \/ g /\ h, i || j && k = l |> m @ n :: o + p * q`: `a; (b <: (c <==> (d ==> (e -> (f \/ (g /\ (h, (i || (j && (k = (l |> (m @ (n :: (o + (p * q)))))))))))))))`,
		`a * b + c :: d @ e |> f = g && h || i, j /\ k \/ l -> m ==> n <==> o <: p; q`: `(((((((((((((((a * b) + c) :: d) @ e) |> f) = g) && h) || i), j) /\ k) \/ l) -> m) ==> n) <==> o) <: p); q`,

		"a * b `f` c d `g` e.x":              "a * ((b `f` (c d)) `g` (e.x))",
		"a - b - c + d":                      "((a - b) - c) + d",
		"a * b / c % d & e":                  "(((a * b) / c) % d) & e",
		"a :: b :: c":                        "a :: (b :: c)",
		"a @ b ^ c":                          "a @ (b ^ c)",
		"a |> f |> g":                        "(a |> f) |> g",
		"a ==> b ==> c":                      "a ==> (b ==> c)",
		"a -> b -> c":                        "a -> (b -> c)",
		"f -1":                               "f - 1",
		"-f x + y":                           "(-(f x)) + y",
		"-a * b":                             "(-a) * b",
		"a / -b":                             "a / (-b)",
		"x - a / b":                          "x - (a / b)",
		"-x + a / b":                         "(-x) + (a / b)",
		"x=-1":                               "x = (-1)",
		"x<-1":                               "x < (-1)",
		`p/\~q`:                              `p /\ (~q)`,
		"~p x ==> q":                         "(~(p x)) ==> q",
		"f ~p q":                             "f (~p) q",
		"not a = b":                          "(not a) = b",
		"f r.x.y (g z).w":                    "f ((r.x).y) ((g z).w)",
		"let x = a; b in c; d":               "let x = (a; b) in (c; d)",
		"fun x -> a; b":                      "fun x -> (a; b)",
		"forall x. a ==> b; c":               "forall x. ((a ==> b); c)",
		"match x with A -> a; b | B -> c; d": "match x with A -> (a; b) | B -> (c; d)",
		"if a then b; c":                     "(if a then b); c",
		"if a then b else c; d":              "(if a then b else c); d",
		"if a then b else c, d":              "if a then b else (c, d)",
		"if a then if b then c else d":       "if a then (if b then c else d)",
		"if a then let x = 1 in b; c":        "if a then (let x = 1 in (b; c))",
		"1 + if a then b else c + 2":         "1 + (if a then b else (c + 2))",
		`a /\ forall x. b \/ c`:              `a /\ (forall x. (b \/ c))`,
		"a :: match b with _ -> c :: d":      "a :: (match b with _ -> (c :: d))",
		"f x fun y -> y + 1":                 "f x (fun y -> y + 1)",
		"p:a * b -> c":                       "(p:(a * b)) -> c",
		"l:list a{Cons? l} -> x:int{x > 0}":  "(l:(list a){Cons? l}) -> (x:int{x > 0})",
		"reify e s = v":                      "((reify e) s) = v",
		"match x with | y when a ==> b -> c": "match x with | y when (a ==> b) -> c",
		"match x with A, b :: c | D e -> f":  "match x with (A, (b :: c)) | (D e) -> f",
		"let f x : a -> E t (fun s -> s) = b in c": "let f x : (a -> (E t (fun s -> s))) = b in c",
	} {
		assert.Equal(t, parsertest.BareShape(term(t, explicit)), parsertest.BareShape(term(t, text)), text)
	}
}

func TestTerms(t *testing.T) {
	for text, shape := range map[string]string{
		"größe x' _y 'a _ ()":                  "(App größe [x' _y 'a (Hole) (Unit)])",
		"by done mod return total":             "(App by [done mod return total])",
		"true, false":                          "(Tuple [(Bool Value) (Bool)])",
		"[0x1F; 0o17; 0b11; 1_000; 010;]":      "(List [31 15 3 1000 10])",
		"18446744073709551616":                 "18446744073709551616",
		`"a\n\"\\\x41\u00e9\u{1F600}"`:         `"a\n\"\\Aé😀"`,
		"\"a\r\nb\\\r\n   c\"":                 `"a\nbc"`,
		"Some? x":                              "(App (Member Some) [x])",
		"M.E?.get M.C? Some?.v":                "(App (Member M.E get) [(Member M.C) (Member Some v)])",
		"r.M.f":                                "(Select r M f)",
		"M.x.f":                                "(Select M.x f)",
		"f #int x":                             "(App f [#int x])",
		"a `M.f` b":                            "(App M.f [a b] Infix)",
		"(a * b) * c":                          "(Binary * (Paren (Binary * a b)) c)",
		"a, b, c":                              "(Tuple [a b c])",
		"begin a; b; c end":                    "(Paren (Sequence [a b c]) Begin)",
		"f (+) ( * ) (-) (=)":                  "(App f [(Section +) (Section *) (Section -) (Section =)])",
		"(f x : t)":                            "(Paren (Ascribe (App f [x]) t))",
		"(a + x : t)":                          "(Paren (Ascribe (Binary + a x) t))",
		"(x : t)":                              "(Paren (Named x t))",
		"f { a = 1; M.b = 2; }":                "(App f [(Record [(FieldValue a 1) (FieldValue M.b 2)])])",
		"{ f x with a; b = 2 }":                "(Record (App f [x]) [(FieldValue a a) (FieldValue b 2)])",
		"#a:Type -> a":                         "(Arrow (Named a Implicit Type) a)",
		"(a #b:t{p}) -> r":                     "(Arrow (Paren (Named a t p)) (Arrow (Paren (Named b Implicit Grouped t p)) r))",
		"E t (requires p) [SMTPat e]":          "(App E [t (Paren (Clause requires p)) (List [(App SMTPat [e])])])",
		"(decreases %[a; b])":                  "(Paren (Clause decreases (List [a b] Lexicographic)))",
		"assert False; admit ()":               "(Sequence [(Keyword assert False) (Keyword admit (Unit))])",
		"assume (p)":                           "(Keyword assume (Paren p))",
		"reify e s":                            "(App (Keyword reify e) [s])",
		"if a then b":                          "(If a b)",
		"function A -> a | _ when g -> b":      "(Function [(Arm (ConPattern A) a) (Arm _ g b)])",
		"let x : t = e in b":                   "(Let [(Binding x t e)] b)",
		"let x : t{p} = e in b":                "(Let [(Binding x (Named x t p) e)] b)",
		"let a, b = e in b":                    "(Let [(Binding (TuplePattern [a b]) e)] b)",
		"let () = e in b":                      "(Let [(Binding (LiteralPattern (Unit)) e)] b)",
		"let (x:t{p}) = e in b":                "(Let [(Binding (TypedPattern x t p) e)] b)",
		"let rec f x : c = a and g _ = b in f": "(Let Rec [(Binding f [(Binder x)] c a) (Binding g [(Binder _)] b)] f)",
		"fun (a, b) (x y:t{p}) #c -> e":        "(Fun [(Binder (TuplePattern [a b])) (Binder x t p) (Binder y Grouped t p) (Binder c Implicit)] e)",
		"forall x y. e":                        "(Quantifier [(Binder x) (Binder y)] e)",
		"exists x:M.t. e":                      "(Quantifier Exists [(Binder x M.t)] e)",
		`forall (x:t).{:pattern a; b \/ c} e`:  "(Quantifier [(Binder x t)] [[a b] [c]] e)",
		`fun [-1; "s"] { f; g = M.C _ } -> e`: `(Fun [(Binder (ListPattern [(LiteralPattern -1) (LiteralPattern "s")])) ` +
			`(Binder (RecordPattern [(FieldPattern f f) (FieldPattern g (ConPattern M.C [_]))]))] e)`,
		"a (* b (* c *) // *) d // e": "(App a [d])",
	} {
		e := term(t, text)
		assert.Equal(t, shape, parsertest.Shape(e), text)
		assert.Equal(t, strings.TrimSuffix(text, " // e"), e.At().Text())
	}
}

func TestDeclarations(t *testing.T) {
	for text, shape := range map[string]string{
		"":                                             "",
		"module A open B module C = D":                 "(ModuleDecl A) (OpenDecl B) (AliasDecl C D)",
		"assume val f (x:a) : b":                       "(ValDecl [assume] f [(Binder x a)] b)",
		"val n : int{n > 0}":                           "(ValDecl n (Named n int (Binary > n 0)))",
		"private unfold let x = 1":                     "(LetDecl [private unfold] [(Binding x 1)])",
		"let rec f = a\nand g = b":                     "(LetDecl Rec [(Binding f a) (Binding g b)])",
		"let x = a let y = b":                          "(LetDecl [(Binding x a)]) (LetDecl [(Binding y b)])",
		"let x =\nlet y = a in\ny":                     "(LetDecl [(Binding x (Let [(Binding y a)] y))])",
		"let x =\n  total\nlet total = 1":              "(LetDecl [(Binding x total)]) (LetDecl [(Binding total 1)])",
		"let x = f\nunfold inline\nlet y = b":          "(LetDecl [(Binding x f)]) (LetDecl [unfold inline] [(Binding y b)])",
		"let class instance = try calc":                "(LetDecl [(Binding class [(Binder instance)] (App try [calc]))])",
		"assume type t : eqtype":                       "(TypeDecl [assume] [(TypeBinding t eqtype)])",
		"assume type t (a:Type)":                       "(TypeDecl [assume] [(TypeBinding t [(Binder a Type)])])",
		"type t 'a b = list 'a":                        "(TypeDecl [(TypeBinding t [(Binder 'a) (Binder b)] (App list ['a]))])",
		"type t = Type0 and u = A":                     "(TypeDecl [(TypeBinding t Type0) (TypeBinding u [(Constructor A)])])",
		"noeq type t = A | B of a | C : x:a -> t":      "(TypeDecl [noeq] [(TypeBinding t [(Constructor A) (Constructor B a) (Constructor C (Arrow (Named x a) t))])])",
		"type r = { f : a; g : b{p}; }":                "(TypeDecl [(TypeBinding r [(FieldDecl f a) (FieldDecl g b p)])])",
		"new_effect C = S int":                         "(InstanceDecl C (App S [int]))",
		"effect St a = E a":                            "(AbbrevDecl St [(Binder a)] (App E [a]))",
		"sub_effect A ~> B { lift = f }":               "(LiftDecl A B f)",
		"sub_effect (A h) ~> B = w":                    "(LiftDecl (Paren (App A [h])) B w ByWP)",
		"sub_effect PURE ~> B = w":                     "(LiftDecl PURE B w ByWP)",
		"sub_effect (h:Type) A h ~> B h { lift = f; }": "(LiftDecl [(Binder h Type)] (App A [h]) (App B [h]) f)",
		"total new_effect_for_free { S (h:Type) : a:Type -> Effect with repr = st h; return = r; and effect_actions get = g }": "(EffectDecl [total] ForFree S [(Binder h Type)] (Arrow (Named a Type) Effect) " +
			"[(EffectField repr (App st [h])) (EffectField return r) (EffectField get g Listed)])",
	} {
		assert.Equal(t, shape, shapes(t, text), text)
	}
}

func TestLineEndingsAndMarksChangeNothing(t *testing.T) {
	const clean = "// c\nlet s = \"a\nb\"\nlet f x =\n  x\ntype t = A\n"
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "  ", "\t"), strings.TrimSpace(clean),
	} {
		assert.Equal(t, shapes(t, clean), shapes(t, text))
	}
}

func TestSpansAndComments(t *testing.T) {
	tree, _ := parser.Parse(source.NewFile("A.dm", "// one\r\nprivate val f : t (* two *)\ntype t = | A of int\nlet x = M.E?.get"))
	var texts []string
	for _, c := range tree.Comments {
		texts = append(texts, c.Text())
	}
	for _, d := range tree.Decls {
		texts = append(texts, d.At().Text())
	}
	member := tree.Decls[2].(*parser.LetDecl).Bindings[0].Body.(*parser.Member)
	texts = append(texts, tree.Decls[1].(*parser.TypeDecl).Types[0].Constructors[0].Text(), member.Owner.Span.Text(), member.Field.Span.Text())
	assert.Equal(t, []string{"// one", "(* two *)", "private val f : t", "type t = | A of int", "let x = M.E?.get", "A of int", "M.E", "get"}, texts)
}

func TestIsReserved(t *testing.T) {
	for _, word := range strings.Fields("let in fun requires reify new_effect _") {
		assert.True(t, parser.IsReserved(word), word)
	}
	for _, word := range append(strings.Fields("by done mod return not lift pattern total class try é ->"), "") {
		assert.False(t, parser.IsReserved(word), word)
	}
}

func TestInspect(t *testing.T) {
	e := term(t, "let f (x y:a{b}) : c = { d with k = [e] } in match g `h` i with | (z:j) when k -> forall (w:l). {:pattern m} n (skip o)")
	var names string
	parser.Inspect(e, func(e parser.Expr) bool {
		if name, ok := e.(*parser.Name); ok {
			names += name.Text
		}
		return e.At().Text() != "skip o"
	})
	assert.Equal(t, "abcdeghijklmn", names)
}

func TestConcurrentParsesShareTheGrammars(t *testing.T) {
	var group sync.WaitGroup
	for _, name := range strings.Fields("a b c d") {
		group.Go(func() {
			tree, problems := parser.Parse(source.NewFile("A.dm", strings.Repeat("val f : "+name+"\n", 500)))
			assert.Empty(t, problems)
			for _, d := range tree.Decls {
				assert.Equal(t, "(ValDecl f "+name+")", parsertest.Shape(d))
			}
		})
	}
	group.Wait()
}

func BenchmarkParse(b *testing.B) {
	const function = "let f (x:int) : S unit (requires fun s -> s >= 0 /\\ x >= 0) (ensures fun s0 (_, s1) -> s1 >= s0 + 7) =\n" +
		"  g (x + 1); if x > 3 then S?.put (S?.get () + x) else S?.put (S?.get () + 3)\n"
	const declarations = "val bind : a:Type -> b:Type -> m:st a -> f:(a -> st b) -> st b\ntype t = | Dot | Rect : w:pos -> h:pos -> t\n"
	for name, unit := range map[string]string{"functions": function, "declarations": declarations} {
		file := source.NewFile("A.dm", strings.Repeat(unit, 2000))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(file.Text)))
			b.ReportAllocs()
			for b.Loop() {
				parser.Parse(file)
			}
		})
	}
}
