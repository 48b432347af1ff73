// Coroutines: an effect of two continuations and a context.
module Coroutine
open Race

type error = | Thrown of string | Cancellation

// `log` is what the coroutine has said so far, the latest first.
type context = { thread : thread; cancelled : bool; log : list string }

// How a coroutine ends: by completing, or parked for ever on a suspension that nobody resumes.
type ending =
  | Completed : value:int -> last:context -> ending
  | Failed : error:error -> last:context -> ending
  | Parked of context

// A `Continuation` is the pair of `resume` and `resumeWithException`.
let co (a:Type) =
  (a -> context -> M ending) -> (error -> context -> M ending) -> context -> M ending

let co_resume (a:Type) (x:a) : co a = fun resume _ c -> resume x c
let co_bind (a b:Type) (m:co a) (f:a -> co b) : co b =
  fun resume with_exception c -> m (fun x c' -> f x resume with_exception c') with_exception c

let co_resume_with_exception (#a:Type) (e:error) : co a =
  fun _ with_exception c -> with_exception e c
let co_catch (#a:Type) (body:unit -> co a) (handler:error -> co a) : co a =
  fun resume with_exception c -> body () resume (fun e c' -> handler e resume with_exception c') c
let co_park (#a:Type) (_:unit) : co a = fun _ _ c -> Parked c
let co_context (_:unit) : co context = fun resume _ c -> resume c c
let co_change (f:context -> context) : co unit = fun resume _ c -> resume () (f c)

new_effect {
  CO : a:Type -> Effect
  with repr = co
     ; return = co_resume
     ; bind = co_bind
     ; resume_with_exception = co_resume_with_exception
     ; catch = co_catch
     ; park = co_park
     ; context = co_context
     ; change = co_change
}

let say (line:string) : CO unit = CO?.change (fun c -> { c with log = line :: c.log })
let cancel () : CO unit = CO?.change (fun c -> { c with cancelled = true })
let jump_to (t:thread) : CO unit = CO?.change (fun c -> { c with thread = t })

// Runs the body and then the cleanup, however the body ends.
let finally (#a:Type) (body:unit -> CO a) (cleanup:unit -> CO unit) : CO a =
  let x = CO?.catch body (fun e -> cleanup (); CO?.resume_with_exception e) in
  cleanup ();
  x

// Runs the body on another thread, and comes back.
let with_context (#a:Type) (t:thread) (body:unit -> CO a) : CO a =
  let home = (CO?.context ()).thread in
  jump_to t;
  finally body (fun () -> jump_to home)

// `suspendCancellableCoroutine`: waits for foreign code, whose calls and their timing are the
// schedule.
let suspend (schedule:list (list event)) : CO int =
  let c = CO?.context () in
  if c.cancelled then CO?.resume_with_exception Cancellation
  else
    match (Safe.race c.thread schedule).delivered with
    | [] -> CO?.park ()
    | delivery :: _ ->
      jump_to delivery.on;
      match delivery.result with
      | Value v -> v
      | Failure why -> CO?.resume_with_exception (Thrown why)
      | Cancelled -> cancel (); CO?.resume_with_exception Cancellation

let launch (c:context) (body:unit -> CO int) : ending = reify (body ()) Completed Failed c
