package wp

import (
	"math/big"
	"slices"
	"strings"

	"dm4f/core"
	"dm4f/smt"
)

func operator(op core.Op, args ...core.Term) core.Term { return &core.Prim{Op: op, Args: args} }

func integer(n *big.Int) core.Term { return &core.Literal{Type: core.Int, Int: n} }

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func (r *scribe) values(terms []*smt.Term) []core.Term {
	written := make([]core.Term, len(terms))
	for i, t := range terms {
		written[i] = r.value(t)
	}
	return written
}

// formula writes t, or its negation if it is not to hold. Unless a prop may stand there, it is a bool if it can be.
func (r *scribe) formula(t *smt.Term, holds, prop bool) core.Term {
	if t.Op == smt.OpNot {
		return r.formula(t.Args[0], !holds, prop)
	}
	if r.known[t] != nil || r.isShared(t) {
		return r.negated(t, r.value(t), holds)
	}
	return r.connective(t, holds, prop)
}

func (r *scribe) negated(t *smt.Term, written core.Term, holds bool) core.Term {
	if holds {
		return written
	}
	return operator(choose(r.traitsOf(t).logical, core.Negation, core.Not), written)
}

func (r *scribe) connective(t *smt.Term, holds, prop bool) core.Term {
	prop, r.spelled[t] = prop || r.traitsOf(t).logical, true
	switch {
	case t.Op == smt.OpBool:
		return &core.Literal{Type: choose(prop, core.Prop, core.Bool), Bool: t.IsTrue() == holds}
	case t.Op == smt.OpNot:
		return r.formula(t, holds, prop)
	case t.Op == smt.OpAnd || t.Op == smt.OpOr:
		return r.junction(r.operands(t), (t.Op == smt.OpAnd) == holds, holds, prop)
	case t.Op == smt.OpIte:
		return r.ifThenElse(t, choose(prop, core.Prop, core.Bool), func(t *smt.Term) core.Term { return r.formula(t, holds, prop) })
	case t.Op == smt.OpIs && !holds && len(t.Constructor.Sort.Constructors) == 2:
		other := r.blankOfSort(t.Constructor.Sort).constructors()[1-t.Constructor.Index]
		return &core.Is{X: r.value(t.Args[0]), Con: other}
	case t.Op == smt.OpLe:
		return r.comparison(t.Args[0], t.Args[1], holds)
	case t.Op == smt.OpForall:
		return r.quantified(t, holds)
	case r.isEquation(t):
		return r.equated(t, holds)
	case r.symbolName(t) == "post":
		x := core.NewVar("x", r.entry.span, core.Inferred(r.typeOfSort(t.Args[1].Sort)))
		other := core.Fun(x.Span, []*core.Var{x}, operator(core.NotSame, core.Ref(x.Span, x), r.value(t.Args[1])))
		return r.negated(t, r.call(r.value(t.Args[0]), other), !holds)
	case r.isVacuousTest(t):
		return &core.Literal{Type: core.Prop, Bool: holds}
	case r.isTypeTest(t):
		return r.typeTest(t, holds)
	}
	return r.negated(t, r.construction(t), holds)
}

func (r *scribe) ifThenElse(t *smt.Term, result core.Type, write func(*smt.Term) core.Term) core.Term {
	cond := t.Args[0]
	return &core.If{
		Cond: r.formula(cond, true, false), Type: result,
		Then: r.within(cond, func() core.Term { return write(t.Args[1]) }),
		Else: r.within(r.Not(cond), func() core.Term { return write(t.Args[2]) }),
	}
}

// operands lists those of a conjunction or a disjunction, and of any like it within.
func (r *scribe) operands(t *smt.Term) (all []*smt.Term) {
	for _, arg := range t.Args {
		if arg.Op == t.Op && !r.isShared(arg) {
			all = append(all, r.operands(arg)...)
		} else {
			all = append(all, arg)
		}
	}
	seen := map[*smt.Term]bool{}
	return slices.DeleteFunc(all, func(operand *smt.Term) bool {
		repeated := seen[operand]
		seen[operand] = true
		return repeated
	})
}

// junction joins operands, each of which is read only where those before it leave the answer open.
func (r *scribe) junction(operands []*smt.Term, all, holds, prop bool) core.Term {
	first, last := operands[0], operands[len(operands)-1]
	if len(operands) == 1 {
		return r.formula(first, holds, prop)
	}
	op := choose(all, choose(prop, core.And, core.AndAlso), choose(prop, core.Or, core.OrElse))
	if op == core.Or && (r.traitsOf(last).logical || (first.Op == smt.OpNot) == holds) {
		op = core.Implies
	}
	left := r.formula(first, holds != (op == core.Implies), prop)
	right := r.within(choose(all == holds, first, r.Not(first)), func() core.Term { return r.junction(operands[1:], all, holds, prop) })
	if literal, ok := left.(*core.Literal); ok && literal.Bool == (all || op == core.Implies) {
		return right
	}
	if literal, ok := right.(*core.Literal); ok && literal.Bool && all {
		return left
	}
	return operator(op, left, right)
}

