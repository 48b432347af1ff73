package types

import (
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// A callee is whatever stands at the head of an application.
type callee struct {
	name       string
	typeParams []*core.TypeVar
	t          core.Type
	// performs is set in place of t for an action, which may have its effect with no arguments at all.
	performs *core.Comp
	// build makes the term from type arguments and the first arity arguments.
	arity int
	build func(at source.Span, typeArgs []core.Type, args []core.Term) core.Term
	// constructs is true if the callee does not check its arguments against its type arguments.
	constructs    bool
	typeSensitive bool
	// derived is true of an effect's derived member, whose last optional type argument may also be written with `#`.
	derived bool
	// infersAll lets explicit type arguments be left out.
	infersAll bool
}

// signature is the callee's type. An action's is taken as that of a function.
func (f *callee) signature() core.Type {
	if f.performs != nil {
		return thunk(f.performs)
	}
	return f.t
}

func termCallee(term core.Term, t core.Type) *callee {
	return &callee{name: "this", t: t, build: func(source.Span, []core.Type, []core.Term) core.Term { return term }}
}

func definitionCallee(def *core.Def, at source.Span) *callee {
	return &callee{
		name: "`" + def.Name + "`", typeParams: def.TypeParams, t: def.Type, typeSensitive: def.TypeSensitive, derived: def.Role == core.Derived,
		build: func(_ source.Span, typeArgs []core.Type, _ []core.Term) core.Term { return def.At(at, typeArgs...) },
	}
}

func (c *checker) application(at source.Span, head parser.Expr, args []parser.Arg, want core.Type) (core.Term, core.Type) {
	var f *callee
	switch head := head.(type) {
	case *parser.Name:
		if s := c.find(values, head); s != nil && len(args) == 0 {
			if v, ok := s.meaning.(variable); ok {
				c.note(values, head.Text, head.Span, s.span, v)
				return v.mention(head.Span), v.Type
			}
		}
		f = c.nameCallee(head)
	case *parser.Member:
		f = c.memberCallee(head)
	case *parser.Section:
		return c.section(at, head, args, want)
	default:
		f = termCallee(c.infer(head))
	}
	return c.call(at, f, args, want)
}

func (v variable) mention(at source.Span) core.Term {
	if v.term != nil {
		return v.term(at)
	}
	return core.Ref(at, v.Var)
}

func (c *checker) nameCallee(name *parser.Name) *callee {
	space := values
	if isCapitalised(name.Text) {
		space = constructors
	}
	if c.find(space, name) == nil && name.Module == "" {
		if builtin := builtinCallee(name); builtin != nil {
			return builtin
		}
		if c.isType(name) || isKind(name) {
			panic(diag.New(diag.Type, name.Span, "expected a term, but `%s` is a type", name.Text).
				Hint("a type argument that is inferred is left out, or written `#%s`", name.Text))
		}
	}
	switch m := c.lookup(space, name).(type) {
	case variable:
		f := termCallee(m.mention(name.Span), m.Type)
		f.name = "`" + name.Text + "`"
		return f
	case definition:
		return definitionCallee(m.Def, name.Span)
	case *scheme:
		return c.schemeCallee(m, name.Span)
	case action:
		return m.callee(name.Span)
	case constructor:
		return c.constructorCallee(m.Constructor)
	default:
	}
	panic("a value's name with another meaning")
}

// builtinCallee is for the few names that no `.dm` source could define as well.
func builtinCallee(name *parser.Name) *callee {
	f := &callee{name: "`" + name.Text + "`", arity: 1}
	switch name.Text {
	case "True", "False":
		return termCallee(&core.Literal{Span: name.Span, Type: core.Prop, Bool: name.Text == "True"}, core.Prop)
	case "not":
		f.t = core.Func(core.Bool, core.Bool)
		f.build = func(at source.Span, _ []core.Type, args []core.Term) core.Term {
			return &core.Prim{Span: at, Op: core.Not, Args: args}
		}
	case "fst", "snd":
		index := slices.Index([]string{"fst", "snd"}, name.Text)
		f.typeParams = []*core.TypeVar{{Passing: core.Implicit}, {Passing: core.Implicit}}
		f.t = core.Func(&core.Tuple{Elems: core.TypesOf(f.typeParams)}, f.typeParams[index])
		f.build = func(at source.Span, _ []core.Type, args []core.Term) core.Term {
			return &core.Project{Span: at, X: args[0], Index: index}
		}
	default:
		return nil
	}
	return f
}

func genericData(decl *core.TypeDecl) core.Type {
	return &core.Named{Decl: decl, Args: core.TypesOf(decl.Params)}
}

func (c *checker) constructorCallee(con *core.Constructor) *callee {
	decl := con.Decl
	return &callee{
		name: "`" + con.Name + "`", typeParams: decl.Params, t: core.Funcs(con.Fields, genericData(decl)),
		arity: len(con.Fields), constructs: !decl.TypeSensitive, typeSensitive: decl.TypeSensitive,
		build: func(at source.Span, typeArgs []core.Type, args []core.Term) core.Term {
			if slices.Contains(con.Checked, true) {
				typeArgs = c.widened(decl, typeArgs)
			}
			return &core.Construct{Span: at, Con: con, TypeArgs: typeArgs, Args: args}
		},
	}
}

// widened erases those arguments of a datatype whose refinements its fields' own checks do not need.
func (c *checker) widened(decl *core.TypeDecl, typeArgs []core.Type) []core.Type {
	widened := slices.Clone(typeArgs)
	for i, arg := range typeArgs {
		if _, inferred := arg.(*core.Meta); inferred && decl.Covariant[i] && erasable(arg) {
			widened[i] = c.guess(core.Erase(arg))
		}
	}
	return widened
}

// memberCallee is for `C?`, `C?.field` and `E?.member`.
func (c *checker) memberCallee(member *parser.Member) *callee {
	asConstructor := c.find(constructors, member.Owner)
	if asEffect := c.find(effects, member.Owner); asEffect != nil && member.Field.Text != "" {
		if asConstructor == nil {
			return c.effectMember(c.effectNamed(member.Owner), member)
		}
		if con, ok := asConstructor.meaning.(constructor); !ok || fieldIndex(con.Constructor, member.Field.Text) < 0 {
			return c.effectMember(c.effectNamed(member.Owner), member)
		}
	}
	if asConstructor == nil && member.Field.Text != "" && member.Owner.Text == strings.ToUpper(member.Owner.Text) {
		c.unknown(effects, member.Owner)
	}
	con, _ := c.lookup(constructors, member.Owner).(constructor)
	f := &callee{name: "`" + member.Text() + "`", typeParams: con.Decl.Params, arity: 1}
	if member.Field.Text == "" {
		f.t = core.Func(genericData(con.Decl), core.Bool)
		f.build = func(at source.Span, _ []core.Type, args []core.Term) core.Term {
			return &core.Is{Span: at, X: args[0], Con: con.Constructor}
		}
		return f
	}
	index := c.fieldOf(con.Constructor, member.Field.Text, member.Field.Span)
	f.t = core.Func(genericData(con.Decl), con.Fields[index].Type)
	f.build = func(at source.Span, _ []core.Type, args []core.Term) core.Term {
		return &core.Project{Span: at, X: args[0], Con: con.Constructor, Index: index}
	}
	return f
}

func (c *checker) effectMember(e *effect, member *parser.Member) *callee {
	name := member.Field.Text
	c.noteMember(e, member.Field)
	action, isAction := e.actions[name]
	if (isAction || name == "reflect") && e.privateTo != nil && e.privateTo != c.module.File {
		panic(diag.New(diag.Name, member.Span, "`%s` is private: other modules reach the effect only through its module's functions", member.Text()).
			Also(e.Span, "declared here"))
	}
	switch {
	case isAction:
		return action.callee(member.Span)
	case name == "reflect":
		return reflectCallee(e)
	case slices.Contains(typeMembers(), name):
		panic(diag.New(diag.Type, member.Span, "expected a term, but `%s` is a type", member.Text()))
	}
	if e.members[name] == nil {
		e.members[name] = dmff.Member(e.Effect, name)
	}
	if e.members[name] == nil {
		names := append(dmff.MemberNames(e.Effect), "reflect")
		for _, action := range e.Actions {
			names = append(names, action.Name)
		}
		panic(suggest(diag.New(diag.Name, member.Span, "the effect `%s` has no action or member `%s`", e.Name, name), name, names))
	}
	return definitionCallee(e.members[name], member.Span)
}

func reflectCallee(e *effect) *callee {
	result := &core.TypeVar{Binder: e.Result.Binder, Passing: core.Implicit}
	comp := &core.Comp{Kind: core.Effectful, Effect: e.Generic(), Result: result}
	count := len(e.Params)
	return &callee{
		name: "`reflect`", typeParams: append(slices.Clip(e.Params), result), arity: 1,
		t: &core.Arrow{Param: core.NewVar("_", e.Span, comp.Value()), Result: comp},
		build: func(at source.Span, typeArgs []core.Type, args []core.Term) core.Term {
			return &core.Reflect{Span: at, Effect: &core.Instance{Effect: e.Effect, Args: typeArgs[:count]}, Result: typeArgs[count], X: args[0]}
		},
	}
}

// section elaborates an operator in parentheses as the function `fun x y -> x op y`.
func (c *checker) section(at source.Span, op *parser.Section, args []parser.Arg, want core.Type) (core.Term, core.Type) {
	if len(args) == 2 {
		return c.binary(&parser.Binary{Span: at, Op: op.Op, Left: args[0].X, Right: args[1].X}, want)
	}
	param := func(name string) parser.Binder {
		return parser.Binder{Span: op.Span, Pattern: &parser.VarPattern{Ident: parser.Ident{Span: op.Span, Text: name}}}
	}
	params, body := []parser.Binder{param("x"), param("y")}, &parser.Binary{Span: op.Span, Op: op.Op, Left: hidden("x", op.Span), Right: hidden("y", op.Span)}
	if len(args) == 0 {
		return c.lambda(op.Span, params, body, want)
	}
	return c.call(at, termCallee(c.lambda(op.Span, params, body, nil)), args, want)
}
