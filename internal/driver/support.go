package driver

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"dm4f/core"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

// With Options.Only, the report leaves out the declarations that the named one rests on: its support.
// They are proved all the same, and whatever among them has no proof is listed as an axiom.

// proveSupport finds the support of the tasks to report on, and proves it.
func (r *run) proveSupport() {
	s := &supportSearch{run: r, seen: map[any]bool{}}
	for _, t := range r.tasks {
		s.add(t)
	}
	reported := len(s.found)
	for i := 0; i < len(s.found); i++ {
		s.visitDecl(s.found[i].decl)
	}
	r.support = s.found[reported:]
	var group errgroup.Group
	group.SetLimit(r.options.Jobs)
	for _, t := range r.support {
		group.Go(func() error {
			r.prove(t)
			return nil
		})
	}
	_ = group.Wait() // a task keeps its own error
}

// addSupport lists what a declaration that is not reported on takes on trust, or the whole of it if it is not proved.
func (r *run) addSupport(t *task) {
	if status := t.status(); status == report.Verified || status == report.Assumed {
		r.addAxioms(t)
		return
	}
	for _, definition := range t.definitions() {
		r.report.Axioms = append(r.report.Axioms, report.Axiom{Name: definition.Name, Span: definition.Span})
	}
}

// A supportSearch follows every mention of a definition, a type or an effect to its declaration.
type supportSearch struct {
	run   *run
	found []*task
	seen  map[any]bool
}

func (s *supportSearch) isNew(key any) bool {
	seen := s.seen[key]
	s.seen[key] = true
	return !seen
}

func (s *supportSearch) add(t *task) {
	if s.isNew(t) {
		s.found = append(s.found, t)
	}
}

// addAt adds the declaration that holds a place. The standard library has none, as it is trusted.
func (s *supportSearch) addAt(at source.Span) {
	if at.IsZero() || !s.isNew(at) {
		return
	}
	for _, m := range s.run.modules {
		if m.File != at.File {
			continue
		}
		if i := slices.IndexFunc(m.all, func(t *task) bool { return t.decl.Extent.Contains(at) }); i >= 0 {
			s.add(m.all[i])
		}
	}
}

func (s *supportSearch) inspector() core.Inspector {
	return core.Inspector{Term: s.visitTerm, Type: s.visitType}
}

func (s *supportSearch) visitDecl(decl *core.Decl) {
	// A lemma with a pattern can act without being named.
	for _, def := range slices.Concat(decl.Defs, decl.Lemmas) {
		s.visitDef(def)
	}
}

func (s *supportSearch) visitDef(def *core.Def) {
	if def == nil || !s.isNew(def) {
		return
	}
	if owner, ours := s.run.owners.Load(def); ours {
		s.add(owner.(*task))
	} else {
		s.addAt(def.Span)
	}
	s.inspector().VisitDef(def)
}

func (s *supportSearch) visitTerm(t core.Term) {
	switch t := t.(type) {
	case *core.Global:
		s.visitDef(t.Def)
	case *core.Construct:
		if t.Con != nil {
			s.addAt(t.Con.Decl.Span)
		}
	case *core.Do:
		s.visitEffect(t.Effect)
	case *core.Reflect:
		s.visitEffect(t.Effect)
	default:
	}
}

func (s *supportSearch) visitType(t core.Type) {
	switch t := t.(type) {
	case *core.Named:
		if s.isNew(t.Decl) {
			s.addAt(t.Decl.Span)
			for _, con := range t.Decl.Constructors {
				for _, field := range con.Fields {
					s.inspector().VisitType(field.Type)
				}
			}
		}
	case *core.Alias:
		if len(t.Args)+len(t.Values) == 0 && s.isNew(t) {
			s.inspector().VisitType(t.Expansion)
		}
	case *core.Refined:
		s.addAt(t.Prop.At()) // an abbreviation answers for the safety of its own refinement
	case *core.Arrow:
		s.visitEffect(t.Result.Effect)
	case *core.Repr:
		s.visitEffect(t.Comp.Effect)
	default:
	}
}

func (s *supportSearch) visitEffect(instance *core.Instance) {
	if instance != nil {
		s.addAt(instance.Effect.Span)
		s.visitDef(instance.Effect.Return)
		s.visitDef(instance.Effect.Bind)
	}
}
