// run: reify (pay_all [3; 9; 1]) 10 gives (Inl "short", 7)
open StateExn

effect Bank (a:Type) = STEXN int string a

let rec sum (l:list nat) : nat = match l with | [] -> 0 | x :: rest -> x + sum rest

let pay (n:nat) : Bank unit = require (get () >= n) "short"; modify (fun s -> s - n)

let keeps_the_state () : Bank int (ensures fun s0 (r, s1) -> r = Inr (s0 + 1) /\ s1 = s0 + 1) =
  catch (fun () -> put (get () + 1); raise "stop") (fun _ -> get ())

let bump () : State.STATE int unit = State.put (State.get () + 1)
let check (ok:bool) : Exn.EXN string unit = Exn.require ok "no"

let lifted (ok:bool) : Bank unit
  (ensures fun s0 (r, s1) -> Inr? r = ok /\ s1 = s0 + (if ok then 2 else 1)) =
  bump ();
  check ok;
  bump ()

let pay_all (l:list nat) : Bank unit
  (requires fun s -> s >= 0)
  (ensures fun s0 (r, s1) -> s1 >= 0 /\ (Inr? r ==> s1 = s0 - sum l) /\ (Inl? r ==> s0 < sum l)) =
  let start = get () in
  for_each (fun rest s -> s >= 0 /\ s - sum rest = start - sum l)
    (fun _ s -> s >= 0 /\ start < sum l) l (fun n _ -> pay n)

let pay_daily (days:nat) : Bank unit
  (requires fun s -> s >= 0)
  (ensures fun s0 (r, _) -> Inr? r <==> s0 >= 2 * days) =
  let start = get () in
  for_range (fun i s -> s >= 0 /\ s = start - 2 * i) (fun _ _ -> start < 2 * days) 0 days (fun _ ->
    pay 2)

let drain () : Bank unit
  (requires fun s -> s >= 0)
  (ensures fun _ (r, s) -> s = (if Inr? r then 0 else 1)) =
  while (fun s -> s >= 0) (fun _ s -> s = 1) (fun s -> s) (fun s -> s > 0) (fun () -> pay 2)

// expect: postcondition confirmed
let does_not_roll_back () : Bank unit (ensures fun s0 (_, s1) -> s1 = s0) =
  catch (fun () -> put 0; raise "stop") (fun _ -> ())

// expect: postcondition
let may_fail (days:nat) : Bank unit =
  for_range (fun _ _ -> True) (fun _ _ -> False) 0 days (fun _ -> pay 2)

// expect: effect
let no_way_down () : State.STATE int unit = pay 1
