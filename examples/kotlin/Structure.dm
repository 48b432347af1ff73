// What a coroutine may rely on around a suspension.
// run: launch main (download [[]; [{ from = 9; outcome = Value 200 }]]) gives Completed 200 { thread = 0; cancelled = false; log = ["close"; "open"] }
// run: launch main (download [[{ from = 9; outcome = Cancelled }; { from = 8; outcome = Value 200 }]]) gives Failed Cancellation { thread = 0; cancelled = true; log = ["close"; "open"] }
module Structure
open Race
open Coroutine

let main : context = { thread = 0; cancelled = false; log = [] }

let download (schedule:list (list event)) () : CO int =
  say "open";
  finally (fun () -> with_context 1 (fun () -> suspend schedule)) (fun () -> say "close")

// The context in which a coroutine went on, unless it never did.
let final (e:ending) : option context =
  match e with | Completed _ c | Failed _ c -> Some c | Parked _ -> None

// The caller's context is restored: whichever thread resumes it, a coroutine goes on where it
// suspended.
let suspension_comes_home (c:context) (schedule:list (list event))
  : Lemma
    (match final (launch c (fun () -> suspend schedule)) with
     | Some c' -> c'.thread = c.thread
     | None -> True) =
  Safe.delivered_exactly_once c.thread schedule

// So does `with_context`, after a value, an exception or a cancellation.
let with_context_comes_home (c:context) (t:thread) (schedule:list (list event))
  : Lemma
    (match final (launch c (fun () -> with_context t (fun () -> suspend schedule))) with
     | Some c' -> c'.thread = c.thread
     | None -> True) = ()

// A coroutine stays parked only if no foreign call is ever made.
let no_lost_wake_up (c:context) (schedule:list (list event)) : Lemma
  (requires Cons? (List.flatten schedule))
  (ensures not (Parked? (launch c (fun () -> suspend schedule)))) =
  Safe.delivered_exactly_once c.thread schedule

// After `cancel`, nothing past the next `suspend` runs.
let cancellation_stops (c:context) (schedule:list (list event)) (rest:int -> CO int)
  : Lemma
    (launch c (fun () -> cancel (); rest (suspend schedule))
      = Failed Cancellation { c with cancelled = true }) = ()

// `finally` runs exactly once on a value, an exception and a cancellation.
let finally_runs_once (c:context) (schedule:list (list event))
  : Lemma
    (match final (launch c (download schedule)) with
     | Some c' -> c'.log = "close" :: "open" :: c.log
     | None -> True) = ()
