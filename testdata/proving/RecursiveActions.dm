// Actions that recurse, and run the computations that they are given.
module RecursiveActions
open Locals
open Loops

let incr () : LOOPS unit = LOOPS?.put (LOOPS?.get () + 1)
let decr () : LOOPS unit (requires fun s -> s > 0) = LOOPS?.put (LOOPS?.get () - 1)

// A known count is unfolded, and the lambda owes only what its runs need.
let three () : LOOPS unit (ensures fun s (_, s') -> s' = s + 3) = LOOPS?.repeat 3 incr
let take_two () : LOOPS unit (requires fun s -> s >= 2) = LOOPS?.repeat 2 (fun () -> decr ())
let range () : LOOPS unit = LOOPS?.between 1 4 (fun i -> LOOPS?.put (12 / i))
let triangle () : LOOPS unit (ensures fun s (_, s') -> s' = s + 6) =
  LOOPS?.count_down 3 (fun i -> LOOPS?.put (LOOPS?.get () + i))
let in_turn () : LOOPS unit (ensures fun s (_, s') -> s' = 2 * (s + 1) + 1) =
  LOOPS?.alternate 3 incr (fun () -> LOOPS?.put (2 * LOOPS?.get ()))

// expect: postcondition confirmed
let four () : LOOPS unit (ensures fun s (_, s') -> s' = s + 4) = LOOPS?.repeat 3 incr

// expect: precondition confirmed
let take_three () : LOOPS unit (requires fun s -> s >= 2) = LOOPS?.repeat 3 (fun () -> decr ())

// expect: division confirmed
let range_from_zero () : LOOPS int = LOOPS?.between 0 4 (fun i -> LOOPS?.put (abs (12 / i))); 0

// Otherwise it is checked on every input of its type.
let inverses (l:list pos) : LOOPS (list int) = LOOPS?.map l (fun x -> 100 / x)
let shares (n:nat) : LOOPS unit = LOOPS?.count_down n (fun i -> LOOPS?.put (100 / i))

// expect: division confirmed
let inverses_of_any (l:list nat) : LOOPS (list int) = LOOPS?.map l (fun x -> 100 / x)

// expect: division confirmed
let shares_less_one (n:nat) : LOOPS unit = LOOPS?.count_down n (fun i -> LOOPS?.put (100 / (i - 1)))

// expect: precondition unconfirmed "checked on every input"
let take (n:nat) : LOOPS unit (requires fun s -> s >= n) = LOOPS?.repeat n (fun () -> decr ())

// expect: termination
let rec spin (n:nat) : LOOPS unit = LOOPS?.repeat n (fun () -> spin n)

// What it does is proved by induction.
let rec adds (n s:nat) : Lemma (snd (reify (LOOPS?.repeat n incr) s) = s + n) =
  if n > 0 then adds (n - 1) (s + 1)
let counted (n:nat) : LOOPS unit (ensures fun s (_, s') -> s' = s + n) =
  adds n (LOOPS?.get ());
  LOOPS?.repeat n incr

// A continuation that runs once for each element.
let products () : SUM int = let x = SUM?.each [1; 2] in x * SUM?.each [10; 20]
let their_sum () : Lemma (reify (products ()) (fun r -> r) = 90) = ()
let quotients (l:list pos) : SUM int = 10 / SUM?.each l

// expect: division confirmed
let any_quotients (l:list nat) : SUM int = 10 / SUM?.each l

// The loop may be a polymorphic local function.
let tick () : LOCALS unit = LOCALS?.reflect (fun s -> (), s + 1)
let ticks () : LOCALS unit (ensures fun s (_, s') -> s' = s + 3) = LOCALS?.thrice tick
let by_its_wp () : Lemma (LOCALS?.thrice_wp (fun () s p -> p ((), s + 1)) 0 (fun (_, s) -> s = 3)) =
  ()

// expect: division confirmed
let divides () : LOCALS unit = LOCALS?.thrice (fun () -> LOCALS?.reflect (fun s -> (), 1 / s))

// Their WPs recurse too.
let add (n:nat) : LOOPS?.wp unit = fun s p -> p ((), s + n)
let twice (s:nat) : Lemma (LOOPS?.repeat_wp 2 (fun () -> add 2) s (fun (_, s') -> s' = s + 4)) = ()
let down (s:nat) : Lemma (LOOPS?.count_down_wp 2 (fun i -> add i) s (fun (_, s') -> s' = s + 3)) =
  ()
let summed () : Lemma (SUM?.each_wp [1; 3] (fun (x:int) p -> p x) (fun r -> r = 4)) = ()

// expect: postcondition confirmed
let miscounted (s:nat)
  : Lemma (LOOPS?.repeat_wp 2 (fun () -> add 2) s (fun (_, s') -> s' = s + 5)) = ()

// A recursive WP is a pre/post pair, and no more than that.
let rec many (n:nat) (w:LOOPS?.wp unit) : LOOPS?.wp unit =
  fun s p -> if n = 0 then p ((), s) else w s (fun (_, s') -> many (n - 1) w s' p)
let weaker (n s:nat) (w:LOOPS?.wp unit) : Lemma
  (requires many n w s (fun (_, s') -> s' > 5))
  (ensures many n w s (fun (_, s') -> s' > 4)) = ()

// expect: postcondition
let stronger (n s:nat) (w:LOOPS?.wp unit) : Lemma
  (requires many n w s (fun (_, s') -> s' > 4))
  (ensures many n w s (fun (_, s') -> s' > 5)) = ()

// A function gives one result each time, and this ends only for that reason. Its WP may not.
// expect: termination "`settled_wp`"
let rec settled (n:int) (m:unit -> st int) : st unit =
  fun s -> if fst (m () s) = fst (m () s) then (), s else settled n m s
new_effect {
  SETTLED : a:Type -> Effect
  with repr = st; return = st_return; bind = st_bind; settled = settled
}
let runs () : SETTLED unit = SETTLED?.settled 0 (fun () -> 1)
let its_wp (w:unit -> SETTLED?.wp int) : SETTLED?.wp unit = SETTLED?.settled_wp 0 w

// A bind that recurses gets the rest of the program, which is checked though the call stays folded.
let many_results (a:Type) = unit -> M (list a)
let one (a:Type) (x:a) : many_results a = fun _ -> [x]
let rec gather (#a #b:Type) (l:list a) (f:a -> many_results b) : many_results b =
  fun _ -> match l with | [] -> [] | x :: rest -> f x () @ gather rest f ()
let for_each (a b:Type) (m:many_results a) (f:a -> many_results b) : many_results b =
  fun _ -> gather (m ()) f ()
let choose (#a:Type) (l:list a) : many_results a = fun _ -> l
let rec gather_one (#a:Type) (l:list a)
  : Lemma (gather l (one a) () == l) [SMTPat (gather l (one a) ())] =
  match l with | [] -> () | _ :: rest -> gather_one rest
let rec gather_append (#a #b:Type) (l m:list a) (f:a -> many_results b)
  : Lemma (gather (l @ m) f () == gather l f () @ gather m f ()) [SMTPat (gather (l @ m) f ())] =
  match l with | [] -> () | _ :: rest -> gather_append rest m f
let rec gather_gather (#a #b #c:Type) (l:list a) (f:a -> many_results b) (g:b -> many_results c)
  : Lemma (gather (gather l f ()) g () == gather l (fun x _ -> gather (f x ()) g ()) ())
    [SMTPat (gather (gather l f ()) g ())] =
  match l with | [] -> () | _ :: rest -> gather_gather rest f g
new_effect {
  CHOICE : a:Type -> Effect
  with repr = many_results; return = one; bind = for_each; choose = choose
}

let dice () : CHOICE int = let x = CHOICE?.choose [1; 2] in 12 / (x + CHOICE?.choose [1; 2])
let rolled () : Lemma (reify (dice ()) () = [6; 4; 4; 3]) = ()

// expect: division confirmed
let any_choice (l:list int) : CHOICE int = 12 / CHOICE?.choose l

// Its results keep their types.
let three (l:list int) : CHOICE pos = let _ = CHOICE?.choose l in 3
let inverse (l:list pos) : CHOICE int = 10 / CHOICE?.choose l
let rec heads (n:nat) : CHOICE nat = if n = 0 then 0 else CHOICE?.choose [0; 1] + heads (n - 1)

// expect: refinement confirmed
let less_one (l:list nat) : CHOICE nat = CHOICE?.choose l - 1

// A recursive WP need not be a `fun` of its inputs.
let rec adding (n:nat) : LOOPS?.wp unit =
  if n = 0 then LOOPS?.return_wp unit ()
  else LOOPS?.bind_wp unit unit (add 1) (fun _ -> adding (n - 1))
let rec count_up (n:nat) : LOOPS unit (adding n) = if n > 0 then begin incr (); count_up (n - 1) end

// expect: postcondition
let rec count_twice (n:nat) : LOOPS unit (adding n) =
  if n > 0 then begin
    incr ();
    count_twice (n - 1);
    incr ()
  end

// A result of a recursive bind may be a function.
let applied (l:list (int -> int)) : CHOICE int = let f = CHOICE?.choose l in f 1
let adders (l:list int) : CHOICE (int -> int) = let x = CHOICE?.choose l in fun (y:int) -> y + x
