// Transfers between accounts, each a behaviour on two cowns.
// run: (Progress.finish (crossed [1; 0; 1])).heap gives Map.upd (Map.upd (Map.const 50) (Account 1) 90) (Account 2) 10
module Bank
open Cowns
open Work
open Scheduler
open Invariants

let transfer (from to:int) (amount:nat) : behaviour = {
  cowns = [Account from; Account to];
  work = Transfer amount
}

// The money in accounts 1 to `n`.
let rec money (n:nat) (h:heap) : int = if n = 0 then 0 else Map.sel h (Account n) + money (n - 1) h

let covers (n:nat) (c:cown) : bool = match c with | Account i -> 1 <= i && i <= n | _ -> false

// 1 for a behaviour that is not a transfer among accounts 1 to `n`.
let foreign (n:nat) (b:behaviour) : nat =
  match b.cowns, b.work with
  | [from; to], Transfer _ when covers n from && covers n to -> 0
  | _ -> 1

let rec money_upd (n:nat) (h:heap) (c:cown) (v:int)
  : Lemma (money n (Map.upd h c v) = money n h + (if covers n c then v - Map.sel h c else 0))
    [SMTPat (money n (Map.upd h c v))] =
  if n > 0 then money_upd (n - 1) h c v

let balanced (n:nat) (sum:int) (h:heap) (queue:list task) : bool =
  money n h = sum && total (foreign n) queue = 0

let move_keeps_balance (n:nat) (sum:int) (p:place) (h:heap) : Lemma (keeps (balanced n sum) p h) =
  total_after_move (foreign n) p h

// Any transfers among the accounts keep their total, at every step of every schedule.
let transfers_keep_the_total (n:nat) (h:heap) (jobs:list behaviour) (schedule:list nat) (steps:nat)
  : Lemma
  (requires total (foreign n) (enqueue jobs) = 0)
  (ensures money n (after steps (launch h jobs schedule)).heap = money n h) =
  always (balanced n (money n h)) (move_keeps_balance n (money n h)) steps (launch h jobs schedule)

// Two transfers that name the same accounts in opposite orders, which would deadlock with locks.
let crossed (schedule:list nat) : runtime =
  launch (Map.const 50) [transfer 1 2 30; transfer 2 1 70] schedule

let crossed_never_deadlock (schedule:list nat) (steps:nat)
  : Lemma (not (Progress.deadlocked (after steps (crossed schedule)))) = ()
