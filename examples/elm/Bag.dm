// The shape that `Cmd` and `Sub` share: effects in nested batches.
module Bag

type t (a:Type) = | One of a | Batch of list (t a)

// The effects in a bag, from left to right.
let rec gather (#a:Type) (bag:t a) : list a =
  match bag with | One x -> [x] | Batch bags -> gather_all bags
and gather_all (#a:Type) (bags:list (t a)) : list a =
  match bags with | [] -> [] | bag :: rest -> gather bag @ gather_all rest

let rec map (#a #b:Type) (f:a -> b) (bag:t a) : t b =
  match bag with | One x -> One (f x) | Batch bags -> Batch (map_all f bags)
and map_all (#a #b:Type) (f:a -> b) (bags:list (t a)) : list (t b) =
  match bags with | [] -> [] | bag :: rest -> map f bag :: map_all f rest

// Whether an effect stands in a bag, at any depth.
let rec holds (#a:eqtype) (x:a) (bag:t a) : bool =
  match bag with | One y -> x = y | Batch bags -> some_holds x bags
and some_holds (#a:eqtype) (x:a) (bags:list (t a)) : bool =
  match bags with | [] -> false | bag :: rest -> holds x bag || some_holds x rest

// Gathering drops no effect from a batch, and invents none.
let rec gathers_everything (#a:eqtype) (x:a) (bag:t a)
  : Lemma (List.mem x (gather bag) = holds x bag) =
  match bag with | One _ -> () | Batch bags -> gathers_every_batch x bags
and gathers_every_batch (#a:eqtype) (x:a) (bags:list (t a))
  : Lemma (List.mem x (gather_all bags) = some_holds x bags) =
  match bags with | [] -> () | bag :: rest -> gathers_everything x bag; gathers_every_batch x rest
