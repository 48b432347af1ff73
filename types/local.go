package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// The core has no polymorphic variables. A polymorphic local function stands whole at each of its uses,
// under a substitution for its type parameters, and is verified there.
//
// A function that has one type is better off as a variable: it is verified once, and its uses are plainly
// the same. So only written type parameters make it polymorphic, unless the declaration has no type without.

// MaxCopiedTerms is the most terms that the uses of polymorphic local functions may add to a declaration.
const MaxCopiedTerms = 1_000_000

// A scheme is a polymorphic local function.
type scheme struct {
	name   parser.Ident
	params []*core.TypeVar
	term   core.Term
	t      core.Type
	size   int
	used   bool
}

// localPolymorphism is what a declaration knows of its local functions.
type localPolymorphism struct {
	// generalises is true if every local function is as polymorphic as it can be.
	generalises bool
	// couldGeneralise is true once there is a function for which that may matter.
	couldGeneralise bool
	copied          int
}

// generalisingIfNeeded reads a declaration, and if its types clash, reads it again with polymorphic local functions.
func (c *checker) generalisingIfNeeded(read func()) *diag.Diagnostic {
	mark, decl := c.mark(), *c.decl
	problem := diag.Catch(read)
	if c.restore(mark); problem == nil || problem.Code != diag.Type || !c.couldGeneralise {
		return problem
	}
	c.reread(&decl, true)
	defer c.restore(mark)
	return diag.Catch(read)
}

// mayBePolymorphic reports whether a local binding is to be generalised.
func (c *checker) mayBePolymorphic(b *parser.Binding) bool {
	if _, isName := b.Pattern.(*parser.VarPattern); !isName || len(b.Params) == 0 && !isFunctionLiteral(b.Body) {
		return false
	}
	c.couldGeneralise = true
	binders, _ := allBinders(b)
	return c.generalises || slices.ContainsFunc(binders, bindsType)
}

// A checkpoint is how far a declaration had come before a local definition.
type checkpoint struct {
	// Only through these metas can a type from within the definition get out.
	unsolved       []*core.Meta
	quoted, nested int
}

func (c *checker) checkpoint() checkpoint {
	c.pending = slices.DeleteFunc(c.pending, func(meta *core.Meta) bool { return meta.Solution != nil })
	return checkpoint{slices.Clone(c.pending), len(c.quoted), len(c.nested)}
}

// outside has the types that have got out since the checkpoint.
func (before checkpoint) outside() map[core.Type]bool {
	outside := map[core.Type]bool{}
	for _, meta := range before.unsolved {
		core.Inspector{Type: func(t core.Type) { outside[t] = true }}.VisitType(meta)
	}
	return outside
}

// refuseEscape keeps a local function's type parameters within it.
func (before checkpoint) refuseEscape(def *core.Def, params []*core.TypeVar) {
	outside := before.outside()
	for _, v := range params {
		if outside[v] {
			panic(diag.New(diag.Type, v.Span, "`%s` is a parameter of `%s`, but a type outside that function depends on it", v.Name, def.Name))
		}
	}
}

// localScheme elaborates a local function that is not recursive. The scheme may have no parameters.
func (c *checker) localScheme(b *parser.Binding) *scheme {
	before := c.checkpoint()
	h := c.header(b, false)
	c.define(h)
	term := h.def.Term()
	if b.Result != nil {
		term = &core.Check{Span: h.def.Span, X: term, Type: h.def.Type}
	}
	params := c.ownTypes(before, []*header{h})
	c.passTypesOn(before, params, term)
	before.refuseEscape(h.def, params)
	return newScheme(h, params, term)
}

// groupSchemes generalises a local recursive group. It gives nothing if that has only one type.
func (c *checker) groupSchemes(before checkpoint, headers []*header, group *core.LetRec) (schemes []*scheme) {
	for _, h := range headers {
		c.requireUniform(h.def, group.Defs)
	}
	params := c.ownTypes(before, headers)
	if len(params) == 0 {
		return nil
	}
	for _, h := range headers {
		h.def.TypeParams = nil // they are among params
	}
	c.passTypesOn(before, params, group)
	before.refuseEscape(headers[0].def, params)
	for _, h := range headers {
		itself := h.def.At(h.def.Span, core.TypesOf(params)...)
		schemes = append(schemes, newScheme(h, params, &core.LetRec{Span: group.Span, Defs: group.Defs, Body: itself}))
	}
	return schemes
}

