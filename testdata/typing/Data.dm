// Datatypes, records, abbreviations and patterns.
// run: moved gives { x = 2; y = 0 }
// run: classify [1; 2] gives 2
module Data

type point = { x : int; y : nat }
type box (a:Type) = { x : a; label : string }
type range = { lo : int; hi : int{lo <= hi} }
type tree 'a = | Leaf | Node of tree 'a * 'a * tree 'a
type sized = | Sized : n:nat -> l:list int{List.length l = n} -> sized
type below (n:int) = i:nat{i < n}
let pair (a:Type) = a * a
assume type handle : eqtype

let origin = { x = 0; y = 0 }
let moved = { origin with x = 2 }
let by_type (p:point) : int = p.x
let latest b = b.x ^ b.label
let punned (y:nat) : point = { origin with y }
let width ({ lo; hi }:range) : nat = hi - lo
let retyped (b:box int) : box bool = { b with x = true }
let small : below 3 = 2
let swap ((a, b):pair int) : Pure (pair int) (requires a < b) (ensures fun r -> fst r > snd r) =
  b, a
let size (s:sized) : n:nat{n = List.length (Sized?.l s)} = Sized?.n s
let same_handle (a b:handle) : bool = a = b
let root (t:tree int{Node? t}) : int = let Node (_, v, _) = t in v

let classify (l:list int) : int =
  match l with | [] | [0] -> 0 | [n] | [0; n] when n > 0 -> 1 | (n:int) :: _ -> 2

// expect: type "the field `y` is missing"
let incomplete : point = { x = 1 }

// expect: name "did you mean `label`?"
let misspelt (b:box int) = b.lable

// expect: type "given twice"
let twice : point = { x = 1; x = 2; y = 0 }

// expect: refinement confirmed
let backwards (n:int) : range = { lo = n; hi = 0 }

// expect: refinement
let update_breaks_a_later_field (r:range) : range = { r with lo = r.lo + 1 }

// expect: refinement
let large : below 3 = 3

// expect: type "takes 1 argument"
let unapplied (t:tree) = t

// expect: type "write `Node (a, b)`"
let curried (t:tree int) : int = match t with | Leaf -> 0 | Node l v r -> v

// expect: type "this pattern matches"
let wrong_pattern (n:int) : int = match n with | Some _ -> 0 | _ -> 1

// expect: name "bound twice"
let repeated (p:int * int) : int = match p with | a, a -> a

// expect: name "every side"
let lopsided (o:option int) : int = match o with | Some n | None -> 0

// expect: match confirmed
let guards_leave_a_gap (n:int) : int = match n with | k when k > 0 -> 1 | k when k < 0 -> 2

// expect: match
let refutable_let (o:option int) : int = let Some n = o in n

// expect: refinement
let annotated_part (p:int * int) : int = let (a:nat), _ = p in a

// expect: name "declared twice"
type duplicate = | Same | Same

// expect: type "must give `result a`"
type result (a:Type) = | Ok : a -> result int

// expect: name "cannot mention itself"
type endless = list endless

// expect: positivity "no finite value"
type stream = | More of int * stream

// expect: unsupported
type nest (a:Type) = | Flat | Nest of nest (a * a)

// expect: unsupported "must be types"
type vector (n:nat) = | Vector of list int

// expect: type "not an eqtype"
type keyed = Map.t (int -> int) int

// expect: division
type unsafe = n:int{10 / n > 0}

// expect: division
type unsafe_field = { d : int; q : int{q = 10 / d} }
