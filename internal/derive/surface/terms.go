package surface

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/parser"
	"dm4f/types"
)

func (p *printer) terms(terms []core.Term) []parser.Expr { return mapped(terms, p.term) }

func (p *printer) term(t core.Term) parser.Expr {
	defer p.scope()()
	switch t := t.(type) {
	case *core.Literal:
		return literal(t)
	case *core.Local:
		return p.mention(&t.Var.Binder)
	case *core.Global:
		return p.call(t, nil)
	case *core.Lambda:
		return p.lambda(t.Params, t.Body)
	case *core.App:
		if global, ok := t.Fn.(*core.Global); ok {
			return p.call(global, t.Args)
		}
		if local, ok := t.Fn.(*core.Local); ok && p.spelled[&local.Var.Binder] == nil {
			return &parser.App{Fn: p.term(local), Args: passed(local.Var.Type, p.terms(t.Args))}
		}
		return apply(p.term(t.Fn), p.terms(t.Args)...)
	case *core.Prim:
		return p.prim(t)
	case *core.Construct:
		return p.construct(t)
	case *core.Project:
		return p.project(t)
	case *core.Is:
		return apply(member(p.names.Constructor(t.Con), ""), p.term(t.X))
	case *core.Let:
		return p.let(t)
	case *core.LetRec:
		return p.letRec(t)
	case *core.If:
		return &parser.If{Cond: p.term(t.Cond), Then: p.term(t.Then), Else: p.term(t.Else)}
	case *core.Match:
		return p.match(t)
	case *core.Where:
		return p.where(t)
	case *core.Quantifier:
		return p.quantifier(t)
	default:
		return p.marker(t)
	}
}

// marker writes the terms that mark an obligation or a step of a computation.
func (p *printer) marker(t core.Term) parser.Expr {
	switch t := t.(type) {
	case *core.Check:
		return &parser.Ascribe{X: p.term(t.X), Type: p.typ(t.Type)}
	case *core.Ensure:
		return p.term(t.X)
	case *core.Given:
		return p.term(t.X)
	case *core.Assert:
		return &parser.Keyword{Kind: parser.Assert, X: p.term(t.Prop)}
	case *core.Assume:
		if t.Prop == nil {
			return &parser.Keyword{Kind: parser.Admit, X: &parser.Unit{}}
		}
		return &parser.Keyword{Kind: parser.Assume, X: p.term(t.Prop)}
	case *core.Do:
		if t.Effect == nil {
			return p.term(t.Body)
		}
	case *core.Reify:
		if call, ok := t.X.Body.(*core.Perform); ok {
			return &parser.Keyword{Kind: parser.Reify, X: p.term(call.X)}
		}
	case *core.Reflect:
		return apply(member(p.names.Effect(t.Effect.Effect), "reflect"), p.term(t.X))
	case *core.Return:
		return apply(word("return"), p.term(t.X))
	case *core.Bind:
		return apply(word("bind"), p.term(t.First), p.lambda([]*core.Var{t.Var}, t.Rest))
	case *core.Perform:
		return p.term(t.X)
	default:
	}
	panic(diag.New(diag.Unsupported, t.At(), "a computation of an effect cannot be written out as part of a WP").
		Hint("give it a name with a top-level `let`"))
}

func literal(t *core.Literal) parser.Expr {
	switch t.Type {
	case core.Bool:
		return &parser.Bool{Value: t.Bool}
	case core.Int:
		return &parser.Int{Value: t.Int}
	case core.String:
		return &parser.String{Value: t.String}
	case core.Prop:
		if t.Bool {
			return word("True")
		}
		return word("False")
	case core.Unit:
	}
	return &parser.Unit{}
}

// call writes a global with its arguments, and among them each type that it takes explicitly.
func (p *printer) call(global *core.Global, args []core.Term) parser.Expr {
	def, written := global.Def, p.terms(args)
	if def.Role == core.Nested {
		return apply(word(def.Name), written...)
	}
	name := p.names.Def(def)
	if def.Module == types.Prelude && def.Name == "append" && len(args) == 2 {
		return &parser.Binary{Op: parser.Append, Left: written[0], Right: written[1]}
	}
	if p.names.Declares(def) {
		return apply(name, slices.Concat(mapped(global.TypeArgs, p.typ), written)...)
	}
	all := passed(def.Type, written)
	byHand := slices.ContainsFunc(global.TypeArgs, isWrittenRefined)
	for i, param := range slices.Backward(def.TypeParams) {
		if implicit := param.Passing == core.Implicit; (byHand || !implicit) && param.Position <= len(args) {
			all = slices.Insert(all, param.Position, parser.Arg{X: p.typ(global.TypeArgs[i]), Implicit: implicit})
		}
	}
	if len(all) == 0 {
		return name
	}
	return &parser.App{Fn: name, Args: all}
}

