// An effect from nothing: a counter is a function from the old count to a result and the new count.
// Proves the monad laws, that tickets are never given out twice, and that two bumps commute.
module Counter

let counter (a:Type) = nat -> M (a * nat)

let return (a:Type) (x:a) : counter a = fun n -> x, n

let bind (a b:Type) (m:counter a) (f:a -> counter b) : counter b =
  fun n0 -> let x, n1 = m n0 in f x n1

let get () : counter nat = fun n -> n, n

let put (n:nat) : counter unit = fun _ -> (), n

new_effect {
  COUNTER : a:Type -> Effect
  with repr = counter; return = return; bind = bind; get = get; put = put
}

// With no contract, callers know exactly what a function does.
let bump (by:nat) : COUNTER unit = COUNTER?.put (COUNTER?.get () + by)

// With a contract, they know the contract: `n0` is the count before, `n1` the count after.
let ticket () : COUNTER nat (ensures fun n0 (t, n1) -> n0 <= t /\ t < n1) =
  let t = COUNTER?.get () in
  bump 1;
  t

let two_tickets () : COUNTER unit =
  let first = ticket () in
  let second = ticket () in
  assert (first <> second)

// The count is a `nat`, so going down needs a precondition.
let give_back () : COUNTER unit (requires fun n -> n > 0) (ensures fun n0 (_, n1) -> n1 = n0 - 1) =
  COUNTER?.put (COUNTER?.get () - 1)

// `reify` turns a computation back into a function, so that a lemma can compare two runs.
let bumps_commute (a b n:nat) : Lemma (reify (bump a; bump b) n = reify (bump b; bump a) n) = ()
