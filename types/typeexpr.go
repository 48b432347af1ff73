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

func unparen(e parser.Expr) parser.Expr {
	for {
		paren, ok := e.(*parser.Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// spine splits an application into its head and all its arguments.
func spine(e parser.Expr) (parser.Expr, []parser.Arg) {
	app, ok := unparen(e).(*parser.App)
	if !ok {
		return unparen(e), nil
	}
	head, args := spine(app.Fn)
	if args == nil {
		return head, app.Args
	}
	return head, slices.Concat(args, app.Args)
}

func baseType(name string) (core.Base, bool) {
	switch name {
	case "unit":
		return core.Unit, true
	case "bool":
		return core.Bool, true
	case "int":
		return core.Int, true
	case "string":
		return core.String, true
	case "prop", "Type0":
		return core.Prop, true
	}
	return 0, false
}

// isKind reports whether e is `Type` or `eqtype`.
func isKind(e parser.Expr) bool {
	name, ok := unparen(e).(*parser.Name)
	return ok && name.Module == "" && (name.Text == "Type" || name.Text == "eqtype")
}

func isEqKind(e parser.Expr) bool { return isKind(e) && unparen(e).At().Text() == "eqtype" }

// isType reports whether an expression is spelled as a type, in the scope at hand.
func (c *checker) isType(e parser.Expr) bool {
	head, _ := spine(e)
	switch head := head.(type) {
	case *parser.Arrow, *parser.Named, *parser.Hole:
		return true
	case *parser.Binary:
		return (head.Op == parser.Times || head.Op == parser.Ampersand) && c.isType(head.Right)
	case *parser.Member:
		return slices.Contains(typeMembers(), head.Field.Text) && (head.Owner.Text == "PURE" || c.find(effects, head.Owner) != nil)
	case *parser.Name:
		_, isBase := baseType(head.Text)
		asType, asValue := c.find(typeNames, head), c.find(values, head)
		if asType != nil && asValue != nil {
			// The later of the two wins.
			return asType.span.File == c.module.File && (asValue.span.File != c.module.File || asType.span.Start > asValue.span.Start)
		}
		return asValue == nil && (asType != nil || isBase || strings.HasPrefix(head.Text, "'"))
	default:
		return false
	}
}

// typ elaborates a type as the user wrote it.
func (c *checker) typ(e parser.Expr) core.Type {
	switch e := e.(type) {
	case *parser.Paren:
		return c.typ(e.X)
	case *parser.Hole:
		return c.fresh()
	case *parser.Named:
		return c.refined(e.Name, e.Type, e.Refinement)
	case *parser.Arrow:
		defer c.restore(c.mark())
		param, implicit := c.domain(e.Domain)
		c.bindVar(param)
		result := c.comp(e.Result, nil)
		return &core.Arrow{Param: param, Result: result, Implicit: implicit, WP: givesProp(result) && isPredicate(param.Type)}
	case *parser.Binary:
		if e.Op == parser.Times || e.Op == parser.Ampersand {
			return &core.Tuple{Elems: c.factors(e)}
		}
	case *parser.Name, *parser.App, *parser.Member:
		switch head, args := spine(e); head := head.(type) {
		case *parser.Name:
			return c.typeApp(e.At(), head, args)
		case *parser.Member:
			return c.memberType(e.At(), head, args)
		default:
		}
	case *parser.Tuple:
		panic(diag.New(diag.Type, e.Span, "expected a type, but this is a tuple of terms").Hint("a tuple type is written `a * b`"))
	default:
	}
	panic(diag.New(diag.Type, e.At(), "expected a type, but this is a term"))
}

func givesProp(comp *core.Comp) bool {
	return (comp.Kind == core.Total || comp.Kind == core.Ghost) && !comp.HasContract() && core.Resolve(comp.Result) == core.Prop
}

// isPredicate reports whether t is `a -> prop`. A function from one of those to a proposition is a WP, however it is spelled.
func isPredicate(t core.Type) bool {
	arrow, ok := core.Resolve(t).(*core.Arrow)
	return ok && givesProp(arrow.Result)
}

// factors flattens `a * b * c`, but not `(a * b) * c`.
func (c *checker) factors(e parser.Expr) []core.Type {
	if product, ok := e.(*parser.Binary); ok && (product.Op == parser.Times || product.Op == parser.Ampersand) {
		return append(c.factors(product.Left), c.typ(product.Right))
	}
	return []core.Type{c.typ(e)}
}

// refined elaborates `name:base{refinement}`. The refinement may be nil.
func (c *checker) refined(name parser.Ident, base, refinement parser.Expr) core.Type {
	t := c.typ(base)
	if refinement == nil {
		return t
	}
	defer c.restore(c.mark())
	v := core.NewVar(name.Text, name.Span, t)
	c.bindVar(v)
	return &core.Refined{Var: v, Prop: c.spec(refinement, core.Prop)}
}

// domain elaborates what stands left of an arrow.
func (c *checker) domain(e parser.Expr) (param *core.Var, implicit bool) {
	named, ok := unparen(e).(*parser.Named)
	if !ok {
		return core.NewVar("_", e.At(), c.typ(e)), false
	}
	return core.NewVar(named.Name.Text, named.Name.Span, c.refined(named.Name, named.Type, named.Refinement)), named.Implicit
}

func (c *checker) typeApp(at source.Span, name *parser.Name, args []parser.Arg) core.Type {
	simple := func(t core.Type) core.Type {
		countArgs(at, name.Text, args, 0)
		return t
	}
	if c.find(typeNames, name) == nil && name.Module == "" {
		if base, ok := baseType(name.Text); ok {
			return simple(base)
		}
		if strings.HasPrefix(name.Text, "'") {
			v := c.quotedVar(name)
			c.note(typeNames, name.Text, name.Span, v.Span, typeVariable{v})
			return simple(v)
		}
		c.refuseNonType(name)
	}
	switch m := c.lookup(typeNames, name).(type) {
	case typeVariable:
		return simple(m.TypeVar)
	case namedType:
		countArgs(at, name.Span.Text(), args, len(m.Params))
		named := &core.Named{Decl: m.TypeDecl, Args: c.typeArgs(m.Params, args)}
		for i, arg := range named.Args {
			if m.Exact[i] {
				c.wantExact(args[i].X.At(), arg)
			}
		}
		return named
	case *abbreviation:
		countArgs(at, name.Span.Text(), args, len(m.params))
		subst := c.abbreviationArgs(m, args)
		subst.Unfolds = true
		alias := &core.Alias{Name: name.Span.Text(), Args: subst.Types, Values: subst.Terms, Expansion: subst.Type(m.body.Result)}
		c.limitSize(alias, at)
		c.checkExpansion(at, alias)
		return alias
	default:
	}
	panic("a type name with another meaning")
}

func (c *checker) refuseNonType(name *parser.Name) {
	switch {
	case isKind(name):
		panic(diag.New(diag.Unsupported, name.Span, "`%s` may stand only as the type of a definition's parameter", name.Text).
			Note("Polymorphism is prenex: no argument or field is itself polymorphic."))
	case c.isBareM(name):
		panic(diag.New(diag.Effect, name.Span, "`M` stands alone here, but in DM it may stand only right of an arrow").
			Note("A computation type is `H -> M A`, `H -> C` or `C * C`.").
			Hint("write `unit -> M ...`, and start each computation of the type with `fun _ ->`"))
	case c.isComp(name):
		panic(diag.New(diag.Type, name.Span, "`%s` starts a computation type, which may stand only right of an arrow", name.Text).
			Hint("for a computation as a value, write `unit -> %s ...`", name.Text))
	}
}

// isBareM reports whether e starts with DM's `M`, and with nothing of the user's by that name.
func (c *checker) isBareM(e parser.Expr) bool {
	head, _ := spine(e)
	name, ok := head.(*parser.Name)
	return ok && name.Module == "" && name.Text == "M" && c.find(constructors, name) == nil && c.find(effects, name) == nil
}

func (c *checker) typeArgs(params []*core.TypeVar, args []parser.Arg) []core.Type {
	types := make([]core.Type, len(params))
	for i, param := range params {
		if types[i] = c.typ(args[i].X); param.Eq {
			c.wantEq(types[i], args[i].X.At())
		}
	}
	return types
}

func countArgs(at source.Span, name string, args []parser.Arg, wanted int) {
	if len(args) != wanted {
		problem := diag.New(diag.Type, at, "`%s` takes %s, but is given %d", name, plural(wanted, "argument"), len(args))
		if len(args) > wanted {
			if _, isClause := unparen(args[wanted].X).(*parser.Clause); isClause {
				problem.Hint("a contract needs `Pure` or an effect before the result type: `Pure t (requires ...) (ensures ...)`")
			}
		}
		panic(problem)
	}
}

// quotedVar is the type variable 'a, which its first mention declares.
func (c *checker) quotedVar(name *parser.Name) *core.TypeVar {
	for _, v := range c.quoted {
		if v.Name == name.Text {
			return v
		}
	}
	v := &core.TypeVar{Binder: core.Binder{Name: name.Text, Span: name.Span}, Passing: core.Implicit}
	c.quoted = append(c.quoted, v)
	return v
}

// refuseQuoted is for declarations that must list their type parameters.
func (c *checker) refuseQuoted() {
	if len(c.quoted) > 0 {
		v := c.quoted[0]
		panic(diag.New(diag.Name, v.Span, "unknown type `%s`", v.Name).Hint("declare it as a parameter of `%s`", c.name))
	}
}

func typeMembers() []string { return []string{"pre", "post", "wp", "repr"} }

// memberType elaborates `E?.pre`, `E?.post t`, `E?.wp t` and `E?.repr t wp`.
func (c *checker) memberType(at source.Span, member *parser.Member, args []parser.Arg) core.Type {
	name := member.Text()
	if member.Owner.Text == "PURE" && c.find(effects, member.Owner) == nil && member.Field.Text == "wp" {
		countArgs(at, name, args, 1)
		result := c.typ(args[0].X)
		return &core.Alias{Name: name, Args: []core.Type{result}, Expansion: dmff.PureWP(result)}
	}
	if !slices.Contains(typeMembers(), member.Field.Text) {
		panic(suggest(diag.New(diag.Type, member.Span, "expected a type, but `%s` is not one", name), member.Field.Text, typeMembers()))
	}
	e := c.effectNamed(member.Owner)
	c.noteMember(e, member.Field)
	count := len(e.Params)
	if member.Field.Text == "repr" {
		return &core.Repr{Comp: c.effectComp(at, e, c.splitClauses(args), nil)}
	}
	if member.Field.Text == "pre" {
		countArgs(at, name, args, count)
		instance := c.instance(e, args)
		return &core.Alias{Name: name, Args: instance.Args, Expansion: dmff.PreType(instance.Repr(core.Unit))}
	}
	countArgs(at, name, args, count+1)
	instance, result, translate := c.instance(e, args), c.typ(args[count].X), dmff.WPType
	c.wantValueResult(at, e.Effect, result)
	if member.Field.Text == "post" {
		translate = dmff.PostType
	}
	return &core.Alias{Name: name, Args: instance.With(result), Expansion: translate(instance.Repr(result))}
}
