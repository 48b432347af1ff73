package types

import (
	"slices"
	"strconv"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/parser"
)

// MaxMembers is the most constructors or fields that a type may have.
const MaxMembers = 2_000

// typeDecl checks `type ... and ...` and `assume type`.
func (c *checker) typeDecl(d *parser.TypeDecl) {
	c.named(d.Types[0].Name.Text, d.Types[0].Name.Span)
	private, mark := d.Qualifiers.Has("private"), c.mark()
	meanings := make([]meaning, len(d.Types))
	var group []*core.TypeDecl
	for i, binding := range d.Types {
		if binding.Alias == nil {
			decl := c.declareType(binding, d.Qualifiers)
			meanings[i], group = namedType{decl}, append(group, decl)
			c.bindLocal(typeNames, decl.Name, decl.Span, meanings[i])
		}
	}
	for i, binding := range d.Types {
		if binding.Alias != nil {
			c.refuseRecursiveAlias(binding)
			meanings[i] = c.typeAbbreviation(binding.Name, binding.Params, binding.Alias)
			c.bindLocal(typeNames, binding.Name.Text, binding.Name.Span, meanings[i])
		}
	}
	for i, binding := range d.Types {
		if named, ok := meanings[i].(namedType); ok && named.Kind == core.Data {
			c.defineData(named.TypeDecl, binding)
		}
	}
	c.restore(mark)
	c.refuseQuoted()
	c.analyse(group)
	for i, binding := range d.Types {
		c.export(typeNames, binding.Name, meanings[i], private)
	}
	for _, decl := range group {
		c.exportConstructors(decl)
	}
}

func (c *checker) refuseRecursiveAlias(binding *parser.TypeBinding) {
	own := hidden(binding.Name.Text, binding.Name.Span)
	parser.Inspect(binding.Alias, func(e parser.Expr) bool {
		if name, ok := e.(*parser.Name); ok && name.Module == "" && name.Text == own.Text && c.find(typeNames, own) == nil && c.find(values, own) == nil {
			if named, refined := unparen(binding.Alias).(*parser.Named); !refined || named.Name.Text != own.Text {
				panic(diag.New(diag.Name, name.Span, "the abbreviation `%s` cannot mention itself", name.Text).
					Hint("a recursive type needs constructors: `type %s = | ...`", name.Text))
			}
		}
		return true
	})
}

// declareType makes a named type, so far without constructors.
func (c *checker) declareType(binding *parser.TypeBinding, qualifiers parser.Qualifiers) *core.TypeDecl {
	defer c.restore(c.mark())
	decl := &core.TypeDecl{
		Name: binding.Name.Text, Module: c.config.Name, Span: binding.Name.Span, Private: qualifiers.Has("private"),
		Params: c.typeParamsOf(binding.Params, "a datatype", core.Implicit), Record: binding.Fields != nil, Eq: true,
		List: c.config.Prelude == nil && binding.Name.Text == "list",
	}
	if binding.Kind != nil && !isKind(binding.Kind) && binding.Kind.At().Text() != "Type0" {
		panic(diag.New(diag.Unsupported, binding.Kind.At(), "indexed types are not supported").
			Hint("write type parameters before the `:`, and state the rest with a refinement"))
	}
	decl.Covariant, decl.Exact = slices.Repeat([]bool{true}, len(decl.Params)), make([]bool, len(decl.Params))
	if binding.Constructors != nil || decl.Record {
		return decl
	}
	if !qualifiers.Has("assume") {
		panic(diag.New(diag.Type, decl.Span, "the type `%s` has no definition", decl.Name).Hint("an abstract type is declared with `assume type`"))
	}
	c.decl.Assumed = true
	if decl.Kind, decl.Eq = core.Abstract, isEqKind(binding.Kind); c.config.Standard {
		decl.Kind = core.CollectionKind(decl.Module)
	}
	for i := range decl.Covariant {
		decl.Covariant[i] = decl.Kind == core.SeqType || decl.Kind == core.MapType && i == 1
	}
	decl.Refines = decl.Kind == core.Abstract
	decl.TypeSensitive = decl.Kind == core.Abstract && len(decl.Params) > 0
	return decl
}

func (c *checker) defineData(decl *core.TypeDecl, binding *parser.TypeBinding) {
	if len(binding.Constructors)+len(binding.Fields) > MaxMembers {
		panic(diag.New(diag.Limit, decl.Span, "`%s` has more than %d constructors or fields", decl.Name, MaxMembers))
	}
	defer c.restore(c.mark())
	for _, param := range decl.Params {
		c.bindTypeVar(param.Name, param)
	}
	if decl.Record {
		binders := make([]parser.Binder, len(binding.Fields))
		for i, field := range binding.Fields {
			binders[i] = parser.Binder{Span: field.Span, Pattern: &parser.VarPattern{Ident: field.Name}, Type: field.Type, Refinement: field.Refinement}
		}
		c.addConstructor(decl, binding.Name, binders, nil)
	}
	for _, con := range binding.Constructors {
		var binders []parser.Binder
		if con.Of != nil {
			binders = append(binders, parser.Binder{Span: con.Of.At(), Pattern: wildcard(con.Of.At()), Type: con.Of})
		}
		result := con.Signature
		if result != nil {
			binders, result = arrowBinders(nil, result)
		}
		c.addConstructor(decl, con.Name, binders, result)
	}
}

// addConstructor adds a constructor. Its written result type may be nil.
func (c *checker) addConstructor(decl *core.TypeDecl, name parser.Ident, binders []parser.Binder, result parser.Expr) {
	defer c.restore(c.mark())
	if i := slices.IndexFunc(decl.Constructors, func(con *core.Constructor) bool { return con.Name == name.Text }); i >= 0 {
		panic(diag.New(diag.Name, name.Span, "the constructor `%s` is declared twice", name.Text).Also(decl.Constructors[i].Span, "first here"))
	}
	con := &core.Constructor{Name: name.Text, Span: name.Span, Decl: decl, Index: len(decl.Constructors)}
	before := c.checkpoint()
	for i, binder := range binders {
		field := c.param(binder, nil)
		if field.Name == "_" {
			field.Name = "_" + strconv.Itoa(i)
		} else if j := fieldIndex(con, field.Name); j >= 0 {
			panic(diag.New(diag.Name, field.Span, "the field `%s` is declared twice", field.Name).Also(con.Fields[j].Span, "first here"))
		}
		c.bindVar(field)
		con.Fields = append(con.Fields, field)
	}
	if result != nil {
		if comp := c.comp(result, nil); comp.Kind != core.Total || comp.HasContract() || !identical(comp.Result, genericData(decl)) {
			panic(diag.New(diag.Type, result.At(), "a constructor of `%s` must give `%s`", decl.Name, core.Show(genericData(decl))))
		}
	}
	decl.Constructors = append(decl.Constructors, con)
	if slices.ContainsFunc(con.Fields, func(field *core.Var) bool { return isRefined(field.Type) }) {
		form := core.Funcs(con.Fields, core.Unit)
		c.passTypesOn(before, decl.Params, asTerm(form))
		c.addForm(name, decl.Params, form)
	}
}

func (c *checker) exportConstructors(decl *core.TypeDecl) {
	for _, con := range decl.Constructors {
		if !decl.Record {
			c.export(constructors, parser.Ident{Span: con.Span, Text: con.Name}, constructor{con}, decl.Private)
			continue
		}
		for _, field := range con.Fields {
			c.export(fields, parser.Ident{Span: field.Span, Text: field.Name}, constructor{con}, decl.Private)
		}
	}
}