// passed marks those of a function's arguments that its type takes implicitly.
func passed(fn core.Type, written []parser.Expr) []parser.Arg {
	args := make([]parser.Arg, len(written))
	for i, x := range written {
		args[i].X = x
		if arrow, ok := core.Shape(fn).(*core.Arrow); ok {
			args[i].Implicit, fn = arrow.Implicit && arrow.Result.Kind != core.Lemma, arrow.Result.Result
		}
	}
	return args
}

func (p *printer) lambda(params []*core.Var, body core.Term) parser.Expr {
	fun := &parser.Fun{}
	for _, param := range params {
		if !isWrittenRefined(param.Type) {
			fun.Params = append(fun.Params, parser.Binder{Pattern: p.binder(param)})
		} else {
			fun.Params = append(fun.Params, p.typedBinder(param))
		}
	}
	fun.Body = p.term(body)
	if inner, ok := fun.Body.(*parser.Fun); ok {
		fun.Params, fun.Body = append(fun.Params, inner.Params...), inner.Body
	}
	if match, ok := fun.Body.(*parser.Match); ok && len(fun.Params) == 1 && fun.Params[0].Type == nil &&
		p.uses[params[0]] == 1 && match.Scrutinee == p.spelled[&params[0].Binder] {
		return &parser.Function{Arms: match.Arms}
	}
	return fun
}

func isWrittenRefined(t core.Type) bool {
	_, inferred := t.(*core.Meta)
	return !inferred && refines(t)
}

// refines reports whether a type has a refinement, at its top or within its data.
func refines(t core.Type) bool {
	switch t := core.Resolve(t).(type) {
	case *core.Refined:
		return true
	case *core.Named:
		return slices.ContainsFunc(t.Args, refines)
	case *core.Tuple:
		return slices.ContainsFunc(t.Elems, refines)
	default:
		return false
	}
}

func (p *printer) prim(t *core.Prim) parser.Expr {
	args := p.terms(t.Args)
	switch t.Op {
	case core.Not:
		return apply(word("not"), args[0])
	case core.Neg:
		return &parser.Unary{Op: parser.Minus, X: args[0]}
	case core.Negation:
		return &parser.Unary{Op: parser.Not, X: args[0]}
	default:
		return binary(parser.Operator(t.Op), args[0], args[1])
	}
}

// binary joins a chain of one connective to the left, where it needs no parentheses.
func binary(op parser.Operator, left, right parser.Expr) parser.Expr {
	connective := op == parser.And || op == parser.Or || op == parser.AndAlso || op == parser.OrElse
	if chain, ok := right.(*parser.Binary); ok && connective && chain.Op == op {
		return &parser.Binary{Op: op, Left: binary(op, left, chain.Left), Right: chain.Right}
	}
	return &parser.Binary{Op: op, Left: left, Right: right}
}

func (p *printer) construct(t *core.Construct) parser.Expr {
	args := p.terms(t.Args)
	switch {
	case t.Con == nil:
		return &parser.Tuple{Elems: args}
	case t.Con.Decl.List && len(args) == 0:
		return &parser.List{}
	case t.Con.Decl.List:
		if tail, ok := args[1].(*parser.List); ok {
			return &parser.List{Elems: slices.Concat(args[:1], tail.Elems)}
		}
		return &parser.Binary{Op: parser.Cons, Left: args[0], Right: args[1]}
	case t.Con.Decl.Record:
		record, base := &parser.Record{}, updated(t)
		for i, arg := range args {
			if base != nil && copiedFrom(t, i) == base {
				record.Base = p.mention(&base.Binder)
			} else {
				record.Fields = append(record.Fields, parser.FieldValue{Name: p.field(t.Con, i), Value: arg})
			}
		}
		return record
	default:
		return apply(p.names.Constructor(t.Con), args...)
	}
}

// updated is the variable from which a record takes most of its fields but not all, or nil.
func updated(record *core.Construct) *core.Var {
	for i := range record.Args {
		base, copied := copiedFrom(record, i), 0
		for j := range record.Args {
			if copiedFrom(record, j) == base {
				copied++
			}
		}
		if base != nil && 2*copied >= len(record.Args) && copied < len(record.Args) && sameShape(base.Type, core.TypeOf(record)) {
			return base
		}
	}
	return nil
}

