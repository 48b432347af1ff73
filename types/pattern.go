package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// bindings collects what one pattern binds.
type bindings struct {
	vars []*core.Var
	// reuse holds the variables of an or-pattern's first alternative, while a later one is elaborated.
	reuse []*core.Var
	// annotations lists the variables that have a written type, which must be checked.
	annotations []*core.Check
}

func (c *checker) match(e *parser.Match, want core.Type) (core.Term, core.Type) {
	scrutinee, t := c.infer(e.Scrutinee)
	term, results := &core.Match{Span: e.Span, Scrutinee: scrutinee, Arms: make([]core.Arm, len(e.Arms))}, &join{want: want}
	for i, arm := range e.Arms {
		mark := c.mark()
		pattern, annotate := c.bindPattern(arm.Pattern, t)
		term.Arms[i] = core.Arm{Span: arm.Pattern.At(), Pattern: pattern}
		if arm.Guard != nil {
			leave := c.enterPure(inGuard)
			term.Arms[i].Guard = c.condition(arm.Guard)
			leave()
		}
		inArm := c.inArm
		_, c.inArm = arm.Body.(*parser.Match)
		term.Arms[i].Body = annotate(c.branch(results, arm.Body))
		c.inArm = inArm
		c.restore(mark)
	}
	result := c.joined(results)
	term.Type = c.guess(result)
	return term, result
}

// destructure binds a pattern to a value, and gives the function that puts a term in its scope.
func (c *checker) destructure(p parser.Pattern, value core.Term, t core.Type) func(core.Term, core.Type) core.Term {
	// These guesses are made before the pattern's variables are in scope, since they are read outside it.
	whole, outside := c.guess(t), c.fresh()
	pattern, annotate := c.bindPattern(p, t)
	return func(body core.Term, result core.Type) core.Term {
		outside.Solution = result
		if !isRefutable(pattern) && len(core.PatternVars(pattern)) == 0 {
			return &core.Let{Span: p.At().To(body.At()), Var: core.NewVar("_", p.At(), whole), Value: value, Body: body}
		}
		arm := core.Arm{Span: p.At(), Pattern: pattern, Body: annotate(body)}
		return &core.Match{Span: p.At(), Scrutinee: value, Arms: []core.Arm{arm}, Type: outside}
	}
}

func isRefutable(p core.Pattern) bool {
	switch p := p.(type) {
	case *core.VarPattern:
		return false
	case *core.ConPattern:
		return p.Con != nil && len(p.Con.Decl.Constructors) > 1 || slices.ContainsFunc(p.Args, isRefutable)
	default:
		return true
	}
}

// bindPattern elaborates a pattern and brings its variables into scope. The function that it gives
// checks the pattern's annotations before a term.
func (c *checker) bindPattern(p parser.Pattern, t core.Type) (core.Pattern, func(core.Term) core.Term) {
	bound := &bindings{}
	pattern := c.pattern(p, t, bound)
	for _, v := range bound.vars {
		c.bindVar(v)
	}
	return pattern, func(body core.Term) core.Term {
		for _, check := range slices.Backward(bound.annotations) {
			body = &core.Let{Span: body.At(), Var: core.NewVar("_", check.Span, check.Type), Value: check, Body: body}
		}
		return body
	}
}

