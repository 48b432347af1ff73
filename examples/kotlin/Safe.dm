// SafeContinuation: the caller's side of the race, and what it guarantees under every schedule.
// run: (race 1 [[]; [{ from = 7; outcome = Value 42 }]; [{ from = 8; outcome = Cancelled }]]).delivered gives [{ on = 1; result = Value 42 }]
module Safe
open Race

// Takes a result that is known to be there.
let take () : RACE (option outcome) =
  match RACE?.load () with | Ready r -> RACE?.store Done; Some r | _ -> None

// The result if it has come, or else `None`, once the cell says that the caller has suspended.
let get_or_throw () : RACE (option outcome) =
  if RACE?.load () = Undecided && RACE?.cas Undecided Suspended then None else take ()

let await () : RACE unit =
  (match get_or_throw () with | Some r -> RACE?.proceed r | None -> ());
  RACE?.settle ()

let start (caller:thread) (schedule:list (list event)) : world = {
  caller = caller;
  cell = Undecided;
  accepted = [];
  refused = 0;
  delivered = [];
  schedule = schedule
}

// The world after one whole suspension.
let race (caller:thread) (schedule:list (list event)) : world =
  snd (reify (await ()) (start caller schedule))

// In either order of the race, the first outcome is delivered exactly once, on the caller's thread.
let delivered_exactly_once (caller:thread) (schedule:list (list event))
  : Lemma
    ((race caller schedule).delivered
      = (match List.flatten schedule with
         | [] -> []
         | first :: _ -> [{ on = caller; result = first.outcome }])) = ()

// The first call is accepted, and every other is refused.
let second_resume_is_refused (caller:thread) (schedule:list (list event))
  : Lemma
    (let w = race caller schedule in
     match List.flatten schedule with
     | [] -> w.accepted = []
     | first :: others -> w.accepted = [first] /\ w.refused = List.length others) = ()

let is_cancel (e:event) : bool = e.outcome = Cancelled
let is_resume (e:event) : bool = e.outcome <> Cancelled

// Cancel and resume never both win.
let one_winner (caller:thread) (schedule:list (list event))
  : Lemma
    (let won = (race caller schedule).accepted in
     not (List.existsb is_cancel won && List.existsb is_resume won)) =
  second_resume_is_refused caller schedule

// A resume that comes first is returned without suspending.
let early_resume_does_not_suspend (caller:thread) (first:event) (others:list event)
  (later:list (list event))
  : Lemma
    (fst (reify (get_or_throw ()) (start caller ((first :: others) :: later)))
      = Some first.outcome) = ()
