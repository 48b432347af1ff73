// An effect that no library has: gas, a nesting depth that bind leaves alone, and three ways to end.
module Invented

type outcome (a:Type) =
  | Done : value:a -> left:int -> outcome a
  | OutOfGas
  | Trap : code:int -> outcome a

let vm (a:Type) = int -> int -> M (outcome a)
let vm_return (a:Type) (x:a) : vm a = fun _ gas -> Done x gas
let vm_bind (a b:Type) (m:vm a) (f:a -> vm b) : vm b =
  fun depth gas ->
    match m depth gas with
    | Done x left -> f x depth left
    | OutOfGas -> OutOfGas
    | Trap code -> Trap code
let vm_burn (n:nat) : vm unit = fun _ gas -> if gas < n then OutOfGas else Done () (gas - n)
let vm_depth (_:unit) : vm int = fun depth gas -> Done depth gas
let vm_trap (#a:Type) (code:int) : vm a = fun _ _ -> Trap code

new_effect {
  VM : a:Type -> Effect
  with repr = vm
     ; return = vm_return
     ; bind = vm_bind
     ; burn = vm_burn
     ; depth = vm_depth
     ; trap = vm_trap
}

let call (cost:nat) : VM int
  (requires fun _ gas -> gas >= 0)
  (ensures fun depth gas r ->
    match r with
    | Done d left -> d = depth /\ depth < 64 /\ left = gas - cost - 1 /\ left >= 0
    | OutOfGas -> gas < cost + 1
    | Trap code -> code = 1 /\ depth >= 64) =
  VM?.burn 1;
  if VM?.depth () >= 64 then VM?.trap 1;
  VM?.burn cost;
  VM?.depth ()

// expect: postcondition
let free_call (cost:nat) : VM int
  (requires fun _ gas -> gas >= cost)
  (ensures fun _ _ r -> not (OutOfGas? r)) =
  call cost
