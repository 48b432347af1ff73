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

// Whether there are no members.
let is_empty (#a:eqtype) (s:t a) : bool = subset s empty

// Whether two sets have the same members. Unlike `==`, it can steer code.
let equal (#a:eqtype) (s1 s2:t a) : bool = subset s1 s2 && subset s2 s1

// Whether no value is in both sets.
let disjoint (#a:eqtype) (s1 s2:t a) : bool = is_empty (intersect s1 s2)

// The set of a list's elements.
let rec of_list (#a:eqtype) (l:list a) : t a =
  match l with | [] -> empty | x :: rest -> add x (of_list rest)
