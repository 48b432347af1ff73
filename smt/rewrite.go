package smt

import (
	"fmt"
	"math"
	"slices"
)

// rebuild makes t's operation over new arguments, by the builder's rules.
func (b *Builder) rebuild(t *Term, args []*Term) *Term {
	if slices.Equal(t.Args, args) {
		return t
	}
	switch t.Op {
	case OpNot:
		return b.Not(args[0])
	case OpAnd, OpOr:
		return b.junction(t.Op, args)
	case OpEq:
		return b.Eq(args[0], args[1])
	case OpIte:
		return b.Ite(args[0], args[1], args[2])
	case OpAdd:
		return b.Add(args...)
	case OpScale, OpMul:
		return b.Mul(args[0], args[1])
	case OpDiv:
		return b.Div(args[0], args[1])
	case OpMod:
		return b.Mod(args[0], args[1])
	case OpLe:
		return b.Le(args[0], args[1])
	case OpConcat:
		return b.Concat(args...)
	case OpStrLen:
		return b.StrLen(args[0])
	case OpSubstr:
		return b.Substr(args[0], args[1], args[2])
	case OpStringOfInt:
		return b.StringOfInt(args[0])
	case OpSelect:
		return b.Select(args[0], args[1])
	case OpStore:
		return b.Store(args[0], args[1], args[2])
	case OpConstruct:
		return b.Construct(t.Constructor, args...)
	case OpIs:
		return b.Is(t.Constructor, args[0])
	case OpField:
		return b.Field(t.Constructor, t.Index, args[0])
	case OpForall:
		return b.quantify(t.Vars, args[0], args[1:])
	case OpLambda:
		return b.lambda(t.Sort, args[0])
	case OpApply:
		if reduces(t.Args[0]) { // ApplyRaw made it, and it must stay as it is
			return b.ApplyRaw(args[0], args[1])
		}
		return b.Apply(args[0], args[1])
	default:
		return b.intern(t, args)
	}
}

// A placed term stands under depth variables, counted from where a traversal began.
type placed struct {
	term  *Term
	depth int
}

// rewrite rebuilds the terms bottom-up. Where replace returns a term, that is used without looking inside.
func (b *Builder) rewrite(root *Term, replace func(t *Term, depth int) *Term) *Term {
	var done map[placed]*Term
	var visit func(t *Term, depth int) *Term
	visit = func(t *Term, depth int) *Term {
		if replacement := replace(t, depth); replacement != nil {
			return replacement
		}
		return memoized(&done, placed{t, depth}, func() *Term {
			args := make([]*Term, 0, 4)
			for _, arg := range t.Args {
				args = append(args, visit(arg, depth+len(t.Vars)))
			}
			return b.rebuild(t, args)
		})
	}
	return visit(root, 0)
}

// replaceConstants puts replacement(i, depth) for each constants[i].
func (b *Builder) replaceConstants(root *Term, constants []*Term, replacement func(i, depth int) *Term) *Term {
	oldest := math.MaxInt
	position := make(map[*Term]int, len(constants))
	for i, c := range constants {
		if c.Op != OpConst {
			panic(fmt.Sprintf("smt: %v is not a constant", c))
		}
		position[c], oldest = i, min(oldest, c.ID)
	}
	return b.rewrite(root, func(t *Term, depth int) *Term {
		if int(t.newest) < oldest {
			return t
		}
		if t.Op != OpConst {
			return nil
		}
		if i, ok := position[t]; ok {
			return replacement(i, depth)
		}
		return t
	})
}

// replaceLoose puts replacement(i, sort, depth) for the i'th variable that is bound outside root.
func (b *Builder) replaceLoose(root *Term, replacement func(i int, sort *Sort, depth int) *Term) *Term {
	return b.rewrite(root, func(t *Term, depth int) *Term {
		switch {
		case int(t.loose) <= depth:
			return t
		case t.Op == OpBound:
			return replacement(t.Index-depth, t.Sort, depth)
		}
		return nil
	})
}

// Substitute puts to[i] for each constant from[i], all at once, and simplifies again.
func (b *Builder) Substitute(t *Term, from, to []*Term) *Term {
	mustHaveSorts(sortsOf(from), to)
	return b.replaceConstants(t, from, func(i, depth int) *Term { return b.shift(to[i], depth) })
}

// Generalize replaces the loose bound variables of t by fresh constants.
func (b *Builder) Generalize(t *Term) (vars []*Term, opened *Term) {
	var fresh map[*Term]*Term
	opened = b.replaceLoose(t, func(i int, sort *Sort, _ int) *Term {
		return memoized(&fresh, b.bound(i, sort), func() *Term {
			vars = append(vars, b.Const("x", sort))
			return vars[len(vars)-1]
		})
	})
	return vars, opened
}

func (b *Builder) bound(index int, sort *Sort) *Term {
	return b.intern(&Term{Op: OpBound, Sort: sort, Index: index}, nil)
}

// shift renumbers the loose variables of t for a place under that many more variables.
func (b *Builder) shift(t *Term, by int) *Term {
	if by == 0 || t.Closed() {
		return t
	}
	return b.replaceLoose(t, func(i int, sort *Sort, depth int) *Term { return b.bound(i+by+depth, sort) })
}

// abstract turns constants into the variables of a binder that is about to enclose t.
func (b *Builder) abstract(t *Term, vars []*Term) *Term {
	return b.replaceConstants(b.shift(t, len(vars)), vars, func(i, depth int) *Term { return b.bound(i+depth, vars[i].Sort) })
}

// instantiate is the body of a binder at the given values.
func (b *Builder) instantiate(binder *Term, values ...*Term) *Term {
	return b.replaceLoose(binder.Args[0], func(i int, sort *Sort, depth int) *Term {
		if i < len(values) {
			return b.shift(values[i], depth)
		}
		return b.bound(i-len(values)+depth, sort)
	})
}

func sortsOf(terms []*Term) []*Sort {
	sorts := make([]*Sort, len(terms))
	for i, t := range terms {
		sorts[i] = t.Sort
	}
	return sorts
}

// Rebuild is t's operation over other arguments of the same sorts. A quantifier may be given fewer triggers.
func (b *Builder) Rebuild(t *Term, args []*Term) *Term { return b.rebuild(t, args) }

// Replace puts one closed term for another, outermost first, and simplifies again.
func (b *Builder) Replace(t *Term, replacements map[*Term]*Term) *Term {
	if len(replacements) == 0 {
		return t
	}
	return b.rewrite(t, func(t *Term, _ int) *Term { return replacements[t] })
}

// Suppose adds to replacements the values that the parts of a formula have where it is known to hold, or known not to.
func (b *Builder) Suppose(formula *Term, holds bool, replacements map[*Term]*Term) {
	t, holds := unsigned(formula, holds)
	if replacements[t] != nil {
		return
	}
	if replacements[t] = b.Bool(holds); isConjunction(t, holds) {
		for _, arg := range t.Args {
			b.Suppose(arg, holds, replacements)
		}
	}
}
