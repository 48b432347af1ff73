(* The spelling of the background page (* comments nest *), on another monad:
   a read-only setting beside a running total. *)
module OlderSpelling

let meter (c:Type) (a:Type) = c -> int -> M (a * int)

val return_meter : c:Type -> a:Type -> x:a -> meter c a
let return_meter c a x = fun _ spent -> x, spent

val bind_meter : c:Type -> a:Type -> b:Type -> m:meter c a -> f:(a -> meter c b) -> meter c b
let bind_meter c a b m f =
  fun setting spent ->
    let step = m setting spent in
    let x, spent' = step in
    f x setting spent'

let ask (c:Type) (_:unit) : meter c c = fun setting spent -> setting, spent

let charge (c:Type) (cost:int) : meter c unit = fun _ spent -> (), spent + cost

reifiable reflectable new_effect_for_free {
  METER (c:Type) : a:Type -> Effect
  with repr = meter c; bind = bind_meter c; return = return_meter c
  and effect_actions ask = ask c; charge = charge c
}

reifiable reflectable new_effect_for_free TAXI = METER bool

effect Taxi (a:Type) (pre:TAXI?.pre) (post:bool -> int -> a -> int -> GTot Type0) =
  TAXI a (fun night t0 p -> pre night t0 /\ (forall x t1. post night t0 x t1 ==> p (x, t1)))

val ride : km:nat -> Taxi unit
  (requires (fun _ _ -> True))
  (ensures (fun night t0 _ t1 -> t1 >= t0 + 2 * km /\ (night ==> t1 = t0 + 3 * km + 5)))
let ride km =
  if TAXI?.ask () then begin TAXI?.charge 5; TAXI?.charge (3 * km) end else TAXI?.charge (2 * km)

// expect: postcondition
val flat_rate : km:nat -> Taxi unit
  (requires (fun _ _ -> True))
  (ensures (fun _ t0 _ t1 -> t1 = t0 + 2 * km))
let flat_rate km = ride km
