// An array as the state. Proves that insertion sort, in place, leaves a sorted permutation,
// that binary search finds a key whenever there is one, and that no index is ever out of bounds.
module Sorting

open State

effect Array (a:Type) = STATE (Seq.t int) a

let size () : Array nat = Seq.length (get ())

let at (i:nat) : Array int (requires fun a -> i < Seq.length a) = Seq.index (get ()) i

let sorted_below (a:Seq.t int) (n:nat{n <= Seq.length a}) : prop =
  forall (i j:nat). i < j /\ j < n ==> Seq.index a i <= Seq.index a j

let sorted (a:Seq.t int) : prop = sorted_below a (Seq.length a)

// How often `x` occurs in the first `n` cells.
let rec count (x:int) (a:Seq.t int) (n:nat{n <= Seq.length a}) : nat =
  if n = 0 then 0 else count x a (n - 1) + (if Seq.index a (n - 1) = x then 1 else 0)

let permutation (a b:Seq.t int) : prop =
  Seq.length a = Seq.length b /\ (forall x. count x a (Seq.length a) = count x b (Seq.length b))

// The pattern applies this lemma wherever an updated array is counted.
let rec count_upd (x:int) (a:Seq.t int) (i:nat{i < Seq.length a}) (v:int) (n:nat{n <= Seq.length a})
  : Lemma
    (count x (Seq.upd a i v) n
      = count x a n + (if i < n && v = x then 1 else 0)
        - (if i < n && Seq.index a i = x then 1 else 0))
    [SMTPat (count x (Seq.upd a i v) n)] =
  if n > 0 then count_upd x a i v (n - 1)

let swap (i j:nat) : Array unit
  (requires fun a -> i < Seq.length a /\ j < Seq.length a)
  (ensures fun a0 (_, a1) ->
    a1 == Seq.upd (Seq.upd a0 i (Seq.index a0 j)) j (Seq.index a0 i) /\ permutation a0 a1) =
  put (Seq.upd (Seq.upd (get ()) i (at j)) j (at i))

// Cells 0 to `last` are in order, except that the one at `k` may belong further left.
let rec sink (k last:nat) : Array unit
  (requires fun a ->
    k <= last
    /\ last < Seq.length a
    /\ (forall (i j:nat). i < j /\ j <= last /\ j <> k ==> Seq.index a i <= Seq.index a j))
  (ensures fun a0 (_, a1) -> permutation a0 a1 /\ sorted_below a1 (last + 1)) =
  if k > 0 && at (k - 1) > at k then begin swap (k - 1) k; sink (k - 1) last end

let sort () : Array unit (ensures fun a0 (_, a1) -> permutation a0 a1 /\ sorted a1) =
  let a0 = get () in
  let invariant n a = permutation a0 a /\ 0 <= n /\ n <= Seq.length a /\ sorted_below a n in
  for_range invariant 0 (size ()) (fun n -> sink n n)

// The first cell that holds `key` or more.
let rec lower_bound (key:int) (lo hi:nat) : Array nat
  (requires fun a -> sorted a /\ lo <= hi /\ hi <= Seq.length a)
  (ensures fun a0 (k, a1) ->
    a1 == a0
    /\ lo <= k
    /\ k <= hi
    /\ (forall (i:nat). lo <= i /\ i < hi ==> (Seq.index a0 i < key <==> i < k))) =
  if lo < hi then
    let mid = (lo + hi) / 2 in
    if at mid < key then lower_bound key (mid + 1) hi else lower_bound key lo mid
  else lo

let contains (key:int) : Array bool
  (requires sorted)
  (ensures fun a (found, _) ->
    found <==> (exists (i:nat). i < Seq.length a /\ Seq.index a i = key)) =
  let k = lower_bound key 0 (size ()) in
  k < size () && at k = key