// requireUniform makes the recursive calls of a local function pass its written type parameters on.
func (c *checker) requireUniform(def *core.Def, group []*core.Def) {
	if len(def.TypeParams) > 0 && len(group) > 1 {
		panic(diag.New(diag.Unsupported, def.TypeParams[0].Span, "local functions that are joined by `and` cannot declare type parameters").
			Hint("write `'a`, which they share"))
	}
	for _, call := range callsWithin(def, group) {
		for i, arg := range call.TypeArgs {
			meta, inferred := arg.(*core.Meta)
			if !c.unify(arg, def.TypeParams[i]) || (!inferred || c.exact[meta]) && isRefined(arg) {
				refusePolymorphicRecursion(call, arg)
			}
		}
	}
}

// ownTypes finds the type parameters of local functions: those written, and those that nothing around them can fix.
func (c *checker) ownTypes(before checkpoint, headers []*header) (params []*core.TypeVar) {
	outside := before.outside()
	for _, h := range headers {
		params = append(params, h.def.TypeParams...)
		c.quantify(h.def, func(meta *core.Meta) bool { return !outside[meta] })
	}
	quoted := c.quoted[before.quoted:]
	c.quoted = slices.Clip(c.quoted[:before.quoted])
	for _, v := range quoted {
		if outside[v] {
			c.quoted = append(c.quoted, v)
		} else {
			params = append(params, v)
		}
	}
	return params
}

// passTypesOn gives type parameters to the recursive functions that came after a checkpoint, and to their
// mentions in terms. They see no types but their own.
func (c *checker) passTypesOn(before checkpoint, params []*core.TypeVar, terms ...core.Term) {
	within := map[*core.Def]bool{}
	for _, group := range c.nested[before.nested:] {
		for _, def := range group.Defs {
			within[def] = true
			def.TypeParams = slices.Concat(def.TypeParams, params)
			def.TypeSensitive = len(def.TypeParams) > 0
		}
	}
	if len(within) == 0 {
		return
	}
	for _, term := range terms {
		core.Inspector{Term: func(t core.Term) {
			if call, ok := t.(*core.Global); ok && within[call.Def] {
				call.TypeArgs = core.TypesOf(call.Def.TypeParams)
			}
		}}.VisitTerm(term)
	}
}

func newScheme(h *header, params []*core.TypeVar, term core.Term) *scheme {
	s := &scheme{name: h.name, params: params, term: term, t: h.def.Type}
	core.Inspector{Term: func(core.Term) { s.size++ }}.VisitTerm(term)
	return s
}

func (c *checker) bindScheme(s *scheme) { c.bindLocal(values, s.name.Text, s.name.Span, s) }

// withGroup elaborates a term in the scope of a polymorphic group.
func (c *checker) withGroup(group []*scheme, e parser.Expr, want core.Type) (core.Term, core.Type) {
	for _, s := range group {
		c.bindScheme(s)
	}
	body, t := c.expr(e, want)
	if slices.ContainsFunc(group, func(s *scheme) bool { return s.used }) {
		return body, t
	}
	return c.orOnce(group[0], body), t
}

func (c *checker) schemeCallee(s *scheme, at source.Span) *callee {
	return &callee{
		name: "`" + s.name.Text + "`", typeParams: s.params, t: s.t, typeSensitive: isTypeSensitive(s.term),
		build: func(_ source.Span, typeArgs []core.Type, _ []core.Term) core.Term { return c.use(s, at, typeArgs) },
	}
}

func (c *checker) use(s *scheme, at source.Span, typeArgs []core.Type) core.Term {
	if c.copied += s.size; c.copied > MaxCopiedTerms {
		panic(diag.New(diag.Limit, at, "the uses of polymorphic local functions add more than %d terms to this declaration", MaxCopiedTerms).
			Hint("define `%s` at the top level", s.name.Text))
	}
	s.used, c.readsAnyGuess = true, true
	return &core.Where{Span: at, Subst: core.Types(s.params, typeArgs), Body: s.term}
}

// orOnce puts a function that body never uses before it, at some type, so that its faults still show.
func (c *checker) orOnce(s *scheme, body core.Term) core.Term {
	if s.used {
		return body
	}
	at, ints := s.name.Span, slices.Repeat([]core.Type{core.Int}, len(s.params))
	return &core.Let{Span: at.To(body.At()), Var: core.NewVar("_", at, c.guess(core.Types(s.params, ints).Type(s.t))), Value: c.use(s, at, ints), Body: body}
}
