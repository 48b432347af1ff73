package smt

// A state is what the prover knows on the current path. It can be wound back to any checkpoint.
type state struct {
	known         byTerm[*knowledge]
	trail         []change
	facts         []fact  // what may say more once more is known
	bounded       []*Term // the keys of bounds, in the order in which they were narrowed
	universals    []*Term // the facts that are quantified
	contradictory bool
	version       int // changes whenever anything else does
}

// knowledge is about one term. It is replaced, never changed.
type knowledge struct {
	truth    *Term        // the literal that a formula equals
	rewrite  *Term        // an equal and simpler term
	madeBy   *Constructor // of a datatype's value
	bounds   interval     // of a key: an atom, or a sum in lowest terms with no constant
	keys     *keyList     // the bounded sums in which an atom occurs
	waiting  *factList    // the compound facts that may say more once a formula is decided
	excluded int          // how many constructors are known not to have made it
	settled  bool         // as a fact, the term has nothing more to give
}

type keyList struct {
	key  *Term
	next *keyList
}

type factList struct {
	fact
	next *factList
}

type change struct {
	term *Term
	old  *knowledge
}

// A fact gives a truth value to a formula that is not a negation.
type fact struct {
	term  *Term
	holds bool
}

type checkpoint struct {
	trail, facts, bounded, universals int
	contradictory                     bool
}

func (s *state) checkpoint() checkpoint {
	return checkpoint{len(s.trail), len(s.facts), len(s.bounded), len(s.universals), s.contradictory}
}

func (s *state) restore(to checkpoint) {
	for i := len(s.trail) - 1; i >= to.trail; i-- {
		s.known.set(s.trail[i].term, s.trail[i].old)
	}
	s.trail, s.facts, s.bounded = s.trail[:to.trail], s.facts[:to.facts], s.bounded[:to.bounded]
	s.universals, s.contradictory = s.universals[:to.universals], to.contradictory
	s.version++
}

func (s *state) about(t *Term) knowledge {
	if k := s.known.get(t); k != nil {
		return *k
	}
	return knowledge{}
}

// learn returns a copy of the knowledge about t, which is now in force, for the caller to add to.
func (s *state) learn(t *Term) *knowledge {
	k := s.about(t)
	s.trail = append(s.trail, change{t, s.known.get(t)})
	s.known.set(t, &k)
	s.version++
	return &k
}

// recalled is the literal that the formula t is known to equal, or else t.
func (s *state) recalled(t *Term) *Term {
	if k := s.known.get(t); k != nil && k.truth != nil {
		return k.truth
	}
	return t
}
