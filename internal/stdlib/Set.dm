// Sets, which may be infinite. Two are `==` when they have the same members.
module Set

// A set of values.
assume type t (a:eqtype)

// The set with no members.
assume val empty : #a:eqtype -> t a

// Whether a value is a member.
assume val mem : #a:eqtype -> x:a -> s:t a -> bool

// The set with one more member.
assume val add : #a:eqtype -> x:a -> s:t a -> t a

// The set without one member.
assume val remove : #a:eqtype -> x:a -> s:t a -> t a

// The set of one value.
let singleton (#a:eqtype) (x:a) : t a = add x empty

// The members of either set.
assume val union : #a:eqtype -> s1:t a -> s2:t a -> t a

// The members of both sets.
assume val intersect : #a:eqtype -> s1:t a -> s2:t a -> t a

// Whether every member of the first set is one of the second.
assume val subset : #a:eqtype -> s1:t a -> s2:t a -> bool
