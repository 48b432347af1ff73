package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
)

// An instantiation finds the type arguments of one call. Unification gives their shapes. Any refinement
// of a shape would be sound, since arguments are checked against it, so the rest of this file only
// guesses the one with which the program verifies: `List.rev l` should be a `list nat` if l is.
type instantiation struct {
	*checker
	callee *callee
	subst  *core.Subst
	// clues is indexed like the type parameters. It is nil for one that is settled already.
	clues []*clues
	// exact lists the type parameters that reach an effect's argument. Unification alone settles them.
	exact []*core.TypeVar
	// open lists the parts of a recursive callee's type that were still unknown at the call.
	open []*core.Meta
}

// clues are the types that a type parameter meets in a call.
type clues struct {
	// exact stands where the parameter is invariant in an argument, as a set's element does.
	exact core.Type
	// expected stands within the wanted result, and whole is the wanted result itself.
	expected, whole core.Type
	// supplied are read from data and from functions' results, and examples from bare arguments.
	supplied, examples []core.Type
	// demanded is a function's refined domain.
	demanded core.Type
}

// instantiate takes the written type arguments from among args, and gives the others.
func (c *checker) instantiate(at source.Span, f *callee, args []parser.Arg) (*instantiation, []parser.Arg) {
	count := len(f.typeParams)
	inst := &instantiation{checker: c, callee: f, subst: core.Types(f.typeParams, make([]core.Type, count))}
	if count == 0 {
		return inst, args
	}
	inst.clues, inst.exact = make([]*clues, count), exactVars(f.signature())
	holds(f.t, func(t core.Type) bool {
		if meta := unsolved(t); meta != nil {
			inst.open = append(inst.open, meta)
		}
		return false
	})
	var rest []parser.Arg
	for position, pending := 0, count; pending > 0; position++ {
		var here []int
		for i, param := range f.typeParams {
			if param.Position == position {
				here = append(here, i)
			}
		}
		args, pending = inst.takeTypeArgs(at, here, args), pending-len(here)
		for len(args) > 0 && pending > 0 {
			arg := args[0]
			if rest, args = append(rest, arg), args[1:]; !arg.Implicit {
				break
			}
		}
	}
	if rest == nil {
		return inst, args
	}
	return inst, append(rest, args...)
}

// takeTypeArgs settles the type parameters that stand at one position.
func (inst *instantiation) takeTypeArgs(at source.Span, indices []int, args []parser.Arg) []parser.Arg {
	params := inst.callee.typeParams
	// Optional parameters are written only if there are types to spare, and then the last ones first.
	unwritten := 0
	for _, i := range indices {
		if params[i].Passing != core.Implicit {
			unwritten++
		}
	}
	for i := 0; i < len(args) && unwritten > 0 && !args[i].Implicit && inst.isType(args[i].X); i++ {
		unwritten--
	}
	for _, i := range indices {
		param, next := params[i], len(args) > 0
		written := false
		switch param.Passing {
		case core.Implicit:
			written = next && args[0].Implicit && (inst.isType(args[0].X) || !inst.takesImplicitValue())
		case core.Optional:
			written = unwritten == 0 || next && args[0].Implicit && inst.callee.derived && (i == indices[len(indices)-1])
			unwritten = max(0, unwritten-1)
		case core.Explicit:
			if written = next && (!inst.callee.infersAll || inst.isType(args[0].X)); !written && !inst.callee.infersAll {
				panic(diag.New(diag.Type, at, "%s needs its type argument `%s`", inst.callee.name, param.Name).
					Also(param.Span, "declared here").Hint("to have it inferred, declare it as `(#%s:Type)`", param.Name))
			}
		}
		if written {
			inst.subst.Types[i], args = inst.writtenTypeArg(param, args[0].X), args[1:]
		} else {
			inst.subst.Types[i], inst.clues[i] = inst.fresh(), &clues{}
		}
		if param.Eq {
			inst.wantEq(inst.subst.Types[i], at)
		}
		if slices.Contains(inst.exact, param) {
			inst.wantExact(at, inst.subst.Types[i])
		}
	}
	return args
}

func (inst *instantiation) takesImplicitValue() bool {
	arrow, ok := core.Shape(inst.callee.t).(*core.Arrow)
	return ok && arrow.Implicit
}

