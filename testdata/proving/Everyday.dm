// Programs as people first write them: queues, higher-order functions, continuations, unknown WPs.
open St
open Ex
open Kont
open Txn
type queue (a:Type) = { front : list a; back : list a }
let to_list (#a:Type) (q:queue a) : list a = q.front @ List.rev q.back
let push (#a:Type) (x:a) (q:queue a) : r:queue a{to_list r == to_list q @ [x]} = {
  q with
  back = x :: q.back
}
let pop (#a:Type) (q:queue a{Cons? (to_list q)})
  : r:(a * queue a){to_list q == fst r :: to_list (snd r)} =
  match q.front with
  | x :: f -> x, { q with front = f }
  | [] -> (match List.rev q.back with | x :: f -> x, { front = f; back = [] })

let sum_nat (l:list nat) : nat = List.fold_left (fun (acc:nat) (x:nat) -> acc + x) 0 l
let sum_nat2 (l:list nat) : nat = List.fold_left (fun acc x -> acc + x) 0 l
let sum_nat3 (l:list nat) : nat = List.fold_right (fun x acc -> acc + x) l 0
let squares (l:list int) : list nat = List.map (fun x -> x * x) l
let recips (l:list pos) : list int = List.map (fun x -> 100 / x) l
let positives (l:list int) : r:list int{List.for_all (fun x -> x > 0) r} =
  List.filter (fun x -> x > 0) l
let idx (l:list nat) (i:nat{i < List.length l}) : nat = List.index l i
let compose (#a #b #c:Type) (g:b -> c) (f:a -> b) (x:a) : c = g (f x)
let c1 (x:pos) : pos = compose (fun (y:pos) -> (y + 1 <: pos)) (fun (z:pos) -> (z <: pos)) x

let rec iter (#a:Type) (f:a -> COUNTER unit) (l:list a) : COUNTER unit =
  match l with | [] -> () | x :: r -> f x; iter f r
let three () : COUNTER unit (ensures fun a (_, b) -> b = a + 6) =
  iter (fun x -> COUNTER?.put (COUNTER?.get () + x)) [1; 2; 3]

let rec mapM (#a #b:Type) (f:a -> EXN b) (l:list a) : EXN (list b)
  (ensures fun _ r -> Inr? r ==> List.length (Inr?.v r) = List.length l) =
  match l with | [] -> [] | x :: r -> let y = f x in y :: mapM f r

let rec product (l:list int) : int = match l with | [] -> 1 | x :: r -> x * product r
let rec product_k (l:list int) (esc:int -> KONT int) : KONT int =
  match l with | [] -> 1 | x :: r -> if x = 0 then esc 0 else x * product_k r esc
let fast (l:list int) : KONT int = KONT?.callcc int int (fun esc -> product_k l esc)
let fast_ok () : Lemma (reify (fast [2; 0; 3]) (fun x -> x + 1) = 1) = ()

let rec count_k (n:nat) : KONT nat (fun k p -> forall (r:nat). r >= n ==> k r p) =
  if n = 0 then 0 else 1 + count_k (n - 1)
let halts (n:int) : KONT int (ensures fun _ r -> r = n) = KONT?.halt n
let pure_wp (x:int) : PURE int (fun p -> x > 0 /\ p (x - 1)) = x - 1
let use_wp () : nat = pure_wp 1
let strs (s:string)
  : Lemma (String.length (s ^ "ab") = String.length s + 2 /\ string_of_int 42 = "42") = ()
let ex () : Lemma (exists (x:int). x * 2 = 10) = ()
let ex2 (l:list int{Cons? l}) : Lemma (exists x r. l = x :: r) = ()
let seqs () : Lemma (Seq.index (Seq.append (Seq.create 2 1) (Seq.create 1 5)) 2 = 5) = ()
let sets ()
  : Lemma
    (Set.subset (Set.singleton 1) (Set.add 2 (Set.singleton 1))
     /\ not (Set.mem 3 (Set.singleton 1))) = ()
val gen : #a:Type -> x:a -> Pure a (requires True) (ensures fun r -> r == x)
let gen #a x = x
let gen2 (x:'a) : 'a = gen x
let rec length2 = function | [] -> 0 | _ :: r -> 1 + length2 r
let txn_try (f:unit -> TXN int) : TXN (option int) =
  TXN?.reflect (fun s ->
    match reify (f ()) s with | None -> Some (None, s) | Some (x, s') -> Some (Some x, s'))
let tried () : TXN (option int) (ensures fun s r -> r = Some (None, s)) =
  txn_try (fun () -> TXN?.write 1; TXN?.abort ())
let hof (#w:int -> COUNTER?.wp int) (f:(x:int -> COUNTER int (w x))) : COUNTER int (w 3) = f 3
let use_hof () : COUNTER int (requires fun s -> s > 0) (ensures fun s (r, _) -> r = 3 / s) =
  hof (fun x -> x / COUNTER?.get ())
let via_members ()
  : COUNTER int (COUNTER?.bind_wp unit int (COUNTER?.put_wp 1) (fun _ -> COUNTER?.get_wp ())) =
  COUNTER?.put 1;
  COUNTER?.get ()
let rec rwp (n:nat) : COUNTER?.wp unit =
  fun s p -> if n = 0 then p ((), s) else rwp (n - 1) (s + 1) p
let rec by_rwp (n:nat) : COUNTER unit (rwp n) =
  if n > 0 then (COUNTER?.put (COUNTER?.get () + 1); by_rwp (n - 1))
let prepost (#pre:COUNTER?.pre) (#post:int -> int * int -> prop)
  (f:unit -> COUNTER int (requires pre) (ensures post)) : COUNTER int
  (requires pre)
  (ensures post) =
  f ()
let pos_only () : COUNTER int (requires fun n -> n > 0) (ensures fun n (r, _) -> r = n) =
  COUNTER?.get ()
type ev = | E : n:int{n % 2 = 0} -> ev
let mono (w:COUNTER?.wp int) (s:int) (p q:int * int -> prop) : Lemma
  (requires w s p /\ (forall r. p r ==> q r))
  (ensures w s q) = ()
let assoc (a b c:Type) (w1:COUNTER?.wp a) (w2:a -> COUNTER?.wp b) (w3:b -> COUNTER?.wp c) (s:int)
  (p:COUNTER?.post c)
  : Lemma
    (COUNTER?.bind_wp b c (COUNTER?.bind_wp a b w1 w2) w3 s p
     <==> COUNTER?.bind_wp a c w1 (fun x -> COUNTER?.bind_wp b c (w2 x) w3) s p) = ()
let stronger_refl (w:COUNTER?.wp int) : Lemma (COUNTER?.stronger int w w) = ()
let stronger_trans (a b c:COUNTER?.wp int) : Lemma
  (requires COUNTER?.stronger int a b /\ COUNTER?.stronger int b c)
  (ensures COUNTER?.stronger int a c) = ()
let stronger_use (a b:COUNTER?.wp int) (s:int) : Lemma
  (requires COUNTER?.stronger int a b /\ a s (fun (r, _) -> r > 0))
  (ensures b s (fun (r, _) -> r > 0)) = ()
let written_wp_type (x:int) (k:int -> (int -> prop) -> prop) (p:int -> prop)
  : Lemma (KONT?.return_wp int x k p <==> k x p) = ()
let marked_type_argument (p:either string int -> prop)
  : Lemma (EXN?.raise_wp #int "x" () p <==> p (Inl "x")) = ()
