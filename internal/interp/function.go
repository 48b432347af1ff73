package interp

import (
	"slices"

	"dm4f/core"
	"dm4f/internal/source"
	"dm4f/internal/value"
)

// A cursor walks along a function type: through its arrows, and then through the inputs of its effect.
type cursor struct {
	domain *domain
	// contract falls due once inputs are all there, which for a pure one is at once.
	contract *contract
	inputs   []value.Value
}

func cursorAt(d *domain) cursor {
	if _, ok := d.bare().shape.(*core.Repr); ok {
		k := d.bare().rest.(*contract)
		return cursor{domain: k.value, contract: k}
	}
	return cursor{domain: d}
}

// isDue reports whether the cursor stands at the outcome of a contract or an effect.
func (c cursor) isDue() bool { return c.contract != nil && len(c.inputs) == len(c.contract.inputs) }

// promises reports whether the results that follow the cursor have more than a shape to meet.
func (c cursor) promises() bool {
	return c.domain.bare().demand&ofProvider != 0 || c.contract != nil && c.contract.HidesBody()
}

// param is the domain of the next argument, or nil if there is none.
func (c cursor) param() *domain {
	if arrow := c.domain.bare(); arrow.isArrow() && (!c.isDue() || c.contract.Effect == nil) {
		return arrow.inner
	}
	return nil
}

func (m *machine) advance(c cursor, arg value.Value) cursor {
	k := m.contractOf(c.domain.bare(), arg)
	switch {
	case c.contract != nil && !c.isDue():
		return cursor{domain: k.value, contract: c.contract, inputs: append(slices.Clip(c.inputs), arg)}
	case k.Effect != nil || k.HasContract():
		return cursor{domain: k.value, contract: k}
	}
	return cursorAt(k.value)
}

// supply walks along d, taking each argument from next until that gives nil, and telling require of each precondition.
func (m *machine) supply(d *domain, next func(param *domain) value.Value, require func(holds func() bool)) (args []value.Value, end cursor) {
	for end = cursorAt(d); end.param() != nil; {
		arg := next(end.param())
		if arg == nil {
			break
		}
		args, end = append(args, arg), m.advance(end, arg)
		if due := end; due.isDue() && (due.contract.Requires != nil || due.contract.WP != nil) {
			require(func() bool { return m.precondition(due.contract, due.inputs) })
		}
	}
	return args, end
}

// arguments is any arguments that a function of a domain accepts.
func (s *search) arguments(d *domain, room int) []value.Value {
	args, _ := s.m.supply(d, func(param *domain) value.Value { return s.fresh(param, room) }, s.assume)
	return args
}

// misses reports whether work finds that an input does not have its type.
func (m *machine) misses(work func()) bool {
	stopped := m.try(work)
	if stopped != nil && stopped.cause != excluded {
		panic(stopped)
	}
	return stopped != nil
}

// probe stops the run unless a function keeps the promises of its domain on every argument.
// A table that is known only in part was made to keep them, and is checked as it is called.
func (m *machine) probe(fn value.Value, d *domain, provider *site) {
	if d.demand&ofProvider == 0 || isPartial(fn) {
		return
	}
	s, guarded := m.newSearch([]value.Value{fn}), m.check(fn, d, provider)
	var args []value.Value
	switch s.find(func() { args = s.arguments(d, quantifierRoom) }, func() bool {
		return m.misses(func() { m.callAt(trustedSite(), guarded, args...) })
	}) {
	case yes:
		panic(&stop{cause: excluded, message: "a function among the inputs does not have its type"})
	case unknown:
		panic(cannotTell(source.Span{}, "a function among the inputs cannot be shown to have its type"))
	case no:
	}
}

func isPartial(fn value.Value) bool {
	table, ok := fn.(*value.Mapping)
	return ok && table.Kind() == value.TableKind && table.Fallback == nil
}

func trustedSite() *site {
	at := loopedSite(source.Span{}, trusted)
	at.argument = nil
	return at
}