func (c *checker) pattern(p parser.Pattern, t core.Type, bound *bindings) core.Pattern {
	switch p := p.(type) {
	case *parser.VarPattern:
		return &core.VarPattern{Var: c.patternVar(p.Ident, t, bound)}
	case *parser.LiteralPattern:
		value := literal(p.Value)
		if c.fits(p.Span, value.Type, t); value.Type == core.Unit {
			return &core.VarPattern{}
		}
		return &core.LiteralPattern{Value: value}
	case *parser.TuplePattern:
		c.fits(p.Span, &core.Tuple{Elems: c.freshTypes(len(p.Elems))}, t)
		return c.fieldPatterns(nil, p.Elems, t, bound)
	case *parser.ConPattern:
		con, _ := c.lookup(constructors, p.Name).(constructor)
		return c.conPattern(p.Span, con.Constructor, constructorArgs(p, con.Constructor), t, bound)
	case *parser.ConsPattern:
		cons, _ := c.fromPrelude(constructors, "Cons").(constructor)
		return c.conPattern(p.Span, cons.Constructor, []parser.Pattern{p.Head, p.Tail}, t, bound)
	case *parser.ListPattern:
		if len(p.Elems) > 0 {
			rest := &parser.ListPattern{Span: p.Span, Elems: p.Elems[1:]}
			return c.pattern(&parser.ConsPattern{Span: p.Span, Head: p.Elems[0], Tail: rest}, t, bound)
		}
		empty, _ := c.fromPrelude(constructors, "Nil").(constructor)
		return c.conPattern(p.Span, empty.Constructor, nil, t, bound)
	case *parser.RecordPattern:
		con, args := c.recordArgs(p, t)
		return c.conPattern(p.Span, con, args, t, bound)
	case *parser.OrPattern:
		return c.orPattern(p, t, bound)
	case *parser.TypedPattern:
		return c.typedPattern(p, t, bound)
	}
	panic("unknown pattern")
}

func (c *checker) fits(at source.Span, pattern, value core.Type) {
	if c.at = at; !c.unify(pattern, value) {
		problem := diag.New(diag.Type, at, "this pattern matches `%s`, but the value is `%s`", core.Show(pattern), core.Show(value))
		if c.inArm {
			problem.Hint("a `match` within a case takes all the cases after it: if this one is for the outer `match`, put the inner one in parentheses")
		}
		panic(problem)
	}
}

func (c *checker) patternVar(name parser.Ident, t core.Type, bound *bindings) *core.Var {
	if name.Text == "_" {
		return nil
	}
	sameName := func(v *core.Var) bool { return v.Name == name.Text }
	if i := slices.IndexFunc(bound.vars, sameName); i >= 0 {
		panic(diag.New(diag.Name, name.Span, "`%s` is bound twice in this pattern", name.Text).Also(bound.vars[i].Span, "first here"))
	}
	var v *core.Var
	if i := slices.IndexFunc(bound.reuse, sameName); i >= 0 {
		v = bound.reuse[i]
		c.note(values, name.Text, name.Span, v.Span, variable{Var: v})
		c.fits(name.Span, v.Type, t)
	} else {
		v = core.NewVar(name.Text, name.Span, c.guess(t))
	}
	bound.vars = append(bound.vars, v)
	return v
}

func wildcard(at source.Span) parser.Pattern {
	return &parser.VarPattern{Ident: parser.Ident{Span: at, Text: "_"}}
}

// constructorArgs has one pattern for each field. A lone `_` stands for all of them.
func constructorArgs(p *parser.ConPattern, con *core.Constructor) []parser.Pattern {
	if len(p.Args) == len(con.Fields) {
		return p.Args
	}
	if len(p.Args) == 1 && p.Args[0].At().Text() == "_" && len(con.Fields) > 1 {
		return slices.Repeat(p.Args, len(con.Fields))
	}
	problem := diag.New(diag.Type, p.Span, "`%s` has %s, but the pattern gives %d", con.Name, plural(len(con.Fields), "field"), len(p.Args))
	if len(con.Fields) == 1 && len(p.Args) > 1 {
		problem.Hint("if its field is a tuple, write `%s (a, b)`", con.Name)
	} else if len(con.Fields) > 1 {
		problem.Hint("write the fields one after the other: `%s a b`", con.Name)
	}
	panic(problem.Also(con.Span, "declared here"))
}

