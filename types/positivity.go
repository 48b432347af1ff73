package types

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/diag"
)

// analyse finds the properties of a group of datatypes, and refuses one that has no model.
func (c *checker) analyse(group []*core.TypeDecl) {
	// Whether `=` works on a type is among those properties, so the checks of that must wait.
	needEq := c.needEq
	c.needEq = nil
	c.finish()
	group = slices.DeleteFunc(slices.Clone(group), func(decl *core.TypeDecl) bool { return decl.Kind != core.Data })
	for changed := true; changed; {
		changed = false
		for _, decl := range group {
			eachField(decl, func(field *core.Var) { changed = learnFrom(decl, field.Type) || changed })
		}
	}
	for _, decl := range group {
		eachField(decl, func(field *core.Var) { requirePositive(field, group) })
	}
	for _, decl := range group {
		decl.Recursive = reaches(decl, decl, group, map[*core.TypeDecl]bool{})
		if !hasFiniteValue(decl, slices.Repeat([]bool{true}, len(decl.Params)), group, nil) {
			panic(diag.New(diag.Positivity, decl.Span, "the type `%s` has no finite value", decl.Name).
				Hint("add a constructor that does not need another `%s`", decl.Name))
		}
		for _, con := range decl.Constructors {
			var mentioned []*core.Var
			for _, field := range con.Fields {
				mentioned = append(mentioned, varsIn(field.Type)...)
			}
			for _, field := range con.Fields {
				con.Checked = append(con.Checked, decl.TypeSensitive || slices.Contains(mentioned, field) || isRefined(field.Type) || holds(field.Type, isDelicate))
			}
		}
	}
	for _, needed := range needEq {
		requireEq(needed.Type, needed.at)
	}
}

func isFunction(t core.Type) bool {
	_, ok := core.Shape(t).(*core.Arrow)
	return ok
}

// isDelicate reports whether a value of the shape of t may yet not be one of t, even if t is not refined.
func isDelicate(t core.Type) bool {
	named, ok := core.Shape(t).(*core.Named)
	return isFunction(t) || ok && (named.Decl.TypeSensitive || named.Decl.HoldsFunctions)
}

func eachField(decl *core.TypeDecl, visit func(*core.Var)) {
	for _, con := range decl.Constructors {
		for _, field := range con.Fields {
			visit(field)
		}
	}
}

// learnFrom updates a datatype's properties by one of its fields, and reports whether any changed.
func learnFrom(decl *core.TypeDecl, field core.Type) (changed bool) {
	raise := func(property *bool, to, found bool) {
		if found && *property != to {
			*property, changed = to, true
		}
	}
	anyNamed := func(test func(*core.TypeDecl) bool) bool {
		return holds(field, func(t core.Type) bool {
			named, ok := core.Shape(t).(*core.Named)
			return ok && test(named.Decl)
		})
	}
	raise(&decl.Eq, false, withoutEq(field, func(*core.TypeVar) bool { return true }) != nil)
	raise(&decl.Refines, true, isRefined(field) || anyNamed(func(d *core.TypeDecl) bool { return d.Refines }))
	raise(&decl.HoldsFunctions, true, holds(field, isFunction) || anyNamed(func(d *core.TypeDecl) bool { return d.HoldsFunctions }))
	raise(&decl.TypeSensitive, true, len(decl.Params) > 0 && anyNamed(func(d *core.TypeDecl) bool { return d.TypeSensitive }))
	exact := exactVars(field)
	for i, param := range decl.Params {
		raise(&decl.Exact[i], true, slices.Contains(exact, param))
	}
	negatives(field, func(t core.Type, inSpec bool) {
		if v, ok := t.(*core.TypeVar); ok && slices.Contains(decl.Params, v) {
			raise(&decl.Covariant[slices.Index(decl.Params, v)], false, true)
			raise(&decl.TypeSensitive, true, inSpec)
		}
	})
	return changed
}

// negatives calls found on each type that stands in t other than strictly positively, once abbreviations and effects are unfolded.
func negatives(t core.Type, found func(t core.Type, inSpec bool)) {
	seen := map[core.Type]bool{}
	var all func(t core.Type, inSpec bool)
	all = func(t core.Type, inSpec bool) {
		core.Inspector{Type: func(t core.Type) {
			// An abbreviation without arguments is closed, but may still name a type of the group.
			if alias, ok := t.(*core.Alias); ok && !seen[alias.Expansion] {
				seen[alias.Expansion] = true
				all(alias.Expansion, inSpec)
			}
			found(t, inSpec)
		}}.VisitType(t)
	}
	specs := func(terms ...core.Term) {
		for _, term := range terms {
			for _, mentioned := range typesThatMatter(term) {
				all(mentioned, true)
			}
		}
	}
	comp := func(c *core.Comp) {
		specs(c.Requires, c.Ensures, c.WP)
		if c.Effect != nil {
			for _, arg := range c.Effect.Args {
				all(arg, false)
			}
		}
		negatives(c.Value(), found)
	}
	switch t := core.Resolve(t).(type) {
	case *core.Refined:
		specs(t.Prop)
		negatives(t.Var.Type, found)
	case *core.Tuple:
		for _, elem := range t.Elems {
			negatives(elem, found)
		}
	case *core.Named:
		for i, arg := range t.Args {
			if negatives(arg, found); !t.Decl.Covariant[i] {
				all(arg, false)
			}
		}
	case *core.Arrow:
		all(t.Param.Type, false)
		negatives(t.Param.Type, found)
		comp(t.Result)
	case *core.Repr:
		comp(t.Comp)
	default:
	}
}

