package types

import (
	"slices"
	"strconv"
	"strings"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

func fieldIndex(con *core.Constructor, name string) int {
	return slices.IndexFunc(con.Fields, func(field *core.Var) bool { return field.Name == name })
}

// fieldOf is the position of a field that con must have.
func (c *checker) fieldOf(con *core.Constructor, name string, at source.Span) int {
	c.noteField(con, name, at)
	index := fieldIndex(con, name)
	if index < 0 {
		names := make([]string, len(con.Fields))
		for i, field := range con.Fields {
			names[i] = field.Name
		}
		panic(suggest(diag.New(diag.Name, at, "`%s` has no field `%s`", con.Name, name).Also(con.Span, "declared here"), name, names))
	}
	return index
}

// recordWith finds the record type that has some fields: that of known, which may be nil, or else the latest.
func (c *checker) recordWith(names []*parser.Name, known core.Type) *core.Constructor {
	if named, ok := core.Shape(known).(*core.Named); ok && named.Decl.Record {
		if c.isHidden(named.Decl) {
			panic(diag.New(diag.Name, names[0].Span, "the fields of `%s` are private to the module %s", named.Decl.Name, named.Decl.Module))
		}
		return named.Decl.Constructors[0]
	}
	latest, _ := c.lookup(fields, names[0]).(constructor)
	for s := c.find(fields, names[0]); s != nil; s = s.shadows {
		record, ok := s.meaning.(constructor)
		if ok && !c.isHidden(record.Decl) && !slices.ContainsFunc(names, func(name *parser.Name) bool { return fieldIndex(record.Constructor, name.Text) < 0 }) {
			return record.Constructor
		}
	}
	return latest.Constructor
}

// isHidden reports whether a type is private to another module.
func (c *checker) isHidden(decl *core.TypeDecl) bool {
	return decl.Private && decl.Span.File != c.module.File
}

// instantiateData is a datatype at arguments that are still to be found.
func (c *checker) instantiateData(decl *core.TypeDecl, at source.Span) *core.Named {
	named := &core.Named{Decl: decl, Args: c.freshArgs(decl.Params, at)}
	c.wantExact(at, exactParts(named)...)
	return named
}

// freshArgs makes type arguments that nobody writes.
func (c *checker) freshArgs(params []*core.TypeVar, at source.Span) []core.Type {
	args := c.freshTypes(len(params))
	for i, param := range params {
		if param.Eq {
			c.wantEq(args[i], at)
		}
	}
	return args
}

func (c *checker) freshTypes(count int) []core.Type {
	types := make([]core.Type, count)
	for i := range types {
		types[i] = c.fresh()
	}
	return types
}

func (c *checker) selectField(e *parser.Select) (core.Term, core.Type) {
	x, t := c.infer(e.X)
	name := &parser.Name{Span: e.Field.Span, Module: e.Module, Text: e.Field.Text}
	if index, isPosition := tuplePosition(name); isPosition && !isRecord(t) && (unsolved(t) == nil || c.find(fields, name) == nil) {
		return selectPart(e, x, t, index)
	}
	known := t
	if e.Module != "" {
		c.lookup(fields, name)
		if named, ok := core.Shape(t).(*core.Named); ok && named.Decl.Span.File != c.moduleNamed(e.Module, name.Span).File {
			known = nil
		}
	}
	con := c.recordWith([]*parser.Name{name}, known)
	if record := c.instantiateData(con.Decl, e.X.At()); !c.unify(t, record) {
		panic(mismatch(e.X.At(), t, record).Also(e.Field.Span, "this is a field of `"+con.Name+"`"))
	}
	index := c.fieldOf(con, e.Field.Text, e.Field.Span)
	return &core.Project{Span: e.Span, X: x, Con: con, Index: index}, core.FieldType(t, con, index)
}

func isRecord(t core.Type) bool {
	named, ok := core.Shape(t).(*core.Named)
	return ok && named.Decl.Record
}

// tuplePosition reads `_1`, `_2` and so on as indices from zero.
func tuplePosition(field *parser.Name) (index int, ok bool) {
	digits, marked := strings.CutPrefix(field.Text, "_")
	position, err := strconv.Atoi(digits)
	return position - 1, marked && err == nil && position > 0 && field.Module == ""
}

func selectPart(e *parser.Select, x core.Term, t core.Type, index int) (core.Term, core.Type) {
	tuple, ok := core.Shape(t).(*core.Tuple)
	switch {
	case unsolved(t) != nil:
		panic(diag.New(diag.Type, e.X.At(), "`.%s` needs to know how many parts this tuple has", e.Field.Text).Hint("write its type"))
	case !ok || index >= len(tuple.Elems):
		panic(diag.New(diag.Type, e.X.At(), "`.%s` needs a tuple that has such a part, but this is `%s`", e.Field.Text, core.Show(t)))
	}
	return &core.Project{Span: e.Span, X: x, Index: index}, tuple.Elems[index]
}

func (c *checker) record(e *parser.Record, want core.Type) (core.Term, core.Type) {
	if e.Base == nil {
		return c.buildRecord(e, want, want)
	}
	return c.letHidden(recordBase, e.Base, func() (core.Term, core.Type) {
		_, base := c.infer(hidden(recordBase, e.Span))
		if unsolved(base) != nil {
			base = want
		}
		return c.buildRecord(e, base, want)
	})
}

func (c *checker) buildRecord(e *parser.Record, known, want core.Type) (core.Term, core.Type) {
	names := make([]*parser.Name, len(e.Fields))
	for i, field := range e.Fields {
		names[i] = field.Name
	}
	con := c.recordWith(names, known)
	if e.Base != nil {
		c.check(hidden(recordBase, e.Base.At()), c.instantiateData(con.Decl, e.Base.At()))
	}
	args, written := make([]parser.Arg, len(con.Fields)), make([]int, len(e.Fields))
	for i, field := range e.Fields {
		written[i] = c.fieldOf(con, field.Name.Text, field.Name.Span)
		if args[written[i]].X != nil {
			panic(diag.New(diag.Type, field.Name.Span, "the field `%s` is given twice", field.Name.Text))
		}
		args[written[i]].X = field.Value
	}
	for i, field := range con.Fields {
		if args[i].X != nil {
			continue
		}
		if e.Base == nil {
			panic(diag.New(diag.Type, e.Span, "the field `%s` is missing from this `%s`", field.Name, con.Name).Also(field.Span, "declared here"))
		}
		args[i].X = &parser.Select{Span: e.Span, X: hidden(recordBase, e.Base.At()), Field: parser.Ident{Span: e.Span, Text: field.Name}}
	}
	term, t := c.call(e.Span, c.constructorCallee(con), args, want)
	if built, ok := term.(*core.Construct); ok && !slices.IsSorted(written) {
		// Fields are evaluated as they are written, not as they are declared.
		for _, index := range slices.Backward(written) {
			value := built.Args[index]
			v := core.NewVar("_", value.At(), c.guess(core.FieldType(t, con, index)))
			built.Args[index], term = core.Ref(value.At(), v), &core.Let{Span: e.Span, Var: v, Value: value, Body: term}
		}
	}
	return term, t
}
