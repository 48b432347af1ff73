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

// The sequence of one element.
let singleton (#a:Type) (x:a) : t a = create 1 x

// The sequence with one more element at its start.
let cons (#a:Type) (x:a) (s:t a) : t a = append (singleton x) s

// The sequence with one more element at its end.
let snoc (#a:Type) (s:t a) (x:a) : t a = append s (singleton x)

// The first element.
let head (#a:Type) (s:t a{length s > 0}) : a = index s 0

// All but the first element.
let tail (#a:Type) (s:t a{length s > 0}) : t a = slice s 1 (length s)

// The last element.
let last (#a:Type) (s:t a{length s > 0}) : a = index s (length s - 1)

// The sequence with the elements at two positions exchanged.
let swap (#a:Type) (s:t a) (i:nat{i < length s}) (j:nat{j < length s}) : t a =
  upd (upd s i (index s j)) j (index s i)

// The sequence `f 0`, ..., `f (n - 1)`.
let rec init (#a:Type) (n:nat) (f:(i:nat{i < n} -> a))
  : s:t a{length s = n /\ (forall (i:nat). i < n ==> index s i == f i)} =
  if n = 0 then empty else snoc (init (n - 1) f) (f (n - 1))

// The result of `f` on each element.
let map (#a #b:Type) (f:a -> b) (s:t a) : t b = init (length s) (fun i -> f (index s i))

// The elements in reverse order.
let rev (#a:Type) (s:t a) : t a = init (length s) (fun i -> index s (length s - 1 - i))

// The sequence of a list's elements.
let rec of_list (#a:Type) (l:list a)
  : s:t a{length s = List.length l
          /\ (forall (i:nat). i < length s ==> index s i == List.index l i)} =
  match l with | [] -> empty | x :: rest -> cons x (of_list rest)

// The list of the elements.
let rec to_list (#a:Type) (s:t a)
  : Tot
  (l:list a{List.length l = length s
            /\ (forall (i:nat). i < length s ==> List.index l i == index s i)})
  (decreases length s) =
  if length s = 0 then [] else head s :: to_list (tail s)

// How often a value occurs before position `n`.
let rec count_before (#a:eqtype) (x:a) (s:t a) (n:nat{n <= length s}) : c:nat{c <= n} =
  if n = 0 then 0 else count_before x s (n - 1) + (if index s (n - 1) = x then 1 else 0)

// How often a value occurs.
let count (#a:eqtype) (x:a) (s:t a) : nat = count_before x s (length s)

// Whether a value is an element.
let mem (#a:eqtype) (x:a) (s:t a) : bool = count x s > 0

// Two sequences have the same elements, each as often.
let permutation (#a:eqtype) (s1 s2:t a) : prop =
  length s1 = length s2 /\ (forall (x:a). count x s1 = count x s2)

// The elements from position `lo` up to, but not including, `hi` never get smaller.
let sorted_between (s:t int) (lo hi:int) : prop =
  forall (i j:nat). lo <= i /\ i <= j /\ j < hi /\ j < length s ==> index s i <= index s j

// The elements never get smaller.
let sorted (s:t int) : prop = sorted_between s 0 (length s)

// Replacing an element moves one count. So `swap` gives a `permutation`, with no lemma to call.
let rec count_upd (#a:eqtype) (x:a) (s:t a) (i:nat{i < length s}) (y:a) (n:nat{n <= length s})
  : Lemma
    (count_before x (upd s i y) n
      = count_before x s n + (if i < n && y = x then 1 else 0)
        - (if i < n && index s i = x then 1 else 0))
    [SMTPat (count_before x (upd s i y) n)] =
  if n > 0 then count_upd x s i y (n - 1)

// Counts add up.
let rec count_append (#a:eqtype) (x:a) (s1 s2:t a) (n:nat{n <= length s1 + length s2})
  : Lemma
    (count_before x (append s1 s2) n
      = count_before x s1 (min n (length s1)) + count_before x s2 (max 0 (n - length s1)))
    [SMTPat (count_before x (append s1 s2) n)] =
  if n > 0 then count_append x s1 s2 (n - 1)

// A value is counted just when it stands at some position.
let rec count_index (#a:eqtype) (x:a) (s:t a) (n:nat{n <= length s})
  : Lemma (count_before x s n > 0 <==> (exists (i:nat). i < n /\ index s i = x)) =
  if n > 0 then count_index x s (n - 1)

// What stands at a position is counted.
let index_count (#a:eqtype) (s:t a) (i:nat) (n:nat{i < n /\ n <= length s})
  : Lemma (count_before (index s i) s n > 0) [SMTPat (count_before (index s i) s n)] =
  count_index (index s i) s n