func (inst *instantiation) writtenTypeArg(param *core.TypeVar, e parser.Expr) core.Type {
	name, isName := unparen(e).(*parser.Name)
	if !inst.isType(e) && (!isName || inst.find(values, name) != nil) {
		panic(diag.New(diag.Type, e.At(), "%s takes the type `%s` here, but this is a term", inst.callee.name, param.Name).
			Also(param.Span, "declared here").Hint("to have it inferred, declare it as `(#%s:Type)`", param.Name))
	}
	return inst.typ(e)
}

// A variance says how a type parameter stands within a type.
type variance uint8

const (
	bare variance = iota
	covariant
	// refinedThere is covariant, under a refinement of the callee's own.
	refinedThere
	contravariant
	invariant
)

func (v variance) within(inner variance) variance {
	switch {
	case v == invariant || inner == invariant:
		return invariant
	case (v == contravariant) != (inner == contravariant):
		return contravariant
	}
	return covariant
}

// align calls found on each open type parameter in generic, with the part of actual that stands in its place.
// That part is nil if actual is nil or does not reach so far.
func (inst *instantiation) align(generic, actual core.Type, v variance, found func(i int, part core.Type, v variance)) {
	_, refined := core.Resolve(generic).(*core.Refined)
	switch generic := core.Shape(generic).(type) {
	case *core.TypeVar:
		if refined && v == covariant {
			v = refinedThere
		}
		if i := slices.Index(inst.callee.typeParams, generic); i >= 0 && inst.clues[i] != nil {
			found(i, actual, v)
		}
	case *core.Tuple:
		tuple, _ := core.Shape(actual).(*core.Tuple)
		for i, elem := range generic.Elems {
			var part core.Type
			if tuple != nil && len(tuple.Elems) == len(generic.Elems) {
				part = tuple.Elems[i]
			}
			inst.align(elem, part, v.within(covariant), found)
		}
	case *core.Named:
		named, _ := core.Shape(actual).(*core.Named)
		for i, arg := range generic.Args {
			part, inner := core.Type(nil), invariant
			if named != nil && named.Decl == generic.Decl {
				part = named.Args[i]
			}
			if generic.Decl.Covariant[i] {
				inner = covariant
			}
			inst.align(arg, part, v.within(inner), found)
		}
	case *core.Arrow:
		var domain, result core.Type
		if arrow, ok := core.Shape(actual).(*core.Arrow); ok {
			domain, result = arrow.Param.Type, arrow.Result.Result
		}
		inst.align(generic.Param.Type, domain, v.within(contravariant), found)
		inst.align(generic.Result.Result, result, v.within(covariant), found)
	default:
	}
}

// expect learns from the effect around the call and from the wanted result, before the arguments are read.
func (inst *instantiation) expect(comp *core.Comp, want core.Type) {
	if inst.clues == nil {
		return
	}
	if comp.Effect != nil && len(comp.Effect.Args) > 0 {
		if ambient := inst.ambient(comp.Effect.Effect); ambient != nil {
			// A mismatch is reported when the call is performed.
			_ = slices.EqualFunc(inst.subst.Instance(comp.Effect).Args, ambient.Args, inst.unify)
		}
		// The wanted result does not choose the effect.
		inst.align(&core.Tuple{Elems: comp.Effect.Args}, nil, invariant, func(i int, _ core.Type, _ variance) { inst.clues[i] = nil })
	}
	if want == nil {
		return
	}
	inst.align(comp.Result, want, bare, func(i int, part core.Type, v variance) {
		meta := unsolved(inst.subst.Types[i])
		if part == nil || meta == nil || unsolved(part) != nil || v == bare && isErased(part) {
			return
		}
		if v != bare && v != refinedThere {
			inst.clues[i].expected = part
		} else if inst.clues[i].whole = part; len(varsIn(part)) > 0 {
			part = stripped(part)
		}
		inst.settle(meta, part)
	})
}

