// Sets, records, an abstract type, and a protocol enforced by preconditions.
module Locks
open St

assume type lock : eqtype
assume val rank : lock -> nat

type thread = { held : Set.t lock; steps : nat }
new_effect THREAD = STATE thread

let acquire (l:lock) : THREAD unit
  (requires fun t -> forall (other:lock). Set.mem other t.held ==> rank other < rank l)
  (ensures fun t0 (_, t1) -> t1.held == Set.add l t0.held) =
  let t = THREAD?.get () in
  THREAD?.put { held = Set.add l t.held; steps = t.steps + 1 }

let release (l:lock) : THREAD unit
  (requires fun t -> Set.mem l t.held)
  (ensures fun t0 (_, t1) -> t1.held == Set.remove l t0.held) =
  let t = THREAD?.get () in
  THREAD?.put { t with held = Set.remove l t.held }

let both (a b:lock) : THREAD unit
  (requires fun t -> t.held == Set.empty /\ rank a <> rank b)
  (ensures fun _ (_, t) -> t.held == Set.empty) =
  let first, second = if rank a < rank b then (a, b) else (b, a) in
  acquire first;
  acquire second;
  release a;
  release b

// expect: precondition
let may_deadlock (a b:lock) : THREAD unit
  (requires fun t -> t.held == Set.empty /\ rank a <> rank b) =
  acquire a;
  acquire b

// expect: postcondition
let leaks (a:lock) : THREAD unit
  (requires fun t -> t.held == Set.empty)
  (ensures fun _ (_, t) -> t.held == Set.empty) =
  acquire a
