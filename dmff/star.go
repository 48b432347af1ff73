package dmff

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
)

// Star re-checks a definition as DM and sets its Starred, as well as that of each computation that it names.
// It panics with a diagnostic if the definition is not DM.
func Star(def *core.Def) *core.Def {
	switch {
	case def.Starred != nil:
	case def.Group != nil:
		starGroup(def.Group)
	default:
		r, starred := newRechecker(), shell(def, core.Star)
		starred.Body = r.check(def.Term(), classify(def.Type, def.Span))
		r.requirePureSpecs(def)
		def.Starred, starred.Repeats, starred.Recurses = starred, r.repeats, r.recurses
	}
	return def.Starred
}

// shell is a definition with the name and the type of another, and no body yet.
func shell(def *core.Def, role core.Role) *core.Def {
	return &core.Def{
		Name: def.Name, Module: def.Module, Span: def.Span, TypeParams: def.TypeParams, Type: def.Type, Role: role, TypeSensitive: def.TypeSensitive,
	}
}

// A rechecker marks the calls that reach an `M` with a Perform of PURE.
type rechecker struct {
	classes map[*core.Var]*class
	// marked is the last such call in the function body at hand, if there is one.
	marked *core.Perform
	// repeats is set once a computation is used twice.
	used    map[*core.Var]bool
	repeats bool
	// recurses is set once a recursive function is translated.
	recurses bool
	// members gives the translation of each recursive function that has been begun.
	members map[*core.Def]*core.Def
}

func newRechecker() *rechecker {
	return &rechecker{classes: map[*core.Var]*class{}, used: map[*core.Var]bool{}, members: map[*core.Def]*core.Def{}}
}

// check is the judgement `e <- t`.
func (r *rechecker) check(t core.Term, want *class) core.Term {
	checked, got := r.recheck(t, want, true)
	return r.coerce(checked, got, want)
}

// infer is the judgement `e -> t`.
func (r *rechecker) infer(t core.Term) (core.Term, *class) { return r.recheck(t, nil, false) }

// recheck is both judgements. If known, the term is wanted at a class, though it may still turn out another.
func (r *rechecker) recheck(t core.Term, want *class, known bool) (core.Term, *class) {
	switch t := t.(type) {
	case *core.Local:
		r.repeats, r.used[t.Var] = r.repeats || r.used[t.Var] && r.isComputation(t.Var), true
		return t, r.classes[t.Var]
	case *core.Global:
		return r.global(t)
	case *core.Lambda:
		if known {
			return r.checkLambda(t, t.Params, want), want
		}
		return r.inferLambda(t)
	case *core.App:
		return r.app(t)
	case *core.Let:
		value, class := r.infer(t.Value)
		r.classes[t.Var] = class
		body, class := r.recheck(t.Body, want, known)
		return &core.Let{Span: t.Span, Var: t.Var, Value: value, Body: body}, class
	case *core.LetRec:
		defs := r.localGroup(t.Defs)
		body, class := r.recheck(t.Body, want, known)
		return &core.LetRec{Span: t.Span, Defs: defs, Body: body}, class
	case *core.If:
		cond := r.check(t.Cond, nil)
		want = r.ofBranches(t.Type, t.Span, want, known)
		return &core.If{Span: t.Span, Cond: cond, Then: r.check(t.Then, want), Else: r.check(t.Else, want), Type: t.Type}, want
	case *core.Match:
		return r.match(t, r.ofBranches(t.Type, t.Span, want, known))
	case *core.Construct:
		return r.construct(t, want)
	case *core.Project:
		x, class := r.infer(t.X)
		if class != nil {
			class = class.parts[t.Index]
		}
		return &core.Project{Span: t.Span, X: x, Con: t.Con, Index: t.Index}, class
	case *core.Is:
		return &core.Is{Span: t.Span, X: r.check(t.X, nil), Con: t.Con}, nil
	case *core.Prim:
		return r.prim(t), nil
	case *core.Check:
		class := classify(t.Type, t.Span)
		if class == nil {
			return &core.Check{Span: t.Span, X: r.check(t.X, nil), Type: t.Type}, nil
		}
		return r.check(t.X, class), class
	case *core.Ensure:
		checked, class := r.recheck(t.X, want, known)
		if class != nil && t.Comp.HasContract() {
			refuse(t.Span, "this puts a contract on a computation, which DM does not allow", "refine its arguments, or the result under its `M`")
		}
		requireClass(t.Comp.Result, class, t.Span)
		return checked, class
	case *core.Where:
		return r.instance(t)
	case *core.Assert:
		// It was proved when the definition was verified as a pure term.
		return &core.Literal{Span: t.Span, Type: core.Unit}, nil
	default:
		r.requireNoComputation(t)
		return t, nil
	}
}

