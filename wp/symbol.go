package wp

import (
	"strconv"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/smt"
)

// A symbolKey identifies a symbol: a definition or a name, at a blank type.
type symbolKey struct {
	def  *core.Def
	name string
	at   *ty
}

func (m *machine) symbol(key symbolKey, result *ty, params ...*ty) *smt.Symbol {
	if m.symbols[key] == nil {
		sorts := make([]*smt.Sort, len(params))
		for i, param := range params {
			sorts[i] = m.sortOf(param)
		}
		hint := key.name
		if key.def != nil {
			hint = key.def.Name + hint
		}
		m.symbols[key] = m.Symbol(hint, sorts, m.sortOf(result))
	}
	return m.symbols[key]
}

// A function is the symbol for a definition at some blank types. It takes, in order: predicates for the type
// arguments if the definition is sensitive to them, what it captures, its arguments, and its effect's inputs.
type function struct {
	def      *core.Def
	builtin  core.Builtin
	symbol   *smt.Symbol
	typeArgs []*ty
	// params has a nil for each projection in shape, which has those and nothing else.
	params []*ty
	shape  []argument
	result *ty
}

// function is the symbol for a callee at arguments like args.
func (m *machine) function(c *callee, args []argument, result *ty) *function {
	key := symbolKey{def: c.def, at: m.blankOf(tupleKind, nil, c.typeArgs)}
	for _, arg := range args {
		if index, ok := arg.value.(projection); ok {
			key.name += "." + strconv.Itoa(int(index))
		}
	}
	if symbol := m.symbols[key]; symbol != nil {
		return m.functions[symbol]
	}
	fn := &function{def: c.def, builtin: c.def.Builtin, typeArgs: key.at.args, result: result.blank, shape: make([]argument, len(args))}
	params := m.surroundingTypes(c)
	t := c.ty.blank
	for i, arg := range args {
		if index, ok := arg.value.(projection); ok {
			fn.params, fn.shape[i].value, t = append(fn.params, nil), index, t.args[index]
		} else {
			fn.params, params, t = append(fn.params, t.args[0]), append(params, t.args[0]), t.args[1]
		}
	}
	fn.symbol = m.symbol(key, result, params...)
	m.functions[fn.symbol] = fn
	return fn
}

// applicationTerm is a call as a term.
func (m *machine) applicationTerm(c *callee, args []argument, result *ty) *smt.Term {
	fn := m.function(c, args, result)
	terms := m.surroundings(c)
	m.readings.asTerm = m.readings.asTerm || len(args) > c.arity
	t, checked := c.ty, true
	for i, arg := range args {
		if t = t.shape(); t.kind == computationKind {
			// A contract runs a continuation only on the results that it allows.
			t, checked = t.base, !t.comp.HidesBody()
		}
		if index, ok := arg.value.(projection); ok {
			t = t.args[index]
			continue
		}
		terms, t = append(terms, m.termOfChecked(arg.value, fn.params[i], checked && m.takesAnything(t.args[0]))), t.args[1]
	}
	return m.App(fn.symbol, terms...)
}

// surroundings are the terms that a function takes before its own arguments.
func (m *machine) surroundings(c *callee) (terms []*smt.Term) {
	if c.def.TypeSensitive {
		d := &describer{machine: m, exact: true}
		if terms, _ = d.predicates(c.typeArgs); !d.exact {
			panic(diag.New(diag.Unsupported, m.entry.span, "`%s` quantifies over a type parameter, which here is a WP or a computation with a contract", c.def.Name))
		}
	}
	for _, v := range c.def.Captured {
		terms = append(terms, m.termOf(c.env.lookup(&v.Binder), m.evalType(v.Type, c.env)))
	}
	return terms
}

func (m *machine) surroundingTypes(c *callee) (types []*ty) {
	if c.def.TypeSensitive {
		for _, t := range c.typeArgs {
			types = append(types, m.blankOf(arrowKind, nil, []*ty{t, m.bools}))
		}
	}
	for _, v := range c.def.Captured {
		types = append(types, m.evalType(v.Type, c.env))
	}
	return types
}
