// What a definition may assume of itself.
module Induction

// A lemma holds at all smaller arguments, not only the next ones.
let rec gcd (a b:nat) : Tot nat (decreases b) = if b = 0 then a else gcd b (a % b)
let gcd_pos (a:pos) (b:nat) : Lemma (ensures gcd a b > 0) (decreases b) = ()
let rec fib (n:nat) : int = if n < 2 then n else fib (n - 1) + fib (n - 2)
let fib_nat (n:nat) : Lemma (fib n >= 0) = ()
let rec log (n:pos) : int = if n = 1 then 0 else 1 + log (n / 2)
let log_lt (n:pos) : Lemma (0 <= log n /\ log n < n) = ()
let rec evens (l:list int) : list int = match l with | a :: _ :: t -> a :: evens t | _ -> l
let evens_len (l:list int) : Lemma (List.length (evens l) = (List.length l + 1) / 2) = ()
let rec even (n:nat) : bool = if n < 2 then n = 0 else even (n - 2)
let even_mod (n:nat) : Lemma (even n = (n % 2 = 0)) = ()
let rec sum (s:Seq.t nat) (i:nat{i <= Seq.length s}) : int =
  if i = Seq.length s then 0 else Seq.index s i + sum s (i + 1)
let sum_nat (s:Seq.t nat) (i:nat{i <= Seq.length s}) : Lemma
  (ensures sum s i >= 0)
  (decreases Seq.length s - i) = ()
let rec up (i n:int) : int = if i < n then 1 + up (i + 1) n else 0
let up_is (i n:int) : Lemma (requires i <= n) (ensures up i n = n - i) (decreases n - i) = ()

// But not without a base.
// expect: postcondition
assume val p : int -> bool
let unfounded (n:int) : Lemma
  (requires forall (k:int). p (k - 2) ==> p k)
  (ensures p n)
  (decreases n) = ()

// Nor at arguments that are only as small.
// expect: postcondition
let level (n m:nat) : Lemma
  (requires forall (k:nat). p (k + 1) ==> p k)
  (ensures p m)
  (decreases n) = ()

// A function has its definition at its recursive calls.
let rec sorted (l:list int) : bool =
  match l with | a :: b :: t -> a <= b && sorted (b :: t) | _ -> true
let rec insert (x:int) (l:list int{sorted l}) : r:list int{sorted r} =
  match l with | [] -> [x] | h :: t -> if x <= h then x :: l else h :: insert x t
let rec merge (a b:list int) : Pure (list int)
  (requires sorted a /\ sorted b)
  (ensures fun r -> sorted r) =
  match a, b with
  | [], _ -> b
  | _, [] -> a
  | x :: s, y :: t -> if x <= y then x :: merge s b else y :: merge a t

// expect: refinement confirmed
let rec wrong (x:int) (l:list int{sorted l}) : r:list int{sorted r} =
  match l with | [] -> [x] | h :: t -> if x <= h + 1 then x :: l else h :: wrong x t

// That proves no call smaller.
// expect: termination
let rec loop2 (n:int) : int = let x = loop2 (n - 1) in 1 + loop2 n

// expect: refinement confirmed
let rec loop4 (n:nat) : r:int{r = 0} = if n = 0 then 1 else let x = loop4 0 in 0

// Without a `decreases`, the parameters are also tried together, and a sequence by its length.
let rec ack (m n:nat) : nat =
  if m = 0 then n + 1 else if n = 0 then ack (m - 1) 1 else ack (m - 1) (ack m (n - 1))
let grows (m n:nat) : Lemma (ack m n > n) = ()
let rec tally (s:Seq.t int) : int =
  if Seq.length s = 0 then 0 else Seq.index s 0 + tally (Seq.slice s 1 (Seq.length s))
let tally_nat (s:Seq.t nat) : Lemma (tally s >= 0) = ()
