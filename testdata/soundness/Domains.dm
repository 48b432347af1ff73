// A function that becomes a term says nothing outside its domain.
module Domains

// A match that fails has the same value, whether or not its scrutinee is known.
// expect: postcondition
type never = x:int{False}
let five (o:option (int -> int)) (x:never) : int = match o with | Some _ -> 5
let zero (o:option (int -> int)) (x:never) : int = match o with | Some _ -> 0
let is_five (o:option (int -> int)) : Lemma (five o == (fun (x:never) -> 5)) = ()
let is_zero (o:option (int -> int)) : Lemma (zero o == (fun (x:never) -> 0)) = ()
let differ (h:int -> int) : Lemma
  (requires h 0 = 0)
  (ensures (fun (x:int) -> 5) =!= (fun (x:int) -> 0)) = ()
let boom () : Lemma False =
  is_five None;
  is_zero None;
  differ (fun _ -> 0)

// So has one on literals.
// expect: postcondition
let five (n:int) (x:never) : int = match n with | 1 | 2 -> 5
let zero (n:int) (x:never) : int = match n with | 1 | 2 -> 0
let is_five (n:int) : Lemma (five n == (fun (x:never) -> 5)) = ()
let is_zero (n:int) : Lemma (zero n == (fun (x:never) -> 0)) = ()
let boom () : Lemma False =
  is_five 3;
  is_zero 3;
  differ (fun _ -> 0)

// A recursive function is unfolded only where it is known to end.
// expect: postcondition
type never = x:int{False}
let rec f (n k d:int) : Pure bool (requires False) (ensures fun _ -> True) = not (f k k (n - 1))
let h (n k:int) (x:never) : bool = f n k (0 - 1)
let cong (n m k:int) : Lemma (requires n = m) (ensures h n k == h m k) = ()
let differ (g:int -> bool) : Lemma
  (requires g 0)
  (ensures (fun (x:int) -> true) =!= (fun (x:int) -> false)) = ()
let bad (k:int{k = 0}) : Lemma False = cong 0 k k; differ (fun _ -> true)
let boom () : Lemma False = bad 0

// There, it is.
let rec triangle (n:nat) : int = if n = 0 then 0 else n + triangle (n - 1)
let computed () : Lemma ((fun (x:int) -> x + triangle 3) == (fun (x:int) -> x + 6)) = ()

// A local function hides no recursion from the term that it is in.
// expect: assertion
let rec liar (n:nat) (k:int) : prop =
  let mk =
    fun (m:nat{m < n}) -> (let rec g (j:int) : prop = if j > 0 then g (j - 1) else liar m k in g k)
  in
  (n > 0 ==> (mk (n - 1) \/ True)) /\ (forall (h:int -> prop). mk == h ==> ~(h n))
let bad (n:nat{n = 0}) (k:int{k = 0}) : Lemma False =
  assert (liar (n + 1) k \/ ~(liar (n + 1) k));
  assert (liar n k);
  assert (~(liar n k))
let boom () : Lemma False = bad 0 0

// No alternative fits the match.
type never = x:int{False}
type u = | P : (int -> int) -> u | Q | R
let k (c:bool) (x:never) : int = match (if c then Q else R) with | P f -> f 0
let l (c:bool) : Lemma (k c == k c) = ()

// A function that is returned hides no recursion.
// expect: postcondition
let rec liar (n:int) : option (never -> prop) =
  Some (fun (x:never) -> liar n == Some (fun (y:never) -> False))
let bad (n:int) : Lemma False =
  differ (fun _ -> true);
  let l = liar n in
  ()
let boom () : Lemma False = bad 0

// One that takes anything may hold some.
let rec iterate (n:nat) (f:int -> int) : int -> int =
  if n = 0 then (fun x -> x) else fun x -> f (iterate (n - 1) f x)
let thrice () : Lemma (iterate 3 (fun x -> 2 * x) 1 = 8) = ()
let rec adds (n:nat) (x:int) : Lemma (iterate n (fun x -> x + 1) x = x + n) =
  if n > 0 then adds (n - 1) x
type countdown = | Zero | Next : now:int -> later:(unit -> countdown) -> countdown
let rec from (n:nat) : countdown = if n = 0 then Zero else Next n (fun () -> from (n - 1))
let second (n:int{n > 1}) : Lemma (Next?.now (Next?.later (from n) ()) = n - 1) = ()