// choose settles the type arguments, and gives the substitution that makes the callee's result the call's.
func (inst *instantiation) choose(arguments []argument, comp *core.Comp) *core.Subst {
	subst := core.Types(inst.subst.TypeVars, slices.Clone(inst.subst.Types))
	needed := make([]bool, len(inst.clues))
	inArguments := make([]bool, len(inst.clues))
	for _, arg := range arguments {
		arg.substituteInto(subst)
		inst.align(arg.arrow.Param.Type, arg.t, bare, func(i int, part core.Type, v variance) {
			inArguments[i], needed[i] = true, needed[i] || v >= contravariant
			inst.clues[i].add(arg.term, part, v)
		})
	}
	inst.align(comp.Result, nil, bare, func(i int, _ core.Type, _ variance) { needed[i] = true })
	for i, clues := range inst.clues {
		if clues == nil || slices.Contains(inst.exact, subst.TypeVars[i]) {
			continue
		}
		shape := subst.Types[i]
		choice := clues.best(inst.callee.constructs, inArguments[i])
		if choice != nil && !inst.unify(choice, shape) {
			// A bool may have stood for a prop, or code for a specification, but not the other way round.
			choice = nil
		}
		switch {
		case !erasable(shape):
			if choice != nil {
				subst.Types[i] = inst.guess(choice)
			}
		case choice == nil || !needed[i] && !inst.callee.typeSensitive && comp.Kind != core.Lemma:
			subst.Types[i] = inst.guess(core.Erase(shape))
		default:
			subst.Types[i] = inst.guess(choice)
		}
	}
	return subst
}

// requireUniformMetas refuses a recursive call whose type arguments would have changed a part of the
// callee's type, had that part been known.
func (inst *instantiation) requireUniformMetas(at source.Span, chosen *core.Subst) {
	for _, meta := range inst.open {
		inst.deferred = append(inst.deferred, func() {
			if inst.at = at; !inst.unify(core.Types(chosen.TypeVars, chosen.Types).Type(meta), meta) {
				panic(diag.New(diag.Type, at, "%s is called at other type arguments before its type is known", inst.callee.name).
					Hint("write out its signature"))
			}
		})
	}
}

func isRefined(t core.Type) bool {
	return holds(t, func(part core.Type) bool {
		switch part := core.Resolve(part).(type) {
		case *core.Arrow:
			return part.WP || part.Result.HasContract()
		case *core.Refined, *core.Repr:
			return true
		default:
			return false
		}
	})
}

// erasable reports whether every value of t is also one of t without its refinements.
func erasable(t core.Type) bool {
	return !holds(t, func(part core.Type) bool {
		switch part := core.Shape(part).(type) {
		case *core.Arrow:
			return true
		case *core.Named:
			return slices.Contains(part.Decl.Covariant, false)
		default:
			return false
		}
	})
}

func (cl *clues) add(arg core.Term, part core.Type, v variance) {
	if part == nil || unsolved(part) != nil {
		return
	}
	// A lambda or a literal fits whatever is chosen, unless it says otherwise.
	_, isLambda := arg.(*core.Lambda)
	_, isLiteral := arg.(*core.Construct)
	switch _, guessed := part.(*core.Meta); {
	case isLambda && (v != contravariant || guessed), isLiteral && v != bare && !isRefined(part):
	case v == bare:
		cl.examples = append(cl.examples, part)
	case v == covariant || v == refinedThere:
		cl.supplied = append(cl.supplied, part)
	case v == invariant && cl.exact == nil:
		cl.exact = part
	case v == contravariant && cl.demanded == nil && isRefined(part):
		cl.demanded = part
	}
}

// best is the most promising type, or nil if no refinement is.
func (cl *clues) best(constructs, inArguments bool) core.Type {
	if cl.exact != nil {
		return cl.exact
	}
	if cl.expected != nil && (isRefined(cl.expected) || cl.demanded == nil) {
		return cl.expected
	}
	if len(cl.supplied) > 0 {
		found := cl.supplied
		if constructs {
			found = slices.Concat(found, cl.examples)
		}
		if agree(found) && (isRefined(found[0]) || cl.demanded == nil) {
			return found[0]
		}
		return cl.demanded
	}
	if cl.whole != nil && isRefined(cl.whole) && (!inArguments || len(varsIn(cl.whole)) == 0) {
		return cl.whole
	}
	if cl.demanded != nil {
		return cl.demanded
	}
	for i, example := range cl.examples {
		cl.examples[i] = stripped(example)
	}
	if len(cl.examples) > 0 && agree(cl.examples) {
		return cl.examples[0]
	}
	return nil
}

func agree(types []core.Type) bool {
	return !slices.ContainsFunc(types[1:], func(t core.Type) bool {
		return core.Resolve(t) != core.Resolve(types[0]) && !identical(t, types[0])
	})
}
