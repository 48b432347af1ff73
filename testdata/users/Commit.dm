// Two-phase commit as a transition system. No run has one node commit while another aborts.
module Commit

type node_state = | Working | Prepared | Committed | Aborted
type decision = | Undecided | Go | Stop

type world = { nodes : Seq.t node_state; votes : Set.t nat; decision : decision }

type event = | Prepare of nat | GiveUp of nat | Collect of nat | Decide | Timeout | Learn of nat

let size (w:world) = Seq.length w.nodes
let state (w:world) (i:nat{i < size w}) = Seq.index w.nodes i

let all_voted (w:world) : b:bool{b <==> (forall (i:nat). i < size w ==> Set.mem i w.votes)} =
  let rec from (i:nat)
    : b:bool{b <==> (forall (j:nat). i <= j /\ j < size w ==> Set.mem j w.votes)} =
    if i < size w then Set.mem i w.votes && from (i + 1) else true
  in
  from 0

let step (w:world) (e:event) : world =
  let become (i:nat{i < size w}) s = { w with nodes = Seq.upd w.nodes i s } in
  match e, w.decision with
  | (Prepare i | GiveUp i | Collect i | Learn i), _ when i >= size w -> w
  | Prepare i, _ when state w i = Working -> become i Prepared
  | GiveUp i, _ when state w i = Working -> become i Aborted
  | Collect i, Undecided when state w i = Prepared -> { w with votes = Set.add i w.votes }
  | Decide, Undecided when all_voted w -> { w with decision = Go }
  | Timeout, Undecided -> { w with decision = Stop }
  | Learn i, Go -> become i Committed
  | Learn i, Stop -> become i Aborted
  | _ -> w

let start (n:nat) : world = {
  nodes = Seq.create n Working;
  votes = Set.empty;
  decision = Undecided
}

let invariant (w:world) : prop =
  forall (i:nat).
    i < size w
    ==> (state w i = Committed ==> w.decision = Go)
        /\ (w.decision = Go ==> Set.mem i w.votes)
        /\ (Set.mem i w.votes /\ w.decision <> Stop
            ==> state w i = Prepared \/ state w i = Committed)

let consistent (w:world) : prop =
  ~(exists (i j:nat). i < size w /\ j < size w /\ state w i = Committed /\ state w j = Aborted)

let step_keeps (w:world) (e:event) : Lemma (requires invariant w) (ensures invariant (step w e)) =
  ()

let rec fold_keeps (#s #e:Type) (inv:s -> prop) (f:s -> e -> s) (x:s) (events:list e) : Lemma
  (requires inv x /\ (forall y ev. inv y ==> inv (f y ev)))
  (ensures inv (List.fold_left f x events))
  (decreases events) =
  match events with | [] -> () | ev :: rest -> fold_keeps inv f (f x ev) rest

// run: (after 2 [Prepare 0; Prepare 1; Collect 0; Collect 1; Decide]).decision gives Go
let after (n:nat) (events:list event) : world = List.fold_left step (start n) events

let safety (n:nat) (events:list event) : Lemma (consistent (after n events)) =
  fold_keeps invariant step (start n) events

let rec decisions_stand (w:world) (events:list event) : Lemma
  (requires w.decision <> Undecided)
  (ensures (List.fold_left step w events).decision = w.decision) =
  match events with | [] -> () | e :: rest -> decisions_stand (step w e) rest

let can_commit () : Lemma (state (after 1 [Prepare 0; Collect 0; Decide; Learn 0]) 0 = Committed) =
  ()

// Consistency alone is not inductive.
// expect: postcondition
let too_weak (w:world) (e:event) : Lemma (requires consistent w) (ensures consistent (step w e)) =
  ()

// A prepared node may not give up by itself.
// expect: postcondition
let impatient (w:world) (i:nat{i < size w}) : Lemma
  (requires invariant w /\ state w i = Prepared)
  (ensures invariant { w with nodes = Seq.upd w.nodes i Aborted }) = ()

// expect: postcondition confirmed
let never_stops (n:nat) (events:list event) : Lemma ((after n events).decision <> Stop) = ()
