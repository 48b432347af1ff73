package wp

import (
	"slices"

	"dm4f/smt"
)

const (
	// Up to maxShapes alternatives are kept apart by all their constructors, and more only by the outermost.
	maxShapes = 4
	// More than maxConstructors become one term.
	maxConstructors = 8
)

// join is the value that is a where cond holds, and b elsewhere.
func (m *machine) join(cond *smt.Term, a, b value) value {
	if a == b {
		return a
	}
	if mergeable(a, b, true) {
		return m.merge(cond, a, b)
	}
	left, right := m.alternatives(a), slices.Clone(m.alternatives(b))
	alts := make([]alt, 0, len(left)+len(right))
	for _, l := range left {
		i := slices.IndexFunc(right, func(r alt) bool { return mergeable(l.value, r.value, true) })
		if i < 0 {
			alts = append(alts, alt{m.And(cond, l.guard), l.value})
			continue
		}
		alts = append(alts, alt{m.Ite(cond, l.guard, right[i].guard), m.merge(cond, l.value, right[i].value)})
		right = slices.Delete(right, i, i+1)
	}
	for _, r := range right {
		alts = append(alts, alt{m.And(m.Not(cond), r.guard), r.value})
	}
	if len(alts) > maxShapes {
		alts = m.coarsen(alts)
	}
	if len(alts) == 2 {
		alts[1].guard = m.Not(alts[0].guard)
	}
	return oneOf(alts)
}

func (m *machine) alternatives(v value) []alt {
	if u, ok := v.(*union); ok {
		return u.alts
	}
	return []alt{{m.True(), v}}
}

// coarsen merges the alternatives that have the same outermost constructor, or all that can be terms if they are still many.
func (m *machine) coarsen(alts []alt) []alt {
	gather := func(alts []alt, fit func(a, b value) bool, merge func(cond *smt.Term, a, b value) value) []alt {
		var kept []alt
		for _, next := range alts {
			if i := slices.IndexFunc(kept, func(k alt) bool { return fit(k.value, next.value) }); i >= 0 {
				kept[i] = alt{m.Or(kept[i].guard, next.guard), merge(kept[i].guard, kept[i].value, next.value)}
			} else {
				kept = append(kept, next)
			}
		}
		return kept
	}
	alts = gather(alts, func(a, b value) bool { return mergeable(a, b, false) }, m.merge)
	if len(alts) > maxConstructors {
		alts = gather(alts, func(a, b value) bool { return isPlainData(a) && isPlainData(b) }, m.mergeTerms)
	}
	return alts
}

// tagOf is the type that a value is known to have, or nil.
func tagOf(v value) *ty {
	switch v := v.(type) {
	case *sym:
		return v.ty
	case *con:
		return v.ty
	default:
		return nil
	}
}

// isPlainData reports whether v loses nothing by becoming a term.
func isPlainData(v value) bool {
	t := tagOf(v)
	return t != nil && !t.delicate
}

// mergeable reports whether two values, neither a union, can become one. If deep, their inner constructors must agree too.
func mergeable(a, b value, deep bool) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case scalar:
		_, ok := b.(scalar)
		return ok
	case *held:
		b, ok := b.(*held)
		return ok && a.fn == b.fn && slices.EqualFunc(a.args, b.args, func(x, y argument) bool {
			_, isProjection := x.value.(projection)
			return !isProjection || x.value == y.value
		})
	case *sym:
		if b, ok := b.(*sym); ok {
			return !a.ty.delicate || same(a.ty, b.ty)
		}
		_, isCon := b.(*con)
		return isCon && (a.ty.blank.isProduct() || a.ty.isRecursive() && !a.ty.delicate)
	case *con:
		other, ok := b.(*con)
		if !ok {
			_, isSym := b.(*sym)
			return isSym && mergeable(b, a, deep)
		}
		if a.ty.isRecursive() && !a.ty.delicate {
			return true
		}
		return a.ctor == other.ctor && (!deep || slices.EqualFunc(a.fields, other.fields, sameShape))
	default:
		return false
	}
}

// sameShape reports whether merging two fields keeps all that is known of their constructors.
func sameShape(a, b value) bool {
	return a == b || tagOf(a) == nil && !isCon(a) || tagOf(b) == nil && !isCon(b) || !isCon(a) && !isCon(b) || mergeable(a, b, true)
}

func isCon(v value) bool {
	_, ok := v.(*con)
	return ok
}

// merge joins two mergeable values.
func (m *machine) merge(cond *smt.Term, a, b value) value {
	if a == b {
		return a
	}
	switch a := a.(type) {
	case scalar:
		return scalar{m.Ite(cond, a.Term, formula(b))}
	case *held:
		other, _ := b.(*held)
		return m.mergeCalls(cond, a, other)
	default:
	}
	if tag := tagOf(a); !isCon(a) && !isCon(b) || tag.isRecursive() && !tag.delicate || m.readsBetterWhole(a, b) {
		return m.mergeTerms(cond, a, b)
	}
	x, y := m.product(a), m.product(b)
	fields := make([]value, len(x.fields))
	for i := range fields {
		fields[i] = m.join(cond, x.fields[i], y.fields[i])
	}
	return &con{ctor: x.ctor, fields: fields, ty: commonTag(x.ty, y.ty)}
}

func (m *machine) mergeTerms(cond *smt.Term, a, b value) value {
	tag := commonTag(tagOf(a), tagOf(b))
	return &sym{term: m.Ite(cond, m.termOf(a, tag), m.termOf(b, tag)), ty: tag}
}

func commonTag(a, b *ty) *ty {
	switch {
	case a == nil || b == nil:
		return nil
	case same(a, b):
		return a
	case same(a.shape(), b.shape()):
		return a.shape()
	}
	return a.blank
}
