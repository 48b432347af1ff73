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

// A behaviour pays for all that it schedules.
let pays_for_its_children (b:behaviour) (h:heap)
  : Lemma (total cost (enqueue (spawned_by b h)) + 2 <= cost b) = ()

// A move never adds to the cost, and takes 2 from it when a behaviour ends.
let cost_after_move (p:place) (h:heap)
  : Lemma
    (total cost (snd (move p h))
      <= total cost (around p p.task) - (if running p.task then 2 else 0)) =
  total_after_move cost p h;
  pays_for_its_children p.task.job h

// Enough steps to use up the oracle, and then to move the oldest task until none is left.
let duration (r:runtime) : nat =
  if r.oracle = [] then moves_left r.queue else List.length r.oracle + total cost r.queue

let each_step_counts (r:runtime)
  : Lemma (if r.queue = [] then next r == r else duration (next r) < duration r) =
  if Cons? r.queue then cost_after_move (next_place r) r.heap

// Under every schedule, every behaviour ends.
let rec all_end (steps:nat) (r:runtime) : Lemma
  (requires r.queue = [] \/ steps >= duration r)
  (ensures (after steps r).queue = []) =
  each_step_counts r;
  if steps > 0 then all_end (steps - 1) (next r)

let finish (r:runtime) : runtime = after (duration r) r
