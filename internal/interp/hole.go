package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// A hole is a value of a domain about which a search has decided only what it was asked.
type hole struct {
	hidden
	search *search
	domain *domain
	// value is nil until the outermost form is decided. Its parts may be holes.
	value value.Value
	// room bounds the size of the value.
	room int
	// within is set for a tuple that is a field of a recursive type, and holds more of that type.
	within *core.TypeDecl

	numbering       numbering
	low, high       int64
	atMost, atLeast []link
	// unlike lists the collections that this one is known to differ from.
	unlike []value.Value
}

// fresh is any value of a domain.
func (s *search) fresh(d *domain, room int) value.Value {
	m := s.m
	m.spend(1)
	numbered, low := notNumbered, int64(0)
	switch shape := d.shape.(type) {
	case nil:
		return &unknowable{why: "a quantifier ranges over a type that is not known here"}
	case *core.Meta:
		return s.fresh(d.inner, room)
	case *core.Refined:
		v := s.fresh(d.inner, room)
		s.assume(func() bool { return m.truth(m.call(d.rest, v)) })
		return v
	case core.Base:
		switch shape {
		case core.Unit:
			return value.Unit()
		case core.Int:
			numbered, low = asInteger, -endless
		case core.String:
			numbered = asString
		default:
		}
	default:
		if d.elementName() != "" {
			numbered = asElement
		}
	}
	h := &hole{search: s, domain: d, room: room, numbering: numbered, low: low, high: endless}
	s.holes = append(s.holes, h)
	return h
}

// elementName is the name of a type whose values are opaque, and empty for any other.
func (d *domain) elementName() string {
	switch shape := d.shape.(type) {
	case *core.TypeVar:
		return shape.Name
	case *core.Named:
		if shape.Decl.Kind == core.Abstract {
			return shape.Decl.QualifiedName()
		}
	default:
	}
	return ""
}

// settled looks through a hole that has been filled.
func settled(v value.Value) value.Value {
	switch open := v.(type) {
	case *hole:
		if open.value != nil {
			return open.value
		}
	case shifted:
		if open.hole.value != nil {
			return value.Small(open.hole.low + open.by)
		}
	}
	return v
}

// force is v with its outermost form decided.
func (m *machine) force(v value.Value) value.Value {
	switch open := v.(type) {
	case *hole:
		if open.value == nil {
			open.fill()
		}
		return open.value
	case shifted:
		m.force(open.hole)
		return settled(v)
	case *formula:
		return m.compute(open, m.force)
	case *lazyProp:
		return m.force(m.call(open.thunk))
	case *unknowable:
		panic(cannotTell(source.Span{}, open.why))
	}
	return v
}

func (h *hole) fill() {
	s := h.search
	if h.numbering != notNumbered {
		h.pin()
		return
	}
	switch shape := h.domain.shape.(type) {
	case *core.Tuple:
		h.build(nil)
	case *core.Named:
		if shape.Decl.Kind == core.Data {
			h.build(h.constructor(shape.Decl))
			return
		}
		s.leaveOut()
		h.value = h.collection(shape.Decl.Kind)
		for _, other := range h.unlike {
			s.assume(func() bool { return !s.m.equal(h.value, other) })
		}
	case *core.Arrow, *core.Repr:
		s.leaveOut()
		h.value = s.function(cursorAt(h.domain), h.room)
	default:
		h.value = value.Bool(s.choose(2) == 1)
	}
}

// splitOnEquality is for a hole that is compared with a value. Data is opened as far as that value goes,
// which needs no bound on its size. A collection is either that very one or some other.
func (m *machine) splitOnEquality(a, b value.Value) (same, decided bool) {
	h, open := a.(*hole)
	if _, also := b.(*hole); !open || also && h.search != m.search {
		h, open = b.(*hole)
		b = a
	}
	if !open {
		return false, false
	}
	named, isNamed := h.domain.shape.(*core.Named)
	switch {
	case !isNamed:
	case named.Decl.Kind == core.Data:
		if b.Kind() == value.DataKind {
			h.build(named.Decl.Constructors[h.search.choose(len(named.Decl.Constructors))])
		}
	case h.search == m.search || !hasHoles(b):
		return h.becomes(m.force(b)), true
	}
	return false, false
}

// becomes splits the cases of a collection into the one where it is other, and the rest.
func (h *hole) becomes(other value.Value) bool {
	s, m := h.search, h.search.m
	if h.value != nil {
		return m.equal(h.value, other)
	}
	if slices.ContainsFunc(h.unlike, func(v value.Value) bool { return m.equal(v, other) }) {
		return false
	}
	if s.choose(2) == 1 {
		h.unlike = append(h.unlike, other)
		return false
	}
	h.value = other
	s.assume(func() bool {
		return !m.misses(func() { m.check(other, h.domain, loopedSite(source.Span{}, admitted)) })
	})
	return true
}

