package wp

import (
	"slices"
	"sort"

	"dm4f/core"
	"dm4f/smt"
)

// A term that occurs twice is named by a `let`. Specifications are checked too, so the `let` stands no further
// out than the term is safe. A term that is needed in places with no such spot in common is scattered.
// It is named outside them all, as an option that holds it wherever it is safe.

// A draft is one attempt to write a formula. It learns from the one before which terms are scattered.
type draft struct {
	region *region
	// mentions counts the parents of each term, and uses the places where its name stands.
	mentions, uses map[*smt.Term]int
	spelled        map[*smt.Term]bool
	homes          map[*smt.Term]*region
	// sizes caches length.
	sizes map[*smt.Term]int
	// opened counts the times that each binder has been written.
	opened map[*smt.Term]int
	*lessons
}

type lessons struct {
	// single holds the terms whose names were used only once, and repeated those that were written out before they got one.
	scattered, single, repeated map[*smt.Term]bool
	// openings keeps the terms under a binder the same in each draft.
	openings map[*smt.Term][]opening
}

func (l *lessons) count() int { return len(l.scattered) + len(l.single) + len(l.repeated) }

// A region is a place for `let`s: the body of a binder, or a term that is only read under a condition.
type region struct {
	outer *region
	depth int
	// fact is that condition, and given the conjunction of all around it too.
	fact, given *smt.Term
	names       map[*smt.Term]naming
	lets        []*core.Let
	// safety caches the function of that name.
	safety map[*smt.Term]*smt.Term
}

// A naming is what stands for a term. It is safe where its guard holds.
type naming struct {
	name  core.Term
	guard *smt.Term
}

// inside is a new region within outer, which may be nil.
func (r *scribe) inside(outer *region, fact *smt.Term) *region {
	inner := &region{outer: outer, fact: fact, given: fact, names: map[*smt.Term]naming{}, safety: map[*smt.Term]*smt.Term{}}
	if outer != nil {
		inner.depth, inner.given = outer.depth+1, r.And(outer.given, fact)
	}
	return inner
}

// read writes a closed formula, for a place where given is known.
func (r *scribe) read(formula, given *smt.Term) (written core.Term) {
	const mostDrafts = 4
	r.allowQuestions()
	learnt := &lessons{
		scattered: map[*smt.Term]bool{}, single: map[*smt.Term]bool{}, repeated: map[*smt.Term]bool{}, openings: map[*smt.Term][]opening{},
	}
	for range mostDrafts {
		before := learnt.count()
		r.draft = draft{
			mentions: map[*smt.Term]int{}, uses: map[*smt.Term]int{}, spelled: map[*smt.Term]bool{},
			homes: map[*smt.Term]*region{}, sizes: map[*smt.Term]int{}, opened: map[*smt.Term]int{}, lessons: learnt,
		}
		written = r.under(nil, given, formula, func() core.Term { return r.formula(formula, true, true) })
		for t, uses := range r.uses {
			if uses == 1 {
				learnt.single[t] = true
			}
		}
		if learnt.count() == before {
			break
		}
	}
	return written
}

func (r *scribe) openOnce(binder *smt.Term) opening {
	if r.opened[binder]++; r.opened[binder] > len(r.openings[binder]) {
		r.openings[binder] = append(r.openings[binder], r.open(binder))
	}
	return r.openings[binder][r.opened[binder]-1]
}

// count adds a mention of t, and of its parts if it is new. Those under a binder wait until that is opened.
func count(mentions map[*smt.Term]int, t *smt.Term) {
	if mentions[t]++; mentions[t] == 1 && len(t.Vars) == 0 || t.Op == smt.OpNot {
		for _, arg := range t.Args {
			count(mentions, arg)
		}
	}
}

// within writes a term that is only read where a fact holds.
func (r *scribe) within(fact *smt.Term, write func() core.Term) core.Term {
	inner := r.inside(r.region, fact)
	r.region = inner
	body := write()
	r.region = inner.outer
	for _, let := range slices.Backward(inner.lets) {
		if local, ok := body.(*core.Local); ok && local.Var == let.Var {
			body = let.Value
		} else {
			let.Body, body = body, let
		}
	}
	return body
}

// under writes the body of a binder, whose variables have become the constants vars.
func (r *scribe) under(vars []*smt.Term, fact, body *smt.Term, write func() core.Term) core.Term {
	count(r.mentions, body)
	return r.within(fact, func() core.Term {
		for _, v := range vars {
			r.homes[v] = r.region
		}
		return write()
	})
}

// home is the outermost region in which all the variables of t are in scope.
func (r *scribe) home(t *smt.Term) *region {
	if r.homes[t] == nil {
		home := r.region
		for home.outer != nil {
			home = home.outer
		}
		for _, arg := range t.Args {
			home = deeper(home, r.home(arg))
		}
		r.homes[t] = home
	}
	return r.homes[t]
}

func deeper(a, b *region) *region { return choose(b.depth > a.depth, b, a) }

