// No two running behaviours share a cown, whatever the behaviours and the schedule.
module Exclusion
open Cowns
open Work
open Scheduler
open Invariants

// The invariant: nobody holds the cown but the first task that wants it.
let rec in_turn (queue:list task) (c:cown) : bool =
  match queue with
  | [] -> true
  | t :: rest ->
    if List.mem c t.job.cowns then holders rest c = 0 else not (List.mem c t.held) && in_turn rest c

let rec holders_append (front back:list task) (c:cown)
  : Lemma (holders (front @ back) c = holders front c + holders back c) =
  match front with | [] -> () | _ :: rest -> holders_append rest back c

let rec in_turn_append (front back:list task) (c:cown)
  : Lemma
    (in_turn (front @ back) c
      = (in_turn front c && (if wanted front c then holders back c = 0 else in_turn back c))) =
  match front with | [] -> () | _ :: rest -> holders_append rest back c; in_turn_append rest back c

let rec newcomers_hold_nothing (jobs:list behaviour) (c:cown)
  : Lemma (holders (enqueue jobs) c = 0) =
  match jobs with | [] -> () | _ :: rest -> newcomers_hold_nothing rest c

let rec unheld_is_in_turn (queue:list task) (c:cown)
  : Lemma (holders queue c = 0 ==> in_turn queue c) =
  match queue with | [] -> () | _ :: rest -> unheld_is_in_turn rest c

let rec one_holder (queue:list task) (c:cown) : Lemma
  (requires in_turn queue c)
  (ensures holders queue c <= 1) =
  match queue with | [] -> () | t :: rest -> if not (List.mem c t.job.cowns) then one_holder rest c

let rec one_wanted (earlier:list task) (cowns:list cown) (c:cown)
  : Lemma (List.mem c cowns /\ wanted earlier c ==> List.existsb (wanted earlier) cowns) =
  match cowns with | [] -> () | _ :: rest -> one_wanted earlier rest c

let acquiring_keeps_turns (p:place) (c:cown) : Lemma
  (requires in_turn (around p p.task) c)
  (ensures in_turn (around p { p.task with held = acquire p }) c) =
  in_turn_append p.earlier (p.task :: p.later) c;
  in_turn_append p.earlier ({ p.task with held = acquire p } :: p.later) c;
  one_wanted p.earlier p.task.job.cowns c

let ending_keeps_turns (p:place) (spawned:list behaviour) (c:cown) : Lemma
  (requires in_turn (around p p.task) c)
  (ensures in_turn (p.earlier @ p.later @ enqueue spawned) c) =
  let back = p.later @ enqueue spawned in
  in_turn_append p.earlier (p.task :: p.later) c;
  in_turn_append p.earlier back c;
  in_turn_append p.later (enqueue spawned) c;
  holders_append p.later (enqueue spawned) c;
  newcomers_hold_nothing spawned c;
  unheld_is_in_turn (enqueue spawned) c;
  unheld_is_in_turn back c

let move_keeps_turns (c:cown) (p:place) (h:heap)
  : Lemma (keeps (fun _ queue -> in_turn queue c) p h) =
  if in_turn (around p p.task) c then begin
    acquiring_keeps_turns p c;
    ending_keeps_turns p (spawned_by p.task.job h) c
  end

// No two running behaviours share a cown.
let exclusive (h:heap) (jobs:list behaviour) (schedule:list nat) (steps:nat) (c:cown)
  : Lemma (holders (after steps (launch h jobs schedule)).queue c <= 1) =
  let start = launch h jobs schedule in
  newcomers_hold_nothing jobs c;
  unheld_is_in_turn start.queue c;
  always (fun _ queue -> in_turn queue c) (move_keeps_turns c) steps start;
  one_holder (after steps start).queue c
