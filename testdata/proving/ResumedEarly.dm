// Continuations over a writer. An action goes on after its continuation returns, and each side of a
// conditional does so in its own way. The continuation still runs once, so these stay below the limits.
let id (a:Type) = unit -> M a
let id_bind (a b:Type) (m:id a) (f:a -> id b) : id b = fun _ -> let x = m () in f x ()

let log (a:Type) = id (a * int)
let log_return (a:Type) (x:a) : log a = fun _ -> x, 0
let log_bind (a b:Type) (m:log a) (f:a -> log b) : log b =
  id_bind (a * int) (b * int) m (fun (x, first) ->
    id_bind (b * int) (b * int) (f x) (fun (y, second) _ -> y, first + second))
let log_tell (n:int) : log unit = fun _ -> (), n
new_effect {
  LOG : a:Type -> Effect
  with repr = log; return = log_return; bind = log_bind; tell = log_tell
}

let jump (a:Type) = (a -> log int) -> log int
let jump_return (a:Type) (x:a) : jump a = fun k -> k x
let jump_bind (a b:Type) (m:jump a) (f:a -> jump b) : jump b = fun k -> m (fun x -> f x k)
let lift (a:Type) (m:log a) : jump a = fun k -> log_bind a int m k
let tell (n:int) : jump unit = lift unit (log_tell n)
let halt (#a:Type) (n:int) : jump a = fun _ -> log_return int n
new_effect {
  JUMP : a:Type -> Effect
  with repr = jump; return = jump_return; bind = jump_bind; tell = tell; halt = halt
}
sub_effect LOG ~> JUMP { lift = lift }

let step (n:int) : JUMP unit =
  if n > 0 then (JUMP?.tell 1; if n = 7 then JUMP?.halt 0) else JUMP?.tell 2

let four (f:int -> JUMP unit) (n gap:int) : JUMP unit =
  f n;
  f (n + gap);
  f (n + 2 * gap);
  f (n + 3 * gap)
let steps (n:int) : JUMP unit = four (fun n -> four (fun n -> step n; step (n + 1)) n 2) n 8
let lifts (n:int) : JUMP unit =
  (if n > 0 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 1 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 2 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 3 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 4 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 5 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 6 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 7 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 8 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 9 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 10 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 11 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 12 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 13 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 14 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 15 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 16 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 17 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 18 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 19 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 20 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 21 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 22 then LOG?.tell 1 else LOG?.tell 2);
  (if n > 23 then LOG?.tell 1 else LOG?.tell 2);
  ()

let finish (_:unit) : log int = fun _ -> 1, 100

let all_told (n:int{n > 7}) : Lemma (reify (steps n) finish () == (1, 132)) = ()
let cut_short () : Lemma (reify (steps 0) finish () == (0, 9)) = ()
let bounded (n:int) : Lemma (snd (reify (lifts n) finish ()) >= 124) = ()

// expect: postcondition confirmed
let never_halts (n:int) : Lemma (fst (reify (steps n) finish ()) = 1) = ()

// expect: postcondition confirmed
let same_on_both_sides (n:int) : Lemma (snd (reify (lifts n) finish ()) = 124) = ()
