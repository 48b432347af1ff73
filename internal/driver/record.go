package driver

import (
	"encoding/json"
	"slices"

	"dm4f/internal/cache"
	"dm4f/internal/load"
	"dm4f/internal/report"
	"dm4f/internal/source"
)

// A module that was verified without a remark, as were all that it imports, leaves a record. The next run
// skims the files first: it reads each one, and finds its recorded imports just as a real load would. Where
// that leads to the same texts at the same paths, the record goes in the report and the module is not even
// parsed, unless a module that has changed imports it.

// A record is what a module adds to a report.
type record struct {
	// Text is the hash of the module's own text. Sources covers its imports too, at any remove.
	Text, Sources cache.Key
	Imports       []string
	Definitions   []entry
	Axioms        []entry
}

// An entry is a definition or an axiom in a record.
type entry struct {
	Name    string `json:"n"`
	Start   int32  `json:"s"`
	End     int32  `json:"e"`
	Assumed bool   `json:"a,omitempty"`
}

// sources holds a hash for each module that is fit for a record, of the paths and texts that it is made from.
type sources map[*load.Module]cache.Key

// add hashes a module, unless it has problems or an import that is not in s.
func (s sources) add(m *load.Module, text cache.Key) (fit bool) {
	input := digest{}.text(m.File.Path).key(text)
	for _, imported := range m.Imported {
		theirs, fit := s[imported.Module]
		if !fit && !imported.Module.Standard {
			return false
		}
		input = input.text(imported.Name).text(imported.Module.File.Path).key(theirs)
	}
	if len(m.Problems) > 0 {
		return false
	}
	s[m] = input.sum()
	return true
}

func textKey(file *source.File) cache.Key { return digest(file.Text).sum() }

func (r *run) recordKey(file *source.File) cache.Key {
	return digest{}.text("record").key(r.setting).text(file.Path).sum()
}

// A skimmed module is one whose record still holds.
type skimmed struct {
	*load.Module
	record *record
}

// skim finds the modules whose records still hold, and gives the paths that need a real load.
func (r *run) skim() (stale []string) {
	records, holding := map[*source.File]*record{}, sources{}
	loader := &load.Loader{Include: r.options.Include, Overlay: r.options.Overlay}
	loader.Skim = func(file *source.File) []string {
		var found record
		if json.Unmarshal(r.prover.Cache.Get(r.recordKey(file)), &found) != nil || found.Text != textKey(file) {
			return nil
		}
		records[file] = &found
		return found.Imports
	}
	loader.Loaded = func(m *load.Module) {
		if found := records[m.File]; found != nil && holding.add(m, found.Text) && holding[m] == found.Sources {
			r.skimmed[m.Identity] = skimmed{m, found}
		} else {
			delete(holding, m)
		}
	}
	return slices.DeleteFunc(slices.Clone(r.options.Paths), func(path string) bool {
		m, _ := loader.Load(path) // the real load reports an error
		_, holds := holding[m]
		return holds
	})
}

// isAliased reports whether links led the skim and the real load to one file by two paths. What such a
// module is called, and where its imports are looked for, depends on which path a full load meets first.
func (r *run) isAliased() bool {
	return slices.ContainsFunc(r.modules, func(m *module) bool {
		s, both := r.skimmed[m.Identity]
		return both && s.File.Path != m.File.Path
	})
}

// addSkimmed puts in the report the modules that only the skim has met.
func (r *run) addSkimmed() {
	for _, m := range r.modules {
		delete(r.skimmed, m.Identity)
	}
	for _, s := range r.skimmed {
		span := func(e entry) source.Span { return source.Span{File: s.File, Start: e.Start, End: e.End} }
		r.report.Files = append(r.report.Files, s.File)
		for _, e := range s.record.Definitions {
			definition := report.Definition{Name: e.Name, Span: span(e), Status: report.Verified, Cached: true}
			if e.Assumed {
				definition.Status = report.Assumed
			}
			r.report.Definitions = append(r.report.Definitions, definition)
		}
		for _, e := range s.record.Axioms {
			r.report.Axioms = append(r.report.Axioms, report.Axiom{Name: e.Name, Span: span(e)})
		}
	}
}

// keepRecord leaves a record of what a module added to the report, if it is fit for one.
func (r *run) keepRecord(m *module, fit sources, definitions []report.Definition, axioms []report.Axiom) {
	kept := record{Text: textKey(m.File)}
	if slices.ContainsFunc(m.tasks, func(t *task) bool { return !t.isClean() }) || !fit.add(m.Module, kept.Text) {
		return
	}
	kept.Sources = fit[m.Module]
	if s, holds := r.skimmed[m.Identity]; holds && s.record.Sources == kept.Sources {
		return
	}
	for _, imported := range m.Imported {
		kept.Imports = append(kept.Imports, imported.Name)
	}
	for _, d := range definitions {
		kept.Definitions = append(kept.Definitions, entry{d.Name, d.Span.Start, d.Span.End, d.Status == report.Assumed})
	}
	for _, a := range axioms {
		kept.Axioms = append(kept.Axioms, entry{Name: a.Name, Start: a.Span.Start, End: a.Span.End})
	}
	if data, err := json.Marshal(kept); err == nil {
		r.prover.Cache.Put(r.recordKey(m.File), data)
	}
}
