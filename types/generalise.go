package types

import (
	"slices"
	"strconv"

	"dm4f/core"
	"dm4f/internal/diag"
)

// generalise makes a type parameter of each part of the signatures that nothing has fixed, and finishes the declaration.
func (c *checker) generalise(headers []*header) {
	for _, h := range headers {
		c.quantify(h.def, func(*core.Meta) bool { return true })
	}
	c.finish()
	for _, h := range headers {
		h.def.TypeParams = slices.Concat(h.def.TypeParams, c.quoted)
	}
	for _, h := range headers {
		c.closeOverTypes(h.def)
		requireTriggersCover(h.def)
	}
}

// quantify makes a new 'a of each open part of a signature that is the definition's own.
func (c *checker) quantify(def *core.Def, own func(*core.Meta) bool) {
	holds(def.Type, func(t core.Type) bool {
		if meta := unsolved(t); meta != nil && own(meta) {
			v := &core.TypeVar{Binder: core.Binder{Name: c.unusedTypeName(), Span: def.Span}, Passing: core.Implicit}
			v.Eq = slices.ContainsFunc(c.needEq, func(needed typeAt) bool {
				return holds(needed.Type, func(part core.Type) bool { return unsolved(part) == meta })
			})
			meta.Solution, c.quoted = v, append(c.quoted, v)
		}
		return false
	})
}

func (c *checker) unusedTypeName() string {
	for i := 0; ; i++ {
		name := "'" + string(rune('a'+i%26))
		if i >= 26 {
			name += strconv.Itoa(i / 26)
		}
		if !slices.ContainsFunc(c.quoted, func(v *core.TypeVar) bool { return v.Name == name }) {
			return name
		}
	}
}

// closeOverTypes gives a definition's recursive calls and local functions the type arguments that
// were not known while it was read, and finds whether it is sensitive to them.
func (c *checker) closeOverTypes(def *core.Def) {
	if len(def.TypeParams) == 0 && len(def.Group) < 2 {
		return
	}
	def.TypeSensitive = def.Body == nil || isTypeSensitive(def.Body)
	for _, member := range def.Group {
		def.TypeSensitive = def.TypeSensitive || isTypeSensitive(member.Body)
	}
	substituted := map[*core.TypeVar]bool{}
	closer := core.Inspector{
		Term: func(t core.Term) {
			switch t := t.(type) {
			case *core.Where:
				for _, v := range t.Subst.TypeVars {
					substituted[v] = true
				}
			case *core.LetRec:
				for _, local := range t.Defs {
					c.closeLocal(def, local)
				}
			case *core.Global:
				c.closeCall(def, t)
			default:
			}
		},
		Type: func(t core.Type) {
			if v, ok := t.(*core.TypeVar); ok && !substituted[v] && !slices.Contains(def.TypeParams, v) {
				panic(diag.New(diag.Type, def.Span, "the type of `%s` involves `%s`, which is another function's parameter", def.Name, v.Name).
					Hint("write out its signature"))
			}
		},
	}
	closer.VisitDef(def)
	for _, pattern := range slices.Concat(def.Triggers...) {
		closer.VisitTerm(pattern)
	}
}

// closeLocal gives a local recursive function the type parameters of the definition around it.
func (c *checker) closeLocal(def, local *core.Def) {
	if !c.owns(local) {
		return // it stands in another declaration's type, which gave it all that it needs
	}
	// It is verified on a path, and the path may say anything of the types.
	own := slices.DeleteFunc(slices.Clone(local.TypeParams), func(v *core.TypeVar) bool { return slices.Contains(def.TypeParams, v) })
	local.TypeParams = slices.Concat(def.TypeParams, own)
	local.TypeSensitive = len(local.TypeParams) > 0
}

func (c *checker) closeCall(def *core.Def, call *core.Global) {
	callee := call.Def
	if callee.Role == core.Nested && c.owns(callee) {
		c.closeLocal(def, callee)
		call.TypeArgs = core.TypesOf(callee.TypeParams)
	}
	if !slices.Contains(def.Group, callee) {
		return
	}
	call.TypeArgs = append(call.TypeArgs, core.TypesOf(callee.TypeParams[len(call.TypeArgs):])...)
	// In a polymorphic local function, a type variable stands for the types of its uses.
	for _, arg := range slices.Concat(call.TypeArgs, substitutedFor(call.TypeArgs, def.Body)) {
		isVar := func(t core.Type) bool {
			_, ok := core.Shape(t).(*core.TypeVar)
			return ok
		}
		if !isVar(arg) && (callee == def || holds(arg, isVar)) {
			refusePolymorphicRecursion(call, arg)
		}
	}
}

func refusePolymorphicRecursion(call *core.Global, arg core.Type) {
	panic(diag.New(diag.Unsupported, call.Span, "`%s` is called at the type `%s` within its own definition", call.Def.Name, core.Show(arg)).
		Note("Polymorphic recursion is not supported: a recursive call passes its type parameters on unchanged."))
}

// requireTriggersCover refuses a pattern that could not tell what to give the lemma.
func requireTriggersCover(def *core.Def) {
	params, _ := def.Signature()
	for _, trigger := range def.Triggers {
		for _, param := range params {
			if core.Shape(param.Type) != core.Unit && !slices.ContainsFunc(trigger, func(t core.Term) bool { return core.Mentions(t, param) }) {
				panic(diag.New(diag.Type, trigger[0].At(), "this pattern does not mention `%s`, so it could never fire", param.Name).
					Hint("a pattern must mention every parameter; give several terms as `[SMTPat a; SMTPat b]`"))
			}
		}
	}
}
