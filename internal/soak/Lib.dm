// The types and functions that generated programs use.
module Lib

type small = n:int{0 <= n /\ n <= 2}
type around = n:int{-2 <= n /\ n <= 1}
type never = n:int{n < n}
type shape = | Dot | Line : len:int -> shape | Box : wide:int -> full:bool -> shape
type point = { px : int; py : int }
type span = { lo : small; hi : n:small{lo <= n} }
type tree = | Leaf | Node : left:tree -> item:int -> right:tree -> tree
type box (a:Type) = | Boxed : content:a -> box a

let same (#a:Type) (x:a) : a = x
let choose (#a:Type) (first:bool) (x y:a) : a = if first then x else y
let swap (#a #b:Type) (p:a * b) : b * a = snd p, fst p
let or_else (#a:Type) (o:option a) (x:a) : a = match o with | Some y -> y | None -> x
let twice (#a:Type) (f:a -> a) (x:a) : a = f (f x)
let compose (#a #b #c:Type) (f:b -> c) (g:a -> b) : a -> c = fun x -> f (g x)
let occurs (#a:eqtype) (x y z:a) : bool = x = y || x = z

let share (total:int) (parts:pos) : int = total / parts
let before (n:int) : Pure int (requires n > 0) (ensures fun r -> r >= 0) = n - 1
let halve (n:int) : PURE int (fun p -> n % 2 = 0 /\ p (n / 2)) = n / 2
let gap (a:int) (b:int{a <= b}) : nat = b - a
let at_pos (f:pos -> int) (n:int) : int = if n > 0 then f n else 0
let by_result (f:int -> pos) (n:int) : int = 12 / f n
let width (s:span) : nat = s.hi - s.lo
let in_order (a b:int) : Lemma (requires a < b) (ensures a + 1 <= b) = ()

let rec triangle (n:nat) : nat = if n = 0 then 0 else n + triangle (n - 1)
let rec even (n:nat) : bool = n = 0 || odd (n - 1)
and odd (n:nat) : bool = n > 0 && even (n - 1)
let rec size (t:tree) : nat = match t with | Leaf -> 0 | Node l _ r -> size l + 1 + size r
let rec mirror (t:tree) : tree =
  match t with | Leaf -> Leaf | Node l x r -> Node (mirror r) x (mirror l)
let rec mirror_size (t:tree) : Lemma (size (mirror t) = size t) [SMTPat (size (mirror t))] =
  match t with | Leaf -> () | Node l _ r -> mirror_size l; mirror_size r
