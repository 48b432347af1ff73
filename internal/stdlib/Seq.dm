// Finite sequences with checked indices. Two are `==` when they have the same elements in order.
module Seq

// A sequence of values.
assume type t (a:Type)

// The number of elements.
assume val length : #a:Type -> s:t a -> nat

// The element at a position, counted from zero.
assume val index : #a:Type -> s:t a -> i:nat{i < length s} -> a

// The sequence with no elements.
assume val empty : #a:Type -> t a

// A sequence of `n` copies of `x`.
assume val create : #a:Type -> n:nat -> x:a -> t a

// The sequence with the element at `i` replaced.
assume val upd : #a:Type -> s:t a -> i:nat{i < length s} -> x:a -> t a

// One sequence after another.
assume val append : #a:Type -> s1:t a -> s2:t a -> t a

// The elements from position `i` up to, but not including, position `j`.
assume val slice : #a:Type -> s:t a -> i:nat -> j:nat{i <= j /\ j <= length s} -> t a
