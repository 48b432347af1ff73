// Finite sequences with checked indices. Two are `==` when they have the same elements in order.
module Seq

// A sequence of values.
assume type t (a:Type)

// The number of elements.
assume val length : #a:Type -> s:t a -> nat

// The element at a position, counted from zero.
assume val index : #a:Type -> s:t a -> i:nat{i < length s} -> a

// The sequence with no elements.
assume val empty : #a:Type -> r:t a{length r = 0}

// A sequence of `n` copies of `x`.
assume val create : #a:Type -> n:nat -> x:a
  -> r:t a{length r = n /\ (forall (i:nat). {:pattern index r i} i < n ==> index r i == x)}

// The sequence with the element at `i` replaced.
assume val upd : #a:Type -> s:t a -> i:nat{i < length s} -> x:a
  -> r:t a{length r = length s
    /\ index r i == x
    /\ (forall (j:nat). {:pattern index r j \/ index s j} j < length s /\ j <> i ==> index r j == index s j)}

// One sequence after another.
assume val append : #a:Type -> s1:t a -> s2:t a
  -> r:t a{length r = length s1 + length s2
    /\ (forall (i:nat). {:pattern index r i}
      i < length r ==> index r i == (if i < length s1 then index s1 i else index s2 (i - length s1)))}

// The elements from position `i` up to, but not including, position `j`.
assume val slice : #a:Type -> s:t a -> i:nat -> j:nat{i <= j /\ j <= length s}
  -> r:t a{length r = j - i
    /\ (forall (k:nat). {:pattern index r k} k < j - i ==> index r k == index s (i + k))}
