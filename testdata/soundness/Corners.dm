// Each of these once proved False.
module Corners
open St
open Kont

// Code before an inner function does not know that function's domain.
// expect: division
let f (n:int) : (x:int{n <> 0} -> int) = let y = 1 / n in fun x -> y
let boom () : Lemma False = let g = f 0 in ()

// An `assume` in a `val` counts.
// expect: admit
val boom : unit -> Lemma (requires (assume False; True)) (ensures False)
let boom () = ()
let really () : Lemma False = boom ()

// An induction hypothesis keeps the refinement of a WP.
// expect: postcondition
let l (n:nat) (w:PURE?.wp int{n > 0}) : Lemma False = ()
let boom () : Lemma False = l 1 (fun p -> p 0)

// A field is checked if its type reads the refinements of an argument.
// expect: refinement
type single (a:Type) = | Single : n:int{forall (x y:a). x == y} -> single a
type zero = x:int{x = 0}
type w = | W : s:single int -> w
let use (v:w) : Lemma False = match v with | W (Single n) -> ()
let boom () : Lemma False = use (W (Single #zero 0))

// An abbreviation of the same group hides no occurrence.
// expect: positivity
type t = | C : n:int{forall (x:u). False} -> t
and u = x:int{exists (y:t). True}
let no (v:t) : Lemma False = match v with | C n -> let z : u = 0 in ()
let boom () : Lemma False = no (C 0)

// A local function may be reached again while it is being verified.
// expect: unsupported
let loop () : int =
  let mk =
    fun (flag:bool) (h:int -> int) ->
      let rec g (n:int) : r:int{not flag} = let y = h 0 in if flag then g n else 0 in
      g 0
  in
  mk true (fun _ -> mk false (fun x -> x))

// An inferred WP is the same wherever it is unfolded.
// expect: postcondition
let safe (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun _ -> True)
let p (n:int) : Pure prop (ensures fun r -> r <==> n <> 0) = safe (fun () -> COUNTER?.put (1 / n))
let boom () : Lemma False = let q = p 0 in ()

// What is shown of one continuation is not known of another.
// expect: postcondition
let one () : KONT int = (1 <: KONT int (ensures fun k r -> k 1 (fun x -> x = r)))
let any () : KONT int (ensures fun k r -> True) = KONT?.halt 0
let boom () : KONT int (ensures fun k r -> False) = let y = one () in any ()

// A local function is defined only at the types where it was verified.
// expect: postcondition
type never = x:int{False}
let outer (a:Type) (n:int) : Pure (a -> int) (requires forall (x:a). False) =
  let rec g (x:a) : int = g x + 1 in
  g
let boom (k:(never -> int) -> bool) : Lemma (requires k (outer never 0)) (ensures False) = ()
let really () : Lemma False = boom (fun _ -> true)

// Two uses of an abbreviation differ by their values.
// expect: type
type above (n:int) = x:int{x > n}
let high () : STATE (above 5) int = 100 / (STATE?.get () - 1)
let low () : STATE (above 0) int = high ()
let boom () : Lemma False = let _ = reify (low ()) 1 in ()

// A field that a later one mentions is checked first.
// expect: refinement
let id (a:Type) (x:a) : a = x
type t (a:Type) = | C : x:a -> f:(a -> int) -> n:int{n = f x} -> t a
let boom () : Lemma False = let _ = C #pos 0 (fun x -> 1) 1 in ()

// A repr cannot be refined.
// expect: effect
let mono (a:Type) = f:(int -> M (a * int)){True}
let ret (a:Type) (x:a) : mono a = fun s -> x, s
let seq (a b:Type) (m:mono a) (f:a -> mono b) : mono b = fun s -> let x, t = m s in f x t
new_effect { MONO : a:Type -> Effect with repr = mono; return = ret; bind = seq }
let bad () : MONO int (ensures fun _ _ -> False) = 1 / 0

// A pattern keeps the refinements of a datatype that holds functions.
// expect: postcondition
type t (a:Type) = | C : x:a -> n:nat -> t a
let size (#a:Type) (v:t a) : int = C?.n v
let size_nat (#a:Type) (v:t a) : Lemma (C?.n v >= 0) [SMTPat (size v)] = ()
let bad (k:int) (f:int -> int) : Lemma (requires k >= 0 ==> size (C f k) = k) (ensures k >= 0) = ()
let boom () : Lemma False = bad (-1) (fun x -> x)

// So does the guard of an unfolding.
// expect: postcondition
type t (a:Type) = | C : x:a -> n:nat -> t a
let rec size (#a:Type) (v:t a) (k:nat) : r:int{C?.n v >= 0} = if k = 0 then 0 else size v (k - 1)
let bad (k:int) (j:nat) (f:int -> int) : Lemma
  (requires forall (z:nat).
              k >= 0 ==> size (C f k) z = size (C f k) z + 0 /\ size (C f k) z >= z - z)
  (ensures k >= 0) =
  if k >= 0 then (let _ = size (C f k) j in ())

// A ghost function does not steer an effect by way of a pure one.
// expect: effect
let secret (n:int) : GTot bool = if (forall (k:int). k * k <> n) then true else false
let apply (f:int -> bool) (n:int) : bool = f n
let lem (u:unit) : Lemma True = ()
let steer (n:int) : COUNTER unit = lem (if apply secret n then COUNTER?.put 1 else COUNTER?.put 2)

// A guessed measure is never evaluated outside its domain.
// expect: termination
let g (a:int) (b:bool{a > 0 ==> b}) : int = if a > 0 then (match b with | true -> 5) else 0
let rec loop (a:pos) (b:bool) : r:int{False} = let _ = b && g a b < 0 in loop a false
let boom () : Lemma False = let _ = loop 1 false in ()

// A function is known only on its domain.
// expect: postcondition
let outside (h:int -> int) : Lemma
  (requires h (-1) = 0)
  (ensures (fun (x:nat) -> x) =!= (fun (x:nat) -> abs x)) = ()

let inside (h:int -> int) : Lemma
  (requires h 1 = 0)
  (ensures (fun (x:nat) -> x) =!= (fun (x:nat) -> x + 1)) = ()
let rec liar (n:int) : prop = ~((fun (x:never) -> True) == (fun (x:never) -> liar n))

// expect: postcondition
let from_the_liar (h:int -> prop) (n:int) : Lemma (requires h 0) (ensures False) =
  assert (liar n \/ ~(liar n))

let rec returns_a_function (n:nat) : KONT (int -> int) =
  if n = 0 then (fun x -> x) else (let g = returns_a_function (n - 1) in fun x -> g x + 1)

// A recursive call within a function that becomes a term is not unfolded, however that term is applied.
// expect: assertion|postcondition
type never = x:int{False}
let rec liar (n:int) : prop = forall (h:int -> prop). (fun (x:never) -> liar n) == h ==> ~(h 0)
let boom (n:int) : Lemma False = assert (liar n \/ ~(liar n))

// Nor when a lemma tells two such terms apart.
// expect: postcondition
type never = x:int{False}
let differ (h:int -> prop) : Lemma
  (requires h 0)
  (ensures (fun (x:int) -> True) =!= (fun (x:int) -> False)) = ()
let rec liar (n:int) : prop = ~((fun (x:never) -> True) == (fun (x:never) -> liar n))
let boom (n:int) : Lemma False = differ (fun _ -> True); assert (liar n \/ ~(liar n))

// An inferred WP cannot swallow the obligation to terminate.
// expect: unsupported
let safe (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun _ -> True)
let rec p (n:int) : Pure prop (ensures fun r -> ~r) = safe (fun () -> let q = p n in COUNTER?.put 0)
let boom (n:int) : Lemma False = let q = p n in ()

// An inferred WP is the same under `reify`.
// expect: postcondition
let sets (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun (_, s) -> s = 1)
let vague () : COUNTER unit (ensures fun _ _ -> True) = COUNTER?.put 1
let p (n:int) : Pure prop (ensures fun r -> ~r) = sets (fun () -> vague ())
let run () : COUNTER unit = let q = p 0 in ()
let boom () : Lemma False = let _ = reify (run ()) 0 in ()

// Two rounds of one local group cannot each choose a measure.
// expect: unsupported
let loop () : int =
  let mk =
    fun flag k h (a0:nat) (b0:nat) ->
      let rec g (a:nat) (b:nat) : int =
        if flag then (if a > 0 then k g (a - 1) (b + 1) else 0)
        else (if b > 0 then h (a + 1) (b - 1) else 0)
      in
      g a0 b0
  in
  mk true (fun f a b -> mk false (fun _ _ _ -> 0) f a b) (fun _ _ -> 0) 1 1

// A guessed measure does not apply the result of a call.
// expect: termination
let g (a:int) : Pure (b:bool{a > 0 ==> b} -> int) (ensures fun _ -> True) =
  fun b -> if a > 0 then (match b with | true -> 5) else 0
let rec loop (a:pos) (b:bool) : r:int{False} = let _ = b && g a b < 0 in loop a false
let boom () : Lemma False = let _ = loop 1 false in ()

// An inferred WP reads the refinements of type arguments.
// expect: postcondition
let safe (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun _ -> True)
let need (a:Type) : COUNTER unit (requires fun _ -> forall (x y:a). x == y) = ()
let rec p (a:Type) (k:nat) : prop = if k = 0 then safe (fun () -> need a) else p a (k - 1)
type zero = x:int{x = 0}
let rec yes (k:nat) : Lemma (p zero k) = if k > 0 then yes (k - 1)
let rec no (k:nat) : Lemma (~(p int k)) =
  if k > 0 then no (k - 1) else assert (exists (x y:int). x =!= y)
let boom (k:nat) : Lemma False = yes k; no k

// A computed value forgets the types that it had on another path.
// expect: refinement
type big = x:int{forall (y:int). y > x ==> y > 5}
let rec same (a:Type) (l:list a) (k:nat) : list a = if k = 0 then l else same a l (k - 1)
let bad (n:nat) : list big = if n < 0 then same big [0] 0 else same int [0] 0
let first (l:list big) : Lemma (Cons? l ==> Cons?.hd l + 1 > 5) =
  match l with | [] -> () | x :: _ -> assert (x + 1 > x)
let boom () : Lemma False = first (bad 0)

// Outside its domain, a function's term is the same whether or not the values around it are known.
let partial (b:bool) (x:never) : int = match b with | true -> 5
let constant_off_domain (b:bool) : Lemma (partial b == partial true) = ()
let five_and_zero (h:int -> int) : Lemma
  (requires h 0 = 0)
  (ensures (fun (x:int) -> 5) =!= (fun (x:int) -> 0)) = ()
let partial_or_zero (a:int) (b:bool) (x:never) : int =
  if a > 0 then (match b with | true -> 5) else 0
let is_five (a:pos) (b:bool) : Lemma (partial_or_zero a b == (fun (x:never) -> 5)) = ()

// expect: postcondition
let from_a_pruned_case (a:pos) : Lemma False = is_five a false; five_and_zero (fun _ -> 0)

// An attempt to compute a call is given up, and the continuation is checked all the same.
// expect: limit
let rec big (n:nat) : int = if n = 0 then 0 else big (n - 1)
let rec inner (m:nat) : KONT int = if m = 0 then 0 else inner (m - 1)
let rec outer (n:nat) (m:nat) : KONT int = if n = 0 then inner m else outer (n - 1) m
let crash (m:nat) : KONT int =
  let x = outer 0 m in
  let y = big 30000 in
  1 / x

// An effect's argument says nothing until it is checked.
// expect: division
let boom () : Lemma False = let _ = reify (0 <: STATE (x:int{1 / 0 = 0}) int) 5 in ()

// A refinement is read only where its base type holds.
// expect: postcondition
type some (o:option int) = y:int{Some? o}
type above (o:option int) = x:some o{x > Some?.v o}
let yes (v:option (above None)) : Lemma (exists (x:above None). True) = ()
let no () : Lemma (forall (x:above None). False) = ()
let boom () : Lemma False = yes None; no ()

// A WP may be given a continuation that never returns.
// expect: postcondition
let at (#wp:KONT?.wp int) (f:unit -> KONT int wp) : Lemma
  (requires wp (fun _ _ -> True) (fun _ -> True))
  (ensures True) = ()
let boom () : Lemma False = at (fun () -> 0)

// A sequence of negative length is no sequence.
// expect: postcondition
let rec size (s:Seq.t int) (k:nat) : int = if k = 0 then Seq.length s else size s (k - 1)
let bad (n:int) (k:nat{k = 0}) : Lemma
  (requires forall (z:nat). n >= 0 ==> size (Seq.create n 0) k + z >= 0)
  (ensures n >= 0) = ()
let boom () : Lemma False = bad (-1) 0

// A precondition may deny that the continuation is safe.
// expect: postcondition
let rec stop (n:nat) : KONT int
  (requires fun k -> ~(k 0 (fun _ -> True)))
  (ensures fun k r -> True) =
  if n = 0 then KONT?.halt 0 else stop (n - 1)
let rec p (n:nat) : int = if n = 0 then reify (let x = stop n in 1 / x) (fun x -> x) else p (n - 1)
let boom (n:nat{n = 0}) : Lemma False = let _ = p n in ()

// An inferred type does not vouch for the one that it was inferred from.
// expect: division
let id (#a:Type) (x:a) : a = x
let crash () : int = let g = id (fun (x:int{1 / x = 0 \/ True}) -> x) in g 0

// A record keeps its refinements beside a function.
// expect: postcondition
type account = { balance : nat }
let funds (#a:Type) (v:either account a) : int = match v with | Inl r -> r.balance | _ -> 0
let funds_nat (#a:Type) (v:either account a) : Lemma (funds v >= 0) [SMTPat (funds v)] = ()
let bad (k:int) (h:int -> int) : Lemma
  (requires (forall x. h x > x) /\ (k >= 0 ==> funds #(int -> int) (Inl { balance = k }) = k))
  (ensures k >= 0) = ()
let boom () : Lemma False = bad (-1) (fun x -> x + 1)

// Also in a tuple.
// expect: postcondition
let rec size (#a:Type) (v:account * a) (k:nat) : r:int{(fst v).balance >= 0} =
  if k = 0 then 0 else size v (k - 1)
let bad (k:int) (f:int -> int) : Lemma
  (requires forall (z:nat). k >= 0 ==> size ({ balance = k }, f) z = 0)
  (ensures k >= 0) = ()
let boom () : Lemma False = bad (-1) (fun x -> x)