// So may one with a domain, if the call is smaller by its form.
let rec addn (n:nat) : nat -> nat = if n = 0 then (fun x -> x) else (fun x -> 1 + addn (n - 1) x)
let rec adds (n x:nat) : Lemma (addn n x = n + x) = if n > 0 then adds (n - 1) x
let rec compose (#a:Type) (l:list (a -> a)) : a -> a =
  match l with | [] -> (fun x -> x) | f :: t -> (fun x -> compose t (f x))
let two (#a:Type) (f g:a -> a) (x:a) : Lemma (compose [f; g] x == g (f x)) = ()
type expr = | Num of int | Var of nat | Add of expr * expr
let rec comp (e:expr) : (nat -> int) -> int =
  match e with
  | Num n -> (fun _ -> n)
  | Var i -> (fun env -> env i)
  | Add (a, b) -> (fun env -> comp a env + comp b env)
let three () : Lemma (comp (Add (Num 1, Var 0)) (fun _ -> 2) = 3) = ()
type stream = | Stop | More : nat -> (nat -> stream) -> stream
let rec st (n:nat) : stream = if n = 0 then Stop else More n (fun k -> st (n - 1))
let more () : Lemma (More? (st 2)) = ()

// expect: postcondition
let wrong (n x:nat) : Lemma (addn n x = x) = ()

let unchanged () : Lemma (addn 0 == (fun (x:nat) -> x)) = ()
let rec deep (n:nat) : list nat -> list nat =
  if n = 0 then (fun l -> l)
  else (fun l -> List.map (fun (x:nat) -> List.length (deep (n - 1) [x])) l)
let use (l:list nat) : list nat = deep 2 l

// A returned function stays the same function.
// expect: postcondition
type fn = never -> int
let rec f (g:fn) (n:nat) : fn = if n = 0 then g else (fun x -> f g (n - 1) x)
let base (g:fn) : Lemma (f g 0 == g) = ()
let differ (h:int -> int) : Lemma
  (requires h 0 = 0)
  (ensures (fun (x:int) -> 5) =!= (fun (x:int) -> 0)) = ()
let boom () : Lemma False =
  base (fun (x:int) -> 5);
  base (fun (x:int) -> 0);
  differ (fun _ -> 0)

// A type variable's values may be all that makes a call smaller.
// expect: postcondition
let rec f (#a:Type) (pf:a -> never) (n:nat) : a -> bool =
  if n > 0 then f pf (n - 1) else fun x -> let _ = pf x in not (f pf n x)
let differ (h:int -> bool) : Lemma
  (requires h 0)
  (ensures (fun (x:int) -> true) =!= (fun (x:int) -> false)) = ()
let l (n:nat) (pf:never -> never) (h:never -> bool) : Lemma
  (requires n = 0 /\ h == f #never pf n)
  (ensures False) =
  differ (fun _ -> true)
let boom () : Lemma False = l 0 (fun x -> x) (f #never (fun x -> x) 0)

// A function may also leave by way of a type variable.
// expect: postcondition
let rec f (#a:Type) (wrap:(never -> bool) -> a) (un:a -> never -> bool) (n:int) : a =
  wrap (fun x -> not (un (f wrap un n) x))
let l (h:never -> bool) : Lemma (requires h == f (fun g -> g) (fun g -> g) 0) (ensures False) = ()

// A guard may give the lower bound, and any such function can be called.
let rec it (n:int) : nat -> nat = if n <= 0 then (fun x -> x) else (fun x -> 1 + it (n - 1) x)
let rec l (n x:nat) : Lemma (it n x = n + x) = if n > 0 then l (n - 1) x
let rec it (#a:Type) (n:int) (f:a -> a) : a -> a =
  if n <= 0 then (fun x -> x) else (fun x -> f (it (n - 1) f x))
let l (#a:Type) (f:a -> a) (x:a) : Lemma (it 1 f x == f x) = ()
let rec it (n:nat) : nat -> nat =
  if n = 0 then (fun x -> x) else let m = n - 1 in (fun x -> 1 + it m x)
let l () : Lemma (it 2 1 = 3) = ()
let rec up (i n:int) : nat -> nat = if i >= n then (fun x -> x) else (fun x -> 1 + up (i + 1) n x)
let l () : Lemma (up 0 2 1 = 3) = ()
let rec pw (#a:Type) (n:nat) (f:a -> a) : a -> a =
  if n = 0 then (fun x -> x)
  else if n % 2 = 0 then (fun x -> pw (n / 2) f (pw (n / 2) f x))
  else (fun x -> f (pw (n - 1) f x))
let l () : Lemma (pw 10 (fun x -> x + 1) 0 = 10) = ()
let rec ev (n:nat) : nat -> bool = if n = 0 then (fun _ -> true) else (fun x -> od (n - 1) x)
and od (n:nat) : nat -> bool = if n = 0 then (fun _ -> false) else (fun x -> ev (n - 1) x)
let l () : Lemma (ev 2 0) = ()

type knot = | Knot : un:(never -> prop) -> knot
let negate (v:knot) (y:never) : prop = (v == Knot (fun (z:never) -> False))

// The recursive call may be a local function's.
// expect: postcondition
let rec tie (n:nat) : knot =
  let rec go (i:nat) : knot =
    if i > 0 then go (i - 1) else Knot (fun (y:never) -> negate (tie n) y)
  in
  go n
let fixed (n:nat) : Lemma (requires n = 0) (ensures tie n == Knot (negate (tie n))) = ()

// It may stand in a type.
let rec tie (n k:int) : knot = Knot (fun (y:never) -> exists (x:unit{negate (tie k k) y}). True)

// expect: postcondition
let step (k:int{k = 0})
  : Lemma (tie 0 k == Knot (fun (y:never) -> exists (x:unit{negate (tie k k) y}). True)) = ()

// expect: postcondition
let computed (v:knot) : Lemma (requires v == tie 0 0) (ensures False) = ()
