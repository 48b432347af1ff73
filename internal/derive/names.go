package derive

import (
	"slices"

	"dm4f/core"
	"dm4f/dmff"
	"dm4f/internal/diag"
	"dm4f/internal/source"
	"dm4f/parser"
	"dm4f/types"
)

// names spells globals and types for the place where the generated text will stand.
type names struct {
	view *types.View
	// declared holds the definitions of the generated text itself.
	declared map[*core.Def]bool
	// abbreviated holds the uses of its own abbreviations.
	abbreviated map[*core.Alias]bool
	// effects lists those whose WP types are to be written `E?.wp t`.
	effects []*core.Instance
	wpTypes map[*core.Instance]core.Type
	// locals lists the variables around the text, which hide globals.
	locals []string
	// plainWPs has even PURE's WP types spelled out.
	plainWPs bool
	// loose takes any name as it is, for text that is only read.
	loose bool
}

func (n *names) Declares(def *core.Def) bool { return n.declared[def] }

func (n *names) Def(def *core.Def) *parser.Name {
	switch {
	case n.declared[def], def.Builtin != "" && def.Module == types.Prelude:
		return &parser.Name{Text: def.Name}
	case def.Builtin != "":
		return &parser.Name{Module: def.Module, Text: def.Name}
	}
	name := n.require(n.view.Def(def), def.Name, def.Span)
	if name.Module != "" || !slices.Contains(n.locals, name.Text) {
		return name
	}
	n.view.Hide(name.Text)
	if qualified := n.view.Def(def); qualified != nil {
		return qualified
	}
	panic(diag.New(diag.Name, def.Span, "the output has to name `%s`, which a parameter hides", def.Name).Hint("rename the parameter"))
}

func (n *names) Type(decl *core.TypeDecl) *parser.Name {
	return n.require(n.view.Type(decl), decl.Name, decl.Span)
}

func (n *names) Constructor(con *core.Constructor) *parser.Name {
	return n.require(n.view.Constructor(con), con.Name, con.Span)
}

func (n *names) Effect(effect *core.Effect) *parser.Name {
	return n.require(n.view.Effect(effect), effect.Name, effect.Span)
}

func (n *names) require(name *parser.Name, text string, at source.Span) *parser.Name {
	switch {
	case name != nil:
		return name
	case n.loose:
		return &parser.Name{Text: text}
	}
	panic(diag.New(diag.Name, at, "the output has to name `%s`, which is private or hidden by a later declaration", text).
		Hint("make `%s` public, under a name of its own", text))
}

// Abbreviation keeps the user's abbreviations, and writes WP types so that the checker knows them as such.
func (n *names) Abbreviation(t core.Type) (parser.Expr, []core.Type) {
	if alias, ok := t.(*core.Alias); ok {
		if n.abbreviated[alias] {
			return &parser.Name{Text: alias.Name}, alias.Args
		}
		if name := n.view.Alias(alias); name != nil {
			return name, alias.Args
		}
	}
	if n.plainWPs {
		return nil, nil
	}
	wpOf := func(owner *parser.Name) parser.Expr {
		return &parser.Member{Owner: owner, Field: parser.Ident{Text: "wp"}}
	}
	var name parser.Expr
	var args []core.Type
	for _, effect := range n.effects {
		// A WP of state is also one of a reader, at a larger result type.
		result := resultIn(t, n.wpForm(effect))
		if result != nil && (name == nil || len(parts(args[len(args)-1])) > 0) {
			name, args = wpOf(n.Effect(effect.Effect)), effect.With(result)
		}
	}
	if name != nil {
		return name, args
	}
	if result := resultIn(t, dmff.PureWP); result != nil {
		return wpOf(&parser.Name{Text: "PURE"}), []core.Type{result}
	}
	return nil, nil
}

// wpForm gives an effect's WP type at any result. The translation is costly, so it is made once.
func (n *names) wpForm(effect *core.Instance) func(result core.Type) core.Type {
	hole := effect.Effect.Result
	if n.wpTypes[effect] == nil {
		n.wpTypes[effect] = dmff.WPType(effect.Repr(hole))
	}
	return func(result core.Type) core.Type {
		return core.Types([]*core.TypeVar{hole}, []core.Type{result}).Type(n.wpTypes[effect])
	}
}

// resultIn is the type at which t is an instance of form, or nil if it is none.
func resultIn(t core.Type, form func(result core.Type) core.Type) core.Type {
	if !isCompound(t) {
		return nil
	}
	hole := &core.TypeVar{}
	result := partAt(hole, form(hole), t)
	if result == nil {
		return nil
	}
	if instance := form(result); sameMarks(instance, t) && types.Identical(instance, t) {
		return result
	}
	return nil
}

func isCompound(t core.Type) bool {
	switch t.(type) {
	case *core.Arrow, *core.Tuple, *core.Alias:
		return true
	default:
		return false
	}
}

// partAt is the part of t that stands where pattern first has hole, or nil if t has no such part.
func partAt(hole *core.TypeVar, pattern, t core.Type) core.Type {
	if core.Shape(pattern) == hole {
		return t
	}
	patterns, found := parts(pattern), parts(t)
	for i := 0; i < len(patterns) && len(patterns) == len(found); i++ {
		if part := partAt(hole, patterns[i], found[i]); part != nil {
			return part
		}
	}
	return nil
}

// sameMarks reports whether two types agree on which arrows are WPs, and which end in `M`.
func sameMarks(a, b core.Type) bool {
	first, isArrow := core.Shape(a).(*core.Arrow)
	second, alsoArrow := core.Shape(b).(*core.Arrow)
	if isArrow != alsoArrow || isArrow && (first.WP != second.WP || first.Result.Kind != second.Result.Kind) {
		return false
	}
	return slices.EqualFunc(parts(a), parts(b), sameMarks)
}

func parts(t core.Type) []core.Type {
	switch t := core.Shape(t).(type) {
	case *core.Arrow:
		return []core.Type{t.Param.Type, t.Result.Result}
	case *core.Tuple:
		return t.Elems
	case *core.Named:
		return t.Args
	default:
		return nil
	}
}
