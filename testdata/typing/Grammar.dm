// DM's grammar: what it takes, and each way to leave it.
// run: fst (reify (both ())) 1 gives (1, 2)
module Grammar
open St

// A pair of computations: run with the state, or with its opposite.
let two (a:Type) = (int -> M (a * int)) * (int -> M (a * int))
let two_return (a:Type) (x:a) : two a = (fun s -> x, s), (fun s -> x, s)
let two_bind (a b:Type) (m:two a) (f:a -> two b) : two b =
  (fun s -> let x, s' = fst m s in fst (f x) s'),
  (fun s ->
    let _, right = m in
    let x, s' = right s in
    snd (f x) s')
let two_step (_:unit) : two int = (fun s -> s, s + 1), (fun s -> s, s - 1)
new_effect {
  TWO : a:Type -> Effect
  with repr = two; return = two_return; bind = two_bind; step = two_step
}

let both () : TWO int (ensures ((fun s (_, t) -> t = s + 1), (fun s (_, t) -> t = s - 1))) =
  TWO?.step ()
let twice () : TWO int (ensures ((fun s (_, t) -> t > s), (fun s (_, t) -> t < s))) =
  both () + both ()

// expect: postcondition
let second_part_is_wrong () : TWO int (ensures ((fun s (_, t) -> t > s), (fun s (_, t) -> t > s))) =
  both ()

// Actions may be built from other definitions, be recursive on values, and use local computations.
let modify (f:int -> int) : st int unit =
  st_bind int int unit (st_get int ()) (fun s -> st_put int (f s))
let rec count (n:nat) : st int unit = fun s -> if n = 0 then (), s else count (n - 1) (s + 1)
let again (m:unit -> st int int) : st int int =
  fun s -> let run = fun t -> m () t in run (snd (run s))
new_effect {
  RICH : a:Type -> Effect
  with repr = st int
     ; return = st_return int
     ; bind = st_bind int
     ; modify = modify
     ; count = count
     ; again = again
}

let rich () : RICH int (ensures fun s (_, t) -> t = 2 * s + 6) =
  RICH?.modify (fun s -> 2 * s);
  RICH?.again (fun () -> RICH?.count 3; 0)

let constant (a:Type) = int -> M int
let nested (a:Type) = int -> M (int -> M a)
let boxed (a:Type) = list (int -> M a)
let effectful (a:Type) = int -> COUNTER a

// expect: effect "ignores its result type"
new_effect { CONSTANT : a:Type -> Effect with repr = constant; return = modify; bind = modify }

// expect: effect "an `M` returns a computation"
new_effect { NESTED : a:Type -> Effect with repr = nested; return = modify; bind = modify }

// expect: effect "inside the data type"
new_effect { BOXED : a:Type -> Effect with repr = boxed; return = modify; bind = modify }

// expect: effect "the only effect in DM is `M`"
new_effect { EFFECTFUL : a:Type -> Effect with repr = effectful; return = modify; bind = modify }

// expect: effect "holds a computation"
new_effect HIGHER = STATE (int -> M int)

let id (#a:Type) (x:a) : a = x
let through_id (m:unit -> st int int) : st int int = id (m ())

// expect: effect "for a type variable"
new_effect {
  ID : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; run = through_id
}

let apply (f:int -> int) : int = f 0
let inside (m:unit -> st int int) : st int int = fun s -> apply (fun t -> fst (m () t)), s

// expect: effect "inside a pure function"
new_effect {
  INSIDE : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; run = inside
}

let pure_loop (n:nat) (m:unit -> st int unit) : st int unit =
  let rec go (i:nat) (s:int) : int = if i = 0 then s else go (i - 1) (snd (m () s)) in
  fun s -> (), go n s

// expect: effect "inside a pure function"
new_effect {
  PURE_LOOP : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; repeat = pure_loop
}

let unmarked (n:nat) (m:unit -> st int unit) : st int unit =
  let step = fun (s:int) -> snd (m () s) in
  let rec go (i:nat) : st int unit = fun s -> if i = 0 then (), s else go (i - 1) (step s) in
  go n

// expect: effect "does not say where its `M` is"
new_effect {
  UNMARKED : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; repeat = unmarked
}

let through_a_variable (m:unit -> st int unit) : st int unit =
  let after (#a:Type) (x:a) : st int unit = fun s -> m () s in
  after m

// expect: effect "given for a type variable"
new_effect {
  THROUGH : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; run = through_a_variable
}

let rec measured (n:nat) (m:unit -> st int int) : Tot (st int unit)
  (decreases n + abs (fst (m () 0))) =
  fun s -> if n = 0 then (), s else measured (n - 1) m s

// expect: effect "`m` is a computation"
new_effect {
  MEASURED : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; repeat = measured
}

// expect: effect "is derived"
new_effect {
  OWN_WP : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; bind_wp = modify
}

let any_state (n:int) : st int unit = fun _ -> (), n

// expect: refinement
new_effect {
  NARROW : a:Type -> Effect
  with repr = st nat; return = st_return nat; bind = st_bind nat; set = any_state
}

let in_a_proposition (n:int) (m:int -> st int int) : st int unit =
  fun s -> let p = (n <> 0 /\ fst (m (10 / n) s) = 0) in (), s

// expect: effect "inside a proposition"
new_effect {
  HOISTED : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; run = in_a_proposition
}

let in_a_test (n:int) (m:int -> st int int) : st int bool =
  fun s -> n <> 0 && fst (m (10 / n) s) = 0, s
new_effect {
  GUARDED : a:Type -> Effect
  with repr = st int; return = st_return int; bind = st_bind int; run = in_a_test
}
