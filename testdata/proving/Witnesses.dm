// The results of calls are tried as witnesses, also where a variable stands only under another quantifier.
module Witnesses
open State

type table = Map.t int int

assume val raise_all : unit -> STATE table unit
  (ensures fun m (_, m') -> forall (k:int). Map.sel m k < Map.sel m' k)

let rises (m m':table) : prop = forall (k:int). Map.sel m k < Map.sel m' k

let twice () : STATE table unit
  (ensures fun m (_, m') -> exists (mid:table). rises m mid /\ rises mid m') =
  raise_all ();
  raise_all ()

// One call leaves no room for a table in between.
// expect: postcondition
let once () : STATE table unit
  (ensures fun m (_, m') -> exists (mid:table). rises m mid /\ rises mid m') =
  raise_all ()

// The first result is a witness only where the call was made.
// expect: postcondition
let sometimes_twice (again:bool) : STATE table unit
  (ensures fun m (_, m') -> exists (mid:table). rises m mid /\ rises mid m') =
  if again then raise_all ();
  raise_all ()

let uses_a_hypothesis (n:int) : STATE table int
  (requires fun m -> forall (m':table). rises m m' ==> n <> 0) =
  raise_all ();
  1 / n

// expect: division
let misses_its_premise (n:int) : STATE table int
  (requires fun m -> forall (m':table). rises m' m /\ rises m m' ==> n <> 0) =
  raise_all ();
  1 / n

assume val maybe_raise : unit -> STATE table bool (ensures fun m (did, m') -> did ==> rises m m')

// What was assumed under a condition counts only under it.
// expect: postcondition
let forgets_the_condition (first:bool) : STATE table unit
  (ensures fun m (_, m') -> exists (mid:table). rises m mid /\ rises mid m') =
  if first then raise_all () else ignore (maybe_raise ());
  raise_all ()
