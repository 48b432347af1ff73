// A bank whose transactions roll back when they fail.
// Proves that a batch of payments either moves exactly what it says or changes nothing.
module Bank

open Transaction

// A balance is a `nat`, so no account is ever overdrawn.
type accounts = Map.t string nat

type refusal = | Short of string | TooLarge

type payment = { payer : string; payee : string; amount : nat }

effect Bank (a:Type) = TXN accounts refusal a

let balance (who:string) : Bank nat = Map.sel (get ()) who

let adjust (who:string) (by:int) : Bank unit =
  let after = balance who + by in
  if after < 0 then raise (Short who);
  put (Map.upd (get ()) who after)

// Crediting first is safe: if the payer is short, the credit is undone.
let pay (p:payment) : Bank unit =
  require (p.amount <= 10000) TooLarge;
  adjust p.payee p.amount;
  adjust p.payer (-p.amount)

// What a batch should do to one account.
let rec net (who:string) (batch:list payment) : int =
  match batch with
  | [] -> 0
  | p :: rest ->
    (if p.payee = who then p.amount else 0) - (if p.payer = who then p.amount else 0) + net who rest

let settled (batch:list payment) (before after:accounts) : prop =
  forall who. Map.sel after who = Map.sel before who + net who batch

let rec pay_all (batch:list payment) : Bank unit
  (ensures fun before outcome ->
    match outcome with | Inr (_, after) -> settled batch before after | Inl _ -> True) =
  match batch with | [] -> () | p :: rest -> pay p; pay_all rest

let try_batch (batch:list payment) : Bank bool
  (ensures fun before outcome ->
    match outcome with
    | Inr (true, after) -> settled batch before after
    | Inr (false, after) -> after == before
    | Inl _ -> False) =
  catch (fun () -> pay_all batch; true) (fun _ -> false)
