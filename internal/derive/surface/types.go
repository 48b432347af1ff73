package surface

import (
	"slices"

	"dm4f/core"
	"dm4f/parser"
)

func (p *printer) typ(t core.Type) parser.Expr {
	if name, args := p.names.Abbreviation(t); name != nil {
		return apply(name, slices.Concat(mapped(args, p.typ), p.terms(valuesOf(t, name)))...)
	}
	defer p.scope()()
	switch t := t.(type) {
	case core.Base:
		return word(t.String())
	case *core.TypeVar:
		return p.mention(&t.Binder)
	case *core.Meta:
		return p.typ(t.Solution)
	case *core.Alias:
		return p.typ(t.Expansion)
	case *core.Named:
		return apply(p.names.Type(t.Decl), mapped(t.Args, p.typ)...)
	case *core.Tuple:
		return p.tupleType(t)
	case *core.Refined:
		return p.named(core.NewVar(t.Var.Name, t.Var.Span, t))
	case *core.Arrow:
		return &parser.Arrow{Domain: p.domain(t), Result: p.comp(t.Result)}
	case *core.Repr:
		return p.repr(t.Comp)
	}
	return &parser.Hole{}
}

func valuesOf(t core.Type, abbreviation parser.Expr) []core.Term {
	alias, isAlias := t.(*core.Alias)
	if name, isName := abbreviation.(*parser.Name); isAlias && isName && name.Text == alias.Name {
		return alias.Values
	}
	return nil
}

func (p *printer) tupleType(t *core.Tuple) parser.Expr {
	var product parser.Expr
	for _, elem := range t.Elems {
		factor := p.typ(elem)
		if _, nested := factor.(*parser.Binary); nested {
			factor = &parser.Paren{X: factor}
		}
		if product != nil {
			factor = &parser.Binary{Op: parser.Times, Left: product, Right: factor}
		}
		product = factor
	}
	return product
}

func (p *printer) domain(t *core.Arrow) parser.Expr {
	if _, refined := t.Param.Type.(*core.Refined); !refined && !t.Implicit && p.uses[t.Param] == 0 {
		return p.typ(t.Param.Type)
	}
	named := p.named(t.Param)
	named.Implicit = t.Implicit
	return named
}

// named declares a variable, and writes `x:t` or `x:t{phi}`.
func (p *printer) named(v *core.Var) *parser.Named {
	refined, ok := v.Type.(*core.Refined)
	if !ok {
		return &parser.Named{Type: p.typ(v.Type), Name: parser.Ident{Text: p.declare(&v.Binder, "x")}}
	}
	named := &parser.Named{Type: p.typ(refined.Var.Type), Name: parser.Ident{Text: p.declare(&v.Binder, "x")}}
	p.spelled[&refined.Var.Binder] = word(named.Name.Text)
	named.Refinement = p.term(refined.Prop)
	return named
}

func (p *printer) repr(c *core.Comp) parser.Expr {
	repr := apply(member(p.names.Effect(c.Effect.Effect), "repr"), mapped(c.Effect.With(c.Result), p.typ)...)
	if c.WP == nil {
		return p.typ(c.Value())
	}
	return apply(repr, p.term(c.WP))
}

func (p *printer) comp(c *core.Comp) parser.Expr {
	var head parser.Expr
	switch c.Kind {
	case core.Total:
		switch {
		case c.WP != nil:
			head = word("PURE")
		case c.HasContract():
			head = word("Pure")
		default:
			return p.typ(c.Result)
		}
	case core.Ghost:
		switch {
		case c.WP != nil:
			head = word("GHOST")
		case c.HasContract():
			head = word("Ghost")
		default:
			head = word("GTot")
		}
	case core.Lemma:
		head = word("Lemma")
	case core.Monadic:
		head = word("M")
	case core.Effectful:
		head = apply(p.names.Effect(c.Effect.Effect), mapped(c.Effect.Args, p.typ)...)
	}
	if c.Kind != core.Lemma {
		head = apply(head, p.typ(c.Result))
	}
	if c.WP != nil {
		head = apply(head, p.term(c.WP))
	}
	if c.Requires != nil {
		head = apply(head, &parser.Clause{Kind: parser.Requires, X: p.term(c.Requires)})
	}
	if c.Ensures != nil {
		head = apply(head, &parser.Clause{Kind: parser.Ensures, X: p.term(c.Ensures)})
	}
	return head
}
