// Tools for reasoning about every schedule at once.
module Invariants
open Cowns
open Work
open Scheduler

type invariant = heap -> list task -> bool

// That a move keeps the invariant.
let keeps (inv:invariant) (p:place) (h:heap) : prop =
  inv h (around p p.task) ==> (let h', queue = move p h in inv h' queue)

// The task that moves next.
let next_place (r:runtime{Cons? r.queue}) : place =
  place_of (fst (reify (SCHED?.choose ()) r)) r.queue

// What every move keeps, every schedule keeps.
let rec always (inv:invariant) (kept:(p:place -> h:heap -> Lemma (keeps inv p h))) (steps:nat)
  (r:runtime) : Lemma
  (requires inv r.heap r.queue)
  (ensures inv (after steps r).heap (after steps r).queue) =
  if steps > 0 then begin
    if Cons? r.queue then kept (next_place r) r.heap;
    always inv kept (steps - 1) (next r)
  end

// The sum of a measure over the behaviours in a queue.
let rec total (weight:behaviour -> nat) (queue:list task) : nat =
  match queue with | [] -> 0 | t :: rest -> weight t.job + total weight rest

let rec total_append (weight:behaviour -> nat) (front back:list task)
  : Lemma (total weight (front @ back) = total weight front + total weight back) =
  match front with | [] -> () | _ :: rest -> total_append weight rest back

// A move changes a total only when a behaviour ends, and then trades it for those that it
// scheduled.
let total_after_move (weight:behaviour -> nat) (p:place) (h:heap)
  : Lemma
    (let before = total weight (around p p.task) in
     let gain = total weight (enqueue (spawned_by p.task.job h)) - weight p.task.job in
     weight p.task.job <= before
     /\ total weight (snd (move p h)) = (if running p.task then before + gain else before)) =
  let newcomers = enqueue (spawned_by p.task.job h) in
  total_append weight p.earlier (p.task :: p.later);
  total_append weight p.earlier ({ p.task with held = acquire p } :: p.later);
  total_append weight p.earlier (p.later @ newcomers);
  total_append weight p.later newcomers
