// Values, and the obligations of pure code.
module Pure

// run: power 2 100 gives 1267650600228229401496703205376
// run: power 1 300000 gives 1
// run: power 2 (0 - 1) fails refinement at 0 - 1
// run: 9223372036854775807 + 1 - 2 gives 9223372036854775806
// run: ((-7) / 2, (-7) % 2, 7 / (-2), 7 % (-2)) gives (-4, 1, -3, 1)
// run: 1 + 2 % 0 fails division at 2 % 0
let rec power (b:int) (e:nat) : int = if e = 0 then 1 else b * power b (e - 1)

// run: { lo = 0; len = 1 } gives { lo = 0; len = 1 }
// run: { lo = 0; len = 0 - 1 } fails refinement at 0 - 1
// run: Range 3 2 fails refinement at 2
// run: Some?.v (None #int) fails precondition at Some?.v (None #int)
type span = { lo : int; len : nat }
type range = | Range : first:int -> last:int{first <= last} -> range

// run: sum [1; 2; 3] gives 6
// run: sum [1; -2] fails refinement at [1; -2]
// run: map (fun x -> x + 1) [2; -2] gives [3; -1]
let rec map (f:'a -> 'b) (l:list 'a) : list 'b =
  match l with | [] -> [] | x :: rest -> f x :: map f rest
let rec sum (l:list nat) : nat = match l with | [] -> 0 | x :: rest -> x + sum rest

// run: map name [[]; [0]; [1]; [5; 6]] gives ["few"; "few"; "one"; "rising"]
// run: (match Some 1 with | None -> 0) fails match at match Some 1 with | None -> 0
let name (l:list int) : string =
  match l with
  | [] | [0] -> "few"
  | [_] -> "one"
  | x :: y :: _ when x < y -> "rising"
  | _ -> "other"

// run: half 7 fails precondition at half 7
// run: (let f = between 1 in f 0) fails refinement at 0
// run: (fun (x:pos) -> x) 0 fails refinement at 0
// run: (let x : pos = 1 - 1 in x) fails refinement at 1 - 1
let half (n:int) : Pure int (requires n % 2 = 0) (ensures fun r -> r + r = n) = n / 2
let between (lo:int) (hi:int{lo <= hi}) : int = hi - lo

// run: at_zero (fun x -> x + 1) gives 1
// run: at_zero (fun x -> x) fails refinement at fun x -> x
// run: at_zero reciprocal fails refinement at reciprocal
// run: first_at_zero [fun x -> x] fails refinement at [fun x -> x]
let at_zero (f:int -> pos) : pos = f 0
let reciprocal (x:pos) : pos = 1 + 100 / x
let first_at_zero (fs:list (int -> pos)) : int = match fs with | [] -> 1 | f :: _ -> f 0

// run: parity 10 7 gives 10
let parity (base:int) (n:nat) : int =
  let rec even (k:nat) : int = if k = 0 then 0 else odd (k - 1)
  and odd (k:nat) : int = if k = 0 then base else even (k - 1) in
  even n

// run: String.sub ("a\n\"" ^ string_of_int (-12)) 1 4 gives "\n\"-1"
// run: Map.upd (Map.upd (Map.const 0) 1 2) 5 0 gives Map.upd (Map.const 0) 1 2
// run: Set.remove 2 (Set.union (Set.singleton 1) (Set.add 2 (Set.singleton 3))) gives Set.add 1 (Set.add 3 Set.empty)
// run: Set.intersect (Set.singleton 1) (Set.singleton 2) gives Set.empty
// run: Seq.slice (Seq.append (Seq.create 2 7) (Seq.upd (Seq.create 2 0) 0 1)) 1 3 gives Seq.upd (Seq.create 2 7) 1 1
// run: Seq.index (Seq.create 2 0) (1 + 1) fails refinement at 1 + 1

// A proposition that nothing reads is not evaluated, and one that cannot be decided is no failure.
// run: ignores (1 / 0 = 1 /\ True) gives 1
// run: assert (rank 1 > 0) gives ()
// run: assert (rank 1 > 0 /\ 1 > 2) fails assertion at assert (rank 1 > 0 /\ 1 > 2)
// run: rank 1 fails unsupported at rank
let ignores (p:prop) : int = 1
assume val rank : int -> int

// Results are checked on request.
// run: (liar 1, too_low 0) gives (1, 0)
// check: liar 1 fails postcondition at liar
// check: too_low 0 fails refinement at x * 1
let liar (x:int) : Pure int (requires True) (ensures fun r -> r > x) = x
let too_low (x:int) : pos = let _ = 0 in x * 1

// run: doubled 100 fails limit at doubled 100
// run: leaning Leaf 300000 fails limit at leaning Leaf 300000
// run: squared 2 100 fails limit at squared 2 100
// run: Seq.create 100000000000 0 fails limit at Seq.create 100000000000 0
type tree = | Leaf | Fork : tree -> tree -> tree
let rec doubled (n:nat) : tree = if n = 0 then Leaf else let t = doubled (n - 1) in Fork t t
let rec leaning (t:tree) (n:nat) : tree = if n = 0 then t else leaning (Fork t Leaf) (n - 1)
let rec squared (x:int) (n:nat) : int = if n = 0 then x else squared (x * x) (n - 1)
