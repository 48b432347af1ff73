// A function keeps its domain and its obligations wherever it goes.
module Functions
open St
open Kont

let reciprocal (x:pos) : int = 100 / x
let make () : pos -> int = fun x -> 100 / x
let id (#a:Type) (x:a) : a = x
type holder = { f : int -> int }

let fine () : int = make () 1 + id reciprocal 2 + (match [reciprocal] with | g :: _ -> g 3)

// expect: refinement confirmed
let returned () : int = make () 0

// expect: refinement
let through_a_type_variable () : int = id reciprocal 0

// expect: refinement
let through_a_list (l:list (pos -> int){Cons? l}) : int = Cons?.hd l 0

// expect: refinement
let widened_list (l:list (pos -> int)) : list (int -> int) = l

// expect: refinement
let through_a_record : holder = { f = reciprocal }

// expect: refinement
let through_a_map (m:Map.t int (pos -> int)) : int = Map.sel m 0 0

// expect: refinement
let through_a_branch (b:bool) (f:pos -> int) (g:int -> int) : int = (if b then f else g) 0

// expect: refinement
let through_a_bind () : COUNTER int = let f = (COUNTER?.put 1; make ()) in f 0

new_effect HOOK = STATE (pos -> int)

// expect: refinement
let through_the_state () : HOOK int = HOOK?.get () 0

// expect: division
let escapes_unchecked () : int -> int = fun x -> 100 / x

// expect: refinement
let partial_application () : int = let g = (fun (x:pos) (y:int) -> y) 0 in 1

// expect: precondition|refinement
let contract_dropped () : int -> int =
  let half (n:int) : Pure int (requires n % 2 = 0) = n / 2 in
  half

let rec any_result (n:nat) : KONT int = if n = 0 then 0 else any_result (n - 1)

// The rest of the body is the continuation of a call that is not unfolded.
// expect: division
let continuation_of_a_recursive_call (n:nat) : KONT int = 100 / any_result n

// expect: division
let continuation_of_a_parameter (f:unit -> KONT int) : KONT int = 100 / f ()

let hand_over (g:(int -> int) -> int) : KONT int = KONT?.reflect (fun k -> g (fun x -> k x))

// expect: division
let continuation_through_reflect (g:(int -> int) -> int) : KONT int = 100 / hand_over g

// expect: refinement
let result_reaches_the_continuation () : KONT pos = 0

// expect: refinement
let escape_has_a_domain () : KONT pos = KONT?.callcc pos unit (fun escape -> escape 0; 1)

let checked (#w:COUNTER?.wp unit{False}) (f:unit -> COUNTER unit w) : Lemma False = ()

// expect: refinement
let inferred_wp_has_a_refinement () : Lemma False = checked (fun () -> COUNTER?.put 0)
