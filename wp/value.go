package wp

import (
	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/smt"
)

// A value is what a term evaluates to. Known structure stays in Go, so the solver sees little of it.
//
//sumtype:decl
type value interface{ isValue() }

// Data.
type (
	// A scalar is an integer, a string, a bool or a proposition.
	scalar struct{ *smt.Term }

	// A sym is any other value that is known only as a term. It is known to have the type ty.
	sym struct {
		term *smt.Term
		ty   *ty
	}

	// A con is a constructor with its fields, or a tuple if ctor is nil. The unit is the empty tuple.
	con struct {
		ctor   *core.Constructor
		fields []value
		// ty is a type that it is known to have. It is nil for a tuple that has met none.
		ty *ty
		// term and ground cache termOf and isGround.
		term   *smt.Term
		ground int8
	}

	// A union is one of several shapes. Exactly one guard holds, on the paths where the union is live.
	union struct{ alts []alt }
)

type alt struct {
	guard *smt.Term
	value value
}

// A stamp is the time at which a function was made.
type stamp int

func (s stamp) madeAt() int { return int(s) }

// Functions. The typed, monitor, transformer and choice kinds are in their own files.
type (
	// A closure is a lambda with its first bound parameters in env.
	closure struct {
		stamp
		lambda *core.Lambda
		env    *env
		bound  int
	}

	// A continuation is the rest of a Bind, as a function of its variable.
	continuation struct {
		stamp
		bind *core.Bind
		env  *env
	}

	// A suspended computation runs its body when it has all its effect's inputs.
	suspended struct {
		stamp
		body   core.Term
		env    *env
		effect *core.Instance
		result core.Type
		got    []argument
	}

	// A native function runs Go code when it has the inputs of shape, or one argument if that is nil.
	native struct {
		stamp
		shape core.Type
		run   func(args []argument, g *goal) value
		got   []argument
	}
)

// Values that only stand in tail position or among arguments.
type (
	// done is the result of a goal on a path where it gives its postcondition nothing.
	done struct{}

	// A projection is the argument that selects a part of a pair of computations.
	projection int
)

// An argument is a value on its way to a function.
type argument struct {
	value value
	// origin is nil if quiet code gave it.
	origin *origin
	// checkedAs is a parameter whose type it is known to have.
	checkedAs *core.Var
	// everywhere is true of a function that has been checked at every argument of its sort.
	everywhere bool
}

// An origin is where loud code gave an argument, and so what to blame.
type origin struct {
	at, call source.Span
	// result is the branch of at that gave the value, if that is known.
	result source.Span
	// given is true if the argument has its parameter's type by construction.
	given bool
}

func quietly(values ...value) []argument {
	args := make([]argument, len(values))
	for i, v := range values {
		args[i].value = v
	}
	return args
}

// joinArgs is a followed by b, in a slice that shares nothing with a.
func joinArgs(a, b []argument) []argument {
	if len(a) == 0 {
		return b
	}
	return append(append(make([]argument, 0, len(a)+len(b)), a...), b...)
}

// A context is what becomes of a term's value: it is applied to args, and then proved if there is a goal.
type context struct {
	args []argument
	goal *goal
	// saturating is true if args are known to bring a computation to its `M`, so that a call may be held.
	saturating bool
	// leaf, if set, takes the value of each branch that a function's body ends in, so that they need not be joined.
	leaf func(value, core.Term) value
}

func (scalar) isValue()        {}
func (*sym) isValue()          {}
func (*con) isValue()          {}
func (*union) isValue()        {}
func (*closure) isValue()      {}
func (*continuation) isValue() {}
func (*suspended) isValue()    {}
func (*native) isValue()       {}
func (*typed) isValue()        {}
func (*monitor) isValue()      {}
func (*transformer) isValue()  {}
func (*post) isValue()         {}
func (*held) isValue()         {}
func (*choice) isValue()       {}
func (skipped) isValue()       {}
func (done) isValue()          {}
func (projection) isValue()    {}
func (*ty) isValue()           {}

// formula is the term of a value that is known to be a scalar.
func formula(v value) *smt.Term { return v.(scalar).Term }
