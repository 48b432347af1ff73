// Regions: each has one owner, and following owners always ends at a root.
// run: Map.sel (snd (reify (nest ()) fresh)).owners 1 gives Inside 0
// run: fst (reify (nest ()) fresh) gives false
module Regions
open State

type region = nat
type owner = | Stack | InCown of Cowns.cown | Inside of region
type owners = Map.t region owner

// Whether following at most `n` owners from the region reaches the stack or a cown.
let rec rooted (o:owners) (n:nat) (r:region) : bool =
  match Map.sel o r with | Inside parent -> n > 0 && rooted o (n - 1) parent | _ -> true

// Whether `r` is `outer`, or is inside it by at most `n` levels.
let rec within (o:owners) (n:nat) (r outer:region) : bool =
  r = outer
  || (match Map.sel o r with | Inside parent -> n > 0 && within o (n - 1) parent outer | _ -> false)

// Giving `r` away does not disturb a region outside it.
let rec outside_stays_rooted (o:owners) (n more:nat) (x r:region) (to:owner) : Lemma
  (requires rooted o n x /\ not (within o n x r))
  (ensures rooted (Map.upd o r to) (n + more) x) =
  match Map.sel o x with
  | Inside parent -> outside_stays_rooted o (n - 1) more parent r to
  | _ -> ()

// Whether `r` may be given to this owner: not if that is within `r` itself.
let may_own (o:owners) (height:nat) (to:owner) (r:region) : bool =
  match to with | Inside host -> rooted o height host && not (within o height host r) | _ -> true

// After a legal move, a region reaches a root by its old path, or by that as far as `r` and then
// the host's.
let rec stays_rooted (o:owners) (height n:nat) (x r:region) (to:owner) : Lemma
  (requires rooted o n x /\ may_own o height to r)
  (ensures rooted (Map.upd o r to) (n + height + 1) x) =
  match x = r, to, Map.sel o x with
  | true, Inside host, _ -> outside_stays_rooted o height n host r to
  | false, _, Inside parent -> stays_rooted o height (n - 1) parent r to
  | _ -> ()

// `height` bounds the depth of nesting.
type memory = { owners : owners; height : nat; next : region }

let fresh : memory = { owners = Map.const Stack; height = 0; next = 0 }

let is_forest (m:memory) : prop = forall (r:region). rooted m.owners m.height r

let all_stay_rooted (o:owners) (height:nat) (x r:region) (to:owner) : Lemma
  (requires rooted o height x /\ may_own o height to r)
  (ensures rooted (Map.upd o r to) (2 * height + 1) x)
  [SMTPat (rooted (Map.upd o r to) (2 * height + 1) x)] =
  stays_rooted o height height x r to

// Regions stay a forest: every operation of this effect keeps them so.
effect Regions (a:Type) =
  STATE memory a (requires fun m -> is_forest m) (ensures fun _ (_, m) -> is_forest m)

// A new region, owned by the stack.
let create () : Regions region =
  let m = get () in
  put { m with next = m.next + 1 };
  m.next

// Moves the one owning reference to a region. It refuses to put a region inside itself.
let give (r:region) (to:owner) : Regions bool =
  let m = get () in
  let legal = may_own m.owners m.height to r in
  if legal then put { m with owners = Map.upd m.owners r to; height = 2 * m.height + 1 };
  legal

// Puts one region inside another, and then tries to close the cycle.
let nest () : Regions bool =
  let outer = create () in
  let inner = create () in
  give inner (Inside outer) && give outer (Inside inner)

let starts_as_forest () : Lemma (is_forest fresh) = ()