// instance re-checks the use of a polymorphic local function. One that is given no computation stays as it is.
func (r *rechecker) instance(t *core.Where) (core.Term, *class) {
	if !isGivenComputation(t, r.isComputation) {
		r.requireNoComputation(t)
		return t, nil
	}
	requireValues(t.Subst.Types, t.Span, "a computation is given for a type variable, but in DM those stand only for values")
	body, class := r.infer(t.Body)
	return &core.Where{Span: t.Span, Subst: t.Subst, Body: body}, class.under(t.Subst)
}

// isGivenComputation reports whether t is the use of a polymorphic local function that takes a computation or names one.
func isGivenComputation(t *core.Where, isComputation func(*core.Var) bool) bool {
	return len(t.Subst.Vars) == 0 && (core.TakesComputation(core.TypeOf(t.Body)) || slices.ContainsFunc(core.FreeVars(t), isComputation))
}

func (r *rechecker) isComputation(v *core.Var) bool { return r.classes[v] != nil }

func (r *rechecker) ofBranches(t core.Type, at source.Span, want *class, known bool) *class {
	if known {
		return want
	}
	return classify(t, at)
}

func (r *rechecker) prim(t *core.Prim) core.Term {
	if t.Op != core.And && t.Op != core.Or && t.Op != core.Implies {
		return &core.Prim{Span: t.Span, Op: t.Op, Args: r.values(t.Args), Type: t.Type}
	}
	// The right operand was verified only under the left, and a proposition cannot decide whether it runs.
	left := r.check(t.Args[0], nil)
	right, marked := r.body(func() core.Term { return r.check(t.Args[1], nil) })
	if marked != nil {
		refuse(marked.Span, "an `M` term stands inside a proposition", "run it with `let` first, or join the two with `&&` or `||`")
	}
	return &core.Prim{Span: t.Span, Op: t.Op, Args: []core.Term{left, right}, Type: t.Type}
}

func (r *rechecker) values(terms []core.Term) []core.Term {
	checked := make([]core.Term, len(terms))
	for i, t := range terms {
		checked[i] = r.check(t, nil)
	}
	return checked
}

func (r *rechecker) global(t *core.Global) (core.Term, *class) {
	def := t.Def
	requireValues(t.TypeArgs, t.Span, "a computation is given for a type variable of `"+def.Name+"`, but in DM those stand only for values")
	if member := r.members[def]; member != nil {
		t = member.At(t.Span, t.TypeArgs...)
	}
	class := classify(core.TypeOf(t), t.Span)
	switch {
	case r.members[def] != nil:
		return t, class
	case class == nil:
		return t, nil
	case def.Body != nil && def.Role != core.Nested && (def.Group == nil || class.takesComputation()):
		r.repeats, r.recurses = Star(def).Repeats || r.repeats, Star(def).Recurses || r.recurses
		return Star(def).At(t.Span, t.TypeArgs...), class
	case class.takesComputation():
		refuse(t.Span, "`"+def.Name+"` takes a computation and has no definition to translate", "define it with `let`")
	}
	// What takes only values is a pure function, and so is its own translation but for a return.
	return r.coerce(t, nil, class), class
}

func (c *class) takesComputation() bool {
	return c != nil && (c.arg != nil || c.result.takesComputation() || slices.ContainsFunc(c.parts, (*class).takesComputation))
}

// body re-checks the body of a function, and reports a call in it that reaches an `M`.
func (r *rechecker) body(work func() core.Term) (core.Term, *core.Perform) {
	outer := r.marked
	r.marked = nil
	body := work()
	marked := r.marked
	r.marked = outer
	return body, marked
}

func (r *rechecker) checkLambda(t *core.Lambda, params []*core.Var, want *class) core.Term {
	taken, outcome := 0, core.Type(nil)
	for taken < len(params) && outcome == nil {
		var arg *class
		if want.isArrow() {
			arg, outcome, want = want.arg, want.outcome, want.result
		}
		r.classes[params[taken]] = arg
		if _, inferred := params[taken].Type.(*core.Meta); !inferred {
			requireClass(params[taken].Type, arg, params[taken].Span)
		}
		taken++
	}
	body, marked := r.body(func() core.Term {
		if taken < len(params) {
			return r.checkLambda(t, params[taken:], want)
		}
		return r.check(t.Body, want)
	})
	if outcome != nil {
		body = core.Sequence(body, nil, outcome)
	} else if marked != nil {
		refuseMark(marked, want)
	}
	return &core.Lambda{Span: t.Span, Params: params[:taken], Body: body}
}

func refuseMark(marked *core.Perform, result *class) {
	if result != nil {
		refuse(marked.Span, "this `M` term runs before the computation around it has all its inputs",
			"move it inside the innermost `fun`")
	}
	refuse(marked.Span, "an `M` term stands inside a pure function",
		"run it with `let` outside that function, or give the function an `M` result")
}

