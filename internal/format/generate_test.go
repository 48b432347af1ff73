package format_test

import (
	"math/big"

	"pgregory.net/rapid"

	"dm4f/parser"
)

// A builder draws trees as `derive` builds them: with no spans and no Paren nodes.
type builder struct {
	t     *rapid.T
	depth int
}

func pick[T any](b builder, choices ...T) T {
	return choices[rapid.IntRange(0, len(choices)-1).Draw(b.t, "")]
}

func some[T any](b builder, least, most int, draw func() T) []T {
	var drawn []T
	for range rapid.IntRange(least, most).Draw(b.t, "") {
		drawn = append(drawn, draw())
	}
	return drawn
}

func (b builder) flip() bool { return pick(b, false, true) }

func (b builder) lower() parser.Ident {
	return parser.Ident{Text: pick(b, "x", "f", "total", "s'", "a_name_that_takes_up_a_lot_of_room")}
}

func (b builder) upper() parser.Ident {
	return parser.Ident{Text: pick(b, "C", "ALongConstructorName")}
}

func (b builder) field() *parser.Name { return &parser.Name{Text: b.lower().Text} }

func (b builder) maybe() parser.Expr {
	if b.flip() {
		return b.expr()
	}
	return nil
}

func (b builder) literal() parser.Expr {
	return pick[parser.Expr](b, &parser.Unit{}, &parser.Bool{Value: true}, &parser.Int{Value: big.NewInt(42)},
		&parser.String{Value: "é\"\\\n\x00\xff (* // "})
}

func (b builder) operator() parser.Operator {
	return pick(b, parser.Iff, parser.Implies, parser.Or, parser.And, parser.OrElse, parser.AndAlso, parser.Equal,
		parser.Less, parser.NotSame, parser.Pipe, parser.Append, parser.Concat, parser.Cons, parser.Plus,
		parser.Minus, parser.Times, parser.Ampersand, parser.Divide, parser.Modulo)
}

func (b builder) leaf() parser.Expr {
	return pick[parser.Expr](b, b.field(), b.literal(), &parser.Name{Module: "M", Text: "C"}, &parser.Hole{},
		&parser.Section{Op: b.operator()}, &parser.Member{Owner: &parser.Name{Text: "E"}, Field: parser.Ident{Text: pick(b, "", "get")}})
}

func (b builder) expr() parser.Expr {
	if b.depth--; b.depth < 0 {
		return b.leaf()
	}
	binary := func() parser.Expr { return &parser.Binary{Op: b.operator(), Left: b.expr(), Right: b.expr()} }
	return pick(b, b.leaf, binary, binary, b.application, b.sequence,
		func() parser.Expr {
			return &parser.App{Fn: b.field(), Args: []parser.Arg{{X: b.expr()}, {X: b.expr()}}, Infix: true}
		},
		func() parser.Expr { return &parser.Unary{Op: pick(b, parser.Minus, parser.Not), X: b.expr()} },
		func() parser.Expr { return &parser.Tuple{Elems: some(b, 2, 3, b.expr)} },
		func() parser.Expr { return &parser.List{Elems: some(b, 0, 3, b.expr), Lexicographic: b.flip()} },
		func() parser.Expr {
			field := func() parser.FieldValue { return parser.FieldValue{Name: b.field(), Value: b.expr()} }
			return &parser.Record{Base: b.maybe(), Fields: some(b, 1, 2, field)}
		},
		func() parser.Expr { return &parser.Select{X: b.expr(), Field: b.lower()} },
		func() parser.Expr {
			return &parser.Named{Name: b.lower(), Implicit: b.flip(), Type: b.expr(), Refinement: b.maybe()}
		},
		func() parser.Expr { return &parser.Arrow{Domain: b.expr(), Result: b.expr()} },
		func() parser.Expr { return &parser.Clause{Kind: parser.Requires, X: b.expr()} },
		func() parser.Expr { return &parser.Fun{Params: b.binders(1), Body: b.expr()} },
		func() parser.Expr { return &parser.Function{Arms: some(b, 1, 2, b.arm)} },
		func() parser.Expr {
			return &parser.Let{Rec: b.flip(), Bindings: some(b, 1, 2, b.binding), Body: b.expr()}
		},
		func() parser.Expr { return &parser.If{Cond: b.expr(), Then: b.expr(), Else: b.maybe()} },
		func() parser.Expr { return &parser.Match{Scrutinee: b.expr(), Arms: some(b, 1, 2, b.arm)} },
		func() parser.Expr { return &parser.Ascribe{X: b.expr(), Type: b.expr()} },
		func() parser.Expr {
			triggers := some(b, 0, 2, func() []parser.Expr { return some(b, 1, 2, b.expr) })
			return &parser.Quantifier{Exists: b.flip(), Binders: b.binders(1), Triggers: triggers, Body: b.expr()}
		},
		func() parser.Expr {
			return &parser.Keyword{Kind: pick(b, parser.Assert, parser.Assume, parser.Reify), X: b.expr()}
		},
	)()
}

func (b builder) application() parser.Expr {
	app := &parser.App{Fn: b.expr()}
	if inner, ok := app.Fn.(*parser.App); ok && !inner.Infix {
		app = inner // `(f a) b` is printed as `f a b`
	}
	app.Args = append(app.Args, some(b, 1, 3, func() parser.Arg { return parser.Arg{X: b.expr(), Implicit: b.flip()} })...)
	return app
}

