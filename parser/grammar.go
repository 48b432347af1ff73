package parser

import (
	"github.com/alecthomas/participle/v2/lexer"

	"dm4f/internal/diag"
	"dm4f/internal/source"
)

var (
	moduleRule   = lazyRule[moduleSyntax]()
	valRule      = lazyRule[valSyntax]()
	typeRule     = lazyRule[typesSyntax]()
	effectRule   = lazyRule[effectSyntax]()
	equationRule = lazyRule[equationSyntax]()
	liftRule     = lazyRule[liftSyntax]()
)

// The type of a field chooses the hand-written rule that fills it. An Expr is any term short of `;`.
type (
	// A typeTerm ends at `=` or at a refinement.
	typeTerm Expr
	// An aliasTerm is the right side of `type t = ...`, unless that lists constructors.
	aliasTerm Expr
	// braced is the `{phi}` of a refinement.
	braced Expr
	// params are any number of parameters.
	params interface{ binders() []Binder }
	// leadingParams are parameters with their types, which a name may follow.
	leadingParams params
)

type binderList struct{ list []Binder }

func (b *binderList) binders() []Binder { return b.list }

func (p *parser) params() params { return &binderList{p.binders()} }

func (p *parser) leadingParams() leadingParams {
	var binders []Binder
	for p.atBinderGroup() {
		binders = p.binderGroup(binders)
	}
	return &binderList{binders}
}

func (p *parser) aliasTerm() aliasTerm {
	if p.peek() == tBar || p.isConstructor(p.at) {
		return nil
	}
	return p.nested(LevelOpen, 0)
}

// captured is the word that a grammar captured.
func (p *parser) captured(t lexer.Token) Ident {
	return Ident{Span: p.covering([]lexer.Token{t}), Text: t.Value}
}

func (p *parser) covering(tokens []lexer.Token) source.Span {
	last := tokens[len(tokens)-1]
	return source.Span{File: p.file, Start: int32(tokens[0].Pos.Offset), End: int32(last.Pos.Offset + len(last.Value))}
}

type moduleSyntax struct {
	Name   lexer.Token  `parser:"@(Upper | Dotted)"`
	Target *lexer.Token `parser:"('=' @(Upper | Dotted))?"`
}

func (moduleSyntax) form() string {
	return "a module is named with `module Name`, opened with `open Name`, and renamed with `module N = Name`"
}

func (s moduleSyntax) decl(p *parser, head header) Decl {
	switch {
	case head.keyword == tOpen && s.Target != nil:
		panic(diag.New(diag.Syntax, head.Span, "`open` cannot rename a module").Note("%s", s.form()))
	case head.keyword == tOpen:
		return &OpenDecl{Span: head.Span, Name: p.captured(s.Name)}
	case s.Target != nil:
		return &AliasDecl{Span: head.Span, Name: p.captured(s.Name), Target: p.captured(*s.Target)}
	}
	return &ModuleDecl{Span: head.Span, Name: p.captured(s.Name)}
}

type valSyntax struct {
	Name   lexer.Token `parser:"@Lower"`
	Params params      `parser:"@@ ':'"`
	Type   typeTerm    `parser:"@@"`
}

func (valSyntax) form() string { return "a signature is written `val name : type`" }

func (s valSyntax) decl(p *parser, head header) Decl {
	val := &ValDecl{Qualifiers: head.qualifiers, Name: p.captured(s.Name), Params: s.Params.binders()}
	val.Type = p.refined(s.Type, val.Name, val.Params)
	if p.peek() == tEqual {
		panic(diag.New(diag.Syntax, p.here(), "a `val` gives only a type").
			Hint("give the value in a `let %s ... = ...` after it", val.Name.Text))
	}
	val.Span = p.since(head.Span)
	return val
}

type typesSyntax struct {
	Types []*typeSyntax `parser:"@@ ('and' @@)*"`
}

type typeSyntax struct {
	Name         lexer.Token          `parser:"@Lower"`
	Params       params               `parser:"@@"`
	Kind         typeTerm             `parser:"(':' @@)?"`
	Fields       []*fieldSyntax       `parser:"('=' ( '{' @@ (';' @@?)* '}'"`
	Alias        aliasTerm            `parser:"     | @@"`
	Constructors []*constructorSyntax `parser:"     | '|'? @@ ('|' @@)* ))?"`
	Tokens       []lexer.Token
}

type fieldSyntax struct {
	Name       lexer.Token `parser:"@Lower ':'"`
	Type       typeTerm    `parser:"@@"`
	Refinement braced      `parser:"@@?"`
	Tokens     []lexer.Token
}

