// run: reify (pay_all [3; 9; 1]) 10 gives Inl "short"
// run: reify (pay_all [3; 1]) 10 gives Inr ((), 6)
open Transaction

effect Bank (a:Type) = TXN int string a

let rec sum (l:list nat) : nat = match l with | [] -> 0 | x :: rest -> x + sum rest

let pay (n:nat) : Bank unit = require (get () >= n) "short"; modify (fun s -> s - n)

let rolls_back () : Bank int (ensures fun s0 r -> r = Inr (s0, s0)) =
  catch (fun () -> put (get () + 1); raise "stop") (fun _ -> get ())

let bump () : State.STATE int unit = State.put (State.get () + 1)
let check (ok:bool) : Exn.EXN string unit = Exn.require ok "no"
let half_done () : StateExn.STEXN int string unit = StateExn.put 0; StateExn.raise "stop"

let lifted (ok:bool) : Bank unit
  (ensures fun s0 r -> r = (if ok then Inr ((), s0 + 1) else Inl "no")) =
  catch (fun () -> half_done ()) (fun _ -> bump (); check ok)

let pay_all (l:list nat) : Bank unit
  (requires fun s -> s >= 0)
  (ensures fun s0 r ->
    match r with | Inl _ -> s0 < sum l | Inr (_, s1) -> s1 = s0 - sum l /\ s1 >= 0) =
  let start = get () in
  for_each (fun rest s -> s >= 0 /\ s - sum rest = start - sum l) (fun _ -> start < sum l) l
    (fun n _ -> pay n)

let pay_daily (days:nat) : Bank unit
  (requires fun s -> s >= 0)
  (ensures fun s0 r -> Inr? r <==> s0 >= 2 * days) =
  let start = get () in
  for_range (fun i s -> s >= 0 /\ s = start - 2 * i) (fun _ -> start < 2 * days) 0 days (fun _ ->
    pay 2)

let drain () : Bank unit
  (requires fun s -> s >= 0 /\ s % 2 = 0)
  (ensures fun _ r -> r = Inr ((), 0)) =
  while (fun s -> s >= 0 /\ s % 2 = 0) (fun _ -> False) (fun s -> s) (fun s -> s > 0) (fun () ->
    pay 2)

// expect: postcondition confirmed
let does_not_keep () : Bank unit (ensures fun _ r -> r = Inr ((), 0)) =
  catch (fun () -> put 0; raise "stop") (fun _ -> ())

// expect: effect
let no_way_down () : StateExn.STEXN int string unit = pay 1
