// Where effects may stand, computation types, and lifts.
// run: reify (written_order ()) 0 gives ({ first = 1; second = 0 }, 2)
// run: reify (piped_order ()) 0 gives (1, 2)
module Effects
open St
open Txn

type two = { first : int; second : int }

let next () =
  let n = COUNTER?.get () in
  COUNTER?.put (n + 1);
  n
let minus (a b:int) = a - b
let written_order () : COUNTER two (ensures fun n (r, _) -> r.second = n) = {
  second = next ();
  first = next ()
}
let piped_order () : COUNTER int (ensures fun _ (r, _) -> r = 1) = next () |> minus (next ())
let rec inferred (n:nat) = if n > 0 then (let _ = next () in inferred (n - 1))
let parameter_inferred () : STATE nat nat = STATE?.get ()
let run_twice (f:unit -> COUNTER int) : COUNTER int = f () + f ()
let pure_for_effectful () : COUNTER int =
  run_twice (fun () -> 1) + run_twice (fst ((fun () -> 2), ()))

effect Keeps (a:Type) (inv:int -> prop) = COUNTER a (requires inv) (ensures fun _ (_, n) -> inv n)
effect Count a = COUNTER a
let abbreviated () : Keeps unit (fun n -> n >= 0) = COUNTER?.put (COUNTER?.get () + 1)
let abbreviated_with_a_contract () : Count unit (ensures fun _ (_, n) -> n = 0) = COUNTER?.put 0

let to_txn (a:Type) (m:st int a) : txn a = fun s -> Some (m s)
sub_effect COUNTER ~> TXN { lift = to_txn }

let joined () =
  let n = next () in
  TXN?.write n;
  next ()
let lifted_function (f:unit -> TXN int) : TXN int = f ()
let lifts_an_argument () : TXN int = lifted_function next

// expect: division
let obligations_run_in_order (n:int) : TXN int = 1 / n + TXN?.abort ()

// expect: effect "in a specification"
let in_an_assertion () : COUNTER unit = assert (next () >= 0)

// expect: effect "in a specification"
let in_a_refinement (n:int{n > next ()}) = n

let needs (p:prop) : int = 0

// expect: effect "in a specification"
let in_an_erased_argument () : COUNTER int = needs (next () > 0)

// expect: effect "`when` guard"
let in_a_guard () : COUNTER int = match 1 with | _ when next () > 0 -> 1 | _ -> 0

// expect: effect "in a pure function"
let effectful_for_pure (f:(unit -> int) -> int) : int = f next

// expect: effect "no parameters"
let constant : COUNTER int = 1

// expect: effect "`STATE int`"
let instances_are_distinct () : STATE int int = next ()

// expect: type "must agree exactly"
let arguments_are_invariant () : STATE int int = parameter_inferred ()

// expect: type "needs 1 type argument and then a result type"
let missing_argument () : STATE int = 1

// expect: type "either a WP"
let both_forms () : COUNTER int (fun s p -> p (0, s)) (ensures fun _ _ -> True) = 0

// expect: type "right of an arrow"
let computation_as_a_type (m:COUNTER int) = 1

// expect: effect "nothing to reify"
let reifies_a_value = reify 1

// expect: type "only a top-level lemma"
let pattern_on_a_function (n:int) : Pure int (requires True) [SMTPat (abs n)] = n

// expect: type "does not mention `m`"
let pattern_misses_a_parameter (n m:int) : Lemma (abs n >= 0) [SMTPat (abs n)] = ()

// expect: type "a measure must be"
let rec measured_by_a_string (s:string) : Tot int (decreases s) = 0

let from_txn (a:Type) (m:txn a) : txn a = m
new_effect OTHER = TXN
sub_effect TXN ~> OTHER { lift = from_txn }
let composed () : OTHER int = next ()

// expect: effect "cycle"
sub_effect OTHER ~> TXN { lift = from_txn }

// expect: effect "second way"
sub_effect COUNTER ~> OTHER { lift = to_txn }

let by_hand (a:Type) (w:PURE?.wp a) (s:int) (p:a * int -> prop) : prop = w (fun x -> p (x, s))
sub_effect PURE ~> COUNTER = by_hand

let reader (r a:Type) = r -> M a
let reader_return (r a:Type) (x:a) : reader r a = fun _ -> x
let reader_bind (r a b:Type) (m:reader r a) (f:a -> reader r b) : reader r b = fun e -> f (m e) e
let reader_ask (r:Type) : reader r r = fun e -> e
new_effect {
  READ (r:Type) : a:Type -> Effect
  with repr = reader r; return = reader_return r; bind = reader_bind r; ask = reader_ask r
}
let to_state (h a:Type) (m:reader h a) : st h a = fun s -> m s, s
sub_effect (h:Type) READ h ~> STATE h { lift = to_state h }
let lift_with_a_parameter () : STATE bool bool (ensures fun s (r, _) -> r = s) = READ?.ask

// Another name for an action is that action: its lambda owes only what its runs need.
let callcc = Kont.KONT?.callcc
let renamed (n:pos) : Kont.KONT int = callcc int unit (fun escape -> 1 / n)

// expect: division
let renamed_still_checks (n:nat) : Kont.KONT int = callcc int unit (fun escape -> 1 / n)

// expect warning: vacuous
let folds_to_false (x:int) : Pure int (requires x < x) = x