// typesThatMatter lists the types that a specification spells out, or whose refinements it depends on. The term may be nil.
func typesThatMatter(t core.Term) []core.Type {
	if t == nil {
		return nil
	}
	types := sensitiveTypes(t)
	written := func(candidates ...core.Type) {
		for _, candidate := range candidates {
			if _, inferred := candidate.(*core.Meta); !inferred {
				types = append(types, candidate)
			}
		}
	}
	core.Inspector{Term: func(t core.Term) {
		switch t := t.(type) {
		case *core.Global:
			written(t.TypeArgs...)
		case *core.Lambda:
			for _, param := range t.Params {
				written(param.Type)
			}
		default:
		}
	}}.VisitTerm(t)
	return types
}

func requirePositive(field *core.Var, group []*core.TypeDecl) {
	member := func(t core.Type) *core.Named {
		if named, ok := t.(*core.Named); ok && slices.Contains(group, named.Decl) {
			return named
		}
		return nil
	}
	negatives(field.Type, func(t core.Type, inSpec bool) {
		if named := member(t); named != nil {
			problem := diag.New(diag.Positivity, field.Span, "`%s` is not strictly positive in this field", named.Decl.Name)
			if inSpec {
				panic(problem.Note("A refinement or a contract of the field speaks of the type that is being defined."))
			}
			panic(problem.Note("Once abbreviations and effects are unfolded, it stands left of an arrow, as a key or set element, or as an abstract type's argument. Such a type would let a program loop, and prove anything.").
				Hint("store data that describes the function, and interpret it"))
		}
	})
	holds(field.Type, func(t core.Type) bool {
		if named := member(core.Shape(t)); named != nil {
			for _, arg := range named.Args {
				if _, isVar := core.Resolve(arg).(*core.TypeVar); !isVar {
					panic(diag.New(diag.Unsupported, field.Span, "`%s` is used at `%s` within its own definition", named.Decl.Name, core.Show(named)).
						Note("A recursive datatype passes its parameters on unchanged."))
				}
			}
		}
		return false
	})
}

// reaches reports whether a value of from can hold one of to, by way of the group.
func reaches(from, to *core.TypeDecl, group []*core.TypeDecl, seen map[*core.TypeDecl]bool) (found bool) {
	seen[from] = true
	eachField(from, func(field *core.Var) {
		found = found || holds(field.Type, func(t core.Type) bool {
			named, ok := core.Shape(t).(*core.Named)
			return ok && (named.Decl == to || !seen[named.Decl] && slices.Contains(group, named.Decl) && reaches(named.Decl, to, group, seen))
		})
	})
	return found
}

// hasFiniteValue reports whether a datatype has one, given which of its arguments do. One that is being built does not yet.
func hasFiniteValue(decl *core.TypeDecl, args []bool, group, building []*core.TypeDecl) bool {
	if decl.Kind != core.Data {
		return decl.Kind != core.MapType || args[1]
	}
	if !slices.Contains(args, false) && !slices.Contains(group, decl) {
		return true // it has been analysed
	}
	if slices.Contains(building, decl) {
		return false
	}
	var finite func(t core.Type) bool
	finite = func(t core.Type) bool {
		switch t := core.Shape(t).(type) {
		case *core.TypeVar:
			return args[slices.Index(decl.Params, t)]
		case *core.Tuple:
			return !slices.ContainsFunc(t.Elems, func(elem core.Type) bool { return !finite(elem) })
		case *core.Arrow:
			return finite(t.Result.Value())
		case *core.Named:
			inner := make([]bool, len(t.Args))
			for i, arg := range t.Args {
				inner[i] = finite(arg)
			}
			return hasFiniteValue(t.Decl, inner, group, append(slices.Clip(building), decl))
		default:
			return true
		}
	}
	return slices.ContainsFunc(decl.Constructors, func(con *core.Constructor) bool {
		return !slices.ContainsFunc(con.Fields, func(field *core.Var) bool { return !finite(field.Type) })
	})
}