func (c *checker) recordArgs(p *parser.RecordPattern, t core.Type) (*core.Constructor, []parser.Pattern) {
	names := make([]*parser.Name, len(p.Fields))
	for i, field := range p.Fields {
		names[i] = field.Name
	}
	con, skip := c.recordWith(names, t), wildcard(p.Span)
	args := slices.Repeat([]parser.Pattern{skip}, len(con.Fields))
	for _, field := range p.Fields {
		index := c.fieldOf(con, field.Name.Text, field.Name.Span)
		if args[index] != skip {
			panic(diag.New(diag.Type, field.Name.Span, "the field `%s` is given twice", field.Name.Text))
		}
		args[index] = field.Pattern
	}
	return con, args
}

func (c *checker) conPattern(at source.Span, con *core.Constructor, args []parser.Pattern, t core.Type, bound *bindings) core.Pattern {
	if named, ok := core.Shape(t).(*core.Named); !ok || named.Decl != con.Decl {
		c.fits(at, c.instantiateData(con.Decl, at), t)
	}
	return c.fieldPatterns(con, args, t, bound)
}

func (c *checker) fieldPatterns(con *core.Constructor, args []parser.Pattern, t core.Type, bound *bindings) core.Pattern {
	pattern := &core.ConPattern{Con: con, Args: make([]core.Pattern, len(args))}
	for i, arg := range args {
		pattern.Args[i] = c.pattern(arg, core.FieldType(t, con, i), bound)
	}
	return pattern
}

func (c *checker) orPattern(p *parser.OrPattern, t core.Type, bound *bindings) core.Pattern {
	before := len(bound.vars)
	pattern := &core.OrPattern{Alternatives: []core.Pattern{c.pattern(p.Alternatives[0], t, bound)}}
	first := bound.vars[before:]
	for _, alternative := range p.Alternatives[1:] {
		other := &bindings{reuse: first}
		pattern.Alternatives = append(pattern.Alternatives, c.pattern(alternative, t, other))
		bound.annotations = append(bound.annotations, other.annotations...)
		for _, v := range slices.Concat(first, other.vars) {
			if !slices.Contains(first, v) || !slices.Contains(other.vars, v) {
				panic(diag.New(diag.Name, alternative.At(), "`%s` must be bound on every side of the `|`", v.Name).Also(v.Span, "bound here"))
			}
		}
	}
	return pattern
}

func (c *checker) typedPattern(p *parser.TypedPattern, t core.Type, bound *bindings) core.Pattern {
	name, isVar := p.Pattern.(*parser.VarPattern)
	if !isVar || name.Text == "_" {
		written := c.typ(p.Type)
		if p.Refinement != nil || core.Erase(written) != written {
			panic(diag.New(diag.Unsupported, p.Span, "inside a pattern, only a name may have a refined type"))
		}
		c.fits(p.Span, written, t)
		return c.pattern(p.Pattern, t, bound)
	}
	written := c.refined(name.Ident, p.Type, p.Refinement)
	c.fits(p.Span, written, t)
	v := c.patternVar(name.Ident, written, bound)
	bound.annotations = append(bound.annotations, &core.Check{Span: p.Span, X: core.Ref(p.Span, v), Type: written})
	return &core.VarPattern{Var: v}
}

// bindProjections lets a signature mention the variables of a parameter's pattern, as parts of that parameter.
func (c *checker) bindProjections(p core.Pattern, whole func(source.Span) core.Term) {
	switch p := p.(type) {
	case *core.VarPattern:
		if p.Var != nil {
			c.bindLocal(values, p.Var.Name, p.Var.Span, variable{Var: p.Var, term: whole})
		}
	case *core.ConPattern:
		for i, arg := range p.Args {
			c.bindProjections(arg, func(at source.Span) core.Term {
				return &core.Project{Span: at, X: whole(at), Con: p.Con, Index: i}
			})
		}
	case *core.OrPattern:
		for _, v := range core.PatternVars(p) {
			c.bindLocal(values, v.Name, v.Span, variable{Var: v, term: func(at source.Span) core.Term {
				arm := core.Arm{Span: at, Pattern: p, Body: core.Ref(at, v)}
				return &core.Match{Span: at, Scrutinee: whole(at), Arms: []core.Arm{arm}, Type: v.Type}
			}})
		}
	default:
	}
}
