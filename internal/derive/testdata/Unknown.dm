// Functions without a WP that are given a continuation.
// Some lack a `requires`, for `dm4f wp` to find.
module Unknown
open Cont

let plus_one (f:unit -> CONT int int) : CONT int int = f () + 1
let tail_call (f:unit -> CONT int int) : CONT int int = f ()
let in_turn (f g:unit -> CONT int int) : CONT int int = let x = f () in x * g ()
let inverse (f:unit -> CONT int pos) : CONT int int = 100 / f ()
let unless_zero (n:int) (f:int -> CONT nat int) : CONT nat int = if n = 0 then 1 else f n
let delimited (f:unit -> CONT int int) : CONT int int = reset (fun () -> f () + 1) * 2
let with_exit (f:(int -> CONT int unit) -> CONT int int) : CONT int int = callcc f + 1
let generic (#r #a:Type) (f:unit -> CONT r a) : CONT r (option a) = Some (f ())
let halts_or_calls (f:unit -> CONT string bool) : CONT string unit = if f () then halt "stopped"
let with_a_wp (#wp:CONT?.wp int int) (f:(unit -> CONT int int wp)) : CONT int int = f () + 1
let returning (f:(unit -> Returns int int (fun x -> x > 0))) : CONT int int = 10 / f () + f ()
let early (l:list int) : CONT (option int) int =
  match l with | [] -> halt None | x :: _ -> if x < 0 then halt (Some x) else x
let answer (f:unit -> CONT int int) : int = reify (f () + 1) (fun x -> 2 * x)

let rec count_down (n:nat) : CONT int int = if n = 0 then halt 7 else count_down (n - 1) + 1
let after_count (n:nat) : CONT int int = 2 * count_down n