type constructorSyntax struct {
	Name      lexer.Token `parser:"@Upper"`
	Of        Expr        `parser:"( 'of' @@"`
	Signature Expr        `parser:"| ':' @@ )?"`
	Tokens    []lexer.Token
}

func (typesSyntax) form() string {
	return "a type is declared as `type t = | A | B of int`, `type t = { f : int; g : int }` or `type t = int`"
}

func (s typesSyntax) decl(p *parser, head header) Decl {
	decl := &TypeDecl{Span: head.Span, Qualifiers: head.qualifiers}
	for _, t := range s.Types {
		b := &TypeBinding{Span: p.covering(t.Tokens), Name: p.captured(t.Name), Params: t.Params.binders(), Kind: t.Kind, Alias: t.Alias}
		for _, f := range t.Fields {
			b.Fields = append(b.Fields, FieldDecl{Span: p.covering(f.Tokens), Name: p.captured(f.Name), Type: f.Type, Refinement: f.Refinement})
		}
		for _, c := range t.Constructors {
			b.Constructors = append(b.Constructors, Constructor{Span: p.covering(c.Tokens), Name: p.captured(c.Name), Of: c.Of, Signature: c.Signature})
		}
		switch defined := b.Alias != nil || b.Fields != nil || b.Constructors != nil; {
		case defined && head.qualifiers.Has("assume"):
			panic(diag.New(diag.Syntax, b.Name.Span, "an assumed type cannot have a definition").Hint("remove `assume`"))
		case !defined && !head.qualifiers.Has("assume"):
			panic(p.expected("`=`").Hint("a type with no definition is declared with `assume type`"))
		}
		decl.Types = append(decl.Types, b)
	}
	return decl
}

type effectSyntax struct {
	Name      lexer.Token     `parser:"'{' @Upper"`
	Params    params          `parser:"@@ ':'"`
	Signature Expr            `parser:"@@ 'with'"`
	Fields    []*memberSyntax `parser:"@@ (';' @@?)*"`
	Actions   []*memberSyntax `parser:"('and' 'effect_actions' @@ (';' @@?)*)? '}'"`
}

type memberSyntax struct {
	Name  lexer.Token `parser:"@Lower '='"`
	Value Expr        `parser:"@@"`
}

func (effectSyntax) form() string {
	return "an effect is defined as `new_effect { NAME : a:Type -> Effect with repr = ...; return = ...; bind = ... }`"
}

func (s effectSyntax) decl(p *parser, head header) Decl {
	decl := &EffectDecl{
		Span: head.Span, Qualifiers: head.qualifiers, ForFree: head.keyword == tNewEffectForFree,
		Name: p.captured(s.Name), Params: s.Params.binders(), Signature: s.Signature,
	}
	for i, member := range append(s.Fields, s.Actions...) {
		name := p.captured(member.Name)
		decl.Fields = append(decl.Fields, EffectField{Span: name.To(member.Value.At()), Name: name, Value: member.Value, Listed: i >= len(s.Fields)})
	}
	return decl
}

// equationSyntax follows `effect`, or `new_effect` without braces.
type equationSyntax struct {
	Name   lexer.Token `parser:"@Upper"`
	Params params      `parser:"@@ '='"`
	Target Expr        `parser:"@@"`
}

func (equationSyntax) form() string {
	return "an effect is named with `new_effect NAME = EFFECT arguments` or `effect Name parameters = EFFECT arguments`, " +
		"and defined with `new_effect { ... }`"
}

func (s equationSyntax) decl(p *parser, head header) Decl {
	name, binders := p.captured(s.Name), s.Params.binders()
	if head.keyword == tEffect {
		return &AbbrevDecl{Span: head.Span, Qualifiers: head.qualifiers, Name: name, Params: binders, Target: s.Target}
	}
	return &InstanceDecl{
		Span: head.Span, Qualifiers: head.qualifiers, ForFree: head.keyword == tNewEffectForFree,
		Name: name, Params: binders, Target: s.Target,
	}
}

type liftSyntax struct {
	Params leadingParams `parser:"@@"`
	From   typeTerm      `parser:"@@ '~>'"`
	To     typeTerm      `parser:"@@"`
	Lift   Expr          `parser:"( '{' 'lift' '=' @@ ';'? '}'"`
	WP     Expr          `parser:"| '=' @@ )"`
}

func (liftSyntax) form() string { return "a lift is written `sub_effect FROM ~> TO { lift = f }`" }

func (s liftSyntax) decl(_ *parser, head header) Decl {
	decl := &LiftDecl{Span: head.Span, Params: s.Params.binders(), From: s.From, To: s.To, Lift: s.Lift}
	if s.WP != nil {
		decl.Lift, decl.ByWP = s.WP, true
	}
	return decl
}
