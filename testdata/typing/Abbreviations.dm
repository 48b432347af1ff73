// The arguments of an effect's abbreviation are read as its expansion reads them.
module Abbreviations
open St

effect Hoare (a:Type) pre post = COUNTER a (requires pre) (ensures fun s (r, t) -> post s r t)
effect ByWP (a:Type) (pre:int -> prop) (post:int -> a -> prop) =
  COUNTER a (fun s p -> pre s /\ (forall r t. post s r ==> p (r, t)))

let hoare () : Hoare int (requires fun s -> s > 0) (ensures fun s r _ -> r = 100 / s) =
  100 / COUNTER?.get ()
let by_wp () : ByWP int (requires fun s -> s > 0) (ensures fun s r -> r = 100 / s) =
  100 / COUNTER?.get ()
let calls () : COUNTER int (requires fun s -> s = 4) (ensures fun _ (r, _) -> r = 25) = by_wp ()

// expect: division
let unsafe () : Hoare int (requires fun s -> s >= 0) (ensures fun s r _ -> 100 / s = 100 / s) = 0

// expect: division
let unsafe_wp () : ByWP int (requires fun s -> s >= 0) (ensures fun s r -> 100 / s = 100 / s) = 0

// expect: division
let unsafe_requires () : ByWP int (requires fun s -> 100 / s > 0) (ensures fun _ _ -> True) = 0

// A refinement on the parameter is owed for all arguments.
// expect: refinement
effect Sized (a:Type) (size:int -> nat) = COUNTER a (ensures fun s (_, t) -> t <= s + size s)
let negative () : Sized unit (fun s -> if s = 7 then 0 - 1 else 0) =
  COUNTER?.put (COUNTER?.get () - 1)

// expect warning: vacuous
let never () : ByWP int (requires fun s -> s > 0 /\ s < 0) (ensures fun _ _ -> False) = 1

// expect warning: vacuous
val signed : unit -> ByWP int (requires fun s -> s > 0 /\ s < 0) (ensures fun _ _ -> False)
let signed () = 1

let on_purpose () : ByWP int (requires fun _ -> False) (ensures fun _ _ -> False) = 1
let also_on_purpose () : Hoare int (requires fun _ -> False) (ensures fun _ _ _ -> False) = 1

// `M` is no type by itself.
// expect: effect "only right of an arrow"
let bare (a:Type) = M (option a)

let thunk (a:Type) = unit -> M (option a)
type letter = | M of int
let constructed = M 1
