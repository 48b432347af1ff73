// State of any type: `STATE int t`, `STATE (Seq.t int) t`. A contract reads
// `(requires fun s0 -> ...) (ensures fun s0 (result, s1) -> ...)`, and `reify e s0` gives
// `(result, s1)`.
//
// The functions here serve `STATE h` and its abbreviations, such as
// `effect Counter (a:Type) = STATE int a`. They do not serve `new_effect COUNTER = STATE int`,
// which is an effect of its own.
module State

// A computation takes the state, and gives a result and the next state.
type st (h a:Type) = h -> M (a * h)

private let st_return (h a:Type) (x:a) : st h a = fun s -> x, s
private let st_bind (h a b:Type) (m:st h a) (f:a -> st h b) : st h b =
  fun s -> let x, s' = m s in f x s'
private let st_get (h:Type) (_:unit) : st h h = fun s -> s, s
private let st_put (h:Type) (s:h) : st h unit = fun _ -> (), s

// The effect. Each action is also a function below.
new_effect {
  STATE (h:Type) : a:Type -> Effect
  with repr = st h; return = st_return h; bind = st_bind h; get = st_get h; put = st_put h
}

// The state.
let get (#h:Type) (_:unit) : STATE h h = STATE?.get ()

// Replaces the state.
let put (#h:Type) (s:h) : STATE h unit = STATE?.put s

// Applies a function to the state.
let modify (#h:Type) (f:h -> h) : STATE h unit = put (f (get ()))

// Runs `body` on `lo`, ..., `hi - 1`. `inv i s` holds of the state before round `i`.
let rec for_range (#h:Type) (inv:int -> h -> prop) (lo:int) (hi:int{lo <= hi})
  (body:(i:int{lo <= i /\ i < hi} -> STATE h unit
    (requires fun s -> inv i s)
    (ensures fun _ (_, s) -> inv (i + 1) s)))
  : STATE h unit
  (requires fun s -> inv lo s)
  (ensures fun _ (_, s) -> inv hi s)
  (decreases hi - lo) =
  if lo < hi then begin body lo; for_range inv (lo + 1) hi body end

// Runs `body` on each element, and gives it the elements after that one. `inv rest s` holds of the
// state when `rest` is still to do.
let rec for_each (#h #a:Type) (inv:list a -> h -> prop) (l:list a)
  (body:(x:a -> rest:list a -> STATE h unit
    (requires fun s -> inv (x :: rest) s)
    (ensures fun _ (_, s) -> inv rest s)))
  : STATE h unit
  (requires fun s -> inv l s)
  (ensures fun _ (_, s) -> inv [] s) =
  match l with | [] -> () | x :: rest -> body x rest; for_each inv rest body

// Runs `body` as long as the state passes `test`. Each round keeps `inv`, starts with `measure` at
// zero or above, and makes it smaller.
let rec while (#h:Type) (inv:h -> prop) (measure:(s:h{inv s} -> int)) (test:(s:h{inv s} -> bool))
  (body:(unit -> STATE h unit
    (requires fun s -> inv s /\ test s)
    (ensures fun s0 (_, s1) -> inv s1 /\ 0 <= measure s0 /\ measure s1 < measure s0)))
  : STATE h unit
  (requires fun s -> inv s)
  (ensures fun _ (_, s) -> inv s /\ not (test s))
  (decreases fun s -> measure s) =
  if test (get ()) then begin body (); while inv measure test body end
