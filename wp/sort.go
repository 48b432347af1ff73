package wp

import (
	"dm4f/core"
	"dm4f/smt"
)

func (m *machine) sortOf(t *ty) *smt.Sort {
	if t = t.blank; t.sort != nil {
		return t.sort
	}
	switch {
	case t.isData():
		t.sort = m.DataSort(t.hint())
		for _, ctor := range t.constructors() {
			fields := m.blankFields(t, ctor)
			sorts := make([]*smt.Sort, len(fields))
			for i, field := range fields {
				sorts[i] = m.sortOf(field)
			}
			name := "tuple"
			if ctor != nil {
				name = ctor.Name
			}
			m.AddConstructor(t.sort, name, sorts...)
		}
	case t.kind == arrowKind:
		t.sort = m.FuncSort(m.sortOf(t.args[0]), m.sortOf(t.args[1]))
	case t.decl.Kind == core.MapType:
		t.sort = m.ArraySort(m.sortOf(t.args[0]), m.sortOf(t.args[1]))
	case t.decl.Kind == core.SetType:
		t.sort = m.ArraySort(m.sortOf(t.args[0]), m.BoolSort())
	default:
		t.sort = m.OpaqueSort(t.hint())
	}
	return t.sort
}

func (t *ty) hint() string {
	switch {
	case t.decl != nil:
		return t.decl.QualifiedName()
	case t.written != nil:
		return core.Show(t.written)
	}
	return "tuple"
}

// smtConstructor is the solver's form of a constructor of t.
func (m *machine) smtConstructor(t *ty, ctor *core.Constructor) *smt.Constructor {
	if ctor == nil {
		return m.sortOf(t).Constructors[0]
	}
	return m.sortOf(t).Constructors[ctor.Index]
}
