// State with exceptions, where an exception rolls the state back: `TXN int string t`. A contract
// reads `(requires fun s0 -> ...) (ensures fun s0 outcome -> ...)`, where the outcome is `Inl error`
// or `Inr (result, s1)`. `STEXN h e` lifts to it, and through that `STATE h` and `EXN e`.
module Transaction

// A computation gives an error, or a result and the next state.
type txn (h e a:Type) = h -> M (either e (a * h))

private let txn_return (h e a:Type) (x:a) : txn h e a = fun s -> Inr (x, s)
private let txn_bind (h e a b:Type) (m:txn h e a) (f:a -> txn h e b) : txn h e b =
  fun s -> match m s with | Inl error -> Inl error | Inr (x, s') -> f x s'
private let txn_get (h e:Type) (_:unit) : txn h e h = fun s -> Inr (s, s)
private let txn_put (h e:Type) (s:h) : txn h e unit = fun _ -> Inr ((), s)
private let txn_raise (h e:Type) (#a:Type) (error:e) : txn h e a = fun _ -> Inl error
private let txn_catch (h e:Type) (#a:Type) (body:unit -> txn h e a) (handler:e -> txn h e a)
  : txn h e a =
  fun s -> match body () s with | Inl error -> handler error s | Inr done -> Inr done

// The effect. Each action is also a function below.
new_effect {
  TXN (h e:Type) : a:Type -> Effect
  with repr = txn h e
     ; return = txn_return h e
     ; bind = txn_bind h e
     ; get = txn_get h e
     ; put = txn_put h e
     ; raise = txn_raise h e
     ; catch = txn_catch h e
}

private let of_stexn (h e a:Type) (m:StateExn.stexn h e a) : txn h e a =
  fun s -> match m s with | Inl error, _ -> Inl error | Inr x, s' -> Inr (x, s')

// The state that an exception kept is dropped.
sub_effect StateExn.STEXN (h:Type) (e:Type) ~> TXN h e { lift = of_stexn h e }

// The state.
let get (#h #e:Type) (_:unit) : TXN h e h = TXN?.get ()

// Replaces the state.
let put (#h #e:Type) (s:h) : TXN h e unit = TXN?.put s

// Applies a function to the state.
let modify (#h #e:Type) (f:h -> h) : TXN h e unit = put (f (get ()))

// Stops with an error.
let raise (#h #e #a:Type) (error:e) : TXN h e a = TXN?.raise error

// Raises unless `ok`.
let require (#h #e:Type) (ok:bool) (error:e) : TXN h e unit = if not ok then raise error

// As `Exn.catch`. The handler starts from the state before the body.
let catch = TXN?.catch

// `next s` after a result, and `failed error` after an error.
let ends (#h #e:Type) (next:h -> prop) (failed:e -> prop) (outcome:either e (unit * h)) : prop =
  match outcome with | Inl error -> failed error | Inr (_, s) -> next s

// As `State.for_range`. An exception ends the loop, and then `failed error` holds.
let rec for_range (#h #e:Type) (inv:int -> h -> prop) (failed:e -> prop) (lo:int) (hi:int{lo <= hi})
  (body:(i:int{lo <= i /\ i < hi} -> TXN h e unit
    (requires fun s -> inv i s)
    (ensures fun _ outcome -> ends (inv (i + 1)) failed outcome)))
  : TXN h e unit
  (requires fun s -> inv lo s)
  (ensures fun _ outcome -> ends (inv hi) failed outcome)
  (decreases hi - lo) =
  if lo < hi then begin body lo; for_range inv failed (lo + 1) hi body end

// As `State.for_each`. An exception ends the loop, and then `failed error` holds.
let rec for_each (#h #e #a:Type) (inv:list a -> h -> prop) (failed:e -> prop) (l:list a)
  (body:(x:a -> rest:list a -> TXN h e unit
    (requires fun s -> inv (x :: rest) s)
    (ensures fun _ outcome -> ends (inv rest) failed outcome)))
  : TXN h e unit
  (requires fun s -> inv l s)
  (ensures fun _ outcome -> ends (inv []) failed outcome) =
  match l with | [] -> () | x :: rest -> body x rest; for_each inv failed rest body

// As `State.while`. An exception ends the loop, and then `failed error` holds.
let rec while (#h #e:Type) (inv:h -> prop) (failed:e -> prop) (measure:(s:h{inv s} -> int))
  (test:(s:h{inv s} -> bool))
  (body:(unit -> TXN h e unit
    (requires fun s -> inv s /\ test s)
    (ensures fun s0 outcome ->
      ends (fun s -> inv s /\ 0 <= measure s0 /\ measure s < measure s0) failed outcome)))
  : TXN h e unit
  (requires fun s -> inv s)
  (ensures fun _ outcome -> ends (fun s -> inv s /\ not (test s)) failed outcome)
  (decreases fun s -> measure s) =
  if test (get ()) then begin body (); while inv failed measure test body end