func (b builder) sequence() parser.Expr {
	steps, last := some(b, 1, 2, b.expr), b.expr()
	if inner, ok := last.(*parser.Sequence); ok {
		return &parser.Sequence{Steps: append(steps, inner.Steps...)} // `a; (b; c)` is printed as `a; b; c`
	}
	return &parser.Sequence{Steps: append(steps, last)}
}

func (b builder) variable() parser.Pattern { return &parser.VarPattern{Ident: b.lower()} }

func (b builder) pattern() parser.Pattern {
	if b.depth--; b.depth < 0 {
		return b.variable()
	}
	return pick(b, b.variable,
		func() parser.Pattern {
			return &parser.LiteralPattern{Value: pick[parser.Expr](b, b.literal(), &parser.Int{Value: big.NewInt(-1)})}
		},
		func() parser.Pattern {
			return &parser.ConPattern{Name: &parser.Name{Text: "C"}, Args: some(b, 0, 2, b.pattern)}
		},
		func() parser.Pattern { return &parser.TuplePattern{Elems: some(b, 2, 3, b.pattern)} },
		func() parser.Pattern { return &parser.ListPattern{Elems: some(b, 0, 2, b.pattern)} },
		func() parser.Pattern { return &parser.ConsPattern{Head: b.pattern(), Tail: b.pattern()} },
		func() parser.Pattern {
			return &parser.RecordPattern{Fields: []parser.FieldPattern{{Name: b.field(), Pattern: b.pattern()}}}
		},
		func() parser.Pattern { return &parser.OrPattern{Alternatives: some(b, 2, 3, b.pattern)} },
		func() parser.Pattern {
			return &parser.TypedPattern{Pattern: b.pattern(), Type: b.expr(), Refinement: b.maybe()}
		},
	)()
}

func (b builder) binders(least int) []parser.Binder {
	var binders []parser.Binder
	for _, pattern := range some(b, least, 2, b.pattern) {
		binder := parser.Binder{Pattern: pattern, Implicit: b.flip()}
		if _, typed := pattern.(*parser.TypedPattern); typed || b.flip() {
			binder.Type, binder.Refinement = b.expr(), b.maybe()
		}
		binders = append(binders, binder)
		if _, isVariable := pattern.(*parser.VarPattern); isVariable && binder.Type != nil && b.flip() {
			binder.Grouped = true
			binders = append(binders, binder)
		}
	}
	return binders
}

func (b builder) arm() parser.Arm {
	return parser.Arm{Pattern: b.pattern(), Guard: b.maybe(), Body: b.expr()}
}

func (b builder) binding() *parser.Binding {
	binding := &parser.Binding{Pattern: b.pattern(), Result: b.maybe(), Body: b.expr()}
	if _, isVariable := binding.Pattern.(*parser.VarPattern); isVariable {
		binding.Params = b.binders(0)
	}
	return binding
}

func (b builder) typeBinding() *parser.TypeBinding {
	binding := &parser.TypeBinding{Name: b.lower(), Params: b.binders(0), Kind: b.maybe()}
	pick(b,
		func() { binding.Alias = b.expr() },
		func() {
			binding.Fields = some(b, 1, 2, func() parser.FieldDecl {
				return parser.FieldDecl{Name: b.lower(), Type: b.expr(), Refinement: b.maybe()}
			})
		},
		func() {
			binding.Constructors = []parser.Constructor{{Name: b.upper(), Of: b.maybe()}, {Name: b.upper(), Signature: b.maybe()}}
		},
	)()
	return binding
}

func (b builder) decl() parser.Decl {
	qualifiers := some(b, 0, 2, func() parser.Ident { return parser.Ident{Text: pick(b, "private", "unfold", "total")} })
	let := func() parser.Decl {
		return &parser.LetDecl{Qualifiers: qualifiers, Rec: b.flip(), Bindings: some(b, 1, 2, b.binding)}
	}
	effect := func() parser.Expr { return &parser.App{Fn: &parser.Name{Text: "E"}, Args: []parser.Arg{{X: b.expr()}}} }
	return pick(b, let, let, let,
		func() parser.Decl { return &parser.AliasDecl{Name: b.upper(), Target: b.upper()} },
		func() parser.Decl {
			return &parser.ValDecl{Qualifiers: qualifiers, Name: b.lower(), Params: b.binders(0), Type: b.expr()}
		},
		func() parser.Decl {
			return &parser.TypeDecl{Qualifiers: qualifiers, Types: some(b, 1, 2, b.typeBinding)}
		},
		func() parser.Decl {
			fields := []parser.EffectField{
				{Name: b.lower(), Value: b.expr()}, {Name: b.lower(), Value: b.expr()}, {Name: b.lower(), Value: b.expr(), Listed: b.flip()},
			}
			return &parser.EffectDecl{Qualifiers: qualifiers, Name: b.upper(), Params: b.binders(0), Signature: b.expr(), Fields: fields}
		},
		func() parser.Decl { return &parser.InstanceDecl{ForFree: b.flip(), Name: b.upper(), Target: b.expr()} },
		func() parser.Decl { return &parser.AbbrevDecl{Name: b.upper(), Params: b.binders(0), Target: b.expr()} },
		func() parser.Decl {
			return &parser.LiftDecl{From: effect(), To: effect(), Lift: b.expr(), ByWP: b.flip()}
		},
	)()
}