func sameShape(a, b core.Type) bool { return a != nil && types.Identical(core.Erase(a), core.Erase(b)) }

// copiedFrom is the variable whose field a record takes unchanged, or nil.
func copiedFrom(record *core.Construct, index int) *core.Var {
	if field, ok := record.Args[index].(*core.Project); ok && field.Con == record.Con && field.Index == index {
		if local, ok := field.X.(*core.Local); ok {
			return local.Var
		}
	}
	return nil
}

// field names a record's field, qualified as its type is.
func (p *printer) field(record *core.Constructor, index int) *parser.Name {
	return &parser.Name{Module: p.names.Type(record.Decl).Module, Text: record.Fields[index].Name}
}

func (p *printer) project(t *core.Project) parser.Expr {
	x := p.term(t.X)
	switch {
	case t.Con != nil && t.Con.Decl.Record:
		return &parser.Select{X: x, Field: parser.Ident{Text: t.Con.Fields[t.Index].Name}}
	case t.Con != nil && t.Con.Fields[t.Index].Name != "_":
		return apply(member(p.names.Constructor(t.Con), t.Con.Fields[t.Index].Name), x)
	}
	var width int
	if t.Con != nil {
		width = len(t.Con.Fields)
	} else if tuple, ok := core.Shape(core.TypeOf(t.X)).(*core.Tuple); ok && len(tuple.Elems) > 2 {
		width = len(tuple.Elems)
	} else {
		return apply(word([]string{"fst", "snd"}[t.Index]), x)
	}
	// Nothing names such a part, so a pattern picks it.
	part := core.NewVar("part", t.Span, nil)
	p.uses[part]++
	pattern := &core.ConPattern{Con: t.Con, Args: slices.Repeat([]core.Pattern{&core.VarPattern{}}, width)}
	pattern.Args[t.Index] = &core.VarPattern{Var: part}
	return &parser.Let{Bindings: []*parser.Binding{{Pattern: p.pattern(pattern), Body: x}}, Body: p.mention(&part.Binder)}
}

func (p *printer) let(t *core.Let) parser.Expr {
	value := p.term(t.Value)
	match, ok := t.Body.(*core.Match)
	if _, isAlias := t.Value.(*core.Local); isAlias || ok && p.onlyMatches(match) == t.Var {
		p.spelled[&t.Var.Binder] = value
		return p.term(t.Body)
	}
	return &parser.Let{Bindings: []*parser.Binding{{Pattern: p.binder(t.Var), Body: value}}, Body: p.term(t.Body)}
}

func (p *printer) letRec(t *core.LetRec) parser.Expr {
	let := &parser.Let{Rec: true}
	for _, def := range t.Defs {
		p.take(def.Name)
	}
	for _, def := range t.Defs {
		leave := p.scope()
		params, result := p.signature(nil, def.Params), core.Tot(def.Type)
		for _, param := range def.Params {
			arrow, _ := core.Shape(result.Result).(*core.Arrow)
			p.spelled[&arrow.Param.Binder], result = p.mention(&param.Binder), arrow.Result
		}
		let.Bindings = append(let.Bindings, p.binding(Definition{def, result}, params))
		leave()
	}
	let.Body = p.term(t.Body)
	return let
}

// where writes the replacements in place. They cannot be captured, as no name in scope is ever reused.
func (p *printer) where(t *core.Where) parser.Expr {
	replacements := slices.Concat(mapped(t.Subst.Types, p.typ), p.terms(t.Subst.Terms))
	binders := slices.Concat(
		mapped(t.Subst.TypeVars, func(v *core.TypeVar) *core.Binder { return &v.Binder }),
		mapped(t.Subst.Vars, func(v *core.Var) *core.Binder { return &v.Binder }))
	swap := func() {
		for i, binder := range binders {
			p.spelled[binder], replacements[i] = replacements[i], p.spelled[binder]
		}
	}
	swap()
	defer swap()
	return p.term(t.Body)
}

func (p *printer) quantifier(t *core.Quantifier) parser.Expr {
	result := &parser.Quantifier{Exists: t.Exists, Binders: p.signature(nil, t.Vars)}
	result.Triggers, result.Body = mapped(t.Triggers, p.terms), p.term(t.Body)
	return result
}
