package smt

import (
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A report is a model as a solver printed it: a list of definitions, which are run on demand.
// Anything in it that is not understood, or not well sorted, yields nil.
type report struct {
	script *Script
	serial string
	text   sexp

	// The rest is filled in on first use, by the builder's goroutine.
	model        *Model
	definitions  map[string]definition
	sorts        map[string]*Sort
	constructors map[string]*Constructor
	elements     map[string]*Term
	fuel, depth  int
}

type definition struct {
	parameters []sexp
	body       sexp
}

type environment struct {
	name  string
	value *Term
	outer *environment
}

// reportedModel wraps the reply to get-model. It does not touch the builder.
func (s *Script) reportedModel(reply sexp, serial string) *Model {
	m := s.b.newModel()
	m.reported = &report{script: s, serial: serial, text: reply, model: m}
	return m
}

func (r *report) sent(name string) string { return strings.ReplaceAll(name, serialMark, r.serial) }

func (r *report) index() {
	r.definitions, r.sorts, r.constructors = map[string]definition{}, map[string]*Sort{}, map[string]*Constructor{}
	for _, e := range r.text.list {
		if e.isForm("define-fun", 5) {
			r.definitions[e.list[1].text] = definition{e.list[2].list, e.list[4]}
		}
	}
	b := r.script.b
	r.sorts["Bool"], r.sorts["Int"], r.sorts["String"] = b.BoolSort(), b.IntSort(), b.StringSort()
	for sort, name := range r.script.names.sorts {
		r.sorts[r.sent(name)] = sort
	}
	for c, name := range r.script.names.constructors {
		r.constructors[r.sent(name)] = c
	}
}

// lookUp is the value of a cell, or nil if the report does not give it. It is not mentioned if
// the solver left it free.
func (r *report) lookUp(cell *Term) (v *Term, mentioned bool) {
	const fuelPerCell = 1 << 18
	if r.definitions == nil {
		r.index()
	}
	names := r.script.names
	var name string
	switch cell.Op {
	case OpConst:
		name = names.constants[cell]
	case OpApp:
		name = names.functions[cell.Symbol]
	case OpApply:
		name = names.appliers[cell.Args[0].Sort]
	case OpField:
		name, mentioned = r.sent(names.constructors[cell.Constructor])+"."+strconv.Itoa(cell.Index), true
	default: // Z3 reports division by zero as div0 and mod0
		name, mentioned = cell.Op.String()+"0", true
	}
	if _, defined := r.definitions[name]; !defined {
		return nil, mentioned
	}
	r.fuel = fuelPerCell
	if v = r.call(name, cell.Args); v == nil || v.Sort != cell.Sort {
		return nil, true
	}
	return v, true
}

func (r *report) call(name string, args []*Term) *Term {
	d, defined := r.definitions[name]
	if !defined {
		return nil
	}
	return r.run(d, args, nil)
}

func (r *report) run(d definition, args []*Term, env *environment) *Term {
	const maxDepth = 64 // definitions use helpers, but never themselves
	if len(args) != len(d.parameters) || r.depth > maxDepth {
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	for i, parameter := range d.parameters {
		if len(parameter.list) != 2 {
			return nil
		}
		env = &environment{parameter.list[0].text, args[i], env}
	}
	return r.value(d.body, env)
}

func (r *report) sort(e sexp) *Sort {
	if !e.isForm("Array", 3) {
		return r.sorts[e.text]
	}
	if key, value := r.sort(e.list[1]), r.sort(e.list[2]); key != nil && value != nil {
		return r.script.b.ArraySort(key, value)
	}
	return nil
}

func (r *report) value(e sexp, env *environment) *Term {
	switch r.fuel--; {
	case r.fuel < 0:
		return nil
	case e.kind == stringSexp:
		return r.script.b.Str(unescape(e.text))
	case e.kind == atomSexp:
		return r.atom(e.text, env)
	case len(e.list) < 2:
		return nil
	case e.isForm("let", 3):
		return r.let(e.list[1].list, e.list[2], env)
	case e.isForm("ite", 4):
		if cond := r.value(e.list[1], env); cond != nil && cond.IsTrue() {
			return r.value(e.list[2], env)
		} else if cond != nil {
			return r.value(e.list[3], env)
		}
		return nil
	case e.isForm("as", 3): // how cvc5 names an element
		return r.element(e.list[1].text, r.sort(e.list[2]))
	case e.isForm("lambda", 3):
		return r.tabulate(definition{e.list[1].list, e.list[2]}, env)
	case e.isForm("_", 3) && e.list[1].is("as-array"):
		return r.tabulate(r.definitions[e.list[2].text], nil)
	}
	var args []*Term
	for _, arg := range e.list[1:] {
		if args = append(args, r.value(arg, env)); args[len(args)-1] == nil {
			return nil
		}
	}
	return r.apply(e.list[0], args)
}

func (r *report) let(bindings []sexp, body sexp, env *environment) *Term {
	inner := env
	for _, binding := range bindings {
		if len(binding.list) != 2 {
			return nil
		}
		inner = &environment{binding.list[0].text, r.value(binding.list[1], env), inner}
	}
	return r.value(body, inner)
}

func (r *report) atom(name string, env *environment) *Term {
	for ; env != nil; env = env.outer {
		if env.name == name {
			return env.value
		}
	}
	if n, ok := new(big.Int).SetString(name, 10); ok {
		return r.script.b.integer(fromBig(n))
	}
	if name == "true" || name == "false" {
		return r.script.b.Bool(name == "true")
	}
	if sort, _, found := strings.Cut(name, "!val!"); found { // how Z3 names an element
		return r.element(name, r.sorts[sort])
	}
	return r.apply(sexp{text: name}, nil)
}

func (r *report) element(name string, sort *Sort) *Term {
	if sort == nil || sort.Kind != OpaqueKind && sort.Kind != FuncKind {
		return nil
	}
	return memoized(&r.elements, name, func() *Term {
		index := 0
		for _, other := range r.elements {
			if other.Sort == sort {
				index++
			}
		}
		return r.script.b.element(sort, index)
	})
}

func (r *report) apply(head sexp, args []*Term) *Term {
	b, sorts := r.script.b, sortsOf(args)
	switch c := r.constructors[head.text]; {
	case c != nil && slices.Equal(c.Fields, sorts):
		return b.Construct(c, args...)
	case len(args) == 0:
	case head.isForm("as", 3) && head.list[1].is("const"):
		if sort := r.sort(head.list[2]); sort != nil && sort.Kind == ArrayKind && slices.Equal(sort.Args[1:], sorts) {
			return b.ConstArray(sort, args[0])
		}
	case head.isForm("_", 3) && head.list[1].is("is"):
		return b.Bool(args[0].Constructor == r.constructors[head.list[2].text])
	case head.is("=") && len(args) == 2 && sorts[0] == sorts[1]:
		return r.model.equal(args[0], args[1])
	case head.is("store") && sorts[0].Kind == ArrayKind && slices.Equal(sorts[0].Args, sorts[1:]):
		return b.node(OpStore, sorts[0], args...)
	case head.is("select") && sorts[0].Kind == ArrayKind && slices.Equal(sorts[0].Args[:1], sorts[1:]):
		return r.model.read(args[0], args[1])
	case !slices.ContainsFunc(sorts, func(s *Sort) bool { return s != sorts[0] }):
		if v := b.builtIn(head.text, args); v != nil && v.isLiteral() {
			return v
		}
	}
	return r.call(head.text, args)
}

// builtIn applies an operation of SMT-LIB to one or more arguments of one sort. It may return nil.
func (b *Builder) builtIn(name string, args []*Term) *Term {
	x, y := args[0], args[len(args)-1]
	switch kind := x.Sort.Kind; {
	case kind == BoolKind && name == "and":
		return b.And(args...)
	case kind == BoolKind && name == "or":
		return b.Or(args...)
	case kind == BoolKind && name == "not":
		return b.Not(x)
	case kind == StringKind && name == "str.++":
		return b.Concat(args...)
	case kind == IntKind && name == "+":
		return b.Add(args...)
	case kind == IntKind && name == "-" && len(args) == 1:
		return b.Neg(x)
	case kind != IntKind || len(args) != 2:
		return nil
	}
	switch name {
	case "-":
		return b.Sub(x, y)
	case "*":
		return b.Mul(x, y)
	case "div":
		return b.Div(x, y)
	case "mod":
		return b.Mod(x, y)
	case "<=":
		return b.Le(x, y)
	case "<":
		return b.Lt(x, y)
	case ">=":
		return b.Le(y, x)
	case ">":
		return b.Lt(y, x)
	}
	return nil
}

// tabulate turns a function into an array, by its values at the keys that the report mentions.
// That is exact if the function only tests keys for equality, and a likeness otherwise.
func (r *report) tabulate(d definition, env *environment) *Term {
	if len(d.parameters) != 1 || len(d.parameters[0].list) != 2 {
		return nil
	}
	b, keySort := r.script.b, r.sort(d.parameters[0].list[1])
	if keySort == nil {
		return nil
	}
	keys := keyFinder{report: r, sort: keySort, keys: map[*Term]bool{}, followed: map[string]bool{}}
	keys.find(d.body)
	sorted, spare := keys.complete()
	elsewhere := r.run(d, []*Term{spare}, env)
	if elsewhere == nil {
		return nil
	}
	array := b.ConstArray(b.ArraySort(keySort, elsewhere.Sort), elsewhere)
	for _, key := range sorted {
		switch v := r.run(d, []*Term{key}, env); {
		case v == nil || v.Sort != elsewhere.Sort:
			return nil
		case v != elsewhere:
			array = b.node(OpStore, array.Sort, array, key, v)
		}
	}
	return array
}

// A keyFinder collects the values of one sort that a definition spells out.
type keyFinder struct {
	*report
	sort     *Sort
	keys     map[*Term]bool
	followed map[string]bool
}

func (k *keyFinder) find(e sexp) {
	if d, defined := k.definitions[e.text]; defined && e.kind == atomSexp {
		if !k.followed[e.text] {
			k.followed[e.text] = true
			k.find(d.body)
		}
		return
	}
	if len(e.list) == 0 || e.list[0].is("-") || e.list[0].is("as") || k.constructors[e.list[0].text] != nil {
		if v := k.value(e, nil); v != nil && v.Sort == k.sort {
			k.keys[v] = true
			return
		}
	}
	for _, item := range e.list {
		k.find(item)
	}
}

// complete lists the keys, with the small integers if they are integers, and a key that is not among them if it finds one.
func (k *keyFinder) complete() (keys []*Term, spare *Term) {
	const smallKeys, tries = 16, 64
	b := k.script.b
	switch k.sort.Kind {
	case BoolKind:
		return []*Term{b.truth}, b.falsity
	case IntKind:
		for n := range int64(smallKeys) {
			k.keys[b.Int64(n)] = true
		}
	default:
	}
	keys = slices.SortedFunc(maps.Keys(k.keys), func(x, y *Term) int {
		if order := x.number.cmp(y.number); order != 0 {
			return order
		}
		return x.ID - y.ID
	})
	other := style{step: 1}
	if len(keys) > 0 {
		other.number = keys[len(keys)-1].number.add(small(1))
	}
	for range tries {
		if spare = other.sample(b, k.sort, 2); !k.keys[spare] {
			break
		}
	}
	return keys, spare
}

// unescape reads the escapes \u{X} in a solver's string. Z3 4.8.12 does not escape a backslash, so
// what looks like an escape of a character that needs none is text. A character that is no byte keeps its low bits.
func unescape(text string) string {
	var out []byte
	for len(text) > 0 {
		rest, isEscape := strings.CutPrefix(text, `\u{`)
		digits, _, isClosed := strings.Cut(rest[:min(len(rest), len("2ffff}"))], "}")
		if code, err := strconv.ParseUint(digits, 16, 32); isEscape && isClosed && err == nil && needsEscape(rune(code)) {
			out, text = append(out, byte(code)), rest[len(digits)+1:]
		} else {
			out, text = append(out, text[0]), text[1:]
		}
	}
	return string(out)
}