func (r *scribe) comparison(x, y *smt.Term, holds bool) core.Term {
	if bound, ok := y.IntValue(); ok && bound.Cmp(big.NewInt(-1)) == 0 {
		return operator(choose(holds, core.Less, core.GreaterEq), r.value(x), integer(new(big.Int)))
	}
	if next := r.Add(y, r.Int64(1)); y.Op == smt.OpAdd && (next.Op != smt.OpAdd || len(next.Args) < len(y.Args)) {
		return operator(choose(holds, core.Less, core.GreaterEq), r.value(x), r.value(next))
	}
	return operator(choose(holds, core.LessEq, core.Greater), r.value(x), r.value(y))
}

func (r *scribe) equated(t *smt.Term, holds bool) core.Term {
	x, y := t.Args[0], t.Args[1]
	if r.isGroundTerm(x) {
		x, y = y, x
	}
	switch logical := r.traitsOf(t).logical; {
	case x.Sort.Kind == smt.BoolKind && y.Op == smt.OpBool:
		return r.formula(x, y.IsTrue() == holds, false)
	case x.Sort.Kind == smt.BoolKind && logical:
		return r.negated(t, operator(core.Iff, r.formula(x, true, true), r.formula(y, true, true)), holds)
	case logical:
		return operator(choose(holds, core.Same, core.NotSame), r.value(x), r.like(x, y))
	}
	return operator(choose(holds, core.Equal, core.NotEqual), r.value(x), r.value(y))
}

// like writes y at the type of x, if that has a name.
func (r *scribe) like(x, y *smt.Term) core.Term {
	if r.known[x] == nil {
		return r.value(y)
	}
	return fitted(r.value(y), core.TypeOf(r.known[x]))
}

// spell writes the outermost operation of a term.
func (r *scribe) spell(t *smt.Term) core.Term {
	if t.Sort.Kind == smt.BoolKind {
		return r.connective(t, true, false)
	}
	return r.construction(t)
}

func (r *scribe) construction(t *smt.Term) core.Term {
	switch r.spelled[t] = true; t.Op {
	case smt.OpInt:
		n, _ := t.IntValue()
		return integer(n)
	case smt.OpStr:
		text, _ := t.StrValue()
		return &core.Literal{Type: core.String, String: text}
	case smt.OpIte:
		return r.ifThenElse(t, r.typeOfSort(t.Sort), r.value)
	case smt.OpAdd:
		return r.sum(t.Args)
	case smt.OpScale:
		return r.sum([]*smt.Term{t})
	case smt.OpMul, smt.OpDiv, smt.OpMod, smt.OpConcat:
		op := map[smt.Op]core.Op{smt.OpMul: core.Mul, smt.OpDiv: core.Div, smt.OpMod: core.Mod, smt.OpConcat: core.Concat}[t.Op]
		result := r.value(t.Args[0])
		for _, arg := range t.Args[1:] {
			result = operator(op, result, r.value(arg))
		}
		return result
	case smt.OpConstruct, smt.OpIs, smt.OpField:
		return r.data(t)
	case smt.OpLambda:
		return r.lambda(t)
	case smt.OpApply:
		return r.callOn(r.value(t.Args[0]), t.Args[1])
	case smt.OpApp:
		return r.applied(t)
	case smt.OpConst:
		panic(r.refusal("a value that has no name"))
	default:
	}
	return r.primitive(t)
}

// sum writes what is added first, and then what is subtracted.
func (r *scribe) sum(summands []*smt.Term) core.Term {
	var added, subtracted []core.Term
	for _, t := range summands {
		factor, isConstant := t.IntValue()
		var written core.Term
		switch {
		case isConstant:
			written = integer(new(big.Int).Abs(factor))
		case t.Op == smt.OpScale:
			if factor, _ = t.Args[0].IntValue(); factor.CmpAbs(big.NewInt(1)) == 0 {
				written = r.value(t.Args[1])
			} else {
				written = operator(core.Mul, integer(new(big.Int).Abs(factor)), r.value(t.Args[1]))
			}
		default:
			factor, written = big.NewInt(1), r.value(t)
		}
		if factor.Sign() < 0 {
			subtracted = append(subtracted, written)
		} else {
			added = append(added, written)
		}
	}
	if len(added) == 0 {
		added, subtracted = []core.Term{operator(core.Neg, subtracted[0])}, subtracted[1:]
	}
	total := added[0]
	for i, t := range slices.Concat(added[1:], subtracted) {
		total = operator(choose(i < len(added)-1, core.Add, core.Sub), total, t)
	}
	return total
}

