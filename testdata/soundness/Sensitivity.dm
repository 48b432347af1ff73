// The value of a term may depend on the refinements of a type that it never spells out.
module Sensitivity
open St

let safe (#wp:COUNTER?.wp unit) (f:unit -> COUNTER unit wp) : prop = wp 0 (fun _ -> True)
type zero = x:int{x = 0}
type never = x:int{False}

// An inferred WP holds the contracts of what it calls, so it is no way round positivity.
// expect: positivity
let none (#a:Type) (l:list a) : COUNTER unit (requires fun _ -> forall (x:a). False) = ()
type t = | C : l:list t -> n:int{safe (fun () -> none l)} -> t

// Nor round variance.
// expect: precondition
let alike (#a:Type) (l:list a) : COUNTER unit (requires fun _ -> forall (x y:a). x == y) = ()
type single (a:Type) = | Single : l:list a -> n:int{safe (fun () -> alike l)} -> single a
let zeros () : single zero = Single #zero [] 0
let widened () : single int = zeros ()

// One that does not speak of the type is harmless.
type chain = | End | Link : n:int{safe (fun () -> COUNTER?.put n)} -> rest:chain -> chain

let id (a:Type) = unit -> M a
let ret (a:Type) (x:a) : id a = fun _ -> x
let seq (a b:Type) (m:id a) (f:a -> id b) : id b = fun _ -> let x = m () in f x ()
let empty (a:Type) (u:unit) : id prop = fun _ -> (forall (x:a). False)
new_effect { ID : a:Type -> Effect with repr = id; return = ret; bind = seq; empty = empty }
new_effect COPY = ID

// An action may quantify over its type argument.
let rec p (a:Type) (k:nat) : prop = if k = 0 then reify (ID?.empty a ()) () else p a (k - 1)
let rec yes (k:nat) : Lemma (p never k) = if k > 0 then yes (k - 1)
let rec no (k:nat) : Lemma (~(p int k)) = if k > 0 then no (k - 1)

// expect: postcondition
let boom (k:nat) : Lemma False = yes k; no k

// So may its copy.
// expect: postcondition
let rec p (a:Type) (k:nat) : prop = if k = 0 then reify (COPY?.empty a ()) () else p a (k - 1)
let rec yes (k:nat) : Lemma (p never k) = if k > 0 then yes (k - 1)
let rec no (k:nat) : Lemma (~(p int k)) = if k > 0 then no (k - 1)
let boom (k:nat) : Lemma False = yes k; no k

// A return may quantify over its effect's argument.
// expect: postcondition
let told (h:Type) (a:Type) = unit -> M (a * prop)
let ret (h:Type) (a:Type) (x:a) : told h a = fun _ -> x, (forall (y:h). False)
let seq (h:Type) (a b:Type) (m:told h a) (f:a -> told h b) : told h b =
  fun _ ->
    let x, p = m () in
    let y, q = f x () in
    y, ((forall (z:h). False) /\ p /\ q \/ ~(forall (z:h). False) /\ (p \/ q))
new_effect { TOLD (h:Type) : a:Type -> Effect with repr = told h; return = ret h; bind = seq h }
let rec p (a:Type) (k:nat) : prop =
  if k = 0 then snd (reify (() <: TOLD a unit) ()) else p a (k - 1)
let rec yes (k:nat) : Lemma (p never k) = if k > 0 then yes (k - 1)
let rec no (k:nat) : Lemma (~(p int k)) = if k > 0 then no (k - 1)
let boom (k:nat) : Lemma False = yes k; no k

// An abbreviation's argument is checked even if only a refinement mentions it.
// expect: termination
type if_empty (a:Type) = x:int{forall (y:a). False}
let rec liar (n:int) : prop = exists (x:if_empty (y:int{liar n})). True

// expect: division
effect IfEmpty (a b:Type) = Pure a (requires forall (y:b). False)
let unsafe (n:int) : IfEmpty int (y:int{1 / n = y}) = 0

let guarded (n:pos) : IfEmpty int (y:int{y < 0 /\ 1 / n = y}) = 0
