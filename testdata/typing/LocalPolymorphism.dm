// Local functions at several types.
module LocalPolymorphism
open St

let inferred () : r:(int * bool){r = (1, true)} = let id x = x in id 1, id true
let quoted () : int * bool = let id (x:'b) : 'b = x in id 1, id true
let implicit () : nat * bool = let id (#t:Type) (x:t) : t = x in id #nat 1, id true
let explicit () : int * bool = let id (t:Type) (x:t) = x in id int 1, id bool true
let lambdas () : int * bool =
  let first = function | x, _ -> x
  and same = fun x y -> x = y in
  first (1, ""), first (same 1 2 || same "a" "b", ())
let constant () : list int * list bool = let none (#a:Type) : list a = [] in none, none
let one_in_another (n:int) : r:(int * string){fst r = n} =
  let id x = x in
  let twice f x = id f (f (id x)) in
  twice id n, twice (fun s -> s ^ s) "a"
let outer_types (#a:Type) (x:a) : (a * int) * (a * bool) = let pair y = x, y in pair 1, pair true
let in_a_specification () : Lemma (let id x = x in id 1 = 1 /\ id true) = ()

let recursive (l:list int) (m:list bool) : nat =
  let rec count l : nat = match l with | [] -> 0 | _ :: r -> 1 + count r in
  assert (count [1; 2] = 2 /\ count [true] = 1);
  assert (count (0 :: l) = 1 + count l);
  count l + count m
let keeps_refinements (#b:Type) (x:b) (l:list nat) : nat * b =
  let rec last (a:Type) (x:a) (l:list a) : a = match l with | [] -> x | y :: r -> last a y r in
  last nat 0 l, last b x []
let mutual (l:list int) : bool =
  let rec even (l:list 'a) : bool = match l with | [] -> true | _ :: r -> odd r
  and odd (l:list 'a) : bool = match l with | [] -> false | _ :: r -> even r in
  even l && odd ["a"]
let loop_within (n:nat) : list int * list bool =
  let copies x = let rec go (k:nat) = if k = 0 then [] else x :: go (k - 1) in go n in
  copies 1, copies true
let within_a_loop (n:nat) : nat =
  let rec count l : nat = match l with | [] -> 0 | _ :: r -> 1 + count r in
  let rec go (k:nat) : nat = if k = 0 then count [true] else count [k] + go (k - 1) in
  go n
let effectful () : COUNTER (int * bool) (ensures fun n (_, m) -> m = n + 2) =
  let counted x = COUNTER?.put (COUNTER?.get () + 1); x in
  counted 1, counted true

// A parameter has one type, and so has whatever depends on it.
// expect: type
let parameter f = let g x = f x in g 1, g true

// expect: type "a type outside that function depends on it"
let escapes y = let g (#a:Type) (x:a) : a = y in 0

// expect: type
let rigid () = let g (#a:Type) (x:a) : int = x in g 1

// expect: type "not an eqtype"
let compares () = let same x y = x = y in same 1 2, same abs abs

// expect: unsupported "Polymorphic recursion"
let grows () =
  let rec g (#a:Type) (n:nat) (x:a) : int = if n = 0 then 0 else g (n - 1) (x, x) in
  g 1 1

// Nor may the definition around it grow its types by way of it.
let rec passes_on (#a:Type) (n:nat) (x:a) : int =
  let again (#b:Type) (y:b) : int = if n = 0 then 0 else passes_on (n - 1) y in
  again x

// expect: unsupported "Polymorphic recursion"
let rec grows_through (#a:Type) (n:nat) (x:a) : int =
  let again (#b:Type) (y:b) : int = if n = 0 then 0 else grows_through (n - 1) y in
  again (x, x)

// expect: type "a type outside that function depends on it"
let escapes_in_a_refinement y =
  let g (#a:Type) (x:a) : prop =
    y == ([] <: list (z:int{let rec r (k:nat) : bool = k = 0 || r (k - 1) in r 1}))
  in
  g 1

// expect: unsupported "joined by `and`"
let joined () =
  let rec f (#a:Type) (x:a) : int = 0
  and g (n:int) : int = 0 in
  f 1

// expect: refinement
let narrowed () = let id (#a:Type) (x:a) : a = x in id #nat (0 - 1)

// expect: division
let unsafe_type (n:int) = let id (#a:Type) (x:a) : a = x in id #(x:int{1 / n = 1 \/ True}) 0

// expect: termination
let loops () : int = let rec g (#a:Type) (x:a) : int = 1 + g x in g true

// expect: termination
let never_used () : int = let rec g (#a:Type) (x:a) : int = 1 + g x in 0

// What is proved at one type says nothing of another.
// expect: termination
type never = x:int{False}
let at_each_type () : Lemma False =
  let rec absurd (a:Type) (x:a) : Lemma False = absurd a x in
  let unused = absurd never in
  absurd int 0

// A type argument cannot bring in a call that no measure has seen.
// expect: postcondition
let rec liar (n:int) : prop =
  let empty (#a:Type) (f:a -> prop) : prop = forall (x:a). False in
  let h = fun (m:int) -> liar m in
  let ignores = fun x -> (let unused = fun () -> (fun (y:int{h n}) -> True) x in True) in
  empty ignores
let boom (n:int) : Lemma False = assert (liar n \/ ~(liar n))

// Each use is a copy, so there is a limit to them.
// expect: limit
let doubles () =
  let f0 x = x in
  let f1 x = f0 (f0 (f0 (f0 (f0 (f0 (f0 (f0 x))))))) in
  let f2 x = f1 (f1 (f1 (f1 (f1 (f1 (f1 (f1 x))))))) in
  let f3 x = f2 (f2 (f2 (f2 (f2 (f2 (f2 (f2 x))))))) in
  let f4 x = f3 (f3 (f3 (f3 (f3 (f3 (f3 (f3 x))))))) in
  let f5 x = f4 (f4 (f4 (f4 (f4 (f4 (f4 (f4 x))))))) in
  let f6 x = f5 (f5 (f5 (f5 (f5 (f5 (f5 (f5 x))))))) in
  let f7 x = f6 (f6 (f6 (f6 (f6 (f6 (f6 (f6 x))))))) in
  f7 1, f7 true