// function is some function that goes on from a cursor, or some result if nothing does.
// One that promises something must find each result when it is called. One that does not may also be a table.
func (s *search) function(at cursor, room int) value.Value {
	param := at.param()
	switch {
	case param == nil:
		return s.fresh(at.domain, room)
	case at.domain.bare().shape.(*core.Arrow).WP:
		return s.wp(param.bare().inner, room)
	case at.promises():
		if !s.isRandom() {
			panic(tooManyValues(source.Span{}))
		}
		return s.newOracle(at)
	case s.isRandom() && !param.holdsFunctions() && s.oneIn(s.m.oracleOdds):
		// A table gives one result on nearly all arguments, which would hide that it was given the wrong one.
		return blankOracle(at, s.size)
	}
	var keys []value.Value
	if !param.holdsFunctions() {
		keys = s.keys(param, room)
	}
	result := func(arg value.Value) value.Value { return s.function(s.m.advance(at, arg), room/2) }
	return value.Table(result(&unknowable{why: "a result's type depends on an argument"}), keys, each(keys, result))
}

// wp is the WP of a computation that fails, or else has up to two outcomes.
func (s *search) wp(outcome *domain, room int) value.Value {
	counts := []int{1, 2, -1, 0}
	if s.isRandom() {
		counts = append(counts, 1, 1, 1, 2)
	}
	count := counts[s.choose(len(counts))]
	if count < 0 {
		return value.Table(value.Bool(false), nil, nil)
	}
	return value.WP(each(make([]int, count), func(int) value.Value { return s.fresh(outcome, room) }))
}

func (d *domain) holdsFunctions() bool {
	switch shape := d.bare().shape.(type) {
	case *core.Arrow, *core.Repr:
		return true
	case *core.Named:
		if shape.Decl.HoldsFunctions {
			return true
		}
	default:
	}
	return slices.ContainsFunc(d.bare().parts, func(part value.Value) bool { return part.(*domain).holdsFunctions() })
}

// An oracle is a random function that makes up each result to meet its contract, and remembers it.
type oracle struct {
	hidden
	at    cursor
	size  int
	known *value.Mapping
}

// A quantifier over its arguments can be decided for a table only, so oracles become rare once a run is undecided.
const (
	oftenOracles = 2
	rareOracles  = 8
)

func blankOracle(at cursor, size int) *oracle {
	return &oracle{at: at, size: size, known: value.NewMapping(value.TableKind, nil, nil, nil)}
}

// newOracle tries one call at once, lest the oracle stand for a function that cannot exist.
func (s *search) newOracle(at cursor) value.Value {
	m := s.m
	made := blankOracle(at, s.size)
	if at.contract == nil {
		s.deferred = append(s.deferred, func() bool {
			args, found := m.draw(s.size, func(own *search) value.Value { return value.Seq(own.arguments(at.domain, s.size)) })
			return !found || !m.misses(func() { m.call(&oracle{at: at, size: s.size, known: made.known}, value.Parts(args)...) })
		})
	}
	return made
}

func (m *machine) consult(o *oracle, arg value.Value) value.Value {
	key := m.key(arg)
	result := o.known.At(key)
	if result == nil {
		result = m.invent(m.advance(o.at, key), o.size)
		o.known = o.known.With(key, result)
	}
	return result
}

func (m *machine) invent(at cursor, size int) value.Value {
	if param := at.param(); param != nil && !at.isDue() && !at.domain.bare().shape.(*core.Arrow).WP && (at.promises() || !param.holdsFunctions()) {
		return blankOracle(at, size)
	}
	result, found := m.draw(size, func(s *search) value.Value {
		v := s.fresh(at.domain, size)
		if at.isDue() {
			s.assume(func() bool { return m.allows(at.contract, at.inputs, v) })
		}
		return v
	})
	if !found {
		panic(&stop{cause: excluded, message: "no result was found for a function among the inputs"})
	}
	return result
}

// draw is a random value that meets whatever describe assumes of it.
func (m *machine) draw(size int, describe func(*search) value.Value) (v value.Value, found bool) {
	s := m.randomSearch(size)
	if s.find(func() { v = describe(s) }, func() bool { return true }) != yes {
		m.unknown = s.obstacle
		return nil, false
	}
	return m.rebuilt(v, func(fn value.Value) value.Value { return fn }), true
}

// frozen is v with each oracle replaced by the table of what it has said so far.
func (m *machine) frozen(v value.Value) value.Value {
	return m.rebuilt(v, func(fn value.Value) value.Value {
		if o, ok := fn.(*oracle); ok {
			return m.frozen(o.known)
		}
		return fn
	})
}
