package normal

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
)

// A value is what a term evaluates to.
//
//sumtype:decl
type value interface{ isValue() }

type (
	function struct {
		// param gives the name and the type of the parameter. Each reading back copies it.
		param *core.Var
		apply func(value) value
		// expanded keeps the `fun` even if it only passes its argument on.
		expanded bool
	}

	// data is a known constructor, or a tuple if con is nil.
	data struct {
		con      *core.Constructor
		typeArgs []core.Type
		fields   []value
	}

	residual struct{ core.Term }
)

func (*function) isValue() {}
func (*data) isValue()     {}
func (residual) isValue()  {}

func (n *Normalizer) apply(fn, arg value) value {
	if known, ok := fn.(*function); ok {
		return known.apply(arg)
	}
	head := n.quote(fn)
	if app, ok := head.(*core.App); ok {
		return residual{&core.App{Fn: app.Fn, Args: append(slices.Clip(app.Args), n.quote(arg))}}
	}
	return residual{&core.App{Fn: head, Args: []core.Term{n.quote(arg)}}}
}

func (n *Normalizer) project(v value, con *core.Constructor, index int) value {
	if known, ok := v.(*data); ok && known.con == con {
		return known.fields[index]
	}
	return residual{&core.Project{X: n.quote(v), Con: con, Index: index}}
}

// quote reads a value back as a term.
func (n *Normalizer) quote(v value) core.Term {
	switch v := v.(type) {
	case *function:
		return n.quoteFunction(v)
	case *data:
		return &core.Construct{Con: v.con, TypeArgs: v.typeArgs, Args: mapped(v.fields, n.quote)}
	case residual:
		return v.Term
	}
	return nil
}

func (n *Normalizer) quoteFunction(fn *function) core.Term {
	var params []*core.Var
	body := n.block(func() value {
		v := value(fn)
		for next, ok := fn, true; ok; next, ok = v.(*function) {
			param := core.NewVar(next.param.Name, next.param.Span, next.param.Type)
			n.borrowed[param] = n.borrowed[next.param]
			params, v = append(params, param), next.apply(unknown(param))
		}
		return v
	})
	for !fn.expanded && len(params) > 0 {
		shorter := withoutLast(body, params[len(params)-1])
		if shorter == nil {
			break
		}
		params, body = params[:len(params)-1], shorter
	}
	return core.Fun(source.Span{}, params, body)
}

// withoutLast is the f of `f x`, if f starts with a variable and does not mention x. Otherwise it is nil.
func withoutLast(t core.Term, x *core.Var) core.Term {
	app, ok := t.(*core.App)
	if !ok {
		return nil
	}
	_, onVariable := app.Fn.(*core.Local)
	last, ok := app.Args[len(app.Args)-1].(*core.Local)
	if !onVariable || !ok || last.Var != x {
		return nil
	}
	if fn := core.Call(app.Span, app.Fn, app.Args[:len(app.Args)-1]...); !core.Mentions(fn, x) {
		return fn
	}
	return nil
}

// unknown is the value of a residual variable.
func unknown(v *core.Var) value {
	if core.Shape(v.Type) == core.Unit {
		return residual{&core.Literal{Type: core.Unit}}
	}
	return residual{ref(v)}
}

// variableOf is the residual variable that v is, or nil.
func variableOf(v value) *core.Var {
	if known, ok := v.(residual); ok {
		if local, ok := known.Term.(*core.Local); ok {
			return local.Var
		}
	}
	return nil
}

// block reads back the result of work, under the bindings that it makes.
func (n *Normalizer) block(work func() value) core.Term {
	outer := n.pending
	n.pending = nil
	body := n.quote(work())
	for _, binding := range slices.Backward(n.pending) {
		switch binding := binding.(type) {
		case *core.Let:
			if result, ok := body.(*core.Local); ok && result.Var == binding.Var {
				body = binding.Value
				continue
			}
			binding.Body = body
		case *core.Match:
			binding.Arms[0].Body, binding.Type = body, core.TypeOf(body)
		default:
		}
		body = binding
	}
	n.pending = outer
	return body
}

// name binds a term to a new residual variable.
func (n *Normalizer) name(name string, t core.Term) value {
	v := variable(name, core.TypeOf(t))
	n.pending = append(n.pending, &core.Let{Var: v, Value: t})
	return unknown(v)
}

// share is a value that means the same as v, and is cheap to copy.
func (n *Normalizer) share(name string, v value) value {
	switch v := v.(type) {
	case *data:
		return &data{con: v.con, typeArgs: v.typeArgs, fields: mapped(v.fields, func(field value) value { return n.share(name, field) })}
	case *function:
		t := n.quote(v)
		if size(t, smallValue) > smallValue {
			return n.name(name, t)
		}
		return n.eval(t, n.normalScope(t))
	case residual:
		if !isCheap(v.Term) {
			return n.name(name, v.Term)
		}
	}
	return v
}

// isCheap is true of a variable, a constant, and a field or a partial application that involves nothing else.
func isCheap(t core.Term) bool {
	switch t := t.(type) {
	case *core.Local, *core.Literal, *core.Global:
		return true
	case *core.Project:
		return isCheap(t.X)
	case *core.App:
		return size(t, smallValue) <= min(len(t.Args)+2, smallValue) && holdsFunction(core.TypeOf(t))
	default:
		return false
	}
}

func mapped[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
