// Refinements inside data, collections and functions, which a printed contract has to keep.
// Some lack a `requires`, for `dm4f wp` to find.
module Refined
open State

type tree (a:Type) = | Leaf | Node : left:tree a -> item:a -> right:tree a -> tree a
assume type bag (a:Type)
assume val bag_add : #a:Type -> a -> bag a -> bag a
assume val weight : bag pos -> pos

let rec total (l:list nat) : nat = match l with | [] -> 0 | x :: rest -> x + total rest
let rec size (t:tree pos) : nat = match t with | Leaf -> 0 | Node l x r -> size l + x + size r

let narrow (l:list int) : nat = total l
let narrow_tail (l:list int) : nat = match l with | [] -> 0 | _ :: rest -> total rest
let narrow_tree (t:tree int) (x:int) : nat = size (Node t x Leaf)
let narrow_bag (b:bag int) : pos = weight b
let fill_bag (b:bag pos) (x:int) : pos = weight (bag_add x b)
let reversed (l:list nat) (x:int) : list nat = List.rev (x :: l)
let doubled (l:list nat) : list nat = List.map (fun (x:nat) -> (2 * x <: nat)) l
let inverses (l:list pos) : list int = List.map (fun (x:pos) -> 100 / x) l
let inverses_inferred (l:list pos) : list int = List.map (fun x -> 100 / x) l
let below (n:int) (l:list (x:int{x < n})) : list int =
  List.map (fun (x:int{x < n}) -> 1 / (n - x)) l
let totals (ll:list (list nat)) : list nat = List.map total ll
let heads (ll:list (l:list int{Cons? l})) : list int = List.map List.hd ll
let product (l:list pos) : pos = List.fold_left (fun (p:pos) (x:pos) -> (p * x <: pos)) 1 l
let weighed (l:list nat) : Actions.LOOP int = Actions.LOOP?.weigh l + 1
let divider (n:int) : (d:pos -> int) = fun d -> n / d
let adder (n:nat) : (nat -> nat) = fun m -> n + m
let squares (n:nat) : Seq.t int = Seq.init n (fun i -> 100 / (n - i))
let scaled (s:Seq.t pos) : Seq.t int = Seq.map (fun (x:pos) -> 100 / x) s
let first_big (l:list pos) : int =
  match List.find (fun (x:pos) -> 100 / x < 5) l with | Some x -> 7 / x | None -> 0
let each_total (ll:list (list int)) : list nat = List.map (fun (l:list int) -> total l) ll

type stock = Map.t pos nat

let restock (m:stock) (k:int) (n:int) : stock = Map.upd m k (Map.sel m k + n)
let remember (s:Set.t nat) (x:int) : Set.t nat = Set.add x s
let merged (a b:Set.t nat) : Set.t nat = Set.union a b
let store (s:Seq.t nat) (i:int) (x:int) : Seq.t nat = Seq.upd s i x
let padded (s:Seq.t pos) (n:nat) : Seq.t pos = Seq.append s (Seq.create n 1)
let shelves (m:Map.t pos (list nat)) (k:pos) (x:int) : Map.t pos (list nat) =
  Map.upd m k (x :: Map.sel m k)

let plenty (m:stock) : prop = forall (k:pos). Map.sel m k >= 10
assume val refill : unit -> STATE stock unit (ensures fun _ (_, m) -> plenty m)
assume val queue : unit -> STATE (Map.t pos (list nat)) unit
  (ensures fun _ (_, m) -> Cons? (Map.sel m 1))
assume val visit : x:nat -> STATE (Set.t nat) bool
  (ensures fun s (_, s') -> Set.subset s s' /\ Set.mem x s')

let take_some (k:pos) (n:int) : STATE stock unit =
  refill ();
  put (Map.upd (get ()) k (Map.sel (get ()) k - n))
let next_in_queue () : STATE (Map.t pos (list nat)) nat = queue (); total (Map.sel (get ()) 1)
let visit_both (x y:nat) : STATE (Set.t nat) bool = visit x && visit y

type account = { owner : string; balance : nat; history : list pos }

let deposit (n:int) : STATE account unit =
  let a = get () in
  put { a with balance = a.balance + n; history = n :: a.history }
let undo () : STATE account unit
  (requires fun a -> Cons? a.history ==> Cons?.hd a.history <= a.balance) =
  let a = get () in
  match a.history with
  | [] -> ()
  | n :: earlier -> put { a with balance = a.balance - n; history = earlier }
let undo_thrice () : STATE account nat =
  undo ();
  undo ();
  undo ();
  (get ()).balance
let checked_sum (a b c:Bounded.u8) : Bounded.u8 = Bounded.add_u8 (Bounded.add_u8 a b) c
let initial (name:string) : string = String.sub name 0 1 ^ "."

let narrow_map (m:Map.t pos int) : stock = m
let narrow_set (s:Set.t int) : Set.t nat = s
let narrow_seq (s:Seq.t int) : Seq.t nat = s
let narrow_nested (m:Map.t pos (list int)) : Map.t pos (list nat) = m
let narrow_option (o:option (list int)) : option (list nat) = o
let sorted_insert (s:Seq.t int{Seq.sorted s}) (x:int) : t:Seq.t int{Seq.sorted t} = Seq.snoc s x

let mapped_twice (l:list nat) : nat =
  let v = List.map (fun (x:nat) -> (x * 2 + 1 <: nat)) l in
  total v + total (List.rev v)
let folded (l:list nat) : int = List.fold_left (fun (sum:pos) (x:nat) -> (sum + x / sum <: pos)) 1 l
let folded_right (l:list int) : int =
  10 / List.fold_right (fun (x:int) (best:pos) -> (if x > best then x else best <: pos)) l 1
let pairs (l:list (nat * pos)) : list int = List.map (fun (p:nat * pos) -> fst p / snd p) l
let nested (ll:list (list pos)) : list (list int) =
  List.map (fun (l:list pos) -> List.map (fun (x:pos) -> 9 / x) l) ll
let two_functions (n:int) : (pos -> int) * (pos -> int) =
  let f = fun (d:pos) -> n / d + n % d + 3 in
  f, f
let table (n:int) : list (pos -> int) = [(fun d -> n / d); (fun d -> n % d)]
let counter (n:nat) : (pos -> STATE int int) = fun d -> put (get () / d); n

// A type parameter may have no value.
let is_empty (a:Type) (_:unit) : prop = forall (x:a). False
let needs_a_value (a:Type) (n:int) : int = assert (exists (x:a). True); n
