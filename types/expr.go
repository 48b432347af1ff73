package types

import (
	"math/big"
	"slices"
	"unicode"
	"unicode/utf8"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// infer elaborates a term and finds its type.
func (c *checker) infer(e parser.Expr) (core.Term, core.Type) { return c.expr(e, nil) }

// check elaborates a term that must have the shape of want.
func (c *checker) check(e parser.Expr, want core.Type) core.Term {
	term, _ := c.expr(e, want)
	return term
}

// expr elaborates a term against want, which may be nil. The type that it gives is the term's own,
// which may be refined where want is not.
func (c *checker) expr(e parser.Expr, want core.Type) (core.Term, core.Type) {
	guide := want
	if want != nil && unsolved(want) != nil {
		guide = nil
	}
	term, got := c.form(e, guide)
	if want == nil || got == want {
		return term, got
	}
	return c.coerce(term, got, want)
}

// form elaborates a term by its form. It may use want, but need not enforce it.
func (c *checker) form(e parser.Expr, want core.Type) (core.Term, core.Type) {
	switch e := e.(type) {
	case *parser.Unit, *parser.Bool, *parser.Int, *parser.String:
		lit := literal(e)
		return lit, lit.Type
	case *parser.Paren:
		return c.form(e.X, want)
	case *parser.Name, *parser.Member, *parser.Section, *parser.App:
		head, args := spine(e)
		return c.application(e.At(), head, args, want)
	case *parser.Unary:
		return c.unary(e)
	case *parser.Binary:
		return c.binary(e, want)
	case *parser.Tuple:
		return c.tuple(e, want)
	case *parser.List:
		return c.list(e, want)
	case *parser.Record:
		return c.record(e, want)
	case *parser.Select:
		return c.selectField(e)
	case *parser.Fun:
		return c.lambda(e.Span, e.Params, e.Body, want)
	case *parser.Function:
		param := parser.Binder{Span: e.Span, Pattern: &parser.VarPattern{Ident: parser.Ident{Span: e.Span, Text: functionArg}}}
		return c.lambda(e.Span, []parser.Binder{param}, &parser.Match{Span: e.Span, Scrutinee: hidden(functionArg, e.Span), Arms: e.Arms}, want)
	case *parser.Let:
		return c.let(e, want)
	case *parser.If:
		return c.conditional(e, want)
	case *parser.Match:
		return c.match(e, want)
	case *parser.Sequence:
		return c.sequence(e, want)
	case *parser.Ascribe:
		return c.ascribe(e.X, e.Type)
	case *parser.Quantifier:
		return c.quantifier(e), core.Prop
	case *parser.Keyword:
		return c.keyword(e, want)
	case *parser.Named:
		if e.Refinement == nil && !e.Implicit {
			return c.ascribe(hidden(e.Name.Text, e.Name.Span), e.Type)
		}
	case *parser.Clause:
		panic(diag.New(diag.Type, e.Span, "`%s` belongs in a computation type", e.Kind))
	case *parser.Hole:
		panic(diag.New(diag.Type, e.Span, "`_` stands for a type or in a pattern, but a term must be written out"))
	case *parser.Arrow:
	}
	panic(diag.New(diag.Type, e.At(), "expected a term, but this is a type"))
}

// The names of variables that the checker makes up are reserved words, so that users cannot spell them.
const (
	functionArg = "function"
	pipedArg    = "|>"
	recordBase  = "with"
)

func literal(e parser.Expr) *core.Literal {
	switch e := e.(type) {
	case *parser.Bool:
		return &core.Literal{Span: e.Span, Type: core.Bool, Bool: e.Value}
	case *parser.Int:
		return &core.Literal{Span: e.Span, Type: core.Int, Int: e.Value}
	case *parser.String:
		return &core.Literal{Span: e.Span, Type: core.String, String: e.Value}
	default:
		return unit(e.At())
	}
}

func unit(at source.Span) *core.Literal { return &core.Literal{Span: at, Type: core.Unit} }

func isCapitalised(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

func (c *checker) unary(e *parser.Unary) (core.Term, core.Type) {
	if e.Op == parser.Not {
		return &core.Prim{Span: e.Span, Op: core.Negation, Args: []core.Term{c.spec(e.X, core.Prop)}}, core.Prop
	}
	if n, ok := e.X.(*parser.Int); ok {
		return &core.Literal{Span: e.Span, Type: core.Int, Int: new(big.Int).Neg(n.Value)}, core.Int
	}
	return &core.Prim{Span: e.Span, Op: core.Neg, Args: []core.Term{c.check(e.X, core.Int)}}, core.Int
}

func (c *checker) binary(e *parser.Binary, want core.Type) (core.Term, core.Type) {
	operands := []parser.Arg{{X: e.Left}, {X: e.Right}}
	switch e.Op {
	case parser.Cons:
		cons, _ := c.fromPrelude(constructors, "Cons").(constructor)
		return c.call(e.Span, c.constructorCallee(cons.Constructor), operands, want)
	case parser.Append:
		def, _ := c.fromPrelude(values, "append").(definition)
		return c.call(e.Span, definitionCallee(def.Def, e.Span), operands, want)
	case parser.Pipe:
		return c.letHidden(pipedArg, e.Left, func() (core.Term, core.Type) {
			head, args := spine(e.Right)
			return c.application(e.Span, head, append(slices.Clip(args), parser.Arg{X: hidden(pipedArg, e.Left.At())}), want)
		})
	case parser.Ampersand:
		panic(diag.New(diag.Type, e.Span, "`&` builds a tuple type").Hint("for a conjunction, write `&&` or `/\\`"))
	default:
	}
	prim := &core.Prim{Span: e.Span, Op: core.Op(e.Op)}
	operand, result := prim.Op.Signature()
	if result == core.Prop {
		defer c.enterSpec()()
	}
	if operand != core.Unit {
		prim.Args = []core.Term{c.check(e.Left, operand), c.check(e.Right, operand)}
		return prim, result
	}
	left, t := c.infer(e.Left)
	if t = stripped(t); result == core.Prop && core.Shape(t) == core.Bool {
		t = core.Prop
	}
	prim.Args, prim.Type = []core.Term{left, c.check(e.Right, core.Erase(t))}, c.guess(t)
	if result == core.Bool {
		c.wantEq(t, e.Span)
	}
	return prim, result
}

// letHidden gives a term a name for the length of body.
func (c *checker) letHidden(name string, e parser.Expr, body func() (core.Term, core.Type)) (core.Term, core.Type) {
	value, t := c.infer(e)
	defer c.restore(c.mark())
	v := core.NewVar(name, e.At(), c.guess(t))
	c.bindVar(v)
	term, result := body()
	v.Name = "_"
	return &core.Let{Span: term.At(), Var: v, Value: value, Body: term}, result
}

func (c *checker) tuple(e *parser.Tuple, want core.Type) (core.Term, core.Type) {
	wanted := make([]core.Type, len(e.Elems))
	if tuple, ok := core.Shape(want).(*core.Tuple); ok && len(tuple.Elems) == len(e.Elems) {
		wanted = tuple.Elems
	}
	term, t := &core.Construct{Span: e.Span, Args: make([]core.Term, len(e.Elems))}, &core.Tuple{Elems: make([]core.Type, len(e.Elems))}
	for i, elem := range e.Elems {
		arg, got := c.expr(elem, wanted[i])
		if term.Args[i], t.Elems[i] = arg, stripped(got); wanted[i] != nil && core.Shape(wanted[i]) == core.Prop {
			t.Elems[i] = core.Prop
		}
	}
	c.limitSize(t, e.Span)
	return term, t
}

func (c *checker) list(e *parser.List, want core.Type) (core.Term, core.Type) {
	if e.Lexicographic {
		panic(diag.New(diag.Type, e.Span, "`%%[...]` belongs in a `decreases` clause"))
	}
	list, _ := c.fromPrelude(typeNames, "list").(namedType)
	elem := &join{}
	if wanted, ok := core.Shape(want).(*core.Named); ok && wanted.Decl == list.TypeDecl {
		elem.want = wanted.Args[0]
	}
	elems := make([]core.Term, len(e.Elems))
	for i, x := range e.Elems {
		elems[i] = c.branch(elem, x)
	}
	t := c.joined(elem)
	typeArgs := []core.Type{c.guess(t)}
	term := &core.Construct{Span: e.Span, Con: list.Constructors[0], TypeArgs: typeArgs}
	for _, x := range slices.Backward(elems) {
		term = &core.Construct{Span: e.Span, Con: list.Constructors[1], TypeArgs: typeArgs, Args: []core.Term{x, term}}
	}
	return term, &core.Named{Decl: list.TypeDecl, Args: []core.Type{t}}
}

// A join finds one type for several terms, such as the arms of a match.
type join struct{ want, found core.Type }

func (c *checker) branch(j *join, e parser.Expr) core.Term {
	if j.want != nil {
		return c.check(e, j.want)
	}
	if j.found == nil {
		term, got := c.infer(e)
		j.found = stripped(got)
		return term
	}
	want := core.Erase(j.found)
	if want == core.Bool {
		// One proposition among bools makes the whole a proposition.
		term, got := c.infer(e)
		if core.Shape(got) == core.Prop {
			j.found = core.Prop
		}
		term, _ = c.coerce(term, got, j.found)
		return term
	}
	term, got := c.expr(e, want)
	if want != core.Prop && !identical(j.found, stripped(got)) {
		j.found = want
	}
	return term
}

func (c *checker) joined(j *join) core.Type {
	switch {
	case j.want != nil:
		return j.want
	case j.found != nil:
		return j.found
	}
	return c.fresh()
}

func (c *checker) conditional(e *parser.If, want core.Type) (core.Term, core.Type) {
	term, arms := &core.If{Span: e.Span, Cond: c.condition(e.Cond)}, &join{want: want}
	if e.Else == nil {
		if want != nil && !c.unify(core.Unit, want) {
			panic(mismatch(e.Span, core.Unit, want).Hint("an `if` without an `else` gives `()`"))
		}
		term.Then, term.Else, term.Type = c.check(e.Then, core.Unit), unit(e.Span), core.Unit
		return term, core.Unit
	}
	term.Then = c.branch(arms, e.Then)
	term.Else = c.branch(arms, e.Else)
	t := c.joined(arms)
	term.Type = c.guess(t)
	return term, t
}

// condition elaborates what an `if` or a `when` tests. Only in a specification may that be a proposition.
func (c *checker) condition(e parser.Expr) core.Term {
	if !c.ghost {
		return c.check(e, core.Bool)
	}
	term, got := c.infer(e)
	if core.Shape(got) == core.Prop {
		c.ghostUses++
		return term
	}
	term, _ = c.coerce(term, got, core.Bool)
	return term
}

func (c *checker) sequence(e *parser.Sequence, want core.Type) (core.Term, core.Type) {
	last := len(e.Steps) - 1
	steps := make([]core.Term, last)
	for i, step := range e.Steps[:last] {
		steps[i] = c.check(step, core.Unit)
	}
	term, t := c.expr(e.Steps[last], want)
	for _, step := range slices.Backward(steps) {
		term = &core.Let{Span: step.At().To(e.Span), Var: core.NewVar("_", step.At(), core.Unit), Value: step, Body: term}
	}
	return term, t
}

func (c *checker) ascribe(x, annotation parser.Expr) (core.Term, core.Type) {
	comp := c.comp(annotation, nil)
	if comp.Effect == nil && !comp.HasContract() {
		return c.checked(x, comp.Result), comp.Result
	}
	body, _ := c.body(comp, func(want core.Type) (core.Term, core.Type) { return c.expr(x, want) })
	return c.perform(&core.Ensure{Span: x.At(), X: body, Comp: comp}, comp)
}

// checked elaborates a term that has a written type.
func (c *checker) checked(e parser.Expr, t core.Type) core.Term {
	if isErased(t) {
		defer c.enterSpec()()
	}
	return &core.Check{Span: e.At(), X: c.check(e, t), Type: t}
}

func (c *checker) quantifier(e *parser.Quantifier) core.Term {
	defer c.restore(c.mark())
	defer c.enterSpec()()
	term := &core.Quantifier{Span: e.Span, Exists: e.Exists}
	for _, binder := range e.Binders {
		binderName(binder)
		v := c.param(binder, nil)
		c.bindVar(v)
		term.Vars = append(term.Vars, v)
	}
	term.Body = c.check(e.Body, core.Prop)
	for _, trigger := range e.Triggers {
		terms := make([]core.Term, len(trigger))
		for i, pattern := range trigger {
			terms[i], _ = c.infer(pattern)
		}
		term.Triggers = append(term.Triggers, terms)
	}
	return term
}

func (c *checker) keyword(e *parser.Keyword, want core.Type) (core.Term, core.Type) {
	switch e.Kind {
	case parser.Assert:
		return &core.Assert{Span: e.Span, Prop: c.spec(e.X, core.Prop)}, core.Unit
	case parser.Assume:
		c.decl.Admits = append(c.decl.Admits, e.Span)
		return &core.Assume{Span: e.Span, Prop: c.spec(e.X, core.Prop)}, core.Unit
	case parser.Admit:
		c.spec(e.X, core.Unit)
		c.decl.Admits = append(c.decl.Admits, e.Span)
		return &core.Assume{Span: e.Span}, c.fresh()
	case parser.Reify:
	}
	return c.reify(e, want)
}
