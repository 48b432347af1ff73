// A type that reaches an effect's argument must agree exactly, by whatever way it gets there.
module ExactArguments
open St
open Kont

type task (h:Type) = { run : unit -> STATE h int }
let high () : STATE pos int = 100 / STATE?.get ()
let any () : STATE int int = 1
let strict : task pos = { run = high }
let loose : task int = { run = any }
let start (#h:Type) (t:task h) : STATE h int = t.run ()
let storing (#h:Type) (x:h) : task h = { run = fun () -> STATE?.put x; 1 }

let joined (c:bool) : STATE pos int =
  let t = if c then strict else { run = fun () -> 100 / STATE?.get () } in
  t.run () + start t
let listed () : STATE pos int =
  match List.rev [strict; storing 1] with | [] -> 0 | t :: _ -> start t
let by_pattern (p:task pos * int) : STATE pos int = let ({ run = f }:task pos), _ = p in f ()

// expect: type "expected `task int`, but this is `task pos`"
let mixed (c:bool) : STATE int int = let t = if c then loose else strict in t.run ()

// expect: type
let widened : task int = strict

// expect: type
let by_function () : STATE int int = start #int strict

// expect: type
type boxed (h:Type) = | Boxed : job:(unit -> STATE h int) -> boxed h
let by_projection () : STATE int int = Boxed?.job #int (Boxed high) ()

// Through other datatypes, abbreviations, and the types of a group.
type job (h:Type) = task h
type queue (h a:Type) = | Idle of a | Busy of entry h a
and entry (h a:Type) = | Entry : jobs:list (job h) -> rest:queue h a -> entry h a
let other_parameter (q:queue pos pos) : queue pos nat = q

// expect: type
let in_a_group (q:queue pos int) : queue nat int = q

// expect: type
assume val both : #h:Type -> queue h int -> queue h int -> int
let by_axiom (p:queue pos int) (q:queue int int) : int = both p q

// A recursive call is no way round.
// expect: type
let rec unwritten (#h:Type) (n:nat) (x:h) =
  if n = 0 then storing x else unwritten #(y:h{y == y}) (n - 1) x

// expect: type "before its type is known"
let rec swapped (#a #b:Type) (n:nat) (x:a) (y:b) = if n = 0 then x else swapped (n - 1) y x
let rec kept (#a:Type) (n:nat) (x:a) = if n = 0 then storing x else kept (n - 1) x

// expect: unsupported "Polymorphic recursion"
type lonely (a:Type) = x:a{forall (y:a). y == x}
let local () : int =
  let rec go (#a:Type) (n:nat) (t:task a) (u:task (lonely a) * int) : int =
    if n = 0 then 0 else (let again = go (n - 1) (fst u) in 0)
  in
  0

// It mentions nothing that is local, and an inferred one leaves such refinements out.
let inferred (n:int) (l:list (x:int{x > n})) = STATE?.put l
let is_plain () : STATE (list int) unit = inferred 0 [1]

// expect: unsupported "the variable `n`"
let in_data (n:int) (t:task (x:int{x > n})) : int = 0

// expect: unsupported "the variable `n`"
let in_an_abbreviation (n:int) (t:job (x:int{x > n})) : int = 0

// expect: unsupported "the variable `n`"
effect Stateful (h:Type) = STATE h int
let in_an_effect (n:int) : Stateful (x:int{x > n}) = 0

// expect: unsupported "the variable `n`"
let in_a_call (n:int) : int = let t = storing #(x:int{x > n}) (n + 1) in 0

let reified (#h:Type) (x:h) : STATE?.repr h int (fun s p -> p (1, s)) = reify (1 <: STATE h int)
let inferred_repr (l:list (x:int{x > 5})) = let n = 5 in reified (l <: list (x:int{x > n}))
let runs_it () : int = fst (inferred_repr [] [7])

// expect: unsupported "the variable `n`"
let in_a_repr () = let n = 5 in reified #(x:int{x > n}) 6

// expect: unsupported "which this declaration defines"
let rec own (n:nat) : bool = n = 0 || (let t = storing #(x:int{own 0 \/ True}) 1 in true)

// It is a type of values.
let of_thunks () : STATE (unit -> COUNTER int) unit = STATE?.put (fun () -> COUNTER?.get ())

// expect: effect "holds a computation"
let monadic () : STATE (int -> M int) int (requires fun s -> s 0 (fun r -> r > 0)) = 1

// expect: effect "holds a computation"
let monadic_inferred () = STATE?.put (st_get int ())

// expect: effect "holds a computation"
let monadic_in_data (t:task (int * (int -> M int))) : int = 0

// So is a result that a continuation takes.
let to_no_input () : COUNTER (int -> M int) (ensures fun _ (f, _) -> f 0 = 1) = fun x -> 1

// expect: effect "must be a value"
let gives (f:int -> M int) : KONT (int -> M int) (fun k p -> k f p) = f

// expect: effect "must be a value"
effect Gives (a:Type) (x:a) = KONT a (fun k p -> k x p)
let abbreviated (f:int -> M int) : Gives (int -> M int) f = f
