// Four philosophers share four forks. The last to pass the door has each fork's uses written in a
// tally.
// run: tally 1 10 (shuffle 122 40) gives 20
module Philosophers
open Cowns
open Work
open Scheduler
open Invariants

type fork = f:int{1 <= f /\ f <= 4}

// How many philosophers the door waits for.
let door : int = 4

let arrival (left right:fork) (hunger:nat) : behaviour = {
  cowns = [];
  work = Arrive left right hunger
}

let table (hunger:nat) (schedule:list nat) : runtime =
  let guests = [arrival 1 2 hunger; arrival 2 3 hunger; arrival 3 4 hunger; arrival 4 1 hunger] in
  launch (Map.upd (Map.const 0) Door door) guests schedule

let meals (f left right:int) (hunger:nat) : nat =
  (if left = f then hunger else 0) + (if right = f then hunger else 0)

// Three measures of a behaviour: the uses of a fork still to come from it,
let owed (f:fork) (b:behaviour) : nat =
  match b.cowns, b.work with
  | [], Arrive left right hunger | [Fork left; Fork right], Eat hunger -> meals f left right hunger
  | _ -> 0

// whether it is a philosopher who has not left,
let seated (b:behaviour) : nat =
  match b.cowns, b.work with
  | [], Arrive _ _ _ | [Fork _; Fork _], Eat _ | [Door], Leave -> 1
  | _ -> 0

// and whether it will write a fork's tally.
let inspecting (f:fork) (b:behaviour) : nat =
  if b = { cowns = [Fork f; Tally f]; work = Inspect } then 1 else 0

// A fork's uses plus its neighbours' remaining hunger is constant.
let uses_add_up (f:fork) (hunger:nat) (h:heap) (queue:list task) : bool =
  Map.sel h (Fork f) + total (owed f) queue = 2 * hunger

// The door counts those who are still seated.
let door_is_right (h:heap) (queue:list task) : bool = Map.sel h Door = total seated queue

// A fork is inspected when the room is empty, and not before.
let tally_is_right (f:fork) (hunger:nat) (h:heap) (queue:list task) : bool =
  if total (inspecting f) queue > 0 then Map.sel h Door = 0
  else Map.sel h Door > 0 || Map.sel h (Tally f) = 2 * hunger

let orderly (f:fork) (hunger:nat) (h:heap) (queue:list task) : bool =
  uses_add_up f hunger h queue && door_is_right h queue && tally_is_right f hunger h queue

let rec empty_room_owes_nothing (f:fork) (queue:list task)
  : Lemma (total seated queue = 0 ==> total (owed f) queue = 0) =
  match queue with | [] -> () | _ :: rest -> empty_room_owes_nothing f rest

let move_keeps_order (f:fork) (hunger:nat) (p:place) (h:heap)
  : Lemma (keeps (orderly f hunger) p h) =
  total_after_move (owed f) p h;
  total_after_move seated p h;
  total_after_move (inspecting f) p h;
  empty_room_owes_nothing f (around p p.task)

// What was written down for a fork, once every behaviour has ended.
let tally (f:fork) (hunger:nat) (schedule:list nat) : int =
  Map.sel (Progress.finish (table hunger schedule)).heap (Tally f)

// Under every schedule, each fork is counted right: once for each meal of its two neighbours.
let counted_right (f:fork) (hunger:nat) (schedule:list nat)
  : Lemma (tally f hunger schedule = 2 * hunger) =
  let start = table hunger schedule in
  Progress.all_end (Progress.duration start) start;
  always (orderly f hunger) (move_keeps_order f hunger) (Progress.duration start) start

// An instance to test: one meal each, with the interleaving drawn from a seed.
let seeded_dinner (f:fork) (seed:nat) : Lemma (tally f 1 (shuffle seed 20) = 2) =
  counted_right f 1 (shuffle seed 20)
