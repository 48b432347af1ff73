// State with exceptions, where an exception keeps the state: `STEXN int string t`. A contract reads
// `(requires fun s0 -> ...) (ensures fun s0 (outcome, s1) -> ...)`, where the outcome is `Inl error`
// or `Inr result`. `STATE h` and `EXN e` lift to it.
module StateExn

// A computation gives an error or a result, and the next state in both cases.
type stexn (h e a:Type) = h -> M (either e a * h)

private let stexn_return (h e a:Type) (x:a) : stexn h e a = fun s -> Inr x, s
private let stexn_bind (h e a b:Type) (m:stexn h e a) (f:a -> stexn h e b) : stexn h e b =
  fun s -> match m s with | Inl error, s' -> Inl error, s' | Inr x, s' -> f x s'
private let stexn_get (h e:Type) (_:unit) : stexn h e h = fun s -> Inr s, s
private let stexn_put (h e:Type) (s:h) : stexn h e unit = fun _ -> Inr (), s
private let stexn_raise (h e:Type) (#a:Type) (error:e) : stexn h e a = fun s -> Inl error, s
private let stexn_catch (h e:Type) (#a:Type) (body:unit -> stexn h e a) (handler:e -> stexn h e a)
  : stexn h e a =
  fun s -> match body () s with | Inl error, s' -> handler error s' | Inr x, s' -> Inr x, s'

// The effect. Each action is also a function below.
new_effect {
  STEXN (h e:Type) : a:Type -> Effect
  with repr = stexn h e
     ; return = stexn_return h e
     ; bind = stexn_bind h e
     ; get = stexn_get h e
     ; put = stexn_put h e
     ; raise = stexn_raise h e
     ; catch = stexn_catch h e
}

private let of_state (h e a:Type) (m:State.st h a) : stexn h e a =
  fun s -> let x, s' = m s in Inr x, s'
private let of_exn (h e a:Type) (m:Exn.exn e a) : stexn h e a =
  fun s -> let outcome = m () in outcome, s

// Stateful code raises nothing.
sub_effect State.STATE (h:Type) ~> STEXN h (e:Type) { lift = of_state h e }

// Code that may raise leaves the state alone.
sub_effect Exn.EXN (e:Type) ~> STEXN (h:Type) e { lift = of_exn h e }

// The state.
let get (#h #e:Type) (_:unit) : STEXN h e h = STEXN?.get ()

// Replaces the state.
let put (#h #e:Type) (s:h) : STEXN h e unit = STEXN?.put s

// Applies a function to the state.
let modify (#h #e:Type) (f:h -> h) : STEXN h e unit = put (f (get ()))

// Stops with an error.
let raise (#h #e #a:Type) (error:e) : STEXN h e a = STEXN?.raise error

// Raises unless `ok`.
let require (#h #e:Type) (ok:bool) (error:e) : STEXN h e unit = if not ok then raise error

// As `Exn.catch`. The handler starts from the state that the body left.
let catch = STEXN?.catch

// `next s` after a result, and `failed error s` after an error.
let ends (#h #e:Type) (next:h -> prop) (failed:e -> h -> prop) (outcome:either e unit) (s:h)
  : prop =
  match outcome with | Inl error -> failed error s | Inr _ -> next s

// As `State.for_range`. An exception ends the loop, and then `failed error s` holds.
let rec for_range (#h #e:Type) (inv:int -> h -> prop) (failed:e -> h -> prop) (lo:int)
  (hi:int{lo <= hi})
  (body:(i:int{lo <= i /\ i < hi} -> STEXN h e unit
    (requires fun s -> inv i s)
    (ensures fun _ (outcome, s) -> ends (inv (i + 1)) failed outcome s)))
  : STEXN h e unit
  (requires fun s -> inv lo s)
  (ensures fun _ (outcome, s) -> ends (inv hi) failed outcome s)
  (decreases hi - lo) =
  if lo < hi then begin body lo; for_range inv failed (lo + 1) hi body end

// As `State.for_each`. An exception ends the loop, and then `failed error s` holds.
let rec for_each (#h #e #a:Type) (inv:list a -> h -> prop) (failed:e -> h -> prop) (l:list a)
  (body:(x:a -> rest:list a -> STEXN h e unit
    (requires fun s -> inv (x :: rest) s)
    (ensures fun _ (outcome, s) -> ends (inv rest) failed outcome s)))
  : STEXN h e unit
  (requires fun s -> inv l s)
  (ensures fun _ (outcome, s) -> ends (inv []) failed outcome s) =
  match l with | [] -> () | x :: rest -> body x rest; for_each inv failed rest body

// As `State.while`. An exception ends the loop, and then `failed error s` holds.
let rec while (#h #e:Type) (inv:h -> prop) (failed:e -> h -> prop) (measure:(s:h{inv s} -> int))
  (test:(s:h{inv s} -> bool))
  (body:(unit -> STEXN h e unit
    (requires fun s -> inv s /\ test s)
    (ensures fun s0 (outcome, s1) ->
      ends (fun s -> inv s /\ 0 <= measure s0 /\ measure s < measure s0) failed outcome s1)))
  : STEXN h e unit
  (requires fun s -> inv s)
  (ensures fun _ (outcome, s1) -> ends (fun s -> inv s /\ not (test s)) failed outcome s1)
  (decreases fun s -> measure s) =
  if test (get ()) then begin body (); while inv failed measure test body end
