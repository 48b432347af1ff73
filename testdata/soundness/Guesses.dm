// An inferred type may come from code that never runs, so its refinements were never checked.
module Guesses
open St

// A guess does not name the function that is being defined.
// expect: postcondition
let rec liar (n:int) : prop =
  let g = fun (y:int{liar n}) -> True in
  forall x. (let unused = fun (u:unit) -> g x in False)
let boom (n:int) : Lemma False = assert (liar n \/ ~(liar n))

// One that reaches it through a local function is checked as if it were written.
// expect: termination
let rec liar (n:int) : prop =
  let h = fun (m:int) -> liar m in
  let g = fun (y:int{h n}) -> True in
  forall x. (let unused = fun (u:unit) -> g x in False)

// The same goes for a type argument that is quantified over.
// expect: termination
let empty (#a:Type) (f:a -> prop) : prop = forall (x:a). False
let rec liar (n:int) : prop = let h = fun (m:int) -> liar m in empty (fun (y:int{h n}) -> True)

// Nothing is learnt from an unsafe refinement that nothing checked.
// expect: postcondition
let absurd () : Lemma (requires False) (ensures False) = ()
let takes y =
  let g = fun (x:int{absurd (); True}) -> x in
  let unused = fun () -> g y in
  0
let boom () : Lemma False = let _ = takes 0 in ()

// Nor from a loop within it.
// expect: postcondition
let boom (k:int) : Lemma False =
  let g = fun (y:int{let rec l (n:int) : int = 1 + l n in l k = 0}) -> y in
  if forall x. (let unused = fun () -> g x in x = k) then () else ()

// A lambda that runs owes the safety of its parameter's type.
// expect: division
let runs () : int = let g = fun (x:int{1 / 0 = 1 \/ True}) -> x in g 0

// A guess may name a local function, and a local group that is complete.
let by_function (l:list nat) : int =
  let small = fun (n:int) -> n < 10 in
  let digits : list (n:int{small n}) = [1; 2] in
  match List.rev digits with | [] -> 0 | d :: _ -> 100 / (10 - d)
let by_group () : int =
  let rec even (n:nat) : bool = if n < 2 then n = 0 else even (n - 2) in
  let evens : list (n:nat{even n}) = [0; 2] in
  match List.rev evens with | [] -> 0 | n :: _ -> 100 / (n - 1)
