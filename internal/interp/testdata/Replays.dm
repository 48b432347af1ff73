module Replays
open St

let add_two () : COUNTER unit (ensures fun n0 (_, n1) -> n1 > n0) =
  COUNTER?.put (COUNTER?.get () + 2)
let right_but_unproved () : COUNTER unit (ensures fun n0 (_, n1) -> n1 = n0 + 2) = add_two ()

let drop (x:nat) : COUNTER unit
  (requires fun n -> n > 2)
  (ensures fun n0 (_, n1) -> n1 < 900 /\ n1 >= n0) =
  if x > 10 then COUNTER?.put (COUNTER?.get () - 1)

let two_faults (x y:int) : int = assert (x <> 0); 1 / y
let aliased (m:Map.t int int) (i j:int) : unit =
  assert (Map.sel (Map.upd (Map.upd m i 1) j 2) i = 1)
let same (#a:eqtype) (x y:a) : Lemma (x = y) = ()
let positive (f:int -> pos) : Lemma (f 0 > 1) = ()
let inferred () : STATE nat unit = STATE?.put (STATE?.get () - 1)

assume val rank : int -> int
let ranked (x:int) : Lemma (requires rank x > 0) (ensures False) = ()
let squares (x:int) : Lemma (forall (y:int). y * y >= x + y) = ()
let rec forever (x:int) : r:int{False} = forever x

let rec countdown (n:nat) : COUNTER unit =
  if n > 0 then countdown (n - 1) else let s = COUNTER?.get () in assert (s = 0)
let long_way () : COUNTER unit =
  let rec go (n:nat) : COUNTER unit = if n > 0 then go (n - 1) else assert False in
  go 5000

let fits (n:int) : prop = n >= 0 /\ (forall (i:nat). 2 * i < n ==> i < 50)
let rec all_small (l:list int) : bool =
  match l with | [] -> true | x :: rest -> x < 9 && all_small rest
let conjuncts (n m:int)
  : Lemma ((if n < 0 && m < 0 then m < 0 else m <> 5) /\ fits n /\ all_small [m]) = ()
