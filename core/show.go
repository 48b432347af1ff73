package core

import "strings"

// How tightly the forms of a type bind.
const (
	arrowLevel = iota
	tupleLevel
	appLevel
	atomLevel
)

// Show writes a type as a user would, for a message. Terms in it are quoted from the source.
func Show(t Type) string { return showAt(t, arrowLevel) }

// ShowComp writes a computation type as a user would, for a message.
func ShowComp(c *Comp) string {
	var head string
	switch c.Kind {
	case Total:
		if !c.HasContract() {
			return Show(c.Result)
		}
		if head = "Pure"; c.WP != nil {
			head = "PURE"
		}
	case Ghost:
		head = "GTot"
	case Lemma:
		head = "Lemma"
	case Monadic:
		head = "M"
	case Effectful:
		head = c.Effect.String()
	}
	if c.Kind != Lemma {
		head += " " + showAt(c.Result, atomLevel)
	}
	return head + showClause("requires ", c.Requires) + showClause("ensures ", c.Ensures) + showClause("", c.WP)
}

// String is the effect's name with its arguments.
func (i *Instance) String() string { return showApp(i.Effect.Name, i.Args, nil) }

// String is the name of the type.
func (b Base) String() string { return [...]string{"unit", "bool", "int", "string", "prop"}[b] }

// QualifiedName is how other modules usually name the type: `Map.t`, but `option`.
func (d *TypeDecl) QualifiedName() string {
	if d.Name == "t" {
		return d.Module + ".t"
	}
	return d.Name
}

func showAt(t Type, level int) string {
	text, own := showType(t)
	if own < level {
		return "(" + text + ")"
	}
	return text
}

func showType(t Type) (string, int) {
	applied := func(name string, args []Type, values []Term) (string, int) {
		if len(args)+len(values) == 0 {
			return name, atomLevel
		}
		return showApp(name, args, values), appLevel
	}
	switch t := t.(type) {
	case Base:
		return t.String(), atomLevel
	case *TypeVar:
		return t.Name, atomLevel
	case *Meta:
		if t.Solution != nil {
			return showType(t.Solution)
		}
	case *Alias:
		return applied(t.Name, t.Args, t.Values)
	case *Named:
		return applied(t.Decl.QualifiedName(), t.Args, nil)
	case *Tuple:
		return strings.Join(mapped(t.Elems, func(elem Type) string { return showAt(elem, appLevel) }), " * "), tupleLevel
	case *Refined:
		return t.Var.Name + ":" + showAt(t.Var.Type, appLevel) + "{" + quote(t.Prop) + "}", arrowLevel
	case *Arrow:
		return showParam(t) + " -> " + ShowComp(t.Result), arrowLevel
	case *Repr:
		effect := t.Comp.Effect
		return showApp(effect.Effect.Name+"?.repr", effect.With(t.Comp.Result), nil) + showClause("", t.Comp.WP), appLevel
	}
	return "_", atomLevel
}

func showParam(arrow *Arrow) string {
	param, mark := arrow.Param, ""
	if arrow.Implicit {
		mark = "#"
	}
	if refined, ok := param.Type.(*Refined); ok && refined.Var.Name == param.Name {
		return mark + Show(refined)
	}
	if param.Name == "_" {
		return showAt(param.Type, tupleLevel)
	}
	return mark + param.Name + ":" + showAt(param.Type, appLevel)
}

func showApp(name string, args []Type, values []Term) string {
	for _, arg := range args {
		name += " " + showAt(arg, atomLevel)
	}
	for _, value := range values {
		name += showClause("", value)
	}
	return name
}

func showClause(label string, t Term) string {
	if t == nil {
		return ""
	}
	text := label + quote(t)
	if strings.Contains(text, " ") {
		text = "(" + text + ")"
	}
	return " " + text
}

// quote is the source text of t, on one line.
func quote(t Term) string {
	if t.At().IsZero() {
		return "_"
	}
	return strings.Join(strings.Fields(t.At().Text()), " ")
}
