package parser

// Inspect calls visit on e and, where visit returns true, on the terms directly inside it, in source
// order. It goes through binders, bindings, arms and patterns. The type of a group such as
// `(a b:t)` is visited once. The names of fields, constructors in patterns and the owner in `C?.x`
// are not terms.
func Inspect(e Expr, visit func(Expr) bool) { inspector(visit).exprs(e) }

type inspector func(Expr) bool

func (visit inspector) exprs(exprs ...Expr) {
	for _, e := range exprs {
		if e != nil && visit(e) {
			visit.children(e)
		}
	}
}

func (visit inspector) children(e Expr) {
	switch e := e.(type) {
	case *Name, *Member, *Hole, *Unit, *Bool, *Int, *String, *Section:
	case *Paren:
		visit.exprs(e.X)
	case *App:
		args := e.Args
		if e.Infix {
			visit.exprs(args[0].X)
			args = args[1:]
		}
		visit.exprs(e.Fn)
		for _, arg := range args {
			visit.exprs(arg.X)
		}
	case *Unary:
		visit.exprs(e.X)
	case *Binary:
		visit.exprs(e.Left, e.Right)
	case *Tuple:
		visit.exprs(e.Elems...)
	case *List:
		visit.exprs(e.Elems...)
	case *Record:
		visit.exprs(e.Base)
		for _, field := range e.Fields {
			visit.exprs(field.Value)
		}
	case *Select:
		visit.exprs(e.X)
	case *Named:
		if !e.Grouped {
			visit.exprs(e.Type, e.Refinement)
		}
	case *Arrow:
		visit.exprs(e.Domain, e.Result)
	case *Clause:
		visit.exprs(e.X)
	case *Fun:
		visit.binders(e.Params)
		visit.exprs(e.Body)
	case *Function:
		visit.arms(e.Arms)
	case *Let:
		for _, b := range e.Bindings {
			visit.patterns(b.Pattern)
			visit.binders(b.Params)
			visit.exprs(b.Result, b.Body)
		}
		visit.exprs(e.Body)
	case *If:
		visit.exprs(e.Cond, e.Then, e.Else)
	case *Match:
		visit.exprs(e.Scrutinee)
		visit.arms(e.Arms)
	case *Sequence:
		visit.exprs(e.Steps...)
	case *Ascribe:
		visit.exprs(e.X, e.Type)
	case *Quantifier:
		visit.binders(e.Binders)
		for _, set := range e.Triggers {
			visit.exprs(set...)
		}
		visit.exprs(e.Body)
	case *Keyword:
		visit.exprs(e.X)
	}
}

func (visit inspector) binders(binders []Binder) {
	for _, b := range binders {
		visit.patterns(b.Pattern)
		if !b.Grouped {
			visit.exprs(b.Type, b.Refinement)
		}
	}
}

func (visit inspector) arms(arms []Arm) {
	for _, arm := range arms {
		visit.patterns(arm.Pattern)
		visit.exprs(arm.Guard, arm.Body)
	}
}

func (visit inspector) patterns(patterns ...Pattern) {
	for _, pattern := range patterns {
		switch pattern := pattern.(type) {
		case *VarPattern:
		case *LiteralPattern:
			visit.exprs(pattern.Value)
		case *ConPattern:
			visit.patterns(pattern.Args...)
		case *TuplePattern:
			visit.patterns(pattern.Elems...)
		case *ListPattern:
			visit.patterns(pattern.Elems...)
		case *ConsPattern:
			visit.patterns(pattern.Head, pattern.Tail)
		case *RecordPattern:
			for _, field := range pattern.Fields {
				visit.patterns(field.Pattern)
			}
		case *OrPattern:
			visit.patterns(pattern.Alternatives...)
		case *TypedPattern:
			visit.patterns(pattern.Pattern)
			visit.exprs(pattern.Type, pattern.Refinement)
		}
	}
}
