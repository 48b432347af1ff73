// The bodies of the bank's and the philosophers' behaviours.
module Work
open Cowns

let add (c:cown) (n:int) : BODY unit (requires fun held _ -> List.mem c held) = write c (read c + n)

// A philosopher asks for both forks while hungry, and then for the door.
let dine (left right:int) (hunger:nat) : BODY unit =
  if hunger > 0 then when_ [Fork left; Fork right] (Eat hunger) else when_ [Door] Leave

let inspect (fork:int) : BODY unit = when_ [Fork fork; Tally fork] Inspect

let perform (b:behaviour) : BODY unit (requires fun held _ -> held = b.cowns) =
  match b.cowns, b.work with
  | [Account from; Account to], Transfer amount ->
    if read (Account from) >= amount then begin
      add (Account from) (0 - amount);
      add (Account to) amount
    end
  | [], Arrive left right hunger -> dine left right hunger
  | [Fork left; Fork right], Eat hunger ->
    add (Fork left) 1;
    add (Fork right) 1;
    dine left right (hunger - 1)
  | [Door], Leave ->
    add Door (-1);
    if read Door = 0 then begin
      inspect 1;
      inspect 2;
      inspect 3;
      inspect 4
    end
  | [Fork fork; Tally line], Inspect when line = fork -> write (Tally fork) (read (Fork fork))
  | _ -> ()

// The heap after a behaviour, and the behaviours that it schedules.
let heap_after (b:behaviour) (h:heap) : heap = let _, h', _ = reify (perform b) b.cowns h in h'
let spawned_by (b:behaviour) (h:heap) : list behaviour =
  let _, _, spawned = reify (perform b) b.cowns h in
  spawned

// A body changes only the cowns that it holds.
let changes_only_its_cowns (b:behaviour) (h:heap) (c:cown) : Lemma
  (requires not (List.mem c b.cowns))
  (ensures Map.sel (heap_after b h) c = Map.sel h c) = ()

// Behaviours on disjoint cowns commute: either order leaves the same heap and schedules the same
// work.
let disjoint_behaviours_commute (a b:behaviour) (h:heap) : Lemma
  (requires List.for_all (fun c -> not (List.mem c b.cowns)) a.cowns)
  (ensures heap_after b (heap_after a h) == heap_after a (heap_after b h)
           /\ spawned_by b (heap_after a h) = spawned_by b h) = ()
