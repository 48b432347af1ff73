// Functions whose contracts need a type that the solver does not tell from another.
module Sorts

open St

let is_positive (x:int) : prop = x > 0
let ghost (x:int) : GTot int = x + 1
let haunted (x:int) : GTot int = ghost x * 2
let note (m:Map.t int bool) (s:Set.t int) (k:int) : Map.t int bool = Map.upd m k (Set.mem k s)

let rec iter (f:int -> COUNTER unit) (l:list int) : COUNTER unit =
  match l with | [] -> () | x :: rest -> f x; iter f rest
let add_all (l:list int) : COUNTER unit = iter (fun x -> COUNTER?.put (COUNTER?.get () + x)) l
let since () : COUNTER (unit -> COUNTER int) =
  let start = COUNTER?.get () in
  fun () -> COUNTER?.get () - start

let scramble () : STATE (Map.t int nat) unit (ensures fun _ _ -> True) = ()
let clear (k:int) : STATE (Map.t int nat) unit =
  scramble ();
  STATE?.put (Map.upd (STATE?.get ()) k 0)
