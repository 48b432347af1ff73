// Propositions are true, false, or unknown.
module Logic

type colour = | Red | Green | Blue
type never = x:int{False}
type box = | Full : never -> box
assume val rank : int -> int

// run: forall (c:colour). Red? c \/ Green? c \/ Blue? c gives true
// run: forall (a b:bool). a || b gives false
// run: exists (o:option colour). o = Some Blue gives true
// run: forall (x:never). False gives true
// run: exists (b:box). True gives false
// run: forall (o:option never). None? o gives true

// run: forall (i:nat). i < 100 ==> i * i < 9802 gives true
// run: forall (i:nat). i < 100 ==> i * i < 9801 gives false
// run: forall (i j:nat). i < j /\ j < 20 ==> i * i < j * j gives true
// run: forall (i j k:int). i < j /\ j < k ==> i + 1 < k gives true
// run: forall (i:nat). i < 5 ==> (exists (j:nat). j < 10 /\ j = 2 * i) gives true
// run: forall (i:nat). i < 3 ==> Seq.index (Seq.create 3 1) i = 1 gives true
// run: forall (i:nat). i < 4 ==> Seq.index (Seq.create 3 1) (i + 0) = 1 fails refinement at i + 0

// run: forall (n:int). n > 5 ==> ((), n) =!= ((), 5) gives true
// run: forall (n:int). n > 5 ==> Some (n - 1) =!= Some 123456789 gives false
// run: forall (n:int). n % 2 = 0 ==> n =!= 1000001 gives true
// run: forall (n:int{n % 2 = 0}). n =!= 1000002 gives false
// run: forall (l:list int). List.length l > 7 ==> l =!= [1; 2; 3; 4; 5; 6; 7] gives true
// run: exists (l:list nat). l == [1; 2; 3; 4; 5; 6; -7] gives false
// run: forall (m:Map.t int int). Map.sel m 0 > 9 ==> m =!= Map.const 9 gives true

// run: forall (k:int). Map.sel (Map.upd (Map.const 0) 777 1) k >= 0 gives true
// run: forall (k:int). Map.sel (Map.upd (Map.const 0) 777 1) k = 0 gives false
// run: forall (k:string). k <> "x" ==> Map.sel (Map.upd (Map.const 0) "x" 1) k = 0 gives true
// run: forall (k:int * string). ~(Set.mem k (Set.singleton (9, "z"))) gives false
// run: Map.upd (Map.upd (Map.const 0) true 1) false 1 == Map.const 1 gives true
// run: Map.upd (Map.upd (Map.const 0) 0 1) 1 1 == Map.const 1 gives false

// run: forall (n:int). n * n > 0 gives false
// run: forall (n:int). n * n >= 0 gives true
// run: forall (n:int). n * n >= n fails unsupported at forall (n:int). n * n >= n
// run: forall (i:nat). 2 * i + 1 < 8 ==> i < 4 gives true
// run: forall (i:nat). 2 * i + 1 < 8 ==> i < 3 gives false
// run: forall (i j:nat). i + j < 5 ==> i * j <= 4 gives true
// run: forall (i j:nat). j = 2 * i + 1 /\ j < 6 ==> i <= 2 gives true
// run: forall (i:int). 0 <= 7 - i /\ 0 <= (i - 1) / 2 ==> 1 <= i /\ i % 8 > 0 gives true
// run: exists (i:nat). i * i = 1522756 gives true
// run: exists (i:int). 3 * i = 1000 gives false
// run: forall (i:nat). i * 4611686018427387904 * 4 >= 0 gives true
// run: forall (n:int). n < 100000000000000000000 fails unsupported at forall (n:int). n < 100000000000000000000
// run: forall (l:list int). List.length l < 50 fails unsupported at forall (l:list int). List.length l < 50
// run: rank 0 = 0 \/ 1 < 2 gives true
// run: rank 0 = 0 ==> 1 / 0 = 0 fails unsupported at rank
