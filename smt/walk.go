package smt

// A Walker visits each distinct term once, however many times it is asked.
type Walker struct{ seen byTerm[bool] }

// NewWalker returns a walker that has seen nothing.
func (b *Builder) NewWalker() *Walker { return &Walker{} }

// Walk visits the sub-terms of t that are new to w, children first, also under binders and in
// triggers. visit may build terms and walk them.
func (w *Walker) Walk(t *Term, visit func(*Term)) {
	if w.seen.get(t) {
		return
	}
	w.seen.set(t, true)
	for _, arg := range t.Args {
		w.Walk(arg, visit)
	}
	visit(t)
}

// Mentions reports whether part, which is closed, occurs in t.
func (b *Builder) Mentions(t, part *Term) bool {
	var searched map[*Term]bool
	var search func(t *Term) bool
	search = func(t *Term) bool {
		if t.ID <= part.ID || t.newest < part.newest {
			return t == part
		}
		return memoized(&searched, t, func() bool {
			for _, arg := range t.Args {
				if search(arg) {
					return true
				}
			}
			return false
		})
	}
	return search(t)
}

// usedVariables tells which of the nearest count variables that are bound outside the terms occur in them.
func usedVariables(count int, terms ...*Term) []bool {
	used := make([]bool, count)
	missing := count
	seen := map[placed]bool{}
	var visit func(t *Term, depth int)
	visit = func(t *Term, depth int) {
		if missing == 0 || int(t.loose) <= depth || seen[placed{t, depth}] {
			return
		}
		seen[placed{t, depth}] = true
		if i := t.Index - depth; t.Op == OpBound && i < count && !used[i] {
			used[i] = true
			missing--
		}
		for _, arg := range t.Args {
			visit(arg, depth+len(t.Vars))
		}
	}
	for _, t := range terms {
		visit(t, 0)
	}
	return used
}