func (r *scribe) isShared(t *smt.Term) bool {
	if t.Op == smt.OpField && len(t.Args[0].Sort.Constructors) == 1 && r.isShared(t.Args[0]) {
		return false
	}
	return r.repeated[t] || r.mentions[t] > 1 && r.traitsOf(t).size > smallTerm && (!r.single[t] || r.spelled[t])
}

// naming finds the region around this one that names t, or nil.
func (at *region) naming(t *smt.Term) *region {
	for ; at != nil; at = at.outer {
		if _, found := at.names[t]; found {
			break
		}
	}
	return at
}

// value writes any term. A formula becomes a bool if it can.
func (r *scribe) value(t *smt.Term) core.Term {
	if known := r.known[t]; known != nil {
		return known
	}
	if at := r.region.naming(t); at != nil {
		r.uses[t]++
		return at.names[t].name
	}
	if !r.isShared(t) {
		return r.spell(t)
	}
	if r.uses[t] > 0 {
		r.scattered[t] = true
	} else if r.spelled[t] {
		r.repeated[t] = true
	}
	here, at, guard := r.region, r.home(t), r.True()
	if !r.scattered[t] {
		at = r.outermostSafe(t)
	} else if guard = r.prune(r.safety(t, at), at); !guard.IsTrue() && r.isBrief(t) {
		return r.spell(t)
	}
	r.region = at
	let, name := r.definition(t, guard)
	at.names[t], at.lets, r.region = naming{name, guard}, append(at.lets, let), here
	r.uses[t]++
	return name
}

// definition is the `let` for a term that is safe where guard holds, and what then stands for the term.
func (r *scribe) definition(t, guard *smt.Term) (*core.Let, core.Term) {
	shape := r.typeOfSort(t.Sort)
	let := &core.Let{Var: core.NewVar(nameFor(t.Sort), r.entry.span, shape)}
	name := core.Ref(let.Span, let.Var)
	if guard.IsTrue() {
		let.Value = r.spell(t)
		return let, name
	}
	guarded := func() core.Term { return r.within(guard, func() core.Term { return r.spell(t) }) }
	if r.Mentions(guard, r.unstated) || r.traitsOf(t).logical || t.Sort.Kind == smt.FuncKind {
		// No option can hold it. A function of `()` is checked where it is called.
		let.Var.Type, let.Value = core.Func(core.Unit, shape), core.Fun(let.Span, []*core.Var{core.NewVar("_", let.Span, core.Unit)}, guarded())
		return let, core.Call(let.Span, name, &core.Literal{Type: core.Unit})
	}
	count(r.mentions, guard)
	none, some, args := r.option.Constructors[0], r.option.Constructors[1], []core.Type{shape}
	let.Var.Name, let.Var.Type = "o", &core.Named{Decl: r.option, Args: args}
	let.Value = &core.If{
		Cond: r.formula(guard, true, false), Type: let.Var.Type,
		Then: &core.Construct{Con: some, TypeArgs: args, Args: []core.Term{guarded()}}, Else: &core.Construct{Con: none, TypeArgs: args},
	}
	return let, &core.Project{X: name, Con: some}
}

// outermostSafe is the region for the `let` of t. It is within reach of the names that its parts have already.
func (r *scribe) outermostSafe(t *smt.Term) *region {
	limit, seen := r.home(t), map[*smt.Term]bool{}
	var visit func(t *smt.Term)
	visit = func(t *smt.Term) {
		if seen[t] || len(t.Vars) > 0 || r.isAlwaysSafe(t) {
			return
		}
		seen[t] = true
		if at := r.region.naming(t); at != nil {
			limit = deeper(limit, at)
			return
		}
		for _, arg := range t.Args {
			visit(arg)
		}
	}
	if visit(t); limit == r.region || r.safety(t, limit).IsTrue() {
		return limit
	}
	var around []*region
	for at := r.region; at != limit; at = at.outer {
		around = append(around, at)
	}
	return around[sort.Search(len(around)-1, func(i int) bool { return !r.safety(t, around[i+1]).IsTrue() })]
}

// isBrief reports whether a scattered term reads better repeated than guarded.
func (r *scribe) isBrief(t *smt.Term) bool { return r.length(t) <= briefTerm }

// length counts the nodes that are written for t, up to a little above briefTerm.
func (r *scribe) length(t *smt.Term) int {
	if r.sizes[t] == 0 {
		length := 1 + briefTerm*len(t.Vars)
		for i := 0; i < len(t.Args) && length <= briefTerm; i++ {
			arg := t.Args[i]
			if r.known[arg] != nil || r.isShared(arg) && (!r.isBrief(arg) || r.safety(arg, r.home(arg)).IsTrue()) {
				length++
			} else {
				length += r.length(arg)
			}
		}
		r.sizes[t] = length
	}
	return r.sizes[t]
}

func nameFor(sort *smt.Sort) string {
	switch sort.Kind {
	case smt.BoolKind:
		return "c"
	case smt.IntKind:
		return "n"
	default:
		return "v"
	}
}
