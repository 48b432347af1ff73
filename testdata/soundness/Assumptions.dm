// Nothing is assumed outside the place where it was shown.
module Assumptions
open St

type never = x:int{False}
type shape = | Dot | Square : side:pos -> shape

let positive (n:pos) : r:int{n > 0} = n
let rec fall (n:nat) : r:int{n >= 0} = if n = 0 then 0 else fall (n - 1)

// expect: assertion
let from_a_branch (n:int) : unit = (if n > 0 then let _ = positive n in ()); assert (n > 0)

// expect: assertion
let from_a_recursive_call (n:int) : unit = (if n >= 0 then let _ = fall n in ()); assert (n >= 0)

// expect: postcondition
let from_under_a_quantifier (n:int) : Lemma
  (requires forall (k:int). k = n /\ k >= 0 ==> fall k = fall k)
  (ensures n >= 0) = ()

// expect: postcondition
let from_a_sequence (n:int) (s:Seq.t int) (f:Seq.t int -> int) : Lemma (n + Seq.length s >= 0) =
  if n >= 0 then
    assert (f (Seq.append (Seq.create n 0) s) = f (Seq.append (Seq.create n 1) s) \/ True)

// expect: assertion
let from_a_quantified_goal () : unit = assert (forall (x:never). False); assert False

// expect: assertion
let from_a_checked_function () : unit = let f (x:never) : never = x in assert False

// expect: postcondition
let from_the_other_constructor (s:option never) : Lemma (Some? s) = ()

// expect: postcondition
let shapes_are_not_arbitrary () : Lemma (exists (s:shape). Square? s /\ Square?.side s = 0) = ()

assume type token

// expect: postcondition
let abstract_types_may_be_empty () : Lemma (exists (t:token). True) = ()

let rec all_equal (a:Type) (n:nat) : prop =
  if n = 0 then (forall (x y:a). x == y) else all_equal a (n - 1)

// expect: postcondition
let refinements_tell_instances_apart (n:nat)
  : Lemma (all_equal (x:int{x = 0}) n <==> all_equal int n) = ()

// expect: postcondition
let maps_differ_outside_their_keys (m1 m2:Map.t nat int) : Lemma
  (requires forall (k:nat). Map.sel m1 k = Map.sel m2 k)
  (ensures m1 == m2) = ()

// expect: refinement
let sets_are_invariant (s:Set.t nat) : Set.t int = s

// expect: refinement
let also_inside_data (l:list (Set.t nat)) : list (Set.t int) = l

// expect: refinement
let sets_keep_their_members (s:Set.t int) : Set.t nat = s

// expect: refinement
let sequences_keep_their_elements (s:Seq.t int) : Seq.t nat = s

// expect: refinement
let maps_keep_their_values (m:Map.t int nat) : Map.t int pos = m

assume type sink (a:Type)

// expect: refinement
let abstract_types_are_invariant (s:sink nat) : sink int = s

// expect: admit
let assumed (n:int) : nat = assume (n >= 0); n

// expect: division
let requires_is_checked (n:int) : Pure int (requires 1 / n = 0) = 0

// expect: refinement
let wp_is_checked () : STATE nat unit (fun s p -> p ((), s - 1)) = admit ()

// expect: precondition
let ascribed_requires () : COUNTER unit = (() <: COUNTER unit (requires fun s -> s > 0))

// expect: postcondition
let ascribed_ensures () : COUNTER unit = (() <: COUNTER unit (ensures fun _ (_, s) -> s > 0))
