// The comment above a definition says what testing makes of it. One without a comment is not tested.
module Contracts
open St

let rec sorted (l:list int) : bool =
  match l with
  | [] -> true
  | x :: rest -> (match rest with | [] -> true | y :: _ -> x <= y && sorted rest)
let rec reversed (l:list 'a) : list 'a = match l with | [] -> [] | x :: rest -> reversed rest @ [x]
let rec insert (x:int) (l:list int) : list int =
  match l with | [] -> [x] | y :: rest -> if y < x then y :: insert x rest else x :: l

// passed
let keeps_order (x:int) (l:list int) : Lemma
  (requires sorted l /\ List.length l > 5)
  (ensures sorted (insert x l)) = ()

// postcondition: l = [0; 0; 0; 0; 0; 0; 0; 0]
let long_and_sorted (l:list int) : Lemma (requires sorted l) (ensures List.length l < 8) = ()

// passed
let narrow (x:int{1000000 <= x /\ x < 1000003}) (y:int{y = x + 7}) (z:int) : Pure nat
  (requires x + y = z /\ z % 2 = 1)
  (ensures fun r -> r > 2000000) =
  z

// passed
let word (x:nat{x < 18446744073709551616}) : nat = x / 2

type ring = { size : pos; cells : s:Seq.t int{Seq.length s = size}; first : i:nat{i < size} }

// passed
let front (r:ring) : int = Seq.index r.cells r.first

// refinement: r = { size = 1; cells = Seq.create 1 0; first = 0 }
let second (r:ring) : int = Seq.index r.cells (r.first + 1)

new_effect BANK = STATE (Map.t string int)
let solvent (m:Map.t string int) : prop = forall (who:string). Map.sel m who >= 0

// passed
let pay (who:string) (n:nat) : BANK unit
  (requires fun m -> solvent m /\ Map.sel m who >= n)
  (ensures fun _ (_, m) -> solvent m) =
  BANK?.put (Map.upd (BANK?.get ()) who (Map.sel (BANK?.get ()) who - n))

// postcondition: who = "", n = 1, m = Map.const 0
let overdraw (who:string) (n:nat) : BANK unit
  (requires fun m -> solvent m)
  (ensures fun _ (_, m) -> solvent m) =
  BANK?.put (Map.upd (BANK?.get ()) who (Map.sel (BANK?.get ()) who - n))

new_effect ORACLE = STATE (list bool)
let flip () : ORACLE bool =
  match ORACLE?.get () with | [] -> false | b :: rest -> ORACLE?.put rest; b

// assertion: s = [true; false; true]
let race () : ORACLE unit =
  let a = flip () in
  let b = flip () in
  let c = flip () in
  assert (not (a && not b && c))

// division: x = 271828, name = "needle"
let needle (x:int) (name:string) : int = if name = "needle" then 1 / (x - 271828) else 0

// postcondition: l = [0; 1]
let palindrome (#a:eqtype) (l:list a) : Lemma (reversed l = l) = ()

// passed
let grows (f:(x:int -> y:int{y > x})) (x:int) : r:int{r > x + 1} = f (f x)

// refinement: f = fun x -> if x = 0 then 1 else _
let grows_fast (f:(x:int -> y:int{y > x})) : r:int{r > 1} = f 0

// passed
let twice (#w:COUNTER?.wp unit) (f:unit -> COUNTER unit w)
  : COUNTER unit (fun s p -> w s (fun (_, s1) -> w s1 p)) =
  f ();
  f ()

// passed
let up () : COUNTER unit (fun n0 p -> forall (n1:int). n1 > n0 ==> p ((), n1)) =
  COUNTER?.put (COUNTER?.get () + 2)

// postcondition: n0 = 0
let level () : COUNTER unit (fun n0 p -> forall (n1:int). n1 > n0 ==> p ((), n1)) = ()

// passed
let rec fib (n:nat) : nat = if n < 2 then n else fib (n - 1) + fib (n - 2)

// untested: no input was found that meets its types and its precondition
let impossible (x:nat) : Lemma (requires x < 0) (ensures False) = ()

// untested: no input was found that meets its types and its precondition
let no_such_function (f:int -> x:int{False}) : Lemma False = ()

// untested: it is an axiom
assume val rank : int -> nat

// untested: its precondition cannot be decided: `rank` is an axiom, which cannot be run
let ranked (x:int) : Lemma (requires rank x > 0) (ensures False) = ()

// untested: a quantifier ranges over more values than can be tried
let squares () : Lemma (forall (y:int). y * y >= y) = ()

// untested: the run takes more than 300000 steps
let rec forever (x:int) : nat = forever x

type re = | Never | Letter of int | Or of re * re | Then of re * re
let rec rests (r:re) (s:list int) : list (list int) =
  match r, s with
  | Letter c, d :: rest -> if c = d then [rest] else []
  | Or (a, b), _ -> rests a s @ rests b s
  | Then (a, b), _ -> (match rests a s with | [] -> [] | rest :: _ -> rests b rest)
  | _ -> []

// postcondition: r = Letter 0, s = [0; 0]
let matches_once (r:re) (s:list int) : Lemma (rests (Then (r, r)) s = []) = ()

type rose = | Rose of int * list rose
let rec holds (n:int) (r:rose) : bool = match r with | Rose (m, below) -> m = n || any_holds n below
and any_holds (n:int) (l:list rose) : bool =
  match l with | [] -> false | r :: rest -> holds n r || any_holds n rest

// postcondition: r = Rose (3, [])
let lacks_three (r:rose) : Lemma (not (holds 3 r)) = ()

type path = | Here | Fork of path * path
let rec leftmost (p:path) : int = match p with | Here -> 0 | Fork (left, _) -> 1 + leftmost left

// postcondition: p = Fork (Fork (Fork (Fork (Fork (Fork (Here, Here), Here), Here), Here), Here), Here)
let shallow (p:path) : Lemma (leftmost p < 6) = ()

let is_day (seconds:int) : bool = match seconds with | 86400 -> true | _ -> false

// postcondition: n = 86400
let never_a_day (n:int) : Lemma (not (is_day (n * 1))) = ()

// passed
let stays_positive (f:int -> int) (x:int) : Lemma
  (requires forall (y:int). f y > 0)
  (ensures forall (y:int). f y >= 0) = ()