// constructor chooses how to build a value. Without room, only the constructors that end soonest are left.
func (h *hole) constructor(decl *core.TypeDecl) *core.Constructor {
	s, all := h.search, decl.Constructors
	if !decl.Recursive {
		return all[s.choose(len(all))]
	}
	lowest := slices.Min(each(all, s.m.height))
	var ending, growing []*core.Constructor
	for _, con := range all {
		if s.m.height(con) == lowest || !hasRecursiveField(con) {
			ending = append(ending, con)
		} else {
			growing = append(growing, con)
		}
	}
	if len(growing) == 0 {
		return all[s.choose(len(all))]
	}
	if h.room <= 0 {
		s.leaveOut()
		return ending[s.choose(len(ending))]
	}
	// Ending first with a chance of one in room+1 makes every length of a list as likely.
	if s.oneIn(h.room + 1) {
		return ending[s.choose(len(ending))]
	}
	return growing[s.choose(len(growing))]
}

func hasRecursiveField(con *core.Constructor) bool {
	found := false
	for _, field := range con.Fields {
		core.Inspector{Type: func(t core.Type) {
			named, ok := t.(*core.Named)
			found = found || ok && named.Decl.Recursive
		}}.VisitType(core.Shape(field.Type))
	}
	return found
}

// height is how deep the shallowest value that a constructor builds is.
func (m *machine) height(con *core.Constructor) int {
	if m.heights[con] == 0 {
		m.heights[con] = heightWithin(con, nil)
	}
	return m.heights[con]
}

func heightWithin(con *core.Constructor, open []*core.TypeDecl) int {
	const bottomless = 1 << 20
	open = append(slices.Clip(open), con.Decl)
	var of func(t core.Type) int
	of = func(t core.Type) int {
		switch t := core.Shape(t).(type) {
		case *core.Tuple:
			return slices.Max(each(t.Elems, of))
		case *core.Named:
			if slices.Contains(open, t.Decl) {
				return bottomless
			}
			if t.Decl.Recursive {
				return slices.Min(each(t.Decl.Constructors, func(c *core.Constructor) int { return heightWithin(c, open) }))
			}
			if len(t.Decl.Constructors) == 1 && len(t.Args) > 0 {
				return slices.Max(each(t.Args, of))
			}
		default:
		}
		return 0
	}
	height := 0
	for _, field := range con.Fields {
		height = max(height, of(field.Type))
	}
	return height + 1
}

// build fills a hole with a constructor, or a tuple if con is nil, whose fields are new holes.
func (h *hole) build(con *core.Constructor) {
	s, own, room := h.search, h.within, h.room
	var types []core.Type
	if con == nil {
		types = h.domain.shape.(*core.Tuple).Elems
	} else if types = each(con.Fields, func(field *core.Var) core.Type { return field.Type }); con.Decl.Recursive {
		own, room = con.Decl, room-1
	}
	// Parts of a recursive value's own type share its room, and the others get half.
	sharers := 0
	for _, t := range types {
		if holdsDirectly(t, own) {
			sharers++
		}
	}
	fields := make([]value.Value, len(types))
	for i, t := range types {
		share, shares := h.room, holdsDirectly(t, own)
		if shares {
			share = s.share(room, sharers)
			room, sharers = room-share, sharers-1
		} else if own != nil {
			share /= 2
		}
		fields[i] = s.fresh(s.m.partDomain(h.domain, con, fields[:i]), share)
		if part, open := fields[i].(*hole); open && shares {
			part.within = own
		}
	}
	h.value = value.Data(con, fields...)
}

// holdsDirectly reports whether t is the declared type, or a tuple with that in it.
func holdsDirectly(t core.Type, decl *core.TypeDecl) bool {
	switch t := core.Shape(t).(type) {
	case *core.Named:
		return t.Decl == decl
	case *core.Tuple:
		return slices.ContainsFunc(t.Elems, func(elem core.Type) bool { return holdsDirectly(elem, decl) })
	default:
		return false
	}
}

// share is the room for the first of some parts. At random it is often all or nothing, so that trees are deep as well as wide.
func (s *search) share(room, parts int) int {
	if parts == 1 || room <= 0 || !s.isRandom() {
		return room / parts
	}
	d := draw(s.next(1).seed)
	if d.below(2) == 0 {
		return room * int(d.below(2))
	}
	return int(d.below(room + 1))
}

func (h *hole) collection(kind core.TypeKind) value.Value {
	s, d := h.search, h.domain
	if kind == core.SeqType {
		elems := make([]value.Value, s.choose(max(h.room, 0)+1))
		for i := range elems {
			elems[i] = s.fresh(d.part(0), h.room/2)
		}
		return value.Seq(elems)
	}
	keys := s.keys(d.part(0), h.room)
	if kind == core.SetType {
		return value.Set(false, keys)
	}
	entry := func(value.Value) value.Value { return s.fresh(d.part(1), h.room/2) }
	return value.Map(entry(nil), keys, each(keys, entry))
}

// keys picks a few values of a domain.
func (s *search) keys(d *domain, room int) []value.Value {
	most := 1
	if s.isRandom() {
		most = min(max(room, 0), 6)
	}
	keys := make([]value.Value, s.choose(most+1))
	for i := range keys {
		keys[i] = s.m.key(s.fresh(d, room/2))
	}
	return keys
}
