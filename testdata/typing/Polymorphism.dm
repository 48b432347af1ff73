// Type arguments: written, inferred and generalised.
module Polymorphism

let explicit (a:Type) (x:a) : a = x
let implicit (#a:Type) (x:a) : a = x
let quoted (x:'a) : 'a = x
let inferred x = x
let late (n:int) (a:Type) (x:a) : a = x
let same x y = x = y
let uses =
  explicit int 1, implicit true, implicit #nat 2, quoted "a", inferred (), inferred 1,
  late 1 bool true, same 1 2

val signed : #a:eqtype -> b:Type -> a -> b -> b
let signed #k v x y = let _ = (x = (x <: k)) in (y <: v)

let no_value_parameters (a:Type) : Lemma (forall (x:a). x == x) = ()
let no_parameters : Lemma (1 < 2) = ()
let calls_them () : unit = no_value_parameters int; no_parameters

let rec even (#a:Type) (l:list a) : bool = match l with | [] -> true | _ :: r -> odd r
and odd (#b:Type) (l:list b) : bool = match l with | [] -> false | _ :: r -> even r

// A type argument is refined if it is written, expected, or read from data.
let rec last (#a:Type) (x:a) (l:list a) : a = match l with | [] -> x | y :: r -> last y r
let from_data (l:list nat) : int =
  let n = last 0 l in
  assert (n >= 0);
  n
let from_expectation (n:int) : nat = last (abs n) []
let not_from_a_value (n:nat) (m:int) : int = last n [m]
let wider_cons (n:int) (l:list nat) = n :: l

// expect: refinement
let written = implicit #nat (0 - 1)

// expect: type "needs its type argument `a`"
let missing = explicit

// expect: type "takes the type `a` here"
let forgotten = explicit 1

// expect: type "no implicit argument"
let unwanted = explicit int #int 1

// expect: type "not an eqtype"
let not_comparable = same (fun (x:int) -> x) (fun x -> x)

// expect: type
let rigid (#a #b:Type) (x:a) : b = x

// expect: unsupported "prenex"
let higher_rank (f:(a:Type -> a -> a)) = 1

// expect: unsupported "Polymorphic recursion"
let rec grows (#a:Type) (n:nat) (x:a) : nat = if n = 0 then 0 else grows (n - 1) (x, x)

let bounded (#n:nat) (i:nat{i < n}) : nat = n - i
let by_hand = bounded #3 1

// expect: type "cannot be inferred"
let left_out = bounded 1

// A refinement that the callee adds to its type parameter is not part of the type argument.
let rec first_with (#a:Type) (ok:a -> bool) (l:list a) : option (x:a{ok x}) =
  match l with | [] -> None | x :: rest -> if ok x then Some x else first_with ok rest
let first_positive (l:list int) : option pos = first_with (fun x -> x > 0) l

// expect: refinement
let first_natural (l:list int) : option pos = first_with (fun x -> x >= 0) l
