// What a throw does under any number of handlers.
// run: attempt [defaults; overdraft] (Missing "x") (fun v -> v + 1) gives Finished 8
// run: attempt [defaults; overdraft] (Overdrawn 5) (fun v -> v + 1) gives Finished (-5)
// run: attempt [overdraft] (Missing "x") (fun v -> v + 1) gives Reported (Missing "x")
module Handlers
open Control

let defaults (e:error) : verdict = if Missing? e then Fix 7 else Decline
let overdraft (e:error) : verdict = match e with | Overdrawn n -> Unwind (0 - n) | _ -> Decline

// Runs the body under the handlers, of which the first is outermost.
let rec under (handlers:list handler) (body:unit -> M0 int) : M0 int =
  match handlers with | [] -> body () | h :: nearer -> M0?.handle h (fun () -> under nearer body)

// The verdict of the nearest handler that does not decline.
let rec nearest (handlers:list handler) (e:error) : verdict =
  match handlers with
  | [] -> Decline
  | h :: nearer -> if Decline? (nearest nearer e) then h e else nearest nearer e

// Any nest of handlers acts as its nearest willing one.
let rec acts_as_nearest (handlers:list handler) (e:error) (rest:int -> int) (chain:error -> reply)
  (k:int -> answer)
  : Lemma
    (reify (under handlers (fun () -> rest (M0?.throw e))) chain k
      = reify (M0?.handle (nearest handlers) (fun () -> rest (M0?.throw e))) chain k) =
  match handlers with | [] -> () | h :: nearer -> acts_as_nearest nearer e rest (link h k chain) k

// A program that throws `e` under the handlers, and gives the throw's result to `rest`.
let attempt (handlers:list handler) (e:error) (rest:int -> int) : answer =
  execute (fun () -> under handlers (fun () -> rest (M0?.throw e)))

// The nearest willing handler runs, else its parent, else the topmost reports.
let nearest_willing_runs (handlers:list handler) (e:error) (rest:int -> int)
  : Lemma
    (attempt handlers e rest
      = (match nearest handlers e with
         | Fix v -> Finished (rest v)
         | Unwind x -> Finished x
         | Decline -> Reported e)) =
  acts_as_nearest handlers e rest topmost Finished

// Resuming goes on just after the throw, with the handler's value as the throw's result.
let resumes_after_the_throw (e:error) (v:int) (rest:int -> int)
  : Lemma (attempt [fun _ -> Fix v] e rest = Finished (rest v)) = ()

// A handler that declines everything is the same as none.
let declining_is_nothing (body:unit -> M0 int) (chain:error -> reply) (k:int -> answer)
  : Lemma (reify (M0?.handle (fun _ -> Decline) body) chain k = reify (body ()) chain k) = ()

// A handler is gone once its body has returned.
let gone_after_its_body (h:handler) (x:int) (e:error)
  : Lemma (execute (fun () -> M0?.handle h (fun () -> x) + M0?.throw e) = Reported e) = ()
