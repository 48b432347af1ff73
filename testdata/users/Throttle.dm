// An effect for rate limiting: a token bucket under a fixed policy, with a clock.
module Throttle

type policy = { burst : pos; rate : pos }
type bucket = { tokens : nat; now : nat; sent : nat }

let clock (a:Type) = nat -> M a
let clock_return (a:Type) (x:a) : clock a = fun _ -> x
let clock_bind (a b:Type) (m:clock a) (f:a -> clock b) : clock b = fun t -> f (m t) t
let clock_time () : clock nat = fun t -> t
new_effect {
  CLOCK : a:Type -> Effect
  with repr = clock; return = clock_return; bind = clock_bind; time = clock_time
}

let limited (a:Type) = policy -> bucket -> M (option a * bucket)
let return (a:Type) (x:a) : limited a = fun _ b -> Some x, b
let bind (a b:Type) (m:limited a) (f:a -> limited b) : limited b =
  fun p b0 -> match m p b0 with | Some x, b1 -> f x p b1 | None, b1 -> None, b1
let send () : limited unit =
  fun _ b ->
    if b.tokens = 0 then None, b else Some (), { b with tokens = b.tokens - 1; sent = b.sent + 1 }
let sleep (ticks:nat) : limited unit =
  fun p b ->
    Some (), { b with now = b.now + ticks; tokens = min p.burst (b.tokens + p.rate * ticks) }
let on_refusal (#a:Type) (body handler:unit -> limited a) : limited a =
  fun p b -> match body () p b with | None, b1 -> handler () p b1 | done -> done

new_effect {
  LIMITED : a:Type -> Effect
  with repr = limited
     ; return = return
     ; bind = bind
     ; send = send
     ; sleep = sleep
     ; on_refusal = on_refusal
}

let read_clock (a:Type) (m:clock a) : limited a = fun _ b -> Some (m b.now), b
sub_effect CLOCK ~> LIMITED { lift = read_clock }

// No more leaves than the first burst and the refills since.
let fair (p:policy) (b:bucket) : prop = b.sent + b.tokens <= p.burst + p.rate * b.now

let patiently () : LIMITED unit =
  LIMITED?.on_refusal LIMITED?.send (fun () -> LIMITED?.sleep 1; LIMITED?.send ())

let rec send_all (n:nat) : LIMITED unit
  (requires fun p b -> fair p b)
  (ensures fun p b0 (r, b1) ->
    Some? r /\ fair p b1 /\ b1.sent = b0.sent + n /\ b1.now <= b0.now + n) =
  if n > 0 then (patiently (); send_all (n - 1))

let overdue (deadline:nat) : CLOCK bool = CLOCK?.time () >= deadline

let rec send_until (deadline:nat) : LIMITED nat
  (requires fair)
  (ensures fun p b0 (r, b1) -> fair p b1 /\ r = Some (b1.sent - b0.sent) /\ b1.now >= deadline)
  (decreases fun _ b -> deadline - b.now) =
  if overdue deadline then 0
  else begin
    LIMITED?.sleep 1;
    LIMITED?.send ();
    1 + send_until deadline
  end

let timed (#a:Type) (job:unit -> LIMITED a) : LIMITED (a * int) =
  let before = CLOCK?.time () in
  let x = job () in
  x, CLOCK?.time () - before

let one_tick_at_most () : LIMITED unit = let _, took = timed patiently in assert (took <= 1)

let naps_add_up (m n:nat) (p:policy) (b:bucket)
  : Lemma (reify (LIMITED?.sleep m; LIMITED?.sleep n) p b == reify (LIMITED?.sleep (m + n)) p b) =
  ()

// run: ticks_for 10 gives 3
let ticks_for (n:nat) : nat =
  (snd (reify (send_all n) { burst = 4; rate = 2 } { tokens = 4; now = 0; sent = 0 })).now

// expect: postcondition confirmed
let two_in_a_row () : LIMITED unit (ensures fun _ _ (r, _) -> Some? r) =
  LIMITED?.sleep 5;
  LIMITED?.send ();
  LIMITED?.send ()

// expect: termination
let rec spin (deadline:nat) : LIMITED unit (decreases fun _ b -> deadline - b.now) =
  if not (overdue deadline) then (LIMITED?.sleep 0; spin deadline)

// expect: effect
let clock_cannot_send () : CLOCK unit = LIMITED?.send ()
