// Some behaviour can always run, and all of them end.
module Progress
open Cowns
open Work
open Scheduler
open Invariants

// Whether one of the later tasks is running, or can take more cowns.
let rec can_move (earlier later:list task) : Tot bool (decreases later) =
  match later with
  | [] -> false
  | t :: rest ->
    running t
    || acquire { earlier = earlier; task = t; later = rest } <> t.held
    || can_move (earlier @ [t]) rest

let deadlocked (r:runtime) : bool = Cons? r.queue && not (can_move [] r.queue)

let rec nobody_wants (cowns:list cown)
  : Lemma (not (List.existsb (wanted []) cowns)) [SMTPat (List.existsb (wanted []) cowns)] =
  match cowns with | [] -> () | _ :: rest -> nobody_wants rest

// Some behaviour can always run, since nothing keeps the oldest waiting.
let never_deadlocks (h:heap) (jobs:list behaviour) (schedule:list nat) (steps:nat)
  : Lemma (not (deadlocked (after steps (launch h jobs schedule)))) = ()

// A bound on the moves that a behaviour and its descendants make: two each, to start and to end.
let cost (b:behaviour) : nat =
  match b.work with
  | Transfer _ | Inspect -> 2
  | Leave -> 10
  | Eat hunger -> 10 + 2 * hunger
  | Arrive _ _ hunger -> 12 + 2 * hunger

let moves_left (queue:list task) : nat =
  match queue with | [] -> 0 | oldest :: _ -> total cost queue - (if running oldest then 1 else 0)

// No move adds to the cost.
let moves_cost_nothing (p:place) (h:heap)
  : Lemma (total cost (snd (move p h)) <= total cost (around p p.task)) =
  total_after_move cost p h

// Moving the oldest task always makes progress.
let oldest_advances (queue:list task{Cons? queue}) (h:heap)
  : Lemma (moves_left (snd (move (place_of 0 queue) h)) < moves_left queue) =
  total_after_move cost (place_of 0 queue) h

// Enough steps to use up the oracle, and then to move the oldest task until none is left.
let duration (r:runtime) : nat =
  if r.oracle = [] then moves_left r.queue else List.length r.oracle + total cost r.queue

// Under every schedule, every behaviour ends.
let rec all_end (steps:nat) (r:runtime) : Lemma
  (requires r.queue = [] \/ steps >= duration r)
  (ensures (after steps r).queue = []) =
  if steps > 0 then begin
    (match r.queue, r.oracle with
     | [], _ -> ()
     | _, [] -> oldest_advances r.queue r.heap
     | _, choice :: _ -> moves_cost_nothing (place_of choice r.queue) r.heap);
    all_end (steps - 1) (next r)
  end

let finish (r:runtime) : runtime = after (duration r) r