func (r *scribe) data(t *smt.Term) core.Term {
	blank := r.blankOfSort(t.Constructor.Sort)
	ctor := blank.constructors()[t.Constructor.Index]
	switch {
	case t.Op == smt.OpIs:
		return &core.Is{X: r.value(t.Args[0]), Con: ctor}
	case t.Op == smt.OpField:
		return &core.Project{X: r.value(t.Args[0]), Con: ctor, Index: t.Index}
	case blank == r.unit:
		return &core.Literal{Type: core.Unit}
	}
	built := &core.Construct{Con: ctor, Args: r.values(t.Args)}
	if named, ok := r.coreType(blank).(*core.Named); ok {
		built.TypeArgs = named.Args
		for i, field := range ctor.Fields {
			if _, isParameter := field.Type.(*core.TypeVar); !isParameter {
				built.Args[i] = fitted(built.Args[i], core.FieldType(named, ctor, i))
			}
		}
	}
	return built
}

func (r *scribe) callOn(fn core.Term, arg *smt.Term) core.Term {
	arrow, _ := core.Shape(core.TypeOf(fn)).(*core.Arrow)
	r.expected[arg] = arrow.Param.Type
	return r.call(fn, r.value(arg))
}

// call applies a function. Once it is a computation of an effect, it is reified to take the effect's inputs.
func (r *scribe) call(fn core.Term, args ...core.Term) core.Term {
	for _, arg := range args {
		arrow, _ := core.Shape(core.TypeOf(fn)).(*core.Arrow)
		arg = fitted(arg, arrow.Param.Type)
		if app, ok := fn.(*core.App); ok {
			fn = &core.App{Fn: app.Fn, Args: append(slices.Clip(app.Args), arg)}
		} else {
			fn = &core.App{Fn: fn, Args: []core.Term{arg}}
		}
		if comp := arrow.Result; comp.Effect != nil {
			fn = &core.Reify{X: &core.Do{Effect: comp.Effect, Result: comp.Result, Body: &core.Perform{X: fn}}}
		}
	}
	return fn
}

func (r *scribe) applied(t *smt.Term) core.Term {
	fn := r.functions[t.Symbol]
	switch {
	case r.notes.binders[t.Symbol] != nil:
		return r.value(t.Args[1])
	case r.symbolName(t) == "pre":
		ignored := core.NewVar("_", r.entry.span, core.Inferred(core.Int))
		return r.call(r.value(t.Args[0]), core.Fun(ignored.Span, []*core.Var{ignored}, &core.Literal{Type: core.Prop, Bool: true}))
	case fn == nil:
		return r.primitive(t)
	case fn.def.Role == core.Nested:
		panic(r.refusal("the local function `"+fn.def.Name+"`").Also(fn.def.Span, "this has no name outside the body").
			Hint("move `%s` to the top level", fn.def.Name))
	}
	typeArgs := make([]core.Type, len(fn.typeArgs))
	for i, arg := range fn.typeArgs {
		typeArgs[i] = r.coreType(arg)
	}
	for i, arg := range r.explicitTypeArgs(t) {
		typeArgs[i] = r.writtenType(arg)
	}
	result, args := core.Term(fn.def.At(r.entry.span, typeArgs...)), t.Args
	if fn.def.TypeSensitive {
		args = args[len(typeArgs):]
	}
	for i, param := range fn.params {
		if param == nil {
			result = &core.Project{X: result, Index: int(fn.shape[i].value.(projection))}
		} else {
			result, args = r.callOn(result, args[0]), args[1:]
		}
	}
	return result
}

// primitive writes an operation on strings or collections as a call of the standard library.
func (r *scribe) primitive(t *smt.Term) core.Term {
	args := t.Args
	builtin := map[smt.Op]core.Builtin{
		smt.OpStrLen: core.StringLength, smt.OpSubstr: core.StringSub, smt.OpStringOfInt: core.StringOfInt,
		smt.OpSelect: core.MapSel, smt.OpStore: core.MapUpd, smt.OpConstArray: core.MapConst,
	}[t.Op]
	switch {
	case r.symbolName(t) == "length":
		builtin = core.SeqLength
	case r.symbolName(t) == "index":
		builtin = core.SeqIndex
	case t.Op == smt.OpSelect && r.isSet(args[0]):
		builtin, args = core.SetMem, []*smt.Term{args[1], args[0]}
	case t.Op == smt.OpStore && r.isSet(t):
		if args[2].Op != smt.OpBool {
			with := func(member bool) *smt.Term { return r.Store(args[0], args[1], r.Bool(member)) }
			return &core.If{Cond: r.value(args[2]), Then: r.primitive(with(true)), Else: r.primitive(with(false)), Type: r.typeOfSort(t.Sort)}
		}
		builtin, args = choose(args[2].IsTrue(), core.SetAdd, core.SetRemove), []*smt.Term{args[1], args[0]}
	case t.Op == smt.OpConstArray && r.isSet(t):
		builtin, args = core.SetEmpty, nil
	case builtin == "":
		panic(r.refusal("a fact that only the solver can state"))
	}
	module, name, _ := strings.Cut(string(builtin), ".")
	def := &core.Def{Name: name, Module: module, Role: core.Axiom, Builtin: builtin, Type: r.typeOfSort(t.Sort)}
	for _, arg := range slices.Backward(args) {
		def.Type = core.Func(r.typeOfSort(arg.Sort), def.Type)
	}
	return r.call(def.At(r.entry.span), r.values(args)...)
}
