// An auction on the library's effects: bounded money, a log, any order of bids, a budget and an early exit.
module Auction

open Bounded

type bid = { bidder : string; amount : u32 }
type sale = { leader : option bid; price : u32; escrow : u64; refunds : Map.t string nat }

let top (s:sale) : u32 = match s.leader with | Some b -> b.amount | None -> 0

let second_price (s:sale) : prop = s.price <= top s

let place (b:bid) : StateExn.STEXN sale string unit
  (requires second_price)
  (ensures fun s0 (r, s1) ->
    second_price s1
    /\ top s1 >= top s0
    /\ (Inr? r ==> top s1 >= b.amount)
    /\ (Inl? r ==> s1 == s0)) =
  let s = State.get () in
  Exn.require (b.bidder <> "") "anonymous";
  if s.escrow > 18446744073709551615 - b.amount then Exn.raise "full";
  let s = { s with escrow = s.escrow + b.amount } in
  State.put
    (if b.amount > top s then { s with leader = Some b; price = top s }
     else { s with price = max s.price b.amount })

let place_all (bids:list bid) : StateExn.STEXN sale string unit
  (requires second_price)
  (ensures fun _ (r, s) -> Inr? r /\ second_price s) =
  StateExn.for_each (fun _ s -> second_price s) (fun _ _ -> False) bids (fun b _ ->
    StateExn.catch (fun () -> place b) (fun _ -> ()))

let rec highest (bids:list bid) : u32 =
  match bids with | [] -> 0 | b :: rest -> max b.amount (highest rest)

let rec insert_anywhere (x:'a) (l:list 'a) : Choice.CHOICE (list 'a) =
  match l with
  | y :: rest -> if Choice.any_bool () then x :: l else y :: insert_anywhere x rest
  | [] -> [x]

let rec shuffle (bids:list bid) : Choice.CHOICE (list bid)
  (ensures fun _ (r, _) -> highest r = highest bids) =
  let rec put (b:bid) (l:list bid) : Choice.CHOICE (list bid)
    (ensures fun _ (r, _) -> highest r = highest (b :: l)) =
    match l with | [] -> [b] | c :: rest -> if Choice.any_bool () then b :: l else c :: put b rest
  in
  match bids with | [] -> [] | b :: rest -> put b (shuffle rest)

let rec announce (bids:list bid) : Writer.WRITER string unit
  (ensures fun _ (_, out) ->
    out = List.map (fun b -> b.bidder) (List.filter (fun b -> b.amount > 0) bids)) =
  match bids with | [] -> () | b :: rest -> if b.amount > 0 then Writer.tell b.bidder; announce rest

let rec duplicate (names:list string) : Cost.Within bool (List.length names * List.length names) =
  let rec among (x:string) (l:list string) : Cost.Within bool (List.length l) =
    match l with | [] -> false | y :: rest -> Cost.tick (); x = y || among x rest
  in
  match names with | [] -> false | x :: rest -> among x rest || duplicate rest

let fee (amount:u32) : Reader.READER (p:nat{p <= 100}) u32 = amount * Reader.ask () / 100

let buy_now (limit:u32) (b c:bid) : Cont.Returns int u32 (fun paid -> paid <= limit) =
  Cont.CONT?.callcc (fun leave ->
    if b.amount >= limit || c.amount >= limit then leave limit;
    max b.amount c.amount)

let swap_lots (a b:Heap.ref) : Heap.HEAP bid unit
  (requires fun h -> Heap.contains h a /\ Heap.contains h b)
  (ensures fun h0 (_, h1) ->
    Heap.sel h1 a = Heap.sel h0 b /\ Heap.modifies (Set.add a (Set.singleton b)) h0 h1) =
  let old = Heap.read a in
  Heap.write a (Heap.read b);
  Heap.write b old

let countdown (step:pos) (floor:nat) : State.STATE int unit
  (requires fun price -> price >= floor)
  (ensures fun _ (_, price) -> floor <= price /\ price < floor + step) =
  State.while (fun p -> p >= floor) (fun p -> p) (fun p -> p - step >= floor) (fun () ->
    State.modify (fun p -> p - step))

// expect: refinement confirmed
let midpoint (a b:bid) : u32 = let sum : u32 = a.amount + b.amount in sum / 2

// expect: postcondition confirmed
let keeps_order (bids:list bid) : Choice.CHOICE (list bid) (ensures fun _ (r, _) -> r = bids) =
  shuffle bids
