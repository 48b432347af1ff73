package format

import (
	"slices"

	"dm4f/parser"
)

func (p *printer) decl(d parser.Decl) {
	p.open(atLine)
	defer p.close()
	switch d := d.(type) {
	case *parser.ModuleDecl:
		p.word("module")
		p.token(d.Name.Text)
	case *parser.AliasDecl:
		p.word("module")
		p.word(d.Name.Text)
		p.word("=")
		p.token(d.Target.Text)
	case *parser.OpenDecl:
		p.word("open")
		p.token(d.Name.Text)
	case *parser.ValDecl:
		p.qualifiers(d.Qualifiers)
		p.word("val")
		p.token(d.Name.Text)
		p.parameters(d.Params)
		p.annotation(d.Name.Span, d.Type)
	case *parser.LetDecl:
		p.qualifiers(d.Qualifiers)
		p.bindings(d.Rec, d.Bindings, false)
	case *parser.TypeDecl:
		p.qualifiers(d.Qualifiers)
		for i, b := range d.Types {
			if i == 0 {
				p.typeBinding("type", b)
			} else {
				p.paragraph(hard)
				p.typeBinding("and", b)
			}
		}
	case *parser.EffectDecl:
		p.effect(d)
	case *parser.InstanceDecl:
		p.qualifiers(d.Qualifiers)
		p.equation(newEffect(d.ForFree), d.Name, d.Params, d.Target)
	case *parser.AbbrevDecl:
		p.qualifiers(d.Qualifiers)
		p.equation("effect", d.Name, d.Params, d.Target)
	case *parser.LiftDecl:
		p.lift(d)
	case *parser.BadDecl:
		p.token(d.Text())
	}
}

func (p *printer) qualifiers(qualifiers parser.Qualifiers) {
	for _, qualifier := range qualifiers {
		p.token(qualifier.Text)
		p.gap(space, 0)
	}
}

func newEffect(forFree bool) string {
	if forFree {
		return "new_effect_for_free"
	}
	return "new_effect"
}

func (p *printer) equation(keyword string, name parser.Ident, params []parser.Binder, target parser.Expr) {
	p.word(keyword)
	p.token(name.Text)
	p.parameters(params)
	p.then("=")
	p.body(target, at(parser.LevelOpen))
}

func (p *printer) typeBinding(keyword string, b *parser.TypeBinding) {
	p.open(atParent)
	defer p.close()
	p.word(keyword)
	p.token(b.Name.Text)
	p.parameters(b.Params)
	if b.Kind != nil {
		p.signature(b.Kind)
	}
	switch {
	case b.Alias != nil:
		p.then("=")
		p.asType(func() { p.body(b.Alias, at(parser.LevelOpen)) })
	case len(b.Fields) > 0:
		p.then("=")
		p.space()
		p.collection("{", "}", len(b.Fields), false, func(i int) {
			field := b.Fields[i]
			p.word(field.Name.Text)
			p.word(":")
			p.refined(field.Type, parser.LevelIff, field.Refinement)
		})
	case len(b.Constructors) > 0:
		p.then("=")
		for i, c := range b.Constructors {
			p.gap(line, step)
			p.keepsBlank = i > 0
			p.constructor(c)
		}
	}
}

func (p *printer) constructor(c parser.Constructor) {
	p.word("|")
	p.token(c.Name.Text)
	keyword, t := "of", c.Of
	if t == nil {
		keyword, t = ":", c.Signature
	}
	if t != nil {
		p.then(keyword)
		p.space()
		p.expr(t, at(parser.LevelIff))
	}
}

func (p *printer) effect(d *parser.EffectDecl) {
	listed := slices.IndexFunc(d.Fields, func(field parser.EffectField) bool { return field.Listed })
	if listed < 0 {
		listed = len(d.Fields)
	}
	p.qualifiers(d.Qualifiers)
	p.word(newEffect(d.ForFree))
	p.token("{")
	p.gap(line, step)
	p.open(atColumn)
	p.token(d.Name.Text)
	p.parameters(d.Params)
	p.signature(d.Signature)
	p.close()
	p.gap(line, step)
	p.members(d.Fields[:listed], func() { p.word("with") })
	if listed < len(d.Fields) {
		p.gap(line, step)
		p.members(d.Fields[listed:], func() {
			p.word("and")
			p.token("effect_actions")
			p.gap(line, len("with "))
		})
	}
	p.gap(line, 0)
	p.token("}")
}

// members prints `with a = x; b = y` on one line, or with the names in a column.
func (p *printer) members(fields []parser.EffectField, introduce func()) {
	p.open(atColumn)
	introduce()
	for i, field := range fields {
		if i > 0 {
			p.gap(soft, len("with ")-len("; "))
			p.leader(";")
		}
		p.open(atColumn)
		p.word(field.Name.Text)
		p.token("=")
		p.body(field.Value, element(i, len(fields), nothing))
		p.close()
	}
	p.close()
}

func (p *printer) lift(d *parser.LiftDecl) {
	p.token("sub_effect")
	p.parameters(d.Params)
	p.asType(func() {
		p.space()
		p.expr(d.From, at(parser.LevelIff))
		p.then("~>")
		p.space()
		p.expr(d.To, at(parser.LevelIff))
	})
	if d.ByWP {
		p.then("=")
		p.body(d.Lift, at(parser.LevelOpen))
		return
	}
	p.space()
	p.collection("{", "}", 1, false, func(int) {
		p.word("lift")
		p.word("=")
		p.expr(d.Lift, at(parser.LevelOpen))
	})
}
