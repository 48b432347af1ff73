// What goes through with no help.
module Automation
open St

let rec sum (l:list int) : int = match l with | [] -> 0 | x :: r -> x + sum r
let rec double (n:nat) : nat = if n = 0 then 0 else 2 + double (n - 1)
let rec rev_onto (l acc:list int) : list int =
  match l with | [] -> acc | x :: r -> rev_onto r (x :: acc)
type tree = | Leaf | Node of tree * int * tree
let rec mirror (t:tree) : tree =
  match t with | Leaf -> Leaf | Node (l, v, r) -> Node (mirror r, v, mirror l)

let induction_on_a_list (a b:list int) : Lemma (sum (a @ b) = sum a + sum b) = ()
let induction_on_a_number (n:nat) : Lemma (double n = 2 * n) = ()
let induction_generalises (l acc:list int) : Lemma (sum (rev_onto l acc) = sum l + sum acc) = ()
let induction_on_a_tree (t:tree) : Lemma (mirror (mirror t) = t) = ()
let unfolding_deepens (n:nat{n >= 3}) : Lemma (double n = 6 + double (n - 3)) = ()
let known_spine (a b c:int) : Lemma (sum [a; b; c; a; b; c; a; b; c] = 3 * (a + b + c)) = ()
let rec fib (n:nat) : nat = if n < 2 then n else fib (n - 1) + fib (n - 2)
let computed () : Lemma (fib 80 = 23416728348467685) = ()
let nonlinear (a b:nat) (c:pos) : Lemma (a <= b ==> a * c <= b * c) = ()
let under_a_quantifier () : Lemma (forall (n:nat). double n >= 0) = ()

// expect: postcondition confirmed
let induction_proves_nothing_false (l:list int) : Lemma (sum l >= 0) = ()

// expect: postcondition "may need a lemma proved by induction"
let needs_induction (n:nat) : r:nat{True} =
  let _ = () in
  (() <: Lemma (double n = 2 * n));
  n

// The measures that are tried.
let rec second_alone (acc:int) (n:nat) : int = if n = 0 then acc else second_alone (acc + 1) (n - 1)
let rec up_to (i n:int) : int = if i < n then up_to (i + 1) n else i
let rec until (i n:int) : int = if i >= n then i else until (i + 1) n
let rec scan (s:Seq.t int) (i:nat) : int =
  let n = Seq.length s in
  if i < n then Seq.index s i + scan s (i + 1) else 0
let rec gcd (a b:nat) : nat = if b = 0 then a else gcd b (a % b)
let rec merge (a b:list int) : list int =
  match a, b with
  | [], l | l, [] -> l
  | x :: a', y :: b' -> if x <= y then x :: merge a' b else y :: merge a b'
let rec lexical (a b:nat) : Tot nat (decreases %[b; a]) =
  if a > 0 then lexical (a - 1) b else if b > 0 then lexical 9 (b - 1) else 0
type rose = | Rose of int * list rose
let rec total (t:rose) : int = match t with | Rose (v, kids) -> v + totals kids
and totals (l:list rose) : int = match l with | [] -> 0 | t :: r -> total t + totals r

let local_loop (n:nat) : r:int{r = 2 * n} =
  let rec go (i:nat{i <= n}) (acc:int{acc = 2 * i}) : r:int{r = 2 * n} =
    if i < n then go (i + 1) (acc + 2) else acc
  in
  go 0 0
let local_is_computed (k:int) : int =
  let rec go (i:nat) : int = if i = 0 then k else 1 + go (i - 1) in
  go 3
let sees_local_definitions (k:int) : Lemma (local_is_computed k = k + 3) = ()

// Collections are equal when their contents are.
let sets (a b:Set.t int)
  : Lemma (Set.union a b == Set.union b a /\ Set.subset (Set.intersect a b) a) = ()
let maps (m:Map.t int int) (k:int) : Lemma (Map.upd m k (Map.sel m k) == m) = ()
let sequences (s:Seq.t int) (i:nat{i <= Seq.length s})
  : Lemma (Seq.append (Seq.slice s 0 i) (Seq.slice s i (Seq.length s)) == s) = ()
let strings (s t:string) : Lemma (String.sub (s ^ t) 0 (String.length s) = s) = ()
let functions (f:int -> int)
  : Lemma ((fun x -> f x) == f /\ (fun (x:int) -> x) == (fun y -> (fun z -> z) y)) = ()

// expect: postcondition confirmed
let different_sequences (s:Seq.t int{Seq.length s > 0}) : Lemma (Seq.upd s 0 1 == s) = ()

// Refinements inside data.
let covariant (l:list pos) (s:Seq.t pos) (m:Map.t int pos) : list nat * Seq.t nat * Map.t int nat =
  l, s, m
let either_list (b:bool) (l:list nat) : list nat = if b then 1 :: l else l
let stored (m:Map.t int nat) (k:int) : Map.t int nat = Map.upd m k (Map.sel m k + 1)
let all_stored (m:Map.t int nat) : Lemma (forall (k:int). Map.sel m k >= 0) = ()
let function_results (f:int -> pos) : Lemma (forall (x:int). f x > 0) = ()
let square (n:int) : Pure int (requires True) (ensures fun r -> r >= 0) = n * n
let contract_under_a_quantifier () : Lemma (forall (n:int). square n >= 0) = ()

// A pattern fires on a function that is not recursive.
assume val cost : int -> int
let price (n:int) : int = cost n
assume val price_is_positive : n:int -> Lemma (price n > 0) [SMTPat (price n)]
let uses_the_pattern (n:int) : pos = price (n + 1)

// A WP of any shape that is a pre/post pair.
let odd_shape () : COUNTER int (fun s p -> ~(~(p (s, s)))) = COUNTER?.get ()
let either_outcome () : COUNTER int (fun s p -> p (0, s) /\ p (1, s)) = 1
let calls_them () : COUNTER int (ensures fun s (r, _) -> s <= r /\ r <= s + 1) =
  odd_shape () + either_outcome ()

// expect: postcondition
let either_is_not_one () : COUNTER int (ensures fun _ (r, _) -> r = 1) = either_outcome ()

let rec slow (n:nat) (acc:int) : int = if n = 0 then acc else slow (n - 1) (slow (n - 1) (acc + 1))

// expect: limit "computing `slow`"
let too_long () : Lemma (slow 100 0 = 1) = ()

let too_long_but_not_needed () : nat = abs (slow 100 0)

// An equation that gives a whole outcome needs no quantifier.
let one_point (h:int) : Ex.EXN int (fun _ p -> forall r. r == Inr h ==> p r) = h

let counted (n:nat) : int =
  let rec go (k:nat) : r:int{r = k} = if k = 0 then 0 else 1 + go (k - 1) in
  go n
let local_recursion_under_a_quantifier () : Lemma
  (requires forall (n:nat). counted n < 0)
  (ensures False) =
  let _ = counted 3 in
  ()

// Multiples of the divisor are taken out.
let wraps (x k:int) (y:pos) : Lemma ((x + k * y) % y = x % y /\ (x + y) / y = x / y + 1) = ()
let align (x:nat) (a:pos) : r:int{r % a = 0} = (x + a - 1) / a * a

// expect: postcondition
let keeps (x:int) (y:pos) : Lemma ((x + y) / y = x / y) = ()
