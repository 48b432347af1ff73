// The types and functions that every module sees.
module Prims

// The integers from zero.
type nat = n:int{n >= 0}

// The integers from one.
type pos = n:int{n > 0}

// A value that may be missing.
type option (a:Type) = | None | Some : v:a -> option a

// One of two kinds of value.
type either (a b:Type) = | Inl : v:a -> either a b | Inr : v:b -> either a b

// A finite list, also written `[]`, `x :: rest` and `[x; y]`.
type list (a:Type) = | Nil | Cons : hd:a -> tl:list a -> list a

// The distance from zero.
let abs (n:int) : nat = if n < 0 then 0 - n else n

// The smaller of two integers.
let min (a b:int) : int = if a <= b then a else b

// The larger of two integers.
let max (a b:int) : int = if a >= b then a else b

// Drops a result, so that `;` may follow.
let ignore (#a:Type) (_:a) : unit = ()

// An integer in decimal, after `-` if it is negative.
assume val string_of_int : int -> string

// One list after another, also written `front @ back`.
let rec append (#a:Type) (front back:list a) : list a =
  match front with | [] -> back | x :: rest -> x :: append rest back

// Appending nothing changes nothing.
let append_nil (#a:Type) (l:list a) : Lemma (l @ [] == l) [SMTPat (l @ [])] = ()

// Appending anything else does.
let append_grows (#a:Type) (x y:list a) : Lemma (x @ y == x ==> Nil? y) [SMTPat (x @ y)] = ()

// Appending is associative.
let append_assoc (#a:Type) (x y z:list a)
  : Lemma ((x @ y) @ z == x @ (y @ z)) [SMTPat ((x @ y) @ z)] = ()
