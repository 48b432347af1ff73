package wp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	concrete "dm4f/internal/value"
	"dm4f/smt"
)

// A Witness is a model in the user's terms.
type Witness struct {
	Names  []string
	Values []concrete.Value
	// Runnable is true if Values are exactly the arguments and inputs of the obligation's definition.
	Runnable bool
	// Path lists the branches that the model takes to the obligation.
	Path []diag.Label
}

// Witness reads the inputs on which an obligation fails from a model of the query.
func (q *Query) Witness(o *Obligation, model *smt.Model) Witness {
	r := &reader{machine: q.m, model: model, formula: q.Formula, elements: map[*smt.Sort][]*smt.Term{}}
	w := Witness{Runnable: o.Def != nil && !o.entry.inSignature}
	for _, in := range o.entry.inputs {
		w.Names = append(w.Names, in.name)
		w.Values = append(w.Values, r.value(in.value, in.ty.blank))
	}
	r.follow(q.m.steps, o, &w.Path)
	return w
}

// A reader turns the terms of a model into values. What the model leaves open gets the simplest value.
type reader struct {
	*machine
	model   *smt.Model
	formula *smt.Term
	// elements numbers the values of each sort of which nothing is known.
	elements map[*smt.Sort][]*smt.Term
	// applied lists the arguments that the formula gives to functions of each sort.
	applied map[*smt.Sort][]*smt.Term
	depth   int
}

// mostElements bounds the collections and the data in a counterexample.
const mostElements = 200

func (r *reader) holds(cond *smt.Term) bool {
	v, ok := r.model.Eval(cond)
	return ok && v.IsTrue()
}

// follow adds the branches that are taken to path, and reports whether it has reached the obligation.
func (r *reader) follow(steps []*step, o *Obligation, path *[]diag.Label) bool {
	for _, s := range steps {
		before := len(*path)
		switch {
		case s.obligation == o:
			return true
		case s.kind == branchStep && !r.holds(s.term):
			continue
		case s.taken != nil:
			*path = append(*path, *s.taken)
		}
		if r.follow(s.steps, o, path) {
			return true
		}
		if s.kind == sideStep {
			*path = (*path)[:before]
		}
	}
	return false
}

func (r *reader) value(v value, t *ty) concrete.Value {
	switch v := v.(type) {
	case *sym:
		if !v.ty.endsInWP() {
			return r.read(v.term, t)
		}
		return r.wp(t)
	case *con:
		fields := make([]concrete.Value, len(v.fields))
		for i, field := range r.blankFields(t, v.ctor) {
			fields[i] = r.value(v.fields[i], field)
		}
		return data(v.ctor, fields)
	default:
		return r.read(r.silently(r.sortOf(t), func() *smt.Term { return r.termOf(v, t) }), t)
	}
}

// wp stands for an unknown WP, of which a model says too little to show.
func (r *reader) wp(t *ty) concrete.Value {
	if t.args[1] == r.bools {
		return concrete.WP(nil)
	}
	return concrete.Table(r.wp(t.args[1]), nil, nil)
}

func data(ctor *core.Constructor, fields []concrete.Value) concrete.Value {
	if ctor == nil && len(fields) == 0 {
		return concrete.Unit()
	}
	return concrete.Data(ctor, fields...)
}

// arbitrary is a term that the model does not constrain.
func (r *reader) arbitrary(t *ty) *smt.Term { return r.junk(r.sortOf(t)) }

func (r *reader) read(term *smt.Term, t *ty) concrete.Value {
	r.depth++
	defer func() { r.depth-- }()
	if t.kind == arrowKind {
		return r.table(term, t)
	}
	if t.kind == namedKind && t.decl.Kind == core.SeqType {
		return r.sequence(term, t)
	}
	known, ok := r.model.Eval(term)
	if !ok || r.depth > mostElements {
		term = r.arbitrary(t)
		known, _ = r.model.Eval(term)
	}
	switch {
	case t == r.bools:
		return concrete.Bool(known.IsTrue())
	case t == r.ints:
		n, _ := known.IntValue()
		return concrete.Int(n)
	case t == r.strings:
		s, _ := known.StrValue()
		return concrete.String(s)
	case t.isData():
		ctor := t.constructors()[known.Constructor.Index]
		fields := make([]concrete.Value, len(known.Args))
		for i, field := range r.blankFields(t, ctor) {
			fields[i] = r.read(r.Field(known.Constructor, i, term), field)
		}
		return data(ctor, fields)
	case known.Sort.Kind == smt.ArrayKind:
		return r.array(known, t)
	}
	if !slices.Contains(r.elements[known.Sort], known) {
		r.elements[known.Sort] = append(r.elements[known.Sort], known)
	}
	return concrete.Opaque(t.hint(), slices.Index(r.elements[known.Sort], known))
}

func (r *reader) array(array *smt.Term, t *ty) concrete.Value {
	var keys, values []concrete.Value
	var seen []*smt.Term
	base := array
	for base.Op == smt.OpStore {
		base = base.Args[0]
	}
	for ; array.Op == smt.OpStore; array = array.Args[0] {
		if key := array.Args[1]; !slices.Contains(seen, key) && array.Args[2] != base.Args[0] {
			if keys = append(keys, r.read(key, t.args[0])); t.decl.Kind == core.MapType {
				values = append(values, r.read(array.Args[2], t.args[1]))
			}
		}
		seen = append(seen, array.Args[1])
	}
	if t.decl.Kind == core.SetType {
		return concrete.Set(base.Args[0].IsTrue(), keys)
	}
	return concrete.Map(r.read(base.Args[0], t.args[1]), keys, values)
}

func (r *reader) sequence(term *smt.Term, t *ty) concrete.Value {
	var elems []concrete.Value
	for i := int64(0); i < mostElements && r.depth < 4 && r.holds(r.Lt(r.Int64(i), r.seqLength(term, t))); i++ {
		elems = append(elems, r.read(r.seqIndex(term, r.Int64(i), t), t.args[0]))
	}
	return concrete.Seq(elems)
}

func (r *reader) table(fn *smt.Term, t *ty) concrete.Value {
	const mostRows = 8
	if r.applied == nil {
		r.applied = map[*smt.Sort][]*smt.Term{}
		r.NewWalker().Walk(r.formula, func(t *smt.Term) {
			if t.Op == smt.OpApply && t.Args[1].Closed() {
				r.applied[t.Args[0].Sort] = append(r.applied[t.Args[0].Sort], t.Args[1])
			}
		})
	}
	var args, results []concrete.Value
	var seen []*smt.Term
	for _, x := range r.applied[fn.Sort] {
		if known, ok := r.model.Eval(x); ok && !t.args[0].delicate && r.depth < 5 && len(seen) < mostRows && !slices.Contains(seen, known) {
			seen, args = append(seen, known), append(args, r.read(x, t.args[0]))
			results = append(results, r.read(r.Apply(fn, x), t.args[1]))
		}
	}
	if len(results) == 0 {
		return concrete.Table(r.read(r.arbitrary(t.args[1]), t.args[1]), nil, nil)
	}
	last := len(results) - 1
	return concrete.Table(results[last], args[:last], results[:last])
}
