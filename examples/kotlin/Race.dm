// The effect in which a suspending caller races foreign threads for one cell.
module Race

type thread = int
type outcome = | Value of int | Failure of string | Cancelled

// A foreign thread's call of `resume`, `resumeWithException` or `cancel`.
type event = { from : thread; outcome : outcome }

// An outcome handed to the coroutine, and the thread on which the coroutine goes on.
type delivery = { on : thread; result : outcome }

type cell = | Undecided | Suspended | Ready of outcome | Done

type world = {
  caller : thread;
  cell : cell;
  // A record of the run, the latest first.
  accepted : list event;
  refused : nat;
  delivered : list delivery;
  // The oracle: before each access of the caller's to the cell, one batch of events happens.
  schedule : list (list event)
}

// One foreign call. The first is left for the caller to find, or wakes it if it has suspended.
let offer (w:world) (e:event) : world =
  match w.cell with
  | Undecided -> { w with cell = Ready e.outcome; accepted = e :: w.accepted }
  | Suspended ->
    let wake_up = { on = w.caller; result = e.outcome } in
    { w with cell = Done; accepted = e :: w.accepted; delivered = wake_up :: w.delivered }
  | Ready _ | Done -> { w with refused = w.refused + 1 }

// Of any events, only the first can have an effect: all the others are refused.
let rec offer_all (w:world) (events:list event) : Pure world
  (ensures fun w' ->
    match events with
    | [] -> w' = w
    | first :: others ->
      let w1 = offer w first in
      w' = { w1 with refused = w1.refused + List.length others })
  (decreases events) =
  match events with | [] -> w | e :: others -> offer_all (offer w e) others

// The foreign calls that have been made or are to come.
let calls (w:world) : nat =
  List.length w.accepted + w.refused + List.length (List.flatten w.schedule)

let next_batch (w:world) : w':world{calls w' = calls w} =
  match w.schedule with | [] -> w | batch :: later -> offer_all { w with schedule = later } batch

let race (a:Type) = world -> M (a * world)
let race_return (a:Type) (x:a) : race a = fun w -> x, w
let race_bind (a b:Type) (m:race a) (f:a -> race b) : race b = fun w -> let x, w' = m w in f x w'

let race_load (_:unit) : race cell = fun w -> let w = next_batch w in w.cell, w
let race_store (c:cell) : race unit = fun w -> (), { next_batch w with cell = c }
let race_cas (old:cell) (c:cell) : race bool =
  fun w -> let w = next_batch w in if w.cell = old then true, { w with cell = c } else false, w

// The caller goes on with a result, where it is.
let race_proceed (r:outcome) : race unit =
  fun w -> (), { w with delivered = { on = w.caller; result = r } :: w.delivered }

// The caller has left, and the foreign threads do all that remains.
let race_settle (_:unit) : race unit =
  fun w -> (), offer_all { w with schedule = [] } (List.flatten w.schedule)

new_effect {
  RACE : a:Type -> Effect
  with repr = race
     ; return = race_return
     ; bind = race_bind
     ; load = race_load
     ; store = race_store
     ; cas = race_cas
     ; proceed = race_proceed
     ; settle = race_settle
}