// inferLambda gives a function an `M` exactly if its body needs one.
func (r *rechecker) inferLambda(t *core.Lambda) (core.Term, *class) {
	takesComputation := false
	for _, param := range t.Params {
		r.classes[param] = classify(param.Type, param.Span)
		takesComputation = takesComputation || r.isComputation(param)
	}
	var result *class
	body, marked := r.body(func() (body core.Term) {
		body, result = r.infer(t.Body)
		return body
	})
	var outcome core.Type
	switch {
	case marked != nil && result != nil:
		refuseMark(marked, result)
	case marked != nil || takesComputation && result == nil:
		outcome = core.TypeOf(t.Body)
		body = core.Sequence(body, nil, outcome)
	case result == nil:
		return &core.Lambda{Span: t.Span, Params: t.Params, Body: body}, nil
	}
	for _, param := range slices.Backward(t.Params) {
		result, outcome = &class{domain: param, arg: r.classes[param], outcome: outcome, result: result}, nil
	}
	return &core.Lambda{Span: t.Span, Params: t.Params, Body: body}, result
}

func (r *rechecker) app(t *core.App) (core.Term, *class) {
	fn, rest := r.infer(t.Fn)
	operands, classes := []core.Term{fn}, []*class{rest}
	// The call reaches its `M` after so many operands, if it does.
	reach, outcome := 0, core.Type(nil)
	for _, arg := range t.Args {
		var taken *class
		if rest.isArrow() {
			if rest.outcome != nil {
				reach, outcome = len(operands)+1, rest.outcome
			}
			taken, rest = rest.arg, rest.result
		}
		operands, classes = append(operands, r.check(arg, taken)), append(classes, taken)
	}
	if outcome == nil {
		return core.Call(t.Span, fn, operands[1:]...), rest
	}
	// As in the pure term, every operand is evaluated before the call, also one that only its result takes.
	var lets []*core.Let
	for i, original := range append([]core.Term{t.Fn}, t.Args...) {
		if !core.IsAtom(operands[i]) && slices.ContainsFunc(operands[max(i, reach):], func(later core.Term) bool { return !core.IsAtom(later) }) {
			v := core.NewVar("_", original.At(), shapeOf(original, classes[i]))
			lets, operands[i] = append(lets, &core.Let{Span: t.Span, Var: v, Value: operands[i]}), core.Ref(v.Span, v)
		}
	}
	call := core.Call(t.Span, r.mark(core.Call(t.Span, operands[0], operands[1:reach]...), outcome), operands[reach:]...)
	for _, let := range slices.Backward(lets) {
		let.Body, call = call, let
	}
	return call, rest
}

// shapeOf is the type for a variable that names a term of some class.
func shapeOf(t core.Term, c *class) core.Type {
	if c == nil {
		return unchecked(core.TypeOf(t))
	}
	return unchecked(c.shape())
}

func (r *rechecker) mark(call core.Term, outcome core.Type) core.Term {
	r.marked = &core.Perform{Span: call.At(), Result: core.Inferred(core.Erase(outcome)), X: call}
	return r.marked
}

func (r *rechecker) construct(t *core.Construct, want *class) (core.Term, *class) {
	if t.Con != nil {
		requireValues(t.TypeArgs, t.Span, "a computation stands inside data, but in DM data holds only values")
		return &core.Construct{Span: t.Span, Con: t.Con, TypeArgs: t.TypeArgs, Args: r.values(t.Args)}, nil
	}
	args, parts := make([]core.Term, len(t.Args)), make([]*class, len(t.Args))
	for i, arg := range t.Args {
		if want != nil {
			args[i], parts[i] = r.check(arg, want.parts[i]), want.parts[i]
		} else {
			args[i], parts[i] = r.infer(arg)
		}
	}
	return &core.Construct{Span: t.Span, Args: args}, pairOf(parts, t.Span)
}

func (r *rechecker) match(t *core.Match, want *class) (core.Term, *class) {
	scrutinee, class := r.infer(t.Scrutinee)
	arms := slices.Clone(t.Arms)
	for i, arm := range arms {
		r.bindPattern(arm.Pattern, class)
		if arm.Guard != nil {
			r.requireNoComputation(arm.Guard)
		}
		arms[i].Body = r.check(arm.Body, want)
	}
	return &core.Match{Span: t.Span, Scrutinee: scrutinee, Arms: arms, Type: t.Type}, want
}

func (r *rechecker) bindPattern(p core.Pattern, c *class) {
	if c == nil {
		return
	}
	switch p := p.(type) {
	case *core.VarPattern:
		r.classes[p.Var] = c
	case *core.ConPattern:
		for i, arg := range p.Args {
			r.bindPattern(arg, c.parts[i])
		}
	case *core.OrPattern:
		r.bindPattern(p.Alternatives[0], c)
	case *core.LiteralPattern:
	}
}
